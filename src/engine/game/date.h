/* Codes read as days of the year. Needs only libc, because the companion solver links it. */
#pragma once

#include "engine/game/game.h"

enum { DATE_LENGTH = 4, DAYS_IN_LEAP_YEAR = 366 };

/* `day` runs from 0, which is 1 January, through a leap year. */
Code date_code(int day, DateOrder order);

/* The day of the year, for a month from 1 to 12 and its day. NO_DAY for a date such as 30 February.
 */
enum { NO_DAY = -1 };
int date_day(int month, int day);

/* The day of the year that a code is, or NO_DAY. */
int date_of_code(Code code, DateOrder order);

static inline const char *date_pattern(DateOrder order) {
    return order == DAY_FIRST ? "DDMM" : "MMDD";
}

typedef struct {
    char text[sizeof(ShortText) + 32];
} SecretText;

/* "23 August (0823)" for a code from `date_code`, and the bare code under NOT_DATES. */
SecretText secret_text(Code secret, int length, DateOrder order);
