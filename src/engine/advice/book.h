/* The policies of results/, compiled in. */
#pragma once

#include "engine/advice/brief.h"

typedef struct {
    const char *secrets;
    const char *guesses;
    Goal goal;
    Strategy strategy;
    bool proven; /* with no option that narrowed the search */
    Figures figures;
    int move_count;
    const int *moves; /* as in plan.h, each an index of the game's guesses; NULL ends the book */
} BookPage;

/* The build generates it with solver/generate_book.c, which links the engine. So the engine never
 * names it, and takes it as an argument. */
extern const BookPage BOOK[];

/* The moves of the best policy that the book has for the brief, and whether it is proven best for
 * that aim and cap. There are none if it lacks the game. The caller frees `moves->codes`. */
hb_status book_look_up(const BookPage *book, const Brief *brief, CodeList *moves, bool *proven,
                       hb_error *error);
