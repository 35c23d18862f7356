/* How a layer above the analyser adds checkpoints and other processes to its work. */
#pragma once

#include "engine/analyser/analyser.h"
#include "engine/search/search.h"

typedef enum { ASK_VALUE, ASK_POLICY, ASK_OPENINGS } QuestionKind;

/* A piece of searching that several processes can do together. */
typedef struct {
    QuestionKind kind;
    Steps after;
    /* For a value, or a policy that reaches it. */
    Code first; /* forces the next guess, unless it is NO_CODE */
    Codes then;
    int cap;
    Total budget;
    Scope scope;
    Strategy strategy; /* names the policy */
    OpeningsRequest openings;
} Question;

/* The analyser's own part in answering a question, as a call for the host to make. */
typedef struct {
    hb_status (*run)(void *context, hb_error *error);
    void *context;
} Work;

/* What tells one request about the whole game from another. */
typedef struct {
    Strategy strategy;
    Code first;
    int max_depth;
    int within;
    int then_hash; /* 0 for none */
} RequestKey;

/* The best policy that runs with a time limit have found for that request. */
typedef struct {
    RequestKey request;
    int width; /* of the widest narrow search that is done */
    Policy *policy;
} BestPolicy;

typedef struct {
    BestPolicy *items;
    int count;
} BestPolicies;

static inline bool is_same_request(const RequestKey *one, const RequestKey *other) {
    return one->strategy == other->strategy && one->first == other->first &&
           one->max_depth == other->max_depth && one->within == other->within &&
           one->then_hash == other->then_hash;
}

typedef struct Host {
    void *context;
    int rank;
    int other_ranks;
    /* Must call `work`, which uses the search. Meanwhile it may give the search facts, and
     * collect those that it proves. `question` is NULL if no other process is to take part. */
    hb_status (*attend)(void *context, Search *search, const Question *question, Work work,
                        hb_error *error);
    /* These two may be NULL. The host still owns the policies that it returns, and copies the
     * one that it is given. */
    hb_status (*saved_policies)(void *context, const BestPolicies **saved, hb_error *error);
    hb_status (*save_policy)(void *context, const BestPolicy *best, hb_error *error);
} Host;

/* For another process: works on a question until the host halts the search, and drops the answer.
 */
hb_status analyser_join(Analyser *analyser, const Question *question, hb_error *error);
