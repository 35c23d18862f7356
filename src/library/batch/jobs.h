/* The jobs of a batch, as text: each row of the file of jobs, with each combination of the lists
 * that its empty cells leave open. */
#pragma once

#include "files/lists/listener.h"
#include "library/options.h"

enum { MAX_JOBS = 100000 };

typedef struct {
    const char **values;  /* by place in OPTIONS; NULL where the option is not given */
    const char **notes;   /* one for each of the `note_headings` */
    bool first_from_file; /* so a spreadsheet may have dropped its leading zeros */
} JobText;

typedef struct {
    JobText *items; /* from malloc */
    int count;
    const char *const *note_headings; /* up to a NULL; may be NULL */
} JobTexts;

static inline int option_count(void) {
    int count = 0;
    while (OPTIONS[count].name)
        count++;
    return count;
}

/* The options that may differ from job to job. NULL for any other name. */
const OptionForm *job_option(const char *name);

/* NULL if the job does not give that option, or if there is no such option. */
const char *job_value(const JobText *job, const char *name);

/* The texts are kept in the result `owner`. `whole` gets the options for the whole batch. Free the
 * items whatever the status. */
hb_status jobs_list(void *owner, const hb_batch_options *options, Listener listener, JobTexts *jobs,
                    hb_options *whole, hb_error *error);

/* The rows of the file or the array of jobs, as they stand. */
hb_status jobs_read(void *owner, const hb_batch_options *options, Listener listener, JobTexts *rows,
                    hb_error *error);

/* NULL after a failure. */
JobText *jobs_add(void *owner, JobTexts *jobs, hb_error *error);

/* Sets each of the job's options. */
hb_status job_options(const JobText *job, hb_options *options, hb_error *error);
