/* hitblow assist */
#include "cli/book.h"
#include "cli/console.h"
#include "cli/tables.h"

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

static hb_status load(const GameOptions *options, const char *path, Game **game, Brief *brief,
                      hb_error *error) {
    const hb_status status = path ? load_verified_policy(options, path, game, &brief->policy, error)
                                  : game_from_options(options, game, error);
    if (status)
        return status;
    brief->game = *game;
    /* Within a cap the worst case is taken care of, and the aim is that of `play`. */
    brief->strategy = brief->max_depth ? OPTIMAL_AVERAGE : OPTIMAL_WORST;
    brief->source = GIVEN_POLICY;
    return path ? policy_check_depth(brief->policy, brief->max_depth, error)
                : book_consult(brief, error);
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
    SearchAdvisor *advisor = NULL;
    hb_status status = load(&game_options, path, &game, &brief, error);
    status = status ? status : search_advisor_create(&brief, &advisor, error);
    if (!status)
        status = dialogue_hold(&(Dialogue){search_advisor_interface(advisor), brief.max_depth,
                                           .own_guesses = true, standard_console()},
                               error);
    search_advisor_free(advisor);
    policy_free(brief.policy);
    game_free(game);
    return status;
}
