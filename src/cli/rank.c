/* hitblow rank: every next guess at any position. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cli/searching.h"
#include "cli/tables.h"
#include "engine/game/restriction.h"

enum { MAX_STEPS = 32 }; /* as many as one message can name */

typedef struct {
    GameOptions game;
    Searching searching;
    TableFormat format;
    Words after;
    Words guesses;
    const char *first;
    Words then;
    int top;
    int strategy; /* 1 + its number */
} Arguments;

static const char DOC[] =
    "Value every next guess exactly, best first. The figures count the queries from here on.\v"
    "Examples:\n"
    "  hitblow rank --after 3517=0H1B --top 5\n"
    "  hitblow rank --guess 0123 --guess 1234\n"
    "  hitblow rank --first 0123 --top 5\n"
    "  hitblow rank --game mastermind --after 0011=1H1B --after 0023=0H1B";

static hb_status parse(int argc, char **argv, Arguments *arguments, hb_error *error) {
    const Option options[] = {
        repeated_option("after", "GUESS=REPLY",
                        "A query already made, such as 3517=0H1B; repeatable", &arguments->after),
        repeated_option("guess", "CODE", "Value only this guess; repeatable", &arguments->guesses),
        text_option("first", "CODE", "Rank the guesses to play after this one, whatever its reply",
                    &arguments->first),
        repeated_option("then", "CODE", "And after this one too; repeatable", &arguments->then),
        choice_option("strategy", "optimal-worst|optimal-average",
                      "Put the least worst first (default), or the least average",
                      &arguments->strategy),
        integer_option("top", "N", "Find only the best N guesses, which is quicker",
                       &arguments->top, 1, INT_MAX),
        format_option(&arguments->format),
        {0}};
    const Syntax syntax = {
        DOC, options, {game_group(&arguments->game), search_group(&arguments->searching)}, {0}};
    if (parse_arguments(syntax, argc, argv, error))
        return HB_ERROR;
    if (arguments->after.count > MAX_STEPS)
        return FAIL(error, "--after may be given at most %d times", MAX_STEPS);
    return HB_OK;
}

static hb_status parse_step(const Game *game, const char *text, Step *step, hb_error *error) {
    const char *equals = strrchr(text, '='); /* a symbol's name may hold one too */
    if (!equals)
        return FAIL(error, "--after takes GUESS=REPLY, such as 3517=0H1B, not '%s'", text);
    char *guess = strndup(text, equals - text);
    hb_status status =
        guess ? game_parse_guess(game, guess, &step->guess, error) : OUT_OF_MEMORY(error);
    free(guess);
    return status ? status : reply_parse(equals + 1, game->rules, &step->reply, error);
}

/* Drops every step that the contradiction does not need. Returns how many are left. */
static int narrow_contradiction(const Game *game, Step *steps, int count) {
    for (int i = count - 1; i >= 0; i--) {
        Step others[MAX_STEPS];
        memcpy(others, steps, i * sizeof(Step));
        memcpy(others + i, steps + i + 1, (count - 1 - i) * sizeof(Step));
        Game *rest = NULL;
        hb_error ignored;
        if (game_after(game, others, count - 1, &rest, &ignored) == HB_NO)
            memcpy(steps, others, --count * sizeof(Step));
        game_free(rest);
    }
    return count;
}

static hb_status name_contradiction(const Game *game, Step *steps, int count, hb_error *error) {
    count = narrow_contradiction(game, steps, count);
    char names[sizeof error->message] = "";
    for (int i = 0; i < count; i++) {
        const char *joint = i == count - 1 ? " and " : ", ";
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s=%s", i ? joint : "",
                 game_code_name(game, steps[i].guess).text,
                 reply_text(steps[i].reply, game->rules).text);
    }
    if (count == 1)
        return FAIL(error, "no secret of %s fits the reply %s", game->name.secrets, names);
    return FAIL(error, "the replies %s contradict each other: no secret of %s fits them together",
                names, game->name.secrets);
}

/* `won` tells whether a step has already hit the secret. */
static hb_status reach_position(const Arguments *arguments, const Game *game, Step *steps,
                                Game **rest, bool *won, hb_error *error) {
    for (int i = 0; i < arguments->after.count; i++) {
        if (parse_step(game, arguments->after.items[i], &steps[i], error))
            return HB_ERROR;
        *won |= steps[i].reply == reply_win(game->rules);
    }
    hb_status status = game_after(game, steps, arguments->after.count, rest, error);
    if (status == HB_NO)
        return name_contradiction(game, steps, arguments->after.count, error);
    return status;
}

/* The caller frees `*guesses`, which stays NULL if none is named. */
static hb_status read_guesses(const Arguments *arguments, const Game *game, const Step *steps,
                              Code **guesses, hb_error *error) {
    const Words *texts = &arguments->guesses;
    if (texts->count && !(*guesses = malloc(texts->count * sizeof(Code))))
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < texts->count; i++)
        if (game_parse_guess(game, texts->items[i], &(*guesses)[i], error) ||
            game_check_allowed(game, steps, arguments->after.count, (*guesses)[i], error))
            return HB_ERROR;
    return HB_OK;
}

static void note_position(const Game *rest, bool won) {
    static const char COUNTING[] = "the figures count only the queries still to come";
    CodeName lowest = game_code_name(rest, rest->secrets[0]);
    if (won || (rest->secret_count == 1 && rest->goal == GOAL_IDENTIFY))
        note("the game is over: the secret is %s", lowest.text);
    else if (rest->secret_count == 1)
        note("only %s is left; %s", lowest.text, COUNTING);
    else
        note("%d secrets are left; %s", rest->secret_count, COUNTING);
}

static hb_status search(Searching *searching, const Game *rest, const OpeningsRequest *request,
                        Openings *openings, hb_error *error) {
    searching_catch_signals(searching);
    hb_status status = searching_open(searching, rest, error);
    if (!status)
        status = analyser_openings(searching->analyser, request, openings, error);
    return searching_close(searching, status, error);
}

/* A search that is cut short still gives the rows that it has. */
static hb_status print_rows(const Arguments *arguments, const Game *rest, const Openings *openings,
                            hb_status status, hb_error *error) {
    if (status && !(status == HB_TIMEOUT && openings->count))
        return status;
    Output output = table_output(stdout, arguments->format);
    if (write_first_guesses(&output, rest, openings->rows, openings->count, error))
        return HB_ERROR;
    if (status)
        note("these rows are exact, but a guess that was not reached may be better");
    return status;
}

hb_status command_rank(int argc, char **argv, hb_error *error) {
    Arguments arguments = {.top = INT_MAX};
    Game *game = NULL;
    Game *rest = NULL;
    Step steps[MAX_STEPS];
    Code *guesses = NULL;
    Forced forced = {.first = NO_CODE};
    bool won = false;
    Openings openings = {0};
    hb_status status = parse(argc, argv, &arguments, error);
    if (!status)
        status = game_from_options(&arguments.game, &game, error);
    if (!status)
        status = reach_position(&arguments, game, steps, &rest, &won, error);
    if (!status)
        status = read_guesses(&arguments, game, steps, &guesses, error);
    if (!status)
        status = forced_parse(game, arguments.first, arguments.then.items, arguments.then.count,
                              &forced, error);
    if (!status)
        status = forced_check(game, forced_count(forced) + 1, error);
    if (!status && arguments.after.count)
        note_position(rest, won);
    const OpeningsRequest request = {guesses,
                                     arguments.guesses.count,
                                     .skip_useless = true,
                                     .top = arguments.top,
                                     .by_average = arguments.strategy == 1 + OPTIMAL_AVERAGE,
                                     .forced = arguments.first && !status ? forced_all(forced)
                                                                          : (Codes){0}};
    if (!status && !won && (rest->secret_count > 1 || rest->goal == GOAL_HIT))
        status = search(&arguments.searching, rest, &request, &openings, error);
    status = print_rows(&arguments, rest, &openings, status, error);
    openings_clear(&openings);
    game_free(rest);
    game_free(game);
    free(guesses);
    forced_clear(&forced);
    free(arguments.then.items);
    free(arguments.after.items);
    free(arguments.guesses.items);
    return status;
}
