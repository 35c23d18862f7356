/* Under `counts`, the hits and blows of a reply add up to the symbols that two codes have in
 * common, whatever their order. So anagrams all give one sum, and a game may have far fewer classes
 * of anagrams than codes. */
#pragma once

#include "engine/position/kernels/kernel.h"

/* The classes of anagrams among a game's secrets and guesses. */
typedef struct {
    int count;
    size_t width;
    Row *class_of;    /* by secret */
    uint8_t *matches; /* a row of `width` for each class; its padding repeats the first column */
} Anagrams;

/* Has a count of 0 if there are more classes than `most`. NULL if out of memory. Free it with
 * `free`. The game's replies must be few counts. */
Anagrams *anagrams_create(const Game *game, const Kernel *kernel, int most);
