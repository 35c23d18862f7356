/* A policy, held as what it plays against each secret. Secrets that share a history share the
 * next guess, which makes the plays a decision tree; `policy_verify` checks that. */
#pragma once

#include "engine/policy/aim.h"
#include "engine/position/indices.h"

typedef struct {
    Code secret;
    Total weight; /* 1 in a game without weights */
    Step *steps;
    int depth;
    long line; /* where a file had it, for messages; else 0 */
} Play;

typedef struct {
    GameName game;
    char *strategy; /* may be the user's own text */
    Rules rules;
    Play *plays;
    int count;
} Policy;

/* With one empty play for each secret, in the game's order. NULL if out of memory. */
Policy *policy_create(const Game *game, const char *strategy);
/* The same for only these secrets, which ascend. */
Policy *policy_create_for(const Game *game, const char *strategy, const SecretIndex *secrets,
                          int count);
/* A copy under another name. If `rest` is given, the secrets that it has play the copy's opening
 * and then follow `rest`. Both policies must be sorted by secret. NULL if out of memory. */
Policy *policy_splice(const Policy *policy, const char *strategy, const Policy *rest);
void policy_free(Policy *policy);

hb_status policy_rename(Policy *policy, const char *strategy, hb_error *error);

/* Puts the plays in the order of their secrets. */
void policy_sort(Policy *policy);

/* The policy must be sorted. NULL if it lacks the secret. */
Play *policy_play_of(const Policy *policy, Code secret);

/* False if out of memory. */
bool play_append(Play *play, Step step);

int policy_worst(const Policy *policy);
Total policy_total(const Policy *policy);

/* The weight of the secrets that take more than this many queries. */
Total policy_late_weight(const Policy *policy, int within);

static inline Figures policy_figures(const Policy *policy) {
    return (Figures){policy_worst(policy), policy_total(policy)};
}

/* HB_NO if it is deeper than `max_depth`, unless that is 0. */
hb_status policy_check_depth(const Policy *policy, int max_depth, hb_error *error);

enum { NO_BOUND = -1 };

/* The options that narrowed what a policy was chosen from. "Proven" holds only under them. */
typedef struct {
    /* False where the row's source does not record them: a policy file, or a table from before
     * these columns. The other members are then empty. */
    bool known;
    Code first;    /* NO_CODE if not given */
    char *then;    /* codes between spaces; NULL if not given */
    char *after;   /* likewise, each as GUESS=REPLY */
    int max_depth; /* 0 if not given, as is `width` */
    int width;
    bool seeded; /* the strategy draws at random, from this seed */
    int seed;
} Asked;

void asked_clear(Asked *asked);

/* A row of strategies.csv. */
typedef struct {
    GameName game;
    char *strategy;
    int length;
    int symbols;
    int secrets;
    Total weight; /* of all secrets, which the average is over: their number if they have none */
    Code first_guess; /* NO_CODE if there is none, or the plays disagree */
    int worst;
    Total total;
    bool proven;
    Total lower_bound; /* on the total, as far as it was proven; else NO_BOUND */
    Asked asked;
    int within;    /* of most-within; else 0 */
    Total found;   /* the weight that is finished within that */
    int *at_depth; /* how many secrets have each depth from 0 to `worst` */
} Summary;

/* Leaves `lower_bound` and `asked` empty, since a policy does not know them. */
hb_status policy_summarise(const Policy *policy, int symbols, bool proven, Summary *summary,
                           hb_error *error);
void summary_clear(Summary *summary);

typedef struct {
    char text[24];
} AverageText;

enum { AVERAGE_DECIMALS = 4, AVERAGE_SCALE = 10000 };

/* The average, total / weight, rounded half up to four decimals. The first function gives it in
 * ten-thousandths. The second gives its text, which is empty for a weight of 0. */
static inline long long average_scaled(Total total, Total weight) {
    return total / weight * AVERAGE_SCALE +
           (total % weight * 2 * AVERAGE_SCALE + weight) / (2 * weight);
}

AverageText average_text(Total total, Total weight);
