#include "analysis/run.h"

#include <omp.h>
#include <stdlib.h>

#include "analysis/openings/second_guesses.h"
#include "analysis/optima/optimum.h"
#include "analysis/optima/salvage.h"
#include "analysis/ranks/orders.h"
#include "analysis/ranks/ranks.h"
#include "policy/heuristic.h"

hb_status run_open(const Game *game, const RunOptions *options, Run **run, hb_error *error) {
    Run *opened = malloc(sizeof *opened);
    if (!opened)
        return OUT_OF_MEMORY(error);
    *opened = (Run){.game = game, .options = *options};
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
    orders_close_run();
    hb_status status = journal_close(run->journal, error);
    search_free(run->search);
    free(run->resumed.items);
    free(run);
    return status;
}

static hb_status ask(Run *run, const Question *question, Answer *answer, hb_error *error) {
    hb_status status = question_prepare(run, error);
    if (status)
        return status;
    orders_ask(run, question);
    return question_answer(run, question, answer, error);
}

/* What the number of secrets alone proves, for a search that never began. */
static void bound_by_size(const Game *game, const PolicyRequest *request, PolicyResult *result) {
    const Reach reach = reach_of_length(game->rules.length, game->goal);
    result->least_total =
        max_int(result->least_total, floor_total(game->goal, reach, game->secret_count));
    while (request->strategy == OPTIMAL_WORST &&
           floor_capacity(game->goal, reach, result->least_worst) < game->secret_count)
        result->least_worst++;
}

static hb_status exact_policy(Run *run, const PolicyRequest *request, PolicyResult *result,
                              hb_error *error) {
    Answer answer = {0};
    Policy *reserve = NULL;
    hb_status status = question_prepare(run, error);
    if (!status)
        status = salvage_prepare(run->game, request, &run->options, &reserve, error);
    if (!status)
        status = ask(run, &(Question){.kind = ASK_POLICY, .policy = *request}, &answer, error);
    *result = answer.policy;
    if (status != HB_TIMEOUT) {
        policy_free(reserve);
        return status;
    }
    policy_free(result->policy);
    result->policy = reserve;
    bound_by_size(run->game, request, result);
    int cap = request->strategy == OPTIMAL_WORST ? result->least_worst : request_cap(request);
    return salvage_policy(run->game, run->search, request, cap, &run->options, &result->policy,
                          error);
}

hb_status run_policy(Run *run, const PolicyRequest *request, PolicyResult *result,
                     hb_error *error) {
    *result = (PolicyResult){0};
    if (strategy_is_exact(request->strategy))
        return exact_policy(run, request, result, error);
    hb_status status =
        heuristic_policy(run->game, request->strategy, request->first, run->options.threads,
                         &run->options.stop, &result->policy, error);
    if (!status && policy_worst(result->policy) > request_cap(request))
        return DENY(error, "%s needs a depth of %d, which is more than %d",
                    strategy_name(request->strategy), policy_worst(result->policy),
                    request->max_depth);
    return status;
}

hb_status run_openings(Run *run, const OpeningsRequest *request, Openings *openings,
                       hb_error *error) {
    Answer answer = {0};
    hb_status status =
        ask(run, &(Question){.kind = ASK_OPENINGS, .openings = *request}, &answer, error);
    if (status)
        openings_clear(&answer.openings);
    *openings = answer.openings;
    return status;
}

hb_status run_count_all_follow_ups(Run *run, const OpeningsRequest *request, long long *rows,
                                   hb_error *error) {
    hb_status status = question_prepare(run, error);
    return status ? status : second_guesses_count(run->search, request, rows, error);
}

hb_status run_all_follow_ups(Run *run, const Openings *openings, FollowUpSink *sink, void *context,
                             hb_error *error) {
    Courier *courier = NULL;
    hb_status status = question_prepare(run, error);
    if (!status)
        status = question_start_courier(run, true, &courier, error);
    if (status)
        return status;
    courier_announce(courier, "valuing all follow-ups");
    return courier_finish(
        courier, second_guesses_stream(run->search, openings, sink, context, error), error);
}

RunStatistics run_statistics(const Run *run) {
    const Search *search = run->search;
    RunStatistics statistics = {.kernel = search ? search->kernel->name : "none",
                                .threads = run->options.threads ? run->options.threads
                                                                : omp_get_max_threads(),
                                .ranks = ranks_count(),
                                .resumed = run->resumed_count};
    long long effort = 1;
    long long longest = 0;
    for (int i = 0; search && i < search->threads; i++) {
        const Worker *worker = &search->workers[i];
        statistics.nodes += worker->nodes;
        effort += worker->effort;
        longest = worker->longest_job > longest ? worker->longest_job : longest;
    }
    statistics.longest_job_share = (double)longest / (double)effort;
    return statistics;
}
