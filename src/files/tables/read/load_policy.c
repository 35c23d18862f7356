#include "files/tables/read/load_policy.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "engine/policy/verify.h"
#include "files/tables/game_difference.h"
#include "files/tables/read/own_game.h"

static void fill_in_secrets(const GameSpec *named, GameSpec *spec) {
    spec->preset = named->preset;
    spec->length = spec->length ? spec->length : named->length;
    spec->symbols = spec->symbols ? spec->symbols : named->symbols;
    spec->day_first |= named->day_first;
}

static bool has_same_names(const Alphabet *given, const Alphabet *own) {
    for (int symbol = 0; symbol < given->count; symbol++)
        if (symbol >= alphabet_symbols(own) ||
            strcmp(symbol_name(given, symbol), symbol_name(own, symbol)) != 0)
            return false;
    return !own->count || given->count == own->count;
}

/* A preset's symbols may be given other names. A list's may not: its hash is of the names. */
static hb_status fill_in_alphabet(GameOptions *options, const char *path, const GameSpec *named,
                                  const Alphabet *alphabet, hb_error *error) {
    if (!options->alphabet.count)
        options->alphabet = *alphabet;
    if (named->preset || has_same_names(&options->alphabet, alphabet))
        return HB_OK;
    return FAIL(error, "%s is for a list in the alphabet %s: --alphabet cannot change that", path,
                alphabet->count ? alphabet_text(alphabet).text : "0-9a-z");
}

/* `*unlisted` tells whether the guesses are a list that is still to be given. */
static hb_status fill_in(GameOptions *options, const char *path, const GameName *name,
                         bool *unlisted, hb_error *error) {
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
    /* With --exclude, the list of guesses may be the secrets as they were before it. */
    *unlisted = !named.pool && !(options->exclude_path && options->secrets_path);
    return HB_OK;
}

hb_status game_of_table(const GameOptions *given, const char *path, const GameName *name,
                        const Policy *policy, Game **game, bool *knows_guesses, hb_error *error) {
    GameOptions options = *given;
    bool unlisted = false;
    if (fill_in(&options, path, name, &unlisted, error))
        return HB_ERROR;
    const bool own_secrets = !options_choose_secrets(&options);
    if (own_secrets && !policy)
        return FAIL(error, "%s takes its secrets from a list: name it with --secrets FILE", path);
    if (unlisted && !(policy && knows_guesses))
        return FAIL(error, "%s takes its guesses from a list: name it with --guesses FILE", path);
    options.alphabet_settled = true;
    CodeList secrets = {0};
    CodeList guesses = {0};
    if (own_secrets) {
        options.spec.secret_list = &secrets;
        options.spec.length = policy->rules.length;
        options.reading.letters_expected = policy_has_letters(policy);
    }
    options.spec.guess_list = unlisted ? &guesses : NULL;
    const bool failed =
        (own_secrets && policy_secrets(policy, &secrets, error)) ||
        (unlisted && policy_guesses(policy, &guesses, error)) ||
        game_from_options(&options, game, error) ||
        (policy && !options.weights_path && policy_lend_weights(policy, *game, error));
    free(secrets.codes);
    free(guesses.codes);
    if (failed)
        return HB_ERROR;
    if (knows_guesses)
        *knows_guesses = !unlisted || strcmp((*game)->name.guesses, name->guesses) == 0;
    if (unlisted)
        memcpy((*game)->name.guesses, name->guesses, NAME_SIZE);
    return HB_OK;
}

/* A secret that the game lacks is left for the replay to report. */
static void take_weights(Policy *policy, const Game *game) {
    for (Play *play = policy->plays; play < policy->plays + policy->count; play++) {
        const int secret = game_find_secret(game, play->secret);
        play->weight = secret < 0 ? 0 : game_weight(game, secret);
    }
}

/* The reader may have found a row whose depth is wrong, and described it in `error`. A fault
 * that the replay finds on an earlier line takes its place. */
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

hb_status verify_nameless(const char *path, Table *table, hb_status status, const Game *game,
                          bool chosen, hb_error *error) {
    if (status != HB_ERROR) {
        take_weights(table->policy, game);
        table->weight = table->least_weight = table->most_weight = game_total_weight(game);
        status = find_first_fault(path, table, game, false, false, error);
    }
    if (!status || chosen)
        return status;
    const hb_error cause = *error;
    error_describe(error,
                   "%s (it was read as a policy for %s, having no columns game, guesses and goal: "
                   "for another game, give --game or --secrets)",
                   cause.message, game->name.secrets);
    return status;
}

typedef struct {
    const GameOptions *options;
    Game *game;
    bool *knows_guesses; /* NULL unless the policy is only to be shown */
} Loading;

static hb_status ask_options(void *context, const Game **game, hb_error *error) {
    Loading *loading = context;
    const hb_status status = game_from_options(loading->options, &loading->game, error);
    *game = loading->game;
    return status;
}

static hb_status rename_symbols(const char *path, const Alphabet *names, Game *game,
                                hb_error *error) {
    if (names->count != game->symbols)
        return FAIL(error, "the alphabet has %d symbols, but the game of %s has %d", names->count,
                    path, game->symbols);
    game->name.alphabet = *names;
    return HB_OK;
}

static void tell_difference(const Listener *listener, const char *path,
                            const GameDifference *differs) {
    tell(listener, "%s has %s; replaying it with %s", path, differs->one, differs->other);
}

/* With --weights, the policy is valued under those in place of its own. */
static hb_status verify_named(Loading *loading, const char *path, const Table *table,
                              hb_error *error) {
    const GameOptions *given = loading->options;
    GameOptions options = *given;
    GameSpec named;
    const bool renamed = loading->knows_guesses && given->alphabet.count &&
                         game_spec_from_name(&table->game, &named) && !named.preset;
    options.alphabet = renamed ? PLAIN_ALPHABET : options.alphabet;
    if (game_of_table(&options, path, &table->game, table->policy, &loading->game,
                      loading->knows_guesses, error))
        return HB_ERROR;
    Game *game = loading->game;
    if (options.weights_path)
        take_weights(table->policy, game);
    const GameDifference differs = game_difference(&table->game, &game->name, ALPHABET_ASPECT);
    if (options.given && differs.aspect)
        tell_difference(&options.listener, path, &differs);
    const bool own_secrets = !options_choose_secrets(&options);
    const hb_status status =
        find_first_fault(path, table, game, own_secrets, !options.weights_path, error);
    return status || !renamed ? status : rename_symbols(path, &given->alphabet, game, error);
}

static Policy *take_policy(Table *table, const Game *game) {
    Policy *policy = table->policy;
    table->policy = NULL;
    policy_sort(policy);
    policy->game = game->name;
    return policy;
}

hb_status load_policy_to_show(const GameOptions *options, const char *path, Game **game,
                              Policy **policy, bool *knows_guesses, hb_error *error) {
    struct stat about;
    if (stat(path, &about) == 0 && S_ISDIR(about.st_mode))
        return FAIL(error, "%s is a folder: name a policy in it, such as policy.csv", path);
    if (knows_guesses)
        *knows_guesses = true;
    Table table;
    Warnings warnings = {0};
    Loading loading = {options, NULL, knows_guesses};
    const TableRequest request = {POLICY_TABLE, options->spec.length, ask_options, &loading};
    hb_status status = table_read_as(path, &request, &table, &warnings, error);
    tell_warnings(&options->listener, &warnings);
    if (table.nameless)
        status = verify_nameless(path, &table, status, loading.game,
                                 options_choose_secrets(options), error);
    else if (status != HB_ERROR)
        status = verify_named(&loading, path, &table, error);
    if (status) {
        game_free(loading.game);
    } else {
        *policy = take_policy(&table, loading.game);
        *game = loading.game;
    }
    table_clear(&table);
    return status;
}

hb_status load_verified_policy(const GameOptions *options, const char *path, Game **game,
                               Policy **policy, hb_error *error) {
    return load_policy_to_show(options, path, game, policy, NULL, error);
}

static hb_status give_game(void *context, const Game **game, hb_error *error) {
    (void)error;
    *game = context;
    return HB_OK;
}

static hb_status verify_in(const Game *game, const Listener *listener, const char *path,
                           const Table *table, hb_error *error) {
    const GameDifference symbols =
        game_difference(&table->game, &game->name, ~(unsigned)ALPHABET_ASPECT);
    if (symbols.aspect)
        return FAIL(error, "%s has %s, but the game has %s", path, symbols.one, symbols.other);
    const GameDifference differs = game_difference(&table->game, &game->name, NO_ASPECT);
    if (differs.aspect)
        tell_difference(listener, path, &differs);
    take_weights(table->policy, game);
    return find_first_fault(path, table, game, false, false, error);
}

hb_status load_policy_in(const Game *game, const Listener *listener, const char *path,
                         Policy **policy, hb_error *error) {
    Table table;
    Warnings warnings = {0};
    const TableRequest request = {POLICY_TABLE, game->rules.length, give_game, (void *)game};
    hb_status status = table_read_as(path, &request, &table, &warnings, error);
    tell_warnings(listener, &warnings);
    if (table.nameless)
        status = verify_nameless(path, &table, status, game, true, error);
    else if (status != HB_ERROR)
        status = verify_in(game, listener, path, &table, error);
    if (!status)
        *policy = take_policy(&table, game);
    table_clear(&table);
    return status;
}
