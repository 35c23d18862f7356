#include "files/run/run.h"

#include <stdlib.h>

#include "files/run/checkpoint/best_policies.h"
#include "files/run/monitor.h"
#include "files/run/ranks/orders.h"

struct Run {
    const Game *game;
    AnalyserOptions options;
    Host host;
    Analyser *analyser;
    const char *checkpoint;
    Journal *journal;
    BestPolicies saved;
    Facts resumed; /* until they are in every rank's cache */
    long long resumed_count;
    bool has_resumed;
    bool has_told_ranks; /* of the game */
};

static hb_status attend(void *context, Search *search, const Question *question, Work work,
                        hb_error *error) {
    Run *run = context;
    if (run->journal && !run->has_resumed) {
        run->has_resumed = true;
        if (journal_read(run->journal, &run->resumed, error))
            return HB_ERROR;
        run->resumed_count = run->resumed.count;
        search_hear(search, run->resumed);
    }
    const bool among_ranks = question && run->host.other_ranks;
    if (among_ranks)
        order_question(question, run->has_told_ranks ? NULL : run->game, &run->options,
                       run->resumed);
    run->has_told_ranks |= among_ranks;
    if (question) {
        free(run->resumed.items);
        run->resumed = (Facts){0};
    }
    /* A narrow search proves nothing when it fails, so its facts are not saved. */
    Journal *journal = question && question->scope.width ? NULL : run->journal;
    return run->journal || among_ranks ? monitor_work(search, journal, among_ranks, work, error)
                                       : work.run(work.context, error);
}

static hb_status saved_policies(void *context, const BestPolicies **saved, hb_error *error) {
    Run *run = context;
    best_policies_clear(&run->saved);
    *saved = &run->saved;
    return best_policies_read(run->checkpoint, run->game, &run->saved, error);
}

static hb_status save_policy(void *context, const BestPolicy *best, hb_error *error) {
    const Run *run = context;
    return best_policies_write(run->checkpoint, run->game, &run->saved, best, error);
}

hb_status run_add_checkpoint(Run *run, const char *checkpoint, hb_error *error) {
    run->checkpoint = checkpoint;
    run->host.saved_policies = saved_policies;
    run->host.save_policy = save_policy;
    return journal_open(checkpoint, run->game, JOURNAL_RECORDS, &run->journal, error);
}

/* Without a host, the search spares itself the collecting of its facts. */
static hb_status open_run(const Game *game, const AnalyserOptions *options, const char *checkpoint,
                          bool hosted, int other_ranks, Run **run, hb_error *error) {
    Run *opened = malloc(sizeof *opened);
    if (!opened)
        return OUT_OF_MEMORY(error);
    *opened = (Run){.game = game,
                    .options = *options,
                    .host = {.context = opened, .other_ranks = other_ranks, .attend = attend}};
    opened->options.kernel = getenv(KERNEL_VARIABLE);
    opened->options.host = hosted ? &opened->host : NULL;
    if (analyser_create(game, &opened->options, &opened->analyser, error) ||
        (checkpoint && run_add_checkpoint(opened, checkpoint, error))) {
        run_close(opened, error);
        return HB_ERROR;
    }
    *run = opened;
    return HB_OK;
}

hb_status run_open(const Game *game, const AnalyserOptions *options, const char *checkpoint,
                   Run **run, hb_error *error) {
    const int others = ranks_count() - 1;
    return open_run(game, options, checkpoint, checkpoint || others, others, run, error);
}

hb_status run_open_alone(const Game *game, const AnalyserOptions *options, Run **run,
                         hb_error *error) {
    return open_run(game, options, NULL, true, 0, run, error);
}

hb_status run_close(Run *run, hb_error *error) {
    if (!run)
        return HB_OK;
    const hb_status status = journal_close(run->journal, error);
    analyser_free(run->analyser);
    best_policies_clear(&run->saved);
    free(run->resumed.items);
    free(run);
    return status;
}

Analyser *run_analyser(const Run *run) {
    return run->analyser;
}

long long run_resumed(const Run *run) {
    return run->resumed_count;
}
