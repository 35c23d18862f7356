#include "library/batch/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "files/output/memory_output.h"

static const char *const STATUS_NAMES[] = {
    [HB_OK] = "done", [HB_NO] = "impossible", [HB_ERROR] = "error", [HB_TIMEOUT] = "unfinished"};

const char *status_name(hb_status status) {
    return STATUS_NAMES[status];
}

static hb_status write_to_memory(const Rows *rows, TableName table, bool json, MemoryOutput *memory,
                                 hb_error *error) {
    hb_status status = memory_output_open(memory, error);
    memory->output.json = json;
    status = status ? status : rows_write(rows, table, &memory->output, error);
    return memory_output_close(memory, status, error);
}

/* It goes through the one writer of strategies.csv, so a batch has whatever columns that has. */
static json_t *row_of(const Rows *rows) {
    MemoryOutput memory;
    json_t *table = write_to_memory(rows, STRATEGIES, true, &memory, &(hb_error){0})
                        ? NULL
                        : json_loadb(memory.text, memory.size, 0, NULL);
    free(memory.text);
    const json_t *headings = json_array_get(table, 0);
    json_t *row = table ? json_object() : NULL;
    for (size_t i = 0; i < json_array_size(headings); i++) {
        json_t *cell = json_array_get(json_array_get(table, 1), i);
        if (!json_is_null(cell))
            row = json_with_member(row, json_string_value(json_array_get(headings, i)),
                                   json_incref(cell));
    }
    json_decref(table);
    return row;
}

Outcome outcome_of(hb_status status, const hb_error *error, const Rows *rows, double seconds) {
    json_t *record = json_pack("{ss sI}", "status", status_name(status), "microseconds",
                               (json_int_t)llround(seconds * 1e6));
    if (status)
        record = json_with_member(record, "message", json_of_text(error->message));
    if (!rows || !rows->ready || status == HB_ERROR)
        return (Outcome){.record = record};
    MemoryOutput policy;
    const hb_status written = write_to_memory(rows, POLICY, false, &policy, &(hb_error){0});
    Outcome outcome = {json_with_member(record, "row", row_of(rows)), policy.text, policy.size};
    if (written || !outcome.record)
        outcome_clear(&outcome);
    return outcome;
}

void outcome_clear(Outcome *outcome) {
    json_decref(outcome->record);
    free(outcome->policy);
    *outcome = (Outcome){0};
}

const char *record_text(const json_t *record, const char *key) {
    const char *text = json_string_value(json_object_get(record, key));
    return text ? text : "";
}

hb_status record_status(const json_t *record) {
    hb_status status = HB_OK;
    while (status < HB_TIMEOUT && strcmp(record_text(record, "status"), status_name(status)) != 0)
        status++;
    return status;
}

const json_t *record_cell(const json_t *record, const char *heading) {
    return json_object_get(json_object_get(record, "row"), heading);
}

static Figures figures_of(const json_t *record) {
    const json_t *found = record_cell(record, "found");
    return (Figures){(int)json_integer_value(record_cell(record, "worst")),
                     found ? -json_integer_value(found)
                           : json_integer_value(record_cell(record, "total"))};
}

bool record_is_better(const json_t *one, const json_t *other, Strategy strategy) {
    if (!record_cell(one, "total") || !record_cell(other, "total"))
        return record_cell(one, "total");
    const int order = figures_compare(strategy_aim(strategy), figures_of(one), figures_of(other));
    return order ? order < 0
                 : json_integer_value(record_cell(one, "lower_bound")) >
                       json_integer_value(record_cell(other, "lower_bound"));
}
