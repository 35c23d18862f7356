#pragma once

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* Makes room for one more item in an array that holds `count` and has only ever grown through
 * this function. Returns the array, perhaps moved, or NULL with the array untouched. */
void *array_grow(void *items, size_t count, size_t item_size);
