#include "engine/proof/shelf.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "engine/position/allowed.h"
#include "engine/system/spin_lock.h"

/* A core never changes once `used` has passed it, so only adding takes the lock. */
struct Shelf {
    size_t size;
    atomic_size_t used;
    atomic_bool locked;
    _Alignas(Shelved) char bytes[];
};

static size_t bytes_for(int count) {
    const size_t unit = _Alignof(Shelved);
    return (sizeof(Shelved) + count * sizeof(SecretIndex) + unit - 1) / unit * unit;
}

Shelf *shelf_create(size_t bytes) {
    Shelf *shelf = malloc(sizeof *shelf + bytes);
    if (shelf)
        *shelf = (Shelf){.size = bytes};
    return shelf;
}

void shelf_free(Shelf *shelf) {
    free(shelf);
}

void shelf_add(Shelf *shelf, const Position *core, int cap, int number) {
    const Features clues = position_clues(core, position_code(core, 0));
    spin_lock(&shelf->locked);
    const size_t used = shelf->used;
    if (bytes_for(core->count) <= shelf->size - used) {
        Shelved *added = (Shelved *)(shelf->bytes + used);
        *added = (Shelved){clues, number, cap, core->count};
        for (int i = 0; i < core->count; i++)
            added->secrets[i] = (SecretIndex)position_secret(core, i);
        shelf->used = used + bytes_for(core->count);
    }
    spin_unlock(&shelf->locked);
}

const Shelved *shelf_next(const Shelf *shelf, size_t *place) {
    if (*place == atomic_load_explicit(&shelf->used, memory_order_acquire))
        return NULL;
    const Shelved *core = (const Shelved *)(shelf->bytes + *place);
    *place += bytes_for(core->count);
    return core;
}
