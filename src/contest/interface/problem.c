/* The part of hitblow.h that is for contests. Like library/interface/, this folder goes only into
 * the shared library. */
#include <string.h>

#include "contest/source/interactor.h"
#include "contest/source/submission.h"
#include "engine/policy/hardest.h"
#include "files/tables/game_difference.h"
#include "library/interface/interface.h"

static hb_status read_options(const hb_problem_options *given, const Game *game, Problem *problem,
                              Source *source, hb_error *error) {
    *problem = (Problem){.max_queries = given->max_queries};
    if (given->max_queries < 0 || given->max_queries > MAX_CODES)
        return FAIL(error, "--max-queries takes a number from 1 to %d", MAX_CODES);
    if (!(given->timeout >= 0))
        return FAIL(error, "--timeout takes a positive number of seconds");
    if (given->protocol && protocol_parse(given->protocol, &problem->protocol, error))
        return HB_ERROR;
    problem_complete(problem, game->goal, false);
    const char *language = given->language ? given->language : "c";
    source->language = strcmp(language, "python") == 0 ? &PYTHON_LANGUAGE : &C_LANGUAGE;
    if (source->language == &C_LANGUAGE && strcmp(language, "c") != 0)
        return FAIL(error, "--language takes c or python, not '%.40s'", language);
    return HB_OK;
}

static const hb_problem_options DEFAULTS = {0};

hb_status hb_policy_embed(const hb_policy *policy, const hb_problem_options *options, char **text,
                          hb_error *error) {
    MemoryOutput memory;
    hb_status status = memory_output_open(&memory, error);
    Source source = {.out = memory.output.stream};
    Submission submission = {.game = policy->game->game};
    status = status ? status : policy_from_the_start(policy, "embedded", &submission.policy, error);
    status = status ? status
                    : read_options(options ? options : &DEFAULTS, submission.game,
                                   &submission.problem, &source, error);
    status = status ? status : submission_check(&submission, error);
    status = status ? status : submission_write(&source, &submission, error);
    return text_hand_over(&memory, status, text, error);
}

hb_status hb_game_interactor(const hb_game *game, const hb_problem_options *options, char **text,
                             hb_error *error) {
    options = options ? options : &DEFAULTS;
    MemoryOutput memory;
    hb_status status = memory_output_open(&memory, error);
    Source source = {.out = memory.output.stream};
    Problem problem;
    status = status ? status : read_options(options, game->game, &problem, &source, error);
    status =
        status ? status : interactor_write(&source, game->game, &problem, options->timeout, error);
    return text_hand_over(&memory, status, text, error);
}

static hb_status collect(const hb_policy *const *policies, int count, const Policy **collected,
                         hb_error *error) {
    for (int i = 0; i < count; i++) {
        if (policy_from_the_start(policies[i], "compared", &collected[i], error))
            return HB_ERROR;
        const GameDifference differs =
            game_difference(&collected[i]->game, &collected[0]->game,
                            GUESSES_ASPECT | ALPHABET_ASPECT | WEIGHTS_ASPECT);
        if (differs.aspect)
            return FAIL(error, "cannot compare different %s: one policy has %s, and another %s",
                        differs.plural, differs.one, differs.other);
    }
    return HB_OK;
}

static hb_status fill_limit(hb_limit *limit, const hb_policy *const *policies, int count,
                            int queries, hb_error *error) {
    const Policy **collected = result_add(limit, count, sizeof(const Policy *));
    int *chosen = result_add(limit, count, sizeof *chosen);
    int *over = result_add(limit, count, sizeof *over);
    const char **secrets = result_add(limit, count, sizeof *secrets);
    if (result_check(limit, error) || collect(policies, count, collected, error))
        return HB_ERROR;
    *limit = (hb_limit){hardest_secrets(collected, count, queries, chosen), secrets, over};
    for (int i = 0; i < limit->count && i < count; i++)
        secrets[i] =
            result_code(limit, policies[0]->game->game, collected[0]->plays[chosen[i]].secret);
    for (int i = 0; i < count; i++)
        for (int secret = 0; secret < collected[i]->count; secret++)
            over[i] += collected[i]->plays[secret].depth > queries;
    return limit->count < 0 ? OUT_OF_MEMORY(error) : HB_OK;
}

hb_status hb_policies_limit(const hb_policy *const *policies, int queries, hb_limit **limit,
                            hb_error *error) {
    int count = 0;
    while (policies[count])
        count++;
    hb_limit *made = result_create(sizeof *made, NULL, NULL);
    hb_status status =
        made ? fill_limit(made, policies, count, queries, error) : OUT_OF_MEMORY(error);
    *limit = result_hand_over(made, &status, error);
    return status;
}
