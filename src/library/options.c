#include "library/options.h"

#include <limits.h>
#include <stddef.h>
#include <string.h>

#include "engine/system/system.h"
#include "library/result.h"

#define GAME(member) FOR_GAME, .offset = offsetof(hb_options, game.member)
#define LIST(file, array) GAME(file), .list_offset = offsetof(hb_options, game.array)
#define FOR(purposes, member) purposes, .offset = offsetof(hb_options, search.member)
#define UP_TO(number) .least = 1, .most = (number)
#define SWEPT .takes_list = true

/* A name has several lines where commands mean different things by it. */
const OptionForm OPTIONS[] = {
    {"game", HB_TEXT, "NAME", "birthday (default), dates, bulls-cows or mastermind", GAME(game),
     SWEPT},
    {"length", HB_NUMBER, "N", "Symbols in a code, 1 to 16 (default 4)", GAME(length),
     UP_TO(MAX_LENGTH), SWEPT},
    {"symbols", HB_NUMBER, "N", "Symbols to draw on, 1 to 255 (bulls-cows 10, mastermind 6)",
     GAME(symbols), UP_TO(MAX_SYMBOLS), SWEPT},
    {"day-first", HB_FLAG, NULL, "Dates are DDMM, not MMDD", GAME(day_first)},
    {"goal", HB_TEXT, "GOAL", "identify (one secret is left) or hit (it is guessed)", GAME(goal),
     SWEPT},
    {"guesses", HB_LIST, "POOL", "distinct, all, secrets, possible, or a file of codes",
     LIST(guesses, guess_list), SWEPT},
    {"hard", HB_FLAG, NULL, "Wordle's hard mode: a guess uses every hit and marked symbol",
     GAME(hard)},
    {"consistent", HB_FLAG, NULL, "A guess must fit every reply so far", GAME(consistent)},
    {"secrets", HB_LIST, "FILE", "Take the secrets from a list: text, CSV or JSON",
     LIST(secrets_file, secret_list)},
    {"exclude", HB_LIST, "FILE", "These codes are no secrets, but may still be guessed",
     LIST(exclude_file, exclude_list)},
    {"weights", HB_WEIGHTS, "FILE", "How likely each secret is: a file of codes and weights",
     GAME(weights_file)},
    {"replies", HB_TEXT, "RULE", "counts (1H2B, the default), hits (2H) or places (gybbg)",
     GAME(replies), SWEPT},
    {"alphabet", HB_TEXT, "NAMES", "The symbols, as 1-6, rgbyow or red,green,blue", GAME(alphabet)},
    {"no-leading-zero", HB_FLAG, NULL, "No secret and no guess starts with 0",
     GAME(no_leading_zero)},
    {"column", HB_COLUMN, "NAME", "The codes' heading or column number; MONTH,DAY for two; or all",
     GAME(column)},
    {"guess-column", HB_COLUMN, "NAME", "The same for the file of guesses", GAME(guess_column)},
    {"weight-column", HB_COLUMN, "NAME", "The heading or column number of the weights",
     GAME(weight_column)},
    {"no-header", HB_FLAG, NULL, "The first row of a file is data", GAME(no_header)},
    {"skip-unfit", HB_FLAG, NULL, "Leave out rows that are no code of the game", GAME(skip_unfit)},
    {"date-order", HB_TEXT, DATE_ORDERS, "How to read a date such as 3/4/05 in a file",
     GAME(date_order)},

    {"checkpoint", HB_FOLDER, "DIR", "Save finished work in DIR, and resume from it",
     FOR(FOR_SEARCH, checkpoint)},
    {"time-limit", HB_SECONDS, "SECONDS", "Stop after this long, with exit status 3",
     FOR(FOR_SEARCH, time_limit)},
    {"threads", HB_NUMBER, "N", "Threads to use (default: one for each core)",
     FOR(FOR_SEARCH, threads), UP_TO(MAX_THREADS)},
    {"memory", HB_SIZE, "SIZE", "Bound on tables plus cache, such as 512M or 4G",
     FOR(FOR_SEARCH, memory)},

    {"after", HB_CODES, "GUESS=REPLY", "A query already made, such as 3517=0H1B; repeatable",
     FOR(FOR_POLICY | FOR_RANK, after)},
    {"certificate", HB_FILE, "FILE", "Write a proof of the result, for hitblow-check",
     FOR(FOR_POLICY | FOR_ANALYZE, certificate)},
    {"force", HB_FLAG, NULL, "Replace even a file that holds something else",
     FOR(FOR_POLICY | FOR_ANALYZE, force)},

    {"strategy", HB_TEXT, "NAME", "How to choose guesses (default optimal-worst)",
     FOR(FOR_POLICY, strategy), SWEPT},
    {"first", HB_TEXT, "CODE", "Open with this guess", FOR(FOR_POLICY, first), SWEPT},
    {"then", HB_CODES, "CODE", "Play this next, whatever the replies (repeatable)",
     FOR(FOR_POLICY, then)},
    {"within", HB_NUMBER, "N", "The queries that most-within counts", FOR(FOR_POLICY, within),
     UP_TO(MAX_CODES), SWEPT},
    {"max-depth", HB_NUMBER, "N", "Allow no secret more than N queries", FOR(FOR_POLICY, max_depth),
     UP_TO(MAX_CODES), SWEPT},
    {"width", HB_NUMBER, "N", "Try only the N likeliest guesses at each position",
     FOR(FOR_POLICY, width), UP_TO(INT_MAX), SWEPT},
    {"seed", HB_NUMBER, "N", "Which draws random-possible makes (default 0)", FOR(FOR_POLICY, seed),
     .most = INT_MAX, SWEPT},

    {"strategy", HB_TEXT, "optimal-worst|optimal-average",
     "Put the least worst first (default), or the least average", FOR(FOR_RANK, strategy)},
    {"guess", HB_CODES, "CODE", "Value only this guess; repeatable", FOR(FOR_RANK, guess)},
    {"first", HB_TEXT, "CODE", "Rank the guesses to play after this one, whatever its reply",
     FOR(FOR_RANK, first)},
    {"then", HB_CODES, "CODE", "And after this one too; repeatable", FOR(FOR_RANK, then)},
    {"top", HB_NUMBER, "N", "Find only the best N guesses, which is quicker", FOR(FOR_RANK, top),
     UP_TO(INT_MAX)},
    {"pairs", HB_FLAG, NULL, "Rank every first guess with a second that is fixed too",
     FOR(FOR_RANK, pairs)},
    {"classes", HB_FLAG, NULL, "Keep one guess of those that are alike by symmetry",
     FOR(FOR_RANK | FOR_ANALYZE, classes)},

    {"first", HB_CODES, "CODE", "Value only this opening; repeatable; needs --out",
     FOR(FOR_ANALYZE, guess)},
    {"heuristics", HB_FLAG, NULL, "Also value each heuristic after each opening",
     FOR(FOR_ANALYZE, heuristics)},
    {"ties", HB_FLAG, NULL, "Count the second guesses that tie for best", FOR(FOR_ANALYZE, ties)},

    {"top", HB_NUMBER, "N", "Print only the N largest losses", FOR(FOR_REVIEW, top),
     UP_TO(INT_MAX)},
    {0}};

static bool has_name(const OptionForm *option, const char *name) {
    const char *own = option->name;
    for (; *own && (*own == *name || (*own == '-' && *name == '_')); own++)
        name++;
    return !*own && !*name;
}

const OptionForm *option_find(unsigned purposes, const char *name) {
    for (const OptionForm *option = OPTIONS; option->name; option++)
        if (option->purposes & purposes && has_name(option, name))
            return option;
    return NULL;
}

hb_options *options_create(void) {
    return result_create(sizeof(hb_options), NULL, NULL);
}

hb_status options_set(hb_options *options, const OptionForm *option, const char *text,
                      hb_error *error) {
    void *member = (char *)options + option->offset;
    if (option->type == HB_CODES && text) {
        result_append(options, member, text);
        return result_check(options, error);
    }
    const char *copy = text ? result_text(options, text) : NULL;
    return result_check(options, error) ? HB_ERROR : option_read(option, copy, member, error);
}

static const char *const *copy_texts(hb_options *options, const char *const *texts, int count) {
    const char **copies = result_add(options, count, sizeof *copies);
    for (int i = 0; copies && i < count; i++)
        copies[i] = result_text(options, texts[i]);
    return copies;
}

hb_status options_set_list(hb_options *options, const OptionForm *option, const char *const *codes,
                           const char *const *numbers, hb_error *error) {
    if (option->type != HB_CODES && option->type != HB_LIST && option->type != HB_WEIGHTS)
        return FAIL(error, "--%s takes one value, not a list", option->name);
    const int count = count_texts(codes);
    if (option->type == HB_WEIGHTS && count_texts(numbers) != count)
        return FAIL(error, "--%s takes a number for each code", option->name);
    const char *const *copies = copy_texts(options, codes, count);
    if (option->type == HB_WEIGHTS) {
        hb_weight *rows = result_add(options, count, sizeof *rows);
        for (int i = 0; rows && copies && i < count; i++)
            rows[i].code = copies[i];
        options->game.weights = rows;
        options->game.decimal_weights = copy_texts(options, numbers, count);
    } else {
        const size_t offset = option->type == HB_LIST ? option->list_offset : option->offset;
        *(const char *const **)((char *)options + offset) = copies;
    }
    return result_check(options, error);
}

GameSpec options_game_spec(const hb_game_options *options) {
    const bool names_pool =
        options->guesses && (game_is_pool(options->guesses) || options->guess_list);
    return (GameSpec){.preset = options->game,
                      .pool = names_pool ? options->guesses : NULL,
                      .goal = options->goal,
                      .replies = options->replies,
                      .length = options->length,
                      .symbols = options->symbols,
                      .day_first = options->day_first,
                      .no_leading_zero = options->no_leading_zero,
                      .hard = options->hard,
                      .consistent = options->consistent};
}
