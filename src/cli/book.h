/* The proven policies of results/, compiled in. */
#pragma once

#include "format/moves.h"
#include "policy/strategy.h"

typedef struct {
    const char *secrets;
    const char *guesses;
    Goal goal;
    const char *strategy;
    const Move *moves; /* NULL ends the book */
} BookPage;

/* The build generates the definition by running solver/generate_book.c. */
extern const BookPage BOOK[];

/* `*policy` is NULL where the book does not have this game, on whatever board. */
hb_status book_policy(const Game *game, Strategy strategy, Policy **policy, hb_error *error);
