#include "files/lists/sheet.h"

#include <jansson.h>
#include <stdlib.h>

#include "engine/system/array.h"
#include "engine/system/ascii.h"
#include "files/lists/headings.h"
#include "files/lists/written_number.h"
#include "files/text/written_date.h"

/* No text has this delimiter, so it leaves lines whole. */
static const char WHOLE_LINES = '\x1f';

/* The cells need no more room than the file, except that a JSON number such as 1e14 is expanded. */
enum { MOST_GROWTH = 5, NUMBER_SIZE = 40 };

/* A word that mixes scripts is no code: a Latin o typed into a Russian word would be a new letter.
 */
static Sort sort_by_characters(const char *text, int *length) {
    int digits = 0;
    int scripts = 0;
    for (const char *at = text; *at; ++*length) {
        const Span character = unicode_character(at);
        const bool digit = character.size == 1 && ascii_is_digit(*at);
        if (digits && digits == *length && strcmp(at, ".0") == 0) /* as pandas writes it */
            break;
        if (!digit && !unicode_script(at))
            return PROSE;
        digits += digit;
        scripts |= (int)unicode_script(at) & ~OTHER_SCRIPT;
        at += character.size;
    }
    return scripts & (scripts - 1) ? PROSE : !digits ? WORD : digits < *length ? MIXED : NUMBER;
}

/* Under an alphabet, whatever can be a code is one. */
static void cell_classify(Cell *cell, const Alphabet *alphabet) {
    WrittenCode code = {0};
    WrittenDate date;
    WrittenNumber number;
    Sort sort = PROSE;
    if (!alphabet)
        sort = sort_by_characters(unicode_fold(span_of(cell->text), false).text, &code.length);
    else if (!written_code_parse(alphabet, cell->text, &code, &(hb_error){""}) || code.length)
        sort = code.digits ? NUMBER : WORD;
    if ((sort == PROSE || sort == MIXED) && written_date_parse(cell->text, &date))
        sort = DATE;
    if (sort == PROSE && (written_number_parse(cell->text, '.', &number) ||
                          written_number_parse(cell->text, ',', &number)))
        sort = FIGURE;
    cell->sort = !*cell->text || (sort == WORD && !code.length) ? BLANK : sort;
    cell->length = sort >= NUMBER ? code.length : 0;
}

Cell cell_of(const char *text, const Alphabet *alphabet) {
    Cell cell = {.text = text};
    cell_classify(&cell, alphabet);
    return cell;
}

static hb_status add_cell(Sheet *sheet, Cell cell) {
    Cell *cells = array_grow(sheet->cells, sheet->count, sizeof *cells);
    if (!cells)
        return OUT_OF_MEMORY(sheet->csv.error);
    sheet->cells = cells;
    cells[sheet->count] = cell;
    if (cell.text && sheet->texts) {
        cells[sheet->count].text = sheet->texts_end;
        sheet->texts_end = stpcpy(sheet->texts_end, cell.text) + 1;
    }
    sheet->count += cell.text != NULL;
    sheet->width = cell.column < sheet->width ? sheet->width : cell.column + 1;
    return HB_OK;
}

/* Spaces also part the words of a title or a name. They part cells only in rows such as `batch 5`,
 * `batch catch`, `1. batch` and `word count`, or if the user has named a column after the first. */
static bool spaces_part_cells(const CsvReader *csv, const ListOptions *options) {
    int previous = csv->columns - 2;
    while (previous >= 0 && !*csv_reader_cell(csv, previous))
        previous--;
    const Cell before = cell_of(csv_reader_cell(csv, previous), options->alphabet);
    const Cell last = cell_of(csv_reader_cell(csv, csv->columns - 1), options->alphabet);
    if (csv->filled < 2 || strpbrk(before.text, ",;\t") || *csv_reader_cell(csv, 0) == '#')
        return false;
    const Cell first = cell_of(csv_reader_cell(csv, 0), options->alphabet);
    const Cell second = cell_of(csv_reader_cell(csv, 1), options->alphabet);
    const bool slip_at_end = cells_are_alike(&first, &second) && csv->filled > 3 &&
                             (cells_are_alike(&first, &before) || cells_are_alike(&first, &last));
    return slip_at_end || cell_is_figure(&last) || cells_are_alike(&before, &last) ||
           (last.length && ascii_is_digit(*before.text)) ||
           (heading_of(before.text) && heading_of(last.text)) ||
           (options->column && !options->secondary && !heading_of(options->column) &&
            csv->filled == 2);
}

static bool has_heading(const CsvReader *csv) {
    for (int column = 0; column < csv->columns; column++)
        if (heading_of(csv_reader_cell(csv, column)))
            return csv->filled > 1;
    return false;
}

/* The lines at the head of a file that are a code or a date as they stand, as `May 1, 1970` is. */
typedef struct {
    long lines[HEAD_ROWS];
    int count;
} WholeLines;

typedef enum { PARTS_NOTHING, PARTS_A_ROW, PARTS_SUCCESSIVE_ROWS, PARTS_A_HEADER } Evidence;

static Evidence evidence_for(char delimiter, CsvReader *csv, const WholeLines *whole,
                             const ListOptions *options) {
    /* Spaces among whole dates are those of other dates, such as `Mai 1`. */
    if (delimiter == ' ' && whole->count > 1 && !options->column)
        return PARTS_NOTHING;
    Evidence evidence = PARTS_NOTHING;
    bool parted_last = false;
    csv_reader_cut_at(csv, delimiter);
    for (int row = 0; row < HEAD_ROWS && csv_reader_next(csv); row++) {
        bool parts = delimiter == ' ' ? spaces_part_cells(csv, options) : csv->width > 1;
        for (int i = 0; i < whole->count; i++)
            parts &= whole->lines[i] != csv->line;
        if (parts && delimiter != ' ' && has_heading(csv))
            return PARTS_A_HEADER;
        /* Among lines that are codes, one row with a delimiter is a title or a slip. */
        if (parts && (parted_last || (!evidence && whole->count < 2)))
            evidence = parted_last ? PARTS_SUCCESSIVE_ROWS : PARTS_A_ROW;
        parted_last = parts;
    }
    return evidence;
}

/* A wrong choice cannot change the list, only have it refused, since each cell must still fit. */
static char find_delimiter(CsvReader *csv, const ListOptions *options) {
    WholeLines whole = {0};
    csv_reader_cut_at(csv, WHOLE_LINES);
    for (int row = 0; row < HEAD_ROWS && csv_reader_next(csv); row++) {
        const Cell line = cell_of(csv_reader_cell(csv, 0), options->alphabet);
        /* In a file of weights, `march 12` is no date. */
        if (line.sort == DATE ? !options->weighted : line.length && !strpbrk(line.text, ",\t"))
            whole.lines[whole.count++] = csv->line;
    }
    char found = WHOLE_LINES;
    Evidence best = PARTS_NOTHING;
    for (const char *delimiter = "\t;, "; *delimiter; delimiter++) {
        const Evidence evidence = evidence_for(*delimiter, csv, &whole, options);
        found = (char)(evidence > best ? *delimiter : found);
        best = evidence > best ? evidence : best;
    }
    return found;
}

/* Adds the row in hand as one cell, with its spaces. */
static hb_status add_phrase(Sheet *sheet) {
    const CsvReader *csv = &sheet->csv;
    if (add_cell(sheet,
                 (Cell){.text = csv_reader_cell(csv, 0), .line = (int)csv->line, .width = 1}))
        return HB_ERROR;
    for (int column = 1; column < csv->columns; column++) {
        sheet->texts_end[-1] = ' ';
        sheet->texts_end = stpcpy(sheet->texts_end, csv_reader_cell(csv, column)) + 1;
    }
    return HB_OK;
}

static hb_status add_row(Sheet *sheet) {
    const CsvReader *csv = &sheet->csv;
    const bool spaced = sheet->delimiter == ' '; /* several spaces are one */
    for (int column = 0, filled = 0; column < csv->columns; column++) {
        Cell cell = {.text = csv_reader_cell(csv, column), .line = (int)csv->line};
        cell.column = spaced ? filled : column;
        cell.width = !*cell.text || filled++ ? 0 : spaced ? csv->filled : csv->width;
        if (*cell.text && add_cell(sheet, cell))
            return HB_ERROR;
    }
    return HB_OK;
}

static hb_status add_rows(Sheet *sheet, const ListOptions *options) {
    CsvReader *csv = &sheet->csv;
    sheet->delimiter = find_delimiter(csv, options);
    bool in_titles = sheet->delimiter == ' ';
    for (csv_reader_cut_at(csv, sheet->delimiter); csv_reader_next(csv);) {
        in_titles = in_titles && !spaces_part_cells(csv, options);
        const char *text = csv_reader_cell(csv, 0);
        if (sheet->delimiter == WHOLE_LINES && !text[strspn(text, ",;")]) /* an empty row */
            continue;
        if (in_titles ? add_phrase(sheet) : add_row(sheet))
            return HB_ERROR;
    }
    return csv->status;
}

static hb_status add_value(Sheet *sheet, const json_t *value, Cell cell) {
    char number[NUMBER_SIZE] = "";
    if (json_is_number(value)) /* a double holds 15 digits as they were written */
        json_dumpb(value, number, sizeof number - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    else if (!json_is_string(value) && !json_is_null(value))
        return FAIL_AT(&sheet->csv, cell.line,
                       "JSON must be an array of codes, or an object of codes and their weights");
    cell.text = json_is_string(value) ? json_string_value(value) : number;
    return add_cell(sheet, cell);
}

static hb_status add_json(Sheet *sheet, json_t *root) {
    hb_status status = HB_OK;
    int line = 1;
    sheet->csv.row_name = "entry";
    for (; !status && (size_t)line <= json_array_size(root); line++)
        status = add_value(sheet, json_array_get(root, line - 1), (Cell){.line = line, .width = 1});
    for (void *at = json_object_iter(root); at && !status; at = json_object_iter_next(root, at))
        if (add_cell(sheet, (Cell){.text = json_object_iter_key(at), .line = line, .width = 2}) ||
            add_value(sheet, json_object_iter_value(at), (Cell){.line = line++, .column = 1}))
            status = HB_ERROR;
    json_decref(root);
    return status;
}

/* A file that starts with a bracket must be JSON, unless an alphabet may have brackets as symbols.
 */
static hb_status add_file(Sheet *sheet, const ListOptions *options) {
    CsvReader *csv = &sheet->csv;
    if (csv_reader_open(csv, csv->path, csv->error) || csv_reader_check(csv))
        return HB_ERROR;
    sheet->texts_end = sheet->texts = malloc(MOST_GROWTH * csv->size + NUMBER_SIZE);
    if (!sheet->texts)
        return OUT_OF_MEMORY(csv->error);
    csv_reader_cut_at(csv, ',');
    const char *start = csv->text + csv->position;
    json_error_t fault;
    json_t *root = json_loadb(start, csv->size - csv->position, JSON_REJECT_DUPLICATES, &fault);
    if (!root && !options->alphabet && csv->position < csv->size && strchr("[{", *start))
        return FAIL_AT(csv, fault.line, "not valid JSON: %s", fault.text);
    return root ? add_json(sheet, root) : add_rows(sheet, options);
}

hb_status sheet_open(Sheet *sheet, const char *path, const char *const *texts,
                     const ListOptions *options, hb_error *error) {
    *sheet = (Sheet){.csv = {.path = path, .error = error, .row_name = "entry"}};
    for (int i = 0; texts && texts[i]; i++)
        if (add_cell(sheet, (Cell){.text = texts[i], .line = i + 1, .width = 1}))
            return HB_ERROR;
    if (!texts && add_file(sheet, options))
        return HB_ERROR;
    for (size_t i = 0; i < sheet->count; i++)
        cell_classify(&sheet->cells[i], options->alphabet);
    return add_cell(sheet, (Cell){.width = 1});
}

void sheet_close(Sheet *sheet) {
    csv_reader_close(&sheet->csv);
    free(sheet->cells);
    free(sheet->texts);
}

const Cell *row_after(const Cell *row) {
    while (!(++row)->width)
        continue;
    return row;
}

const Cell *row_cell(const Cell *row, int column) {
    static const Cell NONE = {.text = ""};
    for (const Cell *cell = row; cell->text && (cell == row || !cell->width); cell++)
        if (cell->column == column)
            return cell;
    return &NONE;
}

bool row_is_text(const Cell *row) {
    for (const Cell *cell = row, *end = row_after(row); cell < end; cell++)
        if (cell_is_figure(cell) || ascii_is_digit(*cell->text))
            return false;
    return true;
}
