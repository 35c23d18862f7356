/* The inside of a batch. */
#pragma once

#include "library/batch/batch.h"
#include "library/batch/jobs.h"
#include "library/batch/plan.h"
#include "library/batch/record.h"

/* A question, which one job or several ask. */
typedef struct {
    /* All that its answer depends on, by content: a list counts by its codes, and not by the name
     * of its file. A time limit is no part of it, since that decides only whether there is an
     * answer. */
    const char *question;
    Assignment assignment;
    int jobs;
    json_t *earlier;        /* from the folder, or NULL */
    json_t *_Atomic latest; /* from this run, or NULL; set once */
    atomic_bool begun, ended;
} Entry;

typedef struct {
    const Game *game; /* NULL if it could not be made */
    int entry;        /* or else -1, and `fault` is its record */
    json_t *fault;
} Job;

struct hb_batch {
    const hb_batch_options *options;
    JobTexts texts;
    Job *jobs;
    Entry *entries;
    int entry_count;
    int kept_count;
    Plan plan;
};

/* NULL if it has not been run. */
static inline const json_t *job_record(const Batch *batch, int job) {
    if (batch->jobs[job].entry < 0)
        return batch->jobs[job].fault;
    const Entry *entry = &batch->entries[batch->jobs[job].entry];
    const json_t *latest = entry->latest;
    return latest ? latest : entry->earlier;
}
