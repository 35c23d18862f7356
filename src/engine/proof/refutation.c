#include "engine/proof/refutation.h"

#include <stdlib.h>

enum {
    SMALLEST_TERM = 3, /* the formula is exact for two secrets */
    /* From this size on, a symmetry saves the checker more than it takes to check. */
    SYMMETRY_SIZE = 40,
};

bool refutation_open(Refutation *refutation, Prover prover, const Position *set, int cap,
                     int branches) {
    const size_t most = most_parts(position_game(set), set->count);
    *refutation = (Refutation){
        .prover = prover,
        .examination = examination_open(prover.worker, set, branches),
        .cap = cap_below(cap),
        .terms = malloc(most * (sizeof(Term) + sizeof(Images)) + set->count * sizeof(uint16_t))};
    if (!refutation->terms)
        worker_out_of_memory(prover.worker);
    if (!refutation->terms || !refutation->examination || prover_must_stop(prover))
        return false;
    refutation->set = examined(refutation->examination);
    branches = branches ? branches : refutation->set->reach.branches;
    refutation->images = (Images *)(refutation->terms + most);
    refutation->formula = formula_for(set, refutation->cap, branches, prover.proof->spare,
                                      (uint16_t *)(refutation->images + most));
    return true;
}

void refutation_close(Refutation *refutation) {
    free(refutation->terms);
    examination_close(refutation->examination);
}

void refutation_take(Refutation *refutation, int column) {
    const Split split = examine_guess(refutation->examination, column);
    refutation->total = refutation->set->weight * refutation->formula.per_query;
    refutation->count = 0;
    Term *terms = refutation->terms;
    for (const Position *part = split.parts; part < split.parts + split.count; part++) {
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
Shortlist refutation_list(Refutation *refutation, Total budget, Group *group) {
    return examination_list(refutation->examination, cap_of_set(refutation),
                            refutation->formula.per_query ? budget : NO_POLICY, group);
}

/* The scan's best guess is usually the one, and then no other needs a look. */
static Total least_by_formula(Refutation *refutation) {
    /* For late secrets the formula gives each guess at least what the scan shows. */
    if (!refutation->formula.per_query)
        return examined_bound(refutation->examination, cap_of_set(refutation));
    const Scan scan = examined_scan(refutation->examination);
    refutation_take(refutation, scan.column);
    Total least = column_tells(refutation->set, scan.column) ? refutation->total : NO_POLICY;
    if (least == scan.bound)
        return least;
    Group group;
    const Shortlist list = refutation_list(refutation, least, &group);
    for (const Candidate *item = list.items; item < list.items + list.count; item++)
        if (item->bound < least && !prover_must_stop(refutation->prover)) {
            refutation_take(refutation, item->column);
            least = min_total(least, refutation->total);
        }
    return least;
}

Total static_bound(Prover prover, const Position *set, int cap) {
    Refutation refutation;
    const bool open = refutation_open(&refutation, prover, set, cap, 0);
    const Total least = open ? least_by_formula(&refutation) : 0;
    const int branches = open ? refutation.set->reach.branches : 0;
    refutation_close(&refutation);
    if (prover_must_stop(prover))
        return 0;
    note_down(prover.proof, set->key, OWN_BRANCHES, 0, branches);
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
        worker_find_symmetries(prover.worker, set, &group);
    write_bound(prover, set, cap, bound, branches, &group);
}
