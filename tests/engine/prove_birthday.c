/* Proves the birthday game with nothing but the engine, so that it runs wherever that builds.
 * Usage: prove_birthday [KERNEL], which must be the one that the engine chooses by itself. */
#include <stdio.h>
#include <string.h>

#include "engine/analyser/analyser.h"

/* As in results/birthday. */
enum { WORST = 4, TOTAL = 370, OPENINGS = 5040, BEST_OPENINGS = 12 };
static const char OPENING[] = "3517";

static hb_status prove_policy(const Game *game, Analyser *analyser, hb_error *error) {
    PolicyResult result;
    Summary summary = {0};
    const PolicyRequest request = {OPTIMAL_WORST, .first = NO_CODE};
    hb_status status = analyser_policy(analyser, &request, &result, error);
    status = status ? status : request_summarise(game, &request, &result, &summary, error);
    if (!status && !(summary.proven && summary.worst == WORST && summary.total == TOTAL &&
                     strcmp(game_code_name(game, summary.first_guess).text, OPENING) == 0))
        status = DENY(error, "the policy opens with %s, and has worst %d, total %lld and proven %d",
                      game_code_name(game, summary.first_guess).text, summary.worst, summary.total,
                      summary.proven);
    summary_clear(&summary);
    policy_free(result.policy);
    return status;
}

static hb_status value_every_opening(Analyser *analyser, hb_error *error) {
    Openings openings;
    hb_status status = analyser_openings(analyser, &(OpeningsRequest){0}, &openings, error);
    int best = 0;
    for (int i = 0; i < openings.count; i++)
        best += openings.rows[i].worst == WORST && openings.rows[i].total == TOTAL;
    if (!status && (openings.count != OPENINGS || best != BEST_OPENINGS))
        status = DENY(error, "%d of %d openings are best", best, openings.count);
    openings_clear(&openings);
    return status;
}

static hb_status check_kernel(const Analyser *analyser, const char *expected, hb_error *error) {
    const char *kernel = analyser_statistics(analyser).kernel;
    if (expected && strcmp(kernel, expected) != 0)
        return DENY(error, "the kernel is %s, and not %s", kernel, expected);
    printf("proved worst %d and total %d on the kernel %s\n", WORST, TOTAL, kernel);
    return HB_OK;
}

int main(int count, char **arguments) {
    hb_error error;
    Game *game = NULL;
    Analyser *analyser = NULL;
    hb_status status = game_create(&(GameSpec){.preset = "birthday"}, &game, &error);
    status = status ? status : analyser_create(game, &(AnalyserOptions){0}, &analyser, &error);
    status = status ? status : prove_policy(game, analyser, &error);
    status = status ? status : value_every_opening(analyser, &error);
    status = status ? status : check_kernel(analyser, count > 1 ? arguments[1] : NULL, &error);
    if (status)
        fprintf(stderr, "%s\n", error.message);
    analyser_free(analyser);
    game_free(game);
    return (int)status;
}
