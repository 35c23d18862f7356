/* A game is data: the secrets, the guesses and the goal. */
#pragma once

#include "engine/game/alphabet.h"
#include "engine/game/rules.h"

typedef enum { GOAL_IDENTIFY, GOAL_HIT } Goal;

/* Which of the game's guesses the replies so far still allow. Checkpoints store these numbers. */
typedef enum {
    UNRESTRICTED,
    ONLY_POSSIBLE, /* CONSISTENT, where the guesses are the secrets */
    CONSISTENT,    /* those that fit every reply, as if they were the secret */
    HARD,          /* those that keep every hit, and hold every symbol that was marked */
} Restriction;

/* A sum of weights, or of weights times depths. Print it with %lld. */
typedef long long Total;

/* How to say a secret aloud. The search never looks at it. */
typedef enum { NOT_DATES, MONTH_FIRST, DAY_FIRST } DateOrder;

enum { NAME_SIZE = 80, DEFAULT_LENGTH = 4 };

/* What every table says of its game. */
typedef struct {
    /* birthday, dates, mastermind-4x6, bulls-cows-4x10 or custom-<hash>; then any of -day-first,
     * -no-leading-zero, -hits or -places, and -weighted-<hash> */
    char secrets[NAME_SIZE];
    /* possible; or distinct, all, secrets or custom-<hash>, then perhaps -hard or -consistent */
    char guesses[NAME_SIZE];
    Goal goal;
    Alphabet alphabet;
} GameName;

/* Sorted, without repeats, all of one length. `codes` comes from malloc. */
typedef struct {
    Code *codes;
    int count;
    int length;
} CodeList;

/* Sorts the codes and drops repeats. */
void code_list_sort(CodeList *list);

typedef struct {
    GameName name;
    Rules rules;
    int symbols;
    Goal goal;
    DateOrder dates;
    /* Both sorted, without repeats. They may be one array. */
    Code *secrets;
    Code *guesses;
    Total *weights; /* one for each secret, or NULL if each counts once */
    int secret_count;
    int guess_count;
    int excluded_count; /* only for messages: the secrets that `GameSpec.excluded` took out */
    Restriction restriction;
    bool no_leading_zero; /* only for messages: such codes are already left out */
} Game;

static inline Total game_weight(const Game *game, int secret) {
    return game->weights ? game->weights[secret] : 1;
}

/* The index of a code, or -1. */
static inline int game_find_secret(const Game *game, Code code) {
    return code_find(game->secrets, game->secret_count, code);
}

static inline int game_find_guess(const Game *game, Code code) {
    return code_find(game->guesses, game->guess_count, code);
}

/* The lowest secret that is not among the guesses, or NO_CODE. */
Code game_first_unguessable(const Game *game);

/* No guess splits this many secrets into more parts. */
static inline int most_parts(const Game *game, int secrets) {
    return secrets <= reply_win(game->rules) ? secrets : reply_win(game->rules) + 1;
}

/* The sum over all secrets. */
Total game_total_weight(const Game *game);

/* A code as the game's players write it. */
static inline CodeName game_code_name(const Game *game, Code code) {
    return code_name(&game->name.alphabet, code, game->rules.length);
}

/* What the user asked for. Zero and NULL mean the default. */
typedef struct {
    const char *preset;       /* birthday, dates, bulls-cows, mastermind */
    const char *pool;         /* distinct, all, secrets, possible */
    const char *goal;         /* identify, hit */
    const char *replies;      /* counts, hits, places */
    const Alphabet *alphabet; /* in which any lists were read */
    int length;
    int symbols;
    bool day_first;
    bool no_leading_zero;
    bool hard;
    bool consistent;
    bool prefer_all;     /* without a pool or a list, the guesses are `all` unless they are many */
    bool listed_letters; /* `alphabet` is only the letters that the lists of words have */
    bool listed_dates; /* `secret_list` was read from dates, in the order that `day_first` gives */
    const CodeList *secret_list; /* in place of a preset */
    const CodeList *guess_list;  /* in place of a pool; under `hit` the secrets join it */
    const CodeList *excluded;    /* taken out of the secrets, but not out of the guesses */
} GameSpec;

/* Whether `name` is one that `GameSpec.pool` takes. */
bool game_is_pool(const char *name);

/* Refuses a game past the limits, or one for which no policy can exist. */
hb_status game_create(const GameSpec *spec, Game **game, hb_error *error);

#define MAX_TOTAL_WEIGHT (1LL << 48)

/* Gives a game without weights a copy of these, one for each secret, and adds them to its name.
 * Refuses a negative one, and a sum of 0 or past the limit. */
hb_status game_set_weights(Game *game, const Total *weights, hb_error *error);

bool game_name_is_weighted(const GameName *name);
ReplyKind game_name_replies(const GameName *name);

/* Whether the names have the same hash of their listed secrets, or of their weights; or none. */
bool game_names_share_list(const GameName *left, const GameName *right);
bool game_names_share_weights(const GameName *left, const GameName *right);

/* Fills in the spec that a table's names stand for. A list cannot be recovered from its hash, so
 * `preset` or `pool` is then left NULL, and the caller must supply the list or refuse. Weights
 * cannot be recovered either. The spec points into `name`. Returns false for a name that is not
 * known. */
bool game_spec_from_name(const GameName *name, GameSpec *spec);

/* The game as it stands after `steps`: the same names, with only the secrets that fit. Their
 * weights may sum to 0. HB_NO if none does. */
hb_status game_after(const Game *game, const Step *steps, int count, Game **rest, hb_error *error);

void game_free(Game *game);

/* Reads any code of the game's length and symbols. This and the next are in code_read.c. */
hb_status game_parse_code(const Game *game, const char *text, Code *code, hb_error *error);

/* Reads a code and checks that the game lets it be guessed. */
hb_status game_parse_guess(const Game *game, const char *text, Code *guess, hb_error *error);

bool game_name_equal(const GameName *left, const GameName *right);

const char *goal_name(Goal goal);
hb_status goal_parse(const char *text, Goal *goal, hb_error *error);
