/* Codes as files hold them, where a spreadsheet may have taken them for numbers. */
#pragma once

#include "base/warnings.h"
#include "game/game.h"

typedef struct {
    Code padded; /* to MAX_LENGTH, with zeros on the left */
    int length;  /* as written */
    bool digits; /* only digits, so it may have lost leading zeros */
} WrittenCode;

/* Also reads 123.0, which pandas writes for 0123 in a column with gaps. */
hb_status written_code_parse(const char *text, WrittenCode *code, hb_error *error);

bool is_written_code(const char *text);

/* Refuses a code that is too long for `length`, or too short and not a number. */
hb_status written_code_check(WrittenCode code, int length, hb_error *error);

static inline Code written_code_at(WrittenCode code, int length) {
    return code.padded << 8 * (MAX_LENGTH - length);
}

static inline ShortText written_code_text(WrittenCode code) {
    return code_text(written_code_at(code, code.length), code.length);
}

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

/* Does nothing if there were none. */
void warn_of_padding(Warnings *warnings, const char *path, const Sighting *padded, int length);
