#include "analysis/optima/salvage.h"

#include "analysis/optima/optimum.h"
#include "analysis/optima/readout.h"
#include "policy/heuristic.h"
#include "search/candidates.h"
#include "search/solve.h"
#include "search/ties.h"

/* Seconds past the time limit by which each attempt must end. */
static const double PATIENT_UNTIL = 0.3;
static const double HASTY_UNTIL = 0.55;
static const double LAST_RESORT_UNTIL = 0.7;

/* Secrets times guesses, up to which a greedy policy fits into those seconds. */
static const long long LARGEST_SALVAGE = 1LL << 25;
static const double SHARE_FOR_PREPARING = 0.25;

static bool recall_guess(const Search *search, const Position *position, int cap, int *guess) {
    Choice choice;
    if (choice_recall(search, position->key, cap, &choice)) {
        *guess = choice.guess;
        return true;
    }
    Fact leader = cache_find(search->cache, fact_key(position->key, ABOUT_LEADER, 0), cap);
    *guess = leader.guess;
    return leader.kind == FACT_AT_MOST;
}

static bool choose_likeliest(Worker *worker, const Position *position, int *guess) {
    Frame *frame = frame_push(worker);
    if (!frame)
        return false;
    Group group;
    Candidates list =
        candidates_list(worker, frame, position, ALL_GUESSES, UNCAPPED, NO_POLICY, &group);
    if (list.count)
        *guess = worker->search->table.guess_of[list.items[0].column];
    frame_pop(worker);
    return list.count;
}

/* Below a guess that is only likely to be good, the cap may be out of reach. */
static bool choose_exactly_near(Worker *worker, const Position *position, int cap, int *guess) {
    cap = max_int(cap, 1);
    while (!solve(worker, position, cap, NO_POLICY).exact && !worker_must_stop(worker))
        cap++;
    return choose_exactly(worker, position, cap, guess);
}

static bool choose_patiently(Worker *worker, const Position *position, int cap, int *guess) {
    if (position->count <= 2 || !is_shared(worker->search, position))
        return choose_exactly_near(worker, position, cap, guess);
    return recall_guess(worker->search, position, cap, guess) ||
           choose_likeliest(worker, position, guess);
}

static bool choose_hastily(Worker *worker, const Position *position, int cap, int *guess) {
    if (position->count <= 2)
        return choose_exactly_near(worker, position, cap, guess);
    return recall_guess(worker->search, position, cap, guess) ||
           choose_likeliest(worker, position, guess);
}

static hb_status attempt(Search *search, Chooser *chooser, const PolicyRequest *request, int cap,
                         Stop stop, Policy **policy, hb_error *error) {
    Courier *courier = NULL;
    if (courier_start(search, &(Errands){.stop = stop, .alone = true}, &courier, error))
        return HB_ERROR;
    hb_status status = read_out(search, chooser, strategy_name(request->strategy), request->first,
                                cap, policy, error);
    return courier_finish(courier, status, error);
}

/* Needs no table. */
static hb_status last_resort(const Game *game, const PolicyRequest *request, int threads, Stop stop,
                             Policy **policy, hb_error *error) {
    hb_error reason;
    *policy = NULL;
    if (strategy_check(FIRST_POSSIBLE, game, &reason))
        return HB_OK;
    return heuristic_policy(game, FIRST_POSSIBLE, request->first, threads, &stop, policy, error);
}

static bool is_better(Strategy strategy, const Policy *one, const Policy *other) {
    const int worst_saved = policy_worst(other) - policy_worst(one);
    const Total total_saved = policy_total(other) - policy_total(one);
    if (strategy == OPTIMAL_WORST)
        return worst_saved ? worst_saved > 0 : total_saved > 0;
    return total_saved ? total_saved > 0 : worst_saved > 0;
}

/* Frees whichever it does not keep. Either may be NULL. */
static void keep_better(const PolicyRequest *request, Policy *found, Policy **kept) {
    if (found && policy_worst(found) <= request_cap(request) &&
        (!*kept || is_better(request->strategy, found, *kept))) {
        policy_free(*kept);
        *kept = found;
    } else {
        policy_free(found);
    }
}

hb_status salvage_prepare(const Game *game, const PolicyRequest *request, const RunOptions *options,
                          Policy **policy, hb_error *error) {
    Stop stop = options->stop;
    if (stop.deadline <= 0 || (long long)game->secret_count * game->guess_count <= LARGEST_SALVAGE)
        return HB_OK;
    stop.deadline -= (1 - SHARE_FOR_PREPARING) * (stop.deadline - clock_now());
    Policy *found = NULL;
    hb_status status = last_resort(game, request, options->threads, stop, &found, error);
    keep_better(request, found, policy);
    if (status)
        return status == HB_TIMEOUT ? HB_OK : status;
    status =
        heuristic_policy(game, ENTROPY, request->first, options->threads, &stop, &found, error);
    keep_better(request, found, policy);
    return status == HB_TIMEOUT ? HB_OK : status;
}

hb_status salvage_policy(const Game *game, Search *search, const PolicyRequest *request, int cap,
                         const RunOptions *options, Policy **policy, hb_error *error) {
    const double limit = options->stop.deadline;
    const atomic_int *interrupts = options->stop.interrupts;
    Policy *found = NULL;
    hb_status status = HB_TIMEOUT;
    if (search)
        status = attempt(search, choose_patiently, request, cap,
                         (Stop){limit + PATIENT_UNTIL, interrupts}, &found, error);
    if (search && status == HB_TIMEOUT)
        status = attempt(search, choose_hastily, request, cap,
                         (Stop){limit + HASTY_UNTIL, interrupts}, &found, error);
    if (status == HB_TIMEOUT && !*policy)
        status = last_resort(game, request, options->threads,
                             (Stop){limit + LAST_RESORT_UNTIL, interrupts}, &found, error);
    keep_better(request, found, policy);
    return status == HB_ERROR ? status : OUT_OF_TIME(error);
}
