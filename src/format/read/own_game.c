#include "format/read/own_game.h"

#include <stdlib.h>
#include <string.h>

#include "policy/verify.h"

hb_status policy_secrets(const Policy *policy, CodeList *secrets, hb_error *error) {
    *secrets = (CodeList){calloc(policy->count, sizeof(Code)), policy->count, policy->rules.length};
    if (!secrets->codes)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < policy->count; i++)
        secrets->codes[i] = policy->plays[i].secret;
    code_list_sort(secrets);
    return HB_OK;
}

static hb_status policy_guesses(const Policy *policy, CodeList *guesses, hb_error *error) {
    size_t steps = 0;
    for (int i = 0; i < policy->count; i++)
        steps += policy->plays[i].depth;
    *guesses = (CodeList){calloc(steps + 1, sizeof(Code)), 0, policy->rules.length};
    if (!guesses->codes)
        return OUT_OF_MEMORY(error);
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++)
        for (int step = 0; step < play->depth; step++)
            guesses->codes[guesses->count++] = play->steps[step].guess;
    guesses->count += steps == 0; /* a lone secret may need no guess, but a game needs one */
    code_list_sort(guesses);
    return HB_OK;
}

hb_status policy_check_hash(const Policy *policy, const Game *game, hb_error *error) {
    if (strcmp(game->name.secrets, policy->game.secrets) == 0)
        return HB_OK;
    return DENY(error, "its %d secrets are not the list %s: one is missing, added or changed",
                game->secret_count, policy->game.secrets);
}

static hb_status has_name(const CodeList *secrets, const char *name, bool *named, hb_error *error) {
    Game *game = NULL;
    GameSpec spec = {.secret_list = secrets, .pool = "secrets", .goal = "hit"};
    if (game_create(&spec, &game, error))
        return HB_ERROR;
    *named = strcmp(game->name.secrets, name) == 0;
    game_free(game);
    return HB_OK;
}

static Code after_zeros(Code code, int zeros) {
    return code >> 8 * zeros;
}

static void put_zeros(Policy *policy, int zeros) {
    policy->rules.length += zeros;
    for (Play *play = policy->plays; play < policy->plays + policy->count; play++) {
        play->secret = after_zeros(play->secret, zeros);
        for (int step = 0; step < play->depth; step++)
            play->steps[step].guess = after_zeros(play->steps[step].guess, zeros);
    }
}

hb_status policy_restore_zeros(Policy *policy, hb_error *error) {
    CodeList secrets;
    hb_status status = policy_secrets(policy, &secrets, error);
    for (; !status && secrets.length <= MAX_LENGTH; secrets.length++) {
        bool named = false;
        status = has_name(&secrets, policy->game.secrets, &named, error);
        if (named) {
            put_zeros(policy, secrets.length - policy->rules.length);
            break;
        }
        for (int i = 0; i < secrets.count; i++)
            secrets.codes[i] = after_zeros(secrets.codes[i], 1);
    }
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
