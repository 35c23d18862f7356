#include "cli/searching.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "analysis/checkpoint/best_policies.h"
#include "base/path.h"
#include "base/threads.h"
#include "cli/interrupt.h"

enum { THREADS = 0x1100, MEMORY, PROGRESS, STATISTICS, CHECKPOINT, TIME_LIMIT };
enum { GROUP = 30 };

static const struct argp_option OPTIONS[] = {
    {NULL, 0, NULL, 0, "Searching:", GROUP},
    {"checkpoint", CHECKPOINT, "DIR", 0, "Save finished work in DIR, and resume from it", GROUP},
    {"time-limit", TIME_LIMIT, "SECONDS", 0, "Stop after this long, with exit status 3", GROUP},
    {"threads", THREADS, "N", 0, "Threads to use (default: one for each core)", GROUP},
    {"memory", MEMORY, "SIZE", 0, "Bound on tables plus cache, such as 512M or 4G", GROUP},
    {"progress", PROGRESS, NULL, 0, "Show progress even when not at a terminal", GROUP},
    {"stats", STATISTICS, NULL, 0, "Print figures about the search on standard error", GROUP},
    {0},
};

static size_t parse_size(struct argp_state *state, const char *text) {
    static const char UNITS[] = "KMGT";
    char *end = NULL;
    double bytes = strtod(text, &end);
    const char *unit = *end ? strchr(UNITS, toupper((unsigned char)*end)) : NULL;
    if (unit) {
        bytes *= (double)(1ULL << 10 * (unit - UNITS + 1));
        end++;
    }
    bool well_formed = !*end || strcasecmp(end, "B") == 0 || (unit && strcasecmp(end, "iB") == 0);
    if (well_formed && bytes >= 1 && bytes < (double)(SIZE_MAX / 2))
        return (size_t)bytes;
    argp_error(state, "--memory takes a size such as 512M or 4G, not '%s'", text);
    return 0;
}

static void claim_checkpoint(struct argp_state *state, const char *folder) {
    static const char *const FILES[] = {"lock", "facts", BEST_POLICIES_FILE, NULL};
    hb_error error;
    if (path_is_dash(folder))
        argp_error(state, "--checkpoint takes a folder, so it cannot be standard output (-)");
    if (claim_in(folder, FILES, claim_output, "--checkpoint", &error))
        argp_error(state, "%s", error.message);
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    Searching *searching = state->input;
    switch (key) {
    case THREADS:
        searching->options.threads = parse_integer(state, "--threads", text, 1, MAX_THREADS);
        return 0;
    case MEMORY:
        searching->options.memory = parse_size(state, text);
        return 0;
    case PROGRESS:
        searching->show_progress = true;
        return 0;
    case STATISTICS:
        searching->show_statistics = true;
        return 0;
    case CHECKPOINT:
        searching->options.checkpoint = parse_path(state, "--checkpoint", text);
        return 0;
    case TIME_LIMIT:
        searching->options.stop.deadline =
            interrupt_after(parse_seconds(state, "--time-limit", text));
        return 0;
    case ARGP_KEY_END:
        if (searching->options.checkpoint)
            claim_checkpoint(state, searching->options.checkpoint);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

const struct argp SEARCH_ARGP = {.options = OPTIONS, .parser = parse_option};

void searching_catch_signals(Searching *searching) {
    searching->options.stop.interrupts = interrupt_catch();
}

bool searching_was_interrupted(const Searching *searching) {
    return searching->options.stop.interrupts && *searching->options.stop.interrupts;
}

hb_status searching_open(Searching *searching, const Game *game, hb_error *error) {
    interrupt_leave_to_search();
    if (searching->show_progress || progress_has_terminal()) {
        searching->options.progress = progress_show;
        searching->options.standing = progress_report;
        searching->options.progress_context = &searching->progress;
    }
    return run_open(game, &searching->options, &searching->run, error);
}

static void print_statistics(RunStatistics statistics) {
    fprintf(stderr,
            "kernel: %s\nthreads: %d\nranks: %d\nnodes: %lld\nresumed: %lld\n"
            "longest job share: %.6f\n",
            statistics.kernel, statistics.threads, statistics.ranks, statistics.nodes,
            statistics.resumed, statistics.longest_job_share);
}

static void explain_stop(const Searching *searching, hb_error *error) {
    const char *cause = searching_was_interrupted(searching) ? "interrupted" : "out of time";
    if (searching->options.checkpoint)
        error_describe(error, "%s; finished work is saved in %s, and the same command resumes it",
                       cause, searching->options.checkpoint);
    else
        error_describe(error, "%s", cause);
}

hb_status searching_close(Searching *searching, hb_status status, hb_error *error) {
    progress_clear(&searching->progress);
    if (searching->run && searching->show_statistics)
        print_statistics(run_statistics(searching->run));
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
