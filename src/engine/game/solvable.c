/* A policy exists if every secret may be guessed. Under `identify` with no restriction, it is
 * enough that each pair of secrets is separated by some guess, which this file decides without
 * scoring every guess against every secret. */
#include "engine/game/solvable.h"

#include <stdlib.h>

#include "engine/game/fingerprint.h"

/* A code has two features for each place: "this symbol is here" and "this symbol occurs for the
 * k-th time". Two codes share one of the first kind for each hit, and one of the second for each
 * matched symbol. A reply tells how many of each kind are shared (`counts`), how many of the first
 * (`hits`), or which are (`places`). */
enum { FEATURES = 2 * MAX_LENGTH * MAX_SYMBOLS };

static void list_features(Code code, int length, int features[][2]) {
    uint8_t seen[MAX_SYMBOLS];
    for (int place = 0; place < length; place++)
        seen[code_symbol(code, place)] = 0;
    for (int place = 0; place < length; place++) {
        int symbol = code_symbol(code, place);
        features[place][0] = place * MAX_SYMBOLS + symbol;
        features[place][1] = (MAX_LENGTH + seen[symbol]++) * MAX_SYMBOLS + symbol;
    }
}

/* A secret's fingerprint is a randomly weighted sum over its replies to all guesses. Secrets that
 * no guess separates therefore have the same fingerprint. Summing by feature avoids scoring each
 * pair. */
typedef struct {
    uint64_t fingerprint;
    Code secret;
} Marked;

static void mark_secrets(const Game *game, uint64_t *weights, Marked *marked) {
    int features[MAX_LENGTH][2];
    for (int i = 0; i < game->guess_count; i++) {
        list_features(game->guesses[i], game->rules.length, features);
        const uint64_t seed = fingerprint_of(game->guesses[i]).low;
        for (int kind = 0; kind < (game->rules.replies == REPLIES_HITS ? 1 : 2); kind++)
            for (int place = 0; place < game->rules.length; place++) {
                const int told = kind + (game->rules.replies == REPLIES_PLACES ? 2 * place : 0);
                weights[features[place][kind]] += scramble(seed + told);
            }
    }
    for (int i = 0; i < game->secret_count; i++) {
        marked[i] = (Marked){.secret = game->secrets[i]};
        list_features(game->secrets[i], game->rules.length, features);
        for (int place = 0; place < game->rules.length; place++)
            marked[i].fingerprint += weights[features[place][0]] + weights[features[place][1]];
    }
}

static int compare_marked(const void *left, const void *right) {
    const Marked *a = left;
    const Marked *b = right;
    if (a->fingerprint != b->fingerprint)
        return a->fingerprint < b->fingerprint ? -1 : 1;
    return code_compare(&a->secret, &b->secret);
}

static bool separable(const Game *game, Code one, Code other) {
    for (const Code *guess = game->guesses; guess < game->guesses + game->guess_count; guess++)
        if (score(*guess, one, game->rules) != score(*guess, other, game->rules))
            return true;
    return false;
}

/* Equal fingerprints only nominate a pair; scoring decides. */
static hb_status check_pairs(const Game *game, const Marked *marked, hb_error *error) {
    const Marked *end = marked + game->secret_count;
    for (const Marked *a = marked; a < end; a++)
        for (const Marked *b = a + 1; b < end && b->fingerprint == a->fingerprint; b++)
            if (!separable(game, a->secret, b->secret))
                return FAIL(error, "no policy exists: no guess separates the secrets %s and %s",
                            game_code_name(game, a->secret).text,
                            game_code_name(game, b->secret).text);
    return HB_OK;
}

static hb_status check_separable(const Game *game, hb_error *error) {
    Marked *marked = malloc(game->secret_count * sizeof *marked);
    uint64_t *weights = calloc(FEATURES, sizeof *weights);
    hb_status status = marked && weights ? HB_OK : OUT_OF_MEMORY(error);
    if (!status) {
        mark_secrets(game, weights, marked);
        qsort(marked, game->secret_count, sizeof *marked, compare_marked);
        status = check_pairs(game, marked, error);
    }
    free(weights);
    free(marked);
    return status;
}

hb_status game_check_solvable(const Game *game, hb_error *error) {
    const Code missing = game_first_unguessable(game);
    if (missing == NO_CODE)
        return HB_OK;
    if (game->goal == GOAL_IDENTIFY && game->restriction == UNRESTRICTED)
        return check_separable(game, error);
    if (game->goal == GOAL_IDENTIFY)
        return FAIL(error,
                    "--hard and --consistent need every secret among the guesses (%s), and %s "
                    "is not: the replies could bar all that tell it from another",
                    game->name.guesses, game_code_name(game, missing).text);
    return FAIL(error,
                "no policy exists: the secret %s cannot be hit, because it is not among the "
                "guesses (%s)",
                game_code_name(game, missing).text, game->name.guesses);
}
