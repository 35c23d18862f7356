/* A problem's test file: a secret a line. It is read as the generated interactors read it. */
#pragma once

#include "engine/game/game.h"

typedef struct {
    int *secrets; /* indices into the game's, which may repeat */
    int count;
} Cases;

/* Whatever the status, the caller frees `cases->secrets`. */
hb_status cases_read(const Game *game, const char *path, Cases *cases, hb_error *error);

hb_status cases_add(Cases *cases, int secret, hb_error *error);

/* Whether each of the game's secrets is among them. False too if out of memory. */
bool cases_cover(const Cases *cases, const Game *game);
