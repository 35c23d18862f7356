/* The heuristics come first, cheapest first. Then the time is shared between two ends: widening,
 * for better policies from ever wider narrow searches, and proving, which gives the exact search a
 * budget and raises it in steps. Each works in turns, and finds what it did before in the cache. */
#include <math.h>
#include <stdlib.h>

#include "analyser/ladder.h"
#include "base/array.h"

/* In seconds: how long the quickest policy of all may outlast the limit, and the shortest turn. */
static const double GRACE = 0.7;
static const double LEAST_TURN = 0.02;

typedef struct {
    Ladder *ladder;
    const PolicyRequest *request;
    PolicyResult *result;
    Stop limit;
    double start;

    /* A round of widening goes through the parts of the best policy's opening, so that little is
     * lost when time runs out, and then through other openings. */
    double widening_seconds;
    Step *steps;     /* the request's, and one more to such a part */
    int reply;       /* the next part of this round */
    bool gained;     /* in this round */
    int idle_rounds; /* the last ones that found nothing better */

    double proving_seconds;
    Total step;        /* from the bound to the next budget */
    double step_began; /* in proving seconds */
    bool total_known;  /* the bound is the optimum */
} Timed;

static const Policy *best_policy(const Timed *timed) {
    return timed->ladder->best.policy;
}

static bool worst_comes_first(const Timed *timed) {
    return strategy_aim(timed->request->strategy) == WORST_FIRST;
}

/* The cap of the policies that may be better than the best so far. */
static int cap_to_beat(const Timed *timed) {
    return best_policy(timed) && worst_comes_first(timed) ? policy_worst(best_policy(timed))
                                                          : request_cap(timed->request);
}

static bool worst_is_open(const Timed *timed) {
    return worst_comes_first(timed) &&
           (!best_policy(timed) || policy_worst(best_policy(timed)) > timed->result->least_worst);
}

static hb_status try_heuristic(Timed *timed, Strategy strategy, Code first, double grace,
                               hb_error *error) {
    Analyser *analyser = timed->ladder->analyser;
    const PolicyRequest request = {strategy, first, .after = timed->request->after};
    const Stop stop = {timed->limit.deadline + grace, timed->limit.interrupts};
    Policy *found = NULL;
    if (strategy_check(strategy, analyser->game, error))
        return HB_OK;
    if (analyser_heuristic(analyser, &request, stop, &found, error) == HB_ERROR)
        return HB_ERROR;
    return ladder_offer(timed->ladder, found, error);
}

static hb_status try_heuristics(Timed *timed, hb_error *error) {
    static const Strategy LIKELIEST_FIRST[] = {ENTROPY, EXPECTED_SIZE, MOST_PARTS, MINIMAX};
    const Code first = timed->request->first;
    /* A fair opening costs little, and much improves the quickest policy of all. */
    Code fair = first;
    if (first == NO_CODE && timed->ladder->start->count > 1 &&
        analyser_quick_guess(timed->ladder->analyser, timed->request->after,
                             fmin(0.1, (timed->limit.deadline - clock_now()) / 8), &fair, error))
        return HB_ERROR;
    if (try_heuristic(timed, FIRST_POSSIBLE, fair, GRACE, error) ||
        try_heuristic(timed, FIRST_POSSIBLE, first, 0, error))
        return HB_ERROR;
    for (int i = 0; i < COUNT_OF(LIKELIEST_FIRST); i++)
        if (try_heuristic(timed, LIKELIEST_FIRST[i], first, best_policy(timed) || i ? 0 : GRACE,
                          error))
            return HB_ERROR;
    return HB_OK;
}

/* Looks for a policy within the rung's budget, for the whole or for a part, and offers it. */
static hb_status try_narrow(Timed *timed, Question rung, Stop stop, hb_error *error) {
    Policy *found = NULL;
    const hb_status status = ladder_try(timed->ladder, rung, stop, &(Value){0}, &found, error);
    if (!found)
        return status;
    timed->gained = true;
    if (rung.after.count == timed->request->after.count)
        return ladder_offer(timed->ladder, found, error);
    Policy *whole = policy_splice(best_policy(timed), found->strategy, found);
    policy_free(found);
    return whole ? ladder_offer(timed->ladder, whole, error) : OUT_OF_MEMORY(error);
}

/* What the policy spends after its opening on the secrets that give this reply. */
static Total total_after(const Policy *policy, Reply reply) {
    Total total = 0;
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++)
        if (play->depth && play->steps[0].reply == reply)
            total += play->weight * (play->depth - 1);
    return total;
}

static hb_status improve_parts(Timed *timed, int width, Stop stop, hb_error *error) {
    const int depth = timed->request->after.count;
    for (; best_policy(timed) && timed->reply <= reply_win(best_policy(timed)->rules);
         timed->reply++) {
        Question rung = ladder_rung(timed->ladder, cap_below(cap_to_beat(timed)));
        rung.budget = total_after(best_policy(timed), (Reply)timed->reply);
        if (!rung.budget)
            continue;
        timed->steps[depth] =
            (Step){best_policy(timed)->plays[0].steps[0].guess, (Reply)timed->reply};
        rung.after = (Steps){timed->steps, depth + 1};
        rung.first = NO_CODE;
        rung.scope = (Scope){.width = width};
        const hb_status status = try_narrow(timed, rung, stop, error);
        if (status)
            return status;
    }
    return HB_OK;
}

/* Each opening costs about what all the parts of one do, so fewer are tried. */
static hb_status improve_opening(Timed *timed, int width, Stop stop, hb_error *error) {
    const Policy *best = best_policy(timed);
    if (timed->request->first != NO_CODE && best)
        return HB_OK;
    Question rung = ladder_rung(timed->ladder, cap_to_beat(timed));
    rung.scope = (Scope){.width = best ? max_int(1, 2 * width / 3) : width};
    rung.budget = best ? policy_total(best) : NO_POLICY;
    return try_narrow(timed, rung, stop, error);
}

/* Works to the end of the round, or until the stop. */
static hb_status widen(Timed *timed, Stop stop, hb_error *error) {
    Ladder *ladder = timed->ladder;
    const int width = min_int(ladder->best.width + max_int(1, ladder->best.width / 2), MAX_CODES);
    hb_status status = HB_OK;
    if (timed->request->strategy != LEAST_WORST || !best_policy(timed)) {
        status = improve_parts(timed, width, stop, error);
        status = status ? status : improve_opening(timed, width, stop, error);
    }
    if (!status && best_policy(timed) && worst_is_open(timed)) {
        Question shallower = ladder_rung(ladder, policy_worst(best_policy(timed)) - 1);
        shallower.scope = (Scope){width, true};
        status = try_narrow(timed, shallower, stop, error);
    }
    if (status)
        return status;
    ladder->best.width = width;
    ladder->unsaved = true;
    timed->idle_rounds = timed->gained ? 0 : timed->idle_rounds + 1;
    timed->reply = timed->gained = 0;
    return HB_OK;
}

/* Refutes the least worst that is still open, or finds a policy for it. */
static hb_status prove_worst(Timed *timed, Stop stop, hb_error *error) {
    Question rung = ladder_rung(timed->ladder, timed->result->least_worst);
    rung.scope.depth_only = true;
    Value value;
    Policy *found = NULL;
    const hb_status status = ladder_try(timed->ladder, rung, stop, &value, &found, error);
    timed->result->least_worst += value.total == NO_POLICY;
    return status ? status : ladder_offer(timed->ladder, found, error);
}

/* A bound gets steeply dearer as it nears the optimum. The steps are sized so that each takes about
 * as long as all before it. So at most half the time is wasted, whenever the run ends. */
static hb_status prove_total(Timed *timed, Stop stop, hb_error *error) {
    Total *bound = &timed->result->lower_bound;
    const Total ceiling = best_policy(timed) ? policy_total(best_policy(timed)) + 1 : NO_POLICY;
    if (!timed->step)
        timed->step = 1 + min_total(ceiling - *bound, *bound) / 16;
    Question rung = ladder_rung(timed->ladder, cap_to_beat(timed));
    rung.budget = ceiling - *bound < timed->step + timed->step / 2 ? ceiling : *bound + timed->step;
    const double start = clock_now();
    Value value;
    const hb_status status = ladder_try(timed->ladder, rung, stop, &value, NULL, error);
    timed->total_known = value.exact || value.total == NO_POLICY;
    timed->ladder->analyser->report.bound = *bound = max_total(*bound, value.total);
    const double now = timed->proving_seconds + clock_now() - start;
    const double growth = now / fmax(timed->step_began, LEAST_TURN / 4);
    if (!status || growth > 4) {
        const double factor = fmin(fmax(0.7 / log(fmax(growth, 1.1)), 0.5), 1.5);
        timed->step = min_total(1 + (Total)((double)timed->step * factor), max_total(*bound, 1));
        timed->step_began = now;
    }
    return status;
}

/* Widening has most of the time for as long as it pays. */
static double share_for_widening(const Timed *timed) {
    if (timed->ladder->best.width >= timed->ladder->analyser->game->guess_count)
        return 0;
    if (timed->total_known)
        return 0.5;
    return timed->idle_rounds < 2 ? 0.7 : timed->idle_rounds < 4 ? 0.3 : 0.05;
}

static hb_status take_turn(Timed *timed, hb_error *error) {
    const double start = clock_now();
    Stop stop = timed->limit;
    stop.deadline = fmin(stop.deadline, start + fmax(LEAST_TURN, (start - timed->start) / 6));
    const double spent = timed->widening_seconds + timed->proving_seconds + LEAST_TURN;
    const bool widens = timed->widening_seconds < share_for_widening(timed) * spent;
    hb_status status = HB_OK;
    if (widens) {
        status = widen(timed, stop, error);
    } else {
        if (worst_is_open(timed))
            status = prove_worst(timed, stop, error);
        stop.deadline = fmin(timed->limit.deadline, clock_now() + stop.deadline - start);
        if (timed->request->strategy != LEAST_WORST && !timed->total_known && status != HB_ERROR)
            status = prove_total(timed, stop, error);
    }
    *(widens ? &timed->widening_seconds : &timed->proving_seconds) += clock_now() - start;
    return status == HB_ERROR ? status : HB_OK;
}

static bool is_settled(const Timed *timed) {
    const PolicyResult *result = timed->result;
    if (result->least_worst > request_cap(timed->request) || result->lower_bound == NO_POLICY)
        return true;
    return !worst_is_open(timed) && (timed->total_known || timed->request->strategy == LEAST_WORST);
}

hb_status ladder_climb_timed(Ladder *ladder, hb_error *error) {
    Timed timed = {.ladder = ladder,
                   .request = ladder->request,
                   .result = ladder->result,
                   .limit = ladder->analyser->options.stop,
                   .start = clock_now(),
                   .steps = malloc((ladder->start->depth + 1) * sizeof(Step))};
    if (!timed.steps)
        return OUT_OF_MEMORY(error);
    position_steps(ladder->start, timed.steps);
    timed.result->lower_bound = position_bound(ladder->start, UNCAPPED).total;
    while (worst_comes_first(&timed) &&
           position_bound(ladder->start, timed.result->least_worst).total == NO_POLICY)
        timed.result->least_worst++;
    /* A run that has widened has been through the heuristics. */
    hb_status status = ladder->best.width ? HB_OK : try_heuristics(&timed, error);
    while (!status && !timed.request->width && !is_settled(&timed)) {
        const int cap = cap_to_beat(&timed);
        status = stop_is_due(&timed.limit) ? OUT_OF_TIME(error) : take_turn(&timed, error);
        /* A shallower policy has narrowed the question. */
        timed.total_known &= cap == cap_to_beat(&timed);
    }
    free(timed.steps);
    return status;
}
