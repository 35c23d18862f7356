#include "play/timed_policy.h"

hb_status timed_policy(const Game *game, const PolicyRequest *request, double deadline,
                       Policy **policy, hb_error *error) {
    const RunOptions options = {.stop.deadline = deadline};
    PolicyResult result = {0};
    Run *run = NULL;
    hb_status status = run_open(game, &options, &run, error);
    if (!status)
        status = run_policy(run, request, &result, error);
    *policy = result.policy;
    return run_close(run, error) ? HB_ERROR : status;
}
