/* From the jobs' texts to their games and questions. */
#include <stdlib.h>

#include "engine/system/ascii.h"
#include "files/output/memory_output.h"
#include "library/batch/state.h"
#include "library/game_choice.h"
#include "library/request.h"
#include "library/result.h"

typedef struct {
    Batch *batch;
    Listener listener;
    /* By text. The first has a game's number, or else why it cannot be made. */
    json_t *games_by_options;
    json_t *games_by_identity;
    json_t *entries_by_question;
    const char **identities; /* by game */
} Preparing;

static void clear_batch(void *result) {
    Batch *batch = result;
    for (int i = 0; batch->jobs && i < batch->texts.count; i++)
        json_decref(batch->jobs[i].fault);
    for (int i = 0; i < batch->entry_count; i++) {
        json_decref(batch->entries[i].earlier);
        json_decref(batch->entries[i].latest);
    }
    for (int i = 0; i < batch->plan.game_count; i++)
        game_free(batch->plan.games[i]);
    free(batch->texts.items);
}

/* The number of this text, which is `next` if it is new. -1 if out of memory. */
static int number_of(json_t *numbers, const char *text, int next) {
    const json_t *known = text ? json_object_get(numbers, text) : NULL;
    if (known)
        return (int)json_integer_value(known);
    return !text || json_object_set_new_nocheck(numbers, text, json_integer(next)) ? -1 : next;
}

/* Different options may give the same game, as `--game mastermind` does with `--symbols 6`. */
static hb_status make_game(Preparing *preparing, const hb_game_options *given, int *number,
                           hb_error *error) {
    Plan *plan = &preparing->batch->plan;
    GameOptions options;
    Game *game = NULL;
    if (game_choice_read(given, preparing->listener, &options, error) ||
        game_from_options(&options, &game, error))
        return HB_ERROR;
    const char *identity = result_adopt(preparing->batch, game_identity(game));
    *number = number_of(preparing->games_by_identity, identity, plan->game_count);
    if (*number == plan->game_count) {
        preparing->identities[*number] = identity;
        plan->games[plan->game_count++] = game;
    } else {
        game_free(game);
    }
    return *number < 0 ? OUT_OF_MEMORY(error) : HB_OK;
}

/* Each list is read once for all the jobs that give the same options of a game. */
static hb_status find_game(Preparing *preparing, const JobText *job, const hb_game_options *given,
                           int *number, hb_error *error) {
    MemoryOutput key;
    hb_status status = memory_output_open(&key, error);
    for (int i = 0; !status && OPTIONS[i].name; i++)
        if (OPTIONS[i].purposes & FOR_GAME && job->values[i])
            fprintf(key.output.stream, "%d %zu %s", i, strlen(job->values[i]), job->values[i]);
    status = memory_output_close(&key, status, error);
    const json_t *known = status ? NULL : json_object_get(preparing->games_by_options, key.text);
    if (known) {
        *number = (int)json_integer_value(known);
        status = json_is_string(known) ? FAIL(error, "%s", json_string_value(known)) : HB_OK;
    } else if (!status) {
        status = make_game(preparing, given, number, error);
        json_object_set_new_nocheck(preparing->games_by_options, key.text,
                                    status ? json_string_nocheck(error->message)
                                           : json_integer(*number));
    }
    free(key.text);
    return status;
}

/* Folders keep these texts, so a change of their form makes every job run again. */
static char *question_of(const char *identity, const Game *game, const PolicyRequest *request) {
    MemoryOutput text;
    hb_error error;
    const hb_status status = memory_output_open(&text, &error);
    const Forced forced = request_forced(request);
    if (!status)
        fprintf(text.output.stream,
                "%s %s max_depth=%d width=%d within=%d seed=%d forced=", identity,
                strategy_name(request->strategy), request->max_depth, request->width,
                request->within, request->seed);
    for (int i = 0; !status && i < forced_count(forced); i++)
        fprintf(text.output.stream, "%s%s", i ? " " : "",
                game_code_name(game, forced_at(forced, i)).text);
    if (!memory_output_close(&text, status, &error))
        return text.text;
    free(text.text);
    return NULL;
}

/* Of jobs that ask the same, the longest time limit holds. */
static hb_status add_entry(Preparing *preparing, Job *job, Assignment assignment, hb_error *error) {
    Batch *batch = preparing->batch;
    const char *question = result_adopt(
        batch, question_of(preparing->identities[assignment.game], job->game, &assignment.request));
    const Codes then = assignment.request.then;
    Code *forced = result_add(batch, then.count + 1, sizeof *forced);
    assignment.entry =
        forced ? number_of(preparing->entries_by_question, question, batch->entry_count) : -1;
    if (assignment.entry < 0)
        return OUT_OF_MEMORY(error);
    memcpy(forced, then.items - 1, (then.count + 1) * sizeof *forced); /* with the first guess */
    assignment.request.then.items = forced + 1;
    assignment.request.after = (Steps){0};
    Entry *entry = &batch->entries[job->entry = assignment.entry];
    if (assignment.entry == batch->entry_count) {
        batch->entry_count++;
        *entry = (Entry){question, .assignment = assignment};
    }
    const double limit = entry->assignment.time_limit;
    if (limit > 0 && (assignment.time_limit == 0 || assignment.time_limit > limit))
        entry->assignment.time_limit = assignment.time_limit;
    entry->jobs++;
    return HB_OK;
}

/* A spreadsheet takes a code for a number, and drops its leading zeros. */
static const char *with_zeros(const Preparing *preparing, const Game *game, const char *code) {
    const int missing = game->rules.length - (int)strlen(code);
    if (missing <= 0 || code[strspn(code, ASCII_DIGITS)] || game->name.alphabet.count)
        return code;
    char *whole = result_add(preparing->batch, game->rules.length, 1);
    if (!whole)
        return code;
    memset(whole, '0', missing);
    stpcpy(whole + missing, code);
    return whole;
}

static hb_status read_job(Preparing *preparing, int index, hb_options *options, hb_error *error) {
    Batch *batch = preparing->batch;
    const JobText *text = &batch->texts.items[index];
    Job *job = &batch->jobs[index];
    hb_policy_options *search = &options->search;
    Assignment assignment = {0};
    if (result_check(options, error) || job_options(text, options, error) ||
        find_game(preparing, text, &options->game, &assignment.game, error))
        return HB_ERROR;
    job->game = batch->plan.games[assignment.game];
    if (text->first_from_file)
        search->first = with_zeros(preparing, job->game, search->first);
    if (text->first_from_file && count_texts(search->then) == 1)
        *(const char **)search->then = with_zeros(preparing, job->game, *search->then);
    Request request;
    hb_status status = request_read(FOR_POLICY, job->game, (Steps){0}, search, &request, error);
    assignment.request = request.policy;
    assignment.time_limit = search->time_limit;
    status = status ? status : add_entry(preparing, job, assignment, error);
    request_clear(&request);
    return status;
}

/* A job that makes no sense gets its row, and stops no other. */
static hb_status read_jobs(Preparing *preparing, hb_error *error) {
    Batch *batch = preparing->batch;
    const int count = batch->texts.count;
    batch->jobs = result_add(batch, count, sizeof(Job));
    batch->entries = result_add(batch, count, sizeof(Entry));
    batch->plan.games = result_add(batch, count, sizeof(Game *));
    preparing->identities = result_add(batch, count, sizeof(char *));
    for (int i = 0; i < count && !result_check(batch, error); i++) {
        hb_options *options = options_create();
        hb_error fault;
        batch->jobs[i].entry = -1;
        const hb_status status =
            options ? read_job(preparing, i, options, &fault) : OUT_OF_MEMORY(&fault);
        result_free(options);
        if (status && !(batch->jobs[i].fault = outcome_of(HB_ERROR, &fault, NULL, 0).record))
            return OUT_OF_MEMORY(error);
    }
    return result_check(batch, error);
}

hb_status batch_prepare(const hb_batch_options *options, Listener listener, Batch **prepared,
                        hb_error *error) {
    Batch *batch = *prepared = result_create(sizeof *batch, NULL, clear_batch);
    if (!batch)
        return OUT_OF_MEMORY(error);
    if (!options->out || !*options->out)
        return FAIL(error, "a batch needs --out DIR, the folder for its table and policies");
    batch->options = options;
    hb_options *whole = options_create();
    Preparing preparing = {batch, listener, json_object(), json_object(),
                           .entries_by_question = json_object()};
    hb_status status = whole ? jobs_list(batch, options, listener, &batch->texts, whole, error)
                             : OUT_OF_MEMORY(error);
    if (!status) {
        batch->plan = (Plan){options->out, whole->search.threads, .memory = whole->search.memory};
        status = read_jobs(&preparing, error);
    }
    result_free(whole);
    json_decref(preparing.games_by_options);
    json_decref(preparing.games_by_identity);
    json_decref(preparing.entries_by_question);
    return status;
}
