#include "engine/search/sharing/commons.h"

#include <stdlib.h>

#include "engine/system/spin_lock.h"

struct Common {
    Common *next; /* these two are under the lock of its shelf */
    int users;
    Fingerprint key;
    atomic_bool claimed;
    void *_Atomic thing;
};

static Shelf *lock_shelf(Search *search, Fingerprint key) {
    Shelf *shelf = &search->shelves[key.low % SHELVES];
    spin_lock(&shelf->locked);
    return shelf;
}

/* The link to it, or the one that ends the shelf. */
static Common **find(Shelf *shelf, Fingerprint key) {
    Common **link = &shelf->first;
    while (*link && !fingerprint_equal((*link)->key, key))
        link = &(*link)->next;
    return link;
}

Common *common_join(Worker *worker, Fingerprint key) {
    if (worker->search->threads == 1)
        return NULL;
    worker->shared_writes += 2; /* with its leaving */
    Shelf *shelf = lock_shelf(worker->search, key);
    Common **link = find(shelf, key);
    if (!*link && (*link = malloc(sizeof **link)))
        **link = (Common){.key = key};
    Common *common = *link;
    if (common)
        common->users++;
    spin_unlock(&shelf->locked);
    return common;
}

bool common_claim(Common *common) {
    return !atomic_load(&common->claimed) && !atomic_exchange(&common->claimed, true);
}

void *common_offer(Common *common, void *thing) {
    void *first = NULL;
    return atomic_compare_exchange_strong(&common->thing, &first, thing) ? thing : first;
}

void *common_thing(const Common *common) {
    return atomic_load(&common->thing);
}

void *common_leave(Worker *worker, Common *common) {
    if (!common)
        return NULL;
    Shelf *shelf = lock_shelf(worker->search, common->key);
    const bool last = --common->users == 0;
    if (last)
        *find(shelf, common->key) = common->next;
    spin_unlock(&shelf->locked);
    if (!last)
        return NULL;
    void *thing = common_thing(common);
    free(common);
    return thing;
}
