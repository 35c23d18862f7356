#include "policy/build.h"

#include <stdlib.h>

/* The positions at one depth that still need a guess. Their parts point into it. */
typedef struct Level {
    struct Level *above;
    Position *positions;
    int count;
    int *guesses;
    Split *splits;
} Level;

static Level *level_create(Level *above, size_t most) {
    Level *level =
        calloc(1, sizeof *level + most * (sizeof(Position) + sizeof(Split) + sizeof(int)));
    if (!level)
        return NULL;
    *level = (Level){.above = above, .positions = (Position *)(level + 1)};
    level->splits = (Split *)(level->positions + most);
    level->guesses = (int *)(level->splits + most);
    return level;
}

static void levels_free(Level *level) {
    for (Level *above; level; level = above) {
        above = level->above;
        for (int i = 0; i < level->count; i++)
            free(level->splits[i].parts);
        free(level);
    }
}

/* Adds the level's guesses to the plays, which are by row, and returns the level below. NULL if out
 * of memory. */
static Level *descend(Level *level, Play **plays) {
    size_t parts = 0;
    for (int i = 0; i < level->count; i++) {
        level->splits[i] = split_create(&level->positions[i], level->guesses[i]);
        if (!level->splits[i].parts)
            return NULL;
        parts += level->splits[i].count;
    }
    Level *below = level_create(level, parts);
    for (const Split *split = level->splits; below && split < level->splits + level->count; split++)
        for (const Position *part = split->parts; part < split->parts + split->count; part++) {
            for (int i = 0; i < part->count; i++)
                if (!play_append(plays[part->rows[i]], part->history.last)) {
                    free(below);
                    return NULL;
                }
            if (!position_is_over(part))
                below->positions[below->count++] = *part;
        }
    return below;
}

static hb_status play_out(const Position *start, Code first, Chooser chooser, Play **plays,
                          hb_error *error) {
    Level *level = level_create(NULL, 1);
    if (!level)
        return OUT_OF_MEMORY(error);
    level->positions[0] = *start;
    level->guesses[0] = game_find_guess(position_game(start), first);
    level->count = !position_is_over(start);
    hb_status status = HB_OK;
    while (!status && level->count) {
        if (level->above || first == NO_CODE)
            status = chooser.choose(chooser.context, level->positions, level->count, level->guesses,
                                    error);
        Level *below = status ? NULL : descend(level, plays);
        if (below)
            level = below;
        else if (!status)
            status = OUT_OF_MEMORY(error);
    }
    levels_free(level);
    return status;
}

/* With an empty play for each of the position's secrets. `plays` gets them by row. */
static Policy *empty_policy(const Position *position, const char *strategy, Play **plays) {
    const Game *game = position_game(position);
    SecretIndex *secrets = malloc(position->count * sizeof *secrets);
    if (!secrets)
        return NULL;
    position_secrets(position, secrets);
    Policy *policy = policy_create_for(game, strategy, secrets, position->count);
    free(secrets);
    for (int i = 0; policy && i < position->count; i++)
        plays[position->rows[i]] = policy_play_of(policy, position_code(position, i));
    return policy;
}

hb_status policy_build(const Position *start, Code first, const char *strategy, Chooser chooser,
                       Policy **policy, hb_error *error) {
    Play **plays = malloc(start->table->rows * sizeof(Play *));
    *policy = plays ? empty_policy(start, strategy, plays) : NULL;
    const hb_status status =
        *policy ? play_out(start, first, chooser, plays, error) : OUT_OF_MEMORY(error);
    free(plays);
    if (status) {
        policy_free(*policy);
        *policy = NULL;
    }
    return status;
}
