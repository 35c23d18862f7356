#include "engine/proof/refutation.h"

#include <stdlib.h>

#include "engine/search/static_bounds.h"
#include "engine/search/symmetries.h"

enum {
    SMALLEST_TERM = 3, /* the formula is exact for two secrets */
    /* From this size on, a symmetry saves the checker more than it takes to check. */
    SYMMETRY_SIZE = 40,
};

bool refutation_open(Refutation *refutation, Prover prover, const Position *set, int cap,
                     int branches) {
    Worker *worker = prover.worker;
    const size_t most = most_parts(position_game(set), set->count);
    *refutation = (Refutation){
        .prover = prover,
        .frame = frame_push(worker),
        .set = *set,
        .cap = cap_below(cap),
        .terms = malloc(most * (sizeof(Term) + sizeof(Images)) + set->count * sizeof(uint16_t))};
    if (!refutation->terms)
        worker_out_of_memory(worker);
    if (!branches) {
        refutation->table = table_acquire(worker, &refutation->set);
        refutation->scan = scan_position(worker, &refutation->set);
        branches = refutation->scan.reach.branches;
        refutation->set.reach = reach_of_branches(position_game(set)->goal, branches);
    }
    if (!refutation->terms || prover_must_stop(prover))
        return false;
    refutation->images = (Images *)(refutation->terms + most);
    refutation->formula = formula_for(set, refutation->cap, branches, prover.proof->spare,
                                      (uint16_t *)(refutation->images + most));
    return true;
}

void refutation_close(Refutation *refutation) {
    free(refutation->terms);
    table_release(refutation->prover.worker, refutation->table);
    if (refutation->frame)
        frame_pop(refutation->prover.worker);
}

void refutation_take(Refutation *refutation, int column) {
    Worker *worker = refutation->prover.worker;
    const Frame *frame = refutation->frame;
    const int parts = position_split(&refutation->set, column, worker->scratch.placings,
                                     frame->rows, frame->positions);
    worker->effort += 4LL * refutation->set.count;
    refutation->total = refutation->set.weight * refutation->formula.per_query;
    refutation->count = 0;
    Term *terms = refutation->terms;
    for (const Position *part = frame->positions; part < frame->positions + parts; part++) {
        const Total least = formula_bound(&refutation->formula, part);
        refutation->total = min_total(refutation->total + least, NO_POLICY);
        if (part->count < SMALLEST_TERM)
            continue;
        int at = refutation->count++;
        for (; at > 0 && terms[at - 1].part->count < part->count; at--)
            terms[at] = terms[at - 1];
        terms[at] = (Term){.part = part, .least = least};
    }
}

static int cap_of_set(const Refutation *refutation) {
    return refutation->cap + (refutation->cap != UNCAPPED);
}

/* Under the reach that the set has been given, the search's size bound is the checker's formula for
 * a total of queries. */
Candidates refutation_list(Refutation *refutation, Total budget, Group *group) {
    return candidates_list(refutation->prover.worker, refutation->frame, &refutation->set,
                           ALL_GUESSES, cap_of_set(refutation),
                           refutation->formula.per_query ? budget : NO_POLICY, group);
}

/* The scan's best guess is usually the one, and then no other needs a look. */
static Total least_by_formula(Refutation *refutation) {
    /* For late secrets the formula gives each guess at least what the scan shows. */
    if (!refutation->formula.per_query)
        return bound_by_scan(refutation->prover.worker, &refutation->set, refutation->scan,
                             cap_of_set(refutation))
            .total;
    refutation_take(refutation, refutation->scan.column);
    Total least =
        column_tells(&refutation->set, refutation->scan.column) ? refutation->total : NO_POLICY;
    if (least == refutation->scan.bound)
        return least;
    Group group;
    const Candidates list = refutation_list(refutation, least, &group);
    for (const Candidate *item = list.items; item < list.items + list.count; item++)
        if (item->bound < least && !prover_must_stop(refutation->prover)) {
            refutation_take(refutation, item->column);
            least = min_total(least, refutation->total);
        }
    return least;
}

Total static_bound(Prover prover, const Position *set, int cap) {
    Refutation refutation;
    const Total least =
        refutation_open(&refutation, prover, set, cap, 0) ? least_by_formula(&refutation) : 0;
    refutation_close(&refutation);
    if (prover_must_stop(prover))
        return 0;
    note_down(prover.proof, set->key, OWN_BRANCHES, 0, refutation.set.reach.branches);
    note_down(prover.proof, set->key, STATIC_BOUND, cap, least + 1);
    return least;
}

void write_bound(Prover prover, const Position *set, int cap, Total bound, int branches,
                 const Group *group) {
    if (prover_must_stop(prover) || written_bound(prover.proof, set->key, cap) >= bound)
        return;
    line_bound(&prover.proof->lines, set, cap, bound, branches, group);
    note_down(prover.proof, set->key, WRITTEN_BOUND, cap, bound);
}

void write_static_bound(Prover prover, const Position *set, int cap, Total bound) {
    int branches = 0;
    while (!(branches = (int)noted(prover.proof, set->key, OWN_BRANCHES, 0)) &&
           !prover_must_stop(prover))
        static_bound(prover, set, cap);
    Group group;
    group.count = 0;
    if (set->count >= SYMMETRY_SIZE)
        position_symmetries(prover.worker->search, set, &group);
    write_bound(prover, set, cap, bound, branches, &group);
}
