/* The static bounds for a scope with `spare`, where a total is the weight of the secrets that are
 * finished late. A lower cap can change that total, so an exact value has its cap as its depth. */
#pragma once

#include "engine/search/passes.h"

/* From the number of secrets and their weights. */
Value late_by_size(const Objective *objective, const Position *position, int cap);

/* From a scan too. If it is exact, the scan's guess reaches it. */
Value late_by_scan(const Worker *worker, const Position *position, Scan scan, int cap);
