/* The headings that the reader of lists knows. */
#pragma once

#include <stdbool.h>

typedef enum {
    NOT_KNOWN,
    LABELS, /* never the codes, such as `name` */
    DAYS,
    WEIGHTS,
    COUNTS,      /* weights that are whole numbers */
    LONE_CODES,  /* the codes only if there is no other column, such as `year` */
    MONTHS,      /* the codes, together with DAYS */
    MAYBE_CODES, /* the codes, or only the numbers of the rows */
    MAYBE_DATES, /* the codes, or only the dates of the rows */
    CODES,
    PINS,
    BIRTHDAYS,
    SECRETS
} Heading;

Heading heading_of(const char *text);

/* Whether the text is one that people put for a missing value, such as TBD. */
bool is_placeholder(const char *text);

/* Whether it is a word that tells a title from a slip, such as `list` or `birthdays`. */
bool is_title_word(const char *word);
