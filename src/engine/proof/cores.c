/* That a set has no policy within a cap, by the steps of format 3. Each guess leaves a part that
 * has none within one less. A small core of that part is proved first, and then refutes every other
 * guess that keeps it together, here and in any set that holds it. */
#include <stdlib.h>

#include "engine/position/allowed.h"
#include "engine/proof/prover.h"
#include "engine/search/evidence.h"

/* One `core` step in the making. */
typedef struct {
    Prover prover;
    Examination *examination;
    const Position *set;
    int cap;        /* of the parts */
    int column;     /* the guess in hand */
    Row *member_of; /* by secret: one more than its place in the set, or 0 */
    size_t shelf_place;
    int *used; /* the numbers of the cores that have struck a guess */
    int used_count;
} Coring;

static int prove_core(Prover prover, const Position *set, int cap, bool shelved);

/* Many games never have a core to strike with. False if out of memory. */
static bool prepare_to_strike(Coring *coring) {
    if (coring->member_of)
        return true;
    const Position *set = coring->set;
    const size_t secrets = position_game(set)->secret_count;
    /* Each core that is used strikes a guess of its own. */
    if (!coring->used)
        coring->used = malloc(set->table->columns * sizeof *coring->used);
    if (!coring->used || !(coring->member_of = calloc(secrets, sizeof *coring->member_of))) {
        worker_out_of_memory(coring->prover.worker);
        return false;
    }
    for (int i = 0; i < set->count; i++)
        coring->member_of[position_secret(set, i)] = (Row)i + 1;
    return true;
}

/* False unless the set holds the core. */
static bool find_members(const Coring *coring, const Shelved *core, Row *members) {
    for (int i = 0; i < core->count; i++) {
        if (!coring->member_of[core->secrets[i]])
            return false;
        members[i] = coring->member_of[core->secrets[i]] - 1;
    }
    return true;
}

/* With the cores that have been shelved since the last call, by any thread. */
static void strike_by_new_cores(Coring *coring) {
    Row members[MOST_ADVISED];
    members[0] = 0; /* for the analyser, which cannot see that no core is empty */
    for (const Shelved *core;
         (core = shelf_next(coring->prover.proof->shelf, &coring->shelf_place));) {
        if (core->cap < coring->cap || !prepare_to_strike(coring) ||
            !find_members(coring, core, members))
            continue;
        const Code first = position_code(coring->set, (int)members[0]);
        const Features missing = core->clues & ~position_clues(coring->set, first);
        if (examination_strike(coring->examination, members, core->count, missing))
            coring->used[coring->used_count++] = core->number;
    }
}

static bool is_settled(void *context, int column) {
    Coring *coring = context;
    coring->column = column;
    strike_by_new_cores(coring);
    if (is_struck(coring->examination, column))
        return true;
    const Split split = examine_guess(coring->examination, column);
    for (const Position *part = split.parts; part < split.parts + split.count; part++)
        if (part->count > 1 &&
            written_bound(coring->prover.proof, part->key, coring->cap) == NO_POLICY)
            return true;
    return false;
}

static int prove_subset(Prover prover, const Position *set, const Row *rows, int count, int cap) {
    const Position subset = position_subset(set, rows, count);
    prover.by_members = true;
    return prove_core(prover, &subset, cap, true);
}

static void write_superset(Prover prover, const Position *set, int cap, int core) {
    if (prover_must_stop(prover))
        return;
    line_superset(&prover.proof->lines, (Named){set, prover.by_members}, core);
    note_down(prover.proof, set->key, WRITTEN_BOUND, cap, NO_POLICY);
}

/* Without a core of its own, it may yet be the renamed copy of a set that has been proved. */
static void prove_whole(Prover prover, const Position *set, int cap, bool shelved) {
    const Images images = find_images(prover.proof, set);
    if (borrow_bound(prover, set, cap, 0, &images) < NO_POLICY &&
        prove_core(prover, set, cap, shelved))
        offer_bound(prover.proof, set, &images);
}

static void settle(void *context) {
    Coring *coring = context;
    const Prover prover = coring->prover;
    const Position *part = advise_part(coring->examination, coring->column, coring->cap);
    if (!part) {
        note_false_step(prover);
        return;
    }
    Row rows[MOST_ADVISED];
    const bool shrinks = advise_shrinking(coring->examination);
    int count = advise_family(prover.worker, part, coring->cap, rows);
    if (!count && shrinks)
        count = advise_core(prover.worker, part, coring->cap, rows);
    if (!count) {
        prove_whole(prover, part, coring->cap, shrinks && part->count <= MOST_ADVISED);
        return;
    }
    const int core = prove_subset(prover, part, rows, count, coring->cap);
    strike_by_new_cores(coring);
    if (!is_struck(coring->examination, coring->column))
        write_superset(prover, part, coring->cap, core);
}

static bool goes_on(void *context) {
    const Coring *coring = context;
    return !prover_must_stop(coring->prover);
}

static void refute_guesses(Coring *coring, Group *group) {
    const int cap = coring->cap + 1;
    coring->examination = examination_open_for_cap(coring->prover.worker, coring->set, cap);
    if (prover_must_stop(coring->prover))
        return;
    coring->set = examined(coring->examination);
    /* Then every guess leaves a part that is too large. */
    if (coring->set->count > examined_room(coring->examination, cap))
        return;
    strike_by_new_cores(coring);
    examination_list(coring->examination, cap, NO_POLICY, group);
    examine_listed(coring->examination, (GuessWork){is_settled, settle, goes_on, coring});
}

/* None are needed for parts that have no guess left to choose, which the checker knows to hold one
 * secret, nor if they would let every part through. */
static Numbers find_rooms(const Coring *coring, int *rooms) {
    const bool hit = position_game(coring->set)->goal == GOAL_HIT;
    if (coring->cap <= hit ||
        examined_room(coring->examination, coring->cap) >= coring->set->count - 1)
        return (Numbers){0};
    for (int cap = 1; cap <= coring->cap; cap++)
        rooms[cap - 1] = examined_room(coring->examination, cap);
    return (Numbers){rooms, coring->cap};
}

static int write_core(const Coring *coring, const Group *group, bool shelved) {
    Proof *proof = coring->prover.proof;
    const Position *set = coring->set;
    const int cap = coring->cap + 1;
    int number = (int)noted(proof, set->key, CORE_NUMBER, cap); /* by another thread, meanwhile */
    int *rooms = number ? NULL : malloc(cap * sizeof *rooms);
    if (!number && !rooms)
        worker_out_of_memory(coring->prover.worker);
    if (!rooms)
        return number;
    number =
        line_core(&proof->lines, (Named){set, coring->prover.by_members}, cap,
                  find_rooms(coring, rooms), (Numbers){coring->used, coring->used_count}, group);
    free(rooms);
    if (shelved)
        shelf_add(proof->shelf, set, cap, number);
    note_down(proof, set->key, CORE_NUMBER, cap, number);
    note_down(proof, set->key, WRITTEN_BOUND, cap, NO_POLICY);
    return number;
}

/* Returns the core's number, or 0 if the prover must stop. */
static int prove_core(Prover prover, const Position *set, int cap, bool shelved) {
    int number = (int)noted(prover.proof, set->key, CORE_NUMBER, cap);
    if (number || prover_must_stop(prover))
        return number;
    Coring coring = {prover, .set = set, .cap = cap - 1};
    Group group;
    group.count = 0;
    if (!fails_with_last_guess(prover.worker, set, cap))
        refute_guesses(&coring, &group);
    number = prover_must_stop(prover) ? 0 : write_core(&coring, &group, shelved);
    free(coring.used);
    free(coring.member_of);
    examination_close(coring.examination);
    return number;
}

void prove_by_cores(Prover prover, const Position *set, int cap) {
    Row rows[MOST_ADVISED];
    const int count = advise_family(prover.worker, set, cap, rows);
    if (count)
        write_superset(prover, set, cap, prove_subset(prover, set, rows, count, cap));
    else
        prove_whole(prover, set, cap, false);
}
