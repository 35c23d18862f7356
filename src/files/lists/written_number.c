#include "files/lists/written_number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/system/array.h"
#include "engine/system/ascii.h"
#include "files/tables/cell.h"
#include "files/text/unicode.h"

enum { GROUP = 3, MOST_DECIMALS = 290 }; /* a double holds ten to that power */

static char other_mark(char mark) {
    return mark == '.' ? ',' : '.';
}

char number_doubtful_mark(const char *text) {
    const size_t lead = strspn(text, ASCII_DIGITS);
    const char *mark = text + lead;
    const bool doubtful = lead >= 1 && lead <= GROUP && *text != '0' &&
                          (*mark == '.' || *mark == ',') &&
                          strspn(mark + 1, ASCII_DIGITS) == GROUP && !mark[1 + GROUP];
    return (char)(doubtful ? *mark : 0);
}

char number_decimal_mark(const char *text) {
    const char *first = strpbrk(text, ".,");
    if (!first || number_doubtful_mark(text))
        return 0;
    /* A mark that comes twice, or before the other, parts thousands. */
    return (char)(strpbrk(first + 1, ".,") ? other_mark(*first) : *first);
}

/* The size of whatever parts thousands at `at`: the other mark, an apostrophe or some space. */
static size_t group_gap(const char *at, char decimal_mark) {
    const char mark[] = {other_mark(decimal_mark), '\0'};
    const char *const gaps[] = {mark, "'", "’", " ", "\u00a0", "\u202f"};
    for (int i = 0; i < COUNT_OF(gaps); i++) {
        const size_t size = strlen(gaps[i]);
        if (strncmp(at, gaps[i], size) == 0 && strspn(at + size, ASCII_DIGITS) == GROUP)
            return size;
    }
    return 0;
}

static char *copy_digits(const char **at, char *to) {
    while (ascii_is_digit(**at))
        *to++ = *(*at)++;
    return to;
}

/* The digits go to `strtod` as a whole number with an exponent, which no locale can misread. */
bool written_number_parse(const char *text, char decimal_mark, WrittenNumber *number) {
    char digits[MAX_FIELD_SIZE + 32];
    const char *at = text + (*text == '-' || *text == '+');
    if (strlen(text) > MAX_FIELD_SIZE)
        return false;
    char *end = copy_digits(&at, digits);
    for (size_t gap = 0; end > digits && *digits != '0' && (gap = group_gap(at, decimal_mark));) {
        at += gap;
        end = copy_digits(&at, end);
    }
    const char *point = end;
    if (*at == decimal_mark) {
        at++;
        end = copy_digits(&at, end);
    }
    if (end == digits)
        return false;
    long exponent = point - end;
    if (ascii_lower(*at) == 'e' && ascii_is_digit(at[1 + (at[1] == '-' || at[1] == '+')])) {
        char *rest = NULL;
        exponent += (long)fmax(-9999, fmin(9999, (double)strtol(at + 1, &rest, 10)));
        at = rest;
    }
    const NormalText unit = unicode_fold(span_of(at), false);
    if (*unit.text && strcmp(unit.text, "%") != 0)
        return false;
    exponent -= *unit.text ? 2 : 0;
    number->unit = pow(10, (double)exponent);
    for (; end > digits + 1 && end[-1] == '0'; end--)
        exponent++;
    snprintf(end, sizeof digits - (end - digits), "e%ld", exponent);
    number->value = strtod(digits, NULL) * (*text == '-' ? -1 : 1);
    number->decimals =
        number->value == 0 ? 0 : (int)fmax(0, fmin(MOST_DECIMALS, (double)-exponent));
    return true;
}
