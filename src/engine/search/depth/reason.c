/* A core for a person to read. It does not use the stored ones, which depend on the threads. */
#include "engine/search/depth/families.h"
#include "engine/search/depth/shrink.h"

Reason find_reason(Worker *worker, const Position *position, int cap) {
    Reason reason = {0};
    if (worker->search->game->restriction == ONLY_POSSIBLE)
        return reason;
    Row family_rows[MAX_SYMBOLS];
    const int in_family = find_hard_family(worker, position, cap, family_rows);
    const Position suspects =
        in_family ? position_subset(position, family_rows, in_family) : *position;
    if (suspects.count > max_int(worker->search->tuning.shrunk_size, in_family))
        return reason;
    Row rows[MOST_IN_REASON];
    reason.count = find_core(worker, &suspects, cap, MOST_IN_REASON, rows);
    const Position core = position_subset(position, rows, reason.count);
    position_secrets(&core, reason.secrets);
    return reason;
}
