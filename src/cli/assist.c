/* hitblow assist */
#include "cli/book.h"
#include "cli/console.h"
#include "cli/tables.h"
#include "play/dialogue/search_advisor.h"
#include "run/run.h"

static const char DOC[] =
    "Help with a live game: propose each guess, and follow the replies.\v"
    "Type each reply as 1 2, 1H2B or 1A2B, or as CODE=REPLY after a guess of your own. You can "
    "also type undo, fix N REPLY, list, help or quit.\n"
    "\n"
    "Examples:\n"
    "  hitblow assist --game dates          any birthday, as MMDD\n"
    "  hitblow assist --game mastermind --alphabet rgbyow\n"
    "  hitblow assist --secrets words.txt   one of your own list\n"
    "  hitblow assist --policy mine.csv     in the game that the file names";

/* `*policy` may be left NULL. */
static hb_status load(const GameOptions *options, const char *path, Game **game, Policy **policy,
                      hb_error *error) {
    if (path)
        return load_verified_policy(options, path, game, policy, error);
    if (game_from_options(options, game, error))
        return HB_ERROR;
    return book_policy(*game, OPTIMAL_WORST, policy, error);
}

hb_status command_assist(int argc, char **argv, hb_error *error) {
    GameOptions game_options = {0};
    const char *path = NULL;
    const Option options[] = {
        input_option("policy", "FILE", "Follow this policy for as long as you do", &path), {0}};
    const Syntax syntax = {DOC, options, {game_group(&game_options)}, {0}};
    if (parse_arguments(syntax, argc, argv, error))
        return HB_ERROR;

    Game *game = NULL;
    Policy *policy = NULL;
    hb_status status = load(&game_options, path, &game, &policy, error);
    Run *run = NULL;
    status = status ? status : run_open(game, &(AnalyserOptions){0}, NULL, &run, error);
    SearchAdvisor advisor = {.analyser = run ? run_analyser(run) : NULL,
                             .strategy = OPTIMAL_WORST,
                             .policy = policy,
                             .source = path ? GIVEN_POLICY : PROVEN_BEST};
    const Dialogue dialogue = {.game = game,
                               .advise = search_advise,
                               .advisor = &advisor,
                               .own_guesses = true,
                               .console = standard_console()};
    if (!status)
        status = dialogue_hold(&dialogue, error);
    search_advisor_clear(&advisor);
    run_close(run, error);
    policy_free(policy);
    game_free(game);
    return status;
}
