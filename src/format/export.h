/* A verified policy as a tree, for other programs. docs/play.md describes both forms. */
#pragma once

#include "base/output.h"
#include "policy/policy.h"

typedef enum { EXPORT_JSON, EXPORT_DOT } ExportFormat;

/* The tree is cut off after `depth` queries, unless that is 0. */
hb_status export_policy(const Output *output, ExportFormat format, const Game *game,
                        const Policy *policy, int depth, hb_error *error);
