/* A checkpoint: a file of proven facts that grows as the run goes. Facts hold for a game whatever
 * is asked of it, so a run resumes by loading them and starting again from the top. */
#pragma once

#include "engine/search/search.h"

typedef struct Journal Journal;

/* Past this many records the journal drops old ones that were cheap to find. */
enum { JOURNAL_RECORDS = 1 << 21 };

/* Creates the folder if need be, and keeps other runs out of it. Refuses another game's. */
hb_status journal_open(const char *folder, const Game *game, int most_records, Journal **journal,
                       hb_error *error);

/* The records that are intact. */
hb_status journal_read(Journal *journal, Facts *facts, hb_error *error);

hb_status journal_append(Journal *journal, const Fact *facts, int count, hb_error *error);

/* Takes NULL. */
hb_status journal_close(Journal *journal, hb_error *error);
