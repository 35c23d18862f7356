/* The kernels, with a guess in each byte of a vector. The including file defines:
 *   Lanes, LANES       the vector and its size
 *   SPARE_REGISTERS    how many of them a loop can keep its sums in
 *   KERNEL, INLINE     attributes for its functions
 *   one_hot(r, plane)  bit r - 8 * plane, or 0 if that is not a bit of a byte
 *   bit_counts, larger, smaller, minus (stops at 0), plus (stops at 255)
 *   majority, any_of   of three, bit by bit; carry_of is the first again
 *   above, equal       a bit for each lane where the comparison holds
 *   count_equal        adds one to the lanes where it holds */

enum { MOST_IN_BLOCK = 4, MAX_PLANES = (FEW_REPLIES + 7) / 8 };

INLINE Lanes all(int value) {
    return (Lanes){0} + (uint8_t)value;
}

INLINE Lanes load(const Slice *slice, int index, size_t column) {
    return *(const Lanes *)(slice->replies + slice->rows[index] * slice->stride + column);
}

/* A pass reads from more rows at once than the hardware prefetcher can follow. */
INLINE void prefetch(const Slice *slice, int index, size_t column) {
    __builtin_prefetch(slice->replies + slice->rows[index] * slice->stride + column);
}

/* Raises `most` to the largest lane, and returns that lane, or -1 if none is above it. */
INLINE int raise_to_largest(Lanes lanes, int *most) {
    int lane = -1;
    for (uint64_t higher; (higher = above(lanes, all(*most)));) {
        lane = __builtin_ctzll(higher);
        *most = lanes[lane];
    }
    return lane;
}

/* For each guess, which replies have been seen, and which more than once. A reply has one bit, so a
 * plane, with a byte for each guess, covers eight replies. */
typedef struct {
    Lanes seen[MAX_PLANES];
    Lanes twice[MAX_PLANES];
} Sightings;

INLINE void sight(Sightings *sightings, Lanes replies, const int planes) {
#pragma GCC unroll 4
    for (int plane = 0; plane < planes; plane++) {
        Lanes bit = one_hot(replies, plane, planes);
        sightings->twice[plane] |= sightings->seen[plane] & bit;
        sightings->seen[plane] |= bit;
    }
}

/* Two secrets at once, which is quicker where logic instructions take three operands. */
INLINE void sight_two(Sightings *sightings, Lanes one, Lanes other, const int planes) {
#pragma GCC unroll 4
    for (int plane = 0; plane < planes; plane++) {
        const Lanes first = one_hot(one, plane, planes);
        const Lanes second = one_hot(other, plane, planes);
        sightings->twice[plane] |= majority(sightings->seen[plane], first, second);
        sightings->seen[plane] = any_of(sightings->seen[plane], first, second);
    }
}

/* Returns each guess's score (see `scan_base`), and raises `most_branches` to its number of parts,
 * not counting the hit. */
INLINE Lanes score_sightings(const Sightings *sightings, Lanes win_bit, Lanes *most_branches,
                             const int planes, const Goal goal) {
    Lanes parts = {0};
    Lanes alone = {0};
    Lanes wins = {0};
#pragma GCC unroll 4
    for (int plane = 0; plane < planes; plane++) {
        parts += bit_counts(sightings->seen[plane]);
        alone += bit_counts(sightings->seen[plane] & ~sightings->twice[plane]);
    }
    if (goal == GOAL_HIT)
        wins = smaller(sightings->seen[planes - 1] & win_bit, all(1));
    *most_branches = larger(*most_branches, parts - wins);
    return goal == GOAL_HIT ? parts + wins : alone;
}

/* The winning reply is in the last plane. */
INLINE Scan scan_blocks(const Slice *slice, Scan best, Total enough, const int planes,
                        const Goal goal, const int block) {
    const size_t last = slice->width - (size_t)block * LANES;
    const Lanes win_bit = all(1 << slice->win % 8);
    Lanes branches = {0};
    const int base = scan_base(goal, slice->count);
    int score = base - (int)best.bound;
    for (size_t start = 0; start < slice->width && base - score > enough;
         start += (size_t)block * LANES) {
        const size_t column = start < last ? start : last; /* the last block may overlap */
        Sightings sightings[MOST_IN_BLOCK] = {0};
        if (slice->count % 2) {
#pragma GCC unroll 4
            for (int at = 0; at < block; at++)
                sight(&sightings[at], load(slice, 0, column + (size_t)at * LANES), planes);
        }
        for (int i = slice->count % 2; i < slice->count; i += 2) {
#pragma GCC unroll 4
            for (int at = 0; at < block; at++)
                sight_two(&sightings[at], load(slice, i, column + (size_t)at * LANES),
                          load(slice, i + 1, column + (size_t)at * LANES), planes);
        }
        Lanes scores[MOST_IN_BLOCK];
        Lanes highest = {0};
#pragma GCC unroll 4
        for (int at = 0; at < block; at++) {
            scores[at] = score_sightings(&sightings[at], win_bit, &branches, planes, goal);
            highest = larger(highest, scores[at]);
        }
        for (int at = 0; at < block && above(highest, all(score)); at++) {
            int lane = raise_to_largest(scores[at], &score);
            if (lane >= 0)
                best.column = (int)(slice->first + column) + at * LANES + lane;
        }
    }
    int most_branches = best.reach.branches;
    raise_to_largest(branches, &most_branches);
    best.reach =
        (Reach){(uint16_t)most_branches, .saving = (uint16_t)(goal == GOAL_HIT ? score : 0)};
    best.bound = base - score;
    return best;
}

/* Finding a row takes work, so each pass handles as many vectors as the registers can hold. */
INLINE Scan scan_planes(const Slice *slice, Scan best, Total enough, const int planes,
                        const Goal goal) {
    const int registers = (goal == GOAL_HIT ? 1 : 2) * planes;
    const int block = SPARE_REGISTERS >= 4 * registers   ? 4
                      : SPARE_REGISTERS >= 2 * registers ? 2
                                                         : 1;
    return slice->width >= (size_t)block * LANES
               ? scan_blocks(slice, best, enough, planes, goal, block)
               : scan_blocks(slice, best, enough, planes, goal, 1);
}

INLINE Scan scan_goal(const Slice *slice, Scan best, Total enough, const Goal goal) {
    if (slice->win < 8)
        return scan_planes(slice, best, enough, 1, goal);
    if (slice->win < 16)
        return scan_planes(slice, best, enough, 2, goal);
    return slice->win < 24 ? scan_planes(slice, best, enough, 3, goal)
                           : scan_planes(slice, best, enough, 4, goal);
}

KERNEL Scan scan(const Slice *slice, Scan best, Total enough) {
    return slice->goal == GOAL_HIT ? scan_goal(slice, best, enough, GOAL_HIT)
                                   : scan_goal(slice, best, enough, GOAL_IDENTIFY);
}

INLINE Sightings sight_all(const Slice *slice, size_t column, const int planes) {
    Sightings sightings = {0};
    if (slice->count % 2)
        sight(&sightings, load(slice, 0, column), planes);
    for (int i = slice->count % 2; i < slice->count; i += 2)
        sight_two(&sightings, load(slice, i, column), load(slice, i + 1, column), planes);
    return sightings;
}

INLINE void count_parts_in(const Slice *slice, uint8_t *parts, const int planes) {
    for (size_t column = 0; column < slice->width; column += LANES) {
        const Sightings sightings = sight_all(slice, column, planes);
        Lanes count = {0};
        score_sightings(&sightings, all(0), &count, planes, GOAL_IDENTIFY);
        __builtin_memcpy(parts + column, &count, LANES);
    }
}

KERNEL void count_all_parts(const Slice *slice, uint8_t *parts) {
    if (slice->win < 16)
        count_parts_in(slice, parts, 2);
    else
        count_parts_in(slice, parts, MAX_PLANES);
}

#include "engine/position/kernels/count.h"

/* Prices every guess, for sets whose parts may not fit a byte. */
INLINE void survey_large(const Slice *slice, const Survey *survey, Listing *listing,
                         const int replies) {
    const int win = slice->win;
    for (size_t column = 0; column < slice->width; column += LANES) {
        uint32_t totals[FEW_REPLIES * LANES] = {0};
        for (int start = 0; start < slice->count; start += survey->byte_size)
            add_part_sizes(slice, column, start, min_int(start + survey->byte_size, slice->count),
                           totals, LANES, replies);
        for (int lane = 0; lane < LANES; lane++) {
            uint64_t price = -(totals[win * LANES + lane] * survey->win_price);
            int largest = 0;
            for (int reply = 0; reply < replies; reply++) {
                price += survey->prices[totals[reply * LANES + lane]];
                largest = max_int(largest, (int)totals[reply * LANES + lane]);
            }
            if (largest <= survey->capacity)
                listing_offer(listing, survey, slice, column + lane, price);
        }
    }
}

/* The scores of one vector of guesses: see `scan_base`. */
INLINE Lanes scores_at(const Slice *slice, size_t column, const int planes) {
    const Sightings sightings = sight_all(slice, column, planes);
    Lanes branches = {0};
    return slice->goal == GOAL_HIT
               ? score_sightings(&sightings, all(1 << slice->win % 8), &branches, planes, GOAL_HIT)
               : score_sightings(&sightings, all(0), &branches, planes, GOAL_IDENTIFY);
}

/* Rejects most guesses without pricing them one by one. It uses a lower bound of two terms: the
 * scan's bound, and the extra guesses of parts that are too large for the next guess to finish. The
 * first term is cheaper, and in a small set often enough. So after a vector in which every guess
 * failed, it is tried alone first. */
INLINE void survey_small(const Slice *slice, const Survey *survey, Listing *listing,
                         const int replies) {
    enum { TOP_SCORE = FEW_REPLIES + 1 };
    const bool hit = slice->goal == GOAL_HIT;
    const int win = slice->win;
    const int base = scan_base(slice->goal, slice->count) - TOP_SCORE;
    const Lanes finished_at_once = all(hit ? survey->reach.saving - 1 : survey->reach.branches);
    const Lanes allowed = all(max_int(0, min_int(survey->budget - 1 - base, BYTE_MOST)));
    const Lanes capacity = all(survey->capacity);
    const int planes = (replies + 7) / 8;
    const bool scans_first = slice->count <= 4 * survey->reach.branches && win / 8 == planes - 1;
    Lanes least = all(BYTE_MOST);
    bool all_failed = true;
    for (size_t column = 0; column < slice->width; column += LANES) {
        if (scans_first && all_failed) {
            const Lanes extra = all(TOP_SCORE) - scores_at(slice, column, planes);
            if (above(extra, allowed) == ALL_LANES) {
                least = smaller(least, extra);
                continue;
            }
        }
        Lanes sizes[8 * MAX_PLANES];
        count_parts(slice, column, 0, slice->count, sizes, replies);
        Lanes score = hit ? sizes[win] : all(0);
        Lanes overflow = {0};
        Lanes largest = {0};
#pragma GCC unroll 48
        for (int reply = 0; reply < replies; reply++) {
            Lanes over = minus(sizes[reply], finished_at_once);
            largest = larger(largest, sizes[reply]);
            overflow += hit ? over : over + smaller(over, all(1));
            score = hit ? score + smaller(sizes[reply], all(1))
                        : count_equal(score, sizes[reply], all(1));
        }
        Lanes extra = all(TOP_SCORE) - score;
        /* A guess that the first term rejects gets only that term, even if both were computed.
         * Otherwise its bound would depend on its neighbours, and so on the kernel. */
        extra = plus(extra, scans_first ? overflow & (Lanes)(extra <= allowed) : overflow);
        least = smaller(least, extra | (Lanes)(extra <= allowed));
        uint64_t passed = ~(above(extra, allowed) | above(largest, capacity)) & ALL_LANES;
        all_failed = !passed;
        for (; passed; passed &= passed - 1) {
            const uint8_t *lane = (const uint8_t *)sizes + __builtin_ctzll(passed);
            uint64_t price = -(lane[(size_t)win * LANES] * survey->win_price);
#pragma GCC unroll 48
            for (size_t reply = 0; reply < (size_t)replies; reply++)
                price += survey->prices[lane[reply * LANES]];
            listing_offer(listing, survey, slice, column + __builtin_ctzll(passed), price);
        }
    }
    int most = 0;
    raise_to_largest(~least, &most);
    listing->others = min_int(listing->others, max_int(base + BYTE_MOST - most, survey->budget));
}

INLINE void survey_replies(const Slice *slice, const Survey *survey, Listing *listing,
                           const int replies) {
    if (slice->count <= survey->byte_size)
        survey_small(slice, survey, listing, replies);
    else
        survey_large(slice, survey, listing, replies);
}

KERNEL Listing survey(const Slice *slice, const Survey *survey, Listing listing) {
    WITH_CONSTANT_REPLIES(slice, survey_replies, survey, &listing);
    return listing;
}

/* A bit for each of 64 guesses that gives one reply to the rows `index` and `index + 1`. */
INLINE uint64_t together(const Slice *slice, int index, size_t column) {
    uint64_t same = 0;
    for (size_t lane = 0; lane < 64; lane += LANES)
        same |= equal(load(slice, index, column + lane), load(slice, index + 1, column + lane))
                << lane;
    return same;
}

/* It takes a few pairs to tell most guesses apart, and a branch on each would be mispredicted. */
KERNEL void drop_coarser(const Slice *slice, uint64_t *alive) {
    enum { PAIRS_AT_ONCE = 4 };
    for (size_t word = 0; word < slice->width / 64; word++) {
        uint64_t same = alive[word];
        for (size_t byte = 0; byte <= (slice->high > 0); byte++) {
            const size_t column = 64 * word + byte * slice->high;
            for (int i = 0; i < slice->count && same; i += 2 * PAIRS_AT_ONCE) {
#pragma GCC unroll 4
                for (int pair = 0; pair < PAIRS_AT_ONCE; pair++)
                    same &= together(slice, min_int(i + 2 * pair, slice->count - 2), column);
            }
        }
        alive[word] &= ~same;
    }
}

/* Unlike in the other kernels, a lane here holds a secret, not a guess. */
INLINE void subsets_in(Replies replies, int count, Reply win, Subset *by_reply, const int words) {
    Lanes heard[MOST_IN_SUBSET / LANES];
    for (int at = 0; at < 64 * words / LANES; at++)
        heard[at] = all(BYTE_MOST);
#pragma GCC unroll 4
    for (int i = 0; i < count; i++)
        ((uint8_t *)heard)[i] = replies.cells[replies.rows[i] * replies.stride];
    for (int reply = 0; reply <= win; reply++) {
        Subset subset = {0};
        for (int at = 0; at < 64 * words / LANES; at++)
            subset.words[at * LANES / 64] |= equal(heard[at], all(reply)) << at * LANES % 64;
        by_reply[reply] = subset;
    }
}

KERNEL void subsets(Replies replies, int count, Reply win, Subset *by_reply) {
    if (count <= 64)
        subsets_in(replies, count, win, by_reply, 1);
    else
        subsets_in(replies, count, win, by_reply, SUBSET_WORDS);
}

#include "engine/position/kernels/network.h"
#include "engine/position/kernels/score.h"
#include "engine/position/kernels/share.h"
#include "engine/position/kernels/sift.h"
#include "engine/position/kernels/weigh.h"

INLINE size_t sift_replies(const Slice *slice, const Sieve *sieve, size_t column, Sifted *sifted,
                           const Goal goal) {
    if (slice->win < FEW_REPLIES)
        return weigh_goal(slice, sieve, column, sifted, goal);
    return slice->high ? sift_goal(slice, sieve, column, sifted, true, goal)
                       : sift_goal(slice, sieve, column, sifted, false, goal);
}

KERNEL size_t sift(const Slice *slice, const Sieve *sieve, size_t column, Sifted *sifted) {
    return slice->goal == GOAL_HIT ? sift_replies(slice, sieve, column, sifted, GOAL_HIT)
                                   : sift_replies(slice, sieve, column, sifted, GOAL_IDENTIFY);
}

#define KERNEL_NAMED(name)                                                                         \
    {                                                                                              \
        name, score_rows, keep_meeting, sift, drop_coarser, separates, least_largest,              \
            sift_by_parts, subsets, count_all_parts, count_sizes, keeps_within, scan, survey       \
    }
