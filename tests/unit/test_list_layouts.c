/* A known list, saved in a random layout, is read as that list. With a slip in it, or a layout that
 * leaves room for doubt, it is that list or a refusal, and never another game. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "engine/system/array.h"
#include "files/lists/list_read.h"
#include "support/scratch.h"

enum { TRIALS = 6000, MOST_ROWS = 12, TEXT_SIZE = 48 };

typedef enum { PINS, WORDS, DATES, KINDS } Kind;
typedef enum { LINES, TABLE, RUNNING, JSON, COUNTED, SHAPES } Shape;

typedef struct {
    unsigned seed;
    Kind kind;
    int count;
    char codes[MOST_ROWS][TEXT_SIZE];   /* as hitblow writes them */
    char written[MOST_ROWS][TEXT_SIZE]; /* as the file has them */
    bool doubtful;                      /* so a refusal is right too */
    FILE *file;
} Trial;

static int draw(Trial *trial, int count) {
    return rand_r(&trial->seed) % count;
}

#define PICK(trial, ...)                                                                           \
    ((const char *[]){__VA_ARGS__})[draw(trial, COUNT_OF(((const char *[]){__VA_ARGS__})))]

/* Several are also headings or months. */
static void draw_words(Trial *trial) {
    static const char *const POOL[][2] = {
        {"batch", "BATCH"}, {"guess", "Guess"}, {"count", "count"}, {"march", "March"},
        {"words", "words"}, {"niños", "NIÑOS"}, {"porch", "porch"}, {"baños", "ban\u0303os"},
        {"dates", "dates"}, {"lunch", "Lunch"}, {"month", "month"}, {"irate", "IRATE"}};
    const int start = draw(trial, MOST_ROWS);
    for (int row = 0; row < trial->count; row++) {
        stpcpy(trial->codes[row], POOL[(start + row) % MOST_ROWS][0]);
        stpcpy(trial->written[row], POOL[(start + row) % MOST_ROWS][draw(trial, 2)]);
    }
}

/* The last day is past 12 and the last year past 31, which tells the order. */
static void draw_dates(Trial *trial) {
    static const char *const MONTHS[] = {"Jan", "February", "MAR", "APRIL", "May", "Jun",
                                         "Jul", "August",   "Sep", "Oct",   "Nov", "Dec"};
    const int form = draw(trial, 6);
    for (int row = 0; row < trial->count; row++) {
        const bool last = row == trial->count - 1;
        const int day = last ? 13 + draw(trial, 15) : 1 + draw(trial, 28);
        const int year = last ? 70 : draw(trial, 100);
        char *text = trial->written[row];
        snprintf(trial->codes[row], TEXT_SIZE, "%02d%02d", row + 1, day);
        if (form == 0)
            snprintf(text, TEXT_SIZE, "19%02d-%02d-%02d", year, row + 1, day);
        else if (form == 1)
            snprintf(text, TEXT_SIZE, "%d/%d/%02d", row + 1, day, year);
        else if (form == 2)
            snprintf(text, TEXT_SIZE, "%02d.%02d.%02d", day, row + 1, year);
        else if (form == 3)
            snprintf(text, TEXT_SIZE, "%d-%s", day, MONTHS[row]);
        else if (form == 4)
            snprintf(text, TEXT_SIZE, "--%02d-%02d", row + 1, day);
        else
            snprintf(text, TEXT_SIZE, "%d月%d日", row + 1, day);
    }
}

static void draw_pins(Trial *trial, bool may_strip) {
    const bool stripped = may_strip && draw(trial, 2);
    for (int row = 0; row < trial->count; row++) {
        const int pin = 800 * row + 100 + draw(trial, 800);
        snprintf(trial->codes[row], TEXT_SIZE, "%04d", pin);
        snprintf(trial->written[row], TEXT_SIZE, stripped ? "%d" : "%04d", pin);
        trial->doubtful |=
            stripped && row > 0 && pin < 1000; /* two short codes could be the list */
    }
}

/* Only slips that leave no valid code: no reader can notice the others. */
static void slip(Trial *trial) {
    const int rows[] = {0, trial->count - 1, draw(trial, trial->count)};
    const int row = rows[draw(trial, COUNT_OF(rows))];
    char *text = trial->written[row];
    const int how = draw(trial, 5);
    if (how == 0)
        stpcpy(text, PICK(trial, "TBD", "n/a", "?", "none", "not known"));
    else if (how == 4 && trial->kind == DATES)
        stpcpy(text, PICK(trial, "Aug twelve", "early May", "Mai 1"));
    else if (how == 1)
        stpcpy(strchr(text, '\0'), PICK(trial, "?", "!", "x"));
    else if (how == 2)
        text[0] = trial->kind == WORDS ? '0' : 'O';
    else
        snprintf(text, TEXT_SIZE, trial->kind == PINS ? "%.4s7" : "%.9s-x", trial->codes[row]);
    trial->doubtful = true;
}

static const char *draw_heading(Trial *trial) {
    if (trial->kind == WORDS)
        return PICK(trial, "word", "Secret", "ANSWER");
    return trial->kind == PINS ? PICK(trial, "PIN", "code", "secret")
                               : PICK(trial, "Birthday", "dob", "Date");
}

static void save_lines(Trial *trial, const char *end) {
    const bool headed = draw(trial, 2);
    if (draw(trial, 3) == 0)
        fprintf(trial->file, "Our own list%s%s", end, end);
    if (headed)
        fprintf(trial->file, "%s%s", draw_heading(trial), end);
    trial->doubtful |= !headed && trial->kind == WORDS; /* the first word may be a heading */
    for (int row = 0; row < trial->count; row++)
        fprintf(trial->file, "%s%s%s", PICK(trial, "", "", " "), trial->written[row], end);
}

static void save_table(Trial *trial, const char *end) {
    const char *gap = PICK(trial, ",", ";", "\t");
    const char *other = PICK(trial, "name", "count", "Date", "Ort");
    const bool codes_first = draw(trial, 2);
    const bool headed = draw(trial, 4);
    const char *heading = draw_heading(trial);
    trial->doubtful |= !headed || *other == 'D' || (*other == 'O' && trial->kind == DATES);
    if (headed && draw(trial, 3) == 0)
        fprintf(trial->file, "Our own list%s%s", gap, end);
    for (int row = -headed; row < trial->count; row++) {
        char beside[TEXT_SIZE];
        if (row < 0)
            stpcpy(beside, other);
        else if (*other == 'D' && headed)
            snprintf(beside, sizeof beside, "2021-06-%02d", row + 1);
        else if (*other == 'c')
            snprintf(beside, sizeof beside, "%d", 1 + draw(trial, 2000));
        else
            snprintf(beside, sizeof beside, *other == 'O' ? "Rom%c" : "\"Lee, %c\"", 'a' + row);
        const char *code = row < 0 ? heading : trial->written[row];
        /* Without a header, a count comes after its code, and words beside words are all codes. */
        if (!headed && *other == 'O')
            stpcpy(beside, "New York");
        const bool first = codes_first || (!headed && *other == 'c');
        fprintf(trial->file, "%s%s%s%s", first ? code : beside, gap, first ? beside : code, end);
    }
}

static void save(Trial *trial, Shape shape) {
    const char *end = PICK(trial, "\n", "\r\n", "\r");
    const char *gap = PICK(trial, " ", ",", ", ");
    const int across = 3 + draw(trial, MOST_ROWS);
    fputs(PICK(trial, "", "", "\xef\xbb\xbf"), trial->file);
    if (shape == LINES)
        save_lines(trial, end);
    if (shape == TABLE)
        save_table(trial, end);
    trial->doubtful |=
        shape == RUNNING &&
        (trial->kind == DATES ||
         (across < trial->count && (trial->kind == WORDS || trial->count % across == 0)));
    trial->doubtful |= shape == COUNTED && trial->kind != WORDS;
    for (int row = 0; row < trial->count; row++) {
        const char *code = trial->written[row];
        const bool last = row == trial->count - 1;
        if (shape == RUNNING)
            fprintf(trial->file, "%s%s", code, last || (row + 1) % across == 0 ? end : gap);
        if (shape == JSON)
            fprintf(trial->file, "%s\"%s\"%s", row ? "" : "[", code, last ? "]" : ",");
        if (shape == COUNTED)
            fprintf(trial->file, "%s %d%s", code, 32 + draw(trial, 60), end);
    }
}

static bool is_the_list(const Trial *trial, const CodeList *list, const Alphabet *alphabet) {
    int found = 0;
    for (int i = 0; i < list->count; i++)
        for (int row = 0; row < trial->count; row++)
            found +=
                !strcmp(code_name(alphabet, list->codes[i], list->length).text, trial->codes[row]);
    return found == trial->count && list->count == trial->count;
}

/* Returns whether the file was read. */
static bool run_trial(unsigned seed) {
    Trial trial = {.seed = seed * 2654435761U};
    const Shape shape = draw(&trial, SHAPES);
    trial.kind = draw(&trial, KINDS);
    trial.count = 6 + draw(&trial, MOST_ROWS - 5);
    if (trial.kind == PINS)
        draw_pins(&trial, shape != RUNNING);
    else
        (trial.kind == WORDS ? draw_words : draw_dates)(&trial);
    if (draw(&trial, 2))
        slip(&trial);
    char *text = NULL;
    size_t size = 0;
    trial.file = open_memstream(&text, &size);
    save(&trial, shape);
    fclose(trial.file);
    List list = {.path = scratch_file(text, size)};
    Alphabet alphabet = PLAIN_ALPHABET;
    hb_error error;
    const bool read = lists_read(&list, &(List){0}, &alphabet, true, &error) == HB_OK;
    if (read ? !is_the_list(&trial, &list.codes, &alphabet) : !trial.doubtful)
        fail_msg("seed %u: %s\n%s", seed, read ? "another game" : error.message, text);
    free(list.codes.codes);
    free(text);
    return read;
}

static void a_saved_list_is_itself_or_is_refused(void **state) {
    (void)state;
    int read = 0;
    for (unsigned seed = 0; seed < TRIALS; seed++)
        read += run_trial(seed);
    assert_in_range(read, TRIALS / 4, TRIALS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_saved_list_is_itself_or_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
