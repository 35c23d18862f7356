/* The heuristics come first, cheapest first. Then the time is shared between two ends: widening,
 * for better policies from ever wider narrow searches, and proving, which gives the exact search a
 * budget and raises it in steps. Each works in turns, and finds what it did before in the cache.
 * Until some policy keeps to the cap, both ends ask only about the depth, which is far quicker. */
#include <math.h>
#include <stdlib.h>

#include "engine/analyser/timed.h"
#include "engine/policy/rating.h"
#include "engine/system/array.h"

/* In seconds: how long the quickest policy of all may outlast the limit, and the shortest turn. */
static const double GRACE = 0.7;
static const double LEAST_TURN = 0.02;

/* The first heuristic may outlast the limit, so that even the shortest run has a policy. */
static hb_status try_heuristic(Timed *timed, Strategy strategy, long long effort, hb_error *error) {
    const PolicyRequest request = {strategy, timed->request->first, .after = timed->request->after,
                                   .then = timed->request->then};
    const bool is_first = !best_policy(timed) && !timed->result->too_deep.worst;
    const Stop stop = {timed->limit.deadline + (is_first ? GRACE : 0), timed->limit.interrupts};
    Policy *found = NULL;
    if (stop_is_due(&stop))
        return HB_OK;
    if (analyser_heuristic(timed->ladder->analyser, &request, effort, stop, &found, error) ==
        HB_ERROR)
        return HB_ERROR;
    return ladder_offer(timed->ladder, found, error);
}

/* Entropy plays from ever longer shortlists, for as long as that is much quicker than rating every
 * guess. The first takes little more time than writing a policy down. */
static hb_status try_heuristics(Timed *timed, hb_error *error) {
    enum { FIRST_WORK = 20000000, WORK_GROWTH = 16 };
    static const Strategy LIKELIEST_FIRST[] = {ENTROPY, EXPECTED_SIZE, MOST_PARTS, MINIMAX};
    const Game *game = timed->ladder->analyser->game;
    const int secrets = timed->ladder->start->count;
    const long long in_full = game->guess_count * rating_work(game, secrets);
    for (long long work = FIRST_WORK; 2 * work < in_full; work *= WORK_GROWTH)
        if (try_heuristic(timed, ENTROPY, 1 + work / secrets, error))
            return HB_ERROR;
    for (int i = 0; i < COUNT_OF(LIKELIEST_FIRST); i++)
        if (try_heuristic(timed, LIKELIEST_FIRST[i], 0, error))
            return HB_ERROR;
    return HB_OK;
}

/* Refutes the least worst that is still open, or finds a policy for it. */
static hb_status prove_worst(Timed *timed, Stop stop, hb_error *error) {
    Question rung = ladder_rung(timed->ladder, timed->result->least_worst);
    rung.scope = (Scope){.depth_only = true};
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
    const Total ceiling = ladder_cost(timed->ladder, best_policy(timed)) + 1;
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

/* A proof needs these values anyway, and they end the last small losses of a narrow search. They
 * get at most half of the proving. With few replies the parts are large and often out of reach, so
 * the bound keeps that time. */
static bool solves_parts_next(Timed *timed) {
    const Play *play = best_policy(timed)->plays;
    if (play->depth && play->steps[0].guess != timed->solving) {
        timed->solving = play->steps[0].guess;
        timed->solved_parts = 0;
    }
    return !has_few_replies(timed->ladder->analyser->game->rules) &&
           timed->solved_parts != SOLVED && timed->ladder->best.width >= FAIR_WIDTH &&
           2 * timed->solving_seconds < timed->proving_seconds;
}

static hb_status solve_parts(Timed *timed, Stop stop, hb_error *error) {
    const double start = clock_now();
    const hb_status status = improve_parts(timed, &timed->solved_parts, 0, stop, error);
    timed->solved_parts = status ? timed->solved_parts : SOLVED;
    timed->solving_seconds += clock_now() - start;
    return status;
}

/* Widening has most of the time for as long as it pays. */
static double share_for_widening(const Timed *timed) {
    const int width = best_policy(timed) ? timed->ladder->best.width : timed->first_width;
    if (width >= timed->ladder->analyser->game->guess_count)
        return 0;
    /* While no policy keeps to the cap, there may as well be none. */
    if (timed->total_known || !best_policy(timed))
        return 0.5;
    if (width < FAIR_WIDTH)
        return 0.9;
    if (!timed->idle_rounds)
        return 0.85;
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
        status = (best_policy(timed) ? widen : find_any_policy)(timed, stop, error);
    } else {
        if (worst_is_open(timed))
            status = prove_worst(timed, stop, error);
        stop.deadline = fmin(timed->limit.deadline, clock_now() + stop.deadline - start);
        if (best_policy(timed) && timed->request->strategy != LEAST_WORST && !timed->total_known &&
            status != HB_ERROR)
            status = (solves_parts_next(timed) ? solve_parts : prove_total)(timed, stop, error);
    }
    *(widens ? &timed->widening_seconds : &timed->proving_seconds) += clock_now() - start;
    return status == HB_ERROR ? status : HB_OK;
}

static bool is_settled(const Timed *timed) {
    const PolicyResult *result = timed->result;
    if (result->least_worst > timed->ladder->cap || result->lower_bound == NO_POLICY)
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
    timed.result->lower_bound =
        timed.request->within ? 0 : position_bound(ladder->start, UNCAPPED).total;
    while (position_bound(ladder->start, timed.result->least_worst).total == NO_POLICY)
        timed.result->least_worst++;
    /* A run that has widened has been through the heuristics. */
    hb_status status = ladder->best.width ? HB_OK : try_heuristics(&timed, error);
    while (!status && !timed.request->width && !is_settled(&timed)) {
        const int cap = cap_to_beat(&timed);
        status = stop_is_due(&timed.limit) ? OUT_OF_TIME(error) : take_turn(&timed, error);
        /* A shallower policy has narrowed the question. */
        timed.total_known &= cap == cap_to_beat(&timed);
    }
    /* It was only a means to the first policy. */
    if (best_policy(&timed) && !worst_comes_first(&timed))
        timed.result->least_worst = 0;
    classes_clear(&timed.openings);
    free(timed.steps);
    return status;
}
