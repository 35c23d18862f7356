#include "engine/game/name.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/system/array.h"

enum { HASH_DIGITS = 16 };

static const char LIST_PREFIX[] = "custom-";
static const char DAY_FIRST_SUFFIX[] = "-day-first";
static const char NO_ZERO_SUFFIX[] = "-no-leading-zero";
static const char WEIGHTS_SUFFIX[] = "-weighted-";
static const char HARD_SUFFIX[] = "-hard";
static const char CONSISTENT_SUFFIX[] = "-consistent";
static const char *const POOLS[] = {"distinct", "all", "secrets", "possible"};

static const Preset PRESETS[] = {
    {"birthday", true, true, DIGITS, GOAL_IDENTIFY},
    {"dates", true, false, DIGITS, GOAL_IDENTIFY},
    {"bulls-cows", false, true, DIGITS, GOAL_HIT},
    {"mastermind", false, false, 6, GOAL_HIT},
};

const Preset *preset_find(const char *name) {
    for (int i = 0; i < COUNT_OF(PRESETS); i++)
        if (!name || strcmp(name, PRESETS[i].name) == 0)
            return &PRESETS[i];
    return NULL;
}

bool game_is_pool(const char *name) {
    for (int i = 0; i < COUNT_OF(POOLS); i++)
        if (strcmp(name, POOLS[i]) == 0)
            return true;
    return false;
}

static void append(char name[NAME_SIZE], const char *text) {
    strncat(name, text, NAME_SIZE - 1 - strlen(name));
}

/* Hashes a line of text for each code, so that the machine's byte order cannot matter. Without
 * weights the line is the code as it is written. With weights it is the code in `0-9a-z` and its
 * weight, so that renaming a preset's symbols does not change the hash. */
static void append_hash(char name[NAME_SIZE], const Game *game, const Code *codes,
                        const Total *weights, int count) {
    const bool plain = weights && game->symbols <= PLAIN_SYMBOLS;
    const Alphabet *alphabet = plain ? &PLAIN_ALPHABET : &game->name.alphabet;
    XXH64_state_t state;
    XXH64_reset(&state, 0);
    char text[sizeof(CodeName) + 24];
    for (int i = 0; i < count; i++) {
        char *end = stpcpy(text, code_name(alphabet, codes[i], game->rules.length).text);
        end += weights ? sprintf(end, " %lld", weights[i]) : 0;
        *end++ = '\n';
        XXH64_update(&state, text, end - text);
    }
    snprintf(text, sizeof text, "%016" PRIx64, XXH64_digest(&state));
    append(name, text);
}

void name_secrets(Game *game, const Preset *preset) {
    char *name = game->name.secrets;
    if (!preset) {
        snprintf(name, NAME_SIZE, "%s", LIST_PREFIX);
        append_hash(name, game, game->secrets, NULL, game->secret_count);
    } else if (preset->dates) {
        snprintf(name, NAME_SIZE, "%s%s", preset->name,
                 game->dates == DAY_FIRST ? DAY_FIRST_SUFFIX : "");
    } else {
        snprintf(name, NAME_SIZE, "%s-%dx%d", preset->name, game->rules.length, game->symbols);
    }
    if (game->no_leading_zero)
        append(name, NO_ZERO_SUFFIX);
    if (game->rules.replies != REPLIES_COUNTS) {
        append(name, "-");
        append(name, replies_name(game->rules.replies));
    }
}

void name_guesses(Game *game, const char *pool) {
    snprintf(game->name.guesses, NAME_SIZE, "%s", pool ? pool : LIST_PREFIX);
    if (!pool)
        append_hash(game->name.guesses, game, game->guesses, NULL, game->guess_count);
}

void name_restriction(Game *game) {
    if (game->restriction != UNRESTRICTED)
        append(game->name.guesses, game->restriction == HARD ? HARD_SUFFIX : CONSISTENT_SUFFIX);
}

void name_weights(Game *game) {
    append(game->name.secrets, WEIGHTS_SUFFIX);
    append_hash(game->name.secrets, game, game->secrets, game->weights, game->secret_count);
}

bool game_name_is_weighted(const GameName *name) {
    return strstr(name->secrets, WEIGHTS_SUFFIX);
}

ReplyKind game_name_replies(const GameName *name) {
    for (ReplyKind kind = REPLIES_HITS; kind <= REPLIES_PLACES; kind++)
        if (strstr(name->secrets, replies_name(kind)))
            return kind;
    return REPLIES_COUNTS;
}

static bool share_hash(const GameName *left, const GameName *right, const char *prefix) {
    const char *one = strstr(left->secrets, prefix);
    const char *other = strstr(right->secrets, prefix);
    return one && other ? strncmp(one, other, strlen(prefix) + HASH_DIGITS) == 0 : one == other;
}

bool game_names_share_list(const GameName *left, const GameName *right) {
    return share_hash(left, right, LIST_PREFIX);
}

bool game_names_share_weights(const GameName *left, const GameName *right) {
    return share_hash(left, right, WEIGHTS_SUFFIX);
}

/* Each of these moves `*at` past what it reads, if that is there. */

static bool take(const char **at, const char *text) {
    const bool there = strncmp(*at, text, strlen(text)) == 0;
    *at += there ? strlen(text) : 0;
    return there;
}

static bool take_hash(const char **at, const char *prefix) {
    if (!take(at, prefix))
        return false;
    *at += strspn(*at, "0123456789abcdef");
    return true;
}

static bool take_size(const char **at, GameSpec *spec) {
    char length[3];
    char symbols[4];
    int end = 0;
    if (sscanf(*at, "-%2[0-9]x%3[0-9]%n", length, symbols, &end) != 2)
        return false;
    *at += end;
    spec->length = (int)strtol(length, NULL, 10);
    spec->symbols = (int)strtol(symbols, NULL, 10);
    return length[0] != '0' && symbols[0] != '0';
}

static bool take_secrets(const char **at, GameSpec *spec) {
    for (const Preset *preset = PRESETS; preset < PRESETS + COUNT_OF(PRESETS); preset++)
        if (take(at, preset->name)) {
            spec->preset = preset->name;
            spec->day_first = preset->dates && take(at, DAY_FIRST_SUFFIX);
            return preset->dates || take_size(at, spec);
        }
    return take_hash(at, LIST_PREFIX);
}

static void take_replies(const char **at, GameSpec *spec) {
    for (ReplyKind kind = REPLIES_HITS; kind <= REPLIES_PLACES && !spec->replies; kind++) {
        const char *rest = *at;
        if (take(&rest, "-") && take(&rest, replies_name(kind))) {
            spec->replies = replies_name(kind);
            *at = rest;
        }
    }
}

static bool take_guesses(const char **at, GameSpec *spec) {
    for (int i = 0; i < COUNT_OF(POOLS) && !spec->pool; i++)
        spec->pool = take(at, POOLS[i]) ? POOLS[i] : NULL;
    if (!spec->pool && !take_hash(at, LIST_PREFIX))
        return false;
    spec->hard = take(at, HARD_SUFFIX);
    spec->consistent = !spec->hard && take(at, CONSISTENT_SUFFIX);
    return !**at;
}

bool game_spec_from_name(const GameName *name, GameSpec *spec) {
    *spec = (GameSpec){.goal = goal_name(name->goal),
                       .alphabet = name->alphabet.count ? &name->alphabet : NULL};
    const char *at = name->guesses;
    if (!take_guesses(&at, spec))
        return false;
    at = name->secrets;
    if (!take_secrets(&at, spec))
        return false;
    spec->no_leading_zero = take(&at, NO_ZERO_SUFFIX);
    take_replies(&at, spec);
    take_hash(&at, WEIGHTS_SUFFIX);
    return !*at;
}
