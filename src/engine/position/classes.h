/* The classes into which a group of symmetries sorts a game's guesses. */
#pragma once

#include "engine/game/forced.h"
#include "engine/position/symmetry.h"

/* Lists the class of `guess`, itself first, and marks its members in `seen`. Returns their number.
 * Unless it is NULL, `ways` gets a symmetry that takes `guess` to each member. */
int class_list(const Symmetries *symmetries, const Group *group, int guess, bool *seen,
               GuessIndex *members, Symmetry *ways);

typedef struct {
    int guess; /* the lowest of the class, whether or not it is wanted */
    int first; /* of its wanted members, in the arrays below */
    int count;
    int size; /* of the whole class */
} Class;

typedef struct {
    Group group;
    Class *items; /* by their lowest wanted member */
    int count;
    int member_count;
    GuessIndex *members;
    Symmetry *ways; /* each takes its class's lowest guess to the member */
} Classes;

/* Zero means every guess that the position allows, without the ways. */
typedef struct {
    const Code *guesses; /* only these, which must be allowed */
    int count;
    bool only_telling;
    bool with_ways;
    Codes unmoved;      /* only symmetries that keep these guesses count */
    bool only_lowest;   /* of the wanted members of each class */
    const Group *group; /* all the position's symmetries, if they are known already */
} WantedGuesses;

/* Under all the position's symmetries. False if out of memory. Clear them in either case. */
bool classes_find(const Symmetries *symmetries, const Position *position, WantedGuesses wanted,
                  Classes *classes);
void classes_clear(Classes *classes);
