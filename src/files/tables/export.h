/* A verified policy as a tree, for other programs. docs/play.md describes the forms. */
#pragma once

#include "engine/policy/policy.h"
#include "files/output/output.h"

#define EXPORT_JSON_FORMAT "hitblow-policy"
enum { EXPORT_JSON_VERSION = 1 };

typedef enum { EXPORT_JSON, EXPORT_DOT, EXPORT_LINES } ExportFormat;

/* The tree is cut off after `depth` queries, unless that is 0. Lines are never cut. */
hb_status export_policy(const Output *output, ExportFormat format, const Game *game,
                        const Policy *policy, int depth, hb_error *error);
