/* The public interface, over the rooms. Only this file's functions leave the shared library. */
#include "hitblow.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/run.h"
#include "base/array.h"
#include "base/threads.h"

struct hb_position {
    char *code;  /* the guess or, where nothing follows, the secret */
    Reply reply; /* that leads here */
    Rules rules;
    hb_position *first_child;
    hb_position *next_sibling;
};

struct hb_policy {
    Summary summary;
    size_t position_count;
    hb_position positions[]; /* the start comes first */
};

/* A setting that a function knows, and where its value goes. */
typedef struct {
    const char *name;
    const char **value; /* stays NULL unless it is given */
    bool is_flag;
} Slot;

static hb_status read_settings(const hb_setting *settings, const Slot *slots, hb_error *error) {
    for (; settings && settings->name; settings++) {
        const Slot *slot = slots;
        while (slot->name && strcmp(slot->name, settings->name) != 0)
            slot++;
        if (!slot->name)
            return FAIL(error, "this function has no setting '%.40s' in hitblow " HITBLOW_VERSION,
                        settings->name);
        if (slot->is_flag != !settings->value)
            return FAIL(error, "the setting %s takes %s", slot->name,
                        slot->is_flag ? "NULL as its value" : "a value");
        *slot->value = slot->is_flag ? slot->name : settings->value;
    }
    return HB_OK;
}

/* No texts make no list. */
static hb_status parse_list(const char *const *texts, const Alphabet *alphabet, CodeList *list,
                            hb_error *error) {
    if (!texts)
        return HB_OK;
    while (texts[list->count])
        if (++list->count > MAX_CODES)
            return FAIL(error, "a list is past the limit of 65,536 codes");
    if (list->count == 0)
        return FAIL(error, "a list has no codes");
    list->codes = malloc(list->count * sizeof(Code));
    if (!list->codes)
        return OUT_OF_MEMORY(error);
    if (code_scan(alphabet, texts[0], &list->codes[0], &list->length, error))
        return HB_ERROR;
    for (int i = 1; i < list->count; i++)
        if (code_read(alphabet, texts[i], list->length, MAX_SYMBOLS, &list->codes[i], error))
            return HB_ERROR;
    code_list_sort(list);
    return HB_OK;
}

/* As in a file of weights, rows for one code add up, and those for no secret are left out. `sums`
 * starts at -1, for no row. */
static hb_status add_weight(const Game *game, const hb_weight *row, Total *sums, hb_error *error) {
    Code code = NO_CODE;
    if (code_read(&game->name.alphabet, row->code, game->rules.length, MAX_SYMBOLS, &code, error))
        return HB_ERROR;
    const int secret = code_find(game->secrets, game->secret_count, code);
    if (secret < 0)
        return HB_OK;
    const Total sum = sums[secret] < 0 ? 0 : sums[secret];
    if (row->weight < 0 || row->weight > MAX_TOTAL_WEIGHT - sum)
        return FAIL(error, "the weight of %s is negative, or past the limit of 2^48", row->code);
    sums[secret] = sum + row->weight;
    return HB_OK;
}

static hb_status weigh(Game *game, const hb_weight *rows, hb_error *error) {
    Total *sums = malloc(game->secret_count * sizeof *sums);
    if (!sums)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < game->secret_count; i++)
        sums[i] = -1;
    hb_status status = HB_OK;
    for (; rows->code && !status; rows++)
        status = add_weight(game, rows, sums, error);
    for (int i = 0; i < game->secret_count && !status; i++)
        if (sums[i] < 0)
            status = FAIL(error, "the secret %s has no weight",
                          game_code_name(game, game->secrets[i]).text);
    if (!status)
        status = game_set_weights(game, sums, error);
    free(sums);
    return status;
}

hb_status hb_game_create_with(const hb_game_options *options, const hb_setting *settings,
                              const hb_weight *weights, hb_game **game, hb_error *error) {
    *game = NULL;
    const char *names = NULL;
    const char *replies = NULL;
    const char *no_leading_zero = NULL;
    const Slot slots[] = {{"alphabet", &names, false},
                          {"replies", &replies, false},
                          {"no-leading-zero", &no_leading_zero, true},
                          {0}};
    Alphabet alphabet = PLAIN_ALPHABET;
    if (read_settings(settings, slots, error) || (names && alphabet_parse(names, &alphabet, error)))
        return HB_ERROR;
    CodeList secrets = {0};
    CodeList guesses = {0};
    const GameSpec spec = {.preset = options->game,
                           .pool = options->guesses,
                           .goal = options->goal,
                           .replies = replies,
                           .alphabet = names ? &alphabet : NULL,
                           .length = options->length,
                           .symbols = options->symbols,
                           .day_first = options->day_first,
                           .no_leading_zero = no_leading_zero,
                           .secret_list = options->secret_list ? &secrets : NULL,
                           .guess_list = options->guess_list ? &guesses : NULL};
    const bool failed = parse_list(options->secret_list, &alphabet, &secrets, error) ||
                        parse_list(options->guess_list, &alphabet, &guesses, error) ||
                        game_create(&spec, game, error) ||
                        (weights && weigh(*game, weights, error));
    free(secrets.codes);
    free(guesses.codes);
    if (!failed)
        return HB_OK;
    game_free(*game);
    *game = NULL;
    return HB_ERROR;
}

hb_status hb_game_create(const hb_game_options *options, hb_game **game, hb_error *error) {
    return hb_game_create_with(options, NULL, NULL, game, error);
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

/* False if out of memory. */
static bool name_position(hb_position *position, const Game *game, Code code) {
    position->rules = game->rules;
    if (!position->code)
        position->code = strdup(game_code_name(game, code).text);
    return position->code;
}

static bool add_play(hb_policy *tree, const Game *game, const Play *play) {
    hb_position *at = tree->positions;
    for (const Step *step = play->steps; step != play->steps + play->depth; step++) {
        if (!name_position(at, game, step->guess))
            return false;
        if (!child_for(at, step->reply)) {
            hb_position *child = &tree->positions[tree->position_count++];
            *child = (hb_position){.reply = step->reply, .next_sibling = at->first_child};
            at->first_child = child;
        }
        at = child_for(at, step->reply);
    }
    return name_position(at, game, play->secret);
}

static hb_status build_tree(const Game *game, const PolicyResult *result, hb_policy **policy,
                            hb_error *error) {
    const Play *plays = result->policy->plays;
    size_t room = 1;
    for (int i = 0; i < result->policy->count; i++)
        room += plays[i].depth;
    hb_policy *tree = calloc(1, sizeof *tree + room * sizeof(hb_position));
    if (!tree)
        return OUT_OF_MEMORY(error);
    tree->position_count = 1;
    hb_status status = result_summarise(game, result, &tree->summary, error);
    for (int i = 0; i < result->policy->count && !status; i++)
        status = add_play(tree, game, &plays[i]) ? HB_OK : OUT_OF_MEMORY(error);
    if (status)
        hb_policy_free(tree);
    else
        *policy = tree;
    return status;
}

static hb_status parse_width(const char *text, PolicyRequest *request, hb_error *error) {
    char *end = NULL;
    const long long width = strtoll(text, &end, 10);
    if (*end || width < 1 || width > INT_MAX)
        return FAIL(error, "the setting width takes a whole number from 1, not '%.40s'", text);
    if (!strategy_is_exact(request->strategy))
        return FAIL(error, "width narrows an exact search, but %s is a heuristic",
                    strategy_name(request->strategy));
    request->width = (int)width;
    return HB_OK;
}

static hb_status parse_request(const Game *game, const hb_policy_options *options,
                               const char *width, PolicyRequest *request, hb_error *error) {
    *request = (PolicyRequest){
        .strategy = OPTIMAL_WORST, .first = NO_CODE, .max_depth = options->max_depth};
    if (options->max_depth < 0 || options->threads < 0 || options->time_limit < 0)
        return FAIL(error, "max_depth, threads and time_limit cannot be negative");
    if ((options->strategy && strategy_parse(options->strategy, &request->strategy, error)) ||
        (width && parse_width(width, request, error)))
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

hb_status hb_policy_find_with(const hb_game *game, const hb_policy_options *options,
                              const hb_setting *settings, hb_policy **policy, hb_error *error) {
    Call call = {.game = game,
                 .options = {.threads = thread_count(options->threads), .memory = options->memory},
                 .error = error};
    if (options->time_limit > 0)
        call.options.stop.deadline = clock_now() + options->time_limit;
    *policy = NULL;
    const char *width = NULL;
    const Slot slots[] = {
        {"width", &width, false}, {"checkpoint", &call.options.checkpoint, false}, {0}};
    hb_status status = read_settings(settings, slots, error);
    if (!status)
        status = parse_request(game, options, width, &call.request, error);
    if (!status)
        status = search_apart(&call);
    if ((status == HB_OK || status == HB_TIMEOUT) && call.result.policy &&
        build_tree(game, &call.result, policy, error))
        status = HB_ERROR;
    policy_free(call.result.policy);
    return status;
}

hb_status hb_policy_find(const hb_game *game, const hb_policy_options *options, hb_policy **policy,
                         hb_error *error) {
    return hb_policy_find_with(game, options, NULL, policy, error);
}

hb_figures hb_policy_figures(const hb_policy *policy) {
    const Summary *row = &policy->summary;
    return (hb_figures){row->secrets, row->worst, row->total < INT_MAX ? (int)row->total : INT_MAX,
                        row->proven};
}

long long hb_policy_figure(const hb_policy *policy, const char *column) {
    const Summary *row = &policy->summary;
    const struct {
        const char *column;
        long long value;
    } figures[] = {{"length", row->length},
                   {"symbols", row->symbols},
                   {"secrets", row->secrets},
                   {"worst", row->worst},
                   {"total", row->total},
                   {"weight", row->weight},
                   {"lower_bound", row->lower_bound}};
    for (int i = 0; i < COUNT_OF(figures); i++)
        if (strcmp(column, figures[i].column) == 0)
            return figures[i].value;
    return -1;
}

void hb_policy_free(hb_policy *policy) {
    if (!policy)
        return;
    for (size_t i = 0; i < policy->position_count; i++)
        free(policy->positions[i].code);
    summary_clear(&policy->summary);
    free(policy);
}

const hb_position *hb_policy_start(const hb_policy *policy) {
    return policy->positions;
}

const char *hb_position_guess(const hb_position *position) {
    return position->first_child ? position->code : NULL;
}

const char *hb_position_secret(const hb_position *position) {
    return position->first_child ? NULL : position->code;
}

const hb_position *hb_position_after(const hb_position *position, int hits, int blows) {
    if (hits < 0 || blows < 0 || hits > MAX_LENGTH - blows)
        return NULL;
    if (position->rules.replies == REPLIES_COUNTS)
        return child_for(position, reply_make(hits, blows));
    return position->rules.replies == REPLIES_HITS && !blows ? child_for(position, (Reply)hits)
                                                             : NULL;
}

const hb_position *hb_position_after_reply(const hb_position *position, const char *reply) {
    Reply parsed = 0;
    hb_error ignored;
    return reply_parse(reply, position->rules, &parsed, &ignored) ? NULL
                                                                  : child_for(position, parsed);
}
