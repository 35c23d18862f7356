#pragma once

#include "game/game.h"

/* How to read a file of codes. All zero suits a plain list. */
typedef struct {
    const Alphabet *alphabet; /* NULL is the plain one */
    int length;               /* 0 takes the longest code's */
    bool length_insisted;     /* so even a code that still has its leading zero is padded */
    bool letters_expected;    /* so a few codes with letters among numbers are no slips */
    const char *column;       /* the heading over the codes */
    bool column_required;     /* else a file without that heading is read as usual */
    DateOrder written_order;  /* of dates such as 3/4; NOT_DATES lets the column decide */
    bool day_first;           /* dates become DDMM */
    bool weighted;            /* the file may be just a column of codes and one of weights */
} ListOptions;

static inline const Alphabet *list_alphabet(const ListOptions *options) {
    return options->alphabet ? options->alphabet : &PLAIN_ALPHABET;
}
