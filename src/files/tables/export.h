/* A verified policy as a tree, for other programs or for a person. docs/contest-tools.md describes
 * the forms. */
#pragma once

#include "engine/policy/policy.h"
#include "files/output/output.h"

#define EXPORT_JSON_FORMAT "hitblow-policy"
enum { EXPORT_JSON_VERSION = 1 };

typedef enum { EXPORT_JSON, EXPORT_DOT, EXPORT_LINES, EXPORT_TEXT, EXPORT_MARKDOWN } ExportFormat;

#define EXPORT_FORMATS "json|dot|lines|text|markdown" /* in that order */

/* The tree is cut off after `depth` queries, unless that is 0. Lines are never cut. */
hb_status export_policy(const Output *output, ExportFormat format, const Game *game,
                        const Policy *policy, int depth, hb_error *error);
