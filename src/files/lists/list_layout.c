/* The rows of a list: titles, then at most one header, then data. A row is a title or a header only
 * if it could not be data, even with a slip in it. Every other row must give a code. The table of
 * forms in docs/formats.md says the same for users. */
#include "files/lists/list_layout.h"

#include <string.h>

#include "engine/system/ascii.h"

static const Cell NO_HEADER = {0};

static void start_below(ListLayout *list, const Cell *header) {
    list->header = header;
    list->first = header->text ? row_after(header) : list->sheet.cells;
}

static bool wants_all_cells(const ListLayout *list) {
    const char *column = list->options.column;
    return column && !list->options.secondary && equal_in_any_case(column, "all");
}

/* What a row has of a header. */
typedef struct {
    int cells;
    int figures;      /* numbers, dates, and placeholders for them */
    int known;        /* headings that the reader knows, or that an option names */
    int over_figures; /* texts that stand above a number or a date */
    bool named;       /* an option names one of its cells */
    bool alike;       /* it has several cells, and all are codes of one length */
} RowTraits;

static RowTraits traits_of(const ListLayout *list, const Cell *row) {
    const Cell *next = row_after(row);
    RowTraits traits = {.cells = (int)(next - row), .alike = !row_is_lone(row)};
    const Cell *below = next;
    for (const Cell *cell = row; cell < next; cell++) {
        while (below->text && below->column < cell->column && !below[1].width)
            below++;
        const Heading heading = heading_of(cell->text);
        const bool named = is_named_heading(list, cell);
        traits.known += named || (traits.cells > 1 ? heading : heading >= LONE_CODES);
        traits.named |= named;
        const bool figure = cell_is_figure(cell) || is_placeholder(cell->text);
        traits.figures += figure;
        traits.over_figures += !figure && below->column == cell->column && cell_is_figure(below);
        traits.alike &= cells_are_alike(row, cell) && cell->sort == row->sort;
    }
    return traits;
}

/* A header has a known heading, or is a row of texts above a row of numbers, which no single slip
 * explains. But `number,7` is a word and its count, and one line of words is a list. */
static bool is_header(RowTraits row, bool last) {
    if (row.named || row.known == row.cells)
        return true;
    if (row.figures)
        return row.known > 1 || (row.known && row.over_figures);
    return !last && (row.known || (row.cells > 1 && row.over_figures == row.cells));
}

static const Cell *find_header(const ListLayout *list) {
    bool below_code = false;
    const Cell *row = list->sheet.cells;
    for (int count = 0; count < HEAD_ROWS && row->text; count++, row = row_after(row)) {
        const Cell *next = row_after(row);
        const RowTraits traits = traits_of(list, row);
        /* A heading alone is a title above a table, and a word among other words. */
        const bool title = traits.cells == 1 && next->text && !row_is_lone(next) && !row->column &&
                           (!traits.named || is_header(traits_of(list, next), false));
        const bool word = traits.cells == 1 && below_code && !cell_is_figure(next);
        if (!title && !word && is_header(traits, !next->text))
            return row;
        if (traits.alike)
            break;
        below_code |= row->length || row->sort == DATE;
    }
    return &NO_HEADER;
}

/* Excel may put `sep=;` on the first line. */
static bool is_comment(const Cell *row) {
    return strncmp(row->text, "# ", 2) == 0 || strcmp(row->text, "sep=") == 0;
}

/* Whether the row may be a title, as far as can be told before the shape of the codes is known. */
static bool may_be_title(const Cell *row) {
    const Cell *next = row_after(row);
    if (!next->text || is_comment(row))
        return next->text;
    const bool over_table = !row_is_lone(next) && heading_of(row->text) >= LONE_CODES;
    return row_is_lone(row) && (over_table || (row->sort == PROSE && strchr(row->text, ' ')));
}

static bool starts_with_month(const char *text) {
    char date[NORMAL_TEXT_SIZE]; /* the name of a month makes a date of a number */
    snprintf(date, sizeof date, "%.*s 1", (int)strcspn(text, " "), text);
    return cell_of(date, NULL).sort == DATE;
}

/* Whether a word could be a code, or a piece of one. `length` is that of the codes. */
static bool is_piece_of_data(const ListLayout *list, const char *word, int length) {
    const Cell cell = cell_of(word, list->options.alphabet);
    const size_t digits = strspn(word + strcspn(word, ASCII_DIGITS), ASCII_DIGITS);
    if (list->census.sort != DATE) {
        const bool symbol = list->options.alphabet && cell.length == 1;
        const bool words = list->census.sort != NUMBER;
        return symbol || (words ? cell.length == length && !is_title_word(word) : digits);
    }
    return digits ? digits != 4 : starts_with_month(word);
}

/* A title has a word such as `list` or `birthdays`, or is set off by an empty line, and holds no
 * piece of data. So `to follow`, `Aug twelve`, `red gren blue` and `bat ch` are slips. */
static bool is_title(const ListLayout *list, const Cell *row, int length) {
    if (is_comment(row))
        return true;
    const Cell *data = list->first;
    bool marked = data->line > data[-1].line + 1 && row_after(data)->line <= data->line + 1;
    int symbols = 0;
    int words = 0;
    NormalText text = unicode_fold(span_of(row->text), false);
    char *rest = NULL;
    for (char *word = text.text; (word = strtok_r(word, " ,:()", &rest)); word = NULL, words++) {
        if (is_placeholder(word) || is_piece_of_data(list, word, length))
            return false;
        marked |= is_title_word(word);
        symbols += cell_of(word, list->options.alphabet).length;
    }
    return marked && (list->census.sort < MIXED || symbols != length);
}

/* The rows above `list->first` may be titles. The data starts at the first one that is not. */
static void confirm_titles(ListLayout *list, int length, Warnings *warnings) {
    const Cell *row = list->sheet.cells;
    int count = 0;
    for (; row < list->first && is_title(list, row, length); row = row_after(row))
        count++;
    for (const Cell *slip = row; slip < list->first; slip = row_after(slip))
        census_add(&list->census, row_cell(slip, list->codes));
    list->first = row;
    if (count)
        WARN(warnings, "%s: line %d: took '%.40s'%s for a title, not a code", list->sheet.csv.path,
             list->sheet.cells->line, list->sheet.cells->text,
             count > 1 ? " and the phrases below it" : "");
}

/* Whether the codes stand side by side in a way that no table does: on one line, or on ragged
 * lines. Lines of one code each, with two on one of them, are not ragged: that is a slip or a
 * title. */
static bool is_running(const ListLayout *list) {
    const Cell *first = list->first;
    const long first_cells = row_after(first) - first;
    int rows = 0;
    int wide_rows = 0;
    bool ragged = false;
    bool padded = true; /* with empty cells, as a spreadsheet saves a table */
    const Cell *code = NULL;
    for (const Cell *row = first; row->text; row = row_after(row), rows++) {
        const long cells = row_after(row) - row;
        wide_rows += cells > 1;
        ragged |= cells != first_cells;
        padded &= row->width == first->width;
        for (const Cell *cell = row + 1; !code && cell < row + cells; cell++)
            code = cells_are_alike(cell - 1, cell) ? cell : NULL;
    }
    if (!code || first_cells < 2)
        return false;
    if (code->length == 1) /* each line may be the symbols of one code */
        return rows == 1 && !list->options.alphabet;
    const bool pairs = list->sheet.width == 2 && code->sort == NUMBER; /* codes and weights? */
    const bool wrapped_once = rows == 2 && first_cells > 2;
    return rows == 1 || (ragged && !padded && !pairs && (wide_rows > 1 || wrapped_once));
}

/* Gives each cell a row of its own. */
static void unroll(ListLayout *list) {
    for (Cell *cell = list->sheet.cells + (list->first - list->sheet.cells); cell->text; cell++) {
        cell->column = 0;
        cell->width = 1;
    }
    list->sheet.width = 1;
}

/* Without a header, a cell in the place of a weight that is no number may be a code. */
static hb_status check_weights(const ListLayout *list) {
    for (const Cell *cell = list->first; cell->text; cell++)
        if (cell->column == list->weights && !cell_is_figure(cell))
            return FAIL_IN(list, cell, "'%.40s' is no weight: correct it%s%s", cell->text,
                           list->options.weighted ? "" : ", or ",
                           !list->options.weighted ? column_advice(list, "N").text
                           : cell->line == list->first->line
                               ? ", or give --weight-column NAME if it is a heading"
                               : "");
    return HB_OK;
}

/* Finds the data and its columns, given the header. */
static hb_status read_below(ListLayout *list, const Cell *header, Warnings *warnings) {
    const ListOptions *options = &list->options;
    start_below(list, header);
    while (!header->text && list->sheet.delimiter && list->first->text && may_be_title(list->first))
        list->first = row_after(list->first);
    if (!list->first->text)
        return FAIL(list->sheet.csv.error, "%s has no codes", list->sheet.csv.path);
    const bool table = header->text ? !row_is_lone(header) || header->column
                                    : options->column && !options->secondary;
    list->running |= wants_all_cells(list) ||
                     (!table && !options->weighted && list->sheet.delimiter && is_running(list));
    if (list->running)
        unroll(list);
    if (list_columns_find(list))
        return HB_ERROR;
    if (header->text)
        return HB_OK;
    confirm_titles(list, options->length ? options->length : list->census.length, warnings);
    return check_weights(list);
}

/* Whether the header could as well be a row of words. */
static bool could_header_be_data(const ListLayout *list, const Cell *cell, int length) {
    if (list->census.sort < MIXED || cell->length != length || is_named_heading(list, cell))
        return false;
    const RowTraits header = traits_of(list, list->header);
    const RowTraits first = traits_of(list, list->first);
    const bool only_words =
        first.alike || first.cells == 1 || (header.alike && header.known < header.cells);
    const bool other_headings = header.known > (heading_of(cell->text) != NOT_KNOWN);
    return !header.over_figures &&
           (list->options.no_header || !other_headings || (only_words && !list->options.column));
}

/* Whether the first code could as well be a heading: a known one above wider rows, the 0 that
 * pandas writes, the only word with a capital, or a word in the top row of a table of words. */
static bool could_data_be_header(const ListLayout *list, const Cell *cell, int length) {
    const Census *census = &list->census;
    const Cell *next = row_after(list->first);
    if (!list->sheet.delimiter || !next->text || list->options.no_header)
        return false;
    if (next->line == cell->line) /* it is one of several codes on its line */
        return false;
    if (census->sort == NUMBER)
        return strcmp(cell->text, "0") == 0 && row_cell(next, list->codes)->length > 1;
    if (census->sort == DATE || cell->sort != WORD || cell->length != length)
        return false;
    if (row_is_lone(list->first) && heading_of(cell->text) >= LONE_CODES)
        return true;
    if (!row_is_lone(list->first))
        return row_is_text(list->first);
    return census->capitals == 1 && census->filled > 2 && *cell->text >= 'A' && *cell->text <= 'Z';
}

static hb_status refuse_heading(const ListLayout *list, const Cell *cell) {

    return FAIL_IN(
        list, cell, "'%s' could be a heading or a code: %s, or --no-header for a code", cell->text,
        has_column_option(list) ? column_advice(list, cell->text).text : "remove a heading");
}

/* Anything may stand above a header, except a code. */
static hb_status check_above_header(const ListLayout *list, int length) {
    const bool words = list->census.sort >= MIXED;
    for (const Cell *row = list->sheet.cells; row < list->header; row = row_after(row)) {
        const Cell *cell = row_cell(row, list->codes);
        if (words ? cell->length == length && row_is_lone(row) == row_is_lone(list->header)
                  : cell->sort && cell->sort == list->census.sort)
            return FAIL_IN(list, cell,
                           "'%s' could be a code, but is above the header on line %d: remove one",
                           cell->text, list->header->line);
    }
    return HB_OK;
}

/* A delimiter within a name would shift the cells after it. */
static hb_status check_widths(const ListLayout *list) {
    const bool headed = list->header->text;
    const Cell *top = headed ? list->header : NULL;
    if (list->running || (!headed && list->codes == 0 && !list->options.weighted))
        return HB_OK;
    for (const Cell *row = list->first; row->text; row = row_after(row)) {
        const int last = row_after(row)[-1].column;
        if (!headed && (row_is_lone(row) || last < list->codes))
            continue;
        top = top ? top : row;
        if (last >= top->width || (!headed && row_after(top)[-1].column >= row->width))
            return FAIL_IN(list, row,
                           "%d cells, but line %d has %d: quote any cell that holds the delimiter",
                           last + 1, top->line, top->width);
    }
    return HB_OK;
}

hb_status list_layout_find(ListLayout *list, Warnings *warnings) {
    const ListOptions *options = &list->options;
    const Cell *header = list->sheet.delimiter ? find_header(list) : &NO_HEADER;
    if (wants_all_cells(list) && header->text && !row_is_lone(header))
        header = &NO_HEADER;
    if (read_below(list, header, warnings))
        return HB_ERROR;
    const int length = options->length ? options->length : list->census.length;
    const Cell *top = row_cell(header->text ? header : list->first, list->codes);
    const bool doubtful = header->text ? could_header_be_data(list, top, length)
                                       : could_data_be_header(list, top, length);
    if (doubtful && !options->no_header)
        return refuse_heading(list, top);
    /* `Member,Aug twelve` has a known heading, but is a row with a slip. */
    const bool slip = header->text && list->census.sort == DATE && list->days < 0 &&
                      starts_with_month(top->text) && !is_named_heading(list, top);
    if (doubtful || slip ? read_below(list, &NO_HEADER, warnings)
                         : header->text && check_above_header(list, length))
        return HB_ERROR;
    return check_widths(list);
}
