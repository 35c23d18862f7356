/* Writes the analysis as JSON between the halves of the page; page/analysis.js unpacks it. The long
 * tables are packed into arrays and strings, which a browser parses fast. Totals are strings too,
 * since a JSON number past 2^53 would be rounded. */
#include "report/report.h"

#include "engine/game/restriction.h"
#include "page/game_json.h"
#include "page/page.h"
#include "page/wire.h"

/* The files of page/ and Chart.js, joined during the build. The analysis goes between the two
 * halves. Both are empty where Chart.js was not found. */
extern const char REPORT_PAGE_HEAD[];
extern const char REPORT_PAGE_TAIL[];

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

/* The options that narrowed the search, by name, with "" or 0 for those not given. Null where the
 * table does not record them. */
static json_t *asked_json(const Summary *row) {
    const Asked *asked = &row->asked;
    if (!asked->known)
        return json_null();
    return json_pack("{so so so si si si}", "first", code_json(asked->first, row->length), "then",
                     json_of_text(asked->then ? asked->then : ""), "after",
                     json_of_text(asked->after ? asked->after : ""), "max-depth", asked->max_depth,
                     "width", asked->width, "within", row->within);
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
    json = json_with_member(json, "asked", asked_json(row));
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
    return json_pack("[o i o o i i o o I]", code_json(opening->guess, rules.length), opening->worst,
                     total_json(opening->total), total_json(opening->min_total), opening->parts,
                     opening->largest_part, code_json(opening->class, rules.length),
                     follow_ups_json(opening, rules), (json_int_t)opening->class_size);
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

static json_t *policy_json(const ShownPolicy *shown, bool playable) {
    const Policy *policy = shown->policy;
    const Rules rules = policy->rules;
    json_t *plays = json_array();
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++)
        plays = json_with_item(plays, path_json(code_text(play->secret, rules.length).text,
                                                play->steps, play->depth, rules));
    json_t *json = json_pack("{so}", "name", json_of_text(policy->strategy));
    json = json_with_member(json, "total", total_json(policy_total(policy)));
    json = json_with_member(json, "saved", json_boolean(shown->saved));
    json = json_with_member(json, "plays", plays);
    if (playable)
        json = json_with_member(json, "moves", moves_json(policy));
    return shown->reviewed ? json_with_member(json, "losses", losses_json(&shown->review, rules))
                           : json;
}

/* The more kinds of mark the better, and then the fewer repeated symbols. */
static int example_worth(Code guess, Code secret, Reply marks, int length) {
    bool seen[MARKS] = {0};
    int variety = 0;
    for (int place = 0; place < length; place++) {
        seen[reply_mark(marks, place, length)] = true;
        variety += !earlier_copies(guess, place) + !earlier_copies(secret, place);
    }
    return (seen[MARK_ABSENT] + seen[MARK_ELSEWHERE] + seen[MARK_HIT]) * 2 * MAX_LENGTH + variety;
}

/* A step of the policy that shows the rule well, with the mark of each place unless the code is too
 * long for marks. Null if the policy needs no query. */
static json_t *example_json(const Policy *policy) {
    const int length = policy->rules.length;
    const Rules places = {length, REPLIES_PLACES};
    const Play *best = NULL;
    Step step = {0};
    int best_worth = -1;
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++)
        for (const Step *one = play->steps; one < play->steps + play->depth; one++) {
            const int worth = length > MAX_PLACES
                                  ? one->guess != play->secret
                                  : example_worth(one->guess, play->secret,
                                                  score(one->guess, play->secret, places), length);
            if (worth > best_worth) {
                best_worth = worth;
                best = play;
                step = *one;
            }
        }
    if (!best)
        return json_null();
    ShortText marks = {""};
    if (length <= MAX_PLACES)
        marks = reply_text(score(step.guess, best->secret, places), places);
    return json_pack("{so so ss ss}", "secret", code_json(best->secret, length), "guess",
                     code_json(step.guess, length), "reply",
                     reply_text(step.reply, policy->rules).text, "marks", marks.text);
}

/* Why the page follows only the policies that it has, or NULL if it gets the engine. */
static const char *why_unplayable(const Results *results, const char *module) {
    if (!module[0])
        return "this hitblow was built without the engine for browsers: " HOW_TO_GET_THE_ENGINE;
    if (!results->knows_guesses)
        return "the list of guesses is not known in full: give it with --guesses";
    return fits_in_page(results->game) ? NULL
                                       : "the game has more than " MOST_PAGE_CODES_TEXT
                                         " secrets or guesses";
}

static json_t *analysis_json(const Results *results, const Reviews *reviews, const char *module) {
    const char *unplayable = why_unplayable(results, module);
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
        policies = json_with_item(policies, policy_json(&reviews->policies[i], !unplayable));

    json_t *json = json_pack("{ss}", "version", HITBLOW_VERSION);
    json = json_with_member(json, "game", game_json(&results->strategies.game, game, !unplayable));
    json = json_with_member(json, "likeliestFirst", likeliest_first_json(game));
    json = json_with_member(json, "module", json_string(unplayable ? "" : module));
    json = json_with_member(json, "unplayable", json_string(unplayable ? unplayable : ""));
    json = json_with_member(json, "example", example_json(reviews->policies[0].policy));
    json = json_with_member(json, "strategies", strategies);
    json = json_with_member(json, "openings", openings);
    json = json_with_member(json, "heuristics", heuristics);
    json = json_with_member(json, "policies", policies);
    return json_with_member(json, "unreviewed",
                            json_of_text(reviews->left_out ? reviews->left_out : ""));
}

hb_status write_report(const Output *output, const Results *results, const Reviews *reviews,
                       const char *module, hb_error *error) {
    fputs(REPORT_PAGE_HEAD, output->stream);
    if (json_write(output, analysis_json(results, reviews, module), error))
        return HB_ERROR;
    fputs(REPORT_PAGE_TAIL, output->stream);
    return output_flush(output, error);
}
