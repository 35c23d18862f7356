/* The heuristics come first, cheapest first. Then the time is shared between two ends: widening,
 * for better policies, and proving, which gives the exact search a budget and raises it in steps.
 * Each works in slices, and finds what it did before in the cache. */
#include "analysis/optima/anytime.h"

#include <math.h>

#include "analysis/optima/optimum.h"
#include "analysis/optima/widening.h"
#include "base/array.h"
#include "policy/heuristic.h"
#include "policy/quick_guess.h"

/* In seconds: how long the quickest policy of all may outlast the limit, and the shortest slice. */
static const double GRACE = 0.7;
static const double LEAST_SLICE = 0.02;

typedef struct {
    Run *run;
    const PolicyRequest *request;
    PolicyResult *result; /* has the bounds */
    BestSoFar best;
    Widening widening;
    Total step;       /* from the bound to the next budget */
    bool total_known; /* the bound is the optimum */
    double start;
    double widening_seconds;
    double proving_seconds;
    double step_began; /* in proving seconds */
} Anytime;

static hb_status try_heuristic(Anytime *anytime, Strategy strategy, Code first, Stop stop,
                               hb_error *error) {
    const Run *run = anytime->run;
    Policy *found = NULL;
    if (strategy_check(strategy, run->game, error))
        return HB_OK;
    if (heuristic_policy(run->game, strategy, first, run->options.threads, &stop, &found, error) ==
        HB_ERROR)
        return HB_ERROR;
    return best_offer(&anytime->best, found, error);
}

/* A fair opening costs little, and much improves the quickest policy of all. */
static hb_status try_quickest(Anytime *anytime, hb_error *error) {
    const Game *game = anytime->run->game;
    const Stop limit = anytime->run->options.stop;
    Code first = anytime->request->first;
    const Stop soon = {clock_now() + fmin(0.1, (limit.deadline - clock_now()) / 8),
                       limit.interrupts};
    if (first == NO_CODE && game->secret_count > 1 && quick_guess(game, &soon, &first, error))
        return HB_ERROR;
    hb_status status = try_heuristic(anytime, FIRST_POSSIBLE, first,
                                     (Stop){limit.deadline + GRACE, limit.interrupts}, error);
    return status ? status
                  : try_heuristic(anytime, FIRST_POSSIBLE, anytime->request->first, limit, error);
}

static hb_status try_heuristics(Anytime *anytime, hb_error *error) {
    static const Strategy LIKELIEST_FIRST[] = {ENTROPY, EXPECTED_SIZE, MOST_PARTS, MINIMAX};
    /* A run that has widened has been through these. */
    if (anytime->best.own.width)
        return HB_OK;
    hb_status status = try_quickest(anytime, error);
    for (int i = 0; i < COUNT_OF(LIKELIEST_FIRST) && !status; i++) {
        Stop stop = anytime->run->options.stop;
        stop.deadline += anytime->best.own.policy || i ? 0 : GRACE;
        status = try_heuristic(anytime, LIKELIEST_FIRST[i], anytime->request->first, stop, error);
    }
    return status;
}

static bool worst_is_open(const Anytime *anytime) {
    const Policy *best = anytime->best.own.policy;
    return strategy_aim(anytime->request->strategy) == WORST_FIRST &&
           (!best || policy_worst(best) > anytime->result->least_worst);
}

/* Refutes the least worst that is still open, or finds a policy for it. */
static hb_status prove_worst(Anytime *anytime, Stop stop, hb_error *error) {
    Query query = query_for(anytime->request, anytime->result->least_worst);
    query.scope.depth_only = true;
    Value value;
    Policy *found = NULL;
    hb_status status = query_ask(anytime->run, &query, stop, &value, &found, error);
    anytime->result->least_worst += value.total == NO_POLICY;
    return status ? status : best_offer(&anytime->best, found, error);
}

/* A bound gets steeply dearer as it nears the optimum. The steps are sized so that each takes about
 * as long as all before it, which wastes at most half when time runs out, or when the proof ends.
 */
static hb_status prove_total(Anytime *anytime, Stop stop, hb_error *error) {
    const Policy *best = anytime->best.own.policy;
    Total *bound = &anytime->result->lower_bound;
    const Total ceiling = best ? policy_total(best) + 1 : NO_POLICY;
    if (!anytime->step)
        anytime->step = 1 + min_total(ceiling - *bound, *bound) / 16;
    Query query = query_for(anytime->request, cap_to_beat(anytime->request, best));
    query.budget =
        ceiling - *bound < anytime->step + anytime->step / 2 ? ceiling : *bound + anytime->step;
    const double start = clock_now();
    Value value;
    hb_status status = query_ask(anytime->run, &query, stop, &value, NULL, error);
    anytime->total_known = value.exact || value.total == NO_POLICY;
    anytime->run->standing.bound = *bound = max_total(*bound, value.total);
    const double now = anytime->proving_seconds + clock_now() - start;
    const double growth = now / fmax(anytime->step_began, LEAST_SLICE / 4);
    if (!status || growth > 4) {
        anytime->step =
            1 + (Total)((double)anytime->step * fmin(fmax(0.7 / log(fmax(growth, 1.1)), 0.5), 1.5));
        anytime->step = min_total(anytime->step, max_total(*bound, 1));
        anytime->step_began = now;
    }
    return status;
}

/* Widening has most of the time for as long as it pays. */
static double share_for_widening(const Anytime *anytime) {
    if (anytime->best.own.width >= anytime->run->game->guess_count)
        return 0;
    if (anytime->total_known)
        return 0.5;
    return anytime->widening.idle_rounds < 2 ? 0.7 : anytime->widening.idle_rounds < 4 ? 0.3 : 0.05;
}

static hb_status work_a_slice(Anytime *anytime, hb_error *error) {
    const double start = clock_now();
    Stop stop = anytime->run->options.stop;
    stop.deadline = fmin(stop.deadline, start + fmax(LEAST_SLICE, (start - anytime->start) / 6));
    const bool widens = anytime->widening_seconds <
                        share_for_widening(anytime) *
                            (anytime->widening_seconds + anytime->proving_seconds + LEAST_SLICE);
    const bool by_total = anytime->request->strategy != LEAST_WORST && !anytime->total_known;
    hb_status status = HB_OK;
    if (widens) {
        status =
            widen(&anytime->widening, &anytime->best, anytime->result->least_worst, stop, error);
    } else {
        if (worst_is_open(anytime))
            status = prove_worst(anytime, stop, error);
        stop.deadline =
            fmin(anytime->run->options.stop.deadline, clock_now() + stop.deadline - start);
        if (by_total && status != HB_ERROR)
            status = prove_total(anytime, stop, error);
    }
    *(widens ? &anytime->widening_seconds : &anytime->proving_seconds) += clock_now() - start;
    return status == HB_ERROR ? status : HB_OK;
}

/* What is left for `optimum_find` is then mostly to break ties, or to say no. */
static bool is_settled(const Anytime *anytime) {
    const PolicyResult *result = anytime->result;
    if (result->least_worst > request_cap(anytime->request) || result->lower_bound == NO_POLICY)
        return true;
    return !worst_is_open(anytime) &&
           (anytime->total_known || anytime->request->strategy == LEAST_WORST);
}

static hb_status work(Anytime *anytime, hb_error *error) {
    Run *run = anytime->run;
    hb_status status = try_heuristics(anytime, error);
    while (!status && !anytime->request->width && !is_settled(anytime)) {
        const int cap = cap_to_beat(anytime->request, anytime->best.own.policy);
        status =
            stop_is_due(&run->options.stop) ? OUT_OF_TIME(error) : work_a_slice(anytime, error);
        /* A shallower policy has narrowed the question. */
        anytime->total_known &= cap == cap_to_beat(anytime->request, anytime->best.own.policy);
    }
    return status;
}

hb_status anytime_policy(Run *run, const PolicyRequest *request, PolicyResult *result,
                         hb_error *error) {
    Anytime anytime = {.run = run, .request = request, .result = result, .start = clock_now()};
    result->lower_bound = game_bound(run->game, UNCAPPED).total;
    while (strategy_aim(request->strategy) == WORST_FIRST &&
           game_bound(run->game, result->least_worst).total == NO_POLICY)
        result->least_worst++;
    hb_status status = best_open(&anytime.best, run, request, error);
    status = status ? status : work(&anytime, error);
    status = status ? status : optimum_find(run, request, result, error);
    Policy *best = NULL;
    status = best_close(&anytime.best, status, &best, error);
    if (request->width || request->strategy == LEAST_WORST || result->lower_bound == NO_POLICY)
        result->lower_bound = NO_BOUND;
    if (status == HB_TIMEOUT)
        result->policy = best;
    else
        policy_free(best);
    return status;
}
