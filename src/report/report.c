/* Writes the analysis as JSON between the halves of the page; page/analysis.js unpacks it. The long
 * tables are packed into arrays and strings, which a browser parses fast. Totals are strings too,
 * since a JSON number past 2^53 would be rounded. */
#include "report/report.h"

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

static const char *comma(int index) {
    return index ? "," : "";
}

static const char *boolean(bool value) {
    return value ? "true" : "false";
}

static void write_alphabet(FILE *out, const Game *game) {
    const Alphabet *alphabet = &game->name.alphabet;
    fprintf(out, ",\"separator\":\"%s\",\"alphabet\":[", alphabet->long_names ? "-" : "");
    for (int symbol = 0; symbol < game->symbols; symbol++) {
        fprintf(out, "%s{\"name\":", comma(symbol));
        json_string(out, symbol_name(alphabet, symbol));
        if (symbol_colour(alphabet, symbol) != NO_COLOUR)
            fprintf(out, ",\"colour\":\"#%06x\"", symbol_colour(alphabet, symbol));
        fputc('}', out);
    }
    fputc(']', out);
}

static void write_game(FILE *out, const GameName *name, const Game *game) {
    static const char *const REPLIES[] = {
        [REPLIES_COUNTS] = "counts", [REPLIES_HITS] = "hits", [REPLIES_PLACES] = "places"};
    fputs("\"game\":{\"name\":", out);
    json_string(out, name->secrets);
    fputs(",\"guesses\":", out);
    json_string(out, name->guesses);
    fprintf(out,
            ",\"goal\":\"%s\",\"replies\":\"%s\",\"length\":%d,\"symbols\":%d,\"secrets\":%d,"
            "\"dates\":\"%s\",\"noLeadingZero\":%s",
            goal_name(game->goal), REPLIES[game->rules.replies], game->rules.length, game->symbols,
            game->secret_count, game->dates ? date_pattern(game->dates) : "",
            boolean(game->no_leading_zero));
    write_alphabet(out, game);
    fputs("},\n\"weights\":[", out);
    for (int i = 0; game->weights && i < game->secret_count; i++)
        fprintf(out, "%s%lld", comma(i), game->weights[i]);
    fputc(']', out);
}

static void write_strategy(FILE *out, const Summary *row) {
    fputs("\n{\"name\":", out);
    json_string(out, row->strategy);
    fprintf(out,
            ",\"firstGuess\":\"%s\",\"worst\":%d,\"total\":\"%lld\",\"lowerBound\":\"%lld\","
            "\"proven\":%s,\"atDepth\":[",
            code_text(row->first_guess, row->length).text, row->worst, row->total,
            row->lower_bound == NO_BOUND ? 0 : row->lower_bound, boolean(row->proven));
    for (int depth = 0; depth <= row->worst; depth++)
        fprintf(out, "%s%d", comma(depth), row->at_depth[depth]);
    fputs("]}", out);
}

static void write_opening(FILE *out, const Opening *opening, Rules rules) {
    const int length = rules.length;
    fprintf(out, "\n[\"%s\",%d,\"%lld\",\"%lld\",%d,%d,\"%s\",\"",
            code_text(opening->guess, length).text, opening->worst, opening->total,
            opening->min_total, opening->parts, opening->largest_part,
            code_text(opening->class, length).text);
    for (int i = 0; opening->follow_ups && i < opening->parts; i++) {
        const FollowUp *row = &opening->follow_ups[i];
        fprintf(out, "%s%s,%d,%s,%d,%lld", i ? ";" : "", reply_text(row->reply, rules).text,
                row->secrets, code_text(row->follow_up, length).text, row->worst, row->total);
    }
    fputs("\"]", out);
}

static void write_heuristic(FILE *out, const HeuristicRow *rows, int count, int length) {
    fprintf(out, "\n{\"name\":\"%s\",\"totals\":[", strategy_name(rows->strategy));
    for (int i = 0; i < count; i++)
        fprintf(out, "%s[\"%s\",\"%lld\"]", comma(i), code_text(rows[i].guess, length).text,
                rows[i].total);
    fputs("]}", out);
}

static void write_path(FILE *out, const Step *steps, int depth, Rules rules) {
    for (int k = 0; k < depth; k++)
        fprintf(out, " %s.%s", code_text(steps[k].guess, rules.length).text,
                reply_text(steps[k].reply, rules).text);
}

static void write_losses(FILE *out, const Review *review, Rules rules) {
    fputs(",\"losses\":[", out);
    for (int i = 0; i < review->count; i++) {
        const Loss *row = &review->rows[i];
        fprintf(out, "%s\n[\"", comma(i));
        write_path(out, row->history, row->depth, rules);
        fprintf(out, "\",%d,\"%s\",\"%s\",\"%lld\"]", row->secrets,
                code_text(row->guess, rules.length).text,
                code_text(row->best_guess, rules.length).text, row->loss);
    }
    fputc(']', out);
}

static void write_tree(FILE *out, const ShownPolicy *shown, const Results *results) {
    const Policy *policy = shown->policy;
    const Summary *row = results_row_named(results, policy->strategy);
    fputs("\n{\"name\":", out);
    json_string(out, policy->strategy);
    fprintf(out, ",\"total\":\"%lld\",\"proven\":%s,\"saved\":%s,\"plays\":[", policy_total(policy),
            boolean(row && row->proven), boolean(shown->saved));
    for (int i = 0; i < policy->count; i++) {
        const Play *play = &policy->plays[i];
        fprintf(out, "%s\n\"%s", comma(i), code_text(play->secret, policy->rules.length).text);
        write_path(out, play->steps, play->depth, policy->rules);
        fputc('"', out);
    }
    fputc(']', out);
    if (shown->reviewed)
        write_losses(out, &shown->review, policy->rules);
    fputc('}', out);
}

static void write_analysis(FILE *out, const Results *results, const Reviews *reviews) {
    const Table *strategies = &results->strategies;
    const Openings *openings = &results->first_guesses.openings;
    const HeuristicTable *heuristics = &results->heuristics.heuristics;
    fputs("{\"version\":\"" HITBLOW_VERSION "\",", out);
    write_game(out, &strategies->game, results->game);
    fputs(",\n\"strategies\":[", out);
    for (int i = 0; i < strategies->strategy_count; i++) {
        fputs(comma(i), out);
        write_strategy(out, &strategies->strategies[i]);
    }
    fputs("],\n\"openings\":[", out);
    for (int i = 0; i < openings->count; i++) {
        fputs(comma(i), out);
        write_opening(out, &openings->rows[i], results->game->rules);
    }
    fputs("],\n\"heuristics\":[", out);
    for (int i = 0; i < heuristics->count; i += openings->count) {
        fputs(comma(i), out);
        write_heuristic(out, &heuristics->rows[i], openings->count, strategies->length);
    }
    fputs("],\n\"policies\":[", out);
    for (int i = 0; i < reviews->count; i++) {
        fputs(comma(i), out);
        write_tree(out, &reviews->policies[i], results);
    }
    fputs("],\n\"unreviewed\":", out);
    json_string(out, reviews->left_out ? reviews->left_out : "");
    fputc('}', out);
}

hb_status write_report(const Output *output, const Results *results, const Reviews *reviews,
                       hb_error *error) {
    fputs(REPORT_PAGE_HEAD, output->stream);
    write_analysis(output->stream, results, reviews);
    fputs(REPORT_PAGE_TAIL, output->stream);
    return output_flush(output, error);
}
