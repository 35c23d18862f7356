/* The codes are in the first of these that the file has:
 *   1. the column that the user names;
 *   2. the column headed secret, guess, code or date;
 *   3. the only column;
 *   4. the column with another known heading, the pair month and day, or the only column of dates;
 *   5. beside weights, the other column of two. */
#include "format/read/list_layout.h"

#include <ctype.h>
#include <string.h>

#include "format/read/list_titles.h"

/* Dates are looked for in this many columns. */
enum { DATED_COLUMNS = 256 };

static const char *const OTHER_HEADINGS[] = {"birthday", "dob", "pin", "number", "word", NULL};
static const char *const MONTH_HEADINGS[] = {"month", NULL};
static const char *const DAY_HEADINGS[] = {"day", "day_of_month", "date_of_month", NULL};
static const char *const WEIGHT_HEADINGS[] = {"weight",    "count",       "births",
                                              "frequency", "probability", NULL};

static int next_heading(const CsvReader *reader, const char *const *headings, int from) {
    for (int column = from; column < reader->columns; column++)
        if (is_among(csv_reader_cell(reader, column), headings))
            return column;
    return NO_COLUMN;
}

int next_weight_heading(const CsvReader *reader, int from) {
    return next_heading(reader, WEIGHT_HEADINGS, from);
}

static int next_filled(const CsvReader *reader, int from) {
    while (from < reader->columns && !*csv_reader_cell(reader, from))
        from++;
    return from;
}

static bool has_heading(const CsvReader *reader, const void *headings) {
    return next_heading(reader, headings, 0) >= 0;
}

static bool is_header_with(const CsvReader *reader, const void *headings) {
    return reader->filled > 1 && has_heading(reader, headings);
}

static bool has_month_and_day(const CsvReader *reader) {
    return has_heading(reader, MONTH_HEADINGS) && has_heading(reader, DAY_HEADINGS);
}

static bool is_other_header(const CsvReader *reader, const void *unused) {
    (void)unused;
    return is_header_with(reader, OTHER_HEADINGS) || has_month_and_day(reader);
}

static bool has_date_among_several(const CsvReader *reader, const void *options) {
    for (int column = 0; reader->filled > 1 && column < reader->columns && column < DATED_COLUMNS;
         column++)
        if (is_date_cell(options, csv_reader_cell(reader, column)))
            return true;
    return false;
}

static bool is_numeric(const char *text) {
    return isdigit((unsigned char)text[strspn(text, "+-.,")]);
}

static bool is_weights_header(const CsvReader *reader, const void *unused) {
    (void)unused;
    return reader->filled == 2 && has_heading(reader, WEIGHT_HEADINGS);
}

static bool is_code_and_number(const CsvReader *reader, const void *options) {
    return reader->filled == 2 && is_code_cell(options, first_cell(reader)) &&
           is_numeric(csv_reader_cell(reader, reader->columns - 1));
}

static bool is_date_with_comma(const CsvReader *reader, const void *options) {
    return is_lone_code(reader, options) && strstr(first_cell(reader), ", ");
}

/* The comma of "August 23, 1970" is no delimiter, even without quotes. */
static bool seek_lone_code(CsvReader *reader, const ListOptions *options) {
    return csv_reader_seek(reader, is_date_with_comma, options) ||
           csv_reader_seek(reader, is_lone_code, options);
}

/* Titles may have several cells, so the first rows vote. */
static bool has_one_column(CsvReader *reader, const ListOptions *options) {
    if (!seek_lone_code(reader, options))
        return false;
    int lead = 0;
    csv_reader_rewind(reader);
    for (int row = 0; row < HEAD_ROWS && csv_reader_next(reader); row++)
        if (reader->filled > 1 || strpbrk(first_cell(reader), ";\t"))
            lead--;
        else
            lead += reader->width == 1 && is_lone_code(reader, options);
    return lead >= 0;
}

/* Which columns hold mostly dates in the first rows after `line`. */
typedef struct {
    bool is[DATED_COLUMNS];
} DateColumns;

static DateColumns find_dates(CsvReader *reader, const ListOptions *options, long line, bool lone) {
    int dates[DATED_COLUMNS] = {0};
    int others[DATED_COLUMNS] = {0};
    csv_reader_return(reader, line);
    for (int row = 0; row < HEAD_ROWS && csv_reader_next(reader); row++)
        for (int column = 0; column < (lone ? 1 : reader->columns) && column < DATED_COLUMNS;
             column++) {
            const char *text = lone ? first_cell(reader) : csv_reader_cell(reader, column);
            if (is_date_cell(options, text))
                dates[column]++;
            else
                others[column] += strpbrk(text, "0123456789") != NULL;
        }
    DateColumns found;
    for (int column = 0; column < DATED_COLUMNS; column++)
        found.is[column] = dates[column] > others[column];
    return found;
}

static int next_dates(const DateColumns *columns, int from) {
    for (int column = from; column < DATED_COLUMNS; column++)
        if (columns->is[column])
            return column;
    return NO_COLUMN;
}

static bool holds_dates(const DateColumns *columns, int column) {
    return next_dates(columns, column) == column;
}

/* The reader is on the header. */
static hb_status refuse_rivals(const CsvReader *reader, int one, int other) {
    return FAIL_ROW(
        reader, "the columns '%.40s' and '%.40s' could both hold the codes: name one with --column",
        csv_reader_cell(reader, one < other ? one : other),
        csv_reader_cell(reader, one < other ? other : one));
}

/* The reader is on the header. */
static hb_status take_column(CsvReader *reader, const ListOptions *options, int column,
                             ListLayout *layout, Warnings *warnings) {
    *layout = (ListLayout){.column = column,
                           .day_column = NO_COLUMN,
                           .width = reader->width,
                           .last_title = reader->line,
                           .headed = true};
    for (csv_reader_rewind(reader); csv_reader_next(reader) && reader->line < layout->last_title;)
        if (is_code_cell(options, csv_reader_cell(reader, column)) ||
            is_date_cell(options, csv_reader_cell(reader, column))) {
            warn_of_skipping(reader, csv_reader_cell(reader, column), warnings);
            break;
        }
    const DateColumns dates = find_dates(reader, options, layout->last_title, false);
    layout->dates = holds_dates(&dates, column);
    return HB_OK;
}

static hb_status take_headed(CsvReader *reader, const ListOptions *options,
                             const char *const *headings, ListLayout *layout, Warnings *warnings) {
    const int column = next_heading(reader, headings, 0);
    const int rival = next_heading(reader, headings, column + 1);
    if (rival >= 0)
        return refuse_rivals(reader, column, rival);
    return take_column(reader, options, column, layout, warnings);
}

static hb_status take_months(CsvReader *reader, const ListOptions *options, ListLayout *layout,
                             Warnings *warnings) {
    const int day = next_heading(reader, DAY_HEADINGS, 0);
    const hb_status status = take_headed(reader, options, MONTH_HEADINGS, layout, warnings);
    layout->day_column = day;
    layout->dates = true;
    return status;
}

static hb_status take_named(CsvReader *reader, const ListOptions *options, const char *const *name,
                            ListLayout *layout, Warnings *warnings) {
    if (has_month_and_day(reader) && is_among(*name, MONTH_HEADINGS))
        return take_months(reader, options, layout, warnings);
    const int column = next_heading(reader, name, 0);
    if (next_heading(reader, name, column + 1) >= 0)
        return FAIL_ROW(reader, "two columns are headed '%.40s'", *name);
    return take_column(reader, options, column, layout, warnings);
}

/* A `number` beside dates may well be a member's, so neither wins. */
static hb_status take_other(CsvReader *reader, const ListOptions *options, ListLayout *layout,
                            Warnings *warnings) {
    const int month =
        has_month_and_day(reader) ? next_heading(reader, MONTH_HEADINGS, 0) : NO_COLUMN;
    if (!has_heading(reader, OTHER_HEADINGS))
        return take_months(reader, options, layout, warnings);
    if (take_headed(reader, options, OTHER_HEADINGS, layout, warnings))
        return HB_ERROR;
    const DateColumns dates = find_dates(reader, options, layout->last_title, false);
    const int rival = month >= 0 ? month : next_dates(&dates, 0);
    if (layout->dates || rival < 0)
        return HB_OK;
    csv_reader_return(reader, layout->last_title);
    return refuse_rivals(reader, layout->column, rival);
}

/* The reader is on a row of data, and `column` holds its code. The first row that is as full is the
 * header, unless it has a digit in `telling`: then there is none. */
static void find_header_above(CsvReader *reader, int column, int telling, ListLayout *layout) {
    const int filled = reader->filled;
    *layout = (ListLayout){.column = column, .day_column = NO_COLUMN};
    for (csv_reader_rewind(reader); csv_reader_next(reader) && reader->filled < filled &&
                                    !strpbrk(csv_reader_cell(reader, telling), "0123456789");)
        layout->last_title = reader->line;
    layout->width = reader->width;
    layout->headed = !strpbrk(csv_reader_cell(reader, telling), "0123456789");
    layout->last_title = layout->headed ? reader->line : layout->last_title;
}

static hb_status take_dates(CsvReader *reader, const ListOptions *options, ListLayout *layout) {
    const long line = reader->line;
    const DateColumns dates = find_dates(reader, options, 0, false);
    const int column = next_dates(&dates, 0);
    if (column < 0)
        return HB_OK;
    csv_reader_return(reader, line);
    find_header_above(reader, column, column, layout);
    layout->dates = true;
    const int rival = next_dates(&dates, column + 1);
    if (rival >= 0 && !layout->headed)
        return FAIL_ROW(reader, "several columns of dates: head the right one date");
    return rival >= 0 ? refuse_rivals(reader, column, rival) : HB_OK;
}

static hb_status take_only(CsvReader *reader, const ListOptions *options, ListLayout *layout,
                           Warnings *warnings) {
    /* Without a code in sight nothing is skipped, and the first row shows what is wrong. */
    if (!seek_lone_code(reader, options))
        return HB_OK;
    if (list_titles_find(reader, options, &layout->last_title, warnings))
        return HB_ERROR;
    layout->dates = find_dates(reader, options, layout->last_title, true).is[0];
    return HB_OK;
}

/* Under `word,count`, the row `guess,12` is no header. The reader is on that row, and stays. */
static bool is_counted_word(CsvReader *reader, const ListOptions *options) {
    const long line = reader->line;
    bool under_header = false;
    if (!is_numeric(csv_reader_cell(reader, reader->columns - 1)))
        return false;
    for (csv_reader_rewind(reader); csv_reader_next(reader) && reader->line < line;)
        under_header |= is_header_with(reader, OTHER_HEADINGS) ||
                        (options->weighted && is_code_and_number(reader, options));
    return under_header;
}

hb_status list_layout_find(CsvReader *reader, const ListOptions *options, ListLayout *layout,
                           Warnings *warnings) {
    const char *const named[] = {options->column, NULL};
    *layout = (ListLayout){.column = ONLY_COLUMN, .day_column = NO_COLUMN};
    if (options->column && csv_reader_seek(reader, has_heading, named))
        return take_named(reader, options, named, layout, warnings);
    if (options->column && options->column_required)
        return FAIL(reader->error, "%s has no column headed '%.40s'", reader->path,
                    options->column);
    if (csv_reader_seek(reader, is_header_with, CODE_HEADINGS) && !is_counted_word(reader, options))
        return take_headed(reader, options, CODE_HEADINGS, layout, warnings);
    if (has_one_column(reader, options))
        return take_only(reader, options, layout, warnings);
    if (csv_reader_seek(reader, is_other_header, NULL))
        return take_other(reader, options, layout, warnings);
    if (csv_reader_seek(reader, has_date_among_several, options) &&
        take_dates(reader, options, layout))
        return HB_ERROR;
    if (layout->dates)
        return HB_OK;
    if (options->weighted && csv_reader_seek(reader, is_weights_header, NULL)) {
        const int first = next_filled(reader, 0);
        const int column = first == next_weight_heading(reader, 0) ? reader->columns - 1 : first;
        return take_column(reader, options, column, layout, warnings);
    }
    if (options->weighted && csv_reader_seek(reader, is_code_and_number, options)) {
        find_header_above(reader, next_filled(reader, 0), reader->columns - 1, layout);
        return HB_OK;
    }
    return take_only(reader, options, layout, warnings);
}

hb_status list_layout_cell(const CsvReader *reader, const ListLayout *layout, const char **cell) {
    if (layout->column != ONLY_COLUMN) {
        *cell = csv_reader_cell(reader, layout->column);
        return csv_reader_check_width(reader, layout->width);
    }
    *cell = first_cell(reader);
    if (reader->filled == 1 && !strpbrk(*cell, ";\t"))
        return HB_OK;
    return FAIL_ROW(reader, "several columns, but none is headed secret, guess, code or date: head "
                            "one so, name it with --column, or give one code a line");
}
