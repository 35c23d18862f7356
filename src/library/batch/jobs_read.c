/* The file of jobs: a header of options' names, and a job a row. */
#include <stdlib.h>

#include "engine/system/ascii.h"
#include "files/lists/csv_reader.h"
#include "files/tables/cell.h"
#include "library/batch/jobs.h"
#include "library/result.h"

typedef struct {
    const char *heading;
    const OptionForm *option; /* NULL for a note, or for a column without a heading */
    int note;                 /* its place among them, or -1 */
} Column;

typedef struct {
    void *owner;
    JobTexts *rows;
    Column *columns;
    int width;
    hb_error *error;
} Reading;

typedef struct {
    char text[64];
} OptionName;

/* "Max Depth" and "--max-depth" will do for max_depth. */
static OptionName name_in(const char *heading) {
    OptionName name = {{0}};
    heading = cell_unguarded(heading);
    heading += strspn(heading, "-");
    for (size_t i = 0; heading[i] && i + 1 < sizeof name.text; i++)
        name.text[i] = (char)(heading[i] == ' ' ? '-' : ascii_lower(heading[i]));
    return name;
}

static hb_status refuse_heading(const char *heading, hb_error *error) {
    const OptionForm *option = option_find(FOR_POLICY | FOR_SEARCH, name_in(heading).text);
    if (option)
        return FAIL(error, "--%s cannot be given for one job of a batch", option->name);
    return FAIL(error,
                "unknown heading '%.60s': name a column after an option, such as game or "
                "max_depth, or start its heading with note",
                heading);
}

static hb_status take_header(Reading *reading, const char *const *cells) {
    reading->width = count_texts(cells);
    if (!(reading->columns = result_add(reading->owner, reading->width, sizeof(Column))))
        return OUT_OF_MEMORY(reading->error);
    for (int i = 0, notes = 0; i < reading->width; i++) {
        const bool is_note = starts_in_any_case(cells[i], "note");
        Column *column = &reading->columns[i];
        *column = (Column){result_text(reading->owner, cells[i]),
                           job_option(name_in(cells[i]).text), is_note ? notes++ : -1};
        if (is_note)
            result_append(reading->owner, &reading->rows->note_headings, cells[i]);
        else if (*cells[i] && !column->option)
            return refuse_heading(cells[i], reading->error);
        for (int j = 0; j < i && *cells[i]; j++)
            if (is_note ? strcmp(cells[i], cells[j]) == 0
                        : column->option == reading->columns[j].option)
                return FAIL(reading->error, "two columns are headed '%.60s'", cells[i]);
    }
    return result_check(reading->owner, reading->error);
}

/* Undoes what spreadsheets and pandas do to a value: 5.0 for 5, 2,5 for 2.5, TRUE for yes, or a
 * capital letter. */
static const char *as_option(void *owner, const OptionForm *option, const char *cell) {
    char *text = (char *)result_text(owner, cell_unguarded(cell));
    if (!text)
        return NULL;
    const size_t digits = strspn(text, ASCII_DIGITS);
    const bool is_whole = digits && text[digits] == '.' && text[digits + 1] &&
                          !text[digits + 1 + strspn(text + digits + 1, "0")];
    const bool is_code = strcmp(option->value ? option->value : "", "CODE") == 0;
    if (is_whole && strlen(text + digits) <= strlen(".00") && /* 1.000 may be a thousand */
        (option->type == HB_NUMBER || option->type == HB_FLAG || is_code))
        text[digits] = '\0';
    if (option->type == HB_SECONDS && text[digits] == ',' &&
        strlen(text + digits) != strlen(",000"))
        text[digits] = '.';
    if (option->type == HB_FLAG && (equal_in_any_case(text, "true") || strcmp(text, "1") == 0))
        return "yes";
    if (option->type == HB_FLAG && (equal_in_any_case(text, "false") || strcmp(text, "0") == 0))
        return "no";
    char word[32] = "";
    for (size_t i = 0; text[i] && i + 1 < sizeof word; i++)
        word[i] = ascii_lower(text[i]);
    const bool is_word = option->type == HB_TEXT ? option->takes_list && !is_code
                                                 : option->takes_list && game_is_pool(word);
    return is_word && strlen(word) == strlen(text) ? memcpy(text, word, strlen(word)) : text;
}

/* Appending one file to another leaves that. */
static bool repeats_header(const Reading *reading, const char *const *cells, int count) {
    for (int i = 0; i < reading->width; i++)
        if (strcmp(i < count ? cells[i] : "", reading->columns[i].heading) != 0)
            return false;
    return true;
}

static hb_status take_row(Reading *reading, const char *const *cells) {
    const int count = count_texts(cells);
    if (count > reading->width)
        return FAIL(
            reading->error,
            "%d cells, but the header has %d: put quotes round any that holds the delimiter", count,
            reading->width);
    if (repeats_header(reading, cells, count))
        return HB_OK;
    JobText *job = jobs_add(reading->owner, reading->rows, reading->error);
    if (!job)
        return HB_ERROR;
    job->notes =
        result_add(reading->owner, count_texts(reading->rows->note_headings), sizeof *job->notes);
    for (int i = 0; i < count && job->notes; i++) {
        const Column *column = &reading->columns[i];
        if (!*cells[i])
            continue;
        if (column->note >= 0)
            job->notes[column->note] = result_text(reading->owner, cell_unguarded(cells[i]));
        else if (column->option)
            job->values[column->option - OPTIONS] =
                as_option(reading->owner, column->option, cells[i]);
        else
            return FAIL(reading->error,
                        "'%.60s' is in column %d, which has no heading; in pandas, save with "
                        "index=False",
                        cells[i], i + 1);
    }
    job->first_from_file = job_value(job, "first");
    return result_check(reading->owner, reading->error);
}

static hb_status read_array(Reading *reading, const char *const *const *rows) {
    for (int i = 0; rows[i]; i++)
        if ((i ? take_row : take_header)(reading, rows[i]))
            return HB_ERROR;
    return reading->rows->count ? HB_OK : FAIL(reading->error, "the list of jobs is empty");
}

static bool names_an_option(const CsvReader *csv, const void *unused) {
    (void)unused;
    for (int i = 0; i < csv->columns; i++)
        if (job_option(name_in(csv_reader_cell(csv, i)).text))
            return true;
    return false;
}

static hb_status take_line(Reading *reading, const CsvReader *csv) {
    const char **cells = calloc(csv->columns + 1, sizeof *cells);
    if (!cells)
        return OUT_OF_MEMORY(reading->error);
    for (int i = 0; i < csv->columns; i++)
        cells[i] = csv_reader_cell(csv, i);
    const hb_status status = (reading->columns ? take_row : take_header)(reading, cells);
    free(cells);
    return status ? FAIL_ROW(csv, "%s", reading->error->message) : HB_OK;
}

static hb_status read_file(Reading *reading, CsvReader *csv, const Listener *listener) {
    if (csv_reader_check(csv))
        return HB_ERROR;
    /* If no row names an option, the first is refused as the header. */
    if (!csv_reader_seek(csv, names_an_option, NULL) && !csv_reader_next(csv))
        return csv->status ? HB_ERROR : FAIL(reading->error, "%s is empty", csv->path);
    if (csv->line > 1)
        tell(listener, "%s: the header is on line %ld, and the lines above it are no jobs",
             csv->path, csv->line);
    do {
        if (take_line(reading, csv))
            return HB_ERROR;
    } while (csv_reader_next(csv));
    if (csv->status || reading->rows->count)
        return csv->status;
    return FAIL(reading->error, "%s has a header but no jobs", csv->path);
}

hb_status jobs_read(void *owner, const hb_batch_options *options, Listener listener, JobTexts *rows,
                    hb_error *error) {
    Reading reading = {owner, rows, .error = error};
    if (options->jobs && options->jobs_file)
        return FAIL(error, "the jobs are given twice, in a file and in an array");
    if (options->jobs)
        return read_array(&reading, options->jobs);
    if (listener.reserve_input("--jobs", options->jobs_file, error))
        return HB_ERROR;
    CsvReader csv;
    hb_status status = csv_reader_open(&csv, options->jobs_file, error);
    status = status ? status : read_file(&reading, &csv, &listener);
    csv_reader_close(&csv);
    return status;
}
