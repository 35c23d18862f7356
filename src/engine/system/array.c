#include "engine/system/array.h"

#include <stdlib.h>

void *array_grow(void *items, size_t count, size_t item_size) {
    /* The capacity is the next power of two, so it need not be stored. */
    if (count & (count - 1))
        return items;
    return reallocarray(items, count ? 2 * count : 1, item_size);
}
