#include "cli/searching.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/interrupt.h"
#include "engine/system/system.h"
#include "files/output/path.h"
#include "files/run/checkpoint/best_policies.h"
#include "files/run/ranks/ranks.h"

static const char FACTS_FILE[] = "facts";

static hb_status reserve_checkpoint(const char *folder, hb_error *error) {
    const char *role = "--checkpoint";
    const bool failed =
        reserve_output_in(role, folder, "lock", NULL, error) ||
        reserve_output_in(role, folder, FACTS_FILE, &FACTS_KIND, error) ||
        reserve_output_in(role, folder, BEST_POLICIES_FILE, &BEST_POLICIES_KIND, error);
    return failed ? HB_ERROR : HB_OK;
}

static hb_status remove_unless_of_kind(const char *folder, const char *name, const FileKind *kind,
                                       hb_error *error) {
    char *path = path_join(folder, name);
    if (!path)
        return OUT_OF_MEMORY(error);
    hb_status status = HB_OK;
    if (output_replaces(path) && !file_is_of_kind(path, kind) && unlink(path) != 0)
        status = FAIL(error, "cannot remove %s: %s", path, strerror(errno));
    free(path);
    return status;
}

/* A run reads a checkpoint's files before it writes them, so a file of another kind, which
 * --force lets us replace, must be removed first. The file of policies is used only by a run
 * with a time limit. */
static hb_status clear_checkpoint(const Searching *searching, hb_error *error) {
    if (remove_unless_of_kind(searching->checkpoint, FACTS_FILE, &FACTS_KIND, error))
        return HB_ERROR;
    if (searching->options.stop.deadline == 0)
        return HB_OK;
    return remove_unless_of_kind(searching->checkpoint, BEST_POLICIES_FILE, &BEST_POLICIES_KIND,
                                 error);
}

/* The clock starts here, so that reading the lists counts too. */
static hb_status finish(void *context, bool given, hb_error *error) {
    (void)given;
    Searching *searching = context;
    const hb_policy_options *options = &given_options()->search;
    searching->options.threads = options->threads;
    searching->options.memory = options->memory;
    if (options->time_limit > 0)
        searching->options.stop.deadline = interrupt_after(options->time_limit);
    searching->checkpoint = options->checkpoint;
    return options->checkpoint ? reserve_checkpoint(options->checkpoint, error) : HB_OK;
}

OptionGroup search_group(Searching *searching) {
    OptionGroup group = library_group("Searching:", FOR_SEARCH);
    group.finish = finish;
    group.context = searching;
    group_add(&group, flag_option("progress", "Show progress even when not at a terminal",
                                  &searching->show_progress));
    group_add(&group, flag_option("stats", "Print figures about the search on standard error",
                                  &searching->show_statistics));
    return group;
}

void searching_catch_signals(Searching *searching) {
    searching->options.stop.interrupts = interrupt_catch();
}

bool searching_was_interrupted(const Searching *searching) {
    return searching->options.stop.interrupts && *searching->options.stop.interrupts;
}

hb_status searching_open(Searching *searching, const Game *game, hb_error *error) {
    if (confirm_outputs(error) ||
        (searching->checkpoint && outputs_are_forced() && clear_checkpoint(searching, error)))
        return HB_ERROR;
    interrupt_leave_to_search();
    if (searching->show_progress || progress_has_terminal()) {
        searching->options.progress = progress_report;
        searching->options.progress_context = &searching->progress;
    }
    if (run_open(game, &searching->options, searching->checkpoint, &searching->run, error))
        return HB_ERROR;
    searching->analyser = run_analyser(searching->run);
    return HB_OK;
}

static void print_statistics(const Run *run) {
    const AnalyserStatistics statistics = analyser_statistics(run_analyser(run));
    fprintf(stderr,
            "kernel: %s\nthreads: %d\nranks: %d\nnodes: %lld\nresumed: %lld\n"
            "longest job share: %.6f\nshared writes: %lld\n",
            statistics.kernel, statistics.threads, ranks_count(), statistics.nodes,
            run_resumed(run), statistics.longest_job_share, statistics.shared_writes);
}

static void explain_stop(const Searching *searching, hb_error *error) {
    const char *cause = searching_was_interrupted(searching) ? "interrupted" : "out of time";
    if (searching->checkpoint)
        error_describe(error, "%s; finished work is saved in %s, and the same command resumes it",
                       cause, searching->checkpoint);
    else
        error_describe(error, "%s", cause);
}

hb_status searching_close(Searching *searching, hb_status status, hb_error *error) {
    progress_clear(&searching->progress);
    if (searching->run && searching->show_statistics)
        print_statistics(searching->run);
    hb_error closing;
    hb_status closed = run_close(searching->run, &closing);
    searching->run = NULL;
    if (closed && status != HB_ERROR) {
        *error = closing;
        return closed;
    }
    if (status == HB_TIMEOUT && stop_is_due(&searching->options.stop))
        explain_stop(searching, error);
    return status;
}
