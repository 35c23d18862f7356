#include "search/members.h"

#include "search/sieve.h"

/* The baseline of x86-64 has no instruction for this. */
static int bit_count(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
}

/* `price_if_perfect` for a member, with a bit for each reply. It may overstate a largest part. */
static Price price_by_bits(const Search *search, const Position *position, int column) {
    const uint8_t *replies = search->table.replies + column;
    const Goal goal = search->objective.goal;
    uint32_t seen = 0;
    uint32_t twice = 0;
    for (int i = 0; i < position->count; i++) {
        uint32_t bit = 1U << replies[position->rows[i] * search->table.stride];
        twice |= seen & bit;
        seen |= bit;
    }
    const int parts = bit_count(seen);
    const int score = goal == GOAL_HIT ? parts + 1 : bit_count(seen & ~twice);
    return (Price){.bound = scan_base(goal, position->count) - score,
                   .parts = parts,
                   .largest = position->count - parts + 1,
                   .wins = goal == GOAL_HIT};
}

Scan members_scan(Worker *worker, const Position *position) {
    const Search *search = worker->search;
    const Objective *objective = &search->objective;
    const Total perfect =
        apart_total(objective, position) -
        (objective->goal == GOAL_HIT ? weight_of(objective, position->rows[0]) : 0);
    const bool by_bits = !needs_sieve(search);
    Scan scan = {.bound = NO_POLICY, .largest = position->count};
    for (int member = 0; member < position->count && !search_is_halted(search); member++) {
        const int column = search->table.own_column[position->rows[member]];
        if (column < 0)
            continue;
        worker->effort += position->count;
        scan_offer(&scan, objective->goal, column,
                   by_bits ? price_by_bits(search, position, column)
                           : price_if_perfect(worker, position, column));
        if (scan.bound == perfect && scan.largest == 1) {
            scan.reach = reach_of_size(objective, position->count);
            break;
        }
    }
    return scan;
}

int members_list(const ReplyTable *table, const Position *position, Candidate *candidates) {
    int count = 0;
    for (int i = 0; i < position->count; i++)
        if (table->own_column[position->rows[i]] >= 0)
            candidates[count++].column = (uint16_t)table->own_column[position->rows[i]];
    return count;
}
