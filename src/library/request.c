#include "library/request.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "engine/game/history.h"
#include "engine/game/restriction.h"
#include "library/result.h"

static hb_status read_step(const Game *game, const char *text, Step *step, hb_error *error) {
    const char *equals = strrchr(text, '='); /* a symbol's name may hold one too */
    if (!equals)
        return FAIL(error, "--after takes GUESS=REPLY, such as 3517=0H1B, not '%s'", text);
    char *guess = strndup(text, equals - text);
    const hb_status status =
        guess ? game_parse_guess(game, guess, &step->guess, error) : OUT_OF_MEMORY(error);
    free(guess);
    return status ? status : reply_parse(equals + 1, game->rules, &step->reply, error);
}

static SecretsLeft secrets_left(const Game *game, Steps after) {
    SecretsLeft left = {.lowest = NO_CODE};
    for (int i = game->secret_count; i-- > 0;)
        if (history_fits(after.items, after.count, game->secrets[i], game->rules))
            left = (SecretsLeft){left.count + 1, .lowest = game->secrets[i]};
    left.over = left.count == 1 && game->goal == GOAL_IDENTIFY;
    for (int i = 0; i < after.count; i++)
        left.over |= after.items[i].reply == reply_win(game->rules);
    return left;
}

/* Drops every query that the contradiction does not need. Returns how many are left. */
static int narrow_contradiction(const Game *game, Step *steps, int count) {
    for (int i = count - 1; i >= 0; i--) {
        const Step dropped = steps[i];
        const size_t later = (count - 1 - i) * sizeof *steps;
        memmove(steps + i, steps + i + 1, later);
        if (!secrets_left(game, (Steps){steps, count - 1}).count) {
            count--;
            continue;
        }
        memmove(steps + i + 1, steps + i, later);
        steps[i] = dropped;
    }
    return count;
}

static hb_status name_contradiction(const Game *game, Step *steps, int count, hb_error *error) {
    count = narrow_contradiction(game, steps, count);
    char names[sizeof error->message] = "";
    for (int i = 0; i < count; i++) {
        const char *joint = i == count - 1 ? " and " : ", ";
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s=%s", i ? joint : "",
                 game_code_name(game, steps[i].guess).text,
                 reply_text(steps[i].reply, game->rules).text);
    }
    if (count == 1)
        return DENY(error, "no secret of %s fits the reply %s", game->name.secrets, names);
    return DENY(error, "the replies %s contradict each other: no secret of %s fits them together",
                names, game->name.secrets);
}

static hb_status read_after(Request *request, Steps before, const char *const *texts,
                            hb_error *error) {
    const int count = before.count + count_texts(texts);
    Step *steps = calloc(count + 1, sizeof *steps);
    if (!steps)
        return OUT_OF_MEMORY(error);
    request->after = (Steps){steps, count};
    for (int i = 0; i < before.count; i++)
        steps[i] = before.items[i];
    for (int i = 0; texts && texts[i]; i++)
        if (read_step(request->game, texts[i], &steps[before.count + i], error))
            return HB_ERROR;
    request->left = secrets_left(request->game, request->after);
    return request->left.count ? HB_OK : name_contradiction(request->game, steps, count, error);
}

static hb_status read_allowed_guess(const Game *game, Steps after, const char *text, Code *guess,
                                    hb_error *error) {
    const bool failed = game_parse_guess(game, text, guess, error) ||
                        game_check_allowed(game, after.items, after.count, *guess, error);
    return failed ? HB_ERROR : HB_OK;
}

static hb_status read_forced(Request *request, const hb_policy_options *options, hb_error *error) {
    if (options->first &&
        read_allowed_guess(request->game, request->after, options->first, &(Code){0}, error))
        return HB_ERROR;
    return forced_parse(request->game, options->first, options->then, count_texts(options->then),
                        &request->forced, error);
}

static hb_status check_certificate(const Request *request, const hb_policy_options *options,
                                   hb_error *error) {
    const PolicyRequest *policy = &request->policy;
    if (options->choose || strategy_is_heuristic(policy->strategy))
        return FAIL(error, "%s is a heuristic, so it has no certificate: choose an exact strategy",
                    options->choose ? "a function" : strategy_name(policy->strategy));
    if (policy->strategy == FIXED)
        return FAIL(error,
                    "--strategy fixed has no --certificate; one for least-worst under --goal "
                    "identify shows that no list is shorter than its worst");
    if (policy->width)
        return FAIL(error, "a search with --width proves nothing, so it has no certificate");
    if (request->after.count)
        return FAIL(error, "a --certificate is about the whole game, so it cannot go with --after");
    return HB_OK;
}

static hb_status read_policy(Request *request, const hb_policy_options *options, hb_error *error) {
    PolicyRequest *policy = &request->policy;
    *policy = (PolicyRequest){OPTIMAL_WORST,        NO_CODE,        options->max_depth,
                              options->width,       request->after, .within = options->within,
                              .seed = options->seed};
    request->certifies = options->certificate;
    if (options->strategy && !options->choose &&
        strategy_parse(options->strategy, &policy->strategy, error))
        return HB_ERROR;
    if (policy->width && options->choose)
        return FAIL(error, "width narrows an exact search, but a function is a heuristic");
    if (request->left.over && request->game->goal == GOAL_HIT)
        return FAIL(error, "the game is over at this position");
    if ((request->certifies && check_certificate(request, options, error)) ||
        read_forced(request, options, error))
        return HB_ERROR;
    policy->first = request->forced.first;
    policy->then = request->forced.then;
    return request_check(policy, request->game, error);
}

/* The guesses to value, if only some are wanted. They end up sorted and without repeats. */
static hb_status read_guesses(Request *request, const char *const *texts, hb_error *error) {
    CodeList list = {NULL, count_texts(texts), request->game->rules.length};
    if (!list.count)
        return texts ? FAIL(error, "the list of guesses to value is empty") : HB_OK;
    if (!(request->openings.firsts = list.codes = malloc(list.count * sizeof(Code))))
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < list.count; i++)
        if (read_allowed_guess(request->game, request->after, texts[i], &list.codes[i], error))
            return HB_ERROR;
    code_list_sort(&list);
    request->openings.first_count = list.count;
    return HB_OK;
}

static hb_status read_ranking(Request *request, const hb_policy_options *options, hb_error *error) {
    Strategy strategy = OPTIMAL_WORST;
    if (options->strategy &&
        (strategy_parse(options->strategy, &strategy, error) || strategy > OPTIMAL_AVERAGE))
        return FAIL(error, "a ranking goes by optimal-worst or optimal-average");
    request->openings = (OpeningsRequest){.skip_useless = true,
                                          .after = request->after,
                                          .top = request->top,
                                          .by_average = strategy == OPTIMAL_AVERAGE,
                                          .classes = options->classes,
                                          .pairs = options->pairs};
    if (options->pairs && (options->first || options->then || options->guess))
        return FAIL(error, "--pairs tries every first and second guess, so it takes no --first, "
                           "--then or --guess; --first alone ranks the second guesses after one");
    const int fixed = (options->first || options->pairs) + count_texts(options->then) +
                      1; /* with the one ranked */
    if (read_guesses(request, options->guess, error) || forced_check(request->game, fixed, error) ||
        read_forced(request, options, error))
        return HB_ERROR;
    request->openings.forced = options->first ? forced_all(request->forced) : (Codes){0};
    return HB_OK;
}

static hb_status read_analysis(Request *request, const hb_policy_options *options,
                               hb_error *error) {
    if (options->first)
        return FAIL(error, "an analysis takes its openings from guess, not from first");
    request->openings =
        (OpeningsRequest){.follow_ups = true, .ties = options->ties, .classes = options->classes};
    request->heuristics = options->heuristics;
    request->certifies = options->certificate;
    return read_guesses(request, options->guess, error);
}

hb_status request_read(Purpose purpose, const Game *game, Steps before,
                       const hb_policy_options *options, Request *request, hb_error *error) {
    *request = (Request){purpose, game, .forced.first = NO_CODE,
                         .top = options->top ? options->top : INT_MAX};
    if (options->top < 0 || options->threads < 0 || options->time_limit < 0)
        return FAIL(error, "top, threads and time_limit cannot be negative");
    const hb_status status =
        read_after(request, before, option_find(purpose, "after") ? options->after : NULL, error);
    if (status || purpose == FOR_REVIEW)
        return status;
    return (purpose == FOR_POLICY ? read_policy
            : purpose == FOR_RANK ? read_ranking
                                  : read_analysis)(request, options, error);
}

void request_clear(Request *request) {
    free((void *)request->after.items);
    free((void *)request->openings.firsts);
    forced_clear(&request->forced);
}
