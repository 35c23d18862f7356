/* The GAME options of every command. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/reservations.h"
#include "cli/tables.h"
#include "format/read/listed_game.h"
#include "format/read/weights_read.h"
#include "game/name.h"

static hb_status take_guesses(const Option *option, const char *text, hb_error *error) {
    (void)error;
    GameOptions *options = option->target;
    *(game_is_pool(text) ? &options->spec.pool : &options->guesses_path) = text;
    return HB_OK;
}

static hb_status take_alphabet(const Option *option, const char *text, hb_error *error) {
    hb_error cause;
    if (alphabet_parse(text, option->target, &cause))
        return FAIL(error, "--alphabet: %s", cause.message);
    return HB_OK;
}

OptionGroup game_group(GameOptions *options) {
    GameSpec *spec = &options->spec;
    ListOptions *reading = &options->reading;
    return (OptionGroup){
        "Choosing a game:",
        &options->given,
        {text_option("game", "NAME", "birthday (default), dates, bulls-cows or mastermind",
                     &spec->preset),
         integer_option("length", "N", "Symbols in a code, 1 to 16 (default 4)", &spec->length, 1,
                        MAX_LENGTH),
         integer_option("symbols", "N",
                        "Symbols to draw on, 1 to 255 (bulls-cows 10, mastermind 6)",
                        &spec->symbols, 1, MAX_SYMBOLS),
         flag_option("day-first", "Dates are DDMM, not MMDD", &spec->day_first),
         text_option("goal", "GOAL", "identify (one secret is left) or hit (it is guessed)",
                     &spec->goal),
         custom_option("guesses", "POOL", "distinct, all, secrets, possible, or a file of codes",
                       take_guesses, options),
         flag_option("hard", "Wordle's hard mode: a guess uses every hit and marked symbol",
                     &spec->hard),
         flag_option("consistent", "A guess must fit every reply so far", &spec->consistent),
         text_option("secrets", "FILE", "Take the secrets from a list: text, CSV or JSON",
                     &options->secrets_path),
         text_option("weights", "FILE", "How likely each secret is: a file of codes and weights",
                     &options->weights_path),
         text_option("replies", "RULE", "counts (1H2B, the default), hits (2H) or places (gybbg)",
                     &spec->replies),
         custom_option("alphabet", "NAMES", "The symbols, as 1-6, rgbyow or red,green,blue",
                       take_alphabet, &options->alphabet),
         flag_option("no-leading-zero", "No secret and no guess starts with 0",
                     &spec->no_leading_zero),
         text_option("column", "NAME",
                     "The heading over the codes in a file, or their column's number",
                     &reading->column),
         text_option("weight-column", "NAME", "The same for the weights", &reading->weight_column),
         flag_option("no-header", "The first row of a file is data", &reading->no_header),
         flag_option("skip-unfit", "Leave out rows that are no code of the game",
                     &reading->skip_unfit),
         choice_option("date-order", "mdy|dmy|ymd", "How to read a date such as 3/4/05 in a file",
                       &reading->date_order)}};
}

static bool is_same_file(const char *path, const char *other) {
    struct stat one;
    struct stat two;
    return other && stat(path, &one) == 0 && stat(other, &two) == 0 && one.st_dev == two.st_dev &&
           one.st_ino == two.st_ino;
}

/* --column and --no-header are about the first file that there is of secrets, weights and guesses.
 * They also serve the others, where those would be in doubt. */
static ListOptions options_for(const GameOptions *options, const char *path) {
    const char *first = options->secrets_path   ? options->secrets_path
                        : options->weights_path ? options->weights_path
                                                : options->guesses_path;
    ListOptions reading = options->reading;
    reading.secondary = path && !is_same_file(path, first);
    reading.weighted = path && is_same_file(path, options->weights_path);
    reading.weight_column = reading.weighted ? reading.weight_column : NULL;
    return reading;
}

static hb_status check_paths(const GameOptions *options, hb_error *error) {
    const ListOptions *reading = &options->reading;
    const char *guesses = options->guesses_path;
    const char *idle = reading->column       ? "--column"
                       : reading->date_order ? "--date-order"
                       : reading->no_header  ? "--no-header"
                       : reading->skip_unfit ? "--skip-unfit"
                                             : NULL;
    if (idle && !options->secrets_path && !guesses && !options->weights_path)
        return FAIL(error, "%s applies only to a file of secrets, guesses or weights", idle);
    if (reading->weight_column && !options->weights_path)
        return FAIL(error, "--weight-column applies only to a file of --weights");
    if (guesses && access(guesses, F_OK) != 0 && errno == ENOENT)
        return FAIL(error,
                    "--guesses is distinct, all, secrets, possible or a file, and there is no "
                    "file '%s'",
                    guesses);
    if (options->secrets_path && reserve_input("--secrets", options->secrets_path, error))
        return HB_ERROR;
    return guesses ? reserve_input("--guesses", guesses, error) : HB_OK;
}

/* A bit for each digit that occurs. */
static unsigned digits_in(const Code *codes, int count, int length) {
    unsigned digits = 0;
    for (int i = 0; i < count; i++)
        for (int place = 0; place < length; place++)
            digits |= 1U << code_symbol(codes[i], place);
    return digits;
}

/* The file of weights may be the list of secrets, whose warnings have been `said`. */
static void note_new_warnings(const Warnings *warnings, const Warnings *said) {
    Warnings fresh = {0};
    for (int i = 0; i < warnings->count; i++) {
        bool known = false;
        for (int j = 0; j < said->count; j++)
            known |= strcmp(warnings->items[i].message, said->items[j].message) == 0;
        if (!known)
            fresh.items[fresh.count++] = warnings->items[i];
    }
    note_warnings(&fresh);
}

static hb_status read_weights(const GameOptions *options, const Warnings *said, Game *game,
                              hb_error *error) {
    const char *path = options->weights_path;
    const ListOptions reading = list_options_under(options_for(options, path), &options->spec);
    Warnings notes = {0};
    Warnings warnings = {0};
    if (reserve_input("--weights", path, error) ||
        weights_read(path, &reading, game, &notes, &warnings, error))
        return HB_ERROR;
    note_new_warnings(&warnings, said);
    for (int i = 0; i < notes.count; i++)
        note("%s", notes.items[i].message);
    return HB_OK;
}

/* A game on the digits 1 to 9 should not be told to guess a 0 without a word. */
static void note_unused_digits(const char *path, const Game *game) {
    if (game->symbols != DIGITS || game->name.alphabet.count || game->dates)
        return;
    const unsigned used = digits_in(game->secrets, game->secret_count, game->rules.length);
    const unsigned unused = digits_in(game->guesses, game->guess_count, game->rules.length) & ~used;
    if (!unused || __builtin_popcount(used) == 1)
        return;
    char missing[3 * DIGITS] = "";
    char alphabet[DIGITS + 1] = "";
    for (int digit = 0; digit < DIGITS; digit++) {
        const char *name = symbol_name(&PLAIN_ALPHABET, digit);
        if (used >> digit & 1)
            stpcpy(strchr(alphabet, '\0'), name);
        else if (unused >> digit & 1)
            stpcpy(stpcpy(strchr(missing, '\0'), *missing ? ", " : ""), name);
    }
    const size_t size = strlen(alphabet);
    if (size > 2 && alphabet[size - 1] - alphabet[0] == (int)size - 1)
        memcpy(alphabet + 1, (char[]){'-', alphabet[size - 1], '\0'}, 3);
    if (size == 2) /* 12 alone could be a number of symbols */
        memcpy(alphabet + 1, (char[]){',', alphabet[1], '\0'}, 3);
    note("%s never uses the digit%s %s, but the guesses do; --alphabet %s keeps them to its digits",
         path, plural(__builtin_popcount(unused)), missing, alphabet);
}

static void note_reading(const List *list) {
    note_warnings(&list->warnings);
    if (list->skipped.count)
        note("%s: skipped %ld row%s no code of this game, from line %ld on", list->path,
             list->skipped.count, list->skipped.count == 1 ? " that is" : "s that are",
             list->skipped.line);
}

static void note_secrets(const GameOptions *options, const List *list, const Game *game) {
    const char *path = list->path;
    note("%s: %d secret%s of length %d; guesses %s (%d); goal %s%s", path, game->secret_count,
         plural(game->secret_count), game->rules.length, game->name.guesses, game->guess_count,
         goal_name(game->goal), list->reading);
    if (game->secret_count < list->codes.count)
        note("%s: --no-leading-zero leaves out %d of its codes", path,
             list->codes.count - game->secret_count);
    if (list->weights && !options->weights_path)
        note("%s has a column of weights, which only --weights %s would use", path, path);
    note_unused_digits(path, game);
}

static void note_guesses(const List *list, const Game *game) {
    int joined = 0;
    for (int i = 0; i < game->guess_count; i++)
        joined += code_find(list->codes.codes, list->codes.count, game->guesses[i]) < 0;
    if (*list->reading)
        note("%s: %d guess%s%s", list->path, list->codes.count, list->codes.count == 1 ? "" : "es",
             list->reading);
    if (joined)
        note("%s lacks %d of the secrets, which the goal hit adds to the guesses", list->path,
             joined);
}

static hb_status read_game(const GameOptions *options, List *secrets, List *guesses, Game **game,
                           hb_error *error) {
    GameSpec spec = options->spec;
    spec.alphabet = options->alphabet.count ? &options->alphabet : NULL;
    if (check_paths(options, error))
        return HB_ERROR;
    const hb_status status =
        game_from_lists(spec, secrets, guesses, options->alphabet_settled, game, error);
    note_reading(secrets);
    note_reading(guesses);
    if (status)
        return status;
    if (secrets->path)
        note_secrets(options, secrets, *game);
    if (guesses->path)
        note_guesses(guesses, *game);
    return options->weights_path ? read_weights(options, &secrets->warnings, *game, error) : HB_OK;
}

hb_status game_from_options(const GameOptions *options, Game **game, hb_error *error) {
    List secrets = {.path = options->secrets_path,
                    .options = options_for(options, options->secrets_path)};
    List guesses = {.path = options->guesses_path,
                    .options = options_for(options, options->guesses_path)};
    Game *made = NULL;
    const hb_status status = read_game(options, &secrets, &guesses, &made, error);
    free(secrets.codes.codes);
    free(guesses.codes.codes);
    if (status)
        game_free(made);
    else
        *game = made;
    return status;
}
