#include "brute.h"

#include <stdlib.h>

enum { MEMO_BITS = 18, MEMO_SLOTS = 1 << MEMO_BITS };

struct Brute {
    const Game *game;
    Set (*parts)[FEW_REPLIES]; /* by guess */
    struct {
        Set set;
        int cap;
        int total;
    } memo[MEMO_SLOTS];
};

Brute *brute_create(const Game *game) {
    Brute *brute = calloc(1, sizeof *brute);
    if (!brute || game->secret_count > BRUTE_SECRETS)
        abort();
    brute->game = game;
    brute->parts = calloc(game->guess_count, sizeof *brute->parts);
    if (!brute->parts)
        abort();
    for (int guess = 0; guess < game->guess_count; guess++)
        for (int i = 0; i < game->secret_count; i++)
            brute->parts[guess][score(game->guesses[guess], game->secrets[i], game->rules)] |= 1U
                                                                                               << i;
    return brute;
}

void brute_free(Brute *brute) {
    free(brute->parts);
    free(brute);
}

Set brute_everything(const Brute *brute) {
    return (Set)((UINT64_C(1) << brute->game->secret_count) - 1);
}

Set brute_part(const Brute *brute, Set set, int guess, Reply reply) {
    return set & brute->parts[guess][reply];
}

static bool can_win(const Brute *brute, Set set, int guess) {
    return brute_part(brute, set, guess, reply_win(brute->game->rules));
}

bool brute_allows(const Brute *brute, Set set, int guess) {
    return !brute->game->only_possible || can_win(brute, set, guess);
}

int brute_total_after(Brute *brute, Set set, int guess, int cap) {
    const int replies = reply_win(brute->game->rules) + (brute->game->goal == GOAL_IDENTIFY);
    int total = cap > 0 ? __builtin_popcount(set) : BRUTE_NONE;
    for (int reply = 0; reply < replies && total < BRUTE_NONE; reply++) {
        Set part = brute_part(brute, set, guess, (Reply)reply);
        total += part ? brute_total(brute, part, cap - 1) : 0;
    }
    return total < BRUTE_NONE ? total : BRUTE_NONE;
}

static bool makes_progress(const Brute *brute, Set set, int guess) {
    for (int reply = 0; reply < reply_win(brute->game->rules); reply++)
        if (brute_part(brute, set, guess, (Reply)reply) == set)
            return false;
    return brute_allows(brute, set, guess);
}

int brute_total(Brute *brute, Set set, int cap) {
    const int size = __builtin_popcount(set);
    if (size == 1 && brute->game->goal == GOAL_IDENTIFY)
        return 0;
    /* Each query that makes progress removes a secret. */
    cap = cap < size ? cap : size;
    const size_t slot = (set * UINT64_C(0x9e3779b97f4a7c15) >> 40 ^ cap) % MEMO_SLOTS;
    if (brute->memo[slot].set == set && brute->memo[slot].cap == cap)
        return brute->memo[slot].total;
    int least = BRUTE_NONE;
    for (int guess = 0; guess < brute->game->guess_count; guess++) {
        int total = makes_progress(brute, set, guess) ? brute_total_after(brute, set, guess, cap)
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
    int best_rank = BRUTE_NONE * 128;
    for (int guess = 0; guess < brute->game->guess_count; guess++) {
        if (!brute_allows(brute, set, guess))
            continue;
        BruteChoice choice = brute_value_guess(brute, set, guess, cap);
        int rank = choice.total * 128 + choice.depth * 2 + !can_win(brute, set, guess);
        if (rank < best_rank) {
            best = choice;
            best_rank = rank;
        }
    }
    return best;
}
