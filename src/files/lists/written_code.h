/* Codes as files hold them, where a spreadsheet may have taken them for numbers. */
#pragma once

#include "engine/game/alphabet.h"
#include "engine/system/warnings.h"

typedef struct {
    const Alphabet *alphabet;
    Code code;
    int length;  /* as written */
    bool digits; /* only digits, so it may have lost leading zeros */
} WrittenCode;

/* Also reads 123.0, which pandas writes for 0123 in a column with gaps. */
hb_status written_code_parse(const Alphabet *alphabet, const char *text, WrittenCode *code,
                             hb_error *error);

/* Whether its codes may be numbers that start with 0. */
bool can_lose_zeros(const Alphabet *alphabet);

/* Refuses a code of another length than `length`, unless it is a shorter number that can be padded.
 */
hb_status written_code_check(WrittenCode code, int length, hb_error *error);

/* With zeros in front, up to `length`. */
Code written_code_at(WrittenCode code, int length);

/* Codes of one sort in a file: how many, and the first. Starts zeroed. */
typedef struct {
    long count;
    long line;
    WrittenCode first;
} Sighting;

static inline void sighting_add(Sighting *sighting, WrittenCode code, long line) {
    if (sighting->count++ == 0)
        *sighting = (Sighting){1, line, code};
}

void warn_of_padding(Warnings *warnings, const char *path, const Sighting *padded, int length);
