/* What the search knows. Others get these through search.h. */
#pragma once

#include "engine/game/fingerprint.h"
#include "engine/game/game.h"
#include "engine/position/indices.h"
#include "engine/system/minmax.h"

/* Above every real total. As a budget it means none. */
#define NO_POLICY ((Total)1 << 60)
enum { UNCAPPED = 0xffff, MAX_CAP = 10000 /* the highest that a certificate can state */ };

static inline int cap_below(int cap) {
    return cap == UNCAPPED ? cap : cap - 1;
}

/* The least total for some secrets within a cap. */
typedef struct {
    Total total; /* a lower bound, unless `exact` */
    int depth;   /* if `exact`, some policy reaches the total within this depth */
    bool exact;
} Value;

static inline Value at_least(Total total) {
    return (Value){.total = min_total(total, NO_POLICY)};
}

static inline Value exactly(Total total, int depth) {
    return (Value){total, depth, true};
}

/* The better of two truths about one total. */
static inline Value value_merge(Value known, Value news) {
    return !known.exact && (news.exact || news.total > known.total) ? news : known;
}

/* Whether a search under this budget has nothing to add. */
static inline bool value_settles(Value value, Total budget) {
    return value.exact || value.total >= budget;
}

/* Checkpoints store these numbers. */
typedef enum {
    FACT_NONE = 0,
    FACT_AT_LEAST = 1, /* every policy within `cap` costs `total` or more */
    FACT_EXACTLY = 2,  /* and one within `depth` costs just that */
    FACT_AT_MOST = 3,  /* some policy within `depth` costs `total` */
} FactKind;

enum { COST_LEVELS = 64 };

/* All that threads, ranks and checkpoints pass around. */
typedef struct {
    Fingerprint key;
    Total total;
    uint16_t cap;
    uint16_t depth;
    uint16_t guess; /* of a choice; one that does not fit is not kept */
    uint8_t kind;
    uint8_t cost; /* the logarithm of the effort that it took; the cheapest is forgotten first */
} Fact;

typedef struct {
    Fact *items;
    int count;
} Facts;
