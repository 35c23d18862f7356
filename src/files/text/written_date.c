/* A text is first reduced to its shape, in which "Sunday, August 23rd, 1970" is "M/n,y". */
#include "files/text/written_date.h"

#include <stdlib.h>
#include <string.h>

#include "engine/system/array.h"
#include "engine/system/ascii.h"
#include "files/text/unicode.h"

enum { LONGEST_DATE = 64, LEAP_YEAR = 2000 };

/* n has one or two digits, y four; M names a month, / is a gap. Roles are year, month and day. */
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

/* A bare comma parts the cells of a row, and in "1 8/23" the 1 is no part of the date. */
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

bool written_date_parse(const char *text, WrittenDate *date) {
    *date = (WrittenDate){{NO_DAY, NO_DAY, NO_DAY}, NULL, false};
    NormalText folded = unicode_fold(span_of(text), false);
    const char *bare = bare_date(folded.text);
    if (strlen(bare) >= LONGEST_DATE)
        return false;
    Shape shape = {0};
    read_shape(bare, &shape);
    if (strcmp(shape.text, " --y ") == 0)
        shape = (Shape){" --n/n ", {shape.parts[0] / 100, shape.parts[0] % 100}, 2};
    /* 12.30 is something else, and a spreadsheet makes 23.1 of 23.10. */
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

hb_status date_parse(const char *text, DateOrder order, Code *code, hb_error *error) {
    WrittenDate date;
    if (!written_date_parse(text, &date))
        return HB_NO;
    const bool day_first = order == DAY_FIRST ? date.days[DMY] != NO_DAY : date.days[MDY] == NO_DAY;
    const int day = date.days[day_first ? DMY : MDY];
    if (day == NO_DAY)
        return FAIL(error, "there is no such date as '%s'", text);
    *code = date_code(day, order);
    return HB_OK;
}
