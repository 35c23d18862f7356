#include "game/orbits.h"

#include <stdlib.h>
#include <string.h>

struct GuessIndex {
    const Game *game;
    int shift;
    uint32_t mask;
    int32_t slots[]; /* open addressing; -1 where empty */
};

static uint32_t slot_of(const GuessIndex *index, Code code) {
    uint32_t slot = (uint32_t)(scramble(code) >> index->shift);
    while (index->slots[slot] >= 0 && index->game->guesses[index->slots[slot]] != code)
        slot = (slot + 1) & index->mask;
    return slot;
}

GuessIndex *guess_index_create(const Game *game) {
    int bits = 2;
    while (1 << bits < 4 * game->guess_count)
        bits++;
    GuessIndex *index = malloc(sizeof *index + (sizeof(int32_t) << bits));
    if (!index)
        return NULL;
    *index = (GuessIndex){.game = game, .shift = 64 - bits, .mask = (1U << bits) - 1};
    memset(index->slots, -1, sizeof(int32_t) << bits);
    for (int guess = 0; guess < game->guess_count; guess++)
        index->slots[slot_of(index, game->guesses[guess])] = guess;
    return index;
}

int guess_index_find(const GuessIndex *index, Code code) {
    return index->slots[slot_of(index, code)];
}

int orbit_list(const GuessIndex *index, const Group *group, int guess, bool *seen,
               uint16_t *members, Symmetry *ways) {
    const Game *game = index->game;
    int count = 1;
    members[0] = (uint16_t)guess;
    seen[guess] = true;
    if (ways)
        ways[0] = symmetry_identity();
    for (int from = 0; from < count; from++)
        for (const Symmetry *step = group->generators; step < group->generators + group->count;
             step++) {
            Code code = symmetry_apply(step, game->guesses[members[from]], game->rules.length);
            int image = guess_index_find(index, code);
            if (seen[image])
                continue;
            seen[image] = true;
            if (ways)
                ways[count] = symmetry_then(&ways[from], step);
            members[count++] = (uint16_t)image;
        }
    return count;
}
