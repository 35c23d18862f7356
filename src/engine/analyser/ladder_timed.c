/* The heuristics come first, cheapest first. Then the time is shared between two ends: widening,
 * for better policies from ever wider narrow searches, and proving, which gives the exact search a
 * budget and raises it in steps. Each works in turns, and finds what it did before in the cache.
 * Until some policy keeps to the cap, both ends ask only about the depth, which is far quicker. */
#include <math.h>
#include <stdlib.h>

#include "engine/analyser/contenders.h"
#include "engine/analyser/ladder.h"
#include "engine/policy/rating.h"
#include "engine/system/array.h"

/* In seconds: how long the quickest policy of all may outlast the limit, and the shortest turn. */
static const double GRACE = 0.7;
static const double LEAST_TURN = 0.02;

/* Narrower searches are quick, and leave much to gain. */
enum { FAIR_WIDTH = 8 };

typedef struct {
    Ladder *ladder;
    const PolicyRequest *request;
    PolicyResult *result;
    Stop limit;
    double start;

    /* A round of widening goes through the parts of the best policy's opening, so that little is
     * lost when time runs out, and then through other openings. */
    double widening_seconds;
    Step *steps;         /* the request's, and one more to such a part */
    int part;            /* the next of this round */
    Classes openings;    /* the likeliest first; listed when first needed */
    int opening;         /* the next of this round */
    int shallow_opening; /* the same, for a policy of less depth */
    int first_width;     /* of the last round that found no policy within the cap */
    bool gained;         /* in this round */
    bool parts_gained;   /* the same, with the best policy's opening */
    int idle_rounds;     /* the last ones that found nothing better */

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
                                                          : timed->ladder->cap;
}

static bool worst_is_open(const Timed *timed) {
    return !best_policy(timed) || (worst_comes_first(timed) &&
                                   policy_worst(best_policy(timed)) > timed->result->least_worst);
}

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

/* Looks for a policy within the rung's budget, for the whole or for a part, and offers it. */
static hb_status try_narrow(Timed *timed, Question rung, Stop stop, hb_error *error) {
    Policy *found = NULL;
    const hb_status status = ladder_try(timed->ladder, rung, stop, &(Value){0}, &found, error);
    if (!found)
        return status;
    timed->gained = true;
    if (rung.after.count == timed->request->after.count)
        return ladder_offer(timed->ladder, found, error);
    timed->parts_gained = true;
    Policy *whole = policy_splice(best_policy(timed), found->strategy, found);
    policy_free(found);
    return whole ? ladder_offer(timed->ladder, whole, error) : OUT_OF_MEMORY(error);
}

/* What the best policy costs after its opening, for the secrets that give this reply. */
static Total total_after(const Timed *timed, Reply reply) {
    const Policy *policy = best_policy(timed);
    const int within = timed->request->within;
    Total total = 0;
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++)
        if (play->depth && play->steps[0].reply == reply)
            total += play->weight * (within ? play->depth > within : play->depth - 1);
    return total;
}

static hb_status improve_part(Timed *timed, Step step, int width, Stop stop, hb_error *error) {
    const int depth = timed->request->after.count;
    Question rung = ladder_rung(timed->ladder, cap_below(cap_to_beat(timed)));
    rung.budget = total_after(timed, step.reply);
    timed->steps[depth] = step;
    rung.after = (Steps){timed->steps, depth + 1};
    const Forced rest = forced_rest(request_forced(timed->request));
    rung.first = rest.first;
    rung.then = rest.then;
    rung.scope.width = width;
    return rung.budget ? try_narrow(timed, rung, stop, error) : HB_OK;
}

static int by_size(const void *left, const void *right) {
    const Position *one = left;
    const Position *other = right;
    return one->count != other->count ? one->count - other->count
                                      : one->history.last.reply - other->history.last.reply;
}

/* The smallest gain the most for their time, so they come first. */
static hb_status improve_parts(Timed *timed, int width, Stop stop, hb_error *error) {
    const Position *start = timed->ladder->start;
    const Play *play = best_policy(timed)->plays;
    if (!play->depth)
        return HB_OK;
    const Split split =
        split_create(start, game_find_guess(position_game(start), play->steps[0].guess));
    if (!split.parts)
        return OUT_OF_MEMORY(error);
    qsort(split.parts, split.count, sizeof *split.parts, by_size);
    hb_status status = HB_OK;
    for (; !status && timed->part < split.count; timed->part += !status)
        status = improve_part(timed, split.parts[timed->part].history.last, width, stop, error);
    free(split.parts);
    return status;
}

static hb_status list_openings(Timed *timed, hb_error *error) {
    const Analyser *analyser = timed->ladder->analyser;
    const Position *start = timed->ladder->start;
    const WantedGuesses wanted = {.only_telling = true};
    const bool listed = timed->openings.items || timed->request->first != NO_CODE ||
                        (classes_find(analyser->symmetries, start, wanted, &timed->openings) &&
                         classes_sort_by_promise(&timed->openings, start, analyser->options.threads,
                                                 &timed->limit));
    return listed ? HB_OK : OUT_OF_MEMORY(error);
}

/* NO_CODE after the last. */
static Code opening_at(const Timed *timed, int place) {
    if (timed->request->first != NO_CODE)
        return place ? NO_CODE : timed->request->first;
    const Game *game = timed->ladder->analyser->game;
    return place < timed->openings.count ? game->guesses[timed->openings.items[place].guess]
                                         : NO_CODE;
}

/* The openings are asked about one by one. A search of the whole position would begin each turn by
 * pricing all its guesses again, which can take longer than the turn. */
static hb_status find_within(Timed *timed, int cap, int width, Stop stop, hb_error *error) {
    Question rung = ladder_rung(timed->ladder, cap);
    rung.scope = (Scope){width, .depth_only = true};
    hb_status status = list_openings(timed, error);
    for (; !status && timed->shallow_opening < width; timed->shallow_opening += !status) {
        rung.first = opening_at(timed, timed->shallow_opening);
        if (rung.first == NO_CODE ||
            (best_policy(timed) && policy_worst(best_policy(timed)) <= cap))
            break;
        status = try_narrow(timed, rung, stop, error);
    }
    return status;
}

/* Once a wider search no longer improves the parts, only other openings can gain, and many more are
 * tried. Until then just the likeliest share is, which matters where they are few: those differ
 * much, and the worse ones would take most of the time. */
static int openings_to_try(const Timed *timed, int width, int parts_width) {
    enum { MORE_OPENINGS = 8, WIDTH_FOR_ALL = 32 };
    if (!timed->parts_gained && parts_width >= FAIR_WIDTH)
        return MORE_OPENINGS * width;
    const int share = min_int(parts_width, WIDTH_FOR_ALL);
    return min_int(width, 1 + timed->openings.count * share / WIDTH_FOR_ALL);
}

/* Each opening costs about what all the parts of one do, so the search is narrower. */
static hb_status improve_opening(Timed *timed, int parts_width, Stop stop, hb_error *error) {
    const int width = max_int(1, 2 * parts_width / 3);
    hb_status status = list_openings(timed, error);
    const int count = openings_to_try(timed, width, parts_width);
    for (; !status && timed->opening < count; timed->opening += !status) {
        Question rung = ladder_rung(timed->ladder, cap_to_beat(timed));
        rung.scope.width = width;
        rung.budget = ladder_cost(timed->ladder, best_policy(timed));
        rung.first = opening_at(timed, timed->opening);
        if (rung.first == NO_CODE)
            break;
        if (rung.first != best_policy(timed)->plays[0].steps[0].guess)
            status = try_narrow(timed, rung, stop, error);
    }
    return status;
}

/* Every round lists each position's guesses again, so small steps would waste most of the time. A
 * round that is cut short still keeps the parts that it has improved. */
static int wider(int width) {
    return min_int(width < FAIR_WIDTH ? max_int(2, 4 * width) : 2 * width, MAX_CODES);
}

static hb_status find_any_policy(Timed *timed, Stop stop, hb_error *error) {
    const int width = max_int(wider(timed->first_width), FAIR_WIDTH / 2);
    const hb_status status = find_within(timed, timed->ladder->cap, width, stop, error);
    if (status)
        return status;
    timed->first_width = width;
    timed->shallow_opening = 0;
    return HB_OK;
}

/* Works to the end of the round, or until the stop. */
static hb_status widen(Timed *timed, Stop stop, hb_error *error) {
    Ladder *ladder = timed->ladder;
    const int width = wider(ladder->best.width);
    hb_status status = HB_OK;
    if (timed->request->strategy != LEAST_WORST) {
        status = improve_parts(timed, width, stop, error);
        status = status ? status : improve_opening(timed, width, stop, error);
    }
    if (!status && worst_is_open(timed))
        status = find_within(timed, policy_worst(best_policy(timed)) - 1, width, stop, error);
    if (status)
        return status;
    ladder->best.width = width;
    ladder->unsaved = true;
    timed->idle_rounds = timed->gained ? 0 : timed->idle_rounds + 1;
    timed->part = timed->opening = timed->shallow_opening = 0;
    timed->gained = timed->parts_gained = false;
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
            status = prove_total(timed, stop, error);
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
