/* What the judge found, and how it is told. */
#pragma once

#include "contest/judge/contestant.h"
#include "contest/protocol.h"
#include "engine/policy/policy.h"

typedef enum { ACCEPTED, WRONG_ANSWER, TOO_MANY_QUERIES, INVALID_QUERY, TIME_LIMIT, CRASH } Verdict;

const char *verdict_name(Verdict verdict);

/* One secret, as it was played. */
typedef struct {
    Verdict verdict;
    hb_error reason;
    int number; /* from 1, among the `count` cases of its process */
    int count;
    Play play;
    Line last_line;       /* what the program sent after those steps, or empty */
    const char *response; /* what it was told to that, or NULL */
    Remarks remarks;
} Case;

typedef struct {
    Code secret; /* NO_CODE for a fault after the last of several cases */
    Verdict verdict;
    char *reason;
} Failure;

typedef struct {
    Case decisive;  /* the first that failed, else the last */
    Policy *policy; /* the queries really sent; of use if all secrets were played and accepted */
    int secrets_played; /* each counted once */
    Failure *failures;  /* in the order of their secrets */
    int failure_count;
    int processes;
    /* The most that any one process took. CPU time is known only for a program of our own. */
    double seconds;
    double cpu_seconds;
} Judgement;

void judgement_clear(Judgement *judgement);

/* The decisive case as the two sides spoke it, and the program's last remarks. */
void judgement_write_dialogue(const Judgement *judgement, const Protocol *protocol, FILE *out);

/* A line for each failure, under their number. */
void judgement_write_failures(const Judgement *judgement, FILE *out);
