/* hitblow analyze: every opening, every strategy, and their tables. */
#include "cli/analyze/folder.h"
#include "cli/analyze/overview.h"
#include "cli/asking.h"
#include "files/output/path.h"

static const char DOC[] =
    "Value every first guess exactly, with its best follow-ups, and write the tables and the two "
    "optimal policies as CSV.\v"
    "Examples:\n"
    "  hitblow analyze\n"
    "  hitblow analyze --game mastermind --checkpoint saved\n"
    "  hitblow analyze --secrets team.csv --out team\n"
    "  hitblow analyze --first 3517 --first 0123 --all-follow-ups --out two";

static void tell_results(const Asking *asking, const Folder *folder) {
    const char *certificate = given_options()->search.certificate;
    FILE *out = path_is_dash(certificate) ? stderr : stdout;
    overview_print(out, &asking->rows.findings, asking->game);
    folder_print(out, folder);
    if (certificate && out == stdout)
        printf("\nTo check every opening without trusting the search: hitblow-check %s\n",
               certificate);
}

/* The certificate is opened after the folder, since it may lie there, and appears with its tables.
 */
static hb_status search_and_write(Asking *asking, Folder *folder, hb_error *error) {
    Request *request = &asking->request;
    folder->asked_for[HEURISTICS] = request->heuristics;
    if (folder->asked_for[ALL_FOLLOW_UPS])
        request->all_follow_ups = &folder->files[ALL_FOLLOW_UPS];
    hb_status status = folder_open(folder, asking->game, &request->openings, error);
    status = status ? status : asking_open_certificate(asking, &folder->group, error);
    status = status ? status : asking_answer(asking, error);
    status = status ? status : folder_write(folder, &asking->rows, error);
    status = folder_finish(folder, status, error);
    if (!status)
        tell_results(asking, folder);
    if (status == HB_TIMEOUT && request->certifies)
        note("a run that is cut short gives no certificate");
    if (status == HB_TIMEOUT && !asking->searching.checkpoint)
        note("nothing is written; with --checkpoint DIR, a stopped run can be resumed");
    return status;
}

hb_status command_analyze(int argc, char **argv, hb_error *error) {
    Asking asking = {.purpose = FOR_ANALYZE};
    Folder folder = {0};
    const Option options[] = {
        output_folder_option("out", "Where the tables go (default results/GAME)", &folder.path),
        flag_option("all-follow-ups",
                    "Also write a row for every second guess; over 10 million need --force",
                    &folder.asked_for[ALL_FOLLOW_UPS]),
        {0}};
    if (asking_parse(&asking, DOC, options, (Operands){0}, argc, argv, error))
        return HB_ERROR;
    if (given_options()->search.guess && !folder.path)
        return FAIL(error, "--first needs --out, to keep a partial analysis from the full one");
    hb_status status = asking_read(&asking, NULL, error);
    status = status ? status : search_and_write(&asking, &folder, error);
    asking_clear(&asking);
    return status;
}
