#include "files/tables/read/table_cells.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/system/ascii.h"

enum { POLICY = POLICY_TABLE, STRATEGIES = STRATEGIES_TABLE };
enum { FIRSTS = FIRST_GUESSES_TABLE, FOLLOWS = FOLLOW_UPS_TABLE, HEURISTICS = HEURISTICS_TABLE };

static const struct {
    const char *text;
    unsigned tables; /* that have it */
    bool codes;
} NAMES[COLUMN_NAMES] = {
    [GAME_COLUMN] = {"game", ANY_TABLE, false},
    [GUESSES_COLUMN] = {"guesses", ANY_TABLE, false},
    [GOAL_COLUMN] = {"goal", ANY_TABLE, false},
    [STRATEGY_COLUMN] = {"strategy", POLICY | STRATEGIES | HEURISTICS, false},
    [SECRET_COLUMN] = {"secret", POLICY, true},
    [DEPTH_COLUMN] = {"depth", POLICY, false},
    [LENGTH_COLUMN] = {"length", STRATEGIES, false},
    [SYMBOLS_COLUMN] = {"symbols", STRATEGIES, false},
    [SECRETS_COLUMN] = {"secrets", STRATEGIES | FOLLOWS, false},
    [FIRST_GUESS_COLUMN] = {"first_guess", STRATEGIES, true},
    [PROVEN_COLUMN] = {"proven", STRATEGIES, false},
    [GUESS_COLUMN] = {"guess", FIRSTS | FOLLOWS | HEURISTICS, true},
    [WORST_COLUMN] = {"worst", STRATEGIES | FIRSTS | FOLLOWS | HEURISTICS, false},
    [TOTAL_COLUMN] = {"total", STRATEGIES | FIRSTS | FOLLOWS | HEURISTICS, false},
    [AVERAGE_COLUMN] = {"average", FIRSTS | HEURISTICS, false}, /* elsewhere it is redundant */
    [MIN_TOTAL_COLUMN] = {"min_total", FIRSTS, false},
    [PARTS_COLUMN] = {"parts", FIRSTS, false},
    [LARGEST_PART_COLUMN] = {"largest_part", FIRSTS, false},
    [CLASS_COLUMN] = {"class", FIRSTS, true},
    [REPLY_COLUMN] = {"reply", FOLLOWS, false},
    [FOLLOW_UP_COLUMN] = {"follow_up", FOLLOWS, true},
    [ALPHABET_COLUMN] = {"alphabet", ANY_TABLE, false},
    [WEIGHT_COLUMN] = {"weight", POLICY | STRATEGIES, false},
    [LOWER_BOUND_COLUMN] = {"lower_bound", STRATEGIES, false},
    [FIRST_COLUMN] = {"first", STRATEGIES | FIRSTS, true},
    [THEN_COLUMN] = {"then", STRATEGIES, false},
    [MAX_DEPTH_COLUMN] = {"max_depth", STRATEGIES, false},
    [WIDTH_COLUMN] = {"width", STRATEGIES, false},
    [WITHIN_COLUMN] = {"within", STRATEGIES, false},
    [FOUND_COLUMN] = {"found", STRATEGIES, false},
    [MIN_AVERAGE_COLUMN] = {"min_average", FIRSTS, false},
    [AFTER_COLUMN] = {"after", STRATEGIES, false},
    [SEED_COLUMN] = {"seed", STRATEGIES, false},
    [STATUS_COLUMN] = {"status", STRATEGIES, false},
    [CLASS_SIZE_COLUMN] = {"class_size", FIRSTS, false},
    [DEPTH_SERIES] = {"depth", STRATEGIES, false},
    [GUESS_SERIES] = {"guess", POLICY, true},
    [REPLY_SERIES] = {"reply", POLICY, false},
};

static bool is_series(ColumnName name) {
    return name >= DEPTH_SERIES;
}

typedef struct {
    char text[32];
} HeadingText;

static HeadingText heading_text(Heading heading) {
    HeadingText out;
    snprintf(out.text, sizeof out.text, is_series(heading.name) ? "%s_%d" : "%s",
             NAMES[heading.name].text, heading.number);
    return out;
}

/* What follows `name` at the start of `text`, or NULL. "Min Total" will do for min_total. */
static const char *after_name(const char *text, const char *name) {
    for (; *name; name++, text++)
        if (ascii_lower(*text) != *name && !(*name == '_' && *text == ' '))
            return NULL;
    return text;
}

/* Reads the "_2" of guess_2, or the "2" of guess2. -1 if it is anything else. */
static long series_number(const char *text) {
    const char *digits = text + (*text == '_' || *text == ' ');
    return *digits && !digits[strspn(digits, ASCII_DIGITS)] ? strtol(digits, NULL, 10) : -1;
}

/* A heading such as guess_999999 in a narrow table is not taken for ours, so that it cannot make
 * us allocate a million places. */
static Heading parse_heading(const CsvReader *csv, int column) {
    for (ColumnName name = 0; name < COLUMN_NAMES; name++) {
        const char *rest = after_name(csv_reader_cell(csv, column), NAMES[name].text);
        if (!rest)
            continue;
        long number = is_series(name) ? series_number(rest) : *rest ? -1 : 0;
        if (number >= 0 && number < csv->width)
            return (Heading){name, (int)number};
    }
    return COLUMN(COLUMN_NAMES);
}

/* A bit for each ColumnName. */
static uint64_t names_in_row(const CsvReader *csv) {
    uint64_t found = 0;
    for (int column = 0; column < csv->columns; column++)
        found |= UINT64_C(1) << parse_heading(csv, column).name;
    return found;
}

bool is_bare_header(const CsvReader *csv, const void *unused) {
    (void)unused;
    const uint64_t found = names_in_row(csv);
    return found >> SECRET_COLUMN & found >> GUESS_SERIES & 1;
}

bool is_table_header(const CsvReader *csv, const void *unused) {
    (void)unused;
    const uint64_t found = names_in_row(csv);
    /* A title may well name the game; a header that lacks a column should still be told so. */
    return found & (1U << GAME_COLUMN | 1U << GOAL_COLUMN) && __builtin_popcountll(found) > 4;
}

static void unbind(TableCells *cells) {
    free(cells->headings);
    cells->headings = NULL;
    for (ColumnName name = 0; name < COLUMN_NAMES; name++) {
        free(cells->places[name]);
        cells->places[name] = NULL;
        cells->place_counts[name] = 0;
    }
}

void table_cells_close(TableCells *cells) {
    unbind(cells);
    csv_reader_close(&cells->csv);
}

static hb_status parse_headings(TableCells *cells) {
    cells->width = cells->csv.width;
    cells->headings = calloc(cells->width, sizeof(Heading));
    if (!cells->headings)
        return OUT_OF_MEMORY(cells->csv.error);
    for (int column = 0; column < cells->width; column++) {
        Heading heading = parse_heading(&cells->csv, column);
        cells->headings[column] = heading;
        if (heading.name < COLUMN_NAMES && heading.number >= cells->place_counts[heading.name])
            cells->place_counts[heading.name] = heading.number + 1;
    }
    return HB_OK;
}

/* The table whose columns the header has the largest share of. */
static TableKind likeliest_kind(const TableCells *cells) {
    TableKind best = POLICY_TABLE;
    double best_share = 0;
    for (unsigned kind = POLICY_TABLE; kind < ANY_TABLE; kind *= 2) {
        int needed = 0;
        int found = 0;
        for (ColumnName name = 0; name < ALPHABET_COLUMN; name++) {
            needed += (NAMES[name].tables & kind) != 0;
            found += NAMES[name].tables & kind && cells->place_counts[name];
        }
        if ((double)found / needed > best_share) {
            best_share = (double)found / needed;
            best = kind;
        }
    }
    return best;
}

/* A table of strategies can do without its averages, but they are read if it has them. */
static bool belongs_to(ColumnName name, TableKind kind) {
    return NAMES[name].tables & kind || (name == AVERAGE_COLUMN && kind == STRATEGIES_TABLE);
}

/* A column of some other table counts as one that the user added. */
static hb_status place_headings(TableCells *cells, TableKind kind) {
    for (ColumnName name = 0; name < COLUMN_NAMES; name++) {
        const bool needed = NAMES[name].tables & kind && name < ALPHABET_COLUMN && !cells->game;
        if (needed && !cells->place_counts[name])
            return FAIL_ROW(&cells->csv, "the column '%s' is missing", NAMES[name].text);
        cells->places[name] = calloc(cells->place_counts[name] + 1, sizeof(int));
        if (!cells->places[name])
            return OUT_OF_MEMORY(cells->csv.error);
    }
    for (int column = 0; column < cells->width; column++) {
        Heading *heading = &cells->headings[column];
        if (heading->name == COLUMN_NAMES || !belongs_to(heading->name, kind))
            *heading = COLUMN(COLUMN_NAMES);
        else if (cells->places[heading->name][heading->number])
            return FAIL_ROW(&cells->csv, "two columns are headed '%s'",
                            heading_text(*heading).text);
        else
            cells->places[heading->name][heading->number] = column + 1;
    }
    return HB_OK;
}

hb_status table_cells_bind(TableCells *cells, TableKind *kind) {
    unbind(cells);
    if (parse_headings(cells))
        return HB_ERROR;
    TableKind likeliest = cells->game ? POLICY_TABLE : likeliest_kind(cells);
    if (place_headings(cells, likeliest))
        return HB_ERROR;
    *kind = likeliest;
    return HB_OK;
}

static int place_of(const TableCells *cells, Heading heading) {
    if (heading.number >= cells->place_counts[heading.name])
        return -1;
    return cells->places[heading.name][heading.number] - 1;
}

bool has_column(const TableCells *cells, Heading heading) {
    return place_of(cells, heading) >= 0;
}

const char *cell_text(const TableCells *cells, Heading heading) {
    return csv_reader_cell(&cells->csv, place_of(cells, heading));
}

int series_end(const TableCells *cells, ColumnName series) {
    int end = 0;
    for (int column = 0; column < cells->csv.columns && column < cells->width; column++) {
        Heading heading = cells->headings[column];
        if (heading.name == series && heading.number > end && *csv_reader_cell(&cells->csv, column))
            end = heading.number;
    }
    return end;
}

int longest_code(const TableCells *cells) {
    int longest = 0;
    for (int column = 0; column < cells->csv.columns && column < cells->width; column++) {
        ColumnName name = cells->headings[column].name;
        const char *text = csv_reader_cell(&cells->csv, column);
        WrittenCode code;
        hb_error ignored;
        if (name < COLUMN_NAMES && NAMES[name].codes && *text &&
            !written_code_parse(cells->alphabet, text, &code, &ignored) && code.length > longest)
            longest = code.length;
        /* Marks tell the length even if every code has lost a zero. */
        const int marks = (int)strspn(text, "bygBYG");
        if (cells->rules.replies == REPLIES_PLACES &&
            (name == REPLY_COLUMN || name == REPLY_SERIES) && marks <= MAX_PLACES &&
            marks > longest)
            longest = marks;
    }
    return longest;
}

/* Puts the place in front of the cause, which is in the reader's error. */
static hb_status bad_cell(const TableCells *cells, Heading heading) {
    const CsvReader *csv = &cells->csv;
    if (place_of(cells, heading) < 0)
        return FAIL_ROW(csv, "the column '%s' is missing", heading_text(heading).text);
    if (!*cell_text(cells, heading))
        return FAIL_ROW(csv, "%s is empty", heading_text(heading).text);
    return FAIL_ROW(csv, "%s: %s", heading_text(heading).text, csv->error->message);
}

hb_status read_decimal(const TableCells *cells, Heading heading, WrittenNumber *number) {
    const char *text = cell_text(cells, heading);
    if (written_number_parse(text, strchr(text, ',') ? ',' : '.', number) && number->value >= 0 &&
        isfinite(number->value + number->unit))
        return HB_OK;
    error_describe(cells->csv.error, "'%.40s' is not a number", text);
    return bad_cell(cells, heading);
}

/* -1 if it is no exact whole number. A spreadsheet's 4.12E+11 has lost its last digits, and so
 * has any double past 2^53. */
static Total parse_whole(const char *text) {
    if (*text && !text[strspn(text, ASCII_DIGITS)])
        return strtoll(text, NULL, 10);
    WrittenNumber number;
    const bool whole =
        written_number_parse(text, number_decimal_mark(text) == ',' ? ',' : '.', &number) &&
        !number.decimals && number.unit <= 1 && fabs(number.value) < 0x1p53;
    return whole ? (Total)number.value : -1;
}

static hb_status read_whole(const TableCells *cells, Heading heading, Total least, Total most,
                            Total *number) {
    const char *text = cell_text(cells, heading);
    const Total whole = parse_whole(text);
    if (number_doubtful_mark(text))
        error_describe(cells->csv.error,
                       "'%.40s' is ambiguous: save whole numbers without a separator", text);
    else if (whole < least || whole > most)
        error_describe(cells->csv.error, "'%.40s' is not a whole number from %lld to %lld", text,
                       least, most);
    else {
        *number = whole;
        return HB_OK;
    }
    return bad_cell(cells, heading);
}

hb_status read_number(const TableCells *cells, Heading heading, int least, int most, int *number) {
    Total whole = 0;
    const hb_status status = read_whole(cells, heading, least, most, &whole);
    *number = (int)whole;
    return status;
}

hb_status read_total(const TableCells *cells, Heading heading, Total most, Total *total) {
    return read_whole(cells, heading, 0, most, total);
}

hb_status read_code(TableCells *cells, Heading heading, Code *code) {
    WrittenCode written;
    if (written_code_parse(cells->alphabet, cell_text(cells, heading), &written,
                           cells->csv.error) ||
        written_code_check(written, cells->rules.length, cells->csv.error))
        return bad_cell(cells, heading);
    if (written.length < cells->rules.length)
        sighting_add(&cells->padded, written, cells->csv.line);
    *code = written_code_at(written, cells->rules.length);
    return HB_OK;
}

/* Counts that are impossible at this length are left for a replay, which can give the right ones.
 */
hb_status read_reply(const TableCells *cells, Heading heading, Reply *reply) {
    Rules rules = cells->rules;
    rules.length = rules.replies == REPLIES_PLACES ? rules.length : MAX_LENGTH;
    if (reply_parse(cell_text(cells, heading), rules, reply, cells->csv.error))
        return bad_cell(cells, heading);
    return HB_OK;
}
