/* The secrets that a game in progress has left, in the order in which a person wants them. */
#pragma once

#include "dialogue/screen.h"

typedef struct {
    Code *codes; /* the likeliest first, and otherwise sorted */
    int count;
    Total weight;
} SecretsLeft;

/* `left->codes` must have room for all secrets. `denied`, which may be NO_CODE, is left out. */
void secrets_left_find(const Game *game, const Step *steps, int count, Code denied,
                       SecretsLeft *left);

bool secrets_left_hold(const SecretsLeft *left, Code code);

void sort_likeliest_first(const Game *game, Code *secrets, int count);

/* The answer to `list`. Under weights, each secret has its chance beside it. */
void say_position(const Screen *screen, const Step *steps, int count, const SecretsLeft *left);

/* Under weights, a line that names the likeliest. */
void say_likeliest(const Screen *screen, const SecretsLeft *left);
