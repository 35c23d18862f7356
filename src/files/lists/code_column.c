#include "files/lists/code_column.h"

#include <stdlib.h>

#include "engine/system/ascii.h"

static const char *const ORDER_NAMES[] = {"mdy", "dmy", "ymd"};

/* Returns a bit for each order in which the row is a valid date. A month and a day in columns of
 * their own are always read as mdy. */
static unsigned read_date(const ListLayout *list, const Cell *row, WrittenDate *date) {
    unsigned orders = 0;
    written_date_parse(row_text(row, list->codes, list->days).text, date);
    for (WrittenOrder order = 0; order < (list->days < 0 ? WRITTEN_ORDERS : 1); order++)
        orders |= (unsigned)(date->days[order] != NO_DAY) << order;
    return date->year_last && !list->options.date_order ? orders & ~(1U << YMD) : orders;
}

/* Finds the orders in which all the dates are valid. If several remain, they must give the same
 * days. A row that is valid in no order is passed over here, and refused by `code_column_read`. */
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

/* Whether all its numbers, with zeros in front, are days of the year in one order. */
static bool are_padded_dates(const ListLayout *list) {
    bool month_first = true;
    bool day_first = true;
    for (const Cell *cell = list->first; cell->text; cell++)
        if (cell->column == list->codes && cell->sort == NUMBER) {
            const int number = (int)strtol(cell->text, NULL, 10);
            month_first &= date_day(number / 100, number % 100) != NO_DAY;
            day_first &= date_day(number % 100, number / 100) != NO_DAY;
        }
    return month_first || day_first;
}

/* Numbers of several lengths have lost their zeros, and the longest gives the length. But the
 * longest could instead be slips: if there is only one, or if the others all have one length. That
 * doubt does not arise for dates or PINs of four digits, nor where the numbers count up, as from
 * 999 to 1000. */
static hb_status take_longest(const ListLayout *list, int *longest) {
    const int *counts = list->census.number_lengths;
    int lengths = 0;
    int next_longest = 0;
    *longest = 0;
    for (int length = 1; length <= MAX_LENGTH; length++)
        if (counts[length]) {
            next_longest = *longest;
            *longest = length;
            lengths++;
        }
    const bool days = list->headed_as_dates && *longest == DATE_LENGTH + 1;
    const bool slips = counts[next_longest] > 1 &&
                       (counts[*longest] == 1 || lengths == 2 || next_longest < *longest - 1);
    if (!days &&
        (!slips || (*longest == DATE_LENGTH &&
                    (list->headed_as_dates || (list->headed_as_pins && counts[*longest] > 1) ||
                     are_padded_dates(list)))))
        return HB_OK;
    const Cell *cell = list->first;
    long long before = 0;
    for (; cell->column != list->codes || cell->sort != NUMBER || cell->length != *longest; cell++)
        before = cell->column == list->codes ? strtoll(cell->text, NULL, 10) : before;
    if (!days && strtoll(cell->text, NULL, 10) - 1 == before)
        return HB_OK;
    return FAIL_IN(list, cell, "'%s' %s, or give --length %d%s", cell->text,
                   days ? "looks like a spreadsheet's count of days: format the column as dates"
                        : "is longer than other codes: correct it",
                   *longest, days ? "" : " if those have lost their leading zeros");
}

/* A contest's input starts with the number of its codes, and a spreadsheet may end with it. Padded,
 * that number would pass for a code. */
static hb_status check_not_count(const ListLayout *list, int length) {
    const Census *census = &list->census;
    const Cell *last = list->sheet.cells + list->sheet.count - 1;
    const Cell *ends[] = {row_cell(list->first, list->codes), last};
    for (int i = 0; i < 2 && census->number_lengths[length] == census->filled - 1; i++)
        if (ends[i]->column == list->codes && ends[i]->length < length && census->filled > 2 &&
            strtol(ends[i]->text, NULL, 10) == census->filled - 1)
            return FAIL_IN(list, ends[i],
                           "'%s' could be the number of codes: remove it, or give --length %d if "
                           "it is one of them",
                           ends[i]->text, length);
    return HB_OK;
}

/* What --skip-unfit leaves out must not be a list of its own, or it would be choosing between two.
 * So codes of another length or sort are skipped only if there is just one, or an option rules
 * them out. Words among dates, and codes such as O327 among numbers, can only be slips. */
static hb_status check_skipping(const ListLayout *list, int length) {
    const Census *census = &list->census;
    const ListOptions *options = &list->options;
    const int numbers = census->number_lengths[length];
    const int codes = census->sorts[NUMBER] + census->sorts[MIXED] + census->sorts[WORD];
    const char *doubt = NULL;
    if (census->sort == DATE)
        doubt = census->sorts[NUMBER] > 1 ? "dates and numbers: write all in one way" : NULL;
    else if (census->sorts[DATE] > 1 && !options->length)
        doubt = "dates and codes: write all in one way, or give --length to keep the codes";
    else if (!options->length && codes - census->lengths[length] > 1 &&
             (census->sort != NUMBER || census->zero_led))
        doubt = "several lengths: give --length N";
    else if (!options->letters_expected && numbers > 1 &&
             census->lengths[length] - numbers > census->sorts[MIXED] + 1)
        doubt = "numbers and words: give --alphabet 0-9 or a-z, or --symbols 36 for both";
    return doubt ? FAIL_IN(list, list->first, "from here on, the list has %s", doubt) : HB_OK;
}

hb_status code_column_open(CodeColumn *column, const char *path, const char *const *texts,
                           Warnings *warnings, hb_error *error) {
    enum { SHORT_DATE_DIGITS = 6 };
    ListLayout *list = &column->layout;
    const ListOptions *options = &list->options;
    const Census *census = &list->census;
    if (sheet_open(&list->sheet, path, texts, options, error) || list_layout_find(list, warnings))
        return HB_ERROR;
    const bool zeros = options->alphabet ? can_lose_zeros(options->alphabet) : census->sort != WORD;
    const bool insisted = options->length_insisted && !options->skip_unfit;
    column->pads = zeros && !texts && (insisted || (!census->zero_led && !list->running));
    const int commonest = census->length < TOO_LONG ? census->length : MAX_LENGTH;
    column->length = options->length ? options->length : commonest;
    if (options->skip_unfit && check_skipping(list, column->length))
        return HB_ERROR;
    if (census->sort == DATE)
        return settle_order(column);
    if (options->length)
        return HB_OK;
    if (list->headed_as_dates && census->sort == NUMBER && commonest > SHORT_DATE_DIGITS)
        return FAIL_IN(list, list->first,
                       "numbers of %d digits under a heading of dates: write dates as 2023-08-23, "
                       "or give --length %d if they are codes",
                       commonest, commonest);
    if (column->pads && census->sort == NUMBER && census->length != TOO_LONG)
        return take_longest(list, &column->length) ? HB_ERROR
                                                   : check_not_count(list, column->length);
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
        return FAIL_IN(list, cell, "'%s' has length %d, but the codes have length %d", text,
                       cell->length, column->length);
    if (cell->sort != sort && !list->options.letters_expected)
        return FAIL_IN(list, cell, "'%s' has %s, unlike other codes (--symbols 36 allows both)",
                       text,
                       sort == NUMBER       ? "letters"
                       : sort == WORD       ? "digits"
                       : cell->sort == WORD ? "no digit"
                                            : "no letter");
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
    const bool wide = cell->sort == NUMBER && !ascii_is_digit(*cell->text); /* as １２３ */
    if (wide && !dates && !list->options.alphabet)
        text = unicode_fold(span_of(cell->text), false);
    if (written_code_parse(names, dates || wide ? text.text : cell->text, &written, error) ||
        written_code_check(written, column->length, error))
        return FAIL_IN(list, row, "%s", error->message);
    if (written.length < column->length)
        sighting_add(&column->padded, written, row->line);
    *code = written_code_at(written, column->length);
    return HB_OK;
}
