/* The shortest list of guesses that tells all secrets apart. Trials find lists. One is proven
 * shortest if no policy at all identifies every secret sooner, or if no shorter list does. */
#include <stdlib.h>

#include "engine/analyser/state.h"
#include "engine/policy/build.h"
#include "engine/policy/fixed/list.h"

/* The effort doubles after each round that fails. A run without a time limit ends after a round
 * of MOST_EFFORT, which takes about a second on one thread. */
static const long long FIRST_EFFORT = 1 << 24;
static const long long MOST_EFFORT = 1LL << 30;

typedef struct {
    Analyser *analyser; /* of the game with the goal identify */
    Analyser *asker;    /* of the game itself */
    const PolicyRequest *request;
    PolicyResult *result;
    ListSearch search;
    FixedList list;
    Classes classes;       /* listed when first needed */
    int adapting_suffices; /* some policy identifies every secret within this many queries */
    bool shortest;
} Shortening;

/* A list is a policy too, so no list is shorter than the least worst of any policy. If a
 * heuristic already beats the list, that bound cannot prove it shortest, and the search is
 * saved. */
static hb_status try_adaptive_bound(Shortening *shortening, hb_error *error) {
    Analyser *analyser = shortening->analyser;
    const int cap = shortening->list.count - 1;
    const Steps after = shortening->request->after;
    Policy *policy = NULL;
    Answer answer = {0};
    hb_status status = HB_OK;
    if (!shortening->adapting_suffices)
        status = analyser_heuristic(analyser, &(PolicyRequest){MINIMAX, NO_CODE, .after = after}, 0,
                                    shortening->search.stop, &policy, error);
    shortening->adapting_suffices = policy ? policy_worst(policy) : shortening->adapting_suffices;
    policy_free(policy);
    if (status || shortening->adapting_suffices <= cap)
        return status;
    const Question question = {.kind = ASK_VALUE,
                               .after = after,
                               .first = NO_CODE,
                               .cap = cap,
                               .budget = NO_POLICY,
                               .scope.depth_only = true};
    status = analyser_ask(analyser, &question, shortening->search.stop, &answer, error);
    shortening->shortest = answer.value.total == NO_POLICY;
    shortening->adapting_suffices = answer.value.exact ? cap : shortening->adapting_suffices;
    return status;
}

static hb_status explain(hb_status status, hb_error *error) {
    return status == HB_ERROR     ? OUT_OF_MEMORY(error)
           : status == HB_TIMEOUT ? OUT_OF_TIME(error)
                                  : HB_OK;
}

/* One round, with the present effort. */
static hb_status try_to_shorten(Shortening *shortening, int seed, hb_error *error) {
    hb_status status = list_shorten_by_trial(&shortening->search, seed, &shortening->list);
    if (status != HB_NO || shortening->list.forced)
        return explain(status, error);
    status = try_adaptive_bound(shortening, error);
    if (status || shortening->shortest)
        return status;
    if (!shortening->classes.items &&
        !classes_find(shortening->analyser->symmetries, shortening->search.position,
                      (WantedGuesses){0}, &shortening->classes))
        return OUT_OF_MEMORY(error);
    ListSearch briefer = shortening->search;
    briefer.effort /= 4;
    status = list_shorten_in_full(&briefer, &shortening->classes, &shortening->list);
    shortening->shortest = status == HB_NO;
    return status == HB_TIMEOUT && !stop_is_due(&briefer.stop) ? HB_OK : explain(status, error);
}

/* In a large game this takes seconds, so it is done for each list as that is found, and not once
 * time has run out. If it is stopped, the policy of the last list stays. */
static hb_status play_list(Shortening *shortening, hb_error *error) {
    const FixedList *list = &shortening->list;
    Code *codes = calloc(list->count + 1, sizeof *codes);
    if (!codes)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < list->count; i++)
        codes[i] = table_guess(shortening->search.position->table, list->columns[i]);
    Position *start = NULL;
    Policy *policy = NULL;
    hb_status status = analyser_reach(shortening->asker, COLUMNS_BY_CODE,
                                      shortening->request->after, &start, error);
    if (!status)
        status = policy_of_list(start, (Codes){codes, list->count}, strategy_name(FIXED),
                                &shortening->search.stop, &policy, error);
    if (!status) {
        policy_free(shortening->result->policy);
        shortening->result->policy = policy;
    }
    free(start);
    free(codes);
    return status;
}

static hb_status shorten(Shortening *shortening, hb_error *error) {
    Analyser *analyser = shortening->analyser;
    const bool timed = shortening->search.stop.deadline > 0;
    hb_status status = HB_OK;
    for (int round = 0;
         !status && !shortening->shortest && shortening->list.count > shortening->list.forced;
         round++) {
        const int before = shortening->list.count;
        analyser->report = (hb_progress){"shortening the list", .best = before};
        analyser_show_progress(analyser);
        status = try_to_shorten(shortening, round, error);
        if (shortening->list.count < before) {
            status = status ? status : play_list(shortening, error);
            continue;
        }
        if (shortening->search.effort >= MOST_EFFORT && !timed)
            break;
        shortening->search.effort +=
            min_total(shortening->search.effort, NO_POLICY - shortening->search.effort);
    }
    return status;
}

static hb_status find_list(Shortening *shortening, hb_error *error) {
    const Position *start = shortening->search.position;
    const Forced forced = request_forced(shortening->request);
    FixedList *list = &shortening->list;
    list->forced = list->count = forced_count(forced);
    list->columns = malloc((list->forced + start->count + 1) * sizeof *list->columns);
    if (!list->columns)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < list->forced; i++)
        list->columns[i] = table_column_of(
            start->table, game_find_guess(shortening->asker->game, forced_at(forced, i)));
    hb_status status = explain(list_complete(&shortening->search, list), error);
    status = status ? status : play_list(shortening, error);
    status = status ? status : shorten(shortening, error);
    shortening->result->proven = !status && (shortening->shortest || !list->count);
    return status;
}

static hb_status check_stop(const Stop *stop, hb_error *error) {
    return stop_is_due(stop) ? OUT_OF_TIME(error) : HB_OK;
}

hb_status analyser_fixed(Analyser *analyser, const PolicyRequest *request, PolicyResult *result,
                         hb_error *error) {
    Game game = *analyser->game;
    game.goal = GOAL_IDENTIFY;
    AnalyserOptions options = analyser->options;
    options.host = NULL; /* its facts would be of another game */
    Shortening shortening = {
        .asker = analyser,
        .request = request,
        .result = result,
        .search = {.threads = options.threads, .stop = options.stop, .effort = FIRST_EFFORT}};
    Position *start = NULL;
    hb_status status = check_stop(&options.stop, error);
    status = status ? status : analyser_create(&game, &options, &shortening.analyser, error);
    status = status ? status : check_stop(&options.stop, error);
    status = status ? status : analyser_prepare(shortening.analyser, request->after, &start, error);
    shortening.search.position = start;
    status = status ? status : find_list(&shortening, error);
    classes_clear(&shortening.classes);
    free(shortening.list.columns);
    free(start);
    analyser_free(shortening.analyser);
    return status;
}
