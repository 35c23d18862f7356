#include "engine/policy/build.h"

#include <stdlib.h>

#include "engine/policy/tree.h"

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

static void force(Level *level, Forced forced, int depth) {
    for (int i = 0; i < level->count; i++) {
        const Position *position = &level->positions[i];
        const bool is_due = depth < forced_count(forced) && (!depth || position->count > 1);
        level->guesses[i] =
            game_find_guess(position_game(position),
                            is_due ? forced_at(forced, depth) : position_code(position, 0));
    }
}

static hb_status play_out(const Position *start, Forced forced, Chooser chooser, const Stop *stop,
                          Play **plays, hb_error *error) {
    Level *level = level_create(NULL, 1);
    if (!level)
        return OUT_OF_MEMORY(error);
    level->positions[0] = *start;
    level->count = !position_is_over(start);
    hb_status status = HB_OK;
    for (int depth = 0; !status && level->count; depth++) {
        if (stop_is_due(stop))
            status = OUT_OF_TIME(error);
        else if (depth < forced_count(forced) || !chooser.choose)
            force(level, forced, depth);
        else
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
    /* Without weights, the rows are in the order of the plays. */
    for (int i = 0; policy && i < position->count; i++)
        plays[position->rows[i]] =
            game->weights ? policy_play_of(policy, position_code(position, i)) : &policy->plays[i];
    return policy;
}

static hb_status build(const Position *start, Forced forced, const char *strategy, Chooser chooser,
                       const Stop *stop, Policy **policy, hb_error *error) {
    Play **plays = malloc(start->table->rows * sizeof(Play *));
    *policy = plays ? empty_policy(start, strategy, plays) : NULL;
    const hb_status status =
        *policy ? play_out(start, forced, chooser, stop, plays, error) : OUT_OF_MEMORY(error);
    free(plays);
    if (status) {
        policy_free(*policy);
        *policy = NULL;
    }
    return status;
}

hb_status policy_build(const Position *start, Forced forced, const char *strategy, Chooser chooser,
                       Policy **policy, hb_error *error) {
    return build(start, forced, strategy, chooser, &(Stop){0}, policy, error);
}

hb_status policy_of_list(const Position *start, Codes list, const char *strategy, const Stop *stop,
                         Policy **policy, hb_error *error) {
    return build(start, forced_of(list), strategy, (Chooser){0}, stop, policy, error);
}

bool policy_begins_with(const Policy *policy, Forced forced) {
    if (!forced.then.count)
        return forced.first == NO_CODE || !policy->plays->depth ||
               policy->plays->steps->guess == forced.first;
    PolicyTree tree = {0};
    hb_error out_of_memory;
    bool begins = !policy_tree(policy, &tree, &out_of_memory);
    for (const TreeNode *node = tree.nodes; begins && node < tree.nodes + tree.count; node++)
        if (node->depth < forced_count(forced) && node->secrets > 1)
            begins = node->guess == forced_at(forced, node->depth);
    policy_tree_clear(&tree);
    return begins;
}
