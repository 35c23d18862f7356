#include "engine/search/depth/cores.h"

#include <stdlib.h>
#include <string.h>

#include "engine/position/allowed.h"
#include "engine/system/spin_lock.h"
#include "engine/system/system.h"

typedef struct Core {
    /* In hard mode it holds only where a guess must share these with its first secret. */
    Features clues;
    /* A bit for each guess that parts it, in the game's order. NULL if that has not been kept. */
    const uint64_t *parting;
    uint64_t digest;
    int cap;
    int count;
    SecretIndex secrets[];
} Core;

struct ListedCore {
    uint64_t digest; /* a copy, so that a pass over the list seldom has to fetch the core */
    const Core *core;
};

/* A Bloom filter of one word: a set cannot hold another that has a bit which it lacks. */
static uint64_t digest_of(const ReplyTable *table, const Row *rows, int count) {
    uint64_t digest = 0;
    for (int i = 0; i < count && ~digest; i++)
        digest |= UINT64_C(1) << table->prints[rows[i]].low % 64;
    return digest;
}

/* The cores lie end to end and never change, so reading takes no lock. Their bits, which are far
 * larger, fill the same memory from its end, up to half of it. */
struct Cores {
    char *bytes;
    size_t size;
    size_t end; /* where the bits begin */
    atomic_size_t used;
    atomic_int highest_cap; /* -1 while there is none */
    atomic_bool locked;
};

static size_t core_bytes(int count) {
    return sizeof(Core) + (count + count % 2) * sizeof(SecretIndex);
}

Cores *cores_create(size_t bytes) {
    Cores *cores = malloc(sizeof *cores);
    if (!cores)
        return NULL;
    bytes = max_size(bytes, 1);
    *cores =
        (Cores){pages_reserve(bytes), bytes, bytes - bytes % sizeof(uint64_t), .highest_cap = -1};
    if (cores->bytes)
        return cores;
    free(cores);
    return NULL;
}

void cores_free(Cores *cores) {
    if (cores)
        pages_release(cores->bytes, cores->size);
    free(cores);
}

static void keep_those_that_part(Worker *worker, const ReplyTable *table, const Row *rows,
                                 int count, uint64_t *alive) {
    Row *pairs = worker->scratch.pairs;
    /* Secrets that are far apart in the table are the likeliest to be told apart. */
    for (int i = 1; i < count; i++) {
        pairs[2 * i - 2] = rows[0];
        pairs[2 * i - 1] = rows[count - i];
    }
    const Slice slice = table_slice(table, pairs, 2 * count - 2, 0, table->width, NULL);
    table->kernel->drop_coarser(&slice, alive);
    worker->effort += 4 * (long long)(table->width / ROW_ALIGNMENT);
}

/* The store is locked, and has room for the core. NULL if it has none for the bits. */
static const uint64_t *store_bits(Cores *cores, const uint64_t *bits, size_t bytes, size_t used) {
    if (cores->end < bytes + max_size(used, cores->size / 2))
        return NULL;
    cores->end -= bytes;
    return memcpy(cores->bytes + cores->end, bits, bytes);
}

void cores_add(Worker *worker, const Position *position, const Row *rows, int count, int cap) {
    Cores *cores = worker->search->cores;
    const ReplyTable *table = position->table;
    uint64_t *bits = table->in_game_order && table->replies ? worker->scratch.guess_bits : NULL;
    if (bits)
        keep_those_that_part(worker, table, rows, count, memset(bits, 0xff, table->width / 8));
    spin_lock(&cores->locked);
    const size_t used = atomic_load(&cores->used) + core_bytes(count);
    if (used <= cores->end) {
        Core *added = (Core *)(cores->bytes + atomic_load(&cores->used));
        *added = (Core){position_clues(position, table_secret(table, rows[0])),
                        bits ? store_bits(cores, bits, table->width / 8, used) : NULL,
                        digest_of(table, rows, count), cap, count};
        for (int i = 0; i < count; i++)
            added->secrets[i] = table->secret_of[rows[i]];
        atomic_store(&cores->used, used);
        atomic_store(&cores->highest_cap, max_int(atomic_load(&cores->highest_cap), cap));
    }
    spin_unlock(&cores->locked);
}

void core_list_open(CoreList *list, Worker *worker, const Position *position) {
    *list = (CoreList){.above = worker->cores, .position = position};
    worker->cores = list;
}

void core_list_close(CoreList *list, Worker *worker) {
    worker->cores = list->above;
    free(list->items);
}

/* Between these two, the scratch has one more than the row of each of the position's secrets. */
static const Row *mark_secrets(Worker *worker, const Position *position) {
    for (int i = 0; i < position->count; i++)
        worker->scratch.marked[position_secret(position, i)] = position->rows[i] + 1;
    return worker->scratch.marked;
}

static void unmark_secrets(Worker *worker, const Position *position) {
    for (int i = 0; i < position->count; i++)
        worker->scratch.marked[position_secret(position, i)] = 0;
}

static inline bool is_marked(const Core *core, const Row *marked) {
    const SecretIndex *secrets = core->secrets;
    const int last = core->count - 1;
    /* Most fail here, on one branch that is easy to predict. */
    if (!marked[secrets[0]] | !marked[secrets[last]] | !marked[secrets[last / 2]])
        return false;
    int at = 1;
    while (at < last && marked[secrets[at]])
        at++;
    return at >= last;
}

/* A core that finds no room is left out, which costs only time. */
static void append(CoreList *list, const Core *core) {
    if (list->count == list->room) {
        const int room = 2 * list->room + 16;
        ListedCore *items = realloc(list->items, room * sizeof *items);
        if (!items)
            return;
        list->items = items;
        list->room = room;
    }
    list->items[list->count++] = (ListedCore){core->digest, core};
}

static void bring_up_to_date(CoreList *list, Worker *worker) {
    const Cores *cores = worker->search->cores;
    const size_t used = atomic_load(&cores->used);
    CoreList *above = list->begun ? NULL : list->above;
    list->begun = true;
    if (list->seen == used)
        return;
    if (above)
        bring_up_to_date(above, worker);
    const Row *marked = mark_secrets(worker, list->position);
    const Position *position = list->position;
    const uint64_t lacking = ~digest_of(position->table, position->rows, position->count);
    for (int i = 0, count = above ? above->count : 0; i < count; i++)
        if (!(above->items[i].digest & lacking) && is_marked(above->items[i].core, marked))
            append(list, above->items[i].core);
    worker->effort += list->position->count + (above ? 2 * above->count : 0);
    for (list->seen = above ? above->seen : list->seen; list->seen < used; worker->effort += 2) {
        const Core *core = (const Core *)(cores->bytes + list->seen);
        if (core->cap >= list->least_cap && is_marked(core, marked))
            append(list, core);
        list->seen += core_bytes(core->count);
    }
    unmark_secrets(worker, list->position);
}

static Code first_code(const Core *core, const Position *position) {
    return position_game(position)->secrets[core->secrets[0]];
}

static Features missing_clues(const Core *core, const Position *position) {
    return core->clues ? core->clues & ~position_clues(position, first_code(core, position)) : 0;
}

static bool may_apply(const Worker *worker, int cap) {
    return cap <= atomic_load_explicit(&worker->search->cores->highest_cap, memory_order_relaxed);
}

bool holds_core(CoreList *list, Worker *worker, int cap) {
    if (!may_apply(worker, cap))
        return false;
    bring_up_to_date(list, worker);
    for (int i = 0; i < list->count; i++)
        if (list->items[i].core->cap >= cap && !missing_clues(list->items[i].core, list->position))
            return true;
    return false;
}

bool strike_by_rows(Worker *worker, const ReplyTable *table, const Row *rows, int count,
                    Features missing, uint64_t *alive) {
    const size_t words = table->width / 64;
    uint64_t *struck = worker->scratch.guess_bits;
    uint64_t *parting = struck + words;
    memcpy(struck, alive, words * sizeof *alive);
    if (missing)
        keep_those_sharing(table, table_secret(table, rows[0]), missing, struck);
    keep_those_that_part(worker, table, rows, count,
                         memcpy(parting, struck, words * sizeof *alive));
    uint64_t any = 0;
    for (size_t word = 0; word < words; word++) {
        any |= struck[word] ^ parting[word];
        alive[word] ^= struck[word] ^ parting[word];
    }
    return any;
}

/* In hard mode a guess must also bring the clues that the position lacks for the core to hold. */
static void strike_by(Worker *worker, const Position *position, const Core *core, const Row *marked,
                      uint64_t *restrict alive) {
    const ReplyTable *table = position->table;
    const Features missing = missing_clues(core, position);
    if (core->parting && table->in_game_order && !missing) {
        for (size_t word = 0, words = table->width / 64; word < words; word++)
            alive[word] &= core->parting[word];
        worker->effort += (long long)(table->width / 256);
        return;
    }
    Row rows[MOST_IN_CORE];
    rows[0] = 0; /* for the analyser, which cannot see that no core is empty */
    for (int i = 0; i < core->count; i++)
        rows[i] = marked[core->secrets[i]] - 1;
    strike_by_rows(worker, table, rows, core->count, missing, alive);
}

bool strike_guesses(CoreList *list, Worker *worker, int cap, uint64_t *alive) {
    const Position *position = list->position;
    if (!may_apply(worker, cap - 1) || !position->table->replies)
        return false;
    bring_up_to_date(list, worker);
    const Row *marked = NULL;
    for (; list->used < list->count; list->used++) {
        const Core *core = list->items[list->used].core;
        if (core->cap < cap - 1)
            continue;
        if (marked && !any_alive(position->table, alive))
            break;
        marked = marked ? marked : mark_secrets(worker, position);
        strike_by(worker, position, core, marked, alive);
    }
    if (marked)
        unmark_secrets(worker, position);
    return marked;
}
