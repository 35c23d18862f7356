/* The rows of the follow-up tables as CSV, which are too many for a Grid. */
#pragma once

#include "engine/analyser/records.h"
#include "files/tables/csv_text.h"

/* Those of follow_ups.csv. It does not flush. */
hb_status write_follow_up_rows(const Output *output, const Game *game, const Openings *openings,
                               hb_error *error);

/* Makes a sink that writes those of all_follow_ups.csv, for up to `threads` threads. It does not
 * flush. Clear it whatever the status. */
hb_status follow_up_sink_open(FollowUpSink *sink, const Output *output, const Game *game,
                              int threads, hb_error *error);
void follow_up_sink_clear(FollowUpSink *sink);

/* About how many bytes a row takes. */
size_t follow_up_row_size(const Game *game);
