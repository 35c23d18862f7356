/* Dates as people write them, in English or in numbers, whatever the locale. */
#pragma once

#include "engine/game/date.h"
#include "engine/game/written/spelling.h"

typedef enum { MDY, DMY, YMD, WRITTEN_ORDERS } WrittenOrder;

/* 3/4 is one day to some and another to others, so a text has a reading for each order: a day for
 * `date_code`, or NO_DAY. They are equal where the form tells the order. */
typedef struct {
    int days[WRITTEN_ORDERS];
    const char *const *roles; /* for each order, what the parts are taken for, as "dmy" or "md" */
    bool year_last;           /* by custom, as in 23-Aug-15: YMD applies only if it is asked for */
} WrittenDate;

/* Whether the text has the form of a date, as 2/30 has and 0823 has not. */
bool written_date_read(const Unicode *unicode, const char *text, WrittenDate *date);

/* The day that a player means in a game of this order. The order settles what 3/4 is, unless only
 * the other reading is a day of the year. NO_DAY if neither is. */
int written_date_day(const WrittenDate *date, DateOrder order);
