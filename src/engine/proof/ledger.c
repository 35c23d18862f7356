#include "engine/proof/ledger.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "engine/system/system.h"

enum { FIRST_SLOTS = 1 << 12, GROWTH = 4, PROBES = 8 };

/* Only one new key in so many is counted, since all threads would write to the count. */
enum { SAMPLING = 32 };

/* The halves of two different writes do not pass for an entry, because `check` is key ^ value
 * (Hyatt and Mann's lockless hashing). */
typedef struct {
    _Atomic uint64_t check;
    _Atomic uint64_t value;
} Slot;

/* One that has been outgrown stays until the end, as another thread may still be reading it. */
typedef struct Table {
    struct Table *smaller;
    size_t mask;
    Slot slots[];
} Table;

struct Ledger {
    Table *_Atomic table;
    size_t most_slots;
    char apart[128]; /* keeps the writes to `count` off the line that every read needs */
    atomic_size_t count;
};

static size_t bytes_for(size_t slots) {
    return sizeof(Table) + slots * sizeof(Slot);
}

static Table *table_create(size_t slots, Table *smaller) {
    Table *table = pages_reserve(bytes_for(slots));
    if (table)
        *table = (Table){smaller, slots - 1};
    return table;
}

Ledger *ledger_create(size_t bytes) {
    Ledger *ledger = calloc(1, sizeof *ledger);
    Table *table = ledger ? table_create(FIRST_SLOTS, NULL) : NULL;
    if (!table) {
        free(ledger);
        return NULL;
    }
    atomic_init(&ledger->table, table);
    ledger->most_slots = bytes / sizeof(Slot) / GROWTH * (GROWTH - 1);
    return ledger;
}

void ledger_free(Ledger *ledger) {
    for (Table *table = ledger ? ledger->table : NULL, *next; table; table = next) {
        next = table->smaller;
        pages_release(table, bytes_for(table->mask + 1));
    }
    free(ledger);
}

/* The slot that holds the key, else a free one, else one to overwrite; `value` is 0 for those. */
static Slot *find(Table *table, uint64_t key, uint64_t *value) {
    for (size_t probe = 0; probe < PROBES; probe++) {
        Slot *slot = &table->slots[(key + probe) & table->mask];
        *value = atomic_load_explicit(&slot->value, memory_order_acquire);
        if (!*value || (atomic_load_explicit(&slot->check, memory_order_relaxed) ^ *value) == key)
            return slot;
    }
    *value = 0;
    return &table->slots[(key + (key >> 32) % PROBES) & table->mask];
}

/* Whether the key is new. */
static bool table_put(Table *table, uint64_t key, uint64_t value) {
    uint64_t earlier = 0;
    Slot *slot = find(table, key, &earlier);
    atomic_store_explicit(&slot->check, key ^ value, memory_order_relaxed);
    atomic_store_explicit(&slot->value, value, memory_order_release);
    return !earlier;
}

uint64_t ledger_get(const Ledger *ledger, uint64_t key) {
    uint64_t value = 0;
    find(atomic_load_explicit(&ledger->table, memory_order_acquire), key, &value);
    return value;
}

void ledger_put(Ledger *ledger, uint64_t key, uint64_t value) {
    Table *table = atomic_load(&ledger->table);
    const size_t slots = table->mask + 1;
    /* Just one thread sees the count pass the mark. */
    if (!table_put(table, key, value) || (key >> 32) % SAMPLING ||
        atomic_fetch_add(&ledger->count, 1) != slots / 3 / SAMPLING ||
        slots * GROWTH > ledger->most_slots)
        return;
    Table *larger = table_create(slots * GROWTH, table);
    if (!larger)
        return;
    for (const Slot *slot = table->slots; slot < table->slots + slots; slot++) {
        const uint64_t kept = atomic_load(&slot->value);
        if (kept)
            table_put(larger, atomic_load(&slot->check) ^ kept, kept);
    }
    atomic_store(&ledger->table, larger);
}
