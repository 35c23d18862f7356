#include "contest/source/interactor.h"

#include <math.h>
#include <string.h>

enum { INDENT = 2, LONGEST_TIMEOUT = 1000000 };

const FileKind C_INTERACTOR_KIND = {.name = "a C interactor from 'hitblow embed'",
                                    .extension = ".c",
                                    .start = "/* Judges Hit and Blow",
                                    .mark = "Written by hitblow embed."};
const FileKind PYTHON_INTERACTOR_KIND = {.name = "a Python interactor from 'hitblow embed'",
                                         .extension = ".py",
                                         .start = "# Judges Hit and Blow",
                                         .mark = "Written by hitblow embed."};

static const char *const RESTRICTIONS[] = {[UNRESTRICTED] = "none",
                                           [ONLY_POSSIBLE] = "consistent",
                                           [CONSISTENT] = "consistent",
                                           [HARD] = "hard"};

/* The symbol that no code starts with, or -1. */
static int never_first(const Game *game) {
    const int zero = symbol_named(&game->name.alphabet, "0");
    return game->no_leading_zero && zero < game->symbols ? zero : -1;
}

/* Codes that are as many as a rule allows, and all keep it, need no list. */
static const char *form_of(const Game *game, const Code *codes, int count) {
    double all = game->symbols - (never_first(game) >= 0);
    double distinct = all;
    for (int place = 1; place < game->rules.length; place++) {
        all *= game->symbols;
        distinct *= game->symbols - place;
    }
    bool repeats = false;
    for (int i = 0; i < count; i++) {
        if (code_symbol(codes[i], 0) == never_first(game))
            return "listed";
        repeats |= code_has_repeat(codes[i], game->rules.length);
    }
    if (count == all)
        return "all";
    return count == distinct && !repeats ? "distinct" : "listed";
}

static void write_list(Source *source, const char *name, const Game *game, const Code *codes,
                       int count) {
    source_start_table(source, name);
    for (int i = 0; i < count; i++)
        source_word(source, game_code_name(game, codes[i]).text, INDENT);
    source_end_table(source);
}

static void write_codes(Source *source, const Game *game) {
    const char *secret_form = form_of(game, game->secrets, game->secret_count);
    const char *guess_form = form_of(game, game->guesses, game->guess_count);
    const int zero = never_first(game);
    source_comment(source, "The secrets and the guesses are each all codes, those of distinct "
                           "symbols, or those listed.");
    source_text(source, "NEVER_FIRST", zero < 0 ? "" : symbol_name(&game->name.alphabet, zero));
    source_text(source, "SECRET_FORM", secret_form);
    source_text(source, "GUESS_FORM", guess_form);
    write_list(source, "SECRETS", game, game->secrets,
               strcmp(secret_form, "listed") == 0 ? game->secret_count : 0);
    if (game->guess_count == game->secret_count && game_first_unguessable(game) == NO_CODE)
        source_alias(source, "GUESSES", "SECRETS");
    else
        write_list(source, "GUESSES", game, game->guesses,
                   strcmp(guess_form, "listed") == 0 ? game->guess_count : 0);
}

static void write_rules(Source *source, const Game *game) {
    source_comment(source, "The game. A DASHED code has a dash between the names of its symbols.");
    source_number(source, "LENGTH", game->rules.length);
    source_number(source, "DASHED", game->name.alphabet.long_names);
    source_text(source, "REPLIES", replies_name(game->rules.replies));
    source_text(source, "RESTRICTION", RESTRICTIONS[game->restriction]);
    source_start_table(source, "SYMBOLS");
    for (int symbol = 0; symbol < game->symbols; symbol++) {
        source_word(source, symbol_name(&game->name.alphabet, symbol), INDENT);
        source_end_line(source);
    }
    source_end_table(source);
}

static void write_problem(const Source *source, const Game *game, const Problem *problem,
                          int time_limit) {
    source_comment(source, "The problem. TIME_LIMIT is in seconds, or 0 for none.");
    source_number(source, "MAX_QUERIES", problem->max_queries);
    source_number(source, "TIME_LIMIT", time_limit);
    source_number(source, "MOST_CASES", protocol_most_cases(problem->protocol, &game->name));
    source_number(source, "HAS_ANSWERS", protocol_has_answers(problem->protocol));
    source_number(source, "SPACES_ALLOWED", problem->spaces_allowed);
    source_text(source, "REJECTION", protocol_rejection(game->rules));
}

hb_status interactor_write(Source *source, const Game *game, const Problem *problem, double timeout,
                           hb_error *error) {
    if (protocol_check_goal(problem->protocol, goal_name(game->goal), error) ||
        protocol_check_game(problem->protocol, game, error))
        return HB_ERROR;
    const InteractorText *text = source->language->interactor;
    source_start_heading(source, "Judges", problem->protocol, game);
    source_field(source, "guesses:", game->name.guesses);
    source_field(source,
                 "usage:", "interactor INPUT OUTPUT, wired to the program's input and output");
    source_field(source, "INPUT:", "a secret on each line");
    source_field(source, "OUTPUT:", "gets the number of queries for each");
    source_field(source,
                 "status:", "0 accepted, 1 wrong answer, 2 bad format, 3 a fault of its own");
    source_end_heading(source);
    fputs(text->imports, source->out);
    write_problem(source, game, problem, (int)ceil(fmin(timeout, LONGEST_TIMEOUT)));
    write_rules(source, game);
    write_codes(source, game);
    fprintf(source->out, "\n%s%s%s", text->rules, text->talk, text->main);
    return HB_OK;
}
