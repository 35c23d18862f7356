#include "files/lists/game_options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/game/name.h"
#include "files/lists/list_read.h"
#include "files/lists/weights_read.h"
#include "files/text/text.h"

static bool is_same_file(const char *path, const char *other) {
    struct stat one;
    struct stat two;
    return other && stat(path, &one) == 0 && stat(other, &two) == 0 && one.st_dev == two.st_dev &&
           one.st_ino == two.st_ino;
}

/* Each is NULL unless that list is a file. */
typedef struct {
    const char *secrets, *guesses, *weights, *excluded;
} Files;

static Files files_of(const GameOptions *options) {
    return (Files){options->secret_texts ? NULL : options->secrets_path,
                   options->guess_texts ? NULL : options->guesses_path,
                   options->weight_rows ? NULL : options->weights_path,
                   options->exclude_texts ? NULL : options->exclude_path};
}

/* --column is about one file: that of the secrets, or else of the weights, the guesses or the
 * excluded codes. In the others it applies only if they have that heading. `path` is NULL for a
 * list that is no file. */
static ListOptions options_for(const GameOptions *options, const char *path) {
    const Files files = files_of(options);
    const GameSpec *spec = &options->spec;
    const char *first = files.secrets                                     ? files.secrets
                        : files.weights                                   ? files.weights
                        : files.guesses && !options->reading.guess_column ? files.guesses
                                                                          : files.excluded;
    ListOptions reading = options->reading;
    reading.column = path ? reading.column : NULL;
    reading.secondary = path && !is_same_file(path, first);
    reading.weighted = path && is_same_file(path, files.weights);
    reading.weight_column = reading.weighted ? reading.weight_column : NULL;
    reading.length = spec->length;
    reading.length_insisted = spec->length;
    reading.letters_expected |= spec->symbols > DIGITS;
    reading.day_first = spec->day_first;
    return reading;
}

static ListOptions options_for_guesses(const GameOptions *options) {
    ListOptions reading = options_for(options, files_of(options).guesses);
    reading.of_guesses = true;
    if (reading.guess_column) {
        reading.column = reading.guess_column;
        reading.secondary = false;
    }
    return reading;
}

static hb_status check_paths(const GameOptions *options, hb_error *error) {
    const ListOptions *reading = &options->reading;
    const Files files = files_of(options);
    const char *guesses = files.guesses;
    const char *idle = reading->column       ? "--column"
                       : reading->date_order ? "--date-order"
                       : reading->no_header  ? "--no-header"
                       : reading->skip_unfit ? "--skip-unfit"
                                             : NULL;
    if (idle && !options->secrets_path && !options->guesses_path && !options->weights_path &&
        !options->exclude_path)
        return FAIL(error, "%s applies only to a file of secrets, guesses or weights", idle);
    if (reading->column && !files.secrets && !files.weights && !files.excluded &&
        (!guesses || reading->guess_column))
        return FAIL(error, "--column applies only to a file");
    if (reading->guess_column && !guesses)
        return FAIL(error, "--guess-column applies only to a file of --guesses");
    if (reading->weight_column && !files.weights)
        return FAIL(error, "--weight-column applies only to a file of --weights");
    if (guesses && access(guesses, F_OK) != 0 && errno == ENOENT)
        return FAIL(error,
                    "--guesses is distinct, all, secrets, possible or a file, and there is no "
                    "file '%s'",
                    guesses);
    if (files.secrets && options->listener.reserve_input("--secrets", files.secrets, error))
        return HB_ERROR;
    if (files.excluded && options->listener.reserve_input("--exclude", files.excluded, error))
        return HB_ERROR;
    return guesses ? options->listener.reserve_input("--guesses", guesses, error) : HB_OK;
}

/* A bit for each digit that occurs. */
static unsigned digits_in(const Code *codes, int count, int length) {
    unsigned digits = 0;
    for (int i = 0; i < count; i++)
        for (int place = 0; place < length; place++)
            digits |= 1U << code_symbol(codes[i], place);
    return digits;
}

/* If one file has both the secrets and the weights, its warnings are given only once. */
static void note_new_warnings(const Listener *listener, const Warnings *warnings,
                              const Warnings *said) {
    Warnings fresh = {0};
    for (int i = 0; i < warnings->count; i++) {
        bool known = false;
        for (int j = 0; j < said->count; j++)
            known |= strcmp(warnings->items[i].message, said->items[j].message) == 0;
        if (!known)
            fresh.items[fresh.count++] = warnings->items[i];
    }
    tell_warnings(listener, &fresh);
}

static hb_status read_weights(const GameOptions *options, const Warnings *said, Game *game,
                              hb_error *error) {
    const char *path = options->weights_path;
    const Listener *listener = &options->listener;
    const ListOptions reading = options_for(options, files_of(options).weights);
    Warnings notes = {0};
    Warnings warnings = {0};
    if (options->weight_rows ? weights_take(path, options->weight_rows, options->decimal_weights,
                                            game, &notes, &warnings, error)
                             : listener->reserve_input("--weights", path, error) ||
                                   weights_read(path, &reading, game, &notes, &warnings, error))
        return HB_ERROR;
    note_new_warnings(listener, &warnings, said);
    for (int i = 0; i < notes.count; i++)
        tell(listener, "%s", notes.items[i].message);
    return HB_OK;
}

/* If the secrets use only the digits 1 to 9, a user may not expect a guess with a 0. */
static void note_unused_digits(const Listener *listener, const char *path, const Game *game) {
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
    tell(listener,
         "%s never uses the digit%s %s, but the guesses do; --alphabet %s keeps them to its digits",
         path, plural(__builtin_popcount(unused)), missing, alphabet);
}

static void note_reading(const Listener *listener, const List *list) {
    tell_warnings(listener, &list->warnings);
    if (list->skipped.count)
        tell(listener, "%s: skipped %ld row%s no code of this game, from line %ld on", list->path,
             list->skipped.count, list->skipped.count == 1 ? " that is" : "s that are",
             list->skipped.line);
}

static void note_secrets(const GameOptions *options, const List *list, const Game *game) {
    const char *path = list->path;
    const Listener *listener = &options->listener;
    if (!list->texts || *list->reading)
        tell(listener, "%s: %d secret%s of length %d; guesses %s (%d); goal %s%s", path,
             game->secret_count, plural(game->secret_count), game->rules.length, game->name.guesses,
             game->guess_count, goal_name(game->goal), list->reading);
    const int zero_led = list->codes.count - game->excluded_count - game->secret_count;
    if (zero_led)
        tell(listener, "%s: --no-leading-zero leaves out %d of its codes", path, zero_led);
    if (list->weights && !options->weights_path)
        tell(listener, "%s has a column of weights, which only --weights %s would use", path, path);
    note_unused_digits(listener, path, game);
}

static void note_guesses(const Listener *listener, const List *list, const Game *game) {
    int joined = 0;
    for (int i = 0; i < game->guess_count; i++)
        joined += code_find(list->codes.codes, list->codes.count, game->guesses[i]) < 0;
    if (*list->reading)
        tell(listener, "%s: %d guess%s%s", list->path, list->codes.count,
             list->codes.count == 1 ? "" : "es", list->reading);
    if (joined)
        tell(listener, "%s lacks %d of the secrets, which the goal hit adds to the guesses",
             list->path, joined);
}

static void note_excluded(const Listener *listener, const List *list, const Game *game) {
    const int idle = list->codes.count - game->excluded_count;
    char others[64] = "";
    if (idle)
        snprintf(others, sizeof others, "; %d of its codes %s no secret anyway", idle,
                 idle == 1 ? "was" : "were");
    tell(listener, "%s: excluded %d secret%s, leaving %d%s%s", list->path, game->excluded_count,
         plural(game->excluded_count), game->secret_count, others, list->reading);
}

typedef struct {
    List secrets, guesses, excluded;
} Lists;

/* Without an alphabet or a number of symbols, a list of secrets may bring its own letters. */
static hb_status game_from_lists(const GameOptions *options, Lists *lists, Game **game,
                                 hb_error *error) {
    List *secrets = &lists->secrets;
    List *guesses = &lists->guesses;
    List *excluded = &lists->excluded;
    GameSpec spec = options->spec;
    Alphabet alphabet = options->alphabet;
    const bool infer = secrets->path && !spec.symbols && !options->alphabet_settled;
    guesses->options.length = spec.length ? spec.length : DEFAULT_LENGTH; /* a preset's */
    if (lists_read(secrets, guesses, &alphabet, infer, error))
        return HB_ERROR;
    /* The excluded codes have the shape of the guesses, but add no letters to the game. */
    excluded->options.length = guesses->options.length;
    excluded->options.secrets = guesses->options.secrets;
    excluded->options.letters_expected = guesses->options.letters_expected;
    Alphabet names = !alphabet.count && spec.symbols > PLAIN_SYMBOLS && spec.symbols <= MAX_SYMBOLS
                         ? alphabet_of_size(spec.symbols)
                         : alphabet;
    if (lists_read(&(List){0}, excluded, &names, false, error))
        return HB_ERROR;
    spec.listed_letters = alphabet.count && !options->alphabet.count;
    spec.alphabet = alphabet.count ? &alphabet : NULL;
    spec.listed_dates = secrets->dates;
    spec.secret_list = secrets->path ? &secrets->codes : spec.secret_list;
    spec.guess_list = guesses->path ? &guesses->codes : spec.guess_list;
    spec.excluded = excluded->path ? &excluded->codes : spec.excluded;
    return game_create(&spec, game, error);
}

static hb_status read_game(const GameOptions *options, Lists *lists, Game **game, hb_error *error) {
    const Listener *listener = &options->listener;
    if (check_paths(options, error))
        return HB_ERROR;
    const hb_status status = game_from_lists(options, lists, game, error);
    note_reading(listener, &lists->secrets);
    note_reading(listener, &lists->guesses);
    note_reading(listener, &lists->excluded);
    if (status)
        return status;
    if (lists->secrets.path)
        note_secrets(options, &lists->secrets, *game);
    if (lists->guesses.path)
        note_guesses(listener, &lists->guesses, *game);
    if (lists->excluded.path)
        note_excluded(listener, &lists->excluded, *game);
    return options->weights_path ? read_weights(options, &lists->secrets.warnings, *game, error)
                                 : HB_OK;
}

hb_status game_from_options(const GameOptions *options, Game **game, hb_error *error) {
    const Files files = files_of(options);
    Lists lists = {.secrets = {.path = options->secrets_path,
                               .texts = options->secret_texts,
                               .options = options_for(options, files.secrets)},
                   .guesses = {.path = options->guesses_path,
                               .texts = options->guess_texts,
                               .options = options_for_guesses(options)},
                   .excluded = {.path = options->exclude_path,
                                .texts = options->exclude_texts,
                                .options = options_for(options, files.excluded)}};
    Game *made = NULL;
    const hb_status status = read_game(options, &lists, &made, error);
    free(lists.secrets.codes.codes);
    free(lists.guesses.codes.codes);
    free(lists.excluded.codes.codes);
    if (status)
        game_free(made);
    else
        *game = made;
    return status;
}
