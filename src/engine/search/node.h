/* A position being searched: which guess to try next, and the best so far. */
#pragma once

#include "engine/search/depth/guard.h"
#include "engine/search/sharing/abdada.h"
#include "engine/search/sharing/obligation.h"
#include "engine/search/sorting.h"
#include "engine/search/tally.h"

typedef struct {
    Worker *worker;
    Frame *frame; /* NULL if there was nothing to search */
    Position position;
    ReplyTable *table, *thinned; /* its own, or NULL */
    int cap;
    Total budget;    /* what a guess must beat: the caller's budget, and then the incumbent */
    Value known;     /* of the position */
    Value incumbent; /* exact once there is one */
    Guard guard;
    Listed which; /* the guesses to list */
    Scan scan;
    Candidate probe; /* the scan's best guess, where it is tried before the list is made */
    bool listed;
    bool keeps_ties; /* a guess need only match the incumbent */
    Candidates list;
    Common *shared_list; /* or NULL */
    Sorting sorting;
    Surcharges *surcharges; /* or NULL */
    int tried, failed;      /* guesses; those that failed had no policy within the cap */
    Tasks tasks;
    const Candidate *left; /* the last that was left to another worker, or NULL */
    Candidate *trying;
    Obligation obligation;  /* in a shared position: to beat the incumbent with that guess */
    bool again;             /* a better incumbent has cut that short */
    long long trying_since; /* the worker's effort */
} Node;

void node_open(Node *node, Worker *worker, const Position *position, int cap, Total budget,
               Value known);

/* The part of `node_open` that is in node_stages.c. */
void node_run_stages(Node *node);

static inline bool node_is_over(const Node *node) {
    return !node->frame || value_settles(node->known, node->budget) || must_stop(node->worker);
}

/* For a search that goes through this list, and leaves the bound of each guess above the least
 * total unless it reaches it. The position has been through `table_acquire`. */
void node_open_for_ties(Node *node, Worker *worker, const Position *position, int cap, Total budget,
                        Candidates list);

/* NULL once no guess can beat the budget, or the worker must stop. */
const Candidate *node_next(Node *node);

static inline Hindsight node_hindsight(const Node *node) {
    return (Hindsight){node->surcharges, 4 * node->failed > node->tried &&
                                             is_shared(node->worker->search, &node->position)};
}

/* The value of the guess last given out. */
void node_record(Node *node, Value value);

/* The node must stay where it is until then, since the parts point to its position. */
Value node_close(Node *node);
