/* hitblow policy: one policy, by any strategy. */
#include <limits.h>
#include <stdlib.h>

#include "cli/searching.h"
#include "cli/tables.h"
#include "engine/proof/certificate.h"
#include "files/output/path.h"

typedef struct {
    GameOptions game;
    Searching searching;
    TableFormat format;
    PolicyRequest request;
    const char *first;
    Words then;
    const char *out;
    const char *certificate_path;
} Arguments;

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
                          "  sampled-minimax   the usual contest shortcut (birthday only)\n"
                          "\n"
                          "Examples:\n"
                          "  hitblow policy --game mastermind --strategy optimal-average\n"
                          "  hitblow policy --secrets words.txt --goal hit --out words.csv\n"
                          "  hitblow policy --game mastermind --length 5 --width 4\n"
                          "  hitblow policy --game dates --time-limit 60 --checkpoint saved\n"
                          "  hitblow policy --first 0123 --then 4567\n"
                          "  hitblow policy --strategy most-within --within 3\n"
                          "  hitblow policy --certificate birthday.proof";

static hb_status take_strategy(const Option *option, const char *text, hb_error *error) {
    return strategy_parse(text, option->target, error);
}

static hb_status parse(int argc, char **argv, Arguments *arguments, hb_error *error) {
    PolicyRequest *request = &arguments->request;
    const Option options[] = {
        custom_option("strategy", "NAME", "How to choose guesses (default optimal-worst)",
                      take_strategy, &request->strategy),
        text_option("first", "CODE", "Open with this guess", &arguments->first),
        repeated_option("then", "CODE", "Play this next, whatever the replies (repeatable)",
                        &arguments->then),
        integer_option("within", "N", "The queries that most-within counts", &request->within, 1,
                       MAX_CODES),
        integer_option("max-depth", "N", "Allow no secret more than N queries", &request->max_depth,
                       1, MAX_CODES),
        integer_option("width", "N", "Try only the N likeliest guesses at each position",
                       &request->width, 1, INT_MAX),
        output_option("out", "FILE.csv", "Write the policy, a row for each secret", &arguments->out,
                      &POLICY_KIND),
        output_option("certificate", "FILE", "Write a proof of the result, for hitblow-check",
                      &arguments->certificate_path, &CERTIFICATE_KIND),
        format_option(&arguments->format),
        {0}};
    const Syntax syntax = {
        DOC, options, {game_group(&arguments->game), search_group(&arguments->searching)}, {0}};
    if (parse_arguments(syntax, argc, argv, error))
        return HB_ERROR;
    if (arguments->certificate_path && strategy_is_heuristic(request->strategy))
        return FAIL(error, "%s is a heuristic, so it has no certificate: choose an exact strategy",
                    strategy_name(request->strategy));
    if (arguments->certificate_path && request->strategy == FIXED)
        return FAIL(error,
                    "--strategy fixed has no --certificate; one for least-worst under --goal "
                    "identify shows that no list is shorter than its worst");
    if (request->width && arguments->certificate_path)
        return FAIL(error, "a search with --width proves nothing, so it has no certificate");
    return HB_OK;
}

/* The certificate is in a group of its own, because either file may come without the other. */
typedef struct {
    OutputGroup group;
    Certificate certificate;
    hb_status status; /* HB_OK once it is whole */
    bool begun;       /* so the search had finished */
} Proving;

static hb_status proving_open(Arguments *arguments, Proving *proving, hb_error *error) {
    Certificate *certificate = &proving->certificate;
    if (certificate_prepare(&arguments->searching.options, certificate, error))
        return HB_ERROR;
    return open_reserved(&proving->group, arguments->certificate_path, &certificate->output, error);
}

static hb_status search(Arguments *arguments, const Game *game, PolicyResult *result,
                        Proving *proving, hb_error *error) {
    Searching *searching = &arguments->searching;
    hb_status status = searching_open(searching, game, error);
    if (!status)
        status = analyser_policy(searching->analyser, &arguments->request, result, error);
    proving->begun = arguments->certificate_path && (!status || status == HB_NO);
    if (proving->begun) {
        proving->status =
            certify_policy(searching->analyser, &proving->certificate, &arguments->request,
                           status ? NULL : result->policy, error);
        status = proving->status ? proving->status : status;
    }
    return searching_close(searching, status, error);
}

static hb_status print_row(Output output, const Game *game, const PolicyRequest *request,
                           const PolicyResult *result, hb_error *error) {
    Summary row;
    hb_status status = request_summarise(game, request, result, &row, error);
    status = status ? status : write_strategies(&output, &row, 1, error);
    summary_clear(&row);
    return status;
}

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

/* Some secret needs all of a list, but for any forced guesses that come too late. */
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

/* A search that is cut short, by its time limit or by a signal, still gives the policy so far. */
static hb_status search_and_write(Arguments *arguments, const Game *game, hb_error *error) {
    OutputGroup group = {0};
    Output file;
    PolicyResult result = {.lower_bound = NO_BOUND, .most_found = NO_BOUND};
    Proving proving = {.status = HB_TIMEOUT};
    searching_catch_signals(&arguments->searching);
    hb_status status = arguments->out ? open_reserved(&group, arguments->out, &file, error) : HB_OK;
    if (!status && arguments->certificate_path)
        status = proving_open(arguments, &proving, error);
    if (!status)
        status = search(arguments, game, &result, &proving, error);
    if (output_finish(&proving.group, proving.status, error) != proving.status)
        status = HB_ERROR;
    const bool cut_short = status == HB_TIMEOUT;

    hb_status written = cut_short && result.policy ? HB_OK : status;
    if (!written && arguments->out)
        written = write_policy(&file, result.policy, error);
    written = output_finish(&group, written, error);
    const bool piped = path_is_dash(arguments->out) || path_is_dash(arguments->certificate_path);
    if (!written)
        written = print_row(table_output(piped ? stderr : stdout, arguments->format), game,
                            &arguments->request, &result, error);
    if (!written && result.policy && arguments->request.strategy == FIXED)
        note_list(game, result.policy);
    if (cut_short && !proving.begun)
        note_bound(&result, arguments->request.max_depth);
    if (cut_short && arguments->certificate_path)
        note("a run that is cut short gives no certificate");
    policy_free(result.policy);
    return written ? written : status;
}

hb_status command_policy(int argc, char **argv, hb_error *error) {
    Arguments arguments = {.request = {.strategy = OPTIMAL_WORST, .first = NO_CODE}};
    PolicyRequest *request = &arguments.request;
    Game *game = NULL;
    Forced forced = {.first = NO_CODE};
    hb_status status = parse(argc, argv, &arguments, error);
    status = status ? status : game_from_options(&arguments.game, &game, error);
    status = status ? status
                    : forced_parse(game, arguments.first, arguments.then.items,
                                   arguments.then.count, &forced, error);
    request->first = forced.first;
    request->then = forced.then;
    status = status ? status : request_check(request, game, error);
    status = status ? status : search_and_write(&arguments, game, error);
    forced_clear(&forced);
    free(arguments.then.items);
    game_free(game);
    return status;
}
