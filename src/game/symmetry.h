/* Renaming symbols and reordering places changes no reply. So a renaming that maps the guesses
 * onto themselves turns any policy for a set of secrets into an equally good one for its image. */
#pragma once

#include "game/fingerprint.h"
#include "game/game.h"

/* Places come first, then symbols. */
enum { MAX_POINTS = MAX_LENGTH + MAX_SYMBOLS };

typedef struct {
    uint8_t image[MAX_POINTS];
} Symmetry;

Symmetry symmetry_identity(void);
Symmetry symmetry_then(const Symmetry *first, const Symmetry *second);

static inline Code symmetry_apply(const Symmetry *symmetry, Code code, int length) {
    Code image = 0;
    for (int place = 0; place < length; place++)
        image |= code_with(symmetry->image[MAX_LENGTH + code_symbol(code, place)] - MAX_LENGTH,
                           symmetry->image[place]);
    return image;
}

/* Each generator joins two orbits of points, so there are fewer of them than points. */
typedef struct {
    Symmetry generators[MAX_POINTS];
    int count;
} Group;

/* Whether every renaming keeps the game's guesses. */
bool symmetry_is_free(const Game *game);

/* The renamings that keep `secrets`, their weights and the game's guesses: all of them, unless
 * finding them takes over a fixed number of steps. `free` is `symmetry_is_free`. */
void symmetry_group(const Game *game, bool free, const Code *secrets, int count, Group *group);

/* Two places, or two symbols, are of one kind if exchanging them keeps the guesses. Then so does
 * every renaming within the kinds, so a search need never look at the guesses again. */
typedef struct {
    uint8_t of[MAX_POINTS]; /* the lowest point of the kind */
    bool any_alike;
} Kinds;

Kinds symmetry_kinds(const Game *game);

/* The renamings within the kinds that keep `secrets` and their weights, as far as they are found in
 * about this many passes over the codes. */
void symmetry_group_within(const Game *game, const Kinds *kinds, const Code *secrets, int count,
                           int rounds, Group *group);

/* The fingerprint of an image of `secrets`, chosen so that sets that are images of each other
 * nearly always get the same one. Unless it is NULL, `way` gets the renaming that makes it. Only
 * for games where every renaming is allowed, and it takes no heed of weights. */
Fingerprint symmetry_canonical(const Game *game, const Code *secrets, int count, Symmetry *way);

/* The same for any game, with an image by a renaming within the kinds. */
Fingerprint symmetry_canonical_within(const Game *game, const Kinds *kinds, const Code *secrets,
                                      int count);
