/* A batch: many runs of `policy`, into one table. The command, C and Python all take these steps:
 *
 *     batch_prepare(&options, listener, &batch, error);
 *     batch_run(batch, interrupts, error);
 *     batch_write(batch, &output, error);
 *
 * The words: a job is a row of the table (jobs.h). Jobs that ask the same question share an entry,
 * which holds the record of its answer (record.h). An entry that the folder (store.h) has no final
 * answer to becomes an assignment, and assignments are dealt out in lots (plan.h) to each rank's
 * crew of threads (crew.h). */
#pragma once

#include <stdatomic.h>

#include "engine/system/stream.h"
#include "files/lists/listener.h"
#include "library/options.h"

#define BATCH_TABLE "batch.csv"

typedef struct hb_batch Batch;

/* Whether a batch takes this option, for each job or for the whole. */
bool batch_takes(const OptionForm *option);

/* Reads the jobs and their games, and refuses any slip, without touching the folder. The batch is a
 * result (result.h), which is to be freed whatever the status. The options must outlast the run. */
hb_status batch_prepare(const hb_batch_options *options, Listener listener, Batch **prepared,
                        hb_error *error);

/* Does the jobs that the folder has not finished, and writes its table. It stops early once
 * `interrupts` is set, which may be NULL. A job that fails is no failure of this function. */
hb_status batch_run(Batch *batch, const atomic_int *interrupts, hb_error *error);

/* After a run: HB_ERROR if some job failed, else HB_TIMEOUT if one is unfinished. */
hb_status batch_verdict(const Batch *batch, hb_error *error);

int batch_job_count(const Batch *batch);
int batch_kept_count(const Batch *batch); /* of the jobs that earlier runs had finished */

/* The table. Aligned for a person, it has only the main columns. */
hb_status batch_write(const Batch *batch, const Output *output, hb_error *error);

/* For every rank but 0, once that has diverted them: works on its batch. */
void batch_serve(void);
