#include "library/rows.h"

#include "files/tables/review_write.h"
#include "files/tables/table_write.h"

hb_status rows_take_policy(Rows *rows, const Game *game, const PolicyRequest *request,
                           PolicyResult result, hb_error *error) {
    *rows = (Rows){FOR_POLICY, game, .ready = result.policy, .result = result};
    Findings *findings = &rows->findings;
    findings->policies[0] = result.policy;
    findings->count = result.policy != NULL;
    if (!result.policy)
        return HB_OK;
    return request ? request_summarise(game, request, &result, findings->rows, error)
                   : policy_summarise(result.policy, game->symbols, false, findings->rows, error);
}

void rows_clear(Rows *rows) {
    findings_clear(&rows->findings);
    review_clear(&rows->review);
}

static const struct {
    const char *name;
    unsigned purposes;
} TABLES[TABLE_COUNT] = {[FIRST_GUESSES] = {"first_guesses", FOR_ANALYZE | FOR_RANK},
                         [STRATEGIES] = {"strategies", FOR_ANALYZE | FOR_POLICY},
                         [POLICY] = {"policy", FOR_ANALYZE | FOR_POLICY},
                         [AVERAGE_POLICY] = {"policy_average", FOR_ANALYZE},
                         [HEURISTICS] = {"heuristics", FOR_ANALYZE},
                         [FOLLOW_UPS] = {"follow_ups", FOR_ANALYZE},
                         [REVIEW] = {"review", FOR_REVIEW}};

const char *table_name(TableName table) {
    return TABLES[table].name;
}

bool rows_have(const Rows *rows, TableName table) {
    return TABLES[table].purposes & rows->purpose &&
           (table != HEURISTICS || rows->findings.heuristics.rows);
}

hb_status rows_write(const Rows *rows, TableName table, const Output *output, hb_error *error) {
    const Findings *findings = &rows->findings;
    switch (table) {
    case FIRST_GUESSES:
        return write_first_guesses(output, rows->game, &findings->openings, error);
    case STRATEGIES:
        return write_strategies(output, findings->rows, findings->count, error);
    case POLICY:
        return write_policy(output, findings->policies[0], error);
    case AVERAGE_POLICY:
        return write_policy(output, findings->policies[OPTIMAL_AVERAGE], error);
    case HEURISTICS:
        return write_heuristics(output, rows->game, &findings->heuristics, error);
    case FOLLOW_UPS:
        return write_follow_ups(output, rows->game, &findings->openings, error);
    default:
        return write_review(output, rows->game, &rows->review, rows->losses_shown, error);
    }
}
