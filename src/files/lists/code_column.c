#include "files/lists/code_column.h"

#include <stdlib.h>

#include "engine/system/ascii.h"

static const char *const ORDER_NAMES[] = {"mdy", "dmy", "ymd"};

/* A bit for each order in which the row has a date. A month and a day apart have only one. */
static unsigned read_date(const ListLayout *list, const Cell *row, WrittenDate *date) {
    unsigned orders = 0;
    written_date_parse(row_text(row, list->codes, list->days).text, date);
    for (WrittenOrder order = 0; order < (list->days < 0 ? WRITTEN_ORDERS : 1); order++)
        orders |= (unsigned)(date->days[order] != NO_DAY) << order;
    return date->year_last && !list->options.date_order ? orders & ~(1U << YMD) : orders;
}

/* Keeps the orders in which every date exists, and those must then agree on every date. A row that
 * is a date in no order is left for whoever reads it. */
static hb_status settle_order(CodeColumn *column) {
    const ListLayout *list = &column->layout;
    const int given = list->days < 0 ? list->options.date_order : 0;
    unsigned possible = given ? 1U << (given - 1) : (1U << WRITTEN_ORDERS) - 1;
    char witness[32] = "--date-order";
    column->length = DATE_LENGTH;
    WrittenDate date;
    for (const Cell *row = list->first; row->text; row = row_after(row)) {
        const unsigned orders = read_date(list, row, &date);
        if (orders && !(possible & orders))
            return FAIL_IN(list, row, "'%.40s' is in the order %s, but %s has %s",
                           row_cell(row, list->codes)->text, ORDER_NAMES[__builtin_ctz(orders)],
                           witness, ORDER_NAMES[__builtin_ctz(possible)]);
        if (orders && possible & ~orders)
            snprintf(witness, sizeof witness, "line %d", row->line);
        possible &= orders ? orders : possible;
    }
    const WrittenOrder first = column->order = __builtin_ctz(possible);
    for (const Cell *row = list->first; row->text && list->days < 0; row = row_after(row)) {
        const char lead = (char)(read_date(list, row, &date) ? *date.roles[first] : 0);
        if (lead && !column->order_name)
            column->order_name = ORDER_NAMES[lead == 'y' ? YMD : lead == 'd' ? DMY : MDY];
        char others[32] = "";
        for (WrittenOrder order = first; order < WRITTEN_ORDERS; order++)
            if (possible >> order & 1 && date.days[order] != date.days[first])
                stpcpy(stpcpy(strchr(others, '\0'), " or "), ORDER_NAMES[order]);
        if (*others)
            return FAIL_IN(list, row, "'%.40s' is a date in several orders: give --date-order %s%s",
                           row_cell(row, list->codes)->text, ORDER_NAMES[first], others);
    }
    return HB_OK;
}

/* The longest number gives the length, unless those of that length look like slips, which 1000
 * after 999 does not. Under a heading of dates, four digits are never too many, and five are a
 * spreadsheet's count of days. */
static hb_status take_longest(const ListLayout *list, int *longest) {
    const int *counts = list->census.number_lengths;
    int shorter = 0;
    for (int length = 1, last = 0; length <= MAX_LENGTH; length++)
        if (counts[length]) {
            shorter = counts[last];
            *longest = last = length;
        }
    const bool days = list->headed_as_dates && *longest == DATE_LENGTH + 1;
    const int many = counts[*longest];
    const bool slips = shorter > 1 && (many == 1 || 10 * many < shorter || !counts[*longest - 1]);
    if (!days && (!slips || (list->headed_as_dates && *longest == DATE_LENGTH)))
        return HB_OK;
    const Cell *cell = list->first;
    long long before = 0;
    for (; cell->column != list->codes || cell->sort != NUMBER || cell->length != *longest; cell++)
        before = cell->column == list->codes ? strtoll(cell->text, NULL, 10) : before;
    if (!days && strtoll(cell->text, NULL, 10) - 1 == before)
        return HB_OK;
    return FAIL_IN(list, cell, "'%s' %s, or give --length %d", cell->text,
                   days ? "looks like a spreadsheet's count of days: format the column as dates"
                        : "is longer than other codes, which would be padded: correct it",
                   *longest);
}

hb_status code_column_open(CodeColumn *column, const char *path, const char *const *texts,
                           Warnings *warnings, hb_error *error) {
    enum { SHORT_DATE_DIGITS = 6 };
    ListLayout *list = &column->layout;
    const ListOptions *options = &list->options;
    const Census *census = &list->census;
    if (sheet_open(&list->sheet, path, texts, options->alphabet, error) ||
        list_layout_find(list, warnings))
        return HB_ERROR;
    const bool zeros = options->alphabet ? can_lose_zeros(options->alphabet) : census->sort != WORD;
    const bool insisted = options->length_insisted && !options->skip_unfit;
    column->pads = zeros && !texts && (insisted || (!census->zero_led && !list->running));
    const int commonest = census->length < TOO_LONG ? census->length : MAX_LENGTH;
    column->length = options->length ? options->length : commonest;
    if (census->sort == DATE)
        return settle_order(column);
    if (options->length)
        return HB_OK;
    if (list->headed_as_dates && census->sort == NUMBER && commonest > SHORT_DATE_DIGITS)
        return FAIL(error,
                    "%s has numbers of %d digits under a heading of dates: write dates as "
                    "2023-08-23, or give --length %d if they are codes",
                    path, commonest, commonest);
    if (column->pads && census->sort == NUMBER && census->length != TOO_LONG)
        return take_longest(list, &column->length);
    if (options->skip_unfit && 4 * census->lengths[column->length] < 3 * census->codes)
        return FAIL(error, "%s has several lengths: give --length, 1 to %d", path, MAX_LENGTH);
    return HB_OK;
}

/* One slip must not turn numbers into a game of 36 symbols, nor put digits into a game of words. */
hb_status code_column_check(const CodeColumn *column, const Cell *cell) {
    const ListLayout *list = &column->layout;
    const Sort sort = list->census.sort;
    const char *text = cell->text;
    if (sort == DATE || cell->sort == BLANK || (!cell->length && list->options.alphabet))
        return HB_OK;
    const char *at = text;
    while (!cell->length && (ascii_is_digit(*at) || unicode_script(at)))
        at += unicode_character(at).size;
    if (!cell->length)
        return FAIL_IN(list, cell,
                       *at ? "'%.*s' in '%.60s' is no digit or letter (see --alphabet)"
                           : "%.*s'%.60s' mixes the letters of two scripts",
                       unicode_character(at).size, at, text);
    if (cell->length > MAX_LENGTH)
        return FAIL_IN(list, cell, "'%.60s' has %d symbols: the limit is length %d", text,
                       cell->length, MAX_LENGTH);
    const bool pads = column->pads && cell->sort == NUMBER;
    if (pads ? cell->length > column->length : cell->length != column->length)
        return FAIL_IN(list, cell,
                       "'%s' has length %d, but the codes have length %d (see --length)", text,
                       cell->length, column->length);
    if (cell->sort != sort && sort != MIXED && !list->options.letters_expected)
        return FAIL_IN(list, cell, "'%s' has %s, unlike most codes (--symbols 36 allows both)",
                       text, sort == NUMBER ? "letters" : "digits");
    return HB_OK;
}

hb_status code_column_read(CodeColumn *column, const Cell *row, const Alphabet *names, Code *code) {
    const ListLayout *list = &column->layout;
    const Cell *cell = row_cell(row, list->codes);
    hb_error *error = list->sheet.csv.error;
    const bool dates = list->census.sort == DATE;
    NormalText text = row_text(row, list->codes, list->days);
    WrittenDate date;
    WrittenCode written;
    if (dates && !read_date(list, row, &date))
        return FAIL_IN(list, row,
                       !*text.text  ? "the date is missing%s"
                       : date.roles ? "there is no such date as '%.40s'"
                                    : "'%.40s' is not a date such as 8/23 or 23 August",
                       text.text);
    const DateOrder order = list->options.day_first ? DAY_FIRST : MONTH_FIRST;
    if (dates)
        stpcpy(text.text, code_text(date_code(date.days[column->order], order), DATE_LENGTH).text);
    if (code_column_check(column, cell))
        return HB_ERROR;
    if (written_code_parse(names, dates ? text.text : cell->text, &written, error) ||
        written_code_check(written, column->length, error))
        return FAIL_IN(list, row, "%s", error->message);
    if (written.length < column->length)
        sighting_add(&column->padded, written, row->line);
    *code = written_code_at(written, column->length);
    return HB_OK;
}
