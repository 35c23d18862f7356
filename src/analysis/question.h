/* The inside of a run: the questions that all ranks work on together. Rank 0 alone reads the
 * command line and the files, and decides what to ask. */
#pragma once

#include "analysis/checkpoint/journal.h"
#include "analysis/monitor.h"
#include "analysis/optima/extraction.h"

struct Run {
    const Game *game;
    RunOptions options;
    Journal *journal;
    Search *search; /* made for the first question that needs it */
    Facts resumed;  /* until they are in every rank's cache */
    long long resumed_count;
    Standing standing; /* of the policy in hand: only its totals are kept here */
    double opened_at;
    bool swept;      /* whether openings have been valued */
    bool told_ranks; /* of the game */
};

typedef enum { ASK_VALUE, ASK_POLICY, ASK_OPENINGS, CLOSE_RUN, DISMISS } QuestionKind;

typedef struct {
    QuestionKind kind;
    Query query; /* for a value or a policy */
    OpeningsRequest openings;
} Question;

typedef struct {
    Value value; /* true also after HB_TIMEOUT */
    Policy *policy;
    Openings openings;
} Answer;

/* Makes the search if need be, and loads the checkpoint into it. */
hb_status question_prepare(Run *run, hb_error *error);

/* `stop` is for this work alone. */
Errands question_errands(const Run *run, const char *stage, Stop stop);

/* For rank 0: puts the question to every rank, and gives its own answer. */
hb_status question_ask(Run *run, const Question *question, Stop stop, Answer *answer,
                       hb_error *error);

/* For the others, once the question has reached them and the run is prepared. */
hb_status question_answer(Run *run, const Question *question, Stop stop, Answer *answer,
                          hb_error *error);

/* What rank 0 sends. Ranks run one build, so structures go as bytes. For a question to answer, the
 * arrays follow in the order of `order_arrays`. */
typedef struct {
    Question question;
    Game game;
    bool with_game;
    int threads;
    size_t memory;
    Facts facts;
} Order;

void order_send(Order order);
void order_arrays(const Order *order);
