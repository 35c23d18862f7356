/* A run is an analyser with what it needs from the world: a checkpoint and, under MPI, the other
 * ranks. */
#pragma once

#include "engine/analyser/analyser.h"

typedef struct Run Run;

/* The game must outlive the run. `checkpoint` is a folder, or NULL. The kernel is the one that
 * HITBLOW_KERNEL names. */
hb_status run_open(const Game *game, const AnalyserOptions *options, const char *checkpoint,
                   Run **run, hb_error *error);

/* The same without the other ranks, and with no checkpoint until one is added between two requests.
 * After a failure to add it, the run can only be closed. */
hb_status run_open_alone(const Game *game, const AnalyserOptions *options, Run **run,
                         hb_error *error);
hb_status run_add_checkpoint(Run *run, const char *checkpoint, hb_error *error);

/* Saves what the checkpoint still lacks, which can fail, and frees the run. Takes NULL. */
hb_status run_close(Run *run, hb_error *error);

Analyser *run_analyser(const Run *run);

/* The records that were read from the checkpoint. */
long long run_resumed(const Run *run);
