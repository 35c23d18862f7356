/* What a worker has been asked at each level of the recursion. Now and then it looks whether
 * another worker has answered one of those questions. If so it must stop, until it is back at that
 * level. */
#pragma once

#include "engine/search/state.h"

struct Obligation {
    Obligation *above;
    /* In its scope. If it is that of an incumbent, one below the budget ends the obligation. */
    Fingerprint key;
    int cap;
    Total budget;
    Value answer; /* from the cache */
};

static inline void obligation_begin(Obligation *obligation, Worker *worker, Fingerprint key,
                                    int cap, Total budget) {
    *obligation =
        (Obligation){worker->obligation, key_in_scope(worker, key), cap, .budget = budget};
    worker->obligation = obligation;
}

/* The better of the worker's own answer and any that made it stop. */
static inline Value obligation_end(const Obligation *obligation, Worker *worker, Value own) {
    worker->obligation = obligation->above;
    if (worker->answered == obligation)
        worker->answered = NULL;
    return value_merge(own, obligation->answer);
}

static inline void look_for_answers(Worker *worker) {
    for (Obligation *obligation = worker->answered ? worker->answered->above : worker->obligation;
         obligation; obligation = obligation->above) {
        const Fact fact = cache_find(worker->search->cache, obligation->key, obligation->cap);
        obligation->answer = fact_value(fact);
        if (fact.kind == FACT_AT_MOST
                ? fact.total < obligation->budget
                : fact.kind && value_settles(obligation->answer, obligation->budget))
            worker->answered = obligation;
    }
}
