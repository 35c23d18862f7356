/* The shortest list of guesses that tells all secrets apart. Trials find lists. One is proven
 * shortest if no policy at all identifies every secret sooner, or if no shorter list does. */
#include <stdlib.h>

#include "engine/analyser/state.h"
#include "engine/policy/build.h"
#include "engine/policy/fixed/list.h"

/* The effort of a round doubles until it is the most, about a second for one thread. Without a
 * deadline, that round is the last. */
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

/* A list is a policy too, so no list is shorter than the least worst. A heuristic usually shows at
 * once that this bound is of no use. */
static hb_status try_adaptive_bound(Shortening *work, hb_error *error) {
    Analyser *analyser = work->analyser;
    const int cap = work->list.count - 1;
    const Steps after = work->request->after;
    Policy *policy = NULL;
    Answer answer = {0};
    hb_status status = HB_OK;
    if (!work->adapting_suffices)
        status = analyser_heuristic(analyser, &(PolicyRequest){MINIMAX, NO_CODE, .after = after},
                                    work->search.stop, &policy, error);
    work->adapting_suffices = policy ? policy_worst(policy) : work->adapting_suffices;
    policy_free(policy);
    if (status || work->adapting_suffices <= cap)
        return status;
    const Question question = {.kind = ASK_VALUE,
                               .after = after,
                               .first = NO_CODE,
                               .cap = cap,
                               .budget = NO_POLICY,
                               .scope.depth_only = true};
    status = analyser_ask(analyser, &question, work->search.stop, &answer, error);
    work->shortest = answer.value.total == NO_POLICY;
    work->adapting_suffices = answer.value.exact ? cap : work->adapting_suffices;
    return status;
}

static hb_status explain(hb_status status, hb_error *error) {
    return status == HB_ERROR     ? OUT_OF_MEMORY(error)
           : status == HB_TIMEOUT ? OUT_OF_TIME(error)
                                  : HB_OK;
}

/* With the effort in hand. */
static hb_status try_to_shorten(Shortening *work, int seed, hb_error *error) {
    hb_status status = list_shorten_by_trial(&work->search, seed, &work->list);
    if (status != HB_NO || work->list.forced)
        return explain(status, error);
    status = try_adaptive_bound(work, error);
    if (status || work->shortest)
        return status;
    if (!work->classes.items && !classes_find(work->analyser->symmetries, work->search.position,
                                              (WantedGuesses){0}, &work->classes))
        return OUT_OF_MEMORY(error);
    ListSearch briefer = work->search;
    briefer.effort /= 4;
    status = list_shorten_in_full(&briefer, &work->classes, &work->list);
    work->shortest = status == HB_NO;
    return status == HB_TIMEOUT && !stop_is_due(&briefer.stop) ? HB_OK : explain(status, error);
}

/* In a large game this takes seconds, so it is done for each list as that is found, and not once
 * time has run out. If it is stopped, the policy of the last list stays. */
static hb_status play_list(Shortening *work, hb_error *error) {
    const FixedList *list = &work->list;
    Code *codes = calloc(list->count + 1, sizeof *codes);
    if (!codes)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < list->count; i++)
        codes[i] = table_guess(work->search.position->table, list->columns[i]);
    Position *start = NULL;
    Policy *policy = NULL;
    hb_status status =
        analyser_reach(work->asker, COLUMNS_BY_CODE, work->request->after, &start, error);
    if (!status)
        status = policy_of_list(start, (Codes){codes, list->count}, strategy_name(FIXED),
                                &work->search.stop, &policy, error);
    if (!status) {
        policy_free(work->result->policy);
        work->result->policy = policy;
    }
    free(start);
    free(codes);
    return status;
}

static hb_status shorten(Shortening *work, hb_error *error) {
    Analyser *analyser = work->analyser;
    const bool timed = work->search.stop.deadline > 0;
    hb_status status = HB_OK;
    for (int round = 0; !status && !work->shortest && work->list.count > work->list.forced;
         round++) {
        const int before = work->list.count;
        analyser->report = (hb_progress){"shortening the list", .best = before};
        analyser_show_progress(analyser);
        status = try_to_shorten(work, round, error);
        if (work->list.count < before) {
            status = status ? status : play_list(work, error);
            continue;
        }
        if (work->search.effort >= MOST_EFFORT && !timed)
            break;
        work->search.effort += min_total(work->search.effort, NO_POLICY - work->search.effort);
    }
    return status;
}

static hb_status find_list(Shortening *work, hb_error *error) {
    const Position *start = work->search.position;
    const Forced forced = request_forced(work->request);
    FixedList *list = &work->list;
    list->forced = list->count = forced_count(forced);
    list->columns = malloc((list->forced + start->count + 1) * sizeof *list->columns);
    if (!list->columns)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < list->forced; i++)
        list->columns[i] =
            table_column_of(start->table, game_find_guess(work->asker->game, forced_at(forced, i)));
    hb_status status = explain(list_complete(&work->search, list), error);
    status = status ? status : play_list(work, error);
    status = status ? status : shorten(work, error);
    work->result->proven = !status && (work->shortest || !list->count);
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
    Shortening work = {
        .asker = analyser,
        .request = request,
        .result = result,
        .search = {.threads = options.threads, .stop = options.stop, .effort = FIRST_EFFORT}};
    Position *start = NULL;
    hb_status status = check_stop(&options.stop, error);
    status = status ? status : analyser_create(&game, &options, &work.analyser, error);
    status = status ? status : check_stop(&options.stop, error);
    status = status ? status : analyser_prepare(work.analyser, request->after, &start, error);
    work.search.position = start;
    status = status ? status : find_list(&work, error);
    classes_clear(&work.classes);
    free(work.list.columns);
    free(start);
    analyser_free(work.analyser);
    return status;
}
