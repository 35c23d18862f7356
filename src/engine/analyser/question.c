/* Sets the search to work, and watches it. */
#include <math.h>
#include <stdlib.h>

#include "engine/analyser/state.h"
#include "engine/policy/build.h"

static const double SECONDS_BETWEEN_REPORTS = 0.05;

void analyser_show_progress(Analyser *analyser) {
    if (!analyser->options.progress ||
        clock_now() < analyser->reported_at + SECONDS_BETWEEN_REPORTS)
        return;
    analyser->options.progress(analyser->options.progress_context, &analyser->report);
    analyser->reported_at = clock_now();
}

static void update_report(Analyser *analyser) {
    hb_progress *report = &analyser->report;
    const double from = analyser->timed_from;
    const double fraction = from > 0
                                ? (clock_now() - from) / (analyser->options.stop.deadline - from)
                                : search_progress(analyser->search);
    report->fraction = fmin(fmax(report->fraction, fraction), 1);
    if (!analyser->incumbent_at)
        return;
    const Total incumbent =
        search_incumbent(analyser->search, analyser->incumbent_at, analyser->incumbent_cap);
    report->best = incumbent < NO_POLICY ? incumbent : report->best;
}

bool analyser_watch(void *context, int thread) {
    Analyser *analyser = context;
    if (thread == 0 && analyser->options.progress) {
        update_report(analyser);
        analyser_show_progress(analyser);
    }
    return stop_is_due(&analyser->stop);
}

/* One use of the search. */
typedef struct {
    Analyser *analyser;
    const Question *question; /* NULL for work of this process alone */
    SearchUse *use;
    void *context;
    Position *position;
} Loan;

static hb_status use_search(void *context, hb_error *error) {
    const Loan *loan = context;
    return loan->use(loan->analyser->search, loan->position, loan->context, error);
}

static hb_status work_on(Loan *loan, Steps after, Stop stop, hb_error *error) {
    Analyser *analyser = loan->analyser;
    const Question *question = loan->question;
    hb_status status = analyser_prepare(analyser, after, &loan->position, error);
    if (status)
        return status;
    Search *search = analyser->search;
    search_set_scope(search, question ? question->scope : (Scope){0});
    search_set_stretch(search, 0, 1);
    const bool seeks_total =
        question && question->kind != ASK_OPENINGS && !question->scope.depth_only;
    analyser->incumbent_at = seeks_total && analyser->timed_from == 0 ? loan->position : NULL;
    analyser->incumbent_cap = seeks_total ? question->cap : 0;
    analyser->stop = stop;
    analyser->report.fraction = analyser->reported_at = 0;
    search_halt(search, analyser_watch(analyser, 0));
    const Host *host = analyser->options.host;
    status = host ? host->attend(host->context, search, question, (Work){use_search, loan}, error)
                  : use_search(loan, error);
    analyser->out_of_memory = search_ran_out_of_memory(search);
    free(loan->position);
    return status;
}

hb_status analyser_lend(Analyser *analyser, const char *stage, Steps after, SearchUse *use,
                        void *context, hb_error *error) {
    analyser->report = (hb_progress){.stage = stage, .steady = true};
    return work_on(&(Loan){analyser, .use = use, .context = context}, after, analyser->options.stop,
                   error);
}

/* A question on its way to an answer. */
typedef struct {
    const Analyser *analyser;
    const Question *question;
    Answer *answer;
    const Position *start;
    _Atomic Total bound;       /* the best that any worker proved, finished or not */
    const Position *positions; /* of the policy, at the depth in hand */
    int *guesses;
} Asking;

static void value_task(Worker *worker, void *context, int task) {
    (void)task;
    Asking *asking = context;
    const Question *question = asking->question;
    const Position *start = asking->start;
    const Value value = solve_opening(worker, start, (Forced){question->first, question->then},
                                      question->cap, question->budget);
    Total bound = atomic_load(&asking->bound);
    while (bound < value.total &&
           !atomic_compare_exchange_weak(&asking->bound, &bound, value.total))
        continue;
    if (task_finish(worker))
        asking->answer->value = value;
}

static void choose_task(Worker *worker, void *context, int task) {
    const Asking *asking = context;
    const Position *position = &asking->positions[task];
    const int cap = asking->question->cap;
    const int played = position->depth - asking->start->depth;
    Choice choice;
    if (choose(worker, position, cap == UNCAPPED ? cap : cap - played, &choice) &&
        task_finish(worker))
        asking->guesses[task] = choice.guess;
}

static hb_status choose_by_search(void *context, const Position *positions, int count, int *guesses,
                                  hb_error *error) {
    Asking *asking = context;
    asking->positions = positions;
    asking->guesses = guesses;
    return search_run(asking->analyser->search, positions->key, count, choose_task, asking, error);
}

static hb_status answer_question(Search *search, const Position *start, void *context,
                                 hb_error *error) {
    Asking *asking = context;
    const Question *question = asking->question;
    Answer *answer = asking->answer;
    asking->start = start;
    if (question->kind == ASK_OPENINGS)
        return value_openings(asking->analyser, start, &question->openings, &answer->openings,
                              error);
    if (question->kind == ASK_POLICY)
        return policy_build(start, (Forced){question->first, question->then},
                            strategy_name(question->strategy), (Chooser){choose_by_search, asking},
                            &answer->policy, error);
    const hb_status status = search_run(search, start->key, 1, value_task, asking, error);
    answer->value = value_merge(answer->value, at_least(atomic_load(&asking->bound)));
    return status;
}

hb_status analyser_ask(Analyser *analyser, const Question *question, Stop stop, Answer *answer,
                       hb_error *error) {
    *answer = (Answer){0};
    Asking asking = {analyser, question, .answer = answer};
    return work_on(&(Loan){analyser, question, answer_question, .context = &asking},
                   question->after, stop, error);
}

hb_status analyser_join(Analyser *analyser, const Question *question, hb_error *error) {
    Answer answer;
    const hb_status status = analyser_ask(analyser, question, (Stop){0}, &answer, error);
    policy_free(answer.policy);
    openings_clear(&answer.openings);
    return status == HB_ERROR ? status : HB_OK;
}
