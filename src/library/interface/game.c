#include "files/output/changeover.h"
#include "library/game_choice.h"
#include "library/interface/interface.h"

static void keep_note(void *result, const char *line) {
    result_append(result, &result_attachments(result)->notes, line);
}

static hb_status check_input(const char *role, const char *path, hb_error *error) {
    (void)role;
    return changeover_check(path, error);
}

Listener result_listener(void *result) {
    return (Listener){keep_note, result, check_input};
}

const char *const *hb_notes(const void *game_or_policy) {
    static const char *const NONE[] = {NULL};
    const char *const *notes = result_attachments(game_or_policy)->notes;
    return notes ? notes : NONE;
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
    hb_status status = made ? game_choice_read(options, result_listener(made), &read, error)
                            : OUT_OF_MEMORY(error);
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
