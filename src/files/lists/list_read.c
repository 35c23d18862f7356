#include "files/lists/list_read.h"

#include <stdlib.h>
#include <string.h>

#include "files/lists/code_column.h"

static hb_status open_list(CodeColumn *column, List *list, const Alphabet *names, hb_error *error) {
    ListLayout *layout = &column->layout;
    layout->options = list->options;
    layout->options.alphabet = names->count ? names : NULL;
    layout->options.letters_expected |= names->count || list->texts;
    if (!list->path)
        return HB_OK;
    if (code_column_open(column, list->path, list->texts, &list->warnings, error))
        return HB_ERROR;
    list->dates = layout->census.sort == DATE;
    list->weights = layout->weights >= 0;
    char *end = list->reading;
    if (layout->running)
        end = stpcpy(end, "; every cell is a code");
    else if (layout->header->text || layout->sheet.width > 1)
        end = stpcpy(stpcpy(end, "; column "), column_name(layout, layout->codes).text);
    if (layout->days >= 0)
        stpcpy(stpcpy(end, " with "), column_name(layout, layout->days).text);
    if (column->order_name)
        stpcpy(stpcpy(end, "; date order "), column->order_name);
    return HB_OK;
}

static hb_status learn_letters(const CodeColumn *column, bool turkish, Alphabet *alphabet) {
    const ListLayout *list = &column->layout;
    for (const Cell *cell = list->first; cell && cell->text && list->census.sort != DATE; cell++)
        if (cell->column == list->codes && cell->length && !code_column_check(column, cell) &&
            alphabet_learn(alphabet, cell->text, turkish, list->sheet.csv.error))
            return FAIL_IN(list, cell, "with '%s', %s", cell->text, list->sheet.csv.error->message);
    return HB_OK;
}

typedef struct {
    Code code; /* first, for `code_compare` */
    int line;
} Found;

static hb_status keep_distinct(const CsvReader *csv, const Alphabet *alphabet, Found *found,
                               int count, List *list) {
    CodeList *codes = &list->codes;
    const Found *repeat = NULL;
    qsort(found, count, sizeof *found, code_compare);
    for (const Found *one = found; one < found + count; one++)
        if (one == found || one->code != one[-1].code)
            codes->codes[codes->count++] = one->code;
        else if (!repeat)
            repeat = one->line > one[-1].line ? one : one - 1;
    if (repeat)
        WARN(&list->warnings, "%s: %s %d: %s is repeated, and counts once (repeats: %d)", csv->path,
             csv->row_name, repeat->line, code_name(alphabet, repeat->code, codes->length).text,
             count - codes->count);
    if (codes->count > MAX_CODES)
        return FAIL(csv->error, "%s has too many codes: the limit is " MAX_CODES_TEXT, csv->path);
    return count ? HB_OK : FAIL(csv->error, "%s has no codes that fit the game", csv->path);
}

/* A table of weights may repeat its header, or end in a row `Total`. Neither must become a word. */
static hb_status check_not_label(const ListLayout *list, const Cell *row) {
    const char *code = row_cell(row, list->codes)->text;
    const bool again = !strcmp(code, row_cell(list->header, list->codes)->text) &&
                       row_cell(row, list->weights)->sort == WORD;
    const bool total = list->weights >= 0 && !row_after(row)->text && unicode_alike(code, "total");
    return again || total ? FAIL_IN(list, row, "'%s' could be a label, not a code", code) : HB_OK;
}

/* Whether it has only letters and spaces, as a heading that can be put on a command line has. */
static bool is_plain_phrase(const char *text) {
    const char *at = text;
    while (*at == ' ' || *at == '_' || (*at && unicode_script(at)))
        at += unicode_character(at).size;
    return *text && !*at;
}

/* Adds to the cause in the error what would get the user past this row. */
static hb_status refuse_row(const CodeColumn *column, const Cell *row) {
    const ListLayout *list = &column->layout;
    const Cell *cell = row_cell(row, list->codes);
    hb_error *error = list->sheet.csv.error;
    const hb_error cause = *error;
    if (cell->sort == FIGURE && list->census.sort <= NUMBER)
        return FAIL(error,
                    "%s; if a spreadsheet wrote it, format the column as text; --skip-unfit leaves "
                    "out such rows",
                    cause.message);
    if (!list->census.sort) /* no row would be left */
        return HB_ERROR;
    char length[32] = "";
    if (!list->options.length && list->census.sort != DATE &&
        list->census.filled - list->census.lengths[column->length] > 1)
        snprintf(length, sizeof length, "--length %d ", column->length);
    const bool may_head = !*length && row == list->first && !list->header->text &&
                          list->sheet.delimiter && has_column_option(list) &&
                          is_plain_phrase(cell->text);
    return FAIL(error, "%s; %s--skip-unfit leaves out such rows%s%s", cause.message, length,
                may_head ? "; if it is a heading, " : "",
                !may_head        ? ""
                : list->days < 0 ? column_advice(list, cell->text).text
                                 : "name the columns by their headings");
}

static hb_status gather(CodeColumn *column, const Alphabet *alphabet, Found *found, List *list) {
    const ListLayout *layout = &column->layout;
    const CsvReader *csv = &layout->sheet.csv;
    bool longer = false;
    int count = 0;
    for (const Cell *row = layout->first; row->text; row = row_after(row))
        if (!check_not_label(layout, row) &&
            !code_column_read(column, row, alphabet, &found[count].code)) {
            found[count++].line = row->line;
        } else if (list->options.skip_unfit) {
            sighting_add(&list->skipped, (WrittenCode){0}, row->line);
            longer |= row_cell(row, layout->codes)->sort == NUMBER;
        } else {
            return list->texts ? HB_ERROR : refuse_row(column, row);
        }
    if (longer && column->padded.count)
        return FAIL_IN(layout, &column->padded,
                       "this number could have lost its zeros, or be unfit as others are: pad it");
    warn_of_padding(&list->warnings, csv->path, &column->padded, column->length);
    return keep_distinct(csv, alphabet, found, count, list);
}

static hb_status read_codes(CodeColumn *column, const Alphabet *alphabet, List *list) {
    const Sheet *sheet = &column->layout.sheet;
    if (!sheet->count)
        return HB_OK;
    Found *found = calloc(sheet->count, sizeof *found);
    list->codes = (CodeList){calloc(sheet->count, sizeof(Code)), 0, column->length};
    const hb_status status = found && list->codes.codes ? gather(column, alphabet, found, list)
                                                        : OUT_OF_MEMORY(sheet->csv.error);
    free(found);
    return status;
}

hb_status lists_read(List *secrets, List *guesses, Alphabet *alphabet, bool infer,
                     hb_error *error) {
    CodeColumn one = {0};
    CodeColumn two = {0};
    bool failed = open_list(&one, secrets, alphabet, error);
    guesses->options.length = one.length ? one.length : guesses->options.length;
    guesses->options.letters_expected |= one.layout.census.sort == MIXED;
    if (one.length && !secrets->options.letters_expected && one.layout.census.sort != MIXED)
        guesses->options.secrets = one.layout.census.sort == WORD ? WORD : NUMBER;
    failed = failed || open_list(&two, guesses, alphabet, error);
    if (!failed && infer && !alphabet->count) {
        const bool turkish = one.layout.census.turkish || two.layout.census.turkish;
        failed = learn_letters(&one, turkish, alphabet) || learn_letters(&two, turkish, alphabet);
        *alphabet = alphabet_is_within_plain(alphabet) ? PLAIN_ALPHABET : *alphabet;
    }
    failed = failed || read_codes(&one, alphabet, secrets) || read_codes(&two, alphabet, guesses);
    sheet_close(&one.layout.sheet);
    sheet_close(&two.layout.sheet);
    return failed ? HB_ERROR : HB_OK;
}
