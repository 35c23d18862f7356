/* The GAME options of every command. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/claims.h"
#include "cli/tables.h"
#include "format/read/list_read.h"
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

static hb_status take_date_order(const Option *option, const char *text, hb_error *error) {
    if (strcasecmp(text, "mdy") != 0 && strcasecmp(text, "dmy") != 0)
        return FAIL(error, "--date-order takes mdy or dmy, not '%s'", text);
    *(DateOrder *)option->target = strcasecmp(text, "dmy") == 0 ? DAY_FIRST : MONTH_FIRST;
    return HB_OK;
}

OptionGroup game_group(GameOptions *options) {
    GameSpec *spec = &options->spec;
    return (OptionGroup){
        "Choosing a game:",
        &options->given,
        {text_option("game", "NAME", "birthday (default), dates, bulls-cows or mastermind",
                     &spec->preset),
         integer_option("length", "N", "Symbols in a code, 1 to 6 (default 4)", &spec->length, 1,
                        MAX_LENGTH),
         integer_option("symbols", "N", "Symbols to draw on, 1 to 36 (bulls-cows 10, mastermind 6)",
                        &spec->symbols, 1, MAX_SYMBOLS),
         flag_option("day-first", "Dates are DDMM, not MMDD", &spec->day_first),
         text_option("goal", "GOAL", "identify (one secret is left) or hit (it is guessed)",
                     &spec->goal),
         custom_option("guesses", "POOL", "distinct, all, secrets, possible, or a file of codes",
                       take_guesses, options),
         text_option("secrets", "FILE", "Take the secrets from a list or a CSV file",
                     &options->secrets_path),
         text_option("weights", "FILE",
                     "How likely each secret is: a CSV file of codes and weights",
                     &options->weights_path),
         text_option("replies", "RULE", "counts (1H2B, the default), hits (2H) or places (gybbg)",
                     &spec->replies),
         custom_option("alphabet", "NAMES", "The symbols, as 1-6, rgbyow or red,green,blue",
                       take_alphabet, &options->alphabet),
         flag_option("no-leading-zero", "No secret and no guess starts with 0",
                     &spec->no_leading_zero),
         text_option("column", "NAME", "The heading over the codes in a CSV file",
                     &options->column),
         custom_option("date-order", "mdy|dmy", "Whether 3/4 in a file is 4 March or 3 April",
                       take_date_order, &options->written_order)}};
}

/* --column is about the first file that there is of secrets, weights and guesses. The others may
 * have that heading too. */
static ListOptions options_for(const GameOptions *options, const char *path) {
    const char *first = options->secrets_path   ? options->secrets_path
                        : options->weights_path ? options->weights_path
                                                : options->guesses_path;
    return (ListOptions){.alphabet = options->alphabet.count ? &options->alphabet : NULL,
                         .length = options->spec.length,
                         .length_insisted = options->spec.length,
                         .letters_expected = options->spec.symbols > DIGITS,
                         .column = options->column,
                         .column_required = path == first,
                         .written_order = options->written_order,
                         .day_first = options->spec.day_first,
                         .weighted = options->weights_path};
}

static hb_status read_list(const char *role, const char *path, const ListOptions *reading,
                           ListFile *list, Warnings *warnings, hb_error *error) {
    if (claim_input(role, path, error) || list_read(path, reading, list, warnings, error))
        return HB_ERROR;
    note_warnings(warnings);
    return HB_OK;
}

/* A bit for each symbol that occurs. */
static uint64_t symbols_in(const Code *codes, int count, int length) {
    uint64_t symbols = 0;
    for (int i = 0; i < count; i++)
        for (int place = 0; place < length; place++)
            symbols |= UINT64_C(1) << code_symbol(codes[i], place);
    return symbols;
}

static hb_status read_guesses(const GameOptions *options, const CodeList *secrets, ListFile *list,
                              hb_error *error) {
    const char *path = options->guesses_path;
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return FAIL(error,
                    "--guesses is distinct, all, secrets, possible or a file, and there is no "
                    "file '%s'",
                    path);
    ListOptions reading = options_for(options, path);
    if (secrets) {
        reading.length = secrets->length;
        reading.letters_expected |=
            symbols_in(secrets->codes, secrets->count, secrets->length) >> DIGITS != 0;
    }
    reading.length = reading.length ? reading.length : DEFAULT_LENGTH;
    return read_list("--guesses", path, &reading, list, &(Warnings){0}, error);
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
    const ListOptions reading = options_for(options, path);
    Warnings notes = {0};
    Warnings warnings = {0};
    if (claim_input("--weights", path, error) ||
        weights_read(path, &reading, game, &notes, &warnings, error))
        return HB_ERROR;
    note_new_warnings(&warnings, said);
    for (int i = 0; i < notes.count; i++)
        note("%s", notes.items[i].message);
    return HB_OK;
}

/* A game on the digits 1 to 9 should not be told to guess a 0 without a word. */
static void note_unused_digits(const char *path, const Game *game) {
    const uint64_t used = symbols_in(game->secrets, game->secret_count, game->rules.length);
    const uint64_t unused =
        symbols_in(game->guesses, game->guess_count, game->rules.length) & ~used;
    if (!unused || game->symbols != DIGITS || game->name.alphabet.count || game->dates)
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
    note("%s never uses the digit%s %s, but the guesses do; --alphabet %s keeps them to its digits",
         path, plural(__builtin_popcountll(unused)), missing, alphabet);
}

static void note_list(const GameOptions *options, const ListFile *list, const Game *game) {
    const char *path = options->secrets_path;
    note("%s: %d secret%s of length %d; guesses %s (%d); goal %s", path, game->secret_count,
         plural(game->secret_count), game->rules.length, game->name.guesses, game->guess_count,
         goal_name(game->goal));
    if (game->secret_count < list->codes.count)
        note("%s: --no-leading-zero leaves out %d of its codes", path,
             list->codes.count - game->secret_count);
    if (list->weights && !options->weights_path)
        note("%s has a column of weights, which only --weights %s would use", path, path);
    note_unused_digits(path, game);
}

static hb_status read_game(const GameOptions *options, ListFile *secrets, ListFile *guesses,
                           Game **game, hb_error *error) {
    GameSpec spec = options->spec;
    Warnings said = {0};
    spec.alphabet = options->alphabet.count ? &options->alphabet : NULL;
    if ((options->column || options->written_order) && !options->secrets_path &&
        !options->guesses_path && !options->weights_path)
        return FAIL(error, "%s applies only to a file of secrets, guesses or weights",
                    options->column ? "--column" : "--date-order");
    if (options->secrets_path) {
        const ListOptions reading = options_for(options, options->secrets_path);
        if (read_list("--secrets", options->secrets_path, &reading, secrets, &said, error))
            return HB_ERROR;
        spec.secret_list = &secrets->codes;
        spec.listed_dates = secrets->dates;
    }
    if (options->guesses_path) {
        if (read_guesses(options, spec.secret_list, guesses, error))
            return HB_ERROR;
        spec.guess_list = &guesses->codes;
    }
    if (game_create(&spec, game, error))
        return HB_ERROR;
    if (options->secrets_path)
        note_list(options, secrets, *game);
    return options->weights_path ? read_weights(options, &said, *game, error) : HB_OK;
}

hb_status game_from_options(const GameOptions *options, Game **game, hb_error *error) {
    ListFile secrets = {0};
    ListFile guesses = {0};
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
