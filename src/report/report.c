/* Writes the analysis as JSON between the halves of the page; page/analysis.js unpacks it. The long
 * tables are packed into arrays and strings, which a browser parses fast. Totals are strings too,
 * since a JSON number past 2^53 would be rounded. */
#include "report/report.h"

#include <stdlib.h>

#include "format/json.h"
#include "game/date.h"
#include "report/page.h"

hb_status report_check_available(hb_error *error) {
    if (!REPORT_PAGE_HEAD[0])
        return FAIL(error, "this hitblow was built without Chart.js, which reports need: install "
                           "libjs-chart.js (or give cmake -DHITBLOW_CHART_JS=FILE), then run cmake "
                           "and build again");
    return HB_OK;
}

static json_t *code_json(Code code, int length) {
    return json_string(code_text(code, length).text);
}

static json_t *total_json(Total total) {
    return json_sprintf("%lld", total);
}

/* A string that is printed piece by piece. */
typedef struct {
    FILE *stream;
    char *text;
    size_t size;
} Packed;

static bool packed_open(Packed *packed) {
    *packed = (Packed){0};
    packed->stream = open_memstream(&packed->text, &packed->size);
    return packed->stream;
}

static json_t *packed_close(Packed *packed) {
    const bool failed = ferror(packed->stream);
    json_t *string = fclose(packed->stream) || failed ? NULL : json_string(packed->text);
    free(packed->text);
    return string;
}

static json_t *alphabet_json(const Game *game) {
    const Alphabet *alphabet = &game->name.alphabet;
    json_t *symbols = json_array();
    for (int symbol = 0; symbol < game->symbols; symbol++) {
        json_t *named = json_pack("{so}", "name", json_of_text(symbol_name(alphabet, symbol)));
        const int colour = symbol_colour(alphabet, symbol);
        if (colour != NO_COLOUR)
            named = json_with_member(named, "colour", json_sprintf("#%06x", colour));
        symbols = json_with_item(symbols, named);
    }
    return symbols;
}

static json_t *game_json(const GameName *name, const Game *game) {
    json_t *json = json_pack("{ss ss}", "name", name->secrets, "guesses", name->guesses);
    json = json_with_member(json, "goal", json_string(goal_name(game->goal)));
    json = json_with_member(json, "replies", json_string(replies_name(game->rules.replies)));
    json = json_with_member(json, "length", json_integer(game->rules.length));
    json = json_with_member(json, "symbols", json_integer(game->symbols));
    json = json_with_member(json, "secrets", json_integer(game->secret_count));
    json =
        json_with_member(json, "dates", json_string(game->dates ? date_pattern(game->dates) : ""));
    json = json_with_member(json, "noLeadingZero", json_boolean(game->no_leading_zero));
    json =
        json_with_member(json, "separator", json_string(game->name.alphabet.long_names ? "-" : ""));
    return json_with_member(json, "alphabet", alphabet_json(game));
}

static json_t *weights_json(const Game *game) {
    json_t *weights = json_array();
    for (int i = 0; game->weights && i < game->secret_count; i++)
        weights = json_with_item(weights, json_integer(game->weights[i]));
    return weights;
}

static json_t *strategy_json(const Summary *row) {
    json_t *at_depth = json_array();
    for (int depth = 0; depth <= row->worst; depth++)
        at_depth = json_with_item(at_depth, json_integer(row->at_depth[depth]));
    json_t *json = json_pack("{so}", "name", json_of_text(row->strategy));
    json = json_with_member(json, "firstGuess", code_json(row->first_guess, row->length));
    json = json_with_member(json, "worst", json_integer(row->worst));
    json = json_with_member(json, "total", total_json(row->total));
    json = json_with_member(json, "lowerBound",
                            total_json(row->lower_bound == NO_BOUND ? 0 : row->lower_bound));
    json = json_with_member(json, "proven", json_boolean(row->proven));
    return json_with_member(json, "atDepth", at_depth);
}

static json_t *follow_ups_json(const Opening *opening, Rules rules) {
    Packed packed;
    if (!packed_open(&packed))
        return NULL;
    for (int i = 0; opening->follow_ups && i < opening->parts; i++) {
        const FollowUp *row = &opening->follow_ups[i];
        fprintf(packed.stream, "%s%s,%d,%s,%d,%lld", i ? ";" : "",
                reply_text(row->reply, rules).text, row->secrets,
                code_text(row->follow_up, rules.length).text, row->worst, row->total);
    }
    return packed_close(&packed);
}

static json_t *opening_json(const Opening *opening, Rules rules) {
    return json_pack("[o i o o i i o o]", code_json(opening->guess, rules.length), opening->worst,
                     total_json(opening->total), total_json(opening->min_total), opening->parts,
                     opening->largest_part, code_json(opening->class, rules.length),
                     follow_ups_json(opening, rules));
}

static json_t *heuristic_json(const HeuristicRow *rows, int count, int length) {
    json_t *totals = json_array();
    for (const HeuristicRow *row = rows; row < rows + count; row++)
        totals = json_with_item(
            totals, json_pack("[o o]", code_json(row->guess, length), total_json(row->total)));
    return json_pack("{ss so}", "name", strategy_name(rows->strategy), "totals", totals);
}

static json_t *path_json(const char *start, const Step *steps, int depth, Rules rules) {
    Packed packed;
    if (!packed_open(&packed))
        return NULL;
    fputs(start, packed.stream);
    for (int k = 0; k < depth; k++)
        fprintf(packed.stream, " %s.%s", code_text(steps[k].guess, rules.length).text,
                reply_text(steps[k].reply, rules).text);
    return packed_close(&packed);
}

static json_t *losses_json(const Review *review, Rules rules) {
    json_t *losses = json_array();
    for (int i = 0; i < review->count; i++) {
        const Loss *row = &review->rows[i];
        json_t *loss = json_pack("[o i o o o]", path_json("", row->history, row->depth, rules),
                                 row->secrets, code_json(row->guess, rules.length),
                                 code_json(row->best_guess, rules.length), total_json(row->loss));
        losses = json_with_item(losses, loss);
    }
    return losses;
}

static json_t *policy_json(const ShownPolicy *shown, const Results *results) {
    const Policy *policy = shown->policy;
    const Rules rules = policy->rules;
    json_t *plays = json_array();
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++)
        plays = json_with_item(plays, path_json(code_text(play->secret, rules.length).text,
                                                play->steps, play->depth, rules));
    const Summary *row = results_row_named(results, policy->strategy);
    json_t *json = json_pack("{so}", "name", json_of_text(policy->strategy));
    json = json_with_member(json, "total", total_json(policy_total(policy)));
    json = json_with_member(json, "proven", json_boolean(row && row->proven));
    json = json_with_member(json, "saved", json_boolean(shown->saved));
    json = json_with_member(json, "plays", plays);
    return shown->reviewed ? json_with_member(json, "losses", losses_json(&shown->review, rules))
                           : json;
}

static json_t *analysis_json(const Results *results, const Reviews *reviews) {
    const Game *game = results->game;
    const Openings *firsts = &results->first_guesses.openings;
    const HeuristicTable *valued = &results->heuristics.heuristics;
    json_t *strategies = json_array();
    for (int i = 0; i < results->strategies.strategy_count; i++)
        strategies = json_with_item(strategies, strategy_json(&results->strategies.strategies[i]));
    json_t *openings = json_array();
    for (int i = 0; i < firsts->count; i++)
        openings = json_with_item(openings, opening_json(&firsts->rows[i], game->rules));
    json_t *heuristics = json_array();
    for (int i = 0; i < valued->count; i += firsts->count)
        heuristics = json_with_item(
            heuristics, heuristic_json(&valued->rows[i], firsts->count, game->rules.length));
    json_t *policies = json_array();
    for (int i = 0; i < reviews->count; i++)
        policies = json_with_item(policies, policy_json(&reviews->policies[i], results));

    json_t *json = json_pack("{ss}", "version", HITBLOW_VERSION);
    json = json_with_member(json, "game", game_json(&results->strategies.game, game));
    json = json_with_member(json, "weights", weights_json(game));
    json = json_with_member(json, "strategies", strategies);
    json = json_with_member(json, "openings", openings);
    json = json_with_member(json, "heuristics", heuristics);
    json = json_with_member(json, "policies", policies);
    return json_with_member(json, "unreviewed",
                            json_of_text(reviews->left_out ? reviews->left_out : ""));
}

hb_status write_report(const Output *output, const Results *results, const Reviews *reviews,
                       hb_error *error) {
    fputs(REPORT_PAGE_HEAD, output->stream);
    if (json_write(output, analysis_json(results, reviews), error))
        return HB_ERROR;
    fputs(REPORT_PAGE_TAIL, output->stream);
    return output_flush(output, error);
}
