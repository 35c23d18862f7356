/* The lower bound. To bound a set, refute each of its guesses; to refute a guess, raise the bounds
 * of its parts, cheapest means first, until their sum is enough. */
#include <stdlib.h>

#include "proof/survey.h"

/* The formula is exact for two secrets. */
enum { SMALLEST_CLAIM = 3 };

static Total bound_set(Prover *prover, const Subset *set, int cap, Total need);

/* All threads make the whole proof. Each first passes over the work that another has in hand, and
 * then joins in what is left of it. */
static atomic_bool *take_work(Proof *proof, uint64_t name) {
    atomic_bool *busy = &proof->busy[scramble(name) % BUSY_SLOTS];
    return atomic_exchange_explicit(busy, true, memory_order_relaxed) ? NULL : busy;
}

static void end_work(atomic_bool *busy) {
    if (busy)
        atomic_store_explicit(busy, false, memory_order_relaxed);
}

/* Moves to the piece of `whole` that begins `done` of the way in, and is `share` of it. */
static void show_progress(Prover *prover, Span whole, double done, double share) {
    prover->stretch = (Span){whole.start + done * whole.length, share * whole.length};
    if (whole.length > 0)
        worker_show_progress(prover->worker, prover->stretch.start);
}

/* One guess on its way to being refuted. */
typedef struct {
    const Subset *set;
    const Formula *formula;
    int cap; /* of the parts */
    Total need;
    int guess;
    Total total;
    Part *parts; /* those that a claim could raise, largest first */
    int count;
    Total *goals;      /* for each part, a bound that it could be given */
    uint16_t *members; /* room for a part */
} Refutation;

static bool refutation_start(Prover *prover, const Subset *set, const Formula *formula, int cap,
                             Total need, Refutation *refutation) {
    const int most = set->size < MAX_REPLIES ? set->size : MAX_REPLIES;
    Part *parts = prover_allocate(
        prover, most * (sizeof(Part) + sizeof(Total)) + (set->size + 1) * sizeof(uint16_t), 1);
    if (!parts)
        return false;
    Total *goals = (Total *)(parts + most);
    *refutation = (Refutation){.set = set,
                               .formula = formula,
                               .cap = cap_of_parts(cap),
                               .need = need,
                               .parts = parts,
                               .goals = goals,
                               .members = (uint16_t *)(goals + most)};
    return true;
}

static bool is_open(const Refutation *refutation) {
    return refutation->total < refutation->need;
}

static void raise_part(Refutation *refutation, Part *part, Total bound) {
    if (bound <= part->least)
        return;
    refutation->total =
        bound == IMPOSSIBLE ? IMPOSSIBLE : total_add(refutation->total, bound - part->least);
    part->least = bound;
}

static Subset subset_of(const Prover *prover, const Refutation *refutation, const Part *part) {
    return subset_part(&prover->proof->board, refutation->set, refutation->guess, part->reply,
                       refutation->members);
}

static void use_written_bounds(const Proof *proof, Refutation *refutation) {
    for (Part *part = refutation->parts;
         part < refutation->parts + refutation->count && is_open(refutation); part++)
        raise_part(refutation, part, written_bound(proof, part->key, refutation->cap));
}

static void keep_largest_first(Refutation *refutation, int count) {
    Part *parts = refutation->parts;
    refutation->count = 0;
    for (int i = 0; i < count; i++) {
        const Part part = parts[i];
        if (part.size < SMALLEST_CLAIM)
            continue;
        int at = refutation->count++;
        for (; at > 0 && parts[at - 1].size < part.size; at--)
            parts[at] = parts[at - 1];
        parts[at] = part;
    }
}

/* What one step can show of the part. If a renamed copy has a bound, the part gets that at once. */
static Total static_bound_of(Prover *prover, Refutation *refutation, Part *part) {
    const Total noted = noted_static_bound(prover->proof, part->key, refutation->cap);
    if (noted >= 0)
        return noted;
    const Subset set = subset_of(prover, refutation, part);
    const Total before = part->least;
    Images images;
    raise_part(refutation, part, borrow_bound(prover, &set, refutation->cap, before, &images));
    return part->least > before ? part->least : static_bound(prover, &set, refutation->cap);
}

static void write_static_goal(Prover *prover, Refutation *refutation, Part *part, Total goal) {
    const Subset set = subset_of(prover, refutation, part);
    Images images;
    if (borrow_bound(prover, &set, refutation->cap, goal - 1, &images) < goal) {
        write_static_bound(prover, &set, refutation->cap, goal);
        offer_bound(prover, &set, &images);
    }
    raise_part(refutation, part, goal);
}

/* Finds static bounds until they are enough, and writes only those that the sum cannot spare. */
static void use_static_bounds(Prover *prover, Refutation *refutation) {
    Total gain = 0;
    int found = 0;
    for (; found < refutation->count && refutation->total + gain < refutation->need; found++) {
        Part *part = &refutation->parts[found];
        const Total goal = refutation->goals[found] = static_bound_of(prover, refutation, part);
        if (goal == IMPOSSIBLE && is_open(refutation))
            write_static_goal(prover, refutation, part, goal);
        gain += max_total(goal - part->least, 0);
    }
    Total spare = max_total(refutation->total + gain - refutation->need, 0);
    for (int i = 0; i < found && is_open(refutation); i++) {
        Part *part = &refutation->parts[i];
        const Total rise = max_total(refutation->goals[i] - part->least, 0);
        if (rise <= spare)
            spare -= rise;
        else
            write_static_goal(prover, refutation, part, refutation->goals[i]);
    }
}

static void aim_at_impossible(Refutation *refutation, int part) {
    for (int i = 0; i < refutation->count; i++)
        refutation->goals[i] = i == part ? IMPOSSIBLE : 0;
}

/* Rounded up, and without overflow. */
static Total share_of(Total amount, int size, int sizes) {
    return amount / sizes * size + (amount % sizes * size + sizes - 1) / sizes;
}

/* A bound gets steeply dearer as it nears the true value, so each part is asked for its share, by
 * size, of what the sum lacks. What one cannot give falls to the others. False if they cannot. */
static bool share_out_goals(Prover *prover, Refutation *refutation) {
    bool exact[MAX_REPLIES];
    int secrets = 0; /* in the parts that may have more to give */
    for (int i = 0; i < refutation->count; i++) {
        refutation->goals[i] = refutation->parts[i].least;
        exact[i] = false;
        secrets += refutation->parts[i].size;
    }
    Total lacking = refutation->need - refutation->total;
    while (lacking && secrets && !prover_must_stop(prover))
        for (int i = refutation->count, waiting = secrets; i-- > 0 && lacking;) {
            const Part *part = &refutation->parts[i];
            if (exact[i])
                continue;
            const Total share = share_of(lacking, part->size, waiting);
            const Subset set = subset_of(prover, refutation, part);
            const Total total =
                ask_total(prover, &set, refutation->cap, refutation->goals[i] + share);
            if (total == IMPOSSIBLE) {
                aim_at_impossible(refutation, i);
                return true;
            }
            const Total given = min_total(max_total(total - refutation->goals[i], 0), share);
            exact[i] = given < share;
            secrets -= exact[i] ? part->size : 0;
            waiting -= part->size;
            lacking -= given;
            refutation->goals[i] += given;
        }
    return !lacking;
}

/* Where no total is enough, one part must break the cap. */
static bool find_impossible_part(Prover *prover, Refutation *refutation) {
    for (int i = 0; i < refutation->count; i++) {
        const Subset set = subset_of(prover, refutation, &refutation->parts[i]);
        if (ask_total(prover, &set, refutation->cap, IMPOSSIBLE) == IMPOSSIBLE) {
            aim_at_impossible(refutation, i);
            return true;
        }
    }
    return false;
}

static void prove_goals(Prover *prover, Refutation *refutation) {
    const Span whole = prover->stretch;
    double done = 0;
    for (int joining = 0; joining < 2; joining++)
        for (int i = refutation->count; i-- > 0 && is_open(refutation);) {
            Part *part = &refutation->parts[i];
            const double share = joining ? 0 : (double)part->size / refutation->set->size;
            show_progress(prover, whole, done, share);
            done += share;
            Total goal = refutation->goals[i];
            /* The others may have given more than their share. */
            if (goal < IMPOSSIBLE)
                goal = min_total(goal, part->least + refutation->need - refutation->total);
            if (goal <= part->least)
                continue;
            atomic_bool *work = take_work(prover->proof, part->key);
            if (!work && !joining)
                continue;
            const Subset set = subset_of(prover, refutation, part);
            raise_part(refutation, part, bound_set(prover, &set, refutation->cap, goal));
            end_work(work);
        }
}

/* Whether the steps written so far, and the formula, refute the guess. */
static bool is_refuted(Prover *prover, Refutation *refutation, int guess) {
    int count = 0;
    refutation->guess = guess;
    refutation->total = price_guess(&prover->proof->board, refutation->set, refutation->formula,
                                    guess, &prover->tally, refutation->parts, &count);
    keep_largest_first(refutation, is_open(refutation) ? count : 0);
    use_written_bounds(prover->proof, refutation);
    return !is_open(refutation);
}

static void refute(Prover *prover, Refutation *refutation) {
    const bool by_total = refutation->need < IMPOSSIBLE;
    if (by_total)
        use_static_bounds(prover, refutation);
    if (!is_open(refutation))
        return;
    if (by_total ? share_out_goals(prover, refutation) : find_impossible_part(prover, refutation))
        prove_goals(prover, refutation);
    else if (!prover_must_stop(prover))
        atomic_store(&prover->proof->refuted, true);
}

/* Returns the least that any of the guesses is shown to cost. */
static Total refute_guesses(Prover *prover, Refutation *refutation, Survey *survey) {
    const Subset *set = refutation->set;
    const Span whole = prover->stretch;
    Total least = survey->others;
    for (int joining = 0; joining < 2; joining++) {
        int put_off = 0;
        for (int i = 0; i < survey->count && !prover_must_stop(prover); i++) {
            const int guess = survey->guesses[i];
            if (!is_refuted(prover, refutation, guess)) {
                /* A guess that leaves the set whole needs no refuting. */
                if (refutation->parts->size == set->size)
                    continue;
                atomic_bool *work = take_work(prover->proof, set->key + 1 + guess);
                if (!work && !joining) {
                    survey->guesses[put_off++] = (uint16_t)guess;
                    continue;
                }
                const double share = joining ? 0 : 1.0 / survey->count;
                show_progress(prover, whole, joining ? 1 : i * share, share);
                refute(prover, refutation);
                end_work(work);
            }
            least = min_total(least, refutation->total);
        }
        survey->count = put_off;
    }
    return least;
}

/* Returns a written bound, which reaches `need` unless the prover must stop. */
static Total bound_set(Prover *prover, const Subset *set, int cap, Total need) {
    Total bound = written_bound(prover->proof, set->key, cap);
    if (bound >= need || prover_must_stop(prover))
        return bound;
    Images images;
    bound = borrow_bound(prover, set, cap, bound, &images);
    if (bound >= need)
        return bound;
    uint16_t *room = prover_allocate(prover, set->size + prover->proof->board.width, sizeof *room);
    if (!room)
        return 0;
    Survey survey;
    survey_guesses(prover, set, cap, need, room, room + set->size + 1, &survey);
    Subset own = *set;
    own.branches = survey.formula.branches;
    Refutation refutation;
    if (refutation_start(prover, &own, &survey.formula, cap, need, &refutation)) {
        bound = refute_guesses(prover, &refutation, &survey);
        free(refutation.parts);
    }
    free(room);
    write_bound(prover, &own, cap, bound, &survey.group);
    offer_bound(prover, set, &images);
    return prover_must_stop(prover) ? 0 : bound;
}

void prove_at_least(Prover *prover, int guess, int cap, Total need) {
    const Subset *all = &prover->proof->all;
    if (cap < 1)
        return;
    if (guess == ANY_GUESS && all->size == 1) {
        const Board *board = &prover->proof->board;
        if (need > (board->game->goal == GOAL_HIT ? board->secrets->weight : 0))
            atomic_store(&prover->proof->refuted, true);
        return;
    }
    if (guess == ANY_GUESS) {
        bound_set(prover, all, cap, need);
        return;
    }
    /* For a given opening the checker knows only that there are no more parts than secrets. */
    uint16_t *steps = prover_allocate(prover, all->size, sizeof *steps);
    if (!steps)
        return;
    const Formula formula = formula_for(&prover->proof->board, all, cap, all->size + 1, steps);
    Refutation refutation;
    if (refutation_start(prover, all, &formula, cap, need, &refutation)) {
        if (!is_refuted(prover, &refutation, guess))
            refute(prover, &refutation);
        free(refutation.parts);
    }
    free(steps);
}
