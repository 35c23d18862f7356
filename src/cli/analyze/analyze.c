/* hitblow analyze: every opening, every strategy, and their tables. */
#include <stdlib.h>
#include <string.h>

#include "cli/analyze/folder.h"
#include "cli/analyze/overview.h"
#include "cli/searching.h"
#include "engine/proof/certificate.h"
#include "files/output/path.h"
#include "files/tables/table_write.h"

enum { MAX_UNFORCED_ROWS = 10000000 };

typedef struct {
    GameOptions game;
    Searching searching;
    Folder folder;
    Words firsts;
    bool ties;
    const char *certificate_path;
    Certificate certificate;
} Arguments;

static const char DOC[] =
    "Value every first guess exactly, with its best follow-ups, and write the tables and the two "
    "optimal policies as CSV.\v"
    "Examples:\n"
    "  hitblow analyze\n"
    "  hitblow analyze --game mastermind --checkpoint saved\n"
    "  hitblow analyze --secrets team.csv --out team\n"
    "  hitblow analyze --first 3517 --first 0123 --all-follow-ups --out two";

static hb_status parse(int argc, char **argv, Arguments *arguments, hb_error *error) {
    Folder *folder = &arguments->folder;
    const Option options[] = {
        output_folder_option("out", "Where the tables go (default results/GAME)", &folder->path),
        repeated_option("first", "CODE", "Value only this opening; repeatable; needs --out",
                        &arguments->firsts),
        flag_option("all-follow-ups",
                    "Also write a row for every second guess; over 10 million need --force",
                    &folder->asked_for[ALL_FOLLOW_UPS_FILE]),
        flag_option("heuristics", "Also value each heuristic after each opening",
                    &folder->asked_for[HEURISTICS_FILE]),
        flag_option("ties", "Count the second guesses that tie for best", &arguments->ties),
        output_option("certificate", "FILE",
                      "Write a proof of first_guesses.csv, for hitblow-check",
                      &arguments->certificate_path, &CERTIFICATE_KIND),
        {0}};
    const Syntax syntax = {
        DOC, options, {game_group(&arguments->game), search_group(&arguments->searching)}, {0}};
    if (parse_arguments(syntax, argc, argv, error))
        return HB_ERROR;
    if (arguments->firsts.count && !folder->path)
        return FAIL(error, "--first needs --out, to keep a partial analysis from the full one");
    return HB_OK;
}

/* Leaves the codes in `firsts`, sorted and without repeats. */
static hb_status request_openings(const Arguments *arguments, const Game *game, Code *firsts,
                                  OpeningsRequest *request, hb_error *error) {
    for (int i = 0; i < arguments->firsts.count; i++)
        if (game_parse_guess(game, arguments->firsts.items[i], &firsts[i], error))
            return HB_ERROR;
    CodeList list = {firsts, arguments->firsts.count, game->rules.length};
    code_list_sort(&list);
    *request = (OpeningsRequest){.firsts = list.count ? firsts : NULL,
                                 .first_count = list.count,
                                 .follow_ups = true,
                                 .ties = arguments->ties};
    return HB_OK;
}

static size_t typical_row_size(const Game *game) {
    return strlen(game->name.secrets) + strlen(game->name.guesses) + strlen(goal_name(game->goal)) +
           2 * strlen(game_code_name(game, game->guesses[game->guess_count / 2]).text) +
           strlen(alphabet_text(&game->name.alphabet).text) +
           strlen("'','','','','0H0B',10,'',4,40,4.0000\n");
}

static hb_status check_size(Analyser *analyser, const Game *game, const OpeningsRequest *request,
                            hb_error *error) {
    long long rows = 0;
    hb_status status = analyser_count_all_follow_ups(analyser, request, &rows, error);
    if (status || rows <= MAX_UNFORCED_ROWS)
        return status;
    note("all_follow_ups.csv will have %lld rows (%lld million), about %.1f GB", rows,
         (rows + 500000) / 1000000, (double)rows * (double)typical_row_size(game) / 1e9);
    return outputs_are_forced()
               ? HB_OK
               : FAIL(error, "give --force to write it, or --first for fewer openings");
}

static hb_status stream_all_follow_ups(Analyser *analyser, const Game *game,
                                       const Openings *openings, const Output *output,
                                       hb_error *error) {
    FollowUpWriter writer;
    if (follow_up_writer_start(&writer, output, game, error))
        return HB_ERROR;
    return analyser_all_follow_ups(analyser, openings, follow_up_writer_add, &writer, error);
}

static hb_status search(Arguments *arguments, const Game *game, const OpeningsRequest *request,
                        Findings *findings, hb_error *error) {
    Searching *searching = &arguments->searching;
    const Folder *folder = &arguments->folder;
    hb_status status = searching_open(searching, game, error);
    if (!status && folder->asked_for[ALL_FOLLOW_UPS_FILE])
        status = check_size(searching->analyser, game, request, error);
    if (!status)
        status = findings_search(searching->analyser, game, request, findings, error);
    if (!status && folder->asked_for[HEURISTICS_FILE])
        status = analyser_heuristics(searching->analyser, request, &findings->heuristics, error);
    if (!status && arguments->certificate_path)
        status = certify_openings(searching->analyser, &arguments->certificate, &findings->openings,
                                  error);
    if (!status && folder->asked_for[ALL_FOLLOW_UPS_FILE])
        status = stream_all_follow_ups(searching->analyser, game, &findings->openings,
                                       &folder->files[ALL_FOLLOW_UPS_FILE], error);
    return searching_close(searching, status, error);
}

/* After the folder, in which it may lie, and with whose tables it appears. */
static hb_status open_certificate(Arguments *arguments, hb_error *error) {
    Certificate *certificate = &arguments->certificate;
    if (certificate_prepare(&arguments->searching.options, certificate, error))
        return HB_ERROR;
    return open_reserved(&arguments->folder.group, arguments->certificate_path,
                         &certificate->output, error);
}

static void tell_results(const Arguments *arguments, const Game *game, const Findings *findings) {
    const char *certificate = arguments->certificate_path;
    FILE *out = path_is_dash(certificate) ? stderr : stdout;
    overview_print(out, findings, game);
    folder_print(out, &arguments->folder);
    if (certificate && out == stdout)
        printf("\nTo check every opening without trusting the search: hitblow-check %s\n",
               certificate);
}

static hb_status search_and_write(Arguments *arguments, const Game *game,
                                  const OpeningsRequest *request, hb_error *error) {
    Folder *folder = &arguments->folder;
    Findings findings = {0};
    searching_catch_signals(&arguments->searching);
    hb_status status = folder_open(folder, game, request, error);
    if (!status && arguments->certificate_path)
        status = open_certificate(arguments, error);
    if (!status)
        status = search(arguments, game, request, &findings, error);
    if (!status)
        status = folder_write(folder, game, &findings, error);
    status = folder_finish(folder, status, error);
    if (!status)
        tell_results(arguments, game, &findings);
    if (status == HB_TIMEOUT && arguments->certificate_path)
        note("a run that is cut short gives no certificate");
    if (status == HB_TIMEOUT && !arguments->searching.checkpoint)
        note("nothing is written; with --checkpoint DIR, a stopped run can be resumed");
    findings_clear(&findings);
    return status;
}

hb_status command_analyze(int argc, char **argv, hb_error *error) {
    Arguments arguments = {0};
    Code *firsts = calloc(argc, sizeof(Code));
    Game *game = NULL;
    OpeningsRequest request;
    hb_status status = firsts ? parse(argc, argv, &arguments, error) : OUT_OF_MEMORY(error);
    if (!status)
        status = game_from_options(&arguments.game, &game, error);
    if (!status)
        status = request_openings(&arguments, game, firsts, &request, error);
    if (!status)
        status = search_and_write(&arguments, game, &request, error);
    game_free(game);
    free(firsts);
    free(arguments.firsts.items);
    return status;
}
