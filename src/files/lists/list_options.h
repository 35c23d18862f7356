#pragma once

#include "files/text/written_date.h"

/* What a cell looks like. A FIGURE is a number that is no code, such as 0.25. The last three are
 * codes, and MIXED has both letters and digits. */
typedef enum { BLANK, PROSE, FIGURE, DATE, NUMBER, MIXED, WORD, SORTS } Sort;

/* How to read a file of codes. All zero suits a plain list. */
typedef struct {
    const Alphabet *alphabet; /* NULL allows digits and the letters of any script */
    const char *column, *weight_column, *guess_column; /* a heading, or the number of a column */
    int length;                                        /* 0 lets the codes tell */
    int date_order; /* 1 + a WrittenOrder, or 0 to let the dates tell */
    bool no_header, skip_unfit, day_first;

    /* The rest follow from the game, and from the file's role in it. */
    bool
        length_insisted; /* by --length, so even a code that still has its leading zero is padded */
    bool letters_expected; /* letters among numbers, or digits among words, are then no slips */
    bool secondary;        /* `column` was given for another file, and applies only as a heading */
    bool of_guesses;       /* messages then name --guess-column */
    bool weighted;         /* the file has a column of weights */
    Sort secrets;          /* what they look like, if they have been read already; else 0 */
} ListOptions;
