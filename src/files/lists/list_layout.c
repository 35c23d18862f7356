/* A sheet is codes side by side, or a table with the codes in one column. Each column has a claim
 * to be that one, from its heading or from most of its cells, and the best claim must have no
 * rival. Most cells and not all, so that a slip cannot hand the game to another column. */
#include "files/lists/list_layout.h"

#include <stdlib.h>
#include <string.h>

#include "engine/system/ascii.h"

/* Kinds of heading. A GAP stands for a missing code, and is none. LONE heads codes only if there is
 * no other column. WHICH and WHEN may head them, or only label the rows. */
enum { NONE, GAP, OTHER, DAY, WEIGHT, COUNT, LONE, MONTH, WHICH, WHEN, CODE, BIRTH, SECRET };

static const char *const HEADINGS[] = {
    [GAP] = "|tbd|tba|n/a|na|nan|none|null|unknown|missing|",
    [OTHER] = ("|name|names|first name|last name|surname|member|id|rank|index|note|meaning|"
               "zip|phone|"),
    [DAY] = "|day|day of month|date of month|",
    [WEIGHT] = "|weight|weights|frequency|freq|probability|",
    [COUNT] = "|count|counts|births|occurrences|n|how many|",
    [LONE] = "|secrets|guesses|year|time|mmdd|ddmm|hhmm|",
    [MONTH] = "|month|",
    [WHICH] = "|number|",
    [WHEN] = "|date|dates|born|",
    [CODE] = "|code|codes|pin|pins|word|words|password|answer|answers|solution|",
    [BIRTH] = "|birthday|birthdays|dob|birthdate|birth date|date of birth|",
    [SECRET] = "|secret|guess|"};

typedef enum { NO_CLAIM, ALL_ALIKE, DATED, HEADED } Claim;

typedef struct {
    int heading;
    Census census;
    Claim claim;
} Column;

static const Cell NO_HEADER = {0};

static int heading_of(const Cell *cell) {
    char key[NORMAL_TEXT_SIZE + 2];
    snprintf(key, sizeof key, "|%s|", unicode_fold(span_of(cell->text), false).text);
    for (char *gap = strchr(key, '_'); gap; gap = strchr(gap, '_'))
        *gap = ' ';
    int heading = SECRET;
    while (heading != NONE && !strstr(HEADINGS[heading], key))
        heading--;
    return heading;
}

/* The column that an option gives by its number, or NO_COLUMN. */
static int numbered_column(const ListLayout *list, const char *name) {
    const long number = name && !name[strspn(name, ASCII_DIGITS)] ? strtol(name, NULL, 10) : 0;
    return number <= list->sheet.width ? (int)number - 1 : NO_COLUMN;
}

static bool is_named(const ListLayout *list, const Cell *cell, const char *name) {
    return name && numbered_column(list, name) < 0 && unicode_alike(cell->text, name);
}

static bool is_lone(const Cell *row) {
    return row[1].width;
}

static bool is_figure(const Cell *cell) {
    return cell->sort >= FIGURE && cell->sort <= NUMBER;
}

static bool has_figures(const Cell *row) {
    while (row->text && !is_figure(row) && !is_lone(row))
        row++;
    return is_figure(row);
}

/* How many known headings the row has. In `number,7`, above another word, it is only a word. */
static int known_headings(const ListLayout *list, const Cell *row) {
    int count = 0;
    for (const Cell *cell = row, *next = row_after(row); cell < next; cell++) {
        const int heading = heading_of(cell);
        const bool known = is_named(list, cell, list->options.column) ||
                           is_named(list, cell, list->options.weight_column) ||
                           (is_lone(row) ? heading >= LONE && heading != MONTH : heading >= OTHER);
        if (known && !count++ && !is_lone(row) && has_figures(row) &&
            !is_figure(row_cell(next, cell->column)))
            return 0;
    }
    return count;
}

static void start_below(ListLayout *list, const Cell *header) {
    list->header = header;
    list->first = header->text ? row_after(header) : list->sheet.cells;
}

/* The first row with a known heading, unless it is a lone word amid others or above a table. */
static const Cell *known_header(const ListLayout *list) {
    bool below_word = false;
    const Cell *row = list->sheet.cells;
    for (int count = 0; count < HEAD_ROWS && row->text; count++, row = row_after(row)) {
        const Cell *next = row_after(row);
        const bool title = next->text && !is_lone(next) && !row->column;
        const bool word = is_lone(row) && (title || (below_word && !is_figure(next)));
        if (!word && known_headings(list, row))
            return row;
        below_word |= row->length;
    }
    return &NO_HEADER;
}

/* A row that could be a header or data is data under --no-header, and else is refused. */
static hb_status doubt_heading(ListLayout *list, const Cell *cell) {
    list->first = list->header->text ? list->header : list->first;
    list->header = &NO_HEADER;
    if (list->options.no_header)
        return HB_OK;
    return FAIL_IN(list, cell, "'%s' could be a heading or a code: give --column %s or --no-header",
                   cell->text, cell->text);
}

/* Whether the rows are codes of one length side by side. Pairs of numbers may as well be codes and
 * weights, and rows of single symbols a code each. A first row that differs may be a header. */
static bool is_running(const ListLayout *list, const Cell *first) {
    Census all = {0};
    Census top = {0};
    int rows = 0;
    bool pairs = list->sheet.width == 2;
    for (const Cell *cell = first; cell->text; cell++) {
        census_add(&all, cell);
        top = cell->line == first->line ? all : top;
        rows += cell->width > 0;
        pairs &= cell->width || cell->length < 3 || *cell->text != '0';
    }
    if (top.filled < 2 || 2 * top.lengths[all.length] <= top.filled)
        return false;
    return (rows == 1 && (all.length > 1 || !list->options.alphabet)) ||
           (all.length > 1 && 2 * all.filled > 3 * rows &&
            4 * all.lengths[all.length] >= 3 * all.filled &&
            (all.sort == MIXED || !all.sorts[NUMBER] || !all.sorts[WORD]) &&
            !(pairs && all.sort == NUMBER));
}

/* If the codes run, gives each a row of its own. One heading may stand above them. */
static hb_status unroll(ListLayout *list, bool topped) {
    const Cell *top = list->sheet.cells;
    const bool headed = topped && known_headings(list, top);
    const Cell *first = top + (headed && is_lone(top));
    const bool named = list->options.column && (headed || !list->options.secondary);
    list->running = !list->options.weighted && (!named || first > top) && is_running(list, first);
    if (!list->running)
        return HB_OK;
    if (headed && first == top && row_after(top)->text && !list->options.no_header)
        return FAIL_IN(list, top, "this could be a header or codes: give --column, or --no-header");
    for (Cell *cell = list->sheet.cells; cell->text; cell++) {
        cell->column = 0;
        cell->width = list->sheet.width = 1;
    }
    start_below(list, first > top ? top : &NO_HEADER);
    return HB_OK;
}

NormalText column_name(const ListLayout *list, int column) {
    NormalText name;
    const char *heading = row_cell(list->header, column)->text;
    if (snprintf(name.text, sizeof name.text, "'%.60s'", heading) == 2)
        snprintf(name.text, sizeof name.text, "%d", column + 1);
    return name;
}

static hb_status refuse_rivals(const ListLayout *list, int one, int other, bool weights) {
    return FAIL_IN(list, list->header->text ? list->header : list->first,
                   "the columns %s and %s could both hold the %s: name one with --%scolumn",
                   column_name(list, one).text, column_name(list, other).text,
                   weights ? "weights" : "codes", weights ? "weight-" : "");
}

static hb_status find_named(const ListLayout *list, const char *name, bool required, int *named) {
    *named = required ? numbered_column(list, name) : NO_COLUMN;
    for (const Cell *cell = list->header; cell->text && cell < list->first; cell++) {
        if (is_named(list, cell, name) && *named >= 0)
            return FAIL_IN(list, cell, "two columns are headed '%.40s': give a number", name);
        *named = is_named(list, cell, name) ? cell->column : *named;
    }
    if (name && required && *named < 0)
        return FAIL_IN(list, list->sheet.cells, "it has no column headed '%.40s'", name);
    return HB_OK;
}

/* Whether nearly all its cells, `spare` aside, are codes of one length, `least` or more. */
static bool is_alike(const Census *census, int least, int spare) {
    const int alike = census->lengths[census->length];
    return census->length >= least && alike > 1 && 10 * alike >= 9 * (census->filled - spare);
}

static Claim claim_of(const ListLayout *list, const Column *column) {
    const Sort sort = column->census.sort;
    const bool weights = list->options.weighted && list->weights < 0 && sort == NUMBER;
    if (column->heading > MONTH || (column->heading == MONTH && list->days >= 0))
        return HEADED;
    const bool alike = column->heading < OTHER && is_alike(&column->census, 4, !list->header->text);
    return sort == DATE ? DATED : alike && !weights ? ALL_ALIKE : NO_CLAIM;
}

/* The weakest claim that casts doubt on this column's. */
static Claim least_rival(const Column *column) {
    const bool birthdays = column->heading == BIRTH && column->census.sort == DATE;
    if (birthdays || column->heading == SECRET || column->heading == MONTH)
        return HEADED;
    return column->heading >= CODE ? DATED : ALL_ALIKE;
}

/* The only column that has cells and no role yet, or NO_COLUMN. */
static int only_other(const ListLayout *list, const Column *columns) {
    int only = NO_COLUMN;
    for (int column = 0, count = 0; column < list->sheet.width; column++)
        if (columns[column].census.filled && column != list->codes && column != list->weights &&
            (column != list->days || list->codes < 0))
            only = count++ ? NO_COLUMN : column;
    return list->sheet.width == 1 && list->codes < 0 ? 0 : only;
}

/* Two columns without a header are codes and weights, unless the second looks like codes too. */
static hb_status take_pair(ListLayout *list, const Census *first, const Census *second) {
    if (list->sheet.width != 2 || list->header->text ||
        2 * (second->sorts[NUMBER] + second->sorts[FIGURE]) <= first->filled)
        return FAIL_IN(list, list->sheet.cells,
                       "several columns, but none is headed as codes: give --column NAME or N");
    const bool numbers = first->sort == NUMBER;
    bool doubt = is_alike(second, 3, 0);
    if (list->options.weighted)
        doubt &= numbers && !is_alike(first, 1, 0);
    else if (list->sheet.delimiter != ' ')
        doubt = numbers || second->length >= 3;
    else if (numbers)
        doubt |= !is_alike(first, 3, 0) || 2 * second->lengths[first->length] >= second->filled;
    list->codes = 0;
    list->weights = 1;
    doubt |= second->zero_led;
    return doubt && list->sheet.delimiter ? refuse_rivals(list, 0, 1, false) : HB_OK;
}

NormalText row_text(const Cell *row, int column, int days) {
    NormalText out = {""};
    const Cell *cell = row_cell(row, column);
    const Cell *day = row_cell(row, days);
    if (days < 0 || (cell->sort && day->sort)) /* pandas writes 8.0 in a column with gaps */
        snprintf(out.text, sizeof out.text, days < 0 ? "%.*s" : "%.*s/%.*s",
                 (int)strcspn(cell->text, cell->sort == NUMBER ? "." : ""), cell->text,
                 (int)strcspn(day->text, day->sort == NUMBER ? "." : ""), day->text);
    return out;
}

/* The row's text, with a date that needs no order as its code. */
static NormalText plain_text(const ListLayout *list, const Column *columns, const Cell *row,
                             int index) {
    const int days = columns[index].heading == MONTH ? list->days : NO_COLUMN;
    NormalText out = row_text(row, index, days);
    WrittenDate date;
    if (written_date_parse(out.text, &date) && date.days[MDY] != NO_DAY &&
        (days >= 0 || date.days[MDY] == date.days[DMY]))
        stpcpy(out.text, code_text(date_code(date.days[MDY], MONTH_FIRST), DATE_LENGTH).text);
    return out;
}

/* One rival may be the same list in another form. */
static hb_status choose_codes(ListLayout *list, Column *columns) {
    int best = 0;
    for (int column = 0; column < list->sheet.width; column++) {
        columns[column].claim = column == list->weights ? 0 : claim_of(list, columns + column);
        best = columns[column].claim > columns[best].claim ? column : best;
    }
    list->codes = columns[best].claim < DATED ? only_other(list, columns) : best;
    if (list->codes < 0)
        return take_pair(list, &columns[0].census, &columns[list->sheet.width - 1].census);
    for (int other = 0, rivals = 0; other < list->sheet.width; other++) {
        const bool rival = other != best && columns[other].claim >= least_rival(&columns[best]);
        rivals += rival;
        for (const Cell *row = list->first; rival && row->text; row = row_after(row))
            if (rivals > 1 || strcmp(plain_text(list, columns, row, best).text,
                                     plain_text(list, columns, row, other).text) != 0)
                return refuse_rivals(list, best, other, false);
    }
    return HB_OK;
}

static hb_status choose_columns(ListLayout *list, Column *columns) {
    const ListOptions *options = &list->options;
    if (find_named(list, options->column, !options->secondary, &list->codes) ||
        find_named(list, options->weight_column, true, &list->weights))
        return HB_ERROR;
    for (const Cell *cell = list->first; cell->text; cell++)
        census_add(&columns[cell->column].census, cell);
    for (const Cell *cell = list->header; cell->text && cell < list->first; cell++) {
        const int heading = columns[cell->column].heading = heading_of(cell);
        const bool weights = (heading == WEIGHT || heading == COUNT) &&
                             cell->column != list->codes && !options->weight_column;
        if (weights && list->weights >= 0 && options->weighted)
            return refuse_rivals(list, list->weights, cell->column, true);
        list->weights = weights ? cell->column : list->weights;
        list->days = heading == DAY && list->days < 0 ? cell->column : list->days;
    }
    if (list->codes < 0 && choose_codes(list, columns))
        return HB_ERROR;
    const Column *codes = &columns[list->codes];
    list->days = codes->heading == MONTH ? list->days : NO_COLUMN;
    list->census = codes->census;
    list->headed_as_dates = codes->heading == WHEN || codes->heading == BIRTH;
    list->headed_as_counts = list->weights >= 0 && columns[list->weights].heading == COUNT;
    /* Under a heading that is not known, numbers may be anything: ranks, ages or other codes. */
    if (options->weighted && list->weights < 0 && !list->header->text)
        list->weights = only_other(list, columns);
    if (options->weighted && list->weights < 0)
        return FAIL_IN(list, list->sheet.cells,
                       "no column of weights is headed weight or count: give --weight-column");
    return HB_OK;
}

/* Whether a cell above the codes can be none of them, not even with a slip in it. Above words that
 * is a phrase of mostly other lengths; above dates it may give a year. */
static bool is_title(const ListLayout *list, const Cell *cell, int length) {
    const Sort sort = list->census.sort;
    const char *number = cell->text + strcspn(cell->text, ASCII_DIGITS);
    const bool year = sort == DATE && strspn(number, ASCII_DIGITS) == 4 && !number[4];
    int words = 0;
    int alike = 0;
    for (const char *at = cell->text; *at; at += *at != '\0') {
        int letters = 0;
        for (; unicode_script(at); letters++)
            at += unicode_character(at).size;
        words += letters > 0;
        alike += letters == length;
    }
    if (!words || (*number && !year) || heading_of(cell) == GAP)
        return strncmp(cell->text, "# ", 2) == 0;
    if (!strchr(cell->text, ' '))
        return sort < MIXED && !strpbrk(cell->text, "-/") &&
               !(cell->length && list->options.letters_expected);
    return !cell->length && (sort < MIXED || 2 * alike < words);
}

/* Without a known header, the data starts after the last title above the first cell that could be a
 * code. pandas heads a column 0. Over weights, a header must be a known one. */
static hb_status pass_titles(ListLayout *list, int length, Warnings *warnings) {
    const Sort sort = list->census.sort;
    for (const Cell *row = list->first; row_after(row)->text; row = row_after(row)) {
        const Cell *cell = row_cell(row, list->codes);
        const int below = row_cell(row_after(row), list->codes)->length;
        const bool word = cell->sort == WORD && cell->length == length && heading_of(cell) != GAP;
        if (sort == NUMBER ? word || (!strcmp(cell->text, "0") && below > 1)
                           : word && sort != DATE && !is_lone(row) && !has_figures(row))
            return doubt_heading(list, cell);
        if ((list->weights >= 0 && !is_lone(row)) || (cell->sort && !is_title(list, cell, length)))
            break;
        if (cell->sort != BLANK && list->first == list->sheet.cells)
            WARN(warnings, "%s: line %d: took '%.40s' for a title or heading, not a code",
                 list->sheet.csv.path, cell->line, cell->text);
        list->first = cell->sort == BLANK ? list->first : row_after(row);
    }
    return HB_OK;
}

/* No row above a known header may hold a code, nor may the header be as good a row of words. */
static hb_status check_header(ListLayout *list, int length) {
    const bool words = list->census.sort >= MIXED;
    const Cell *cell = row_cell(list->sheet.cells, list->codes);
    for (const Cell *row = list->sheet.cells; row < list->header;
         cell = row_cell(row = row_after(row), list->codes))
        if (words ? cell->length && is_lone(row) == is_lone(list->header)
                  : cell->sort == list->census.sort)
            return FAIL_IN(list, cell, "'%s' could be a code, but is above the header", cell->text);
    const bool sure = !words || !length || cell->length != length || has_figures(list->first) ||
                      is_named(list, cell, list->options.column) ||
                      known_headings(list, list->header) > (heading_of(cell) >= OTHER);
    return sure ? HB_OK : doubt_heading(list, cell);
}

/* A delimiter in a name shifts the cells after it. A code in place of a weight would be lost. */
static hb_status check_rows(ListLayout *list) {
    const Cell *top = list->header->text ? list->header : list->first;
    list->census = (Census){0};
    for (const Cell *cell = list->first; cell->text; cell++) {
        if (cell->column >= top->width && (top == list->header || !is_lone(top)))
            return FAIL_IN(list, cell, "%d cells, but the top row has %d: is a quote missing?",
                           cell->column + 1, top->width);
        if (cell->column == list->weights && !list->header->text && !is_figure(cell))
            return FAIL_IN(list, cell, "'%.40s' is no weight (see --weight-column)", cell->text);
        if (cell->column == list->codes)
            census_add(&list->census, cell);
    }
    list->census.sort = list->days < 0 ? list->census.sort : DATE;
    return HB_OK;
}

hb_status list_layout_find(ListLayout *list, Warnings *warnings) {
    const CsvReader *csv = &list->sheet.csv;
    const bool text = list->sheet.delimiter;
    const bool topped = text && (!list->options.no_header || list->options.secondary);
    list->days = NO_COLUMN;
    start_below(list, topped ? known_header(list) : &NO_HEADER);
    if (text && list->sheet.count && unroll(list, topped))
        return HB_ERROR;
    if (!list->first->text)
        return FAIL(csv->error, "%s has no codes", csv->path);
    Column *columns = calloc(list->sheet.width, sizeof *columns);
    hb_status status = columns ? choose_columns(list, columns) : OUT_OF_MEMORY(csv->error);
    free(columns);
    const int length = list->options.length ? list->options.length : list->census.length;
    if (!status && list->header->text)
        status = check_header(list, length);
    else if (!status && topped && !list->running)
        status = pass_titles(list, length, warnings);
    return status ? status : check_rows(list);
}
