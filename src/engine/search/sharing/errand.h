/* What a worker has been asked at each level of the recursion. Now and then it looks whether
 * another worker has answered one of those questions. If so it must stop, until it is back at that
 * level. */
#pragma once

#include "engine/search/state.h"

struct Errand {
    Errand *above;
    /* In its scope. If it is that of an incumbent, one below the budget ends the errand. */
    Fingerprint key;
    int cap;
    Total budget;
    Value answer; /* from the cache */
};

static inline void errand_begin(Errand *errand, Worker *worker, Fingerprint key, int cap,
                                Total budget) {
    *errand = (Errand){worker->errand, key_in_scope(worker, key), cap, .budget = budget};
    worker->errand = errand;
}

/* The better of the worker's own answer and any that made it stop. */
static inline Value errand_end(const Errand *errand, Worker *worker, Value own) {
    worker->errand = errand->above;
    if (worker->answered == errand)
        worker->answered = NULL;
    return value_merge(own, errand->answer);
}

static inline void look_for_answers(Worker *worker) {
    for (Errand *errand = worker->answered ? worker->answered->above : worker->errand; errand;
         errand = errand->above) {
        const Fact fact = cache_find(worker->search->cache, errand->key, errand->cap);
        errand->answer = fact_value(fact);
        if (fact.kind == FACT_AT_MOST ? fact.total < errand->budget
                                      : fact.kind && value_settles(errand->answer, errand->budget))
            worker->answered = errand;
    }
}
