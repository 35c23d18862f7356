/* hitblow-check, run inside the test, so that all it has come to believe can be examined. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    BELIEF_SECRETS = 32,
    BELIEF_GUESSES = 1024,
    BELIEF_ASKED = 32,
    NO_CAP = 10001,
    ANY_OPENING = -1
};
#define UNREACHABLE (1LL << 62)

/* The least total for a set, within a cap and after an opening, lies between two figures. */
typedef struct {
    uint32_t set; /* a bit for each secret */
    int opening;
    int cap;
    long long least;
    long long most;
    int asked_count; /* the guesses that led to the set, under a restriction */
    int asked[BELIEF_ASKED];
    int then_count; /* the guesses that follow the opening */
    int then[BELIEF_ASKED];
} Belief;

typedef struct {
    int status;
    char *out;
    char *errors;
    /* The game as it was read; no secrets if that was not finished, or it is past the sizes above.
     * Codes have a byte for each symbol, the last lowest. */
    bool must_hit;
    bool only_possible;
    bool consistent;
    bool hard;
    bool counts_late;
    int spare;
    int rule;
    int length;
    int secret_count;
    int guess_count;
    unsigned __int128 secrets[BELIEF_SECRETS];
    long long weights[BELIEF_SECRETS];
    unsigned __int128 guesses[BELIEF_GUESSES];
    /* What each step that passed has stated, and the conclusion if it was printed. */
    Belief *beliefs;
    int belief_count;
} Verdict;

Verdict check_text(const char *text, size_t size, bool table);
void verdict_clear(Verdict *verdict);

/* The first belief that the brute force denies, or NULL. */
const Belief *false_belief(const Verdict *verdict);
