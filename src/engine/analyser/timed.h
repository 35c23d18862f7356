/* What the two ends of a run against the clock share. See ladder_timed.c. */
#pragma once

#include "engine/analyser/ladder.h"
#include "engine/position/classes.h"

/* Narrower searches are quick, and leave much to gain. */
enum { FAIR_WIDTH = 8 };

enum { SOLVED = -1 };

typedef struct {
    Ladder *ladder;
    const PolicyRequest *request;
    PolicyResult *result;
    Stop limit;
    double start;

    /* A round of widening goes through the parts of the best policy's opening, so that little is
     * lost when time runs out, and then through other openings. */
    double widening_seconds;
    Step *steps;         /* the request's, and one more to such a part */
    int part;            /* the next of this round */
    Classes openings;    /* the likeliest first; listed when first needed */
    int opening;         /* the next of this round */
    int shallow_opening; /* the same, for a policy of less depth */
    int first_width;     /* of the last round that found no policy within the cap */
    bool gained;         /* in this round */
    bool parts_gained;   /* the same, with the best policy's opening */
    int idle_rounds;     /* the last ones that found nothing better */
    int too_narrow;      /* the last searches of openings that found nothing within the cap */
    int drafted;         /* the openings that have had a draft */
    Policy *draft;       /* while there is one, its parts are improved in place of the best's */

    double proving_seconds;
    Total step;        /* from the bound to the next budget */
    double step_began; /* in proving seconds */
    bool total_known;  /* the bound is the optimum */

    /* Some of the proving goes to the exact values of the parts of the best policy's opening. */
    double solving_seconds;
    Code solving;     /* that opening */
    int solved_parts; /* or SOLVED */
} Timed;

static inline const Policy *best_policy(const Timed *timed) {
    return timed->ladder->best.policy;
}

static inline bool worst_comes_first(const Timed *timed) {
    return strategy_aim(timed->request->strategy) == WORST_FIRST;
}

/* The cap of the policies that may be better than the best so far. */
static inline int cap_to_beat(const Timed *timed) {
    return best_policy(timed) && worst_comes_first(timed) ? policy_worst(best_policy(timed))
                                                          : timed->ladder->cap;
}

static inline bool worst_is_open(const Timed *timed) {
    return !best_policy(timed) || (worst_comes_first(timed) &&
                                   policy_worst(best_policy(timed)) > timed->result->least_worst);
}

/* The rest is in widening.c. All these offer what they find, and go on from where they were
 * stopped. */

/* While there is no policy. */
hb_status find_any_policy(Timed *timed, Stop stop, hb_error *error);

/* Works to the end of the round, or until the stop. */
hb_status widen(Timed *timed, Stop stop, hb_error *error);

/* Searches the parts of the opening in hand, from the `next` on. A width of 0 is the exact search.
 */
hb_status improve_parts(Timed *timed, int *next, int width, Stop stop, hb_error *error);
