/* Dates as people write them. Needs only libc, so that the companion solver can link it. */
#pragma once

#include "game/date.h"

/* 3/4 is one day to some and another to others, so a text has two readings. Each is a day for
 * `date_code`, or NO_DAY if there is no such day. They are equal where the form tells the order. */
enum { NO_DAY = -1 };
typedef struct {
    int month_first;
    int day_first;
} WrittenDate;

/* Whether the text has the form of a date, as 2/30 has and 0823 has not. */
bool written_date_parse(const char *text, WrittenDate *date);

/* Reads one typed date as a code in `order`, which also settles what 3/4 means. HB_NO, with no
 * message, if the text does not have the form of a date; HB_ERROR if there is no such day. */
hb_status date_parse(const char *text, DateOrder order, Code *code, hb_error *error);
