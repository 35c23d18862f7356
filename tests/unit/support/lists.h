/* Lists of codes for tests. The caller frees `codes`. */
#pragma once

#include "engine/game/game.h"

/* From sorted codes with one space between them. */
CodeList list_of(const char *codes);

/* `draws` random codes, less any repeats. */
CodeList random_list(unsigned *seed, int draws, int length, int symbols);
