/* hitblow play */
#include <limits.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/console.h"
#include "dialogue/practice/practice.h"
#include "dialogue/secret.h"

static const char DOC[] =
    "Guess a secret that the computer holds, and have each guess graded.\v"
    "Type a code a line, or hint, list, help or quit. At the end each guess is set beside the best "
    "one, with the queries that it cost on average.\n"
    "\n"
    "Examples:\n"
    "  hitblow play                         a birthday with four different digits\n"
    "  hitblow play --game mastermind --alphabet rgbyow\n"
    "  hitblow play --game bulls-cows --seed 7\n"
    "  hitblow play --secret 0823           grade a game played elsewhere: type its guesses";

enum { NO_SEED = -1, DEFAULT_SECONDS = 6 };

static hb_status choose_secret(const Game *game, const char *text, int seed, Code *secret,
                               hb_error *error) {
    const Code *given = NULL;
    if (text && secret_parse(game, text, &given, error))
        return HB_ERROR;
    unsigned drawn = (unsigned)seed;
    if (seed == NO_SEED && getentropy(&drawn, sizeof drawn) != 0)
        return FAIL(error, "the system gives no random numbers: use --seed");
    *secret = given ? *given : secret_draw(game, drawn);
    return HB_OK;
}

hb_status command_play(int argc, char **argv, hb_error *error) {
    GameOptions game_options = {0};
    const char *secret_text = NULL;
    int seed = NO_SEED;
    double seconds = DEFAULT_SECONDS;
    Brief brief = {.graded = true};
    const Option options[] = {
        text_option("secret", "CODE", "Play against this secret", &secret_text),
        integer_option("seed", "N", "Draw the same secret each time", &seed, 0, INT_MAX),
        integer_option("max-depth", "N", "End the game after N queries", &brief.max_depth, 1,
                       MAX_CODES),
        seconds_option("time-limit", "For grading one guess (default 6)", &seconds),
        {0}};
    const Syntax syntax = {DOC, options, {game_group(&game_options)}, {0}};
    if (parse_arguments(syntax, argc, argv, error))
        return HB_ERROR;

    Game *game = NULL;
    Thinker *thinker = NULL;
    Code secret = NO_CODE;
    hb_status status = game_from_options(&game_options, &game, error);
    if (!status)
        status = choose_secret(game, secret_text, seed, &secret, error);
    brief.game = game;
    status = status ? status : thinker_create(&brief, &thinker, error);
    status = status ? status : advisor_consult(thinker_advisor(thinker), BOOK, error);
    if (!status)
        status = practice_hold(standard_console(), &(Grader){thinker, seconds}, secret, error);
    thinker_free(thinker);
    game_free(game);
    return status;
}
