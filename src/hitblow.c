/* The public interface, over the rooms. Only this file's functions leave the shared library. */
#include "hitblow.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/run.h"
#include "base/threads.h"

struct hb_position {
    ShortText code; /* the guess or, where nothing follows, the secret */
    Reply reply;    /* that leads here */
    hb_position *first_child;
    hb_position *next_sibling;
};

struct hb_policy {
    hb_figures figures;
    hb_position positions[]; /* the start comes first */
};

/* No texts make no list. */
static hb_status parse_list(const char *const *texts, CodeList *list, hb_error *error) {
    if (!texts)
        return HB_OK;
    while (texts[list->count])
        if (++list->count > MAX_CODES)
            return FAIL(error, "a list is past the limit of 65,536 codes");
    if (list->count == 0)
        return FAIL(error, "a list has no codes");
    list->length = (int)strnlen(texts[0], MAX_LENGTH + 1);
    if (list->length < 1 || list->length > MAX_LENGTH)
        return FAIL(error, "'%.40s' is past the limit: a code has 1 to %d symbols", texts[0],
                    MAX_LENGTH);
    list->codes = malloc(list->count * sizeof(Code));
    if (!list->codes)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < list->count; i++)
        if (code_parse(texts[i], list->length, MAX_SYMBOLS, &list->codes[i], error))
            return HB_ERROR;
    code_list_sort(list);
    return HB_OK;
}

hb_status hb_game_create(const hb_game_options *options, hb_game **game, hb_error *error) {
    CodeList secrets = {0};
    CodeList guesses = {0};
    const GameSpec spec = {.preset = options->game,
                           .pool = options->guesses,
                           .goal = options->goal,
                           .length = options->length,
                           .symbols = options->symbols,
                           .day_first = options->day_first,
                           .secret_list = options->secret_list ? &secrets : NULL,
                           .guess_list = options->guess_list ? &guesses : NULL};
    *game = NULL;
    hb_status status = parse_list(options->secret_list, &secrets, error);
    if (!status)
        status = parse_list(options->guess_list, &guesses, error);
    if (!status)
        status = game_create(&spec, game, error);
    free(secrets.codes);
    free(guesses.codes);
    return status;
}

void hb_game_free(hb_game *game) {
    game_free(game);
}

static hb_position *child_for(const hb_position *position, Reply reply) {
    hb_position *child = position->first_child;
    while (child && child->reply != reply)
        child = child->next_sibling;
    return child;
}

/* Follows a play from `at`, taking any new positions from `unused`. Returns what is left of it. */
static hb_position *add_play(hb_position *at, const Play *play, int length, hb_position *unused) {
    for (const Step *step = play->steps; step != play->steps + play->depth; step++) {
        at->code = code_text(step->guess, length);
        if (!child_for(at, step->reply)) {
            *unused = (hb_position){.reply = step->reply, .next_sibling = at->first_child};
            at->first_child = unused++;
        }
        at = child_for(at, step->reply);
    }
    at->code = code_text(play->secret, length);
    return unused;
}

static hb_status build_tree(const Game *game, const PolicyResult *result, hb_policy **policy,
                            hb_error *error) {
    Summary summary;
    if (policy_summarise(result->policy, game->symbols, result->proven, &summary, error))
        return HB_ERROR;
    const hb_figures figures = {summary.secrets, summary.worst, (int)summary.total, summary.proven};
    summary_clear(&summary);
    hb_policy *tree = calloc(1, sizeof *tree + (1 + (size_t)figures.total) * sizeof(hb_position));
    if (!tree)
        return OUT_OF_MEMORY(error);
    tree->figures = figures;
    hb_position *unused = tree->positions + 1;
    for (int i = 0; i < figures.secrets; i++)
        unused = add_play(tree->positions, &result->policy->plays[i], game->rules.length, unused);
    *policy = tree;
    return HB_OK;
}

static hb_status parse_request(const Game *game, const hb_policy_options *options,
                               PolicyRequest *request, hb_error *error) {
    *request = (PolicyRequest){OPTIMAL_WORST, NO_CODE, options->max_depth};
    if (options->max_depth < 0 || options->threads < 0 || options->time_limit < 0)
        return FAIL(error, "max_depth, threads and time_limit cannot be negative");
    if (options->strategy && strategy_parse(options->strategy, &request->strategy, error))
        return HB_ERROR;
    return options->first ? game_parse_guess(game, options->first, &request->first, error) : HB_OK;
}

typedef struct {
    const Game *game;
    RunOptions options;
    PolicyRequest request;
    PolicyResult result;
    hb_status status;
    hb_error *error;
} Call;

static void *search(void *context) {
    Call *call = context;
    Run *run = NULL;
    call->status = run_open(call->game, &call->options, &run, call->error);
    if (!call->status)
        call->status = run_policy(run, &call->request, &call->result, call->error);
    if (run_close(run, call->error))
        call->status = HB_ERROR;
    return NULL;
}

/* OpenMP keeps a team for as long as the thread that started it lives, and after a fork that thread
 * would wait for ever for a team that is not there. So it is never the caller's thread. */
static hb_status search_apart(Call *call) {
    pthread_t thread;
    if (thread_start(&thread, search, call, call->error))
        return HB_ERROR;
    pthread_join(thread, NULL);
    return call->status;
}

hb_status hb_policy_find(const hb_game *game, const hb_policy_options *options, hb_policy **policy,
                         hb_error *error) {
    Call call = {.game = game,
                 .options = {.threads = thread_count(options->threads), .memory = options->memory},
                 .error = error};
    if (options->time_limit > 0)
        call.options.stop.deadline = clock_now() + options->time_limit;
    *policy = NULL;
    hb_status status = parse_request(game, options, &call.request, error);
    if (!status)
        status = search_apart(&call);
    if ((status == HB_OK || status == HB_TIMEOUT) && call.result.policy &&
        build_tree(game, &call.result, policy, error))
        status = HB_ERROR;
    policy_free(call.result.policy);
    return status;
}

hb_figures hb_policy_figures(const hb_policy *policy) {
    return policy->figures;
}

void hb_policy_free(hb_policy *policy) {
    free(policy);
}

const hb_position *hb_policy_start(const hb_policy *policy) {
    return policy->positions;
}

const char *hb_position_guess(const hb_position *position) {
    return position->first_child ? position->code.text : NULL;
}

const char *hb_position_secret(const hb_position *position) {
    return position->first_child ? NULL : position->code.text;
}

const hb_position *hb_position_after(const hb_position *position, int hits, int blows) {
    if (hits < 0 || blows < 0 || hits > MAX_LENGTH - blows)
        return NULL;
    return child_for(position, reply_make(hits, blows));
}
