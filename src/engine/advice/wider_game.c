#include "engine/advice/wider_game.h"

#include <stdlib.h>
#include <string.h>

#include "engine/game/date.h"
#include "engine/game/name.h"
#include "engine/system/minmax.h"

/* Any code may be guessed, since the game's own guesses may not tell every date from the rest. */
static hb_status create_of_dates(const Game *game, DateOrder order, const CodeList *dates,
                                 Game **wider, hb_error *error) {
    const GameSpec spec = {.pool = "all",
                           .goal = goal_name(game->goal),
                           .replies = replies_name(game->rules.replies),
                           .day_first = order == DAY_FIRST,
                           .hard = game->restriction == HARD,
                           .consistent = game->restriction != HARD && game->restriction,
                           .listed_dates = true,
                           .secret_list = dates};
    return game_create(&spec, wider, error);
}

/* It takes the secrets from the list. They can all be guessed, so the game can be won. */
static hb_status create_of_guesses(const Game *game, CodeList *secrets, Game **wider,
                                   hb_error *error) {
    Game *made = malloc(sizeof *made);
    Code *guesses = malloc(game->guess_count * sizeof *guesses);
    if (!made || !guesses) {
        free(made);
        free(guesses);
        return OUT_OF_MEMORY(error);
    }
    *made = *game;
    made->guesses = memcpy(guesses, game->guesses, game->guess_count * sizeof *guesses);
    made->secrets = secrets->codes;
    made->secret_count = secrets->count;
    made->weights = NULL;
    secrets->codes = NULL;
    name_secrets(made, NULL); /* or the book would take it for the first game */
    *wider = made;
    return HB_OK;
}

hb_status wider_game_create(const Game *game, Widening widening, Codes denied, Game **wider,
                            hb_error *error) {
    CodeList secrets = {malloc(max_int(game->guess_count, DAYS_IN_LEAP_YEAR) * sizeof(Code)),
                        .length = game->rules.length};
    if (!secrets.codes)
        return OUT_OF_MEMORY(error);
    secrets.count = widened_secrets(game, widening, denied, NULL, 0, secrets.codes);
    code_list_sort(&secrets);
    const hb_status status =
        secrets.count == 0 ? DENY(error, "there is no wider game")
        : widening == OTHER_GUESSES
            ? create_of_guesses(game, &secrets, wider, error)
            : create_of_dates(game, widened_order(game, widening), &secrets, wider, error);
    free(secrets.codes);
    return status;
}
