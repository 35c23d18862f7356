/* A core is a small set of secrets that cannot be finished within some cap. No set is easier than a
 * subset of it, since a policy for the set serves the subset too. So a position that holds a core
 * has no policy within the core's cap. Nor has, within one query more, a guess that gives all of a
 * core one reply. */
#pragma once

#include "engine/game/restriction.h"
#include "engine/search/passes.h"

/* Under `possible` a subset allows fewer guesses, so it may be harder. Under `consistent` a core
 * would hold only after the very same guesses, and so never be of use again. */
static inline bool has_cores(const Game *game) {
    return game->restriction == UNRESTRICTED || game->restriction == HARD;
}

/* All the cores that the workers have found. Once full, it takes no more. NULL if out of memory. */
Cores *cores_create(size_t bytes);
void cores_free(Cores *cores);

enum { MOST_IN_CORE = MAX_SYMBOLS }; /* the largest family */

/* These rows of the position break the cap. */
void cores_add(Worker *worker, const Position *position, const Row *rows, int count, int cap);

typedef struct ListedCore ListedCore;

/* The known cores within one position. They are picked from those of the position above it. */
struct CoreList {
    CoreList *above;
    const Position *position;
    ListedCore *items;
    int count;
    int room;
    int least_cap; /* it passes over cores of a lower cap */
    bool begun;
    size_t seen; /* how far into the store it has looked */
    int used;    /* the items that have struck their guesses */
};

/* It costs nothing until it is used. Close these in the reverse of their order. */
void core_list_open(CoreList *list, Worker *worker, const Position *position);
void core_list_close(CoreList *list, Worker *worker);

bool holds_core(CoreList *list, Worker *worker, int cap);

/* Clears the bit of each guess that a core rules out within this cap. It uses only the cores that
 * are new since the last call, and returns whether there were any. */
bool strike_guesses(CoreList *list, Worker *worker, int cap, uint64_t *alive);

/* Clears the bit of each guess that gives all these rows one reply, and shares the `missing` clues
 * with the first. Returns whether there was any. The replies must be stored. */
bool strike_by_rows(Worker *worker, const ReplyTable *table, const Row *rows, int count,
                    Features missing, uint64_t *alive);

static inline bool any_alive(const ReplyTable *table, const uint64_t *alive) {
    size_t word = 0;
    while (word < table->width / 64 && !alive[word])
        word++;
    return word < table->width / 64;
}
