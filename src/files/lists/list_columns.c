/* Which column of a table has the codes. It is the one that the user has named, or the one under a
 * heading of codes, or the one with dates, or the only one, or the first of a code and its weight.
 * If another column could be meant as well, the file is refused. */
#include <stdlib.h>
#include <string.h>

#include "engine/system/ascii.h"
#include "files/lists/list_layout.h"

/* Shorter words beside the codes are taken for remarks, and shorter numbers for counts or ages. */
enum { RIVAL_LETTERS = 4, RIVAL_DIGITS = 3 };

typedef struct {
    Heading heading;
    Census census;
    bool in_play; /* it has cells, and nothing has ruled it out as the codes */
} Column;

/* One side of MONTH,DAY. Both are empty if there is no comma. */
static NormalText half_of(const char *names, bool second) {
    const char *comma = names ? strchr(names, ',') : NULL;
    if (!comma)
        return (NormalText){""};
    return unicode_compose(second ? span_of(comma + 1) : (Span){names, (int)(comma - names)});
}

/* The column that an option gives by its number, or NO_COLUMN. */
static int numbered_column(const ListLayout *list, const char *name) {
    const long number = name && !name[strspn(name, ASCII_DIGITS)] ? strtol(name, NULL, 10) : 0;
    return number <= list->sheet.width ? (int)number - 1 : NO_COLUMN;
}

static bool is_named(const ListLayout *list, const Cell *cell, const char *name) {
    return name && *name && numbered_column(list, name) < 0 && unicode_alike(cell->text, name);
}

bool is_named_heading(const ListLayout *list, const Cell *cell) {
    const char *column = list->options.column;
    return is_named(list, cell, column) || is_named(list, cell, half_of(column, false).text) ||
           is_named(list, cell, half_of(column, true).text) ||
           is_named(list, cell, list->options.weight_column);
}

NormalText column_name(const ListLayout *list, int column) {
    NormalText name;
    const char *heading = row_cell(list->header, column)->text;
    if (snprintf(name.text, sizeof name.text, "'%.60s'", heading) == 2)
        snprintf(name.text, sizeof name.text, "%d", column + 1);
    return name;
}

NormalText column_advice(const ListLayout *list, const char *name) {
    NormalText advice = {"head the codes 'secret'"};
    const char *quote = strchr(name, ' ') ? "\"" : "";
    if (has_column_option(list))
        snprintf(advice.text, sizeof advice.text, "give --%scolumn %s%.60s%s",
                 list->options.of_guesses ? "guess-" : "", quote, name, quote);
    return advice;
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

static const Cell *top_row(const ListLayout *list) {
    return list->header->text ? list->header : list->first;
}

/* Leaves NO_COLUMN if `name` is NULL, or if it is not `required` and heads no column. */
static hb_status find_named(const ListLayout *list, const char *name, bool required, int *named) {
    *named = required ? numbered_column(list, name) : NO_COLUMN;
    for (const Cell *cell = list->header; cell->text && cell < list->first; cell++) {
        if (is_named(list, cell, name) && *named >= 0)
            return FAIL_IN(list, cell, "two columns are headed '%.40s': give a number", name);
        *named = is_named(list, cell, name) ? cell->column : *named;
    }
    if (name && required && *named < 0)
        return FAIL_IN(list, top_row(list),
                       "it has no column headed '%.40s': give a heading, or a number from 1 to %d",
                       name, list->sheet.width);
    return HB_OK;
}

static hb_status find_named_codes(ListLayout *list) {
    const char *name = list->running ? NULL : list->options.column;
    const bool pair = name && strchr(name, ',');
    const bool required = !list->options.secondary;
    if (find_named(list, name, required && !pair, &list->codes))
        return HB_ERROR;
    if (!pair || list->codes >= 0)
        return HB_OK;
    if (find_named(list, half_of(name, false).text, required, &list->codes) ||
        find_named(list, half_of(name, true).text, required, &list->days))
        return HB_ERROR;
    if (list->codes < 0 || list->days < 0)
        list->codes = list->days = NO_COLUMN;
    else if (list->codes == list->days)
        return FAIL_IN(list, top_row(list), "the month and the day need a column each");
    return HB_OK;
}

/* `other` is NO_COLUMN if no column stands out. The advice must work at the first try, so it
 * includes what a first row of words, which could be a header, will need. */
static hb_status refuse_columns(const ListLayout *list, int one, int other) {
    const Cell *top = top_row(list);
    const bool headed = list->header->text;
    const bool words = !headed && !list->options.no_header && row_is_text(top);
    int small_numbers = 0;
    for (const Cell *cell = list->first, *end = row_after(cell); cell < end; cell++)
        small_numbers += cell->sort == NUMBER && cell->length <= 2;
    hb_error cause = {"several columns, but none is headed as codes"};
    if (other >= 0)
        error_describe(&cause, "the columns %s and %s could both hold the codes",
                       column_name(list, one).text, column_name(list, other).text);
    if (list->options.alphabet && list->first->length == 1 && !headed)
        return FAIL_IN(list, top,
                       "%s: if each row is one code, part its symbols with spaces; or %s",
                       cause.message, column_advice(list, "N").text);
    if (!has_column_option(list))
        return FAIL_IN(list, top, "%s: %s", cause.message, column_advice(list, "").text);
    const bool twins = unicode_alike(row_cell(top, one)->text, row_cell(top, other)->text);
    const char *all =
        headed || list->options.weighted ? ""
        : words ? " if this row is a header; if not, give N or all for NAME, and --no-header"
        : list->options.of_guesses ? ", or --guess-column all"
                                   : ", or --column all";
    return FAIL_IN(list, top, "%s: %s%s%s", cause.message,
                   column_advice(list, words || (headed && !twins) ? "NAME" : "N").text, all,
                   small_numbers > 1 ? "; for a date in two columns, name both as MONTH,DAY" : "");
}

/* The row's text, with a date that needs no order as its code. */
static NormalText plain_text(const ListLayout *list, const Column *columns, const Cell *row,
                             int index) {
    const int days = columns[index].heading == MONTHS ? list->days : NO_COLUMN;
    NormalText out = row_text(row, index, days);
    WrittenDate date;
    if (written_date_parse(out.text, &date) && date.days[MDY] != NO_DAY &&
        (days >= 0 || date.days[MDY] == date.days[DMY]))
        stpcpy(out.text, code_text(date_code(date.days[MDY], MONTH_FIRST), DATE_LENGTH).text);
    return out;
}

/* Whether two columns are one list in two forms, as `date` beside `month` and `day`. */
static bool is_same_list(const ListLayout *list, const Column *columns, int one, int other) {
    const Cell *row = list->first;
    while (row->text && !strcmp(plain_text(list, columns, row, one).text,
                                plain_text(list, columns, row, other).text))
        row = row_after(row);
    return !row->text;
}

static bool is_headed_as_codes(const ListLayout *list, const Column *column) {
    return column->heading > MONTHS || (column->heading == MONTHS && list->days >= 0);
}

/* Whether somebody could mean `other` for the codes, and not `chosen`. */
static bool is_rival(const ListLayout *list, const Column *chosen, const Column *other) {
    const Census *cells = &other->census;
    if (is_headed_as_codes(list, other))
        return true;
    if (chosen->heading == SECRETS || (chosen->heading == BIRTHDAYS && chosen->census.sort == DATE))
        return false;
    if (chosen->heading == MONTHS && cells->sort != WORD)
        return false;
    if (cells->sorts[DATE])
        return true;
    if (chosen->heading >= CODES || other->heading)
        return false;
    if (cells->sort == NUMBER) /* in a file of weights, numbers are needed as those */
        return census_has_digits(cells, RIVAL_DIGITS) &&
               !(list->options.weighted && list->weights < 0);
    /* Without a header, only a capital tells a name from a word. */
    return census_has_one_length(cells, RIVAL_LETTERS) ||
           (!list->header->text && !cells->capitals && cells->sorts[WORD]);
}

/* Whether two columns without a header can only be codes and their weights. */
static bool is_code_and_weight(const ListLayout *list, const Census *first, const Census *second) {
    const ListOptions *options = &list->options;
    const bool like_codes = second->lengths[second->length] > 1 &&
                            census_has_one_length(second, RIVAL_DIGITS) && !second->sorts[FIGURE];
    if (!list->sheet.delimiter) /* a JSON object */
        return true;
    if (second->zero_led || (second->sort != NUMBER && !second->sorts[FIGURE]))
        return false;
    if (options->weighted) /* the weights may come first */
        return first->sort != NUMBER || !like_codes || first->lengths[options->length] > 1 ||
               (census_has_one_length(first, 1) && first->length > second->length);
    if (first->sort == NUMBER) /* the first may be a member's number, a day or a month */
        return census_has_one_length(first, RIVAL_DIGITS) &&
               (second->sorts[FIGURE] ||
                (!census_has_digits(second, RIVAL_DIGITS) && !census_has_one_length(second, 2)));
    /* The first may be names. */
    return !like_codes && !(first->capitals && census_has_digits(second, RIVAL_DIGITS));
}

/* Whether the column has a cell that could be one of the game's secrets, where those are known. */
static bool suits_game(const ListOptions *options, const Census *census) {
    const int length = options->length;
    if (options->secrets == WORD)
        return census->lengths[length] > census->number_lengths[length];
    return options->secrets == NUMBER && (census->sorts[NUMBER] || census->sorts[DATE]);
}

static void find_columns_in_play(const ListLayout *list, Column *columns) {
    bool some_suit = false;
    for (int i = 0; i < list->sheet.width; i++) {
        columns[i].in_play = i != list->weights && (columns[i].census.filled || columns[i].heading);
        some_suit |= columns[i].in_play && suits_game(&list->options, &columns[i].census);
    }
    for (int i = 0; i < list->sheet.width && some_suit; i++)
        columns[i].in_play &=
            suits_game(&list->options, &columns[i].census) || columns[i].heading == MONTHS;
}

static hb_status choose_codes(ListLayout *list, Column *columns) {
    const int width = list->sheet.width;
    int headed = NO_COLUMN;
    int dated = NO_COLUMN;
    int leftmost = 0;
    int count = 0;
    find_columns_in_play(list, columns);
    for (int i = width - 1; i >= 0; i--)
        if (columns[i].in_play) {
            headed = is_headed_as_codes(list, &columns[i]) ? i : headed;
            dated = columns[i].census.sorts[DATE] ? i : dated;
            leftmost = i;
            count++;
        }
    const int chosen = list->codes = headed >= 0 ? headed : dated >= 0 ? dated : leftmost;
    if (headed < 0 && dated < 0 && count > 1) {
        list->weights = 1;
        if (width != 2 || list->header->text)
            return refuse_columns(list, 0, NO_COLUMN);
        const bool pairs = is_code_and_weight(list, &columns[0].census, &columns[1].census);
        return pairs ? HB_OK : refuse_columns(list, 0, 1);
    }
    for (int other = 0, rivals = 0; other < width; other++)
        if (other != chosen && columns[other].in_play &&
            is_rival(list, &columns[chosen], &columns[other]) &&
            (rivals++ || !is_same_list(list, columns, chosen, other)))
            return refuse_columns(list, chosen, other);
    return HB_OK;
}

static hb_status read_headings(ListLayout *list, Column *columns) {
    const ListOptions *options = &list->options;
    for (const Cell *cell = list->header; cell->text && cell < list->first; cell++) {
        const Heading heading = columns[cell->column].heading = heading_of(cell->text);
        const int *sorts = columns[cell->column].census.sorts;
        const bool words =
            sorts[WORD] && !sorts[NUMBER] && !sorts[FIGURE]; /* `count` is one of them */
        const bool weights = (heading == WEIGHTS || heading == COUNTS) && !words &&
                             cell->column != list->codes && !options->weight_column;
        if (weights && list->weights >= 0 && options->weighted)
            return FAIL_IN(list, cell,
                           "the columns %s and %s could both hold the weights: name one with "
                           "--weight-column",
                           column_name(list, list->weights).text,
                           column_name(list, cell->column).text);
        list->weights = weights ? cell->column : list->weights;
        list->days = heading == DAYS && list->days < 0 ? cell->column : list->days;
    }
    return HB_OK;
}

/* Without a header, the weights are the only other column. Under a heading that is not known,
 * numbers may be anything: ranks, ages or other codes. */
static hb_status find_unheaded_weights(ListLayout *list, const Column *columns) {
    int others = 0;
    for (int i = 0; i < list->sheet.width && !list->header->text; i++)
        if (columns[i].census.filled && i != list->codes && i != list->days) {
            list->weights = i;
            others++;
        }
    if (others == 1)
        return HB_OK;
    return FAIL_IN(list, top_row(list), "no column of weights is headed weight or count: %s",
                   list->sheet.width > 1 ? "give --weight-column NAME or N" : "add one");
}

static hb_status find_columns(ListLayout *list, Column *columns) {
    list->days = NO_COLUMN;
    if (find_named_codes(list) ||
        find_named(list, list->options.weight_column, true, &list->weights))
        return HB_ERROR;
    const bool days_named = list->days >= 0;
    for (const Cell *cell = list->first; cell->text; cell++)
        census_add(&columns[cell->column].census, cell);
    if (read_headings(list, columns) || (list->codes < 0 && choose_codes(list, columns)))
        return HB_ERROR;
    const Column *codes = &columns[list->codes];
    list->days = days_named || codes->heading == MONTHS ? list->days : NO_COLUMN;
    if (list->options.weighted && list->weights < 0 && find_unheaded_weights(list, columns))
        return HB_ERROR;
    if (list->weights >= 0 && (list->weights == list->codes || list->weights == list->days))
        return FAIL_IN(list, top_row(list), "the column %s cannot hold both codes and weights",
                       column_name(list, list->weights).text);
    list->census = codes->census;
    list->headed_as_dates = codes->heading == MAYBE_DATES || codes->heading == BIRTHDAYS;
    list->headed_as_pins = codes->heading == PINS;
    list->headed_as_counts = list->weights >= 0 && columns[list->weights].heading == COUNTS;
    const bool dates_meant = list->headed_as_dates || list->options.date_order;
    if (list->days >= 0 || (dates_meant && list->census.sorts[DATE] && list->census.sort != NUMBER))
        list->census.sort = DATE;
    return HB_OK;
}

hb_status list_columns_find(ListLayout *list) {
    Column *columns = calloc(list->sheet.width, sizeof *columns);
    const hb_status status =
        columns ? find_columns(list, columns) : OUT_OF_MEMORY(list->sheet.csv.error);
    free(columns);
    return status;
}
