#include <stdlib.h>

#include "engine/analyser/findings.h"
#include "library/library.h"

typedef struct {
    const Game *game;
    OpeningsRequest request;
    Forced forced;
    Findings findings; /* only the openings, unless it is an analysis */
} Ranking;

static hb_status ask_openings(Analyser *analyser, void *context, hb_error *error) {
    Ranking *ranking = context;
    if (ranking->request.follow_ups)
        return findings_search(analyser, ranking->game, &ranking->request, &ranking->findings,
                               error);
    return analyser_openings(analyser, &ranking->request, &ranking->findings.openings, error);
}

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
                                 row->total};
    }
    return rows;
}

static void list_openings(hb_ranking *list, const Position *at, const Openings *openings) {
    const Game *game = position_game(at);
    hb_opening *rows = result_add(list, openings->count, sizeof *rows);
    bool *possible = result_add(list, game->guess_count, sizeof *possible);
    if (!rows || !possible)
        return;
    for (int i = 0; i < at->count; i++)
        if (member_column(at, i) != NO_COLUMN)
            possible[at->table->guess_of[member_column(at, i)]] = true;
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
                         .possible = possible[game_find_guess(game, row->guess)],
                         .follow_ups = row->follow_ups ? list_follow_ups(list, game, row) : NULL};
    }
    *list = (hb_ranking){openings->count, rows, .weight = at->weight};
}

/* Takes them from the findings. */
static hb_status list_policies(hb_ranking *list, const hb_game *game, Findings *findings,
                               hb_error *error) {
    const hb_policy **policies = result_add(list, findings->count, sizeof(hb_policy *));
    list->policies = policies;
    hb_status status = HB_OK;
    for (int i = 0; policies && i < findings->count && !status; i++) {
        hb_policy *policy = policy_begin(game);
        if (policy) {
            policy->result = (PolicyResult){findings->policies[i], findings->rows[i].proven,
                                            .lower_bound = findings->rows[i].lower_bound};
            policy->row = findings->rows[i];
            findings->rows[i] = (Summary){0};
            findings->policies[i] = NULL;
        }
        policies[list->policy_count++] = policy_hand_over(policy, &status, error);
    }
    return status;
}

static void clear_ranking(void *result) {
    const hb_ranking *list = result;
    for (int i = 0; i < list->policy_count; i++)
        hb_free((void *)list->policies[i]);
}

static hb_status read_guesses(const Position *at, const char *const *texts,
                              OpeningsRequest *request, hb_error *error) {
    CodeList list = {NULL, count_texts(texts), position_game(at)->rules.length};
    if (!list.count)
        return FAIL(error, "the list of guesses to value is empty");
    if (!(request->firsts = list.codes = malloc(list.count * sizeof(Code))))
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < list.count; i++)
        if (position_read_guess(at, texts[i], &list.codes[i], error))
            return HB_ERROR;
    code_list_sort(&list);
    request->first_count = list.count;
    return HB_OK;
}

static hb_status read_request(const Position *at, const hb_policy_options *options,
                              Ranking *ranking, hb_error *error) {
    OpeningsRequest *request = &ranking->request;
    if (options->top < 0)
        return FAIL(error, "top cannot be negative");
    Strategy strategy = OPTIMAL_WORST;
    if (options->strategy && !request->follow_ups &&
        (strategy_parse(options->strategy, &strategy, error) || strategy > OPTIMAL_AVERAGE))
        return FAIL(error, "a ranking goes by optimal-worst or optimal-average");
    request->by_average = strategy == OPTIMAL_AVERAGE;
    if (options->first && request->follow_ups)
        return FAIL(error, "an analysis takes its openings from guess, not from first");
    if (position_read_forced(at, options, &ranking->forced, error) ||
        forced_check(ranking->game, forced_count(ranking->forced) + 1, error) ||
        (options->guess && read_guesses(at, options->guess, request, error)))
        return HB_ERROR;
    request->forced = options->first ? forced_all(ranking->forced) : (Codes){0};
    return position_history(at, &request->after, error);
}

static hb_status rank(const hb_game *game, const Position *at, OpeningsRequest request,
                      const hb_policy_options *options, hb_ranking **result, hb_error *error) {
    Ranking ranking = {game->game, .request = request, .forced.first = NO_CODE};
    hb_status status = read_request(at, options, &ranking, error);
    if (!status && !(request.skip_useless && position_is_over(at)))
        status = session_ask(game, options, ask_openings, &ranking, error);
    hb_ranking *list = status ? NULL : result_create(sizeof *list, NULL, clear_ranking);
    if (list) {
        list_openings(list, at, &ranking.findings.openings);
        status = list_policies(list, game, &ranking.findings, error);
    }
    findings_clear(&ranking.findings);
    forced_clear(&ranking.forced);
    free((void *)ranking.request.firsts);
    free((void *)ranking.request.after.items);
    *result = result_hand_over(list, &status, error);
    return status;
}

hb_status hb_position_rank(const hb_position *position, const hb_policy_options *options,
                           hb_ranking **ranking, hb_error *error) {
    return rank(position->game, position->at,
                (OpeningsRequest){.skip_useless = true, .top = options->top}, options, ranking,
                error);
}

hb_status hb_game_analyze(const hb_game *game, const hb_policy_options *options,
                          hb_ranking **ranking, hb_error *error) {
    const Position start = position_at_start(game->table);
    return rank(game, &start, (OpeningsRequest){.follow_ups = true}, options, ranking, error);
}
