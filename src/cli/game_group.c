/* The GAME options of every command. */
#include "cli/cli.h"
#include "cli/reservations.h"
#include "library/game_choice.h"

static void print_note(void *context, const char *line) {
    (void)context;
    note("%s", line);
}

const Listener COMMAND_LISTENER = {.note = print_note, .reserve_input = reserve_input};

static hb_status finish(void *context, bool given, hb_error *error) {
    GameOptions *options = context;
    const hb_status status =
        game_choice_read(&given_options()->game, COMMAND_LISTENER, options, error);
    options->given = given;
    return status;
}

OptionGroup game_group(GameOptions *options) {
    OptionGroup group = library_group("Choosing a game:", FOR_GAME);
    group.finish = finish;
    group.context = options;
    return group;
}
