/* The lower bound. To bound a set, refute each of its guesses; to refute a guess, raise the bounds
 * of its parts, cheapest means first, until their sum is enough. */
#include <stdlib.h>

#include "engine/proof/refutation.h"

static Total bound_set(Prover prover, const Position *set, int cap, Total need);

static bool is_open(const Refutation *refutation) {
    return refutation->total < refutation->need;
}

static void raise_term(Refutation *refutation, Term *term, Total bound) {
    if (bound <= term->least)
        return;
    refutation->total = bound == NO_POLICY
                            ? NO_POLICY
                            : min_total(refutation->total + bound - term->least, NO_POLICY);
    term->least = bound;
}

static const Images *images_of(Refutation *refutation, Term *term) {
    Images *images = &refutation->images[term - refutation->terms];
    if (!term->has_images)
        *images = find_images(refutation->prover.proof, term->part);
    term->has_images = true;
    return images;
}

/* What one step can show of the part. If a renamed copy has a bound, the part gets that at once. */
static Total static_goal(Refutation *refutation, Term *term) {
    Proof *proof = refutation->prover.proof;
    const Total earlier = noted(proof, term->part->key, STATIC_BOUND, refutation->cap);
    if (earlier)
        return earlier - 1;
    const Total before = term->least;
    raise_term(refutation, term,
               borrow_bound(refutation->prover, term->part, refutation->cap, before,
                            images_of(refutation, term)));
    return term->least > before ? term->least
                                : static_bound(refutation->prover, term->part, refutation->cap);
}

static void write_static_goal(Refutation *refutation, Term *term) {
    Proof *proof = refutation->prover.proof;
    const Images *images = images_of(refutation, term);
    if (borrow_bound(refutation->prover, term->part, refutation->cap, term->goal - 1, images) <
        term->goal) {
        write_static_bound(refutation->prover, term->part, refutation->cap, term->goal);
        offer_bound(proof, term->part, images);
    }
    raise_term(refutation, term, term->goal);
}

static int terms_above(const Refutation *refutation, int size) {
    int count = 0;
    while (count < refutation->count && refutation->terms[count].part->count > size)
        count++;
    return count;
}

/* A static bound gives the most for its cost in a part of middling size. So those have their turn
 * first, then the larger ones from the smallest up, and last the small. */
typedef struct {
    int large; /* the terms before this are the large ones */
    int small; /* and those from this on the small */
} Turns;

static Turns turns_of(const Refutation *refutation) {
    const int middling = worker_tuning(refutation->prover.worker)->middling_size;
    return (Turns){terms_above(refutation, middling), terms_above(refutation, middling / 2 - 1)};
}

static int index_in_turn(Turns turns, int turn) {
    if (turn < turns.small - turns.large)
        return turns.large + turn;
    return turn < turns.small ? turns.small - 1 - turn : turn;
}

/* Finds static bounds until they are enough, and writes only those that the sum cannot spare. */
static void use_static_bounds(Refutation *refutation) {
    const Turns turns = turns_of(refutation);
    Total gain = 0;
    int found = 0;
    for (; found < refutation->count && refutation->total + gain < refutation->need; found++) {
        Term *term = &refutation->terms[index_in_turn(turns, found)];
        term->goal = static_goal(refutation, term);
        if (term->goal == NO_POLICY && is_open(refutation))
            write_static_goal(refutation, term);
        gain += max_total(term->goal - term->least, 0);
    }
    Total spare = max_total(refutation->total + gain - refutation->need, 0);
    for (int turn = 0; turn < found && is_open(refutation); turn++) {
        Term *term = &refutation->terms[index_in_turn(turns, turn)];
        const Total rise = max_total(term->goal - term->least, 0);
        if (rise <= spare)
            spare -= rise;
        else
            write_static_goal(refutation, term);
    }
}

/* Asks the search. If the part cannot keep to the cap, that becomes the only goal. */
static Total ask_total(Refutation *refutation, Term *term, Total budget) {
    const Total total = solve(refutation->prover.worker, term->part, refutation->cap, budget).total;
    for (int i = 0; i < refutation->count && total == NO_POLICY; i++)
        refutation->terms[i].goal = &refutation->terms[i] == term ? NO_POLICY : 0;
    return total;
}

/* Rounded up, and without overflow. */
static Total share_of(Total amount, int size, int sizes) {
    return amount / sizes * size + (amount % sizes * size + sizes - 1) / sizes;
}

/* A bound gets far more expensive as it nears the true value, so each part is asked for its share,
 * by size, of what the sum lacks. What one cannot give falls to the others. False if they cannot.
 */
static bool share_out_goals(Refutation *refutation) {
    int secrets = 0; /* in the parts that may have more to give */
    for (Term *term = refutation->terms; term < refutation->terms + refutation->count; term++) {
        term->goal = term->least;
        secrets += term->part->count;
    }
    Total lacking = refutation->need - refutation->total;
    while (lacking && secrets && !prover_must_stop(refutation->prover))
        for (int i = refutation->count, waiting = secrets; i-- > 0 && lacking;) {
            Term *term = &refutation->terms[i];
            if (term->exact)
                continue;
            const Total share = share_of(lacking, term->part->count, waiting);
            const Total total = ask_total(refutation, term, term->goal + share);
            if (total == NO_POLICY)
                return true;
            const Total given = min_total(max_total(total - term->goal, 0), share);
            term->exact = given < share;
            secrets -= term->exact ? term->part->count : 0;
            waiting -= term->part->count;
            lacking -= given;
            term->goal += given;
        }
    return !lacking;
}

/* Where no total is enough, one part must break the cap. */
static bool find_part_past_the_cap(Refutation *refutation) {
    for (int i = 0; i < refutation->count; i++)
        if (ask_total(refutation, &refutation->terms[i], NO_POLICY) == NO_POLICY)
            return true;
    return false;
}

static Term *term_of_task(Refutation *refutation, int task) {
    return &refutation->terms[refutation->count - 1 - task];
}

static const Position *part_short_of_goal(void *context, int task) {
    Refutation *refutation = context;
    Term *term = term_of_task(refutation, task);
    if (!is_open(refutation) || prover_must_stop(refutation->prover))
        return NULL;
    /* The others may have given more than their share. */
    if (term->goal < NO_POLICY)
        term->goal = min_total(term->goal, term->least + refutation->need - refutation->total);
    return term->goal > term->least ? term->part : NULL;
}

static void prove_goal(void *context, int task) {
    Refutation *refutation = context;
    Term *term = term_of_task(refutation, task);
    raise_term(refutation, term,
               bound_set(refutation->prover, term->part, refutation->cap, term->goal));
}

/* Whether the formula, and the steps written so far, refute the guess. */
static bool is_refuted(Refutation *refutation, int column) {
    refutation_take(refutation, column);
    for (Term *term = refutation->terms;
         term < refutation->terms + refutation->count && is_open(refutation); term++)
        raise_term(refutation, term,
                   written_bound(refutation->prover.proof, term->part->key, refutation->cap));
    return !is_open(refutation);
}

static void refute(Refutation *refutation) {
    const bool by_total = refutation->need < NO_POLICY;
    if (by_total)
        use_static_bounds(refutation);
    if (!is_open(refutation))
        return;
    if (by_total ? share_out_goals(refutation) : find_part_past_the_cap(refutation))
        examine_parts(refutation->examination, refutation->count,
                      (PartWork){part_short_of_goal, prove_goal, refutation});
    else
        note_false_step(refutation->prover);
}

static bool is_settled(void *context, int column) {
    Refutation *refutation = context;
    if (!is_refuted(refutation, column))
        return false;
    refutation->least = min_total(refutation->least, refutation->total);
    return true;
}

static void settle(void *context) {
    Refutation *refutation = context;
    refute(refutation);
    refutation->least = min_total(refutation->least, refutation->total);
}

static bool goes_on(void *context) {
    const Refutation *refutation = context;
    return !prover_must_stop(refutation->prover);
}

/* Any method takes a step for the start of the game, so that one is free. */
static void charge_trial(Proof *proof, const Position *set) {
    enum { LEAST_CHARGE = 1 << 12 }; /* which limits the lines that a trial holds in memory */
    if (proof->method == BY_BOUNDS_ON_TRIAL && set->depth)
        atomic_fetch_sub(&proof->trial_left,
                         LEAST_CHARGE + 1LL * set->count * position_game(set)->guess_count);
}

/* Returns a written bound, which reaches `need` unless the prover must stop. */
static Total bound_set(Prover prover, const Position *set, int cap, Total need) {
    Total bound = written_bound(prover.proof, set->key, cap);
    if (bound >= need || prover_must_stop(prover))
        return bound;
    const Images images = find_images(prover.proof, set);
    bound = borrow_bound(prover, set, cap, bound, &images);
    if (bound >= need)
        return bound;
    if (need == NO_POLICY && prover.proof->method == BY_CORES) {
        prove_by_cores(prover, set, cap);
        return prover_must_stop(prover) ? 0 : NO_POLICY;
    }
    charge_trial(prover.proof, set);
    Refutation refutation;
    if (refutation_open(&refutation, prover, set, cap, 0)) {
        Group group;
        refutation.need = need;
        refutation.least = refutation_list(&refutation, need, &group).others;
        examine_listed(refutation.examination,
                       (GuessWork){is_settled, settle, goes_on, &refutation});
        bound = refutation.least;
        write_bound(prover, set, cap, bound, refutation.set->reach.branches, &group);
        offer_bound(prover.proof, set, &images);
    }
    refutation_close(&refutation);
    return prover_must_stop(prover) ? 0 : bound;
}

static void bound_after(Prover prover, const Position *set, Forced forced, int cap, Total need);

/* Few sets lie between forced guesses, so each part is simply given its whole value. */
static void bound_between_forced(Prover prover, const Position *set, Forced forced, int cap,
                                 Total need) {
    if (solve_opening(prover.worker, set, forced, cap, NO_POLICY).total < need)
        note_false_step(prover);
    const Split split = split_create(set, game_find_guess(position_game(set), forced.first));
    if (!split.parts)
        worker_out_of_memory(prover.worker);
    Total total = 0;
    for (int i = 0; split.parts && i < split.count && total < NO_POLICY; i++) {
        const Position *part = &split.parts[i];
        if (part->count == 1)
            continue;
        total = solve_opening(prover.worker, part, forced_rest(forced), cap_below(cap), NO_POLICY)
                    .total;
        bound_after(prover, part, forced_rest(forced), cap_below(cap), total);
    }
    free(split.parts);
}

/* An opening's largest parts can be far harder to settle than the one that the search found. */
static void bound_part_past_the_cap(Refutation *refutation, int column) {
    const Position *part = advise_part(refutation->examination, column, refutation->cap);
    if (part)
        bound_set(refutation->prover, part, refutation->cap, NO_POLICY);
    else
        note_false_step(refutation->prover);
}

static void bound_after(Prover prover, const Position *set, Forced forced, int cap, Total need) {
    if (cap < 1 || prover_must_stop(prover))
        return;
    if (forced.then.count) {
        bound_between_forced(prover, set, forced, cap, need);
        return;
    }
    /* For a given opening the checker knows only that there are no more parts than secrets. */
    const int guess = game_find_guess(position_game(set), forced.first);
    Refutation refutation;
    if (refutation_open(&refutation, prover, set, cap, set->count + 1)) {
        refutation.need = need;
        const int column = table_column_of(set->table, guess);
        const bool open = !is_refuted(&refutation, column);
        if (open && need == NO_POLICY && prover.proof->method != BY_BOUNDS)
            bound_part_past_the_cap(&refutation, column);
        else if (open)
            refute(&refutation);
    }
    refutation_close(&refutation);
}

void prove_at_least(Prover prover, Forced forced, int cap, Total need) {
    const Position *start = prover.proof->start;
    if (cap < 1)
        return;
    if (forced.first != NO_CODE)
        bound_after(prover, start, forced, cap, need);
    else if (start->count > 1)
        bound_set(prover, start, cap, need);
    else if (need > (position_is_over(start) ? 0 : start->weight))
        atomic_store(&prover.proof->refuted, true);
}
