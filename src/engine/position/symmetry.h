/* Renaming symbols and reordering places changes no reply. So a renaming that maps the guesses
 * onto themselves turns any policy for a position into an equally good one for its image. */
#pragma once

#include "engine/position/position.h"

/* Places come first, then symbols. So that a word has a bit for each point, only the first symbols
 * are ever renamed. */
enum { MAX_POINTS = 64, RENAMED_SYMBOLS = MAX_POINTS - MAX_LENGTH };

typedef struct {
    uint8_t image[MAX_POINTS];
} Symmetry;

Symmetry symmetry_identity(void);
Symmetry symmetry_then(const Symmetry *first, const Symmetry *second);

static inline int symbol_image(const Symmetry *symmetry, int symbol) {
    return symbol < RENAMED_SYMBOLS ? symmetry->image[MAX_LENGTH + symbol] - MAX_LENGTH : symbol;
}

static inline Code apply_to_half(const Symmetry *symmetry, Code code, const int length) {
    uint64_t half = 0;
    for (int place = 0; place < length; place++)
        half |= (uint64_t)symbol_image(symmetry, code_symbol(code, place))
                << shift_in_half(symmetry->image[place]);
    return (Code)half << 64;
}

static inline Code symmetry_apply(const Symmetry *symmetry, Code code, int length) {
    if (length <= HALF_LENGTH)
        return length == 4 ? apply_to_half(symmetry, code, 4)
                           : apply_to_half(symmetry, code, length);
    Code image = 0;
    for (int place = 0; place < length; place++)
        image |=
            code_with(symbol_image(symmetry, code_symbol(code, place)), symmetry->image[place]);
    return image;
}

/* Each generator joins two orbits of points, so there are fewer of them than points. */
typedef struct {
    Symmetry generators[MAX_POINTS];
    int count;
} Group;

/* What is known once and for all about the renamings of a game's guesses. */
typedef struct {
    const Game *game;
    bool all_keep_guesses;
    /* Two places, or two symbols, are of one kind if exchanging them keeps the guesses. Then so
     * does every renaming within the kinds. A kind is known by its lowest point. */
    uint8_t kind[MAX_POINTS];
    bool any_alike;
    /* From a code to its guess, with NO_GUESS in the empty slots. Where codes are dense, a code's
     * slot is its number, in which each place has a worth. Otherwise this is a hash table. */
    bool dense;
    int worth[MAX_LENGTH];
    int slot_bits;
    int32_t slots[];
} Symmetries;

/* NULL if out of memory. Free it with `free`. */
Symmetries *symmetries_create(const Game *game);

/* The symmetry must keep the guesses. */
int guess_image(const Symmetries *symmetries, const Symmetry *symmetry, int guess);

/* The renamings that keep the position, its weights and the game's guesses. With a number of
 * `rounds`, it looks only within the kinds, and makes about that many passes over the secrets.
 * ALL_SYMMETRIES also reads the guesses, and finds all unless that takes over a fixed number of
 * steps.
 */
enum { ALL_SYMMETRIES = -1 };
void position_group(const Symmetries *symmetries, const Position *position, int rounds,
                    Group *group);

/* The key of one image of the position within the kinds, chosen so that positions that are images
 * of each other nearly always get the same. It takes no heed of weights. `way` gets the renaming.
 */
Fingerprint position_canonical(const Symmetries *symmetries, const Position *position,
                               Symmetry *way);
