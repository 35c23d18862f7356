/* Numbers as people and spreadsheets write them: 1070, 1,070, 1 070, 0.25, 0,25, 25%, 2.5e-1. */
#pragma once

#include <stdbool.h>

/* The decimal mark that this number must have, `.` or `,`; or 0 if it does not tell. */
char number_decimal_mark(const char *text);

/* The mark in a number such as 1,070, which could be either kind; else 0. */
char number_doubtful_mark(const char *text);

typedef struct {
    double value;
    int decimals; /* that it takes to write it exactly */
    double unit;  /* of the last digit that is shown */
} WrittenNumber;

/* The other mark may part thousands. */
bool written_number_parse(const char *text, char decimal_mark, WrittenNumber *number);
