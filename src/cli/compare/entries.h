/* What `compare` sets side by side: a row for each policy, strategy or first guess in the files. */
#pragma once

#include "engine/policy/policy.h"
#include "files/lists/game_options.h"

typedef struct {
    char *name;
    char *path;
    GameName game;
    char *strategy; /* NULL for a first guess */
    Code first_guess;
    int order; /* in which they were read, which settles ties */
    int worst;
    Total total;
    bool proven;
    Asked asked;
    char *first; /* the name of `asked.first`, in its own table's alphabet */
    int within;
    int *at_depth;  /* as in Summary; NULL for a first guess */
    Policy *policy; /* if it came from one; sorted by secret */
    bool recalled;  /* it came from a table, and its policy was found later */
} Entry;

/* The rows of one game. Starts zeroed, but for the options. */
typedef struct Comparison {
    const GameOptions *options;
    /* That of the options, laid over the first file's. Made only once something needs it. */
    Game *chosen;
    bool lacks_guesses; /* the first file's are a list, which was not given */
    Entry *entries;
    int count;
    /* What all the files agree on. The weights are as in Table. */
    char *first_path;
    GameName game;
    Total weight;
    Total least_weight;
    Total most_weight;
    bool mixed_guesses;
    /* Once a table of several games has been read, each further game gets a comparison. */
    bool by_game;
    struct Comparison *next;
} Comparison;

/* Reads a file, or a folder's batch.csv or strategies.csv; under --weights, a folder's policies. Of
 * first guesses it takes the best `top`. */
hb_status comparison_add(Comparison *comparison, const char *path, int top, Aim aim,
                         hb_error *error);

/* Tells equal names apart, and puts the best first, in each game. */
hb_status comparison_finish(Comparison *comparison, Aim aim, hb_error *error);

void comparison_clear(Comparison *comparison);
