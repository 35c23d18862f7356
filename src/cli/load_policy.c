/* From a file and the GAME options to a policy that is known to be true. */
#include <stdlib.h>
#include <sys/stat.h>

#include "cli/tables.h"
#include "format/read/own_game.h"
#include "format/read/table_read.h"
#include "game/name.h"
#include "policy/verify.h"

static void fill_in_secrets(const GameSpec *named, GameSpec *spec) {
    spec->preset = named->preset;
    spec->length = spec->length ? spec->length : named->length;
    spec->symbols = spec->symbols ? spec->symbols : named->symbols;
    spec->day_first |= named->day_first;
}

/* A preset's symbols may be given other names. A list's may not: its hash is of the names. */
static hb_status fill_in_alphabet(GameOptions *options, const char *path, const GameSpec *named,
                                  const Alphabet *alphabet, hb_error *error) {
    if (!options->alphabet.count)
        options->alphabet = *alphabet;
    if (named->preset || alphabet_equal(&options->alphabet, alphabet))
        return HB_OK;
    return FAIL(error, "%s is for a list in the alphabet %s: --alphabet cannot change that", path,
                alphabet->count ? alphabet_text(alphabet).text : "0-9a-z");
}

static hb_status fill_in(GameOptions *options, const char *path, const GameName *name,
                         hb_error *error) {
    GameSpec *spec = &options->spec;
    GameSpec named;
    if (!game_spec_from_name(name, &named))
        return HB_OK;
    if (fill_in_alphabet(options, path, &named, &name->alphabet, error))
        return HB_ERROR;
    spec->replies = spec->replies ? spec->replies : named.replies;
    if (spec->preset)
        return HB_OK;
    spec->no_leading_zero |= named.no_leading_zero;
    spec->hard |= named.hard;
    spec->consistent |= named.consistent && !spec->hard;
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

static bool has_letters(const CodeList *list) {
    for (int i = 0; i < list->count; i++)
        for (int place = 0; place < list->length; place++)
            if (code_symbol(list->codes[i], place) >= DIGITS)
                return true;
    return false;
}

/* `own_secrets` tells whether the secrets had to come from the policy itself. */
static hb_status choose_game(GameOptions options, const char *path, const Policy *policy,
                             Game **game, bool *own_secrets, hb_error *error) {
    if (fill_in(&options, path, &policy->game, error))
        return HB_ERROR;
    *own_secrets = !options.spec.preset && !options.secrets_path;
    options.alphabet_settled = true;
    CodeList secrets = {0};
    if (*own_secrets) {
        if (policy_secrets(policy, &secrets, error))
            return HB_ERROR;
        options.spec.secret_list = &secrets;
        options.spec.length = policy->rules.length;
        options.reading.letters_expected = has_letters(&secrets);
    }
    hb_status status = game_from_options(&options, game, error);
    free(secrets.codes);
    return status;
}

/* With --weights, the policy is valued under those in place of its own. */
static hb_status choose_weights(const GameOptions *options, Policy *policy, Game *game,
                                hb_error *error) {
    if (!options->weights_path)
        return policy_lend_weights(policy, game, error);
    for (Play *play = policy->plays; play < policy->plays + policy->count; play++) {
        const int secret = code_find(game->secrets, game->secret_count, play->secret);
        play->weight = secret < 0 ? 0 : game->weights[secret];
    }
    return HB_OK;
}

/* A wrong depth, which the reader has found and described, may not be the first fault. */
static hb_status find_first_fault(const char *path, const Table *table, const Game *game,
                                  bool own_secrets, bool own_weights, hb_error *error) {
    hb_error fault;
    const Play *faulty = NULL;
    hb_status status = policy_verify(game, table->policy, &faulty, &fault);
    if (table->fault_line && !(faulty && faulty->line < table->fault_line))
        return HB_NO;
    if (!status && own_secrets)
        status = policy_check_list(table->policy, game, &fault);
    if (!status && own_weights)
        status = policy_check_weights(table->policy, game, &fault);
    if (status)
        error_describe(error, "%s: %s", path, fault.message);
    return status;
}

static hb_status verify_table(const GameOptions *options, const char *path, const Table *table,
                              Game **game, hb_error *error) {
    bool own_secrets = false;
    if (choose_game(*options, path, table->policy, game, &own_secrets, error) ||
        choose_weights(options, table->policy, *game, error))
        return HB_ERROR;
    const GameName *named = &table->game;
    const GameName *used = &(*game)->name;
    GameName renamed = *named;
    renamed.alphabet = used->alphabet;
    if (options->given && !game_name_equal(&renamed, used))
        note("%s names the game %s (guesses %s, goal %s); replaying it in %s (guesses %s, goal %s)",
             path, named->secrets, named->guesses, goal_name(named->goal), used->secrets,
             used->guesses, goal_name(used->goal));
    return find_first_fault(path, table, *game, own_secrets, !options->weights_path, error);
}

hb_status load_verified_policy(const GameOptions *options, const char *path, Game **game,
                               Policy **policy, hb_error *error) {
    struct stat about;
    if (stat(path, &about) == 0 && S_ISDIR(about.st_mode))
        return FAIL(error, "%s is a folder: name a policy in it, such as policy.csv", path);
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
