/* From what the user asked for to a game: presets, lists, pools and their names. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/array.h"
#include "game/date.h"
#include "game/game.h"
#include "game/solvable.h"

enum { DIGITS = 10 };

static const char LIST_PREFIX[] = "custom-";
static const char DAY_FIRST_SUFFIX[] = "-day-first";
static const char *const POOLS[] = {"distinct", "all", "secrets", "possible"};

typedef struct {
    const char *name;
    bool dates;
    bool distinct; /* no secret, and by default no guess, repeats a symbol */
    int symbols;
    Goal goal;
} Preset;

static const Preset PRESETS[] = {
    {"birthday", true, true, DIGITS, GOAL_IDENTIFY},
    {"dates", true, false, DIGITS, GOAL_IDENTIFY},
    {"bulls-cows", false, true, DIGITS, GOAL_HIT},
    {"mastermind", false, false, 6, GOAL_HIT},
};

static bool equal(const char *left, const char *right) {
    return strcmp(left, right) == 0;
}

bool game_is_pool(const char *name) {
    for (int i = 0; i < COUNT_OF(POOLS); i++)
        if (equal(name, POOLS[i]))
            return true;
    return false;
}

/* Hashes the codes as lines of text, which no byte order can change. */
static void name_list(const CodeList *list, char name[NAME_SIZE]) {
    XXH64_state_t state;
    XXH64_reset(&state, 0);
    for (int i = 0; i < list->count; i++) {
        ShortText line = code_text(list->codes[i], list->length);
        line.text[list->length] = '\n';
        XXH64_update(&state, line.text, list->length + 1);
    }
    snprintf(name, NAME_SIZE, "%s%016" PRIx64, LIST_PREFIX, XXH64_digest(&state));
}

static hb_status copy_codes(const Code *source, int count, Code **codes, hb_error *error) {
    *codes = malloc(count * sizeof(Code));
    if (!*codes)
        return OUT_OF_MEMORY(error);
    memcpy(*codes, source, count * sizeof(Code));
    return HB_OK;
}

static long long count_codes(const Game *game, bool distinct) {
    long long count = 1;
    for (int place = 0; place < game->rules.length; place++)
        count *= distinct ? game->symbols - place : game->symbols;
    return count;
}

/* Writes, in order, every code that goes on from `prefix` at `place`. Returns the new end. */
static Code *complete_codes(const Game *game, bool distinct, Code prefix, int place, Code *end) {
    if (distinct && code_has_repeat(prefix, place))
        return end;
    if (place == game->rules.length) {
        *end = prefix;
        return end + 1;
    }
    for (int symbol = 0; symbol < game->symbols; symbol++)
        end = complete_codes(game, distinct, prefix | code_with(symbol, place), place + 1, end);
    return end;
}

/* `role` is "secrets" or "guesses". */
static hb_status every_code(const Game *game, bool distinct, const char *role, Code **codes,
                            int *count, hb_error *error) {
    long long needed = count_codes(game, distinct);
    if (needed == 0)
        return FAIL(error, "there are no %s: %d distinct symbols cannot be drawn from %d", role,
                    game->rules.length, game->symbols);
    if (needed > MAX_CODES)
        return FAIL(error, "length %d with %d symbols gives %lld %s; the limit is 65,536 %s",
                    game->rules.length, game->symbols, needed, role, role);
    *codes = malloc(needed * sizeof(Code));
    if (!*codes)
        return OUT_OF_MEMORY(error);
    *count = (int)(complete_codes(game, distinct, 0, 0, *codes) - *codes);
    return HB_OK;
}

static hb_status every_date(Game *game, bool distinct, hb_error *error) {
    game->secrets = malloc(DAYS_IN_LEAP_YEAR * sizeof(Code));
    if (!game->secrets)
        return OUT_OF_MEMORY(error);
    for (int day = 0; day < DAYS_IN_LEAP_YEAR; day++) {
        Code date = date_code(day, game->dates);
        if (!distinct || !code_has_repeat(date, game->rules.length))
            game->secrets[game->secret_count++] = date;
    }
    qsort(game->secrets, game->secret_count, sizeof(Code), code_compare);
    return HB_OK;
}

/* No name means the first. */
static const Preset *find_preset(const char *name) {
    for (int i = 0; i < COUNT_OF(PRESETS); i++)
        if (!name || equal(name, PRESETS[i].name))
            return &PRESETS[i];
    return NULL;
}

static hb_status secrets_from_preset(const GameSpec *spec, Game *game, hb_error *error) {
    const Preset *preset = find_preset(spec->preset);
    if (!preset)
        return FAIL(error, "unknown game '%.40s': it is birthday, dates, bulls-cows or mastermind",
                    spec->preset);
    game->goal = preset->goal;
    game->rules.length = DEFAULT_LENGTH;
    game->symbols = preset->symbols;
    if (preset->dates) {
        game->dates = spec->day_first ? DAY_FIRST : MONTH_FIRST;
        snprintf(game->name.secrets, NAME_SIZE, "%s%s", preset->name,
                 spec->day_first ? DAY_FIRST_SUFFIX : "");
        return every_date(game, preset->distinct, error);
    }
    if (spec->length)
        game->rules.length = spec->length;
    if (spec->symbols)
        game->symbols = spec->symbols;
    snprintf(game->name.secrets, NAME_SIZE, "%s-%dx%d", preset->name, game->rules.length,
             game->symbols);
    return every_code(game, preset->distinct, "secrets", &game->secrets, &game->secret_count,
                      error);
}

/* The first code with a symbol of `symbols` or above, or NO_CODE. */
static Code first_out_of_range(const CodeList *list, int symbols) {
    for (int i = 0; list && i < list->count; i++)
        for (int place = 0; place < list->length; place++)
            if (code_symbol(list->codes[i], place) >= symbols)
                return list->codes[i];
    return NO_CODE;
}

static hb_status secrets_from_list(const GameSpec *spec, Game *game, hb_error *error) {
    const CodeList *list = spec->secret_list;
    bool words = first_out_of_range(list, DIGITS) != NO_CODE ||
                 first_out_of_range(spec->guess_list, DIGITS) != NO_CODE;
    game->goal = GOAL_IDENTIFY;
    game->rules.length = list->length;
    game->symbols = words ? MAX_SYMBOLS : DIGITS;
    game->secret_count = list->count;
    name_list(list, game->name.secrets);
    return copy_codes(list->codes, list->count, &game->secrets, error);
}

static const char *default_pool(const GameSpec *spec, const Game *game) {
    if (!spec->secret_list)
        return find_preset(spec->preset)->distinct ? "distinct" : "all";
    bool distinct = true;
    for (int i = 0; i < game->secret_count; i++)
        distinct &= !code_has_repeat(game->secrets[i], game->rules.length);
    if (game->symbols > DIGITS || count_codes(game, distinct) > MAX_CODES)
        return "secrets";
    return distinct ? "distinct" : "all";
}

static hb_status guesses_from_pool(const char *pool, Game *game, hb_error *error) {
    snprintf(game->name.guesses, NAME_SIZE, "%s", pool);
    game->only_possible = equal(pool, "possible");
    if (!game->only_possible && !equal(pool, "secrets"))
        return every_code(game, equal(pool, "distinct"), "guesses", &game->guesses,
                          &game->guess_count, error);
    game->guess_count = game->secret_count;
    return copy_codes(game->secrets, game->secret_count, &game->guesses, error);
}

static hb_status guesses_from_list(const CodeList *list, Game *game, hb_error *error) {
    if (list->length != game->rules.length)
        return FAIL(error, "the guesses have length %d, but the secrets have length %d",
                    list->length, game->rules.length);
    Code stray = first_out_of_range(list, game->symbols);
    if (stray != NO_CODE)
        return FAIL(error, "the guess %s is out of range: this game's symbols are 0 to %s",
                    code_text(stray, game->rules.length).text,
                    code_text(code_with(game->symbols - 1, 0), 1).text);
    game->guess_count = list->count;
    name_list(list, game->name.guesses);
    return copy_codes(list->codes, list->count, &game->guesses, error);
}

static hb_status check_list(const CodeList *list, const char *role, hb_error *error) {
    if (list && list->count < 1)
        return FAIL(error, "the list of %s is empty", role);
    if (list && list->count > MAX_CODES)
        return FAIL(error, "the list has %d %s; the limit is 65,536 %s", list->count, role, role);
    return HB_OK;
}

static hb_status check_spec(const GameSpec *spec, hb_error *error) {
    if (spec->length < 0 || spec->length > MAX_LENGTH)
        return FAIL(error, "length %d is past the limit: it is 1 to %d", spec->length, MAX_LENGTH);
    if (spec->symbols < 0 || spec->symbols > MAX_SYMBOLS)
        return FAIL(error, "%d symbols is past the limit: it is 1 to %d", spec->symbols,
                    MAX_SYMBOLS);
    if (spec->preset && spec->secret_list)
        return FAIL(error, "--game and --secrets both choose the secrets: give one of them");
    if (spec->pool && spec->guess_list)
        return FAIL(error, "a pool and a list both choose the guesses: give one of them");
    if (spec->pool && !game_is_pool(spec->pool))
        return FAIL(error, "unknown guesses '%.40s': they are distinct, all, secrets or possible",
                    spec->pool);
    if (check_list(spec->secret_list, "secrets", error))
        return HB_ERROR;
    return check_list(spec->guess_list, "guesses", error);
}

/* An option that the secrets could not follow must not be passed over in silence. */
static hb_status check_followed(const GameSpec *spec, const Game *game, hb_error *error) {
    const char *secrets = spec->secret_list ? "this list" : game->name.secrets;
    if (spec->length && spec->length != game->rules.length)
        return FAIL(error, "%s has length %d: --length resizes only bulls-cows and mastermind",
                    secrets, game->rules.length);
    if (spec->symbols && spec->symbols != game->symbols)
        return FAIL(error, "%s has %d symbols: --symbols resizes only bulls-cows and mastermind",
                    secrets, game->symbols);
    if (spec->day_first && game->dates != DAY_FIRST)
        return FAIL(error, "--day-first applies only to the games birthday and dates");
    return HB_OK;
}

static hb_status fill_game(const GameSpec *spec, Game *game, hb_error *error) {
    if ((spec->secret_list ? secrets_from_list : secrets_from_preset)(spec, game, error) ||
        check_followed(spec, game, error) ||
        (spec->goal && goal_parse(spec->goal, &game->goal, error)))
        return HB_ERROR;
    game->name.goal = game->goal;
    if (spec->guess_list)
        return guesses_from_list(spec->guess_list, game, error);
    return guesses_from_pool(spec->pool ? spec->pool : default_pool(spec, game), game, error);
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

static bool names_list(const char *name) {
    return strncmp(name, LIST_PREFIX, strlen(LIST_PREFIX)) == 0;
}

/* Reads what follows a preset's name: "", "-day-first" or a size such as "-4x6". */
static bool read_variant(const Preset *preset, const char *variant, GameSpec *spec) {
    if (preset->dates) {
        spec->day_first = equal(variant, DAY_FIRST_SUFFIX);
        return spec->day_first || !*variant;
    }
    char length[2];
    char symbols[3];
    int end = 0;
    if (sscanf(variant, "-%1[1-9]x%2[0-9]%n", length, symbols, &end) != 2 || variant[end])
        return false;
    spec->length = (int)strtol(length, NULL, 10);
    spec->symbols = (int)strtol(symbols, NULL, 10);
    return symbols[0] != '0';
}

bool game_spec_from_name(const GameName *name, GameSpec *spec) {
    *spec = (GameSpec){.goal = goal_name(name->goal)};
    if (game_is_pool(name->guesses))
        spec->pool = name->guesses;
    else if (!names_list(name->guesses))
        return false;
    for (const Preset *preset = PRESETS; preset < PRESETS + COUNT_OF(PRESETS); preset++) {
        size_t size = strlen(preset->name);
        if (strncmp(name->secrets, preset->name, size) == 0) {
            spec->preset = preset->name;
            return read_variant(preset, name->secrets + size, spec);
        }
    }
    return names_list(name->secrets);
}
