#include "engine/proof/certificate.h"

#include <stdlib.h>

#include "engine/analyser/state.h"
#include "engine/position/classes.h"
#include "engine/proof/formula.h"
#include "engine/proof/prover.h"

enum {
    MEMORY_SHARE = 4,
    LEAST_MEMORY = 128 << 10,
    DEFAULT_MEMORY = 1 << 30,
    ORIGINALS_SHARE = 8,
    SHELF_SHARE = 16,
    DEFAULT_TRIAL = 1 << 30, /* about two seconds of checking */
};

hb_status certificate_prepare(AnalyserOptions *options, Certificate *certificate, hb_error *error) {
    certificate->memory = options->memory / MEMORY_SHARE;
    if (options->memory && certificate->memory < LEAST_MEMORY)
        return FAIL(error,
                    "this game and its certificate do not fit the memory allowed: they need at "
                    "least %dK",
                    MEMORY_SHARE * LEAST_MEMORY >> 10);
    options->memory -= certificate->memory;
    return HB_OK;
}

typedef struct Writing {
    const Certificate *certificate;
    hb_status (*write_steps)(Search *search, struct Writing *writing, hb_error *error);
    Proof proof;
    size_t ledger_bytes;

    /* For a policy, and the bound in hand: of those within `cap` that begin as `forced`. */
    const PolicyRequest *request;
    const Policy *policy;
    Forced forced;
    int cap;
    Total need;

    /* For openings. */
    const Openings *openings;
    Classes classes;
    const Opening **rows; /* by guess */
} Writing;

static hb_status run_tasks(Search *search, Writing *writing, int count, Task *task,
                           hb_error *error) {
    const hb_status status =
        search_run(search, writing->proof.start->key, count, task, writing, error);
    if (atomic_load(&writing->proof.refuted))
        return FAIL(error, "the search's result cannot be certified, because a step that it needs "
                           "is false: run again without the checkpoint if there is one, and "
                           "otherwise report a bug");
    return output_flush(&writing->certificate->output, error) ? HB_ERROR : status;
}

static void plays_task(Worker *worker, void *context, int task) {
    (void)task;
    Writing *writing = context;
    write_policy_plays((Prover){&writing->proof, worker, false}, writing->policy, writing->cap);
    task_finish(worker);
}

static void bound_task(Worker *worker, void *context, int task) {
    (void)task;
    Writing *writing = context;
    prove_at_least((Prover){&writing->proof, worker, false}, writing->forced, writing->cap,
                   writing->need);
    task_finish(worker);
}

static hb_status prove_bound(Search *search, Writing *writing, int cap, Total need,
                             hb_error *error) {
    writing->cap = cap;
    writing->need = need;
    const int spare = max_int(writing->proof.spare, 0);
    search_set_scope(search, (Scope){.depth_only = need == NO_POLICY || spare, .spare = spare});
    return run_tasks(search, writing, 1, bound_task, error);
}

static void begin_text(const Writing *writing) {
    const Proof *proof = &writing->proof;
    line_game(&proof->lines, proof->spare, writing->forced, proof->method == BY_CORES);
}

/* The header names the format, so the steps that do without cores wait in memory until it is known
 * that they are enough. Sets the method for the rest of the certificate. */
static hb_status try_without_cores(Search *search, Writing *writing, int cap, hb_error *error) {
    Proof *proof = &writing->proof;
    char *steps = NULL;
    size_t size = 0;
    if (!(proof->lines.stream = open_memstream(&steps, &size)))
        return OUT_OF_MEMORY(error);
    proof->method = BY_BOUNDS_ON_TRIAL;
    proof->trial_left = writing->certificate->trial ? writing->certificate->trial : DEFAULT_TRIAL;
    hb_status status = prove_bound(search, writing, cap, NO_POLICY, error);
    if ((ferror(proof->lines.stream) | fclose(proof->lines.stream)) && !status)
        status = OUT_OF_MEMORY(error);
    proof->lines.stream = writing->certificate->output.stream;
    proof->method = trial_has_failed(proof) ? BY_CORES : BY_BOUNDS;
    begin_text(writing);
    if (!status && proof->method == BY_BOUNDS)
        fwrite(steps, 1, size, proof->lines.stream);
    free(steps);
    return status;
}

static hb_status begin_by_refuting(Search *search, Writing *writing, int cap, hb_error *error) {
    Proof *proof = &writing->proof;
    const hb_status status = try_without_cores(search, writing, cap, error);
    if (status || proof->method == BY_BOUNDS)
        return status;
    /* The trial's steps were not written after all. */
    ledger_free(proof->ledger);
    proof->original_count = 0;
    return (proof->ledger = ledger_create(writing->ledger_bytes))
               ? prove_bound(search, writing, cap, NO_POLICY, error)
               : OUT_OF_MEMORY(error);
}

/* "The conclusion" in docs/certificate-format.md says what each statement needs. */
static hb_status prove_statement(Search *search, Writing *writing, int cap, hb_error *error) {
    const Strategy strategy = writing->request->strategy;
    if (!writing->policy)
        return begin_by_refuting(search, writing, cap, error);
    const Figures figures = policy_figures(writing->policy);
    const bool worst_first = strategy == LEAST_WORST || strategy == OPTIMAL_WORST;
    hb_status status = HB_OK;
    search_set_stretch(search, 0, strategy == OPTIMAL_WORST ? 0.1 : 1);
    if (worst_first)
        status = begin_by_refuting(search, writing, figures.worst - 1, error);
    else
        begin_text(writing);
    writing->cap = strategy == MOST_WITHIN ? cap : figures.worst;
    if (status || (status = run_tasks(search, writing, 1, plays_task, error)) ||
        strategy == LEAST_WORST)
        return status;
    if (strategy == MOST_WITHIN) {
        const Total late = policy_late_weight(writing->policy, writing->request->within);
        return late ? prove_bound(search, writing, cap, late, error) : HB_OK;
    }
    search_set_stretch(search, worst_first ? 0.1 : 0, 0.9);
    status = prove_bound(search, writing, worst_first ? figures.worst : cap, figures.total, error);
    if (status || worst_first)
        return status;
    search_set_stretch(search, 0.9, 0.1);
    return prove_bound(search, writing, figures.worst - 1, figures.total + 1, error);
}

static hb_status write_policy_steps(Search *search, Writing *writing, hb_error *error) {
    const PolicyRequest *request = writing->request;
    const Policy *policy = writing->policy;
    const Lines *lines = &writing->proof.lines;
    const int asked = request_cap(request, lines->game);
    const int cap = asked <= MAX_CAP ? asked : UNCAPPED;
    const Forced first = writing->forced;
    const hb_status status = prove_statement(search, writing, cap, error);
    if (status)
        return status;
    const char *name = strategy_name(request->strategy);
    if (!policy)
        line_therefore(lines, first, cap, "no-policy");
    else if (request->strategy == MOST_WITHIN)
        line_therefore(lines, first, cap, "%s %d found %lld", name,
                       min_int(request->within, MAX_CAP),
                       writing->proof.start->weight - policy_late_weight(policy, request->within));
    else if (request->strategy == LEAST_WORST)
        line_therefore(lines, first, cap, "%s worst %d", name, policy_worst(policy));
    else
        line_therefore(lines, first, cap, "%s worst %d total %lld", name, policy_worst(policy),
                       policy_total(policy));
    return HB_OK;
}

static bool values_every_opening(const Writing *writing) {
    return openings_covered(writing->openings) == writing->proof.lines.game->guess_count;
}

/* An opening stands for its class only where all are valued. */
static void opening_task(Worker *worker, void *context, int task) {
    Writing *writing = context;
    const Prover prover = {&writing->proof, worker, false};
    const Opening *row = values_every_opening(writing)
                             ? writing->rows[writing->classes.items[task].guess]
                             : &writing->openings->rows[task];
    const int guess = game_find_guess(writing->proof.lines.game, row->guess);
    const Forced forced = {.first = row->guess};
    /* Where the two totals are one, these make the steps for the other cap needless. */
    prove_at_least(prover, forced, UNCAPPED, row->min_total);
    write_best_plays(prover, guess, row->worst);
    prove_at_least(prover, forced, row->worst, row->total);
    if (row->min_total < row->total)
        write_best_plays(prover, guess, UNCAPPED);
    prove_at_least(prover, forced, row->worst - 1, NO_POLICY);
    if (!prover_must_stop(prover) && task_finish(worker))
        line_opening(&writing->proof.lines, row, &writing->classes.group);
}

static hb_status write_opening_steps(Search *search, Writing *writing, hb_error *error) {
    const Proof *proof = &writing->proof;
    const Openings *openings = writing->openings;
    const bool all = values_every_opening(writing);
    begin_text(writing);
    if (all &&
        !((writing->rows = calloc(proof->lines.game->guess_count, sizeof(Opening *))) &&
          classes_find(proof->symmetries, proof->start, (WantedGuesses){0}, &writing->classes)))
        return OUT_OF_MEMORY(error);
    for (const Opening *row = openings->rows; all && row < openings->rows + openings->count; row++)
        writing->rows[game_find_guess(proof->lines.game,
                                      openings->classes ? row->class : row->guess)] = row;
    const hb_status status = run_tasks(
        search, writing, all ? writing->classes.count : openings->count, opening_task, error);
    if (!status)
        line_therefore(&proof->lines, writing->forced, UNCAPPED, "%s-openings",
                       all ? "all" : "some");
    return status;
}

static hb_status write_all(Search *search, const Position *start, void *context, hb_error *error) {
    Writing *writing = context;
    writing->proof.start = start;
    const hb_status status = writing->write_steps(search, writing, error);
    return status ? status : output_flush(&writing->certificate->output, error);
}

static hb_status certify(Analyser *analyser, Writing *writing, hb_error *error) {
    const Certificate *certificate = writing->certificate;
    const size_t bytes = min_size(certificate->memory ? certificate->memory : DEFAULT_MEMORY,
                                  memory_available() / MEMORY_SHARE);
    Proof *proof = &writing->proof;
    proof->lines = (Lines){certificate->output.stream, analyser->game, 0};
    proof->symmetries = analyser->symmetries;
    writing->ledger_bytes = bytes - bytes / ORIGINALS_SHARE - bytes / SHELF_SHARE;
    proof->ledger = ledger_create(writing->ledger_bytes);
    proof->shelf = shelf_create(bytes / SHELF_SHARE);
    proof->most_originals = bytes / ORIGINALS_SHARE / sizeof(Original);
    proof->originals = malloc(proof->most_originals * sizeof(Original));
    const hb_status status = proof->ledger && proof->shelf && proof->originals
                                 ? analyser_lend(analyser, "writing the certificate", (Steps){0},
                                                 write_all, writing, error)
                                 : OUT_OF_MEMORY(error);
    ledger_free(proof->ledger);
    shelf_free(proof->shelf);
    free(proof->originals);
    classes_clear(&writing->classes);
    free(writing->rows);
    return status;
}

hb_status certify_policy(Analyser *analyser, const Certificate *certificate,
                         const PolicyRequest *request, const Policy *policy, hb_error *error) {
    Writing writing = {certificate,        write_policy_steps, {.spare = COUNTS_QUERIES},
                       .request = request, .policy = policy,   .forced = request_forced(request)};
    /* A game that is over at once has no opening to force. */
    if (policy && !policy_worst(policy))
        writing.forced = (Forced){.first = NO_CODE};
    if (policy && request->within)
        writing.proof.spare = max_int(request_cap(request, analyser->game) - request->within, 0);
    return certify(analyser, &writing, error);
}

hb_status certify_openings(Analyser *analyser, const Certificate *certificate,
                           const Openings *openings, hb_error *error) {
    return certify(analyser,
                   &(Writing){certificate,
                              write_opening_steps,
                              {.spare = COUNTS_QUERIES},
                              .forced.first = NO_CODE,
                              .openings = openings},
                   error);
}
