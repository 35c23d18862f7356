#include "heuristics.h"

hb_status play_heuristic(const Game *game, Strategy strategy, Code first, int threads,
                         const Stop *stop, Policy **policy, hb_error *error) {
    const AnalyserOptions options = {.threads = threads, .stop = *stop};
    const PolicyRequest request = {strategy, .first = first};
    Analyser *analyser = NULL;
    PolicyResult result = {0};
    hb_status status = analyser_create(game, &options, &analyser, error);
    status = status ? status : analyser_policy(analyser, &request, &result, error);
    analyser_free(analyser);
    *policy = result.policy;
    return status;
}
