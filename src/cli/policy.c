/* hitblow policy: one policy, by any strategy. */
#include <stdlib.h>

#include "cli/asking.h"
#include "files/output/path.h"

static const char DOC[] = "Build one policy and print its figures.\v"
                          "Strategies:\n"
                          "  optimal-worst     least worst case; among those, least total\n"
                          "  optimal-average   least total; among those, least worst case\n"
                          "  least-worst       least worst case, whatever the total\n"
                          "  most-within       most secrets finished in --within N queries\n"
                          "  fixed             shortest list of guesses that needs no adapting\n"
                          "  minimax           smallest largest part (Knuth)\n"
                          "  expected-size     smallest sum of squared part sizes\n"
                          "  entropy           largest entropy of the parts\n"
                          "  most-parts        most parts\n"
                          "  first-possible    the lowest secret still possible\n"
                          "  random-possible   any secret still possible, drawn by --seed N\n"
                          "  sampled-minimax   the usual contest shortcut (birthday only)\n"
                          "\n"
                          "Examples:\n"
                          "  hitblow policy --game mastermind --strategy optimal-average\n"
                          "  hitblow policy --secrets words.txt --goal hit --out words.csv\n"
                          "  hitblow policy --game mastermind --length 5 --width 4\n"
                          "  hitblow policy --game dates --time-limit 60 --checkpoint saved\n"
                          "  hitblow policy --first 0123 --then 4567\n"
                          "  hitblow policy --after 3517=0H1B\n"
                          "  hitblow policy --strategy most-within --within 3\n"
                          "  hitblow policy --certificate birthday.proof";

static void note_bound(const PolicyResult *result, int max_depth) {
    if (result->policy)
        note("this is the best policy so far, and is not proven");
    else if (result->too_deep.worst)
        note("no policy within %d was found, nor ruled out: the shallowest has worst %d and total "
             "%lld",
             max_depth, result->too_deep.worst, result->too_deep.total);
    else
        note("no policy was found");
    if (result->most_found != NO_BOUND)
        note("proven upper bound: found at most %lld", result->most_found);
    else if (result->least_worst && result->lower_bound != NO_BOUND)
        note("proven lower bound: worst at least %d, and at that worst, total at least %lld",
             result->least_worst, result->lower_bound);
    else if (result->least_worst)
        note("proven lower bound: worst at least %d", result->least_worst);
    else if (result->lower_bound != NO_BOUND)
        note("proven lower bound: total at least %lld", result->lower_bound);
}

/* The list is read off the longest play. That has every guess of it, except forced ones that
 * come after all secrets are told apart. */
static void note_list(const Game *game, const Policy *policy) {
    const Play *longest = policy->plays;
    for (const Play *play = longest; play < policy->plays + policy->count; play++)
        longest = play->depth > longest->depth ? play : longest;
    char *text = NULL;
    size_t size = 0;
    FILE *list = open_memstream(&text, &size);
    if (!list)
        return;
    for (int step = 0; step < longest->depth - (game->goal == GOAL_HIT); step++)
        fprintf(list, " %s", game_code_name(game, longest->steps[step].guess).text);
    if (fclose(list) == 0 && size)
        note("the list is%s", text);
    free(text);
}

/* The certificate is in a group of its own, because either file may come without the other. */
static hb_status answer_and_certify(Asking *asking, hb_error *error) {
    OutputGroup group = {0};
    hb_status status = asking_open_certificate(asking, &group, error);
    status = status ? status : asking_answer(asking, error);
    const hb_status proof = asking->rows.certified ? HB_OK : HB_NO;
    return output_finish(&group, proof, error) == proof ? status : HB_ERROR;
}

/* A search that is cut short, by its time limit or by a signal, still gives the policy so far. */
static hb_status search_and_write(Asking *asking, const char *out, TableFormat format,
                                  hb_error *error) {
    const PolicyRequest *request = &asking->request.policy;
    const Rows *rows = &asking->rows;
    OutputGroup group = {0};
    Output file;
    hb_status status = out ? open_reserved(&group, out, &file, error) : HB_OK;
    status = status ? status : answer_and_certify(asking, error);

    hb_status written = asking_has_rows(asking, status) ? HB_OK : status;
    if (!written && out)
        written = rows_write(rows, POLICY, &file, error);
    written = output_finish(&group, written, error);
    const bool piped = path_is_dash(out) || path_is_dash(given_options()->search.certificate);
    const Output screen = table_output(piped ? stderr : stdout, format);
    written = written ? written : rows_write(rows, STRATEGIES, &screen, error);
    if (!written && rows->result.policy && request->strategy == FIXED)
        note_list(asking->game, rows->result.policy);
    if (status == HB_TIMEOUT && !rows->finished)
        note_bound(&rows->result, request->max_depth);
    if (status == HB_TIMEOUT && asking->request.certifies)
        note("a run that is cut short gives no certificate");
    return written ? written : status;
}

hb_status command_policy(int argc, char **argv, hb_error *error) {
    Asking asking = {.purpose = FOR_POLICY};
    const char *out = NULL;
    TableFormat format = FORMAT_AUTOMATIC;
    const Option options[] = {output_option("out", "FILE.csv",
                                            "Write the policy, a row for each secret", &out,
                                            &POLICY_KIND),
                              format_option(&format),
                              {0}};
    if (asking_parse(&asking, DOC, options, (Operands){0}, argc, argv, error))
        return HB_ERROR;
    if (out && given_options()->search.after)
        return FAIL(
            error,
            "--out cannot go with --after: only a policy from the start of its game can be saved");
    hb_status status = asking_read(&asking, NULL, error);
    status = status ? status : search_and_write(&asking, out, format, error);
    asking_clear(&asking);
    return status;
}
