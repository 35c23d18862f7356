/* What a person gets under the table of `compare`. */
#pragma once

#include "cli/compare/entries.h"
#include "files/output/output.h"

/* A histogram for each entry that has depths, all to one scale. */
void show_histograms(const Output *output, const Comparison *comparison);

/* If just two entries are policies, the secrets that each finds sooner. */
hb_status show_wins(const Output *output, const Comparison *comparison, hb_error *error);
