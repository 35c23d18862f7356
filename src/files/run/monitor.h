/* Carries a search's facts to the checkpoint and the other ranks, so that its workers never wait.
 */
#pragma once

#include "engine/analyser/host.h"
#include "files/run/checkpoint/journal.h"

/* Runs the work on another thread, and carries its facts on this one. It halts the search if the
 * checkpoint cannot be written, or once rank 0 is done. `journal` may be NULL. */
hb_status monitor_work(Search *search, Journal *journal, bool among_ranks, Work work,
                       hb_error *error);
