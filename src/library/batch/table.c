/* batch.csv: the columns of strategies.csv, then the batch's own, the notes and the depths. */
#include <stdlib.h>
#include <string.h>

#include "engine/system/array.h"
#include "engine/system/ascii.h"
#include "engine/system/minmax.h"
#include "files/tables/grid.h"
#include "files/tables/table_write.h"
#include "library/batch/state.h"
#include "library/result.h"

typedef enum { OF_STRATEGIES, STATUS, MESSAGE, SECONDS, POLICY_FILE, NOTE, DEPTH } ColumnKind;

typedef struct {
    ColumnKind kind;
    const char *heading;
    int number; /* of a note or a depth */
} BatchColumn;

typedef struct {
    const Batch *batch;
    const json_t **records; /* by job, as they were at one moment */
    BatchColumn *columns;
    int column_count;
    const char **alphabets; /* by job, where its record does not tell */
} Sheet;

static bool is(const char *heading, const char *name) {
    return strcmp(heading, name) == 0;
}

static Cell answer_cell(const json_t *record, const char *heading) {
    const json_t *value = record_cell(record, heading);
    const bool is_average = json_is_real(value);
    if (is_average || is(heading, "weight")) {
        const json_t *weight = record_cell(record, "weight");
        const Total sum = json_integer_value(weight ? weight : record_cell(record, "secrets"));
        return is_average ? average_cell(json_integer_value(record_cell(record, "total")), sum)
                          : number_cell(sum);
    }
    return json_is_integer(value)   ? number_cell(json_integer_value(value))
           : json_is_boolean(value) ? yes_or_no(json_is_true(value))
                                    : text_cell(json_string_value(value));
}

/* A job without a policy still says what it asked: as it was understood or, failing that, as it was
 * written. */
static Cell question_cell(const Sheet *sheet, int job, const char *heading) {
    const Game *game = sheet->batch->jobs[job].game;
    if (game) {
        const struct {
            const char *heading;
            Cell cell;
        } known[] = {{"game", text_cell(game->name.secrets)},
                     {"guesses", text_cell(game->name.guesses)},
                     {"goal", text_cell(goal_name(game->goal))},
                     {"replies", text_cell(replies_name(game->rules.replies))},
                     {"length", number_cell(game->rules.length)},
                     {"symbols", number_cell(game->symbols)},
                     {"secrets", number_cell(game->secret_count)},
                     {"weight", number_cell(game_total_weight(game))},
                     {"alphabet", text_cell(sheet->alphabets[job])}};
        for (int i = 0; i < COUNT_OF(known); i++)
            if (is(heading, known[i].heading))
                return known[i].cell;
    }
    if (is(heading, "proven"))
        return yes_or_no(false);
    const char *text = job_value(&sheet->batch->texts.items[job], heading);
    if (!text)
        return text_cell(is(heading, "strategy") ? strategy_name(OPTIMAL_WORST) : NULL);
    /* A column of numbers stays one: the message has any other text, such as a file of secrets. */
    int number = 0;
    if (is(heading, "secrets") || job_option(heading)->type == HB_NUMBER)
        return is(heading, "secrets") ||
                       option_read(job_option(heading), text, &number, &(hb_error){0})
                   ? text_cell(NULL)
                   : number_cell(number);
    return text_cell(text);
}

static Cell seconds_cell(const json_t *record) {
    enum { MILLION = 1000000 };
    const long long micro = json_integer_value(json_object_get(record, "microseconds"));
    Cell cell = {.number = true};
    snprintf(cell.value, sizeof cell.value, "%lld.%06lld", micro / MILLION, micro % MILLION);
    return record ? cell : text_cell(NULL);
}

static Cell column_cell(const Sheet *sheet, int job, const BatchColumn *column) {
    const json_t *record = job == HEADER_ROW ? NULL : sheet->records[job];
    const bool has_policy = json_object_get(record, "row");
    if (column->kind == DEPTH) {
        Cell heading = {0};
        snprintf(heading.value, sizeof heading.value, "depth_%d", column->number);
        return job == HEADER_ROW ? heading
               : has_policy ? number_cell(json_integer_value(record_cell(record, heading.value)))
                            : text_cell(NULL);
    }
    if (job == HEADER_ROW)
        return text_cell(column->heading);
    switch (column->kind) {
    case OF_STRATEGIES:
        return has_policy ? answer_cell(record, column->heading)
                          : question_cell(sheet, job, column->heading);
    case STATUS:
        return text_cell(status_name(record_status(record)));
    case MESSAGE:
        return text_cell(record ? record_text(record, "message") : "not run yet");
    case SECONDS:
        return seconds_cell(record);
    case POLICY_FILE:
        return text_cell(record_text(record, "policy"));
    default:
        return text_cell(sheet->batch->texts.items[job].notes[column->number]);
    }
}

static Cell sheet_cell(const void *source, int row, int column) {
    const Sheet *sheet = source;
    return column_cell(sheet, row, &sheet->columns[column]);
}

static const char *text_of(const Cell *cell) {
    return cell->label ? cell->label : cell->value;
}

static bool is_used(const Sheet *sheet, const BatchColumn *column) {
    for (int job = 0; job < sheet->batch->texts.count; job++) {
        const Game *game = sheet->batch->jobs[job].game;
        const Cell cell = column_cell(sheet, job, column);
        if (is(column->heading, "weight") ? game && game->weights : *text_of(&cell) != '\0')
            return true;
    }
    return false;
}

static bool varies(const Sheet *sheet, const BatchColumn *column) {
    const Cell top = column_cell(sheet, 0, column);
    for (int job = 1; job < sheet->batch->texts.count; job++) {
        const Cell cell = column_cell(sheet, job, column);
        if (!is(text_of(&cell), text_of(&top)))
            return true;
    }
    return false;
}

static bool is_for_a_person(const Sheet *sheet, const BatchColumn *column) {
    if (column->kind == DEPTH || column->kind == POLICY_FILE || column->kind == MESSAGE)
        return false;
    if (column->kind != OF_STRATEGIES ||
        choice_place("game|strategy|worst|total|average|proven", column->heading))
        return true;
    if (choice_place("guesses|goal", column->heading))
        return varies(sheet, column);
    return choice_place("first|then|max_depth|width|within|found|seed", column->heading) &&
           is_used(sheet, column);
}

static void add_column(Sheet *sheet, BatchColumn column, bool optional, bool for_a_person) {
    if (for_a_person ? is_for_a_person(sheet, &column) : !optional || is_used(sheet, &column))
        sheet->columns[sheet->column_count++] = column;
}

static hb_status choose_columns(Sheet *sheet, bool for_a_person, hb_error *error) {
    static const BatchColumn OWN[] = {{STATUS, "status", 0},
                                      {MESSAGE, "message", 0},
                                      {SECONDS, "seconds", 0},
                                      {POLICY_FILE, "policy", 0}};
    const JobTexts *texts = &sheet->batch->texts;
    int depths = 1;
    for (int job = 0; job < texts->count; job++)
        depths =
            max_int(depths, 1 + (int)json_integer_value(record_cell(sheet->records[job], "worst")));
    int shared = 0;
    bool optional = false;
    while (strategies_heading(shared, &optional))
        shared++;
    const int notes = count_texts(texts->note_headings);
    sheet->columns =
        result_add(sheet, shared + 1 + COUNT_OF(OWN) + notes + depths, sizeof(BatchColumn));
    if (result_check(sheet, error))
        return HB_ERROR;
    for (int i = 0; i <= shared; i++) {
        const char *heading = strategies_heading(i, &optional);
        add_column(sheet, (BatchColumn){.heading = heading ? heading : "alphabet"}, optional,
                   for_a_person);
    }
    for (int i = 0; i < COUNT_OF(OWN); i++)
        add_column(sheet, OWN[i], false, for_a_person);
    for (int i = 0; i < notes; i++)
        add_column(sheet, (BatchColumn){NOTE, texts->note_headings[i], i}, false, for_a_person);
    for (int i = 0; i < depths; i++)
        add_column(sheet, (BatchColumn){DEPTH, .number = i}, false, for_a_person);
    return HB_OK;
}

hb_status batch_write(const Batch *batch, const Output *output, hb_error *error) {
    const int count = batch->texts.count;
    Sheet *sheet = result_create(sizeof *sheet, NULL, NULL);
    if (!sheet)
        return OUT_OF_MEMORY(error);
    *sheet = (Sheet){batch, result_add(sheet, count, sizeof(json_t *)),
                     .alphabets = result_add(sheet, count, sizeof(char *))};
    hb_status status = result_check(sheet, error);
    for (int job = 0; job < count && !status; job++) {
        const Game *game = batch->jobs[job].game;
        sheet->records[job] = job_record(batch, job);
        if (game && !json_object_get(sheet->records[job], "row"))
            sheet->alphabets[job] = result_text(sheet, alphabet_text(&game->name.alphabet).text);
    }
    status = status ? status : choose_columns(sheet, output->aligned, error);
    const Grid grid = {sheet_cell, sheet, count, .columns = sheet->column_count};
    status = status ? status : grid_write(output, &grid, error);
    result_free(sheet);
    return status;
}
