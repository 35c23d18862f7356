/* Rank 0's part: finds what is left to do, sets the crews to it, and keeps what they find. */
#include <inttypes.h>
#include <math.h>
#include <unistd.h>

#include "files/output/output.h"
#include "files/text/text.h"
#include "library/batch/dispatch.h"
#include "library/batch/state.h"
#include "library/batch/store.h"
#include "library/result.h"

static const double SECONDS_BETWEEN_REPORTS = 0.05;
static const double SECONDS_BETWEEN_TABLES = 0.25;

typedef struct {
    Batch *batch;
    Store *store;
    atomic_int jobs_ended;
    atomic_bool failed; /* the folder cannot be written, so there is no use in going on */
    hb_error failure;
    int jobs_in_table;
    double table_due;
} Running;

static void fail(Running *running, const hb_error *error) {
    if (!atomic_exchange(&running->failed, true))
        running->failure = *error;
}

static Entry *entry_of(const Batch *batch, int assignment) {
    return &batch->entries[batch->plan.assignments[assignment].entry];
}

static void begin(void *context, int assignment) {
    entry_of(((Running *)context)->batch, assignment)->begun = true;
}

static hb_status store_outcome(const Running *running, const Entry *entry, const Outcome *outcome,
                               hb_error *error) {
    uint64_t hash = 0;
    for (const char *at = entry->question; *at; at++)
        hash = scramble(hash + (unsigned char)*at);
    char name[2 * NAME_SIZE];
    snprintf(name, sizeof name, "%s-%s-%010" PRIx64,
             running->batch->plan.games[entry->assignment.game]->name.secrets,
             strategy_name(entry->assignment.request.strategy), hash >> 24);
    return store_add(running->store, entry->question, name, entry->earlier, outcome, error);
}

/* An error is not stored, so that it cannot hide what an earlier run found. Nor does a search that
 * was cut short replace a better policy. */
static void finish(void *context, int assignment, Outcome outcome) {
    Running *running = context;
    Entry *entry = entry_of(running->batch, assignment);
    const hb_status ending = record_status(outcome.record);
    const bool is_worse =
        ending == HB_TIMEOUT &&
        record_is_better(entry->earlier, outcome.record, entry->assignment.request.strategy);
    hb_error error;
    hb_status status = outcome.record ? HB_OK : OUT_OF_MEMORY(&error);
    if (!status && !is_worse && ending != HB_ERROR)
        status = store_outcome(running, entry, &outcome, &error);
    if (status)
        fail(running, &error);
    else if (!is_worse)
        entry->latest = json_incref(outcome.record);
    outcome_clear(&outcome);
    entry->ended = true;
    running->jobs_ended += entry->jobs;
}

static hb_status plan_the_rest(Running *running, hb_error *error) {
    Batch *batch = running->batch;
    Plan *plan = &batch->plan;
    if (!(plan->assignments = result_add(batch, batch->entry_count, sizeof(Assignment))))
        return OUT_OF_MEMORY(error);
    running->jobs_ended = batch->texts.count;
    for (Entry *entry = batch->entries; entry < batch->entries + batch->entry_count; entry++) {
        entry->earlier = json_incref(store_find(running->store, entry->question));
        if (record_is_final(entry->earlier)) {
            batch->kept_count += entry->jobs;
        } else {
            entry->assignment.was_unfinished = entry->earlier;
            plan->assignments[plan->assignment_count++] = entry->assignment;
            running->jobs_ended -= entry->jobs;
        }
    }
    return plan_lots(batch, plan, error);
}

static hb_status save_table(const Batch *batch, hb_error *error) {
    OutputGroup group = {0};
    Output output;
    hb_status status = output_open_in(&group, batch->plan.folder, BATCH_TABLE, &output, error);
    status = status ? status : batch_write(batch, &output, error);
    return output_finish(&group, status, error);
}

/* So that the table can be read while the batch runs. A long one is written less often. */
static void refresh_table(Running *running) {
    enum { WAIT_OVER_WRITING = 50 };
    const double start = clock_now();
    const int ended = running->jobs_ended;
    hb_error error;
    if (start < running->table_due || ended == running->jobs_in_table)
        return;
    if (save_table(running->batch, &error))
        fail(running, &error);
    running->jobs_in_table = ended;
    running->table_due =
        start + fmax(SECONDS_BETWEEN_TABLES, WAIT_OVER_WRITING * (clock_now() - start));
}

/* False if the caller cancels. */
static bool report(const Running *running) {
    enum { MOST_NAMED = 3 };
    const Batch *batch = running->batch;
    const int ended = running->jobs_ended;
    char stage[(MOST_NAMED + 1) * (NAME_SIZE + 32)];
    int size = snprintf(stage, sizeof stage, "%d of %d job%s done", ended, batch->texts.count,
                        plural(batch->texts.count));
    int in_hand = 0;
    for (int i = 0; i < batch->plan.assignment_count; i++) {
        const Entry *entry = entry_of(batch, i);
        if (entry->begun && !entry->ended && in_hand++ < MOST_NAMED)
            size += snprintf(stage + size, sizeof stage - size, "%s %s %s",
                             in_hand == 1 ? "; in hand:" : ",",
                             batch->plan.games[entry->assignment.game]->name.secrets,
                             strategy_name(entry->assignment.request.strategy));
    }
    if (in_hand > MOST_NAMED)
        snprintf(stage + size, sizeof stage - size, " and %d more", in_hand - MOST_NAMED);
    const hb_progress progress = {stage, .fraction = (double)ended / batch->texts.count};
    return batch->options->progress(&progress, batch->options->context);
}

static hb_status work(Running *running, const atomic_int *interrupts, hb_error *error) {
    Plan *plan = &running->batch->plan;
    const Foreman foreman = {begin, finish, running, interrupts};
    Crew *crew = NULL;
    if (crew_start(plan, foreman, &crew, error))
        return HB_ERROR;
    Dispatch dispatch = dispatch_start(plan, foreman, crew);
    crew_give(crew, (Lots){0, plan->lot_count}, true);
    running->table_due = clock_now() + SECONDS_BETWEEN_TABLES;
    double report_due = 0;
    for (bool cancelled = false, is_over = false; !is_over || dispatch.ranks_at_work;) {
        const double pause =
            dispatch.ranks_at_work ? SECONDS_BETWEEN_MESSAGES : SECONDS_BETWEEN_REPORTS;
        if (is_over)
            usleep((useconds_t)(1e6 * pause));
        is_over = crew_wait(crew, pause);
        dispatch_attend(&dispatch);
        if (running->batch->options->progress && !cancelled && clock_now() >= report_due) {
            report_due = clock_now() + SECONDS_BETWEEN_REPORTS;
            cancelled = !report(running);
        }
        if (!is_over || dispatch.ranks_at_work)
            refresh_table(running);
        if (cancelled || running->failed || (interrupts && *interrupts)) {
            crew_stop(crew);
            dispatch_stop(&dispatch);
        }
    }
    crew_free(crew);
    return HB_OK;
}

hb_status batch_run(Batch *batch, const atomic_int *interrupts, hb_error *error) {
    Running running = {.batch = batch, .jobs_in_table = -1};
    hb_status status = store_open(batch->plan.folder, &running.store, error);
    status = status ? status : plan_the_rest(&running, error);
    if (!status && batch->plan.lot_count)
        status = work(&running, interrupts, error);
    status = status ? status : save_table(batch, error);
    hb_error closing;
    if (store_close(running.store, &closing) && !status)
        fail(&running, &closing);
    if (running.failed)
        *error = running.failure;
    return running.failed ? HB_ERROR : status;
}

int batch_job_count(const Batch *batch) {
    return batch->texts.count;
}

int batch_kept_count(const Batch *batch) {
    return batch->kept_count;
}

hb_status batch_verdict(const Batch *batch, hb_error *error) {
    const int count = batch->texts.count;
    int with_status[HB_TIMEOUT + 1] = {0};
    int first_error = 0;
    for (int i = count - 1; i >= 0; i--) {
        const hb_status status = record_status(job_record(batch, i));
        with_status[status]++;
        first_error = status == HB_ERROR ? i : first_error;
    }
    if (with_status[HB_ERROR])
        return FAIL(error, "%d of %d job%s failed%s job %d: %.900s", with_status[HB_ERROR], count,
                    plural(count), with_status[HB_ERROR] > 1 ? ", the first being" : ":",
                    first_error + 1, record_text(job_record(batch, first_error), "message"));
    if (!with_status[HB_TIMEOUT])
        return HB_OK;
    error_describe(error, "%d of %d job%s unfinished; the same command goes on from here",
                   with_status[HB_TIMEOUT], count, plural(count));
    return HB_TIMEOUT;
}
