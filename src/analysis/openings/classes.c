#include "analysis/openings/classes.h"

#include <stdlib.h>

#include "game/orbits.h"

static void mark_wanted(const Game *game, const OpeningsRequest *request, bool *wanted) {
    for (int guess = 0; guess < game->guess_count; guess++)
        wanted[guess] = !request->firsts;
    for (int i = 0; request->firsts && i < request->first_count; i++)
        wanted[code_find(game->guesses, game->guess_count, request->firsts[i])] = true;
}

static void add_class(const GuessIndex *index, const Group *group, int guess, const bool *wanted,
                      bool *seen, Classes *classes) {
    Class class = {.guess = guess, .first = classes->member_count};
    uint16_t *members = classes->members + class.first;
    Symmetry *ways = classes->ways + class.first;
    const int size = orbit_list(index, group, guess, seen, members, ways);
    for (int i = 0; i < size; i++)
        if (wanted[members[i]]) {
            members[class.count] = members[i];
            ways[class.count++] = ways[i];
        }
    classes->member_count += class.count;
    if (class.count)
        classes->items[classes->count++] = class;
}

hb_status classes_find(const Search *search, const OpeningsRequest *request, Classes *classes,
                       hb_error *error) {
    const Game *game = search_game(search);
    const Position root = search_root(search);
    const size_t guesses = game->guess_count;
    *classes = (Classes){.items = malloc(guesses * sizeof(Class)),
                         .members = malloc(guesses * sizeof(uint16_t)),
                         .ways = malloc(guesses * sizeof(Symmetry))};
    bool *wanted = calloc(2 * guesses, sizeof *wanted);
    GuessIndex *index = guess_index_create(game);
    if (!index || !classes->items || !classes->members || !classes->ways || !wanted) {
        free(wanted);
        free(index);
        return OUT_OF_MEMORY(error);
    }
    bool *seen = wanted + guesses;
    mark_wanted(game, request, wanted);
    Group group;
    symmetry_group(game, symmetry_is_free(game), game->secrets, game->secret_count, &group);
    for (int guess = 0; guess < game->guess_count; guess++)
        if (!seen[guess] && (!request->skip_useless || guess_tells(search, &root, guess)))
            add_class(index, &group, guess, wanted, seen, classes);
    free(wanted);
    free(index);
    return HB_OK;
}

void classes_clear(Classes *classes) {
    free(classes->items);
    free(classes->members);
    free(classes->ways);
    *classes = (Classes){0};
}
