/* How arrays hold indices. Each must count up to MAX_CODES - 1. */
#pragma once

#include <stdint.h>

typedef int32_t SecretIndex; /* into the game's secrets */
typedef int32_t GuessIndex;  /* into the game's guesses */
typedef int32_t Row;         /* of a table of replies: one of its secrets */
typedef int32_t Column;      /* one of its guesses */

enum { NO_COLUMN = -1, NO_GUESS = -1 };
