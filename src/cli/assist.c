/* hitblow assist */
#include <stdlib.h>

#include "cli/console.h"
#include "cli/tables.h"
#include "dialogue/thinker.h"

static const char DOC[] =
    "Help with a live game: propose each guess, and follow the replies.\v"
    "Type each reply as 1 2, 1H2B or 1A2B, or as CODE=REPLY after a guess of your own. You can "
    "also type undo, fix N REPLY, list, help or quit.\n"
    "\n"
    "Examples:\n"
    "  hitblow assist --game dates          any birthday, as MMDD\n"
    "  hitblow assist --game mastermind --alphabet rgbyow\n"
    "  hitblow assist --secrets words.txt   one of your own list\n"
    "  hitblow assist --secrets words.txt --replies places --goal hit --max-depth 6\n"
    "  hitblow assist --policy mine.csv     in the game that the file names";

static hb_status follow(Advisor *advisor, const Policy *policy, hb_error *error) {
    CodeList moves = {0};
    hb_status status = policy_check_depth(policy, advisor_brief(advisor)->max_depth, error);
    status = status ? status : policy_moves(policy, &moves, error);
    if (!status)
        status = advisor_follow(advisor, (Codes){moves.codes, moves.count}, false, error);
    free(moves.codes);
    return status;
}

hb_status command_assist(int argc, char **argv, hb_error *error) {
    GameOptions game_options = {0};
    const char *path = NULL;
    Brief brief = {0};
    const Option options[] = {
        input_option("policy", "FILE", "Follow this policy for as long as you do", &path),
        integer_option("max-depth", "N", "Finish within N queries, and in the fewest on average",
                       &brief.max_depth, 1, MAX_CODES),
        {0}};
    const Syntax syntax = {DOC, options, {game_group(&game_options)}, {0}};
    if (parse_arguments(syntax, argc, argv, error))
        return HB_ERROR;

    Game *game = NULL;
    Policy *policy = NULL;
    Thinker *thinker = NULL;
    hb_status status = path ? load_verified_policy(&game_options, path, &game, &policy, error)
                            : game_from_options(&game_options, &game, error);
    brief.game = game;
    status = status ? status : thinker_create(&brief, &thinker, error);
    if (!status)
        status = policy ? follow(thinker_advisor(thinker), policy, error)
                        : advisor_consult(thinker_advisor(thinker), BOOK, error);
    if (!status)
        status = dialogue_hold(&(Dialogue){thinker_guide(thinker), brief.max_depth,
                                           .own_guesses = true, standard_console()},
                               error);
    thinker_free(thinker);
    policy_free(policy);
    game_free(game);
    return status;
}
