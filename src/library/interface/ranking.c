#include "library/interface/interface.h"

static const hb_follow_up *list_follow_ups(hb_ranking *list, const Game *game,
                                           const Opening *opening) {
    hb_follow_up *rows = result_add(list, opening->parts, sizeof *rows);
    for (int i = 0; rows && i < opening->parts; i++) {
        const FollowUp *row = &opening->follow_ups[i];
        rows[i] = (hb_follow_up){result_text(list, reply_text(row->reply, game->rules).text),
                                 result_code(list, game, row->follow_up),
                                 row->secrets,
                                 row->worst,
                                 row->weight,
                                 row->total,
                                 row->ties};
    }
    return rows;
}

static void list_openings(hb_ranking *list, const Game *game, const Openings *openings) {
    hb_opening *rows = result_add(list, openings->count, sizeof *rows);
    if (!rows)
        return;
    for (int i = 0; i < openings->count; i++) {
        const Opening *row = &openings->rows[i];
        rows[i] =
            (hb_opening){.guess = result_code(list, game, row->guess),
                         .class_guess = result_code(list, game, row->class),
                         .worst = row->worst,
                         .parts = row->parts,
                         .largest_part = row->largest_part,
                         .total = row->total,
                         .min_total = row->min_total,
                         .possible = row->possible,
                         .follow_ups = row->follow_ups ? list_follow_ups(list, game, row) : NULL,
                         .class_size = row->class_size,
                         .first = openings->pairs ? result_code(list, game, row->first) : NULL};
    }
    *list = (hb_ranking){openings->count, rows, .weight = openings->weight};
}

static void list_heuristics(hb_ranking *list, const Game *game, const HeuristicTable *table) {
    hb_heuristic *rows = result_add(list, table->count, sizeof *rows);
    for (int i = 0; rows && i < table->count; i++) {
        const HeuristicRow *row = &table->rows[i];
        rows[i] = (hb_heuristic){strategy_name(row->strategy), result_code(list, game, row->guess),
                                 row->worst, row->total};
    }
    list->heuristics = rows;
    list->heuristic_count = table->count;
}

static hb_status list_policies(hb_ranking *list, const Call *call, hb_error *error) {
    const hb_policy **policies = result_add(list, call->rows.findings.count, sizeof(hb_policy *));
    list->policies = policies;
    hb_status status = HB_OK;
    for (int i = 0; policies && i < call->rows.findings.count && !status; i++)
        policies[list->policy_count++] = policy_of_call(call, i, &status, error);
    return status;
}

static void clear_ranking(void *result) {
    const hb_ranking *list = result;
    for (int i = 0; i < list->policy_count; i++)
        result_free((void *)list->policies[i]);
}

static hb_status rank(Purpose purpose, const hb_game *game, const hb_position *from,
                      const hb_policy_options *options, hb_ranking **ranking, hb_error *error) {
    Call *call = NULL;
    const hb_status outcome = call_make(purpose, game, from, NULL, options, &call, error);
    *ranking = NULL;
    if (!call)
        return outcome;
    hb_ranking *list = result_create(sizeof *list, call, clear_ranking);
    hb_status status = HB_OK;
    if (list) {
        list_openings(list, game->game, &call->rows.findings.openings);
        list_heuristics(list, game->game, &call->rows.findings.heuristics);
        result_attachments(list)->rows = &call->rows;
        status = list_policies(list, call, error);
    }
    result_free(call);
    *ranking = result_hand_over(list, &status, error);
    return status ? status : outcome;
}

hb_status hb_position_rank(const hb_position *position, const hb_policy_options *options,
                           hb_ranking **ranking, hb_error *error) {
    return rank(FOR_RANK, position->game, position, options, ranking, error);
}

hb_status hb_game_analyze(const hb_game *game, const hb_policy_options *options,
                          hb_ranking **ranking, hb_error *error) {
    return rank(FOR_ANALYZE, game, NULL, options, ranking, error);
}
