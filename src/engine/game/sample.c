#include "engine/game/sample.h"

#include <stdlib.h>

#include "engine/game/fingerprint.h"
#include "engine/game/history.h"
#include "engine/game/restriction.h"
#include "engine/system/minmax.h"

typedef struct {
    const Game *game;
    const Step *steps;
    int step_count;
    Game *small;
    uint64_t state; /* of SplitMix64 */
} Sampler;

static int random_below(Sampler *sampler, int limit) {
    return (int)((scramble(sampler->state += GOLDEN_GAMMA) >> 32) * limit >> 32);
}

/* A reservoir: each secret that fits is as likely as any other to stay. Returns how many fit. */
static int draw_secrets(Sampler *sampler, int most) {
    const Game *game = sampler->game;
    Game *small = sampler->small;
    int fitting = 0;
    for (const Code *code = game->secrets; code < game->secrets + game->secret_count; code++) {
        if (!history_fits(sampler->steps, sampler->step_count, *code, game->rules))
            continue;
        const int slot = fitting < most ? fitting : random_below(sampler, fitting + 1);
        if (slot < most)
            small->secrets[slot] = *code;
        fitting++;
    }
    small->secret_count = min_int(fitting, most);
    qsort(small->secrets, small->secret_count, sizeof(Code), code_compare);
    for (int i = 0; small->weights && i < small->secret_count; i++)
        small->weights[i] = game->weights[game_find_secret(game, small->secrets[i])];
    return fitting;
}

static Code with_symbol(Code code, int symbol, int place) {
    return (code & ~code_with(UINT8_MAX, place)) | code_with(symbol, place);
}

/* Late in a game, most guesses consist of symbols that have been ruled out, and the good ones
 * resemble the secrets. So this takes a secret and replaces a few of its symbols with those of
 * other secrets. If the code has that symbol already, the two places may be swapped instead, which
 * avoids a repeat. */
static Code near_the_secrets(Sampler *sampler) {
    const Game *small = sampler->small;
    const int length = small->rules.length;
    const bool exchanges = random_below(sampler, 2);
    Code code = small->secrets[random_below(sampler, small->secret_count)];
    for (int changes = 1 + random_below(sampler, length); changes > 0; changes--) {
        const Code other = small->secrets[random_below(sampler, small->secret_count)];
        const int place = random_below(sampler, length);
        const int symbol =
            code_symbol(other, random_below(sampler, 2) ? place : random_below(sampler, length));
        int from = 0;
        while (from < length && code_symbol(code, from) != symbol)
            from++;
        if (exchanges && from < length)
            code = with_symbol(code, code_symbol(code, place), from);
        code = with_symbol(code, symbol, place);
    }
    return code;
}

static void offer_guess(const Sampler *sampler, Code guess) {
    if (game_find_guess(sampler->game, guess) >= 0 &&
        game_allows(sampler->game, sampler->steps, sampler->step_count, guess))
        sampler->small->guesses[sampler->small->guess_count++] = guess;
}

/* Returns whether they are all that the small game's secrets could need. */
static bool draw_guesses(Sampler *sampler, SampleRequest request) {
    const Game *game = sampler->game;
    Game *small = sampler->small;
    const bool few = game->guess_count <= request.guesses;
    const int draws =
        game->restriction == ONLY_POSSIBLE ? 0 : min_int(game->guess_count, request.guesses);
    small->guess_count = 0;
    for (int i = 0; i < small->secret_count; i++)
        offer_guess(sampler, small->secrets[i]);
    for (int i = 0; i < draws; i++)
        offer_guess(sampler, few     ? game->guesses[i]
                             : i % 4 ? near_the_secrets(sampler)
                                     : game->guesses[random_below(sampler, game->guess_count)]);
    if (draws)
        offer_guess(sampler, request.wanted);
    CodeList list = {small->guesses, small->guess_count, game->rules.length};
    code_list_sort(&list);
    small->guess_count = list.count;
    return few || !draws;
}

hb_status game_sample(const Game *game, const Step *steps, int count, SampleRequest request,
                      Sample *sample, hb_error *error) {
    Game *small = malloc(sizeof *small);
    if (!small)
        return OUT_OF_MEMORY(error);
    *small = *game;
    small->secrets = malloc(request.secrets * sizeof(Code));
    small->guesses = malloc((request.secrets + request.guesses + 1) * sizeof(Code));
    small->weights = game->weights ? malloc(request.secrets * sizeof(Total)) : NULL;
    if (!small->secrets || !small->guesses || (game->weights && !small->weights)) {
        game_free(small);
        return OUT_OF_MEMORY(error);
    }
    Sampler sampler = {game, steps, count, .small = small};
    *sample = (Sample){small, .fitting = draw_secrets(&sampler, request.secrets)};
    sample->is_whole = draw_guesses(&sampler, request) && sample->fitting <= request.secrets;
    return HB_OK;
}
