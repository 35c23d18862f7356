#include "engine/analyser/analyser.h"
#include "engine/search/value.h"

hb_status request_check(const PolicyRequest *request, const Game *game, hb_error *error) {
    if (request->max_depth < 0 || request->width < 0 || request->within < 0)
        return FAIL(error, "--max-depth, --width and --within cannot be negative");
    if (request->width && !strategy_is_exact(request->strategy))
        return FAIL(error, "--width narrows an exact search, but %s is %s",
                    strategy_name(request->strategy),
                    request->strategy == FIXED ? "found without one" : "a heuristic");
    if (request->strategy == MOST_WITHIN && !request->within)
        return FAIL(error, "--strategy most-within needs --within N, the number of queries");
    if (request->strategy != MOST_WITHIN && request->within)
        return FAIL(error, "--within goes with --strategy most-within; to hold every secret to "
                           "N queries, give --max-depth");
    return strategy_check(request->strategy, game, error);
}

/* A secret is late by how much of the cap is left, so most-within needs one. No best policy needs
 * more queries than there are secrets, beyond those that are forced. */
int request_cap(const PolicyRequest *request, const Game *game) {
    const int asked = request->max_depth ? min_int(request->max_depth, UNCAPPED) : UNCAPPED;
    const int enough = game->secret_count + forced_count(request_forced(request));
    return request->within ? min_int(asked, min_int(enough, MAX_CAP)) : asked;
}
