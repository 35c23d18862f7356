#include <stdlib.h>
#include <string.h>

#include "engine/analyser/analyser.h"
#include "engine/search/value.h"

hb_status request_check(const PolicyRequest *request, const Game *game, hb_error *error) {
    if (request->max_depth < 0 || request->width < 0 || request->within < 0 || request->seed < 0)
        return FAIL(error, "--max-depth, --width, --within and --seed cannot be negative");
    if (request->width && !strategy_is_exact(request->strategy))
        return FAIL(error, "--width narrows an exact search, but %s is %s",
                    strategy_name(request->strategy),
                    request->strategy == FIXED ? "found without one" : "a heuristic");
    if (request->strategy == MOST_WITHIN && !request->within)
        return FAIL(error, "--strategy most-within needs --within N, the number of queries");
    if (request->strategy != MOST_WITHIN && request->within)
        return FAIL(error, "--within goes with --strategy most-within; to hold every secret to "
                           "N queries, give --max-depth");
    if (request->seed && request->strategy != RANDOM_POSSIBLE)
        return FAIL(error,
                    "--seed goes with --strategy random-possible: %s draws nothing at random",
                    strategy_name(request->strategy));
    return strategy_check(request->strategy, game, error);
}

/* A secret is late by how much of the cap is left, so most-within needs one. No best policy needs
 * more queries than there are secrets, beyond those that are forced. */
int request_cap(const PolicyRequest *request, const Game *game) {
    const int asked = request->max_depth ? min_int(request->max_depth, UNCAPPED) : UNCAPPED;
    const int enough = game->secret_count + forced_count(request_forced(request));
    return request->within ? min_int(asked, min_int(enough, MAX_CAP)) : asked;
}

/* Adds a word to a text that starts as NULL. False if out of memory. */
static bool add_word(char **text, const char *joint, const char *word) {
    const size_t used = *text ? strlen(*text) : 0;
    char *longer = realloc(*text, used + strlen(joint) + strlen(word) + 1);
    if (!longer)
        return false;
    stpcpy(stpcpy(longer + used, used ? joint : ""), word);
    *text = longer;
    return true;
}

hb_status request_summarise(const Game *game, const PolicyRequest *request,
                            const PolicyResult *result, Summary *summary, hb_error *error) {
    if (policy_summarise(result->policy, game->symbols, result->proven, summary, error))
        return HB_ERROR;
    summary->lower_bound = result->lower_bound;
    summary->within = request->within;
    summary->found = summary->weight - policy_late_weight(result->policy, request->within);
    Asked *asked = &summary->asked;
    *asked = (Asked){true,
                     request->first,
                     .max_depth = request->max_depth,
                     .width = request->width,
                     .seeded = request->strategy == RANDOM_POSSIBLE,
                     .seed = request->seed};
    bool whole = true;
    for (int i = 0; whole && i < request->then.count; i++)
        whole = add_word(&asked->then, " ", game_code_name(game, request->then.items[i]).text);
    for (int i = 0; whole && i < request->after.count; i++) {
        const Step step = request->after.items[i];
        whole = add_word(&asked->after, " ", game_code_name(game, step.guess).text) &&
                add_word(&asked->after, "=", reply_text(step.reply, game->rules).text);
    }
    return whole ? HB_OK : OUT_OF_MEMORY(error);
}
