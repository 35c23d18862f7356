#include "engine/analyser/analyser.h"

#include <stdlib.h>

#include "engine/analyser/ladder.h"
#include "engine/analyser/memory.h"
#include "engine/analyser/stand_in.h"
#include "engine/game/history.h"
#include "engine/policy/heuristic.h"
#include "engine/policy/random_possible.h"

hb_status analyser_create(const Game *game, const AnalyserOptions *options, Analyser **analyser,
                          hb_error *error) {
    const Kernel *kernel = NULL;
    if (kernel_choose(options->kernel, &kernel, error))
        return HB_ERROR;
    Analyser *made = malloc(sizeof *made);
    const bool later = may_need_stand_in(game, options);
    Symmetries *symmetries = made && !later ? symmetries_create(game) : NULL;
    if (!made || !(symmetries || later)) {
        free(made);
        return OUT_OF_MEMORY(error);
    }
    *made =
        (Analyser){.game = game, .options = *options, .kernel = kernel, .symmetries = symmetries};
    made->options.threads = analyser_threads(game, options->threads);
    *analyser = made;
    return HB_OK;
}

void analyser_free(Analyser *analyser) {
    if (!analyser)
        return;
    stand_in_free(analyser->stand_in);
    search_free(analyser->search);
    free(analyser->shared);
    table_free(analyser->shared_table);
    table_free(analyser->tables[COLUMNS_BY_CODE]);
    table_free(analyser->tables[COLUMNS_FOR_SEARCH]);
    free(analyser->symmetries);
    free(analyser);
}

void analyser_set_stop(Analyser *analyser, Stop stop) {
    analyser->options.stop = stop;
}

hb_status analyser_heuristic(Analyser *analyser, const PolicyRequest *request, long long effort,
                             Stop stop, Policy **policy, hb_error *error) {
    Position *start = NULL;
    if (strategy_check(request->strategy, analyser->game, error) ||
        analyser_reach(analyser, COLUMNS_BY_CODE, request->after, &start, error))
        return HB_ERROR;
    Rating *rating = rating_create(analyser->game, request->strategy);
    const Heuristic heuristic = {rating, analyser->symmetries, stop, effort};
    const hb_status status = rating ? heuristic_policy(&heuristic, start, request_forced(request),
                                                       analyser->options.threads, policy, error)
                                    : OUT_OF_MEMORY(error);
    free(rating);
    free(start);
    return status;
}

static hb_status play_at_random(Analyser *analyser, const PolicyRequest *request, Policy **policy,
                                hb_error *error) {
    Position *start = NULL;
    if (analyser_reach(analyser, COLUMNS_BY_CODE, request->after, &start, error))
        return HB_ERROR;
    const hb_status status = random_possible_policy(start, request_forced(request), request->seed,
                                                    analyser->options.stop, policy, error);
    free(start);
    return status;
}

/* What a person in a game asks: the best way on, perhaps after a guess of their own. */
static bool is_advice(const PolicyRequest *request) {
    return (request->strategy == OPTIMAL_WORST || request->strategy == OPTIMAL_AVERAGE) &&
           !request->then.count;
}

static hb_status find_policy(Analyser *analyser, const PolicyRequest *request, PolicyResult *result,
                             hb_error *error) {
    *result = (PolicyResult){.lower_bound = NO_BOUND, .most_found = NO_BOUND};
    if (request_check(request, analyser->game, error))
        return HB_ERROR;
    StandIn *stand_in = NULL;
    if (is_advice(request) &&
        analyser_stand_in(analyser, request->after, request->first, &stand_in, error))
        return HB_ERROR;
    if (stand_in)
        return stand_in_policy(stand_in, request, result, error);
    if (strategy_is_exact(request->strategy))
        return ladder_climb(analyser, request, result, error);
    const hb_status status = request->strategy == FIXED
                                 ? analyser_fixed(analyser, request, result, error)
                             : request->strategy == RANDOM_POSSIBLE
                                 ? play_at_random(analyser, request, &result->policy, error)
                                 : analyser_heuristic(analyser, request, 0, analyser->options.stop,
                                                      &result->policy, error);
    return result->policy && policy_check_depth(result->policy, request->max_depth, error) ? HB_NO
                                                                                           : status;
}

/* A search that is cut short may be left with a heuristic's policy, or one that began as such. */
hb_status analyser_policy(Analyser *analyser, const PolicyRequest *request, PolicyResult *result,
                          hb_error *error) {
    const hb_status status = find_policy(analyser, request, result, error);
    if (result->policy && policy_rename(result->policy, strategy_name(request->strategy), error))
        return HB_ERROR;
    return status;
}

hb_status analyser_quick_guess(Analyser *analyser, Steps after, Code *guess, hb_error *error) {
    StandIn *stand_in = NULL;
    if (analyser_stand_in(analyser, after, NO_CODE, &stand_in, error))
        return HB_ERROR;
    if (stand_in)
        return analyser_quick_guess(stand_in_analyser(stand_in), (Steps){0}, guess, error);
    const Stop interrupted = {.interrupts = analyser->options.stop.interrupts};
    Position *position = NULL;
    hb_status status = analyser_reach(analyser, COLUMNS_BY_CODE, after, &position, error);
    status = status ? status : quick_guess(position, &interrupted, guess, error);
    free(position);
    return status;
}

hb_status analyser_openings(Analyser *analyser, const OpeningsRequest *request, Openings *openings,
                            hb_error *error) {
    const Question question = {.kind = ASK_OPENINGS, .after = request->after, .openings = *request};
    analyser->report = (hb_progress){.stage = "valuing openings", .steady = true};
    Answer answer;
    const hb_status status =
        analyser_ask(analyser, &question, analyser->options.stop, &answer, error);
    if (status && !(status == HB_TIMEOUT && request->top))
        openings_clear(&answer.openings);
    *openings = answer.openings;
    const Game *game = analyser->game;
    for (int i = 0; i < openings->count; i++) {
        Opening *row = &openings->rows[i];
        row->possible =
            game_find_secret(game, row->guess) >= 0 &&
            history_fits(request->after.items, request->after.count, row->guess, game->rules);
    }
    return status;
}

static void show_heuristics(void *context, double fraction) {
    Analyser *analyser = context;
    analyser->report = (hb_progress){"heuristics", fraction, .steady = true};
    analyser_show_progress(analyser);
}

hb_status analyser_heuristics(Analyser *analyser, const OpeningsRequest *request,
                              HeuristicTable *table, hb_error *error) {
    const HeuristicTableOptions wanted = {.firsts = request->firsts,
                                          .first_count = request->first_count,
                                          .classes = request->classes,
                                          .symmetries = analyser->symmetries,
                                          .threads = analyser->options.threads,
                                          .stop = analyser->options.stop,
                                          .progress = show_heuristics,
                                          .context = analyser};
    Position *start = NULL;
    analyser->reported_at = 0;
    hb_status status = analyser_reach(analyser, COLUMNS_BY_CODE, (Steps){0}, &start, error);
    status = status ? status : heuristic_table_fill(start, &wanted, table, error);
    free(start);
    return status;
}

AnalyserStatistics analyser_statistics(const Analyser *analyser) {
    const SearchStatistics search =
        analyser->search ? search_statistics(analyser->search) : (SearchStatistics){0};
    return (AnalyserStatistics){analyser->kernel->name, analyser->options.threads, search.nodes,
                                search.longest_job_share, search.shared_writes};
}
