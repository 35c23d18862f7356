#include "format/read/code_column.h"

#include <string.h>

#include "game/written_date.h"

/* A date as its row has it, for messages too. */
typedef struct {
    char text[96];
    long line;
    WrittenDate date;
} DateCell;

static int whole_part(const char *text) {
    const char *point = strchr(text, '.');
    return (int)(point && strcmp(point, ".0") == 0 ? (size_t)(point - text) : strnlen(text, 40));
}

static hb_status read_date(const CodeColumn *column, DateCell *cell) {
    const CsvReader *csv = &column->csv;
    const char *text = NULL;
    if (list_layout_cell(csv, &column->layout, &text))
        return HB_ERROR;
    const bool paired = column->layout.day_column != NO_COLUMN;
    const char *day = csv_reader_cell(csv, column->layout.day_column);
    if (!*text || (paired && !*day))
        return FAIL_ROW(csv, "the date is missing");
    cell->line = csv->line;
    if (paired) /* pandas writes 8.0 in a column with gaps */
        snprintf(cell->text, sizeof cell->text, "%.*s/%.*s", whole_part(text), text,
                 whole_part(day), day);
    else
        snprintf(cell->text, sizeof cell->text, "%s", text);
    if (!written_date_parse(cell->text, &cell->date))
        return FAIL_ROW(csv,
                        "'%.40s' is not a date such as 1970-08-23, 8/23 or 23 August, as others in "
                        "its column are",
                        cell->text);
    if (paired)
        cell->date.day_first = cell->date.month_first;
    if (cell->date.month_first == NO_DAY && cell->date.day_first == NO_DAY)
        return FAIL_ROW(csv, "there is no such date as '%.40s'", cell->text);
    return HB_OK;
}

/* One date that can be read only one way settles it for the whole column. */
static hb_status settle_order(CodeColumn *column) {
    CsvReader *csv = &column->csv;
    DateCell month_first = {0};
    DateCell day_first = {0};
    DateCell either = {0};
    while (csv_reader_next(csv)) {
        DateCell cell;
        if (read_date(column, &cell))
            return HB_ERROR;
        DateCell *kind = cell.date.day_first == NO_DAY     ? &month_first
                         : cell.date.month_first == NO_DAY ? &day_first
                                                           : &either;
        if (!kind->line && cell.date.month_first != cell.date.day_first)
            *kind = cell;
        if (month_first.line && day_first.line) {
            const DateCell *earlier = kind == &day_first ? &month_first : &day_first;
            return FAIL_ROW(csv, "'%.40s' has the %s first, but '%.40s' on line %ld has not",
                            cell.text, kind == &day_first ? "day" : "month", earlier->text,
                            earlier->line);
        }
    }
    if (!csv->status && either.line && !month_first.line && !day_first.line)
        return FAIL_AT(csv, either.line,
                       "'%.40s' could have the month or the day first, and no date in "
                       "its column tells which: give --date-order mdy or --date-order dmy",
                       either.text);
    column->options.written_order = day_first.line ? DAY_FIRST : MONTH_FIRST;
    return csv->status;
}

void code_column_restart(CodeColumn *column) {
    csv_reader_return(&column->csv, column->layout.last_title);
}

hb_status code_column_open(CodeColumn *column, const char *path, const ListOptions *options,
                           Warnings *warnings, hb_error *error) {
    column->options = *options;
    if (csv_reader_open(&column->csv, path, error) || csv_reader_check(&column->csv) ||
        list_layout_find(&column->csv, options, &column->layout, warnings))
        return HB_ERROR;
    code_column_restart(column);
    if (!column->layout.dates || options->written_order)
        return HB_OK;
    if (settle_order(column))
        return HB_ERROR;
    code_column_restart(column);
    return HB_OK;
}

static hb_status read_dated(const CodeColumn *column, WrittenCode *code) {
    DateCell cell;
    if (read_date(column, &cell))
        return HB_ERROR;
    const bool day_first = column->options.written_order == DAY_FIRST;
    const int day = day_first ? cell.date.day_first : cell.date.month_first;
    if (day == NO_DAY)
        return FAIL_ROW(&column->csv, "there is no such date as '%.40s' with the %s first",
                        cell.text, day_first ? "day" : "month");
    const Code date = date_code(day, column->options.day_first ? DAY_FIRST : MONTH_FIRST);
    if (written_code_parse(list_alphabet(&column->options), code_text(date, DATE_LENGTH).text, code,
                           column->csv.error))
        return FAIL_ROW(&column->csv, "%s", column->csv.error->message);
    return HB_OK;
}

hb_status code_column_read(const CodeColumn *column, WrittenCode *code) {
    const CsvReader *csv = &column->csv;
    const char *cell = NULL;
    if (column->layout.dates)
        return read_dated(column, code);
    if (list_layout_cell(csv, &column->layout, &cell))
        return HB_ERROR;
    if (written_code_parse(list_alphabet(&column->options), cell, code, csv->error) == HB_OK)
        return HB_OK;
    const bool foreign = !column->options.alphabet && !strpbrk(cell, "0123456789") &&
                         code->length < (int)strlen(cell);
    csv_reader_describe(csv, csv->line, "%s%s", csv->error->message,
                        foreign ? "; --alphabet names others" : "");
    return HB_NO;
}
