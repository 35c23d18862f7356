#include "brute.h"

#include <stdlib.h>
#include <string.h>

#include "engine/game/fingerprint.h"
#include "engine/game/restriction.h"

enum { MEMO_BITS = 18, MEMO_SLOTS = 1 << MEMO_BITS, LIST_WORDS = 17, MOST_LISTS = 1 << 17 };

/* A bit for each guess. */
typedef struct {
    uint64_t barred[LIST_WORDS];
} List;

struct Brute {
    const Game *game;
    bool counts_late;
    int spare;
    uint32_t *parts; /* by guess, then by reply */
    size_t reply_count;
    /* Where the replies bar guesses that the set alone does not tell; else NULL. */
    List (*after)[BRUTE_SECRETS]; /* by guess and secret */
    List *lists;                  /* a hash table, so that equal lists have one number */
    Reply (*replies)[BRUTE_SECRETS];
    struct {
        Set set;
        int cap;
        Total total;
    } memo[MEMO_SLOTS];
};

static void list_barred_guesses(Brute *brute) {
    const Game *game = brute->game;
    brute->after = calloc(game->guess_count, sizeof *brute->after);
    brute->lists = calloc(MOST_LISTS, sizeof *brute->lists);
    if (!brute->after || !brute->lists || game->guess_count > 64 * LIST_WORDS)
        abort();
    for (int asked = 0; asked < game->guess_count; asked++)
        for (int i = 0; i < game->secret_count; i++) {
            const Step step = {game->guesses[asked], brute->replies[asked][i]};
            const int alike = __builtin_ctz(brute->parts[asked * brute->reply_count + step.reply]);
            brute->after[asked][i] = brute->after[asked][alike];
            for (int guess = 0; guess < game->guess_count && alike == i; guess++)
                brute->after[asked][i].barred[guess / 64] |=
                    (uint64_t)!game_allows(game, &step, 1, game->guesses[guess]) << guess % 64;
        }
}

static Set number_after(Brute *brute, Set part, int asked) {
    static const List NONE_BARRED;
    List list = brute->lists[part >> BRUTE_SECRETS];
    uint64_t hash = 0;
    for (int word = 0; word <= (brute->game->guess_count - 1) / 64; word++) {
        list.barred[word] |= brute->after[asked][set_first(part)].barred[word];
        hash = scramble(hash + list.barred[word]);
    }
    if (memcmp(&list, &NONE_BARRED, sizeof list) == 0)
        return 0;
    for (Set tries = 0; tries < MOST_LISTS; tries++) {
        const Set number = 1 + (hash + tries) % (MOST_LISTS - 1);
        if (memcmp(&brute->lists[number], &NONE_BARRED, sizeof list) == 0)
            brute->lists[number] = list;
        if (memcmp(&brute->lists[number], &list, sizeof list) == 0)
            return number;
    }
    abort();
}

Brute *brute_create(const Game *game) {
    Brute *brute = calloc(1, sizeof *brute);
    if (!brute || game->secret_count > BRUTE_SECRETS)
        abort();
    brute->game = game;
    brute->reply_count = reply_win(game->rules) + 1U;
    brute->parts = calloc(game->guess_count * brute->reply_count, sizeof *brute->parts);
    brute->replies = calloc(game->guess_count, sizeof *brute->replies);
    if (!brute->parts || !brute->replies)
        abort();
    for (int guess = 0; guess < game->guess_count; guess++)
        for (int i = 0; i < game->secret_count; i++) {
            brute->replies[guess][i] = score(game->guesses[guess], game->secrets[i], game->rules);
            brute->parts[guess * brute->reply_count + brute->replies[guess][i]] |= 1U << i;
        }
    if (game->restriction == HARD || game->restriction == CONSISTENT)
        list_barred_guesses(brute);
    return brute;
}

void brute_count_late(Brute *brute, int spare) {
    brute->counts_late = true;
    brute->spare = spare;
}

void brute_free(Brute *brute) {
    free(brute->after);
    free(brute->lists);
    free(brute->parts);
    free(brute->replies);
    free(brute);
}

Set brute_everything(const Brute *brute) {
    return (Set)((UINT64_C(1) << brute->game->secret_count) - 1);
}

Set brute_part(Brute *brute, Set set, int guess, Reply reply) {
    const Set part = set_without(set, ~brute->parts[guess * brute->reply_count + reply]);
    return part && brute->lists ? (uint32_t)part | number_after(brute, part, guess) << BRUTE_SECRETS
                                : part;
}

Total brute_weight(const Brute *brute, Set set) {
    Total weight = 0;
    for (; set_size(set); set &= set - 1)
        weight += game_weight(brute->game, set_first(set));
    return weight;
}

/* The reply of the set's first secret. */
static Reply first_reply(const Brute *brute, Set set, int guess) {
    return brute->replies[guess][set_first(set)];
}

static bool can_win(const Brute *brute, Set set, int guess) {
    return set & brute->parts[guess * brute->reply_count + reply_win(brute->game->rules)];
}

bool brute_allows(const Brute *brute, Set set, int guess) {
    if (brute->lists)
        return !(brute->lists[set >> BRUTE_SECRETS].barred[guess / 64] >> guess % 64 & 1);
    return brute->game->restriction == UNRESTRICTED || can_win(brute, set, guess);
}

static Total cost_of_finishing(const Brute *brute, Set set, int cap) {
    return brute->counts_late && cap < brute->spare ? brute_weight(brute, set) : 0;
}

Total brute_total_in_turn(Brute *brute, Set set, const int *guesses, int count, int cap) {
    if (!count)
        return brute_total(brute, set, cap);
    const int guess = *guesses;
    Total total = cap <= 0 ? BRUTE_NONE : brute->counts_late ? 0 : brute_weight(brute, set);
    if (brute->game->goal == GOAL_HIT) {
        const uint32_t won =
            brute->parts[guess * brute->reply_count + reply_win(brute->game->rules)];
        total += cost_of_finishing(brute, set & won, cap - 1);
        set = set_without(set, won);
    }
    while (set && total < BRUTE_NONE) {
        const Set part = brute_part(brute, set, guess, first_reply(brute, set, guess));
        total += brute_total_in_turn(brute, part, guesses + 1, set_size(part) > 1 ? count - 1 : 0,
                                     cap - 1);
        set = set_without(set, (uint32_t)part);
    }
    return total < BRUTE_NONE ? total : BRUTE_NONE;
}

Total brute_total_after(Brute *brute, Set set, int guess, int cap) {
    return brute_total_in_turn(brute, set, &guess, 1, cap);
}

static bool makes_progress(const Brute *brute, Set set, int guess) {
    const bool splits =
        set_without(set, brute->parts[guess * brute->reply_count + first_reply(brute, set, guess)]);
    return (splits || can_win(brute, set, guess)) && brute_allows(brute, set, guess);
}

Total brute_total(Brute *brute, Set set, int cap) {
    const int size = set_size(set);
    if (size == 1 && brute->game->goal == GOAL_IDENTIFY)
        return cost_of_finishing(brute, set, cap);
    /* Each query that makes progress removes a secret. */
    if (brute->counts_late && cap <= brute->spare - 1 && cap >= size)
        return brute_weight(brute, set);
    cap = cap < size || brute->counts_late ? cap : size;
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
