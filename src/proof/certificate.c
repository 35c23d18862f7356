#include "proof/certificate.h"

#include <stdlib.h>

#include "base/threads.h"
#include "proof/prover.h"

enum {
    MOST_PAIRS = 1 << 30, /* the checker's limit */
    LEAST_NOTES = 128 << 10,
    DEFAULT_NOTES = 1 << 30,
    ORIGINALS_SHARE = 8,
};

static const char STAGE[] = "writing the certificate";

hb_status certificate_prepare(const Game *game, RunOptions *options, Certificate *certificate,
                              hb_error *error) {
    if ((long long)game->secret_count * game->guess_count > MOST_PAIRS)
        return FAIL(error, "this game is too large for a certificate: its secrets times its "
                           "guesses are more than 2^30");
    const size_t least = 2 * (board_bytes(game) + LEAST_NOTES);
    if (options->memory && options->memory < least)
        return FAIL(error,
                    "this game and its certificate do not fit the memory allowed: they need at "
                    "least %zuK",
                    least / 1024 + 1);
    options->memory /= 2;
    certificate->options = *options;
    return HB_OK;
}

static void proof_free(Proof *proof) {
    if (!proof)
        return;
    board_clear(&proof->board);
    ledger_free(proof->ledger);
    free(proof->all.members);
    free(proof->guess_index);
    free(proof->originals);
    free(proof);
}

/* Writes the game's lines. The proof is to be freed whatever the status. */
static hb_status proof_start(const Search *search, const Certificate *certificate, Proof **started,
                             hb_error *error) {
    const Game *game = search_game(search);
    const RunOptions *options = &certificate->options;
    const size_t notes = options->memory ? options->memory - board_bytes(game) : DEFAULT_NOTES;
    Proof *proof = *started = calloc(1, sizeof *proof);
    if (!proof)
        return OUT_OF_MEMORY(error);
    proof->lines = (Lines){certificate->output.stream, &proof->board};
    proof->ledger = ledger_create(notes - notes / ORIGINALS_SHARE);
    proof->original_room = notes / ORIGINALS_SHARE / sizeof(Original);
    proof->originals = malloc(proof->original_room * sizeof(Original));
    proof->guess_index = guess_index_create(game);
    proof->freely_renamed = symmetry_is_free(game);
    proof->all.members = calloc(game->secret_count, sizeof(uint16_t));
    if (!proof->ledger || !proof->originals || !proof->guess_index || !proof->all.members)
        return OUT_OF_MEMORY(error);
    const hb_status status =
        board_create(game, thread_count(options->threads), &options->stop, &proof->board, error);
    if (status)
        return status;
    proof->board.kernel = search_statistics(search).kernel;
    proof->all = subset_of_all(&proof->board, proof->all.members);
    line_game(&proof->lines);
    return HB_OK;
}

static hb_status run_jobs(Search *search, Proof *proof, const Certificate *certificate, int count,
                          Job *job, void *context, hb_error *error) {
    const hb_status status =
        search_run(search, fingerprint_of(proof->all.key), count, job, context, error);
    if (atomic_load(&proof->refuted))
        return FAIL(error, "the search's result cannot be certified, because a step that it needs "
                           "is false: run again without the checkpoint if there is one, and "
                           "otherwise report a bug");
    return output_flush(&certificate->output, error) ? HB_ERROR : status;
}

typedef struct {
    const Certificate *certificate;
    const PolicyRequest *request;
    const Policy *policy;
    Proof *proof;
    /* The bound in hand: of the policies within `cap` that open with `first`. */
    int first;
    int cap;
    Total need;
    Span stretch;
} PolicyProof;

static void bound_job(Worker *worker, void *context, int job) {
    (void)job;
    const PolicyProof *task = context;
    Prover *prover = prover_create(task->proof, worker);
    if (!prover)
        return;
    prover->stretch = task->stretch;
    prove_at_least(prover, task->first, task->cap, task->need);
    if (!prover_must_stop(prover))
        job_finish(worker);
    free(prover);
}

static hb_status prove_bound(Search *search, PolicyProof *task, int cap, Total need, Span stretch,
                             hb_error *error) {
    task->cap = cap;
    task->need = need;
    task->stretch = stretch;
    search_set_scope(search, (Scope){.depth_only = need == IMPOSSIBLE});
    const hb_status status =
        run_jobs(search, task->proof, task->certificate, 1, bound_job, task, error);
    search_set_scope(search, (Scope){0});
    return status;
}

/* The table under "The conclusion" in docs/certificates.md says what each statement needs. */
static hb_status prove_bounds(Search *search, PolicyProof *task, int cap, hb_error *error) {
    const Strategy strategy = task->request->strategy;
    if (!task->policy)
        return prove_bound(search, task, cap, IMPOSSIBLE, (Span){0, 1}, error);
    const Figures figures = policy_figures(task->policy);
    if (strategy == LEAST_WORST)
        return prove_bound(search, task, figures.worst - 1, IMPOSSIBLE, (Span){0, 1}, error);
    const bool total_first = strategy_aim(strategy) == TOTAL_FIRST;
    const hb_status status = prove_bound(search, task, total_first ? cap : figures.worst,
                                         figures.total, (Span){0, 0.9}, error);
    return status
               ? status
               : prove_bound(search, task, figures.worst - 1,
                             total_first ? figures.total + 1 : IMPOSSIBLE, (Span){0.9, 0.1}, error);
}

static void conclude(const PolicyProof *task, Code first, int cap) {
    const Lines *lines = &task->proof->lines;
    const char *name = strategy_name(task->request->strategy);
    if (!task->policy)
        line_therefore(lines, first, cap, "no-policy");
    else if (task->request->strategy == LEAST_WORST)
        line_therefore(lines, first, cap, "%s worst %d", name, policy_worst(task->policy));
    else
        line_therefore(lines, first, cap, "%s worst %d total %lld", name,
                       policy_worst(task->policy), policy_total(task->policy));
}

static hb_status write_policy_proof(Search *search, void *context, hb_error *error) {
    PolicyProof *task = context;
    const int max_depth = task->request->max_depth;
    const int cap = max_depth && max_depth <= MAX_CAP ? max_depth : ANY_CAP;
    /* A game that is over at once has no opening to force. */
    const Code first = task->policy && !policy_worst(task->policy) ? NO_CODE : task->request->first;
    hb_status status = proof_start(search, task->certificate, &task->proof, error);
    if (status)
        return status;
    task->first = first == NO_CODE ? ANY_GUESS : guess_index_find(task->proof->guess_index, first);
    if (task->policy && !write_policy_plays(task->proof, task->policy))
        return OUT_OF_MEMORY(error);
    status = prove_bounds(search, task, cap, error);
    if (status)
        return status;
    conclude(task, first, cap);
    return output_flush(&task->certificate->output, error);
}

hb_status certify_policy(Run *run, const Certificate *certificate, const PolicyRequest *request,
                         const Policy *policy, hb_error *error) {
    PolicyProof task = {.certificate = certificate, .request = request, .policy = policy};
    const hb_status status = run_with_search(run, STAGE, write_policy_proof, &task, error);
    proof_free(task.proof);
    return status;
}

typedef struct {
    const Certificate *certificate;
    const Openings *openings;
    Proof *proof;
    Group group;          /* of the game, if every opening is valued */
    const Opening **rows; /* one for each class */
} OpeningsProof;

static void opening_job(Worker *worker, void *context, int job) {
    const OpeningsProof *task = context;
    const Opening *row = task->rows[job];
    const int guess = guess_index_find(task->proof->guess_index, row->guess);
    Prover *prover = prover_create(task->proof, worker);
    if (!prover)
        return;
    /* Where the two totals are one, these make the steps for the other cap needless. */
    prove_at_least(prover, guess, ANY_CAP, row->min_total);
    write_best_plays(prover, guess, row->worst);
    prove_at_least(prover, guess, row->worst, row->total);
    if (row->min_total < row->total)
        write_best_plays(prover, guess, ANY_CAP);
    prove_at_least(prover, guess, row->worst - 1, IMPOSSIBLE);
    if (!prover_must_stop(prover) && job_finish(worker))
        line_opening(&task->proof->lines, row, &task->group);
    free(prover);
}

/* Returns their number, or -1 if out of memory. */
static int list_classes(const Game *game, OpeningsProof *task) {
    const Openings *openings = task->openings;
    const GuessIndex *index = task->proof->guess_index;
    if (openings->count == game->guess_count)
        symmetry_group(game, task->proof->freely_renamed, game->secrets, game->secret_count,
                       &task->group);
    bool *seen = calloc(game->guess_count, sizeof *seen);
    uint16_t *members = calloc(game->guess_count, sizeof *members);
    task->rows = calloc(openings->count + 1, sizeof(Opening *));
    int count = seen && members && task->rows ? 0 : -1;
    for (int i = 0; i < openings->count && count >= 0; i++) {
        const int guess = guess_index_find(index, openings->rows[i].guess);
        if (seen[guess])
            continue;
        orbit_list(index, &task->group, guess, seen, members, NULL);
        task->rows[count++] = &openings->rows[i];
    }
    free(seen);
    free(members);
    return count;
}

static hb_status write_openings_proof(Search *search, void *context, hb_error *error) {
    OpeningsProof *task = context;
    const Game *game = search_game(search);
    hb_status status = proof_start(search, task->certificate, &task->proof, error);
    if (status)
        return status;
    const int count = list_classes(game, task);
    if (count < 0)
        return OUT_OF_MEMORY(error);
    status = run_jobs(search, task->proof, task->certificate, count, opening_job, task, error);
    if (status)
        return status;
    line_therefore(&task->proof->lines, NO_CODE, ANY_CAP, "%s-openings",
                   task->openings->count == game->guess_count ? "all" : "some");
    return output_flush(&task->certificate->output, error);
}

hb_status certify_openings(Run *run, const Certificate *certificate, const Openings *openings,
                           hb_error *error) {
    OpeningsProof task = {.certificate = certificate, .openings = openings};
    const hb_status status = run_with_search(run, STAGE, write_openings_proof, &task, error);
    proof_free(task.proof);
    free(task.rows);
    return status;
}
