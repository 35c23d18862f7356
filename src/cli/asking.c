#include "cli/asking.h"

#include "files/tables/follow_up_rows.h"

hb_status asking_parse(Asking *asking, const char *doc, const Option *options, Operands operands,
                       int argc, char **argv, hb_error *error) {
    const Syntax syntax = {doc,
                           options,
                           {library_group(NULL, asking->purpose), game_group(&asking->game_options),
                            search_group(&asking->searching)},
                           operands};
    if (parse_arguments(syntax, argc, argv, error))
        return HB_ERROR;
    const char *certificate = given_options()->search.certificate;
    return certificate ? reserve_output("--certificate", certificate, &CERTIFICATE_KIND, error)
                       : HB_OK;
}

static void note_position(const Request *request) {
    static const char COUNTING[] = "the figures count only the queries still to come";
    const SecretsLeft left = request->left;
    const CodeName lowest = game_code_name(request->game, left.lowest);
    if (left.over)
        note("the game is over: the secret is %s", lowest.text);
    else if (left.count == 1)
        note("only %s is left; %s", lowest.text, COUNTING);
    else
        note("%d secrets are left; %s", left.count, COUNTING);
}

hb_status asking_read(Asking *asking, const char *reviewed, hb_error *error) {
    const GameOptions *options = &asking->game_options;
    const hb_status status =
        reviewed ? load_verified_policy(options, reviewed, &asking->game, &asking->reviewed, error)
                 : game_from_options(options, &asking->game, error);
    if (status)
        return status;
    /* On a command line, replies that no secret fits are a mistake, and not an answer. */
    if (request_read(asking->purpose, asking->game, (Steps){0}, &given_options()->search,
                     &asking->request, error))
        return HB_ERROR;
    asking->request.reviewed = asking->reviewed;
    if (asking->request.after.count)
        note_position(&asking->request);
    searching_catch_signals(&asking->searching);
    return HB_OK;
}

hb_status asking_open_certificate(Asking *asking, OutputGroup *group, hb_error *error) {
    Certificate *certificate = &asking->request.certificate;
    if (!asking->request.certifies)
        return HB_OK;
    if (certificate_prepare(&asking->searching.options, certificate, error))
        return HB_ERROR;
    return open_reserved(group, given_options()->search.certificate, &certificate->output, error);
}

/* So that a mistake does not fill the disk. */
static hb_status check_all_follow_ups(const Asking *asking, hb_error *error) {
    enum { MAX_UNFORCED_ROWS = 10000000 };
    long long rows = 0;
    const hb_status status = analyser_count_all_follow_ups(asking->searching.analyser,
                                                           &asking->request.openings, &rows, error);
    if (status || rows <= MAX_UNFORCED_ROWS)
        return status;
    note("all_follow_ups.csv will have %lld rows (%lld million), about %.1f GB", rows,
         (rows + 500000) / 1000000, (double)rows * (double)follow_up_row_size(asking->game) / 1e9);
    return outputs_are_forced()
               ? HB_OK
               : FAIL(error, "give --force to write it, or %s--first for fewer openings",
                      asking->request.openings.classes ? "" : "--classes or ");
}

hb_status asking_answer(Asking *asking, hb_error *error) {
    Searching *searching = &asking->searching;
    hb_status status = searching_open(searching, asking->game, error);
    if (!status && asking->request.all_follow_ups)
        status = check_all_follow_ups(asking, error);
    status = status ? status
                    : request_answer(&asking->request, searching->analyser, &asking->rows, error);
    return searching_close(searching, status, error);
}

void asking_clear(Asking *asking) {
    rows_clear(&asking->rows);
    request_clear(&asking->request);
    policy_free(asking->reviewed);
    game_free(asking->game);
}
