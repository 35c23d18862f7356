/* Dates as people write them, in English or in numbers, whatever the locale. */
#pragma once

#include "engine/game/date.h"

typedef enum { MDY, DMY, YMD, WRITTEN_ORDERS } WrittenOrder;

/* 3/4 is one day to some and another to others, so a text has a reading for each order: a day for
 * `date_code`, or NO_DAY. They are equal where the form tells the order. */
typedef struct {
    int days[WRITTEN_ORDERS];
    const char *const *roles; /* for each order, what the parts are taken for, as "dmy" or "md" */
    bool year_last;           /* by custom, as in 23-Aug-15: YMD applies only if it is asked for */
} WrittenDate;

/* Whether the text has the form of a date, as 2/30 has and 0823 has not. */
bool written_date_parse(const char *text, WrittenDate *date);

/* Reads one typed date as a code in `order`, which also settles what 3/4 means. HB_NO, with no
 * message, if the text does not have the form of a date; HB_ERROR if there is no such day. */
hb_status date_parse(const char *text, DateOrder order, Code *code, hb_error *error);
