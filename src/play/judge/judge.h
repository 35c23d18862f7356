/* Plays a game's secrets against a program, as a contest's judge would. */
#pragma once

#include "play/judge/contestant.h"
#include "play/protocol.h"
#include "policy/policy.h"

typedef enum { ACCEPTED, WRONG_ANSWER, TOO_MANY_QUERIES, INVALID_QUERY, TIME_LIMIT, CRASH } Verdict;

const char *verdict_name(Verdict verdict);

typedef struct {
    const Protocol *protocol; /* its goal must be the game's */
    int max_queries;
    double timeout; /* seconds for each process */
    const char *name;
    /* NULL for a program on `from` and `to`. It is one process, so it may not meet every secret. */
    char *const *command;
    int from;
    int to;
    unsigned seed; /* for the order of the secrets */
} JudgeOptions;

typedef struct {
    Verdict verdict;
    Policy *policy; /* the queries really sent; of use if all secrets were played and accepted */
    int secrets_played;
    int processes;
    double seconds; /* of the slowest process */

    /* The last case, which is the failing one unless the verdict is ACCEPTED. */
    int case_number; /* from 1, in its process */
    Play play;
    Line last_line;       /* what the program sent after those steps, or empty */
    const char *response; /* what it was told to that, or NULL */
    hb_error reason;
    Remarks remarks;
} Judgement;

/* HB_OK whatever the verdict. Clear the judgement whatever the status. */
hb_status judge(const Game *game, const JudgeOptions *options, Judgement *judgement,
                hb_error *error);

/* In place of `judge`, where no game can be played: lets a program on `from` and `to` leave. */
void judge_call_off(const JudgeOptions *options);

void judgement_clear(Judgement *judgement);

/* The failing case as the two sides spoke it, and the program's last remarks. */
void judgement_write_dialogue(const Judgement *judgement, const Protocol *protocol, FILE *out);
