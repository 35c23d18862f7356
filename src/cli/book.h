/* The policies of results/, compiled in. */
#pragma once

#include "dialogue/search_advisor.h"

typedef struct {
    const char *secrets;
    const char *guesses;
    Goal goal;
    Strategy strategy;
    bool proven;
    Figures figures;
    const int *moves; /* guesses, in the order in which `policy_build` asks; NULL ends the book */
} BookPage;

/* The build generates the definition by running solver/generate_book.c. */
extern const BookPage BOOK[];

/* Gives the brief the best policy that the book has for its game, on whatever board, and for its
 * aim and cap. It may have none. */
hb_status book_consult(Brief *brief, hb_error *error);
