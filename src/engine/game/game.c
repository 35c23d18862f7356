#include "engine/game/game.h"

#include <stdlib.h>
#include <string.h>

#include "engine/game/history.h"
#include "engine/game/restriction.h"
#include "engine/system/ascii.h"

void code_list_sort(CodeList *list) {
    qsort(list->codes, list->count, sizeof(Code), code_compare);
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (i == 0 || list->codes[i] != list->codes[kept - 1])
            list->codes[kept++] = list->codes[i];
    list->count = kept;
}

void game_free(Game *game) {
    if (!game)
        return;
    if (game->guesses != game->secrets)
        free(game->guesses);
    free(game->secrets);
    free(game->weights);
    free(game);
}

Total game_total_weight(const Game *game) {
    Total sum = 0;
    for (int i = 0; i < game->secret_count; i++)
        sum += game_weight(game, i);
    return sum;
}

Code game_first_unguessable(const Game *game) {
    for (int i = 0, guess = 0; game->guesses != game->secrets && i < game->secret_count; i++) {
        while (guess < game->guess_count - 1 && game->guesses[guess] < game->secrets[i])
            guess++;
        if (game->guesses[guess] != game->secrets[i])
            return game->secrets[i];
    }
    return NO_CODE;
}

hb_status game_after(const Game *game, const Step *steps, int count, Game **rest, hb_error *error) {
    Game *after = malloc(sizeof *after);
    if (!after)
        return OUT_OF_MEMORY(error);
    *after = *game;
    after->secrets = malloc(game->secret_count * sizeof(Code));
    after->guesses = malloc(game->guess_count * sizeof(Code));
    after->weights = game->weights ? malloc(game->secret_count * sizeof(Total)) : NULL;
    if (!after->secrets || !after->guesses || (game->weights && !after->weights)) {
        game_free(after);
        return OUT_OF_MEMORY(error);
    }
    after->secret_count = 0;
    for (int i = 0; i < game->secret_count; i++) {
        if (!history_fits(steps, count, game->secrets[i], game->rules))
            continue;
        if (game->weights)
            after->weights[after->secret_count] = game->weights[i];
        after->secrets[after->secret_count++] = game->secrets[i];
    }
    if (after->secret_count == 0) {
        game_free(after);
        return DENY(error, "no secret fits these replies");
    }
    after->guess_count = 0;
    for (int i = 0; i < game->guess_count; i++)
        if (game_allows(game, steps, count, game->guesses[i]))
            after->guesses[after->guess_count++] = game->guesses[i];
    *rest = after;
    return HB_OK;
}

bool game_name_equal(const GameName *left, const GameName *right) {
    return strcmp(left->secrets, right->secrets) == 0 &&
           strcmp(left->guesses, right->guesses) == 0 && left->goal == right->goal &&
           alphabet_equal(&left->alphabet, &right->alphabet);
}

const char *goal_name(Goal goal) {
    return goal == GOAL_HIT ? "hit" : "identify";
}

hb_status goal_parse(const char *text, Goal *goal, hb_error *error) {
    *goal = equal_in_any_case(text, goal_name(GOAL_HIT)) ? GOAL_HIT : GOAL_IDENTIFY;
    if (!equal_in_any_case(text, goal_name(*goal)))
        return FAIL(error, "unknown goal '%.40s': it is identify or hit", text);
    return HB_OK;
}
