/* A text is first reduced to its shape, in which "Sunday, August 23rd, 1970" is "M/n,y". */
#include "engine/game/written/date_read.h"

#include <stdlib.h>
#include <string.h>

#include "engine/system/array.h"
#include "engine/system/ascii.h"

enum { LONGEST_DATE = 64, LEAP_YEAR = 2000 };

/* In a shape, n is a number of one or two digits, y one of four, M the name of a month and / a gap.
 * For each order, the roles say which of those parts are the year, the month and the day. */
static const struct {
    const char *shapes;
    const char *roles[WRITTEN_ORDERS];
} FORMS[] = {{" n/n ", {"md", "dm", "md"}},
             {" n/n/n ", {"mdy", "dmy", "ymd"}},
             {" n/n/y ", {"mdy", "dmy", ""}},
             {" y/n/n y/M/n y年n月n日 y년n월n일 n年n月n日 n년n월n일 ", {"ymd", "ymd", "ymd"}},
             {" M/n n月n日 n월n일 --n/n ", {"md", "md", "md"}},
             {" n/M ", {"dm", "dm", "dm"}},
             {" M/n/n M/n/y M/n,y ", {"mdy", "mdy", "mdy"}},
             {" n/M/n ", {"dmy", "dmy", "ymd"}},
             {" n/M/y n/M,y ", {"dmy", "dmy", "dmy"}}};

typedef struct {
    char text[2 * LONGEST_DATE];
    int parts[LONGEST_DATE], count;
} Shape;

/* Which of the names, counting from 1, is the word or starts with it. 0 if none does. */
static int name_number(const char *names, const char *word, size_t size) {
    for (int number = 1; size >= 3 && *names; number++, names = strchr(names, ' ') + 1)
        if (strncmp(names, word, size) == 0)
            return number;
    return 0;
}

static const char MONTH_NAMES[] = "january february march april may june july august september "
                                  "october november december ";
static const char WEEKDAYS[] = "monday tuesday wednesday thursday friday saturday sunday ";
static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyz";
static const char GAPS[] = " ,./-";

/* Leaves out a weekday in front, and the time of day that a spreadsheet or a database adds. */
static const char *bare_date(char *text) {
    char *end = strchr(text, ':');
    while (end && end > text && ascii_is_digit(end[-1]))
        end--;
    if (end && end > text && strchr(" t", end[-1]))
        end[-1] = '\0';
    const size_t word = strspn(text, LETTERS);
    return name_number(WEEKDAYS, text, word) ? text + word + strspn(text + word, GAPS) : text;
}

/* The sign of a gap in a shape. It is '?', which no form has, for a gap that no date would have: a
 * comma with no space after it, which parts the cells of a row, or the space in "1 8/23". */
static char gap_sign(const char *gap, const Shape *shape) {
    const bool stray = shape->count == 1 && *gap == ' ' && ascii_is_digit(gap[-1]) &&
                       ascii_is_digit(gap[strspn(gap, GAPS)]);
    return (char)(*gap == ',' && gap[1] == ' ' ? ',' : *gap == ',' || stray ? '?' : '/');
}

static void read_shape(const char *at, Shape *shape) {
    const bool yearless = strncmp(at, "--", 2) == 0; /* a birthday as contacts have it */
    char *out = stpcpy(shape->text, yearless ? " --" : " ");
    at += yearless ? 2 : 0;
    for (size_t size = 0; *at; at += size) {
        if ((size = strspn(at, ASCII_DIGITS))) {
            *out++ = (char)(size <= 2 ? 'n' : size == 4 ? 'y' : '?');
            shape->parts[shape->count++] = size <= 4 ? (int)strtol(at, NULL, 10) : 0;
            const char ending[] = {at[size], at[size + (at[size] != 0)], 0};
            size += strspn(ending, LETTERS) == 2 && strstr("st nd rd th", ending) ? 2 : 0;
            size += strncmp(at + size, " of ", 4) == 0 ? 3 : 0;
        } else if ((size = strspn(at, LETTERS))) {
            shape->parts[shape->count] = name_number(MONTH_NAMES, at, size);
            *out++ = shape->parts[shape->count++] ? 'M' : '?';
        } else if (!(size = strspn(at, GAPS))) {
            *out++ = at[size++];
        } else if (at[size] && (unsigned char)out[-1] < 0x80) {
            *out++ = gap_sign(at, shape);
        }
    }
    stpcpy(out, " ");
}

static int day_in_roles(const Shape *shape, const char *roles) {
    int year = LEAP_YEAR;
    int month = 0;
    int day = 0;
    for (int part = 0; roles[part]; part++)
        *(roles[part] == 'y' ? &year : roles[part] == 'm' ? &month : &day) = shape->parts[part];
    const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return month == 2 && day == 29 && !leap ? NO_DAY : date_day(month, day);
}

bool written_date_read(const Unicode *unicode, const char *text, WrittenDate *date) {
    *date = (WrittenDate){{NO_DAY, NO_DAY, NO_DAY}, NULL, false};
    NormalText folded = unicode->fold(span_of(text), false);
    const char *bare = bare_date(folded.text);
    if (strlen(bare) >= LONGEST_DATE)
        return false;
    Shape shape = {0};
    read_shape(bare, &shape);
    if (strcmp(shape.text, " --y ") == 0)
        shape = (Shape){" --n/n ", {shape.parts[0] / 100, shape.parts[0] % 100}, 2};
    /* Two numbers and one point are no date: 12.30 may be a time or a price, and a spreadsheet
     * saves 23.10 as 23.1. */
    const char *point = bare + strspn(bare, ASCII_DIGITS);
    if (*point == '.' && strcmp(shape.text, " n/n ") == 0 && !strchr(point + 1, '.'))
        return false;
    for (int form = 0; form < COUNT_OF(FORMS); form++)
        if (strstr(FORMS[form].shapes, shape.text)) {
            for (WrittenOrder order = 0; order < WRITTEN_ORDERS; order++)
                date->days[order] = day_in_roles(&shape, FORMS[form].roles[order]);
            date->roles = FORMS[form].roles;
            date->year_last = strcmp(shape.text, " n/M/n ") == 0;
            return true;
        }
    return false;
}

int written_date_day(const WrittenDate *date, DateOrder order) {
    const int usual = date->days[order == DAY_FIRST ? DMY : MDY];
    return usual != NO_DAY ? usual : date->days[order == DAY_FIRST ? MDY : DMY];
}
