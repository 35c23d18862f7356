#include <string.h>

#include "engine/system/array.h"
#include "library/library.h"

static hb_status read_date_order(const char *text, int *order, hb_error *error) {
    static const char *const ORDERS[] = {"mdy", "dmy", "ymd"}; /* as WrittenOrder */
    for (int i = 0; text && i < COUNT_OF(ORDERS); i++)
        *order = strcmp(text, ORDERS[i]) == 0 ? i + 1 : *order;
    return text && !*order ? FAIL(error, "--date-order is mdy, dmy or ymd, not '%s'", text) : HB_OK;
}

hb_status game_read_options(hb_game *game, const hb_game_options *given, GameOptions *options,
                            hb_error *error) {
    if ((given->secret_list && given->secrets_file) || (given->weights && given->weights_file) ||
        (given->exclude_list && given->exclude_file))
        return FAIL(error, "a list is given twice, in a file and in an array");
    const bool is_pool = !given->guesses || game_is_pool(given->guesses) || given->guess_list;
    *options = (GameOptions){
        .listener = result_listener(game),
        .spec = {.preset = given->game,
                 .pool = is_pool ? given->guesses : NULL,
                 .goal = given->goal,
                 .replies = given->replies,
                 .length = given->length,
                 .symbols = given->symbols,
                 .day_first = given->day_first,
                 .no_leading_zero = given->no_leading_zero,
                 .hard = given->hard,
                 .consistent = given->consistent},
        .secrets_path = given->secret_list ? "the list of secrets" : given->secrets_file,
        .guesses_path = given->guess_list ? "the list of guesses"
                        : is_pool         ? NULL
                                          : given->guesses,
        .weights_path = given->weights ? "the list of weights" : given->weights_file,
        .exclude_path = given->exclude_list ? "the list to exclude" : given->exclude_file,
        .exclude_texts = given->exclude_list,
        .secret_texts = given->secret_list,
        .guess_texts = given->guess_list,
        .weight_rows = given->weights,
        .decimal_weights = given->decimal_weights,
        .reading = {.column = given->column,
                    .weight_column = given->weight_column,
                    .guess_column = given->guess_column,
                    .no_header = given->no_header,
                    .skip_unfit = given->skip_unfit},
        .alphabet = PLAIN_ALPHABET,
        .given = true};
    if (given->alphabet && alphabet_parse(given->alphabet, &options->alphabet, error))
        return HB_ERROR;
    return read_date_order(given->date_order, &options->reading.date_order, error);
}

static void clear_game(void *result) {
    hb_game *game = result;
    if (game->idle)
        session_free(*game->idle);
    table_free(game->table);
    game_free(game->game);
}

hb_game *game_begin(void) {
    return result_create(sizeof(hb_game), NULL, clear_game);
}

static hb_description describe(hb_game *owner) {
    const Game *game = owner->game;
    const int count = reply_win(game->rules) + 1;
    const char **replies = result_add(owner, count, sizeof *replies);
    for (int i = 0; replies && i < count; i++)
        replies[i] = result_text(owner, reply_text((Reply)i, game->rules).text);
    return (hb_description){.name = game->name.secrets,
                            .pool = game->name.guesses,
                            .goal = goal_name(game->goal),
                            .alphabet =
                                result_text(owner, alphabet_text(&game->name.alphabet).text),
                            .length = game->rules.length,
                            .symbols = game->symbols,
                            .secrets = game->secret_count,
                            .guesses = game->guess_count,
                            .weighted = game_name_is_weighted(&game->name),
                            .reply_count = count,
                            .replies = replies};
}

hb_game *game_hand_over(hb_game *game, hb_status *status, hb_error *error) {
    if (game && !*status) {
        game->description = describe(game);
        game->idle = result_add(game, 1, sizeof *game->idle);
        game->table = table_of_game(game->game, &PORTABLE_KERNEL, COLUMNS_BY_CODE);
        *status = game->table ? HB_OK : OUT_OF_MEMORY(error);
    }
    return result_hand_over(game, status, error);
}

hb_status hb_game_create(const hb_game_options *options, hb_game **game, hb_error *error) {
    hb_game *made = game_begin();
    GameOptions read;
    hb_status status = made ? game_read_options(made, options, &read, error) : OUT_OF_MEMORY(error);
    status = status ? status : game_from_options(&read, &made->game, error);
    *game = game_hand_over(made, &status, error);
    return status;
}

const hb_description *hb_game_describe(const hb_game *game) {
    return &game->description;
}

hb_status hb_game_replies(const hb_game *game, int secret, unsigned short *replies,
                          hb_error *error) {
    const Game *played = game->game;
    if (secret < 0 || secret >= played->secret_count)
        return FAIL(error, "there is no secret %d: the game has %d", secret, played->secret_count);
    for (int i = 0; i < played->guess_count; i++)
        replies[i] = score(played->guesses[i], played->secrets[secret], played->rules);
    return HB_OK;
}

/* The cache goes at once, though a policy or a position may keep the rest. */
void hb_game_free(hb_game *game) {
    if (game)
        session_free(atomic_exchange(game->idle, NULL));
    hb_free(game);
}
