#include <stdlib.h>

#include "format/read/listed_game.h"
#include "library/library.h"

/* As in a file of weights, rows for one code add up, and those for no secret are left out. `sums`
 * starts at -1, for no row. */
static hb_status add_weight(const Game *game, const hb_weight *row, Total *sums, hb_error *error) {
    Code code = NO_CODE;
    if (code_read(&game->name.alphabet, row->code, game->rules.length, MAX_SYMBOLS, &code, error))
        return HB_ERROR;
    const int secret = code_find(game->secrets, game->secret_count, code);
    if (secret < 0)
        return HB_OK;
    const Total sum = sums[secret] < 0 ? 0 : sums[secret];
    if (row->weight < 0 || row->weight > MAX_TOTAL_WEIGHT - sum)
        return FAIL(error, "the weight of %s is negative, or past the limit of 2^48", row->code);
    sums[secret] = sum + row->weight;
    return HB_OK;
}

static hb_status weigh(Game *game, const hb_weight *rows, hb_error *error) {
    Total *sums = malloc(game->secret_count * sizeof *sums);
    if (!sums)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < game->secret_count; i++)
        sums[i] = -1;
    hb_status status = HB_OK;
    for (; rows->code && !status; rows++)
        status = add_weight(game, rows, sums, error);
    for (int i = 0; i < game->secret_count && !status; i++)
        if (sums[i] < 0)
            status = FAIL(error, "the secret %s has no weight",
                          game_code_name(game, game->secrets[i]).text);
    if (!status)
        status = game_set_weights(game, sums, error);
    free(sums);
    return status;
}

static hb_status read_game(const hb_game_options *options, Game **game, hb_error *error) {
    Alphabet alphabet = PLAIN_ALPHABET;
    if (options->alphabet && alphabet_parse(options->alphabet, &alphabet, error))
        return HB_ERROR;
    List secrets = {.path = options->secret_list ? "the list of secrets" : NULL,
                    .texts = options->secret_list};
    List guesses = {.path = options->guess_list ? "the list of guesses" : NULL,
                    .texts = options->guess_list};
    const GameSpec spec = {.preset = options->game,
                           .pool = options->guesses,
                           .goal = options->goal,
                           .replies = options->replies,
                           .alphabet = alphabet.count ? &alphabet : NULL,
                           .length = options->length,
                           .symbols = options->symbols,
                           .day_first = options->day_first,
                           .no_leading_zero = options->no_leading_zero,
                           .hard = options->hard,
                           .consistent = options->consistent};
    const bool failed = game_from_lists(spec, &secrets, &guesses, false, game, error) ||
                        (options->weights && weigh(*game, options->weights, error));
    free(secrets.codes.codes);
    free(guesses.codes.codes);
    return failed ? HB_ERROR : HB_OK;
}

static void clear_game(void *result) {
    hb_game *game = result;
    if (game->idle)
        session_free(*game->idle);
    table_free(game->table);
    game_free(game->game);
}

hb_status hb_game_create(const hb_game_options *options, hb_game **game, hb_error *error) {
    hb_game *made = result_create(sizeof *made, NULL, clear_game);
    hb_status status = made ? read_game(options, &made->game, error) : OUT_OF_MEMORY(error);
    if (!status && !((made->idle = result_add(made, 1, sizeof *made->idle)) &&
                     (made->table = table_of_game(made->game, &PORTABLE_KERNEL, COLUMNS_BY_CODE))))
        status = OUT_OF_MEMORY(error);
    *game = result_hand_over(made, &status, error);
    return status;
}

/* The cache goes at once, though a policy or a position may keep the rest. */
void hb_game_free(hb_game *game) {
    if (game)
        session_free(atomic_exchange(game->idle, NULL));
    hb_free(game);
}
