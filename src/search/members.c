#include "search/members.h"

/* The baseline of x86-64 has no instruction for this. */
static int bit_count(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
}

Scan members_scan(Worker *worker, const Position *position, Total enough) {
    const ReplyTable *table = &worker->search->table;
    const bool hit = worker->search->objective.goal == GOAL_HIT;
    const int base = scan_base(worker->search->objective.goal, position->count);
    Scan best = {.bound = base};
    for (int member = 0; member < position->count && best.bound > enough; member++) {
        int column = table->own_column[position->rows[member]];
        if (column < 0 || search_is_halted(worker->search))
            continue;
        uint32_t seen = 0;
        uint32_t twice = 0;
        for (int i = 0; i < position->count; i++) {
            uint32_t bit = 1U << table_reply(table, position->rows[i], column);
            twice |= seen & bit;
            seen |= bit;
        }
        worker->effort += position->count;
        int parts = bit_count(seen);
        const int bound = base - (hit ? parts + 1 : bit_count(seen & ~twice));
        best.reach.branches = (uint16_t)max_int(best.reach.branches, parts - hit);
        if (bound < best.bound) {
            best.bound = bound;
            best.column = column;
        }
    }
    best.reach.merit = (uint16_t)(hit ? base - best.bound : 0);
    return best;
}

int members_list(const ReplyTable *table, const Position *position, Candidate *candidates) {
    int count = 0;
    for (int i = 0; i < position->count; i++)
        if (table->own_column[position->rows[i]] >= 0)
            candidates[count++].column = (uint16_t)table->own_column[position->rows[i]];
    return count;
}
