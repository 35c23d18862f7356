#include "cli/launch.h"

#include <signal.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "engine/system/array.h"
#include "engine/system/system.h"
#include "files/run/ranks/orders.h"
#include "library/batch/batch.h"

static void dismiss(void) {
    ranks_dismiss();
    ranks_end();
}

/* If a launcher starts several processes that do not find each other, each would do all the work
 * alone. */
static void warn_of_lone_copies(void) {
    static const char *const SIZES[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
#ifdef HITBLOW_MPI
    const char *remedy = "use the launcher of the MPI that hitblow was built with, and give srun "
                         "--mpi=pmi2 for MPICH or --mpi=pmix for Open MPI";
#else
    const char *remedy = "this build has no MPI; build with -DHITBLOW_MPI=ON";
#endif
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        const char *size = getenv(SIZES[i]);
        if (size && strtol(size, NULL, 10) > 1) {
            note("warning: %s is %s, but this process is alone and will do all the work itself: %s",
                 SIZES[i], size, remedy);
            return;
        }
    }
}

void launch_ranks(void) {
    const sigset_t before = signals_block(); /* MPI starts threads of its own */
    ranks_begin();
    signals_restore(&before);
    if (ranks_count() == 1)
        warn_of_lone_copies();
    if (ranks_self() == 0) {
        atexit(dismiss);
        return;
    }
    /* A launcher signals every rank. Rank 0 needs the others alive while it saves its work. */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    hb_error error;
    if (ranks_serve(batch_serve, &error)) {
        note("rank %d: %s", ranks_self(), error.message);
        ranks_abort(HB_ERROR);
    }
    ranks_end();
    exit(HB_OK);
}
