#include "analysis/monitor.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "analysis/ranks/exchange.h"
#include "base/threads.h"

static const double SECONDS_BETWEEN_REPORTS = 0.1;
enum { NANOSECONDS = 1000000000, PAUSE_ALONE = 20000000, PAUSE_AMONG_RANKS = 2000000 };

struct Monitor {
    Search *search;
    Errands errands;
    Exchange *exchange; /* NULL when alone */
    pthread_t thread;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    bool finished;
    double reported_at;
    hb_status status;
    hb_error error;
    Fact facts[EXCHANGE_FACTS];
};

static void report_progress(Monitor *monitor) {
    const Errands *errands = &monitor->errands;
    Standing *standing = &monitor->errands.standing;
    const double fraction = errands->timed_from > 0 ? (clock_now() - errands->timed_from) /
                                                          (errands->timed_to - errands->timed_from)
                                                    : search_progress(monitor->search);
    standing->fraction = fmin(fmax(standing->fraction, fraction), 1);
    const Total incumbent = search_incumbent(monitor->search, errands->incumbent_cap);
    if (errands->incumbent_cap && incumbent < NO_POLICY)
        standing->best = incumbent;
    if (errands->report)
        errands->report(errands->progress_context, standing);
    else if (errands->progress)
        errands->progress(errands->progress_context, standing->stage, standing->fraction);
    monitor->reported_at = clock_now();
}

static void mind_the_clock(void *context) {
    Monitor *monitor = context;
    if (stop_is_due(&monitor->errands.stop))
        search_halt(monitor->search, true);
    if (clock_now() >= monitor->reported_at + SECONDS_BETWEEN_REPORTS)
        report_progress(monitor);
}

static void save(Monitor *monitor, Facts facts) {
    if (!monitor->errands.journal || monitor->status)
        return;
    int count = 0;
    for (int i = 0; i < facts.count; i++)
        if (search_would_keep(monitor->search, facts.items[i]))
            facts.items[count++] = facts.items[i];
    monitor->status = journal_append(monitor->errands.journal, facts.items, count, &monitor->error);
    if (monitor->status)
        search_halt(monitor->search, true);
}

/* Returns whether this rank's search is over. Among ranks it goes on serving until rank 0's is. */
static bool pause_a_moment(Monitor *monitor) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_nsec += monitor->exchange ? PAUSE_AMONG_RANKS : PAUSE_ALONE;
    until.tv_sec += until.tv_nsec / NANOSECONDS;
    until.tv_nsec %= NANOSECONDS;
    pthread_mutex_lock(&monitor->mutex);
    if (!monitor->finished || ranks_self())
        pthread_cond_timedwait(&monitor->wake, &monitor->mutex, &until);
    bool finished = monitor->finished;
    pthread_mutex_unlock(&monitor->mutex);
    return finished;
}

static void *run_errands(void *context) {
    Monitor *monitor = context;
    for (bool over = false, behind = false; !over;) {
        bool finished = !behind && pause_a_moment(monitor);
        mind_the_clock(monitor);
        if (monitor->exchange)
            exchange_note_claims(monitor->exchange);
        Facts facts = {monitor->facts,
                       search_collect(monitor->search, monitor->facts, EXCHANGE_FACTS)};
        behind = facts.count == EXCHANGE_FACTS;
        over = finished && !behind;
        if (monitor->exchange)
            over = exchange_round(monitor->exchange, facts, over,
                                  (Meanwhile){mind_the_clock, monitor}, &facts);
        save(monitor, facts);
    }
    search_halt(monitor->search, true);
    return NULL;
}

static void monitor_free(Monitor *monitor) {
    pthread_cond_destroy(&monitor->wake);
    pthread_mutex_destroy(&monitor->mutex);
    free(monitor->exchange);
    free(monitor);
}

static Monitor *monitor_create(Search *search, const Errands *errands) {
    Monitor *monitor = calloc(1, sizeof *monitor);
    if (!monitor)
        return NULL;
    monitor->search = search;
    monitor->errands = *errands;
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&monitor->wake, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&monitor->mutex, NULL);
    if (errands->among_ranks && !(monitor->exchange = exchange_create(search))) {
        monitor_free(monitor);
        return NULL;
    }
    return monitor;
}

hb_status monitor_start(Search *search, const Errands *errands, Monitor **monitor,
                        hb_error *error) {
    Monitor *started = monitor_create(search, errands);
    if (!started)
        return OUT_OF_MEMORY(error);
    search_set_stretch(search, 0, 1);
    search_halt(search, stop_is_due(&errands->stop));
    if (thread_start(&started->thread, run_errands, started, error)) {
        monitor_free(started);
        return HB_ERROR;
    }
    *monitor = started;
    return HB_OK;
}

hb_status monitor_finish(Monitor *monitor, hb_status status, hb_error *error) {
    pthread_mutex_lock(&monitor->mutex);
    monitor->finished = true;
    pthread_cond_signal(&monitor->wake);
    pthread_mutex_unlock(&monitor->mutex);
    pthread_join(monitor->thread, NULL);
    if (monitor->status) {
        status = monitor->status;
        *error = monitor->error;
    }
    monitor_free(monitor);
    return status;
}
