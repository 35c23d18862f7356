/* Plays a game's secrets against a program, as a contest's judge would. */
#pragma once

#include "contest/judge/cases.h"
#include "contest/judge/judgement.h"

typedef struct {
    Problem problem; /* its protocol's goal must be the game's */
    double timeout;  /* seconds for each process */
    const char *name;
    /* NULL for a program on `from` and `to`. It is one process, so it may not meet every secret. */
    char *const *command;
    int from;
    int to;
    unsigned seed;   /* for the order of the secrets */
    Cases cases;     /* unless there are none, just these are played, in their order */
    bool keep_going; /* after a failure, a new process of `command` gets the secrets left */
    /* Unless NULL, called after each case. */
    void (*progress)(void *context, const char *stage, double fraction);
    void *progress_context;
} JudgeOptions;

/* HB_OK whatever the verdict. Clear the judgement whatever the status. */
hb_status judge(const Game *game, const JudgeOptions *options, Judgement *judgement,
                hb_error *error);

/* In place of `judge`, where no game can be played: lets a program on `from` and `to` leave. */
void judge_call_off(const JudgeOptions *options, Rules rules);
