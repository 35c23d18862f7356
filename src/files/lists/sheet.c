#include "files/lists/sheet.h"

#include <jansson.h>
#include <stdlib.h>

#include "engine/system/array.h"
#include "engine/system/ascii.h"
#include "files/lists/written_number.h"
#include "files/text/written_date.h"

/* The first leaves lines whole. Of two that do equally well, the earlier is taken. */
static const char DELIMITERS[] = "\x1f\t;, ";

/* Texts take no more room than they had in the file, but JSON's 1e14 is written out. */
enum { MOST_GROWTH = 5, NUMBER_SIZE = 40 };

/* A Latin o in a Russian word would be a letter of its own, so such a word is no code. */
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

void census_add(Census *census, const Cell *cell) {
    const int length = cell->length < TOO_LONG ? cell->length : TOO_LONG;
    const int *sorts = census->sorts;
    census->filled += cell->sort != BLANK;
    census->codes += length > 0;
    census->sorts[cell->sort]++;
    census->number_lengths[length] += cell->sort == NUMBER;
    if (length && ++census->lengths[length] >= census->lengths[census->length])
        census->length = length;
    census->zero_led |= cell->sort == NUMBER && length > 1 && *cell->text == '0';
    census->turkish |= length && unicode_is_turkish(cell->text);
    census->sort = sorts[DATE] > sorts[NUMBER] && sorts[DATE] >= census->codes ? DATE
                   : sorts[NUMBER] && 2 * sorts[NUMBER] >= census->codes       ? NUMBER
                   : sorts[MIXED] && 5 * sorts[WORD] < 4 * census->codes       ? MIXED
                                                                               : WORD;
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

/* How much the row in hand speaks for its delimiter. A date counts double, as "May 1, 1970" can be
 * cut further, and so do three cells. A space counts only before a number or between codes. */
static int rate_row(const CsvReader *csv, char delimiter, const Alphabet *alphabet) {
    Cell before = {.text = csv_reader_cell(csv, csv->columns - 2)};
    Cell last = {.text = csv_reader_cell(csv, csv->columns - 1)};
    cell_classify(&before, alphabet);
    cell_classify(&last, alphabet);
    if (delimiter == *DELIMITERS)
        return last.sort == DATE ? 2 : last.length && !strpbrk(last.text, ",\t");
    if (delimiter != ' ' || csv->filled < 2 || strpbrk(before.text, ",;\t"))
        return delimiter != ' ' && csv->width > 1 ? 1 + (csv->width > 2 || last.sort == DATE) : 0;
    if (last.length > 1 && (last.length == before.length || !before.sort))
        return 1 + (csv->filled > 2);
    return last.sort == FIGURE || last.sort == NUMBER || (last.length && csv->width > 3);
}

/* A row that the best delimiter does not explain is not lost, but refused by line. */
static hb_status add_rows(Sheet *sheet, const Alphabet *alphabet) {
    CsvReader *csv = &sheet->csv;
    int best = 0;
    sheet->delimiter = ',';
    for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
        int rating = 0;
        csv_reader_cut_at(csv, *delimiter);
        for (int row = 0; row < HEAD_ROWS && csv_reader_next(csv); row++)
            rating += rate_row(csv, *delimiter, alphabet);
        sheet->delimiter = (char)(rating > best ? *delimiter : sheet->delimiter);
        best = rating > best ? rating : best;
    }
    const bool spaced = sheet->delimiter == ' '; /* several spaces are one */
    for (csv_reader_cut_at(csv, sheet->delimiter); csv_reader_next(csv);)
        for (int column = 0, filled = 0; column < csv->columns; column++) {
            Cell cell = {.text = csv_reader_cell(csv, column), .line = (int)csv->line};
            cell.column = spaced ? filled : column;
            cell.width = !*cell.text || filled++ ? 0 : spaced ? csv->filled : csv->width;
            if (*cell.text && add_cell(sheet, cell))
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

/* A file that starts as JSON does must be JSON, unless brackets may be symbols. */
static hb_status add_file(Sheet *sheet, const Alphabet *alphabet) {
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
    if (!root && !alphabet && csv->position < csv->size && strchr("[{", *start))
        return FAIL_AT(csv, fault.line, "not valid JSON: %s", fault.text);
    return root ? add_json(sheet, root) : add_rows(sheet, alphabet);
}

hb_status sheet_open(Sheet *sheet, const char *path, const char *const *texts,
                     const Alphabet *alphabet, hb_error *error) {
    *sheet = (Sheet){.csv = {.path = path, .error = error, .row_name = "entry"}};
    for (int i = 0; texts && texts[i]; i++)
        if (add_cell(sheet, (Cell){.text = texts[i], .line = i + 1, .width = 1}))
            return HB_ERROR;
    if (!texts && add_file(sheet, alphabet))
        return HB_ERROR;
    for (size_t i = 0; i < sheet->count; i++)
        cell_classify(&sheet->cells[i], alphabet);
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
