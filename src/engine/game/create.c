/* From what the user asked for to a game: presets, lists, pools and weights. */
#include <stdlib.h>
#include <string.h>

#include "engine/game/date.h"
#include "engine/game/name.h"
#include "engine/game/solvable.h"

/* A pool that nobody asked for has no more guesses than this. */
enum { LARGEST_DEFAULT_POOL = 65536 };

static bool equal(const char *left, const char *right) {
    return strcmp(left, right) == 0;
}

static bool may_lead(const Game *game, int symbol) {
    return !game->no_leading_zero || symbol != symbol_named(&game->name.alphabet, "0");
}

/* `role` is "secrets" or "guesses". */
static hb_status copy_codes(const Game *game, const CodeList *list, const char *role, Code **codes,
                            int *count, hb_error *error) {
    *codes = malloc(list->count * sizeof(Code));
    if (!*codes)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < list->count; i++)
        if (may_lead(game, code_symbol(list->codes[i], 0)))
            (*codes)[(*count)++] = list->codes[i];
    return *count ? HB_OK : FAIL(error, "--no-leading-zero leaves no %s: all start with 0", role);
}

/* A double, because the count may overflow any integer. */
static double count_codes(const Game *game, bool distinct) {
    double count = game->symbols - game->no_leading_zero;
    for (int place = 1; place < game->rules.length; place++)
        count *= distinct ? game->symbols - place : game->symbols;
    return count;
}

/* Writes, in order, every code that goes on from `prefix` at `place`. Returns the new end. Unless
 * it is NULL, `used` has the symbols of the prefix, which may not come again. */
static Code *complete_codes(const Game *game, bool *used, Code prefix, int place, Code *end) {
    for (int symbol = 0; symbol < game->symbols; symbol++) {
        if ((used && used[symbol]) || (!place && !may_lead(game, symbol)))
            continue;
        const Code code = prefix | code_with(symbol, place);
        if (place + 1 == game->rules.length) {
            *end++ = code;
            continue;
        }
        if (used)
            used[symbol] = true;
        end = complete_codes(game, used, code, place + 1, end);
        if (used)
            used[symbol] = false;
    }
    return end;
}

static hb_status every_code(const Game *game, bool distinct, const char *role, Code **codes,
                            int *count, hb_error *error) {
    const double needed = count_codes(game, distinct);
    if (needed == 0 && game->no_leading_zero && game->symbols == 1)
        return FAIL(error, "--no-leading-zero leaves no %s: all start with 0", role);
    if (needed == 0)
        return FAIL(error, "there are no %s: %d distinct symbols cannot be drawn from %d", role,
                    game->rules.length, game->symbols);
    if (needed > (double)MAX_CODES)
        return FAIL(error,
                    "length %d with %d symbols gives %.15g %s; the limit is " MAX_CODES_TEXT " %s",
                    game->rules.length, game->symbols, needed, role, role);
    *codes = malloc((size_t)needed * sizeof(Code));
    if (!*codes)
        return OUT_OF_MEMORY(error);
    bool used[MAX_SYMBOLS] = {0};
    *count = (int)(complete_codes(game, distinct ? used : NULL, 0, 0, *codes) - *codes);
    return HB_OK;
}

static hb_status every_date(Game *game, bool distinct, hb_error *error) {
    Code dates[DAYS_IN_LEAP_YEAR];
    CodeList list = {dates, 0, DATE_LENGTH};
    for (int day = 0; day < DAYS_IN_LEAP_YEAR; day++) {
        dates[list.count] = date_code(day, game->dates);
        list.count += !distinct || !code_has_repeat(dates[list.count], DATE_LENGTH);
    }
    code_list_sort(&list);
    return copy_codes(game, &list, "secrets", &game->secrets, &game->secret_count, error);
}

/* The first code with a symbol of `symbols` or above, or NO_CODE. */
static Code first_out_of_range(const CodeList *list, int symbols) {
    for (int i = 0; list && i < list->count; i++)
        for (int place = 0; place < list->length; place++)
            if (code_symbol(list->codes[i], place) >= symbols)
                return list->codes[i];
    return NO_CODE;
}

/* `role` is "secret" or "guess". */
static hb_status check_range(const Game *game, const CodeList *list, const char *role,
                             hb_error *error) {
    const Code stray = first_out_of_range(list, game->symbols);
    if (stray == NO_CODE)
        return HB_OK;
    return FAIL(error, "the %s %s is out of range: this game's symbols are 0 to %s", role,
                code_text(stray, list->length).text,
                symbol_name(&PLAIN_ALPHABET, game->symbols - 1));
}

static DateOrder date_order(const GameSpec *spec) {
    return spec->day_first ? DAY_FIRST : MONTH_FIRST;
}

static void shape_preset(const GameSpec *spec, const Preset *preset, Game *game) {
    game->goal = preset->goal;
    game->dates = preset->dates ? date_order(spec) : NOT_DATES;
    game->rules.length = spec->length && !preset->dates ? spec->length : DEFAULT_LENGTH;
    game->symbols = spec->symbols && !preset->dates ? spec->symbols : preset->symbols;
    if (game->symbols > PLAIN_SYMBOLS)
        game->name.alphabet = alphabet_of_size(game->symbols);
}

/* The number of symbols that lists have unless it is given. `guesses` may be NULL. */
static int implied_symbols(const CodeList *secrets, const CodeList *guesses) {
    const bool words = first_out_of_range(secrets, DIGITS) != NO_CODE ||
                       first_out_of_range(guesses, DIGITS) != NO_CODE;
    return words ? PLAIN_SYMBOLS : DIGITS;
}

static void shape_list(const GameSpec *spec, Game *game) {
    const int implied = implied_symbols(spec->secret_list, spec->guess_list);
    game->goal = GOAL_IDENTIFY;
    game->dates = spec->listed_dates ? date_order(spec) : NOT_DATES;
    game->rules.length = spec->secret_list->length;
    game->symbols = spec->symbols ? spec->symbols : implied;
    /* A list's name is only a hash, so any other number of symbols is stored as an alphabet. */
    if (game->symbols != implied && !spec->alphabet)
        game->name.alphabet = alphabet_of_size(game->symbols);
}

static hb_status take_alphabet(const GameSpec *spec, Game *game, hb_error *error) {
    const Alphabet digits = alphabet_of_size(DIGITS);
    if (game->dates && !alphabet_equal(spec->alphabet, &digits))
        return FAIL(error, "dates are written in the digits 0 to 9: --alphabet does not apply");
    if (spec->symbols && spec->symbols != spec->alphabet->count)
        return FAIL(error, "the alphabet has %d symbols, but the game has %d",
                    spec->alphabet->count, spec->symbols);
    game->name.alphabet = *spec->alphabet;
    game->symbols = spec->alphabet->count;
    return HB_OK;
}

static hb_status fill_secrets(const GameSpec *spec, const Preset *preset, Game *game,
                              hb_error *error) {
    if (preset && preset->dates)
        return every_date(game, preset->distinct, error);
    if (preset)
        return every_code(game, preset->distinct, "secrets", &game->secrets, &game->secret_count,
                          error);
    if (check_range(game, spec->secret_list, "secret", error))
        return HB_ERROR;
    return copy_codes(game, spec->secret_list, "secrets", &game->secrets, &game->secret_count,
                      error);
}

static const char *default_pool(const GameSpec *spec, const Preset *preset, const Game *game) {
    if (spec->listed_letters)
        return "secrets";
    if (spec->prefer_all && count_codes(game, false) <= (double)LARGEST_DEFAULT_POOL)
        return "all";
    if (preset)
        return preset->distinct ? "distinct" : "all";
    bool distinct = true;
    for (int i = 0; i < game->secret_count; i++)
        distinct &= !code_has_repeat(game->secrets[i], game->rules.length);
    const bool words = game->symbols == PLAIN_SYMBOLS && !spec->alphabet;
    if (words || count_codes(game, distinct) > (double)LARGEST_DEFAULT_POOL)
        return "secrets";
    return distinct ? "distinct" : "all";
}

static hb_status guesses_from_list(const CodeList *list, Game *game, hb_error *error) {
    if (list->length != game->rules.length)
        return FAIL(error, "the guesses have length %d, but the secrets have length %d",
                    list->length, game->rules.length);
    if (check_range(game, list, "guess", error))
        return HB_ERROR;
    return copy_codes(game, list, "guesses", &game->guesses, &game->guess_count, error);
}

static hb_status guesses_from_pool(const char *pool, const Preset *preset, Game *game,
                                   hb_error *error) {
    const bool listed = equal(pool, "possible") || equal(pool, "secrets");
    const bool distinct = !listed && !equal(pool, "all");
    if (!listed && (!preset || preset->dates || preset->distinct != distinct))
        return every_code(game, distinct, "guesses", &game->guesses, &game->guess_count, error);
    game->guesses = game->secrets;
    game->guess_count = game->secret_count;
    return HB_OK;
}

static hb_status check_list(const CodeList *list, const char *role, hb_error *error) {
    if (list && list->count < 1)
        return FAIL(error, "the list of %s is empty", role);
    if (list && list->count > MAX_CODES)
        return FAIL(error, "the list has %d %s; the limit is " MAX_CODES_TEXT " %s", list->count,
                    role, role);
    return HB_OK;
}

/* A secret must be guessed to be hit, but published lists of guesses often omit the answers. */
static hb_status let_secrets_be_guessed(Game *game, hb_error *error) {
    Code *codes = realloc(game->guesses, (game->guess_count + game->secret_count) * sizeof(Code));
    if (!codes)
        return OUT_OF_MEMORY(error);
    memcpy(codes + game->guess_count, game->secrets, game->secret_count * sizeof(Code));
    CodeList all = {codes, game->guess_count + game->secret_count, game->rules.length};
    code_list_sort(&all);
    game->guesses = codes;
    game->guess_count = all.count;
    return check_list(&all, "guesses", error);
}

/* Takes the excluded codes out of the secrets. The guesses stay as they are, except in the pool
 * `possible`, which is by definition the secrets that remain. */
static hb_status exclude_secrets(const GameSpec *spec, const char *pool, Game *game,
                                 hb_error *error) {
    const CodeList *excluded = spec->excluded;
    if (excluded->length != game->rules.length)
        return FAIL(error, "the excluded codes have length %d, but the secrets have length %d",
                    excluded->length, game->rules.length);
    if (check_range(game, excluded, "excluded code", error))
        return HB_ERROR;
    CodeList kept = {reallocarray(NULL, game->secret_count, sizeof(Code)), 0, game->rules.length};
    if (!kept.codes)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < game->secret_count; i++)
        if (code_find(excluded->codes, excluded->count, game->secrets[i]) < 0)
            kept.codes[kept.count++] = game->secrets[i];
    if (pool && equal(pool, "possible")) {
        game->guesses = kept.codes;
        game->guess_count = kept.count;
    }
    if (game->guesses != game->secrets)
        free(game->secrets);
    game->excluded_count = game->secret_count - kept.count;
    game->secrets = kept.codes;
    game->secret_count = kept.count;
    /* Tables will name the game as a list, so they need its symbols as `shape_list` does. */
    if (game->excluded_count && !game->name.alphabet.count &&
        game->symbols != implied_symbols(&kept, spec->guess_list))
        game->name.alphabet = alphabet_of_size(game->symbols);
    return kept.count ? HB_OK : FAIL(error, "--exclude leaves no secrets");
}

static hb_status check_spec(const GameSpec *spec, hb_error *error) {
    if (spec->length < 0 || spec->length > MAX_LENGTH)
        return FAIL(error, "length %d is past the limit: it is 1 to %d", spec->length, MAX_LENGTH);
    if (spec->symbols < 0 || spec->symbols > MAX_SYMBOLS)
        return FAIL(error, "%d symbols is past the limit: it is 1 to %d", spec->symbols,
                    MAX_SYMBOLS);
    if (spec->symbols > PLAIN_SYMBOLS && !spec->alphabet && spec->secret_list)
        return FAIL(error, "0-9a-z names only %d symbols: give --alphabet", PLAIN_SYMBOLS);
    if (spec->listed_letters && spec->pool &&
        (equal(spec->pool, "all") || equal(spec->pool, "distinct")))
        return FAIL(error, "--guesses %s needs --alphabet: the list may not use every letter",
                    spec->pool);
    if (spec->preset && spec->secret_list)
        return FAIL(error, "--game and --secrets both choose the secrets: give one of them");
    if (!preset_find(spec->preset))
        return FAIL(error,
                    "unknown game '%.40s': it is birthday, dates, bulls-cows or mastermind; for "
                    "Wordle, give --secrets FILE --replies places --goal hit",
                    spec->preset);
    if (spec->pool && spec->guess_list)
        return FAIL(error, "a pool and a list both choose the guesses: give one of them");
    if (spec->pool && !game_is_pool(spec->pool))
        return FAIL(error, "unknown guesses '%.40s': they are distinct, all, secrets or possible",
                    spec->pool);
    if (check_list(spec->secret_list, "secrets", error))
        return HB_ERROR;
    return check_list(spec->guess_list, "guesses", error);
}

/* Refuses an option that has had no effect on this game, rather than ignore it. */
static hb_status check_followed(const GameSpec *spec, const Preset *preset, const Game *game,
                                hb_error *error) {
    const char *secrets = preset ? preset->name : "this list";
    if (spec->length && spec->length != game->rules.length)
        return FAIL(error, "%s has length %d: --length resizes only bulls-cows and mastermind",
                    secrets, game->rules.length);
    if (spec->symbols && spec->symbols != game->symbols)
        return FAIL(error,
                    "%s has %d symbols: --symbols resizes only bulls-cows, mastermind and lists",
                    secrets, game->symbols);
    if (spec->day_first && game->dates != DAY_FIRST)
        return FAIL(error, "--day-first applies only to the games birthday and dates, and to a "
                           "list of dates such as 8/23");
    if (spec->no_leading_zero && symbol_named(&game->name.alphabet, "0") < 0)
        return FAIL(error, "--no-leading-zero does not apply: the alphabet has no 0");
    return HB_OK;
}

static hb_status check_rules(Rules rules, hb_error *error) {
    if (rules.replies == REPLIES_PLACES && rules.length > MAX_PLACES)
        return FAIL(error, "length %d is past the limit: under --replies places it is 1 to %d",
                    rules.length, MAX_PLACES);
    return HB_OK;
}

/* Of two restrictions the stricter stands: a guess that fits every reply keeps to hard mode too. */
static hb_status restrict_guesses(const GameSpec *spec, Game *game, hb_error *error) {
    if (spec->hard && game->rules.replies != REPLIES_PLACES)
        return FAIL(error, "--hard needs --replies places, whose marks it keeps to; under other "
                           "replies, --consistent makes each guess fit them");
    if (spec->pool && equal(spec->pool, "possible")) {
        game->restriction = ONLY_POSSIBLE;
        return HB_OK;
    }
    game->restriction = spec->consistent ? CONSISTENT : spec->hard ? HARD : UNRESTRICTED;
    name_restriction(game);
    if (game->restriction == CONSISTENT && game->guess_count == game->secret_count)
        game->restriction = ONLY_POSSIBLE; /* or some secret cannot be guessed, which is refused */
    return HB_OK;
}

static hb_status fill_game(const GameSpec *spec, Game *game, hb_error *error) {
    const Preset *preset = spec->secret_list ? NULL : preset_find(spec->preset);
    game->no_leading_zero = spec->no_leading_zero;
    if (preset)
        shape_preset(spec, preset, game);
    else
        shape_list(spec, game);
    if ((spec->alphabet && take_alphabet(spec, game, error)) ||
        check_followed(spec, preset, game, error) ||
        (spec->goal && goal_parse(spec->goal, &game->goal, error)) ||
        (spec->replies && replies_parse(spec->replies, &game->rules.replies, error)) ||
        check_rules(game->rules, error) || fill_secrets(spec, preset, game, error))
        return HB_ERROR;
    const char *pool =
        spec->pool || spec->guess_list ? spec->pool : default_pool(spec, preset, game);
    if (pool ? guesses_from_pool(pool, preset, game, error)
             : guesses_from_list(spec->guess_list, game, error))
        return HB_ERROR;
    if (!pool && game->goal == GOAL_HIT && let_secrets_be_guessed(game, error))
        return HB_ERROR;
    if (spec->excluded && exclude_secrets(spec, pool, game, error))
        return HB_ERROR;
    game->name.goal = game->goal;
    /* With codes excluded, the secrets are no longer the preset's, nor the guesses the secrets. */
    name_secrets(game, game->excluded_count ? NULL : preset);
    name_guesses(game, game->excluded_count && pool && equal(pool, "secrets") ? NULL : pool);
    return restrict_guesses(spec, game, error);
}

hb_status game_create(const GameSpec *spec, Game **game, hb_error *error) {
    if (check_spec(spec, error))
        return HB_ERROR;
    Game *created = calloc(1, sizeof *created);
    if (!created)
        return OUT_OF_MEMORY(error);
    if (fill_game(spec, created, error) || game_check_solvable(created, error)) {
        game_free(created);
        return HB_ERROR;
    }
    *game = created;
    return HB_OK;
}

hb_status game_set_weights(Game *game, const Total *weights, hb_error *error) {
    if (game->weights)
        return FAIL(error, "the game has weights already");
    Total sum = 0;
    for (int i = 0; i < game->secret_count; i++) {
        if (weights[i] < 0)
            return FAIL(error, "the weight of %s is negative",
                        game_code_name(game, game->secrets[i]).text);
        if (weights[i] > MAX_TOTAL_WEIGHT - sum)
            return FAIL(error, "the weights sum past the limit of 2^48: divide them all");
        sum += weights[i];
    }
    if (sum == 0)
        return FAIL(error, "the weights of the secrets sum to 0");
    game->weights = malloc(game->secret_count * sizeof *weights);
    if (!game->weights)
        return OUT_OF_MEMORY(error);
    memcpy(game->weights, weights, game->secret_count * sizeof *weights);
    name_weights(game);
    return HB_OK;
}
