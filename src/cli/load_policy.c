/* From a file and the GAME options to a policy that is known to be true. */
#include <stdlib.h>

#include "cli/tables.h"
#include "format/read/own_game.h"
#include "format/read/table_read.h"
#include "policy/verify.h"

static void fill_in_secrets(const GameSpec *named, GameSpec *spec) {
    spec->preset = named->preset;
    spec->length = spec->length ? spec->length : named->length;
    spec->symbols = spec->symbols ? spec->symbols : named->symbols;
    spec->day_first |= named->day_first;
}

static hb_status fill_in(GameOptions *options, const char *path, const GameName *name,
                         hb_error *error) {
    GameSpec *spec = &options->spec;
    GameSpec named;
    if (spec->preset || !game_spec_from_name(name, &named))
        return HB_OK;
    if (!options->secrets_path)
        fill_in_secrets(&named, spec);
    spec->goal = spec->goal ? spec->goal : named.goal;
    if (spec->pool || options->guesses_path)
        return HB_OK;
    spec->pool = named.pool;
    if (!named.pool)
        return FAIL(error, "%s takes its guesses from a list: name it with --guesses FILE", path);
    return HB_OK;
}

/* `own_secrets` tells whether the secrets had to come from the policy itself. */
static hb_status choose_game(GameOptions options, const char *path, const Policy *policy,
                             Game **game, bool *own_secrets, hb_error *error) {
    if (fill_in(&options, path, &policy->game, error))
        return HB_ERROR;
    *own_secrets = !options.spec.preset && !options.secrets_path;
    CodeList secrets = {0};
    if (*own_secrets) {
        if (policy_secrets(policy, &secrets, error))
            return HB_ERROR;
        options.spec.secret_list = &secrets;
        options.spec.length = policy->rules.length;
    }
    hb_status status = game_from_options(&options, game, error);
    free(secrets.codes);
    return status;
}

/* A wrong depth, which the reader has found and described, may not be the first fault. */
static hb_status find_first_fault(const char *path, const Table *table, const Game *game,
                                  bool own_secrets, hb_error *error) {
    hb_error fault;
    const Play *faulty = NULL;
    hb_status status = policy_verify(game, table->policy, &faulty, &fault);
    if (table->fault_line && !(faulty && faulty->line < table->fault_line))
        return HB_NO;
    if (!status && own_secrets)
        status = policy_check_hash(table->policy, game, &fault);
    if (status)
        error_describe(error, "%s: %s", path, fault.message);
    return status;
}

static hb_status verify_table(const GameOptions *options, const char *path, const Table *table,
                              Game **game, hb_error *error) {
    bool own_secrets = false;
    if (choose_game(*options, path, table->policy, game, &own_secrets, error))
        return HB_ERROR;
    const GameName *named = &table->game;
    const GameName *used = &(*game)->name;
    if (options->given && !game_name_equal(named, used))
        note("%s names the game %s (guesses %s, goal %s); replaying it in %s (guesses %s, goal %s)",
             path, named->secrets, named->guesses, goal_name(named->goal), used->secrets,
             used->guesses, goal_name(used->goal));
    return find_first_fault(path, table, *game, own_secrets, error);
}

hb_status load_verified_policy(const GameOptions *options, const char *path, Game **game,
                               Policy **policy, hb_error *error) {
    Table table;
    Warnings warnings = {0};
    Game *chosen = NULL;
    hb_status status =
        table_read(path, POLICY_TABLE, options->spec.length, &table, &warnings, error);
    note_warnings(&warnings);
    if (status != HB_ERROR)
        status = verify_table(options, path, &table, &chosen, error);
    if (status) {
        game_free(chosen);
    } else {
        policy_sort(table.policy);
        table.policy->game = chosen->name;
        *policy = table.policy;
        *game = chosen;
        table.policy = NULL;
    }
    table_clear(&table);
    return status;
}
