/* Sets all the threads to a list of tasks, and lets them be watched and halted. */
#include <stdlib.h>

#include "engine/search/progress.h"
#include "engine/search/sharing/abdada.h"
#include "engine/search/sharing/obligation.h"
#include "engine/system/system.h"

/* So that a long list of tasks that the cache answers is watched too. */
enum { TASK_EFFORT = 1000 };

typedef struct {
    Search *search;
    Fingerprint name;
    int count;
    Task *task;
    void *context;
    atomic_bool *done;
} TaskList;

static void work(void *context, int thread) {
    const TaskList *list = context;
    const Search *search = list->search;
    Worker *worker = &search->workers[thread];
    Tasks tasks = tasks_begin(worker, list->count, list->name, true);
    worker->top.stretch = search->stretch;
    while (!is_halted(worker) && tasks_next(&tasks)) {
        worker->task_done = &list->done[tasks.task];
        if (atomic_load(worker->task_done) ||
            !task_claim(&tasks, fact_key(list->name, ABOUT_TASK, tasks.task), IF_FREE))
            continue;
        worker->effort += TASK_EFFORT;
        progress_mark(worker, tasks.task, tasks.count, EVEN_TASKS);
        list->task(worker, list->context, tasks.task);
    }
    tasks_end(&tasks);
}

static hb_status describe_fault(Fault fault, hb_error *error) {
    if (fault == FAULT_MEMORY)
        return OUT_OF_MEMORY(error);
    return FAIL(error, "two facts of the search contradict each other, so nothing is proven: run "
                       "again without the checkpoint if there is one, and otherwise report a bug");
}

hb_status search_run(Search *search, Fingerprint name, int count, Task *task, void *context,
                     hb_error *error) {
    TaskList list = {search, name, count, task, context, calloc(count + 1, sizeof *list.done)};
    if (!list.done)
        return OUT_OF_MEMORY(error);
    atomic_fetch_add(&search->claims[claim_slot(name)], 1);
    threads_run(search->threads, work, &list);
    atomic_fetch_sub(&search->claims[claim_slot(name)], 1);
    int finished = 0;
    while (finished < count && atomic_load(&list.done[finished]))
        finished++;
    free(list.done);
    if (atomic_load(&search->fault))
        return describe_fault(atomic_load(&search->fault), error);
    return finished == count ? HB_OK : OUT_OF_TIME(error);
}

bool task_finish(Worker *worker) {
    return !must_stop(worker) && !atomic_exchange(worker->task_done, true);
}

bool worker_must_stop(Worker *worker) {
    return must_stop(worker);
}

void worker_spend(Worker *worker, long long effort) {
    worker->effort += effort;
}

void worker_watch(Worker *worker) {
    Search *search = worker->search;
    worker->next_watch = worker->effort + (1LL << search->tuning.watch_bits);
    if (has_company(search))
        look_for_answers(worker);
    if (search->options.watch &&
        search->options.watch(search->options.context, (int)(worker - search->workers)))
        search_halt(search, true);
}

bool search_ran_out_of_memory(const Search *search) {
    return atomic_load(&search->fault) == FAULT_MEMORY;
}

void worker_out_of_memory(Worker *worker) {
    search_fail(worker->search, FAULT_MEMORY);
}

void search_fail(Search *search, Fault fault) {
    atomic_store(&search->fault, fault);
    atomic_store(&search->halted, true);
}

void search_halt(Search *search, bool halted) {
    atomic_store(&search->halted, halted || atomic_load(&search->fault));
}

void search_set_stretch(Search *search, double start, double span) {
    search->stretch = (Stretch){start, span};
    for (int i = 0; i < search->threads; i++)
        atomic_store(&search->workers[i].progress, i ? 0 : start);
}

/* The slowest worker's, of those that have begun: OpenMP may give fewer threads than asked for. */
double search_progress(const Search *search) {
    double least = atomic_load(&search->workers[0].progress);
    for (int i = 1; i < search->threads; i++) {
        const double progress = atomic_load(&search->workers[i].progress);
        least = progress > 0 ? fmin(least, progress) : least;
    }
    return least;
}

SearchStatistics search_statistics(const Search *search) {
    SearchStatistics statistics = {0};
    long long effort = 1;
    long long longest = 0;
    for (const Worker *worker = search->workers; worker < search->workers + search->threads;
         worker++) {
        statistics.nodes += worker->nodes;
        statistics.shared_writes += worker->shared_writes;
        effort += worker->effort;
        longest = max_total(longest, worker->longest_job);
    }
    statistics.longest_job_share = (double)longest / (double)effort;
    return statistics;
}
