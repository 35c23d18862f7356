#include "report/sweep/sweep.h"

#include "files/tables/json.h"

extern const char SWEEP_PAGE_HEAD[], SWEEP_PAGE_TAIL[];

/* The members are those of Row in sweep.js. */
static json_t *row_json(const Summary *row) {
    const Asked *asked = &row->asked;
    json_t *json = json_pack(
        "{ss ss ss si si si sI si sI ss sb sI si si si si}", "game", row->game.secrets, "guesses",
        row->game.guesses, "goal", goal_name(row->game.goal), "length", row->length, "symbols",
        row->symbols, "secrets", row->secrets, "weight", row->weight, "worst", row->worst, "total",
        row->total, "average", average_text(row->total, row->weight).text, "proven", row->proven,
        "lowerBound", row->lower_bound, "maxDepth", asked->max_depth, "width", asked->width,
        "within", row->within, "seed", asked->seeded ? asked->seed : -1);
    json = json_with_member(json, "strategy", json_of_text(row->strategy));
    json = json_with_member(
        json, "first",
        json_of_text(code_name(&row->game.alphabet, asked->first, row->length).text));
    json = json_with_member(json, "then", json_of_text(asked->then ? asked->then : ""));
    return json_with_member(json, "after", json_of_text(asked->after ? asked->after : ""));
}

hb_status write_sweep_report(const Output *output, const Table *table, hb_error *error) {
    json_t *rows = json_array();
    for (int i = 0; i < table->strategy_count; i++)
        rows = json_with_item(rows, row_json(&table->strategies[i]));
    json_t *sweep =
        json_pack("{ss si}", "version", HITBLOW_VERSION, "leftOut", table->jobs_without_figures);
    fputs(SWEEP_PAGE_HEAD, output->stream);
    if (json_write(output, json_with_member(sweep, "rows", rows), error))
        return HB_ERROR;
    fputs(SWEEP_PAGE_TAIL, output->stream);
    return output_flush(output, error);
}
