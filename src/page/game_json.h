/* A game and a policy, as the scripts of a page or a report get them. */
#pragma once

#include "engine/policy/policy.h"
#include "files/tables/json.h"

/* The Game of web/board/types.js. The lists of secrets and guesses, which only the engine needs,
 * are left out unless it is `playable`. */
json_t *game_json(const GameName *name, const Game *game, bool playable);

/* The moves of engine/advice/plan.h, as a string. */
json_t *moves_json(const Policy *policy);

/* A string that is printed piece by piece. */
typedef struct {
    FILE *stream;
    char *text;
    size_t size;
} Packed;

bool packed_open(Packed *packed);
json_t *packed_close(Packed *packed);

/* All the secrets, in the order in which a board lists them. */
json_t *likeliest_first_json(const Game *game);
