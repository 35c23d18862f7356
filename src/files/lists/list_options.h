#pragma once

#include "files/text/written_date.h"

/* How to read a file of codes. All zero suits a plain list. */
typedef struct {
    const Alphabet *alphabet; /* NULL allows digits and the letters of any script */
    const char *column, *weight_column, *guess_column; /* a heading, or the number of a column */
    int length;                                        /* 0 lets the codes tell */
    int date_order; /* 1 + a WrittenOrder, or 0 to let the dates tell */
    bool no_header, skip_unfit, day_first;
    bool length_insisted;  /* so even a code that still has its leading zero is padded */
    bool letters_expected; /* so letters among numbers, or digits among words, are no slips */
    bool secondary; /* `column` and `no_header` are about another file, but may settle a doubt */
    bool weighted;  /* the file has a column of weights */
} ListOptions;
