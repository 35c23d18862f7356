#include "files/tables/read/own_game.h"

#include <stdlib.h>
#include <string.h>

#include "engine/game/name.h"
#include "engine/policy/verify.h"
#include "files/lists/written_code.h"

hb_status policy_secrets(const Policy *policy, CodeList *secrets, hb_error *error) {
    *secrets = (CodeList){calloc(policy->count, sizeof(Code)), policy->count, policy->rules.length};
    if (!secrets->codes)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < policy->count; i++)
        secrets->codes[i] = policy->plays[i].secret;
    code_list_sort(secrets);
    return HB_OK;
}

hb_status policy_guesses(const Policy *policy, CodeList *guesses, hb_error *error) {
    size_t steps = 0;
    for (int i = 0; i < policy->count; i++)
        steps += policy->plays[i].depth;
    *guesses = (CodeList){calloc(steps + 1, sizeof(Code)), 0, policy->rules.length};
    if (!guesses->codes)
        return OUT_OF_MEMORY(error);
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++)
        for (int step = 0; step < play->depth; step++)
            guesses->codes[guesses->count++] = play->steps[step].guess;
    if (steps == 0) /* a lone secret may need no guess, but a game needs one */
        guesses->codes[guesses->count++] = policy->plays->secret;
    code_list_sort(guesses);
    return HB_OK;
}

bool policy_has_letters(const Policy *policy) {
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++)
        for (int place = 0; place < policy->rules.length; place++)
            if (code_symbol(play->secret, place) >= DIGITS)
                return true;
    return false;
}

/* A secret that is missing or comes twice is left for a replay to report. */
hb_status policy_lend_weights(const Policy *policy, Game *game, hb_error *error) {
    if (!game_name_is_weighted(&policy->game))
        return HB_OK;
    Total *weights = malloc(game->secret_count * sizeof *weights);
    if (!weights)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < game->secret_count; i++)
        weights[i] = 1;
    for (const Play *play = policy->plays + policy->count; play-- > policy->plays;) {
        const int secret = code_find(game->secrets, game->secret_count, play->secret);
        if (secret >= 0)
            weights[secret] = play->weight;
    }
    const hb_status status = game_set_weights(game, weights, error);
    free(weights);
    return status;
}

hb_status policy_check_list(const Policy *policy, const Game *game, hb_error *error) {
    if (game_names_share_list(&game->name, &policy->game))
        return HB_OK;
    return DENY(error, "its %d secrets are not the list %s: one is missing, added or changed",
                game->secret_count, policy->game.secrets);
}

hb_status policy_check_weights(const Policy *policy, const Game *game, hb_error *error) {
    if (game_names_share_weights(&game->name, &policy->game))
        return HB_OK;
    return DENY(error, "its weights are not those of %s: one is changed", policy->game.secrets);
}

hb_status policy_check_hash(const Policy *policy, const Game *game, hb_error *error) {
    const hb_status status = policy_check_list(policy, game, error);
    return status ? status : policy_check_weights(policy, game, error);
}

static hb_status has_name(const CodeList *secrets, const GameName *name, bool *named,
                          hb_error *error) {
    Game *game = NULL;
    GameSpec spec = {.secret_list = secrets,
                     .pool = "secrets",
                     .goal = "hit",
                     .alphabet = name->alphabet.count ? &name->alphabet : NULL};
    if (game_create(&spec, &game, error))
        return HB_ERROR;
    *named = game_names_share_list(&game->name, name);
    game_free(game);
    return HB_OK;
}

static Code with_zeros(const Policy *policy, Code code, int from, int to) {
    return written_code_at((WrittenCode){&policy->game.alphabet, code, from, true}, to);
}

static void put_zeros(Policy *policy, int length) {
    const int written = policy->rules.length;
    for (Play *play = policy->plays; play < policy->plays + policy->count; play++) {
        play->secret = with_zeros(policy, play->secret, written, length);
        for (int step = 0; step < play->depth; step++)
            play->steps[step].guess = with_zeros(policy, play->steps[step].guess, written, length);
    }
    policy->rules.length = length;
}

hb_status policy_restore_zeros(Policy *policy, hb_error *error) {
    CodeList secrets;
    bool named = false;
    hb_status status = policy_secrets(policy, &secrets, error);
    status = status ? status : has_name(&secrets, &policy->game, &named, error);
    while (!status && !named && secrets.length < MAX_LENGTH) {
        for (int i = 0; i < secrets.count; i++)
            secrets.codes[i] =
                with_zeros(policy, secrets.codes[i], secrets.length, secrets.length + 1);
        secrets.length++;
        status = has_name(&secrets, &policy->game, &named, error);
    }
    if (named)
        put_zeros(policy, secrets.length);
    free(secrets.codes);
    return status;
}

hb_status policy_named_game(const Policy *policy, Game **game, hb_error *error) {
    GameSpec spec;
    if (!game_spec_from_name(&policy->game, &spec))
        return FAIL(error, "unknown game '%s' with guesses '%s'", policy->game.secrets,
                    policy->game.guesses);
    CodeList secrets = {0};
    CodeList guesses = {0};
    spec.secret_list = spec.preset ? NULL : &secrets;
    spec.guess_list = spec.pool ? NULL : &guesses;
    hb_status status = spec.preset ? HB_OK : policy_secrets(policy, &secrets, error);
    if (!status && !spec.pool)
        status = policy_guesses(policy, &guesses, error);
    status = status ? status : game_create(&spec, game, error);
    free(secrets.codes);
    free(guesses.codes);
    if (!status && (status = policy_lend_weights(policy, *game, error))) {
        game_free(*game);
        *game = NULL;
    }
    return status;
}

hb_status policy_verify_as_named(const Policy *policy, Game **game, hb_error *error) {
    *game = NULL;
    hb_status status = policy_named_game(policy, game, error);
    status = status ? status : policy_verify(*game, policy, NULL, error);
    status = status ? status : policy_check_hash(policy, *game, error);
    if (status) {
        game_free(*game);
        *game = NULL;
    }
    return status;
}
