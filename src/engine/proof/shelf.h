/* The small cores that have been written, for later steps to use. All threads share it. */
#pragma once

#include "engine/game/restriction.h"
#include "engine/position/position.h"

typedef struct {
    Features clues; /* that hard mode asked for where it was proved, of its first secret */
    int number;     /* in the certificate */
    int cap;
    int count;
    SecretIndex secrets[];
} Shelved;

typedef struct Shelf Shelf;

/* NULL if out of memory. */
Shelf *shelf_create(size_t bytes);
void shelf_free(Shelf *shelf);

/* A full shelf takes no more, which makes the certificate longer and nothing else. */
void shelf_add(Shelf *shelf, const Position *core, int cap, int number);

/* The core at this place, or NULL if there is none yet. The first place is 0; it moves on. */
const Shelved *shelf_next(const Shelf *shelf, size_t *place);
