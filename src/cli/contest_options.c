#include "cli/contest_options.h"

#include "engine/game/name.h"

static hb_status take_protocol(const Option *option, const char *text, hb_error *error) {
    Problem *problem = option->target;
    return protocol_parse(text, &problem->protocol, error);
}

Option protocol_option(Problem *problem) {
    return custom_option(
        "protocol", "NAME",
        "yukicoder (the default under the goal identify) or codeforces (under hit)", take_protocol,
        problem);
}

Option max_queries_option(Problem *problem) {
    return integer_option("max-queries", "N", "For one secret (yukicoder 6, codeforces 7)",
                          &problem->max_queries, 1, MAX_CODES);
}

/* An unknown game or goal is refused later. */
static Goal goal_asked_for(const GameSpec *spec) {
    const Preset *preset = preset_find(spec->preset);
    Goal goal = preset ? preset->goal : GOAL_IDENTIFY;
    hb_error ignored;
    if (spec->goal)
        goal_parse(spec->goal, &goal, &ignored);
    return goal;
}

hb_status problem_complete_with_game(Problem *problem, GameOptions *game, hb_error *error) {
    GameSpec *spec = &game->spec;
    problem_complete(problem, goal_asked_for(spec), !game->given);
    const Protocol *protocol = problem->protocol;
    if (spec->goal && protocol_check_goal(protocol, spec->goal, error))
        return HB_ERROR;
    spec->goal = goal_name(protocol->goal);
    spec->prefer_all = protocol->repeats_allowed;
    if (!options_choose_secrets(game))
        spec->preset = protocol->preset;
    return HB_OK;
}
