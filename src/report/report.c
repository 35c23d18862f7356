/* Writes the analysis as JSON between the halves of the page; page/analysis.js unpacks it. The long
 * tables are packed into arrays and strings, which a browser parses fast. */
#include "report/report.h"

#include <string.h>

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

/* With every '<' escaped, no label can end the script element that holds it. */
static void write_string(FILE *out, const char *text) {
    fputc('"', out);
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        if (*byte < ' ' || strchr("\"\\<", *byte))
            fprintf(out, "\\u%04x", *byte);
        else
            fputc(*byte, out);
    fputc('"', out);
}

static void write_game(FILE *out, const Summary *row, DateOrder dates) {
    static const char *const DATES[] = {
        [NOT_DATES] = "", [MONTH_FIRST] = "MMDD", [DAY_FIRST] = "DDMM"};
    fputs("{\"name\":", out);
    write_string(out, row->game.secrets);
    fputs(",\"guesses\":", out);
    write_string(out, row->game.guesses);
    fprintf(out, ",\"goal\":\"%s\",\"length\":%d,\"symbols\":%d,\"secrets\":%d,\"dates\":\"%s\"}",
            goal_name(row->game.goal), row->length, row->symbols, row->secrets, DATES[dates]);
}

static void write_strategy(FILE *out, const Summary *row) {
    fputs("\n{\"name\":", out);
    write_string(out, row->strategy);
    fprintf(out, ",\"firstGuess\":\"%s\",\"worst\":%d,\"total\":%lld,\"proven\":%s,\"atDepth\":[",
            code_text(row->first_guess, row->length).text, row->worst, row->total,
            boolean(row->proven));
    for (int depth = 0; depth <= row->worst; depth++)
        fprintf(out, "%s%d", comma(depth), row->at_depth[depth]);
    fputs("]}", out);
}

static void write_opening(FILE *out, const Opening *opening, Rules rules) {
    const int length = rules.length;
    fprintf(out, "\n[\"%s\",%d,%lld,%lld,%d,%d,\"%s\",\"", code_text(opening->guess, length).text,
            opening->worst, opening->total, opening->min_total, opening->parts,
            opening->largest_part, code_text(opening->class, length).text);
    for (int i = 0; opening->follow_ups && i < opening->parts; i++) {
        const FollowUp *row = &opening->follow_ups[i];
        fprintf(out, "%s%s,%d,%s,%d,%lld", i ? ";" : "", reply_text(row->reply, rules).text,
                row->secrets, code_text(row->follow_up, length).text, row->worst, row->total);
    }
    fputs("\"]", out);
}

static void write_tree(FILE *out, const Policy *policy, bool proven) {
    fputs("\n{\"name\":", out);
    write_string(out, policy->strategy);
    fprintf(out, ",\"proven\":%s,\"plays\":[", boolean(proven));
    for (int i = 0; i < policy->count; i++) {
        const Play *play = &policy->plays[i];
        fprintf(out, "%s\n\"%s", comma(i), code_text(play->secret, policy->rules.length).text);
        for (int k = 0; k < play->depth; k++)
            fprintf(out, " %s %s", code_text(play->steps[k].guess, policy->rules.length).text,
                    reply_text(play->steps[k].reply, policy->rules).text);
        fputc('"', out);
    }
    fputs("]}", out);
}

static void write_analysis(FILE *out, const Results *results) {
    const Table *strategies = &results->strategies;
    const Openings *openings = &results->first_guesses.openings;
    fputs("{\"version\":\"" HITBLOW_VERSION "\",\"game\":", out);
    write_game(out, strategies->strategies, results->dates);
    fputs(",\n\"strategies\":[", out);
    for (int i = 0; i < strategies->strategy_count; i++) {
        fputs(comma(i), out);
        write_strategy(out, &strategies->strategies[i]);
    }
    fputs("],\n\"openings\":[", out);
    for (int i = 0; i < openings->count; i++) {
        fputs(comma(i), out);
        write_opening(out, &openings->rows[i], results->policies[0].policy->rules);
    }
    fputs("],\n\"policies\":[", out);
    for (int i = 0; i < results->policy_count; i++) {
        const Policy *policy = results->policies[i].policy;
        const Summary *row = results_row_named(results, policy->strategy);
        fputs(comma(i), out);
        write_tree(out, policy, row && row->proven);
    }
    fputs("]}", out);
}

hb_status write_report(const Output *output, const Results *results, hb_error *error) {
    fputs(REPORT_PAGE_HEAD, output->stream);
    write_analysis(output->stream, results);
    fputs(REPORT_PAGE_TAIL, output->stream);
    return output_flush(output, error);
}
