#include "brute.h"

#include <stdlib.h>

enum { MEMO_BITS = 18, MEMO_SLOTS = 1 << MEMO_BITS };

struct Brute {
    const Game *game;
    Set (*parts)[MAX_REPLIES]; /* by guess */
    Reply (*replies)[BRUTE_SECRETS];
    struct {
        Set set;
        int cap;
        Total total;
    } memo[MEMO_SLOTS];
};

Brute *brute_create(const Game *game) {
    Brute *brute = calloc(1, sizeof *brute);
    if (!brute || game->secret_count > BRUTE_SECRETS)
        abort();
    brute->game = game;
    brute->parts = calloc(game->guess_count, sizeof *brute->parts);
    brute->replies = calloc(game->guess_count, sizeof *brute->replies);
    if (!brute->parts || !brute->replies)
        abort();
    for (int guess = 0; guess < game->guess_count; guess++)
        for (int i = 0; i < game->secret_count; i++) {
            brute->replies[guess][i] = score(game->guesses[guess], game->secrets[i], game->rules);
            brute->parts[guess][brute->replies[guess][i]] |= 1U << i;
        }
    return brute;
}

void brute_free(Brute *brute) {
    free(brute->parts);
    free(brute->replies);
    free(brute);
}

Set brute_everything(const Brute *brute) {
    return (Set)((UINT64_C(1) << brute->game->secret_count) - 1);
}

Set brute_part(const Brute *brute, Set set, int guess, Reply reply) {
    return set & brute->parts[guess][reply];
}

Total brute_weight(const Brute *brute, Set set) {
    Total weight = 0;
    for (; set; set &= set - 1)
        weight += game_weight(brute->game, __builtin_ctz(set));
    return weight;
}

/* The reply of the set's first secret. */
static Reply first_reply(const Brute *brute, Set set, int guess) {
    return brute->replies[guess][__builtin_ctz(set)];
}

static bool can_win(const Brute *brute, Set set, int guess) {
    return brute_part(brute, set, guess, reply_win(brute->game->rules));
}

bool brute_allows(const Brute *brute, Set set, int guess) {
    return brute->game->restriction == UNRESTRICTED || can_win(brute, set, guess);
}

Total brute_total_after(Brute *brute, Set set, int guess, int cap) {
    Total total = cap > 0 ? brute_weight(brute, set) : BRUTE_NONE;
    if (brute->game->goal == GOAL_HIT)
        set &= ~brute_part(brute, set, guess, reply_win(brute->game->rules));
    while (set && total < BRUTE_NONE) {
        const Set part = brute_part(brute, set, guess, first_reply(brute, set, guess));
        total += brute_total(brute, part, cap - 1);
        set &= ~part;
    }
    return total < BRUTE_NONE ? total : BRUTE_NONE;
}

static bool makes_progress(const Brute *brute, Set set, int guess) {
    const bool splits = brute_part(brute, set, guess, first_reply(brute, set, guess)) != set;
    return (splits || can_win(brute, set, guess)) && brute_allows(brute, set, guess);
}

Total brute_total(Brute *brute, Set set, int cap) {
    const int size = __builtin_popcount(set);
    if (size == 1 && brute->game->goal == GOAL_IDENTIFY)
        return 0;
    /* Each query that makes progress removes a secret. */
    cap = cap < size ? cap : size;
    const size_t slot = (set * UINT64_C(0x9e3779b97f4a7c15) >> 40 ^ cap) % MEMO_SLOTS;
    if (brute->memo[slot].set == set && brute->memo[slot].cap == cap)
        return brute->memo[slot].total;
    Total least = BRUTE_NONE;
    for (int guess = 0; guess < brute->game->guess_count; guess++) {
        Total total = makes_progress(brute, set, guess) ? brute_total_after(brute, set, guess, cap)
                                                        : BRUTE_NONE;
        least = total < least ? total : least;
    }
    brute->memo[slot].set = set;
    brute->memo[slot].cap = cap;
    return brute->memo[slot].total = least;
}

BruteChoice brute_value_guess(Brute *brute, Set set, int guess, int cap) {
    BruteChoice choice = {brute_total_after(brute, set, guess, cap), 1, guess};
    while (brute_total_after(brute, set, guess, choice.depth) != choice.total)
        choice.depth++;
    return choice;
}

BruteChoice brute_choose(Brute *brute, Set set, int cap) {
    BruteChoice best = {.total = BRUTE_NONE};
    int best_rank = 0;
    for (int guess = 0; guess < brute->game->guess_count; guess++) {
        if (!brute_allows(brute, set, guess) ||
            brute_total_after(brute, set, guess, cap) > best.total)
            continue;
        BruteChoice choice = brute_value_guess(brute, set, guess, cap);
        int rank = choice.depth * 2 + !can_win(brute, set, guess);
        if (choice.total < best.total || (choice.total == best.total && rank < best_rank)) {
            best = choice;
            best_rank = rank;
        }
    }
    return best;
}
