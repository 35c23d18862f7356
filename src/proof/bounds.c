/* The lower bound. To bound a set, refute each of its guesses; to refute a guess, raise the bounds
 * of its parts, cheapest means first, until their sum is enough. */
#include <stdlib.h>

#include "proof/survey.h"

enum {
    /* The formula is exact for two secrets. */
    SMALLEST_CLAIM = 3,
    /* Below these sizes, looking for a renamed copy costs more than it saves: of a search, and of
     * a static bound. */
    DEEP_IMAGE_SIZE = 12,
    STATIC_IMAGE_SIZE = 48,
};

static Total bound_set(Prover *prover, const Subset *set, int cap, Total need);

static Total larger(Total left, Total right) {
    return left > right ? left : right;
}

Total written_bound(const Proof *proof, uint64_t key, int cap) {
    const Total any = (Total)ledger_get(proof->ledger, ledger_key(key, WRITTEN_BOUND, ANY_CAP));
    return cap == ANY_CAP
               ? any
               : larger(any, (Total)ledger_get(proof->ledger, ledger_key(key, WRITTEN_BOUND, cap)));
}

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

static Total static_bound_of(Prover *prover, Refutation *refutation, Part *part) {
    const int cap = refutation->cap;
    const Total known =
        (Total)ledger_get(prover->proof->ledger, ledger_key(part->key, STATIC_BOUND, cap));
    if (known)
        return known - 1;
    const Subset set = subset_of(prover, refutation, part);
    if (set.size >= STATIC_IMAGE_SIZE) {
        Images images = {0};
        const Total before = part->least;
        raise_part(refutation, part, borrow_bound(prover, &set, cap, before, &images));
        if (part->least > before)
            return part->least;
    }
    return static_bound(prover, &set, cap);
}

/* Finds static bounds until they are enough, and writes only those that the sum cannot spare. */
static void use_static_bounds(Prover *prover, Refutation *refutation) {
    Total gain = 0;
    int found = 0;
    for (; found < refutation->count && total_add(refutation->total, gain) < refutation->need;
         found++) {
        Part *part = &refutation->parts[found];
        const Total bound = static_bound_of(prover, refutation, part);
        refutation->goals[found] = larger(bound, part->least);
        gain =
            bound == IMPOSSIBLE ? bound : total_add(gain, refutation->goals[found] - part->least);
    }
    Total spare = total_add(refutation->total, gain) - refutation->need;
    for (int i = 0; i < found && is_open(refutation); i++) {
        Part *part = &refutation->parts[i];
        const Total goal = refutation->goals[i];
        if (gain == IMPOSSIBLE ? goal < IMPOSSIBLE
                               : goal == part->least || goal - part->least <= spare) {
            spare -= goal - part->least;
            continue;
        }
        const Subset set = subset_of(prover, refutation, part);
        write_static_bound(prover, &set, refutation->cap, goal);
        if (set.size >= STATIC_IMAGE_SIZE) {
            Images images = {0};
            borrow_bound(prover, &set, refutation->cap, IMPOSSIBLE, &images);
            offer_bound(prover, &set, &images);
        }
        raise_part(refutation, part, goal);
    }
}

/* A bound gets steeply dearer as it nears the true value, so each part is asked for its share, by
 * size, of what the sum lacks. What one cannot give falls to the others. False if they cannot. */
static bool set_goals(Prover *prover, Refutation *refutation) {
    bool exact[MAX_REPLIES];
    long long secrets = 0;
    for (int i = 0; i < refutation->count; i++) {
        refutation->goals[i] = refutation->parts[i].least;
        exact[i] = false;
        secrets += refutation->parts[i].size;
    }
    Total lacking = refutation->need - refutation->total;
    while (lacking > 0 && secrets && !prover_must_stop(prover)) {
        long long waiting = secrets;
        for (int i = refutation->count; i-- > 0 && lacking > 0;) {
            const Part *part = &refutation->parts[i];
            if (exact[i])
                continue;
            const Total share = lacking / waiting * part->size +
                                (lacking % waiting * part->size + waiting - 1) / waiting;
            const Total goal = refutation->goals[i] + share;
            const Subset set = subset_of(prover, refutation, part);
            const Total total = ask_total(prover, &set, refutation->cap, goal);
            waiting -= part->size;
            if ((exact[i] = total < goal))
                secrets -= part->size;
            const Total reached = total == IMPOSSIBLE ? total : total < goal ? total : goal;
            if (reached > refutation->goals[i]) {
                lacking -= reached - refutation->goals[i];
                refutation->goals[i] = reached;
            }
            if (reached == IMPOSSIBLE)
                for (int other = 0; other < refutation->count; other++)
                    refutation->goals[other] = other == i ? reached : 0;
        }
    }
    return lacking <= 0;
}

/* Where no total is enough, one part must break the cap. */
static bool find_impossible_part(Prover *prover, Refutation *refutation) {
    bool found = false;
    for (int i = 0; i < refutation->count; i++) {
        refutation->goals[i] = 0;
        if (found)
            continue;
        const Subset set = subset_of(prover, refutation, &refutation->parts[i]);
        if ((found = ask_total(prover, &set, refutation->cap, IMPOSSIBLE) == IMPOSSIBLE))
            refutation->goals[i] = IMPOSSIBLE;
    }
    return found;
}

static void use_deep_bounds(Prover *prover, Refutation *refutation) {
    if (!(refutation->need == IMPOSSIBLE ? find_impossible_part : set_goals)(prover, refutation)) {
        if (!prover_must_stop(prover))
            atomic_store(&prover->proof->refuted, true);
        return;
    }
    const Span whole = prover->stretch;
    double done = 0;
    for (int joining = 0; joining < 2; joining++)
        for (int i = refutation->count; i-- > 0 && is_open(refutation);) {
            Part *part = &refutation->parts[i];
            const double share = joining ? 0 : (double)part->size / refutation->set->size;
            show_progress(prover, whole, done, share);
            done += share;
            /* The others may have given more than their share. */
            Total goal = part->least + refutation->need - refutation->total;
            goal = refutation->goals[i] < goal || refutation->goals[i] == IMPOSSIBLE
                       ? refutation->goals[i]
                       : goal;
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
    if (refutation->need < IMPOSSIBLE)
        use_static_bounds(prover, refutation);
    if (is_open(refutation))
        use_deep_bounds(prover, refutation);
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
            least = refutation->total < least ? refutation->total : least;
        }
        survey->count = put_off;
    }
    return least;
}

/* Returns a written bound, which reaches `need` unless the prover must stop. */
static Total bound_set(Prover *prover, const Subset *set, int cap, Total need) {
    Images images = {0};
    Total bound = written_bound(prover->proof, set->key, cap);
    if (bound < need && set->size >= DEEP_IMAGE_SIZE)
        bound = borrow_bound(prover, set, cap, bound, &images);
    if (bound >= need || prover_must_stop(prover))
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
