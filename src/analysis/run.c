#include "analysis/run.h"

#include <stdlib.h>

#include "analysis/openings/second_guesses.h"
#include "analysis/optima/anytime.h"
#include "analysis/optima/optimum.h"
#include "analysis/ranks/ranks.h"
#include "base/threads.h"
#include "policy/heuristic.h"

hb_status run_open(const Game *game, const RunOptions *options, Run **run, hb_error *error) {
    Run *opened = malloc(sizeof *opened);
    if (!opened)
        return OUT_OF_MEMORY(error);
    *opened = (Run){.game = game, .options = *options, .opened_at = clock_now()};
    if (options->checkpoint &&
        journal_open(options->checkpoint, game, JOURNAL_RECORDS, &opened->journal, error)) {
        free(opened);
        return HB_ERROR;
    }
    *run = opened;
    return HB_OK;
}

hb_status run_close(Run *run, hb_error *error) {
    if (!run)
        return HB_OK;
    if (run->told_ranks)
        order_send((Order){.question.kind = CLOSE_RUN});
    hb_status status = journal_close(run->journal, error);
    search_free(run->search);
    free(run->resumed.items);
    free(run);
    return status;
}

hb_status run_policy(Run *run, const PolicyRequest *request, PolicyResult *result,
                     hb_error *error) {
    *result = (PolicyResult){.lower_bound = NO_BOUND};
    run->standing = (Standing){0};
    /* Once the openings are valued, the optimum is at hand. */
    const bool against_the_clock = run->options.stop.deadline > 0 && !run->swept;
    if (strategy_is_exact(request->strategy))
        return (against_the_clock ? anytime_policy : optimum_find)(run, request, result, error);
    hb_status status =
        heuristic_policy(run->game, request->strategy, request->first, run->options.threads,
                         &run->options.stop, &result->policy, error);
    if (!status && policy_worst(result->policy) > request_cap(request))
        return DENY(error, "%s needs a depth of %d, which is more than %d",
                    strategy_name(request->strategy), policy_worst(result->policy),
                    request->max_depth);
    return status;
}

hb_status result_summarise(const Game *game, const PolicyResult *result, Summary *summary,
                           hb_error *error) {
    hb_status status =
        policy_summarise(result->policy, game->symbols, result->proven, summary, error);
    summary->lower_bound = result->lower_bound;
    return status;
}

hb_status run_openings(Run *run, const OpeningsRequest *request, Openings *openings,
                       hb_error *error) {
    const Question question = {.kind = ASK_OPENINGS, .openings = *request};
    Answer answer;
    hb_status status = question_ask(run, &question, run->options.stop, &answer, error);
    if (status)
        openings_clear(&answer.openings);
    run->swept = !status;
    *openings = answer.openings;
    return status;
}

hb_status run_with_search(Run *run, const char *stage, SearchUse *use, void *context,
                          hb_error *error) {
    const Errands errands = question_errands(run, stage, run->options.stop);
    Monitor *monitor = NULL;
    hb_status status = question_prepare(run, error);
    if (!status) {
        search_set_scope(run->search, (Scope){0});
        status = monitor_start(run->search, &errands, &monitor, error);
    }
    return status ? status : monitor_finish(monitor, use(run->search, context, error), error);
}

hb_status run_count_all_follow_ups(Run *run, const OpeningsRequest *request, long long *rows,
                                   hb_error *error) {
    hb_status status = question_prepare(run, error);
    return status ? status
                  : second_guesses_count(run->search, request, &run->options.stop, rows, error);
}

hb_status run_all_follow_ups(Run *run, const Openings *openings, FollowUpSink *sink, void *context,
                             hb_error *error) {
    return run_with_search(run, "valuing all follow-ups", second_guesses_stream,
                           &(SecondGuesses){openings, sink, context}, error);
}

RunStatistics run_statistics(const Run *run) {
    const SearchStatistics search =
        run->search ? search_statistics(run->search) : (SearchStatistics){.kernel = "none"};
    return (RunStatistics){search.kernel,
                           search.nodes,
                           search.longest_job_share,
                           thread_count(run->options.threads),
                           ranks_count(),
                           run->resumed_count};
}
