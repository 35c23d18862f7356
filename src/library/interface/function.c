/* A caller's function plays in place of a strategy. */
#include <stdlib.h>

#include "engine/policy/build.h"
#include "library/interface/interface.h"

/* A function may play guesses that tell nothing, as a fixed list does, but not for ever. */
enum { MOST_IDLE_ROUNDS = 64 };

typedef struct {
    const hb_game *game;
    const hb_policy_options *options;
    double deadline, next_report;
    int idle_rounds; /* the last depths at which none of its guesses told anything */
} Player;

static bool goes_on(Player *player, double fraction) {
    const hb_policy_options *options = player->options;
    if (!options->progress || clock_now() < player->next_report)
        return true;
    player->next_report = clock_now() + SECONDS_BETWEEN_REPORTS;
    return options->progress(&(hb_progress){"playing the function", .fraction = fraction},
                             options->context);
}

static hb_status ask_caller(void *context, const Position *positions, int count, int *guesses,
                            hb_error *error) {
    Player *player = context;
    const hb_policy_options *options = player->options;
    const Game *game = position_game(positions);
    bool told = false;
    for (int i = 0; i < count; i++) {
        if (stop_is_due(&(Stop){.deadline = player->deadline}))
            return OUT_OF_TIME(error);
        const hb_position position = {player->game, .at = &positions[i]};
        const char *text = goes_on(player, (double)i / count)
                               ? options->choose(&position, options->context)
                               : NULL;
        if (!text) {
            error_describe(error, "cancelled");
            return HB_TIMEOUT;
        }
        Code guess = NO_CODE;
        if (position_read_guess(&positions[i], text, &guess, error))
            return HB_ERROR;
        guesses[i] = game_find_guess(game, guess);
        told = told || column_tells(&positions[i], table_column_of(positions->table, guesses[i]));
    }
    player->idle_rounds = told ? 0 : player->idle_rounds + 1;
    if (player->idle_rounds < MOST_IDLE_ROUNDS)
        return HB_OK;
    return FAIL(error,
                "the function never ends the game: with %d left it goes on guessing %s, which "
                "tells nothing",
                positions->count, game_code_name(game, game->guesses[*guesses]).text);
}

hb_status function_answer(Call *call, const hb_policy_options *options, hb_error *error) {
    const Request *request = &call->request;
    const Position whole = position_at_start(call->game->table);
    Position *start = position_follow(&whole, request->after.items, request->after.count);
    if (!start)
        return OUT_OF_MEMORY(error);
    Player player = {call->game, options,
                     .deadline = options->time_limit > 0 ? clock_now() + options->time_limit : 0};
    PolicyResult result = {.lower_bound = NO_BOUND};
    hb_status status =
        policy_build(start, request->forced, options->strategy ? options->strategy : "the function",
                     (Chooser){ask_caller, &player}, &result.policy, error);
    free(start);
    status = status ? status
                    : rows_take_policy(&call->rows, request->game, &request->policy, result, error);
    status = status ? status : policy_check_depth(result.policy, options->max_depth, error);
    call->rows.ready = !status;
    return status;
}
