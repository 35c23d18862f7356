#include "game/written_date.h"

#include <ctype.h>
#include <string.h>
#include <time.h>

#include "base/array.h"

enum { LONGEST_DATE = 64, LEAP_YEAR = 2000 - 1900 };

static const char DIGITS[] = "0123456789";
static const char GAPS[] = " ,./-";

/* Of a tidied text. A year may follow those that do not begin with one. */
static const struct {
    const char *format;
    DateOrder reading; /* the only one that it serves, if any */
} FORMATS[] = {{"%Y/%m/%d", NOT_DATES},    {"%m/%d", MONTH_FIRST},      {"%d/%m", DAY_FIRST},
               {"%d/%b", NOT_DATES},       {"%d/of/%b", NOT_DATES},     {"%b/%d", NOT_DATES},
               {"%a/%d/%b", NOT_DATES},    {"%a/%b/%d", NOT_DATES},     {"%Y/%b/%d", NOT_DATES},
               {"%m月%d日", NOT_DATES},    {"%Y年%m月%d日", NOT_DATES}, {"%m월%d일", NOT_DATES},
               {"%Y년%m월%d일", NOT_DATES}};

/* Where the date ends: a spreadsheet or a database may have added a time of day. */
static const char *before_time(const char *text) {
    const char *end = strchr(text, ':');
    while (end && end > text && isdigit((unsigned char)end[-1]))
        end--;
    return end && end > text && strchr(" T", end[-1]) ? end - 1 : text + strlen(text);
}

/* The letters that `strptime` would stumble on: those of 23rd, and the last of Sept. */
static int needless_letters(const char *text, const char *at) {
    static const char *const ORDINALS[] = {"st", "nd", "rd", "th"};
    for (int i = 0; i < COUNT_OF(ORDINALS); i++)
        if (at > text && isdigit((unsigned char)at[-1]) && strncasecmp(at, ORDINALS[i], 2) == 0)
            return 2;
    return at - text >= 3 && strncasecmp(at - 3, "sept", 4) == 0 && !isalpha((unsigned char)at[1]);
}

/* Makes each gap one slash. A space in a format may match nothing, and so would read
 * "August 1970" as the 19th. */
static void tidy(const char *text, char *tidied) {
    char *out = tidied;
    for (const char *at = text, *end = before_time(text); at < end;) {
        const size_t gap = strspn(at, GAPS);
        const size_t skipped = gap ? gap : (size_t)needless_letters(text, at);
        if (!skipped)
            *out++ = *at++;
        else if (gap && at + gap < end && (out == tidied || (unsigned char)out[-1] < 0x80))
            *out++ = '/';
        at += skipped;
    }
    *out = '\0';
}

/* Reads what is left after the day and the month: nothing, or a year of two or four digits. */
static bool read_year(const char *rest, struct tm *time) {
    const size_t size = strlen(rest);
    if (size == 3 || size == 5)
        rest = strptime(rest, size == 3 ? "/%y" : "/%Y", time);
    return rest && !*rest;
}

/* Through a leap year, or NO_DAY for such as 30 February. */
static int day_of_year(struct tm time) {
    struct tm normal = time;
    timegm(&normal);
    if (normal.tm_mday != time.tm_mday)
        return NO_DAY;
    time.tm_year = LEAP_YEAR;
    timegm(&time);
    return time.tm_yday;
}

static int read_day(const char *tidied, DateOrder reading) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++) {
        const bool year_first = strncmp(FORMATS[i].format, "%Y", 2) == 0;
        if ((FORMATS[i].reading && FORMATS[i].reading != reading) ||
            year_first != (strspn(tidied, DIGITS) == 4))
            continue;
        struct tm time = {.tm_year = LEAP_YEAR};
        const char *rest = strptime(tidied, FORMATS[i].format, &time);
        if (rest && (year_first ? !*rest : read_year(rest, &time)))
            return day_of_year(time);
    }
    return NO_DAY;
}

/* 1 2 and 12.30 are something else, and a spreadsheet makes 23.1 of 23.10. In "1 8/23" the first
 * number is no part of the date. */
static bool is_mere_numbers(const char *text) {
    const size_t size = before_time(text) - text;
    if (strspn(text, "0123456789 ./-") < size)
        return false;
    const char gap = text[strspn(text, DIGITS)];
    return gap == ' ' || (gap == '.' && strchr(text, '.') == strrchr(text, '.'));
}

/* A comma may follow a weekday or come before a year. Any other parts the cells of a row. */
static bool has_stray_comma(const char *text) {
    const char *rest = strptime(text, "%a,", &(struct tm){0});
    const char *comma = strchr(rest ? rest : text, ',');
    if (!comma)
        return false;
    return comma[1] != ' ' || strspn(comma + 2, DIGITS) != 4 || comma + 6 != before_time(text) ||
           text + strspn(text, "0123456789 ./-") == comma;
}

bool written_date_parse(const char *text, WrittenDate *date) {
    *date = (WrittenDate){NO_DAY, NO_DAY};
    if (strlen(text) >= LONGEST_DATE || is_mere_numbers(text) || has_stray_comma(text))
        return false;
    char tidied[LONGEST_DATE];
    tidy(text, tidied);
    *date = (WrittenDate){read_day(tidied, MONTH_FIRST), read_day(tidied, DAY_FIRST)};
    if (date->month_first != NO_DAY || date->day_first != NO_DAY)
        return true;
    /* With a 1 for every digit, whatever has the form of a date is one. */
    for (char *digit = strpbrk(tidied, DIGITS); digit; digit = strpbrk(digit + 1, DIGITS))
        *digit = '1';
    return read_day(tidied, MONTH_FIRST) != NO_DAY;
}

hb_status date_parse(const char *text, DateOrder order, Code *code, hb_error *error) {
    WrittenDate date;
    if (!written_date_parse(text, &date))
        return HB_NO;
    const bool day_first =
        order == DAY_FIRST ? date.day_first != NO_DAY : date.month_first == NO_DAY;
    const int day = day_first ? date.day_first : date.month_first;
    if (day == NO_DAY)
        return FAIL(error, "there is no such date as '%s'", text);
    *code = date_code(day, order);
    return HB_OK;
}
