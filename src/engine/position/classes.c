#include "engine/position/classes.h"

#include <stdlib.h>
#include <string.h>

#include "engine/position/allowed.h"
#include "engine/position/stabiliser.h"

int class_list(const Symmetries *symmetries, const Group *group, int guess, bool *seen,
               GuessIndex *members, Symmetry *ways) {
    int count = 1;
    members[0] = (GuessIndex)guess;
    seen[guess] = true;
    if (ways)
        ways[0] = symmetry_identity();
    for (int from = 0; from < count; from++)
        for (const Symmetry *step = group->generators; step < group->generators + group->count;
             step++) {
            const int image = guess_image(symmetries, step, members[from]);
            if (seen[image])
                continue;
            seen[image] = true;
            if (ways)
                ways[count] = symmetry_then(&ways[from], step);
            members[count++] = (GuessIndex)image;
        }
    return count;
}

/* The guess is the lowest wanted member. If another member is lower, the class is listed again for
 * the ways from that one. */
static void add_class(const Symmetries *symmetries, int guess, const bool *is_wanted,
                      bool only_lowest, bool *seen, Classes *classes) {
    Class class = {.guess = guess, .first = classes->member_count};
    GuessIndex *members = classes->members + class.first;
    Symmetry *ways = classes->ways ? classes->ways + class.first : NULL;
    class.size = class_list(symmetries, &classes->group, guess, seen, members, ways);
    for (int i = 0; i < class.size; i++)
        class.guess = min_int(class.guess, (int)members[i]);
    if (class.guess != guess) {
        for (int i = 0; i < class.size; i++)
            seen[members[i]] = false;
        class_list(symmetries, &classes->group, class.guess, seen, members, ways);
    }
    for (int i = 0; i < class.size; i++) {
        members[class.count] = members[i];
        if (ways)
            ways[class.count] = ways[i];
        if (only_lowest ? (int)members[i] == guess : is_wanted[members[i]])
            class.count++;
    }
    classes->member_count += class.count;
    classes->items[classes->count++] = class;
}

/* The position's symmetries keep only the guesses that it allows, so the others count as seen. */
static void mark_guesses(const Position *position, WantedGuesses wanted, Column *spare,
                         bool *is_wanted, bool *seen) {
    memset(seen, true, position_game(position)->guess_count);
    for (int i = position_allowed(position, spare); i-- > 0;) {
        const int guess = position->table->guess_of[spare[i]];
        seen[guess] = false;
        is_wanted[guess] =
            !wanted.guesses && (!wanted.only_telling || column_tells(position, spare[i]));
    }
    for (int i = 0; wanted.guesses && i < wanted.count; i++)
        is_wanted[game_find_guess(position_game(position), wanted.guesses[i])] = true;
}

/* False if out of memory. */
static bool find_group(const Symmetries *symmetries, const Position *position, WantedGuesses wanted,
                       Group *group) {
    if (wanted.group)
        *group = *wanted.group;
    else
        position_group(symmetries, position, ALL_SYMMETRIES, group);
    for (int i = 0; i < wanted.unmoved.count; i++)
        if (!group_keep_guess(symmetries, group,
                              game_find_guess(position_game(position), wanted.unmoved.items[i])))
            return false;
    return true;
}

bool classes_find(const Symmetries *symmetries, const Position *position, WantedGuesses wanted,
                  Classes *classes) {
    const size_t guesses = position_game(position)->guess_count;
    *classes = (Classes){.items = malloc(guesses * sizeof(Class)),
                         .members = malloc(guesses * sizeof(GuessIndex)),
                         .ways = wanted.with_ways ? malloc(guesses * sizeof(Symmetry)) : NULL};
    Column *spare = calloc(guesses, sizeof *spare + 2 * sizeof(bool));
    if (!spare || !classes->items || !classes->members || (wanted.with_ways && !classes->ways) ||
        !find_group(symmetries, position, wanted, &classes->group)) {
        free(spare);
        return false;
    }
    bool *is_wanted = (bool *)(spare + guesses);
    bool *seen = is_wanted + guesses;
    mark_guesses(position, wanted, spare, is_wanted, seen);
    for (size_t guess = 0; guess < guesses; guess++)
        if (!seen[guess] && is_wanted[guess])
            add_class(symmetries, (int)guess, is_wanted, wanted.only_lowest, seen, classes);
    free(spare);
    return true;
}

void classes_clear(Classes *classes) {
    free(classes->items);
    free(classes->members);
    free(classes->ways);
}
