#include "files/run/monitor.h"

#include <stdlib.h>

#include "files/run/ranks/exchange.h"

static const double PAUSE_ALONE = 0.02;
static const double PAUSE_AMONG_RANKS = 0.002;

typedef struct {
    Search *search;
    Journal *journal;
    Exchange *exchange; /* NULL when alone */
    hb_status saving;
    hb_error saving_error;
    Work work;
    hb_status status;
    hb_error *error;
    Fact facts[EXCHANGE_FACTS];
} Monitor;

static void do_work(void *context) {
    Monitor *monitor = context;
    monitor->status = monitor->work.run(monitor->work.context, monitor->error);
}

static void save(Monitor *monitor, Facts facts) {
    if (!monitor->journal || monitor->saving)
        return;
    int count = 0;
    for (int i = 0; i < facts.count; i++)
        if (search_would_keep(monitor->search, facts.items[i]))
            facts.items[count++] = facts.items[i];
    monitor->saving = journal_append(monitor->journal, facts.items, count, &monitor->saving_error);
    if (monitor->saving)
        search_halt(monitor->search, true);
}

/* A rank whose own work is over goes on exchanging until that of rank 0 is. */
static void carry_facts(Monitor *monitor, Thread *thread) {
    const double pause = monitor->exchange ? PAUSE_AMONG_RANKS : PAUSE_ALONE;
    for (bool over = false, behind = false; !over;) {
        const bool finished = !behind && thread_wait(thread, pause);
        if (monitor->exchange)
            exchange_note_claims(monitor->exchange);
        Facts facts = {monitor->facts,
                       search_collect(monitor->search, monitor->facts, EXCHANGE_FACTS)};
        behind = facts.count == EXCHANGE_FACTS;
        over = finished && !behind;
        if (monitor->exchange)
            over = exchange_round(monitor->exchange, facts, over, &facts);
        save(monitor, facts);
    }
    search_halt(monitor->search, true);
}

hb_status monitor_work(Search *search, Journal *journal, bool among_ranks, Work work,
                       hb_error *error) {
    Monitor *monitor = calloc(1, sizeof *monitor);
    Exchange *exchange = among_ranks ? exchange_create(search) : NULL;
    Thread *thread = NULL;
    hb_status status = monitor && (exchange || !among_ranks) ? HB_OK : OUT_OF_MEMORY(error);
    if (!status) {
        monitor->search = search;
        monitor->journal = journal;
        monitor->exchange = exchange;
        monitor->work = work;
        monitor->error = error;
        status = thread_start(&thread, do_work, monitor, error);
    }
    /* The other ranks would wait for ever for this one's news. */
    if (status && among_ranks)
        ranks_abort(HB_ERROR);
    if (!status) {
        carry_facts(monitor, thread);
        thread_join(thread);
        status = monitor->saving ? monitor->saving : monitor->status;
        if (monitor->saving)
            *error = monitor->saving_error;
    }
    free(exchange);
    free(monitor);
    return status;
}
