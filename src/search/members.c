#include "search/members.h"

/* The baseline of x86-64 has no instruction for this. */
static int bit_count(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
}

/* The weight of the secrets that share a reply with any other (identify) or a heavier one (hit). */
static Total weight_lost(const Search *search, const Position *position, int column,
                         uint32_t twice) {
    const uint8_t *replies = search->table.replies + column;
    uint32_t losing = search->objective.goal == GOAL_HIT ? 0 : twice;
    Total lost = 0;
    for (int i = 0; i < position->count; i++) {
        const uint32_t bit = 1U << replies[position->rows[i] * search->table.stride];
        lost += losing & bit ? search->objective.weights[position->rows[i]] : 0;
        losing |= twice & bit;
    }
    return lost;
}

/* `price_if_perfect` for a member, with a bit for each reply. It may overstate a largest part. */
static Price price_by_bits(const Search *search, const Position *position, int row) {
    const int column = search->table.own_column[row];
    const uint8_t *replies = search->table.replies + column;
    const Objective *objective = &search->objective;
    const Goal goal = objective->goal;
    uint32_t seen = 0;
    uint32_t twice = 0;
    for (int i = 0; i < position->count; i++) {
        uint32_t bit = 1U << replies[position->rows[i] * search->table.stride];
        twice |= seen & bit;
        seen |= bit;
    }
    const int parts = bit_count(seen);
    const Total lost =
        objective->weights && twice
            ? weight_lost(search, position, column, twice)
            : position->count - (goal == GOAL_HIT ? parts : bit_count(seen & ~twice));
    const Total won = goal == GOAL_HIT ? weight_of(objective, row) : 0;
    return (Price){.bound = apart_total(objective, position) + lost - won,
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
    const bool by_bits = has_few_replies(search);
    Scan scan = {.bound = NO_POLICY, .largest = position->count};
    for (int member = 0; member < position->count && !search_is_halted(search); member++) {
        const int column = search->table.own_column[position->rows[member]];
        if (column < 0)
            continue;
        worker->effort += position->count;
        scan_offer(&scan, objective->goal, column,
                   by_bits ? price_by_bits(search, position, position->rows[member])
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
