#include "engine/search/members.h"

/* The baseline of x86-64 has no instruction for this. */
static int bit_count(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
}

/* The weight of the secrets that share a reply with any other (identify) or a heavier one (hit). */
static Total weight_lost(const Objective *objective, const Position *position, Replies replies,
                         uint32_t twice) {
    uint32_t losing = objective->goal == GOAL_HIT ? 0 : twice;
    Total lost = 0;
    for (int i = 0; i < position->count; i++) {
        const uint32_t bit = 1U << reply_at(replies, i);
        lost += losing & bit ? member_weight(objective, position, i) : 0;
        losing |= twice & bit;
    }
    return lost;
}

/* `price_if_perfect` for a member, with a bit for each reply. It may overstate a largest part. */
static Price price_by_bits(const Objective *objective, const Position *position, int member,
                           Replies replies) {
    replies.high = 0;
    const Goal goal = objective->goal;
    uint32_t seen = 0;
    uint32_t twice = 0;
    for (int i = 0; i < position->count; i++) {
        uint32_t bit = 1U << reply_at(replies, i);
        twice |= seen & bit;
        seen |= bit;
    }
    const int parts = bit_count(seen);
    const Total lost =
        objective->weighted && twice
            ? weight_lost(objective, position, replies, twice)
            : position->count - (goal == GOAL_HIT ? parts : bit_count(seen & ~twice));
    const Total won = goal == GOAL_HIT ? member_weight(objective, position, member) : 0;
    return (Price){.bound = apart_total(objective, position) + lost - won,
                   .parts = parts,
                   .largest = position->count - parts + 1,
                   .wins = goal == GOAL_HIT};
}

Scan members_scan(Worker *worker, const Position *position) {
    const Search *search = worker->search;
    const Objective *objective = &worker->objective;
    const Total perfect = apart_total(objective, position) -
                          (objective->goal == GOAL_HIT ? member_weight(objective, position, 0) : 0);
    const bool by_bits = has_few_replies(search->game->rules);
    Scan scan = {.bound = NO_POLICY, .largest = position->count};
    for (int member = 0; member < position->count && !is_halted(worker); member++) {
        const int column = member_column(position, member);
        if (column == NO_COLUMN)
            continue;
        const Replies replies = worker_replies(worker, position, column);
        worker->effort += position->count;
        scan_offer(&scan, objective->goal, column,
                   by_bits ? price_by_bits(objective, position, member, replies)
                           : price_if_perfect(worker, position, replies));
        if (scan.bound == perfect && scan.largest == 1) {
            scan.reach = reach_of_size(objective, position->count);
            break;
        }
    }
    return scan;
}
