/* The difficulty is that a heading such as "date" is itself a code. Whatever is passed over and
 * might have been a code gets a warning, and what could as well be either is refused. */
#include "format/read/list_titles.h"

#include <ctype.h>
#include <string.h>

#include "game/written_date.h"

const char *const CODE_HEADINGS[] = {"secret", "guess", "code", "date", NULL};

/* These are often found over the only column. */
static const char *const USUAL_HEADINGS[] = {
    "secrets", "guesses", "codes", "dates",    "word", "words", "year",   "time",
    "mmdd",    "ddmm",    "hhmm",  "birthday", "dob",  "pin",   "number", NULL};

bool is_among(const char *text, const char *const *names) {
    while (*names && strcasecmp(text, *names) != 0)
        names++;
    return *names != NULL;
}

/* In a file, a comma parts cells and not symbols. */
bool is_code_cell(const ListOptions *options, const char *text) {
    WrittenCode code;
    hb_error ignored;
    return !strpbrk(text, ",\t") &&
           written_code_parse(list_alphabet(options), text, &code, &ignored) == HB_OK;
}

bool is_date_cell(const ListOptions *options, const char *text) {
    WrittenDate date;
    return !is_code_cell(options, text) && written_date_parse(text, &date);
}

const char *first_cell(const CsvReader *reader) {
    int column = 0;
    while (!*csv_reader_cell(reader, column))
        column++;
    return csv_reader_cell(reader, column);
}

bool is_lone_code(const CsvReader *reader, const void *options) {
    return reader->filled == 1 &&
           (is_code_cell(options, first_cell(reader)) || is_date_cell(options, first_cell(reader)));
}

void warn_of_skipping(const CsvReader *reader, const char *text, Warnings *warnings) {
    WARN(warnings, "%s: line %ld: took '%.40s' for a title or heading, not a code", reader->path,
         reader->line, text);
}

/* What one of the first rows of a single column looks like. */
typedef struct {
    WrittenCode code; /* length 0 if it is none */
    long line;
    bool date;
    bool word;    /* a code of letters only */
    bool prose;   /* no code, nor a number with a slip in it */
    bool phrase;  /* prose that is not a word with a slip in it either */
    bool heading; /* among CODE_HEADINGS */
    bool usual;   /* among USUAL_HEADINGS */
} Look;

static Look look_at(const CsvReader *reader, const ListOptions *options) {
    const char *text = first_cell(reader);
    size_t letters = 0;
    size_t digits = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        letters += *at > 0x7f || isalpha(*at);
        digits += isdigit(*at) != 0;
    }
    Look look = {.line = reader->line,
                 .heading = is_among(text, CODE_HEADINGS),
                 .usual = is_among(text, USUAL_HEADINGS)};
    hb_error ignored;
    if (reader->filled == 1 &&
        written_code_parse(list_alphabet(options), text, &look.code, &ignored) == HB_OK) {
        look.word = digits == 0;
        return look;
    }
    look.code.length = 0;
    look.date = reader->filled == 1 && is_date_cell(options, text);
    if (look.date)
        return look;
    look.prose = letters > (isdigit((unsigned char)*text) ? 2 * digits : 1);
    look.phrase = look.prose && (look.heading || look.usual || strpbrk(text, " =:#"));
    return look;
}

/* What the codes from `look` on have in common. */
typedef struct {
    int longest;
    bool digits; /* numbers or dates */
} Below;

static Below look_below(const Look *look, const Look *end) {
    Below below = {.digits = true};
    bool dates = false;
    for (; look < end; look++) {
        dates |= look->date;
        below.longest = look->code.length > below.longest ? look->code.length : below.longest;
        below.digits &= look->code.digits || !look->code.length;
    }
    below.digits &= below.longest > 0 || dates;
    return below;
}

/* Decides whether a word at the top of the column is its heading. */
static hb_status judge_word(const CsvReader *reader, const Look *word, Below below, bool *heading,
                            Warnings *warnings) {
    bool fits = word->code.length == below.longest;
    bool named = word->heading || word->usual;
    if (fits && (below.digits ? !named : word->heading))
        return FAIL_AT(reader, word->line,
                       "'%s' could be a heading or one of the codes: delete it if it is a heading, "
                       "or else move it down",
                       written_code_text(word->code).text);
    *heading = below.digits || word->heading || (word->usual && !fits && below.longest);
    if (word->usual && !*heading)
        WARN(warnings, "%s: line %ld: took '%s' for a code, not a heading", reader->path,
             word->line, written_code_text(word->code).text);
    return HB_OK;
}

/* How many of the rows come before the codes. */
static hb_status count_titles(const CsvReader *reader, const Look *looks, int count, int *titles,
                              Warnings *warnings) {
    const Look *end = looks + count;
    const Look *top = looks;
    while (top < end && top->prose)
        top++;
    /* A title of one word shows itself by the heading under it. */
    if (top + 1 < end && top->word && top[1].heading && look_below(top + 2, end).digits)
        top++;
    bool heading = false;
    if (top < end && top->word &&
        judge_word(reader, top, look_below(top + 1, end), &heading, warnings))
        return HB_ERROR;
    *titles = (int)(top - looks) + heading;
    if (!heading && !look_below(top, end).digits)
        for (*titles = 0; looks + *titles < top && looks[*titles].phrase;)
            ++*titles;
    return HB_OK;
}

hb_status list_titles_find(CsvReader *reader, const ListOptions *options, long *last_title,
                           Warnings *warnings) {
    Look looks[HEAD_ROWS];
    int count = 0;
    for (csv_reader_rewind(reader); count < HEAD_ROWS && csv_reader_next(reader);)
        looks[count++] = look_at(reader, options);
    int titles = 0;
    if (count_titles(reader, looks, count, &titles, warnings))
        return HB_ERROR;
    bool quiet = titles && (looks[titles - 1].heading || looks[titles - 1].usual);
    *last_title = titles ? looks[titles - 1].line : 0;
    if (titles && (!quiet || (titles > 1 && looks[0].word))) {
        csv_reader_return(reader, looks[0].line);
        warn_of_skipping(reader, first_cell(reader), warnings);
    }
    return HB_OK;
}
