/* A symmetry may keep a guess although no generator does: 0123 is kept by exchanging two places
 * and their symbols together. Schreier's lemma gives generators for all of them: go from the guess
 * to a member of its class, take one step, and return by the usual way of the member reached. Those
 * are many, so Sims's filter thins them out. */
#include "engine/position/stabiliser.h"

#include <stdlib.h>

#include "engine/position/classes.h"

/* At [p][q], a symmetry that moves no point below p, and takes q to p. */
typedef struct {
    uint64_t filled[MAX_POINTS];
    Symmetry back[MAX_POINTS][MAX_POINTS];
} Filter;

static Symmetry inverse(const Symmetry *symmetry) {
    Symmetry back;
    for (int point = 0; point < MAX_POINTS; point++)
        back.image[symmetry->image[point]] = (uint8_t)point;
    return back;
}

static void filter_add(Filter *filter, Symmetry symmetry) {
    for (int point = 0; point < MAX_POINTS; point++) {
        const int image = symmetry.image[point];
        if (image == point)
            continue;
        if (!(filter->filled[point] >> image & 1)) {
            filter->filled[point] |= UINT64_C(1) << image;
            filter->back[point][image] = inverse(&symmetry);
            return;
        }
        symmetry = symmetry_then(&symmetry, &filter->back[point][image]);
    }
}

static void join_orbits(uint8_t *orbit, const Symmetry *symmetry) {
    for (int point = 0; point < MAX_POINTS; point++) {
        const uint8_t one = orbit[point];
        const uint8_t other = orbit[symmetry->image[point]];
        for (int member = 0; one != other && member < MAX_POINTS; member++)
            orbit[member] = orbit[member] == other ? one : orbit[member];
    }
}

/* From the last point to the first, a symmetry is needed only if those before it cannot take that
 * point where it does. */
static void choose_generators(const Filter *filter, Group *group) {
    Symmetry orbits = symmetry_identity();
    group->count = 0;
    for (int point = MAX_POINTS; point-- > 0;)
        for (uint64_t left = filter->filled[point]; left; left &= left - 1) {
            const int image = __builtin_ctzll(left);
            if (orbits.image[image] == orbits.image[point])
                continue;
            group->generators[group->count++] = filter->back[point][image];
            join_orbits(orbits.image, &filter->back[point][image]);
        }
}

bool group_keep_guess(const Symmetries *symmetries, Group *group, int guess) {
    if (!group->count)
        return true;
    const size_t guesses = symmetries->game->guess_count;
    Filter *filter = calloc(1, sizeof *filter);
    Symmetry *ways = malloc(guesses * sizeof *ways);
    GuessIndex *members = calloc(guesses, 2 * sizeof *members + sizeof(bool));
    const bool ready = filter && ways && members;
    if (ready) {
        GuessIndex *place_of = members + guesses;
        const int size =
            class_list(symmetries, group, guess, (bool *)(place_of + guesses), members, ways);
        for (int i = 0; i < size; i++)
            place_of[members[i]] = (GuessIndex)i;
        for (int i = 0; i < size; i++)
            for (const Symmetry *step = group->generators; step < group->generators + group->count;
                 step++) {
                const Symmetry out = symmetry_then(&ways[i], step);
                const Symmetry home =
                    inverse(&ways[place_of[guess_image(symmetries, step, members[i])]]);
                filter_add(filter, symmetry_then(&out, &home));
            }
        choose_generators(filter, group);
    }
    free(members);
    free(ways);
    free(filter);
    return ready;
}
