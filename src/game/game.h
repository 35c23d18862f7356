/* A game is data: the secrets, the guesses and the goal. */
#pragma once

#include "game/rules.h"

typedef enum { GOAL_IDENTIFY, GOAL_HIT } Goal;

/* A sum of weights, or of weights times depths. Print it with %lld. */
typedef long long Total;

/* How to say a secret aloud. The search never looks at it. */
typedef enum { NOT_DATES, MONTH_FIRST, DAY_FIRST } DateOrder;

enum { NAME_SIZE = 32, DEFAULT_LENGTH = 4 };

/* The three columns that begin every table. */
typedef struct {
    /* birthday, dates (both with -day-first), mastermind-4x6, bulls-cows-4x10, custom-<hash> */
    char secrets[NAME_SIZE];
    /* distinct, all, secrets, possible, custom-<hash> */
    char guesses[NAME_SIZE];
    Goal goal;
} GameName;

/* Sorted, without repeats, all of one length. `codes` comes from malloc. */
typedef struct {
    Code *codes;
    int count;
    int length;
} CodeList;

/* Sorts the codes and drops repeats. */
void code_list_sort(CodeList *list);

typedef struct hb_game {
    GameName name;
    Rules rules;
    int symbols;
    Goal goal;
    DateOrder dates;
    /* Both sorted, without repeats. */
    Code *secrets;
    Code *guesses;
    Total *weights; /* one for each secret, or NULL if each counts once */
    int secret_count;
    int guess_count;
    /* The guesses are the secrets, and each may be played only while it is still possible. */
    bool only_possible;
} Game;

static inline Total game_weight(const Game *game, int secret) {
    return game->weights ? game->weights[secret] : 1;
}

/* What the user asked for. Zero and NULL mean the default. */
typedef struct {
    const char *preset; /* birthday, dates, bulls-cows, mastermind */
    const char *pool;   /* distinct, all, secrets, possible */
    const char *goal;   /* identify, hit */
    int length;
    int symbols;
    bool day_first;
    const CodeList *secret_list; /* in place of a preset */
    const CodeList *guess_list;  /* in place of a pool */
} GameSpec;

/* Whether `name` is one that `GameSpec.pool` takes. */
bool game_is_pool(const char *name);

/* Refuses a game past the limits, or one for which no policy can exist. */
hb_status game_create(const GameSpec *spec, Game **game, hb_error *error);

/* Fills in the spec that a table's names stand for. Lists cannot be recovered from their hash:
 * where one is named, `preset` or `pool` is left NULL, for the caller to supply or refuse.
 * The spec points into `name`. Returns false for a name that is neither a preset's nor a list's. */
bool game_spec_from_name(const GameName *name, GameSpec *spec);

/* The game as it stands after `steps`: the same names, with only the secrets that fit.
 * HB_NO if none does. */
hb_status game_after(const Game *game, const Step *steps, int count, Game **rest, hb_error *error);

void game_free(Game *game);

/* Reads a code and checks that the game lets it be guessed. */
hb_status game_parse_guess(const Game *game, const char *text, Code *guess, hb_error *error);

bool game_name_equal(const GameName *left, const GameName *right);

const char *goal_name(Goal goal);
hb_status goal_parse(const char *text, Goal *goal, hb_error *error);
