#include "cli/compare/recall.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#include "cli/reservations.h"
#include "engine/analyser/analyser.h"
#include "files/output/path.h"
#include "files/tables/read/load_policy.h"
#include "files/tables/read/own_game.h"

/* `*policy` stays NULL unless the table's folder has that file, with a true policy of its game. */
static hb_status read_beside(const Entry *entry, const char *name, Policy **policy,
                             hb_error *error) {
    char *copy = strdup(entry->path);
    char *path = copy ? path_join(dirname(copy), name) : NULL;
    free(copy);
    if (!path)
        return OUT_OF_MEMORY(error);
    Table table = {0};
    Game *game = NULL;
    hb_error ignored;
    const hb_status status =
        file_has_content(path) ? reserve_input("an input", path, error) : HB_NO;
    if (!status && !table_read(path, POLICY_TABLE, 0, &table, NULL, &ignored) &&
        game_name_equal(&table.game, &entry->game) &&
        !policy_verify_as_named(table.policy, &game, &ignored)) {
        game_free(game);
        *policy = table.policy;
        table.policy = NULL;
    }
    table_clear(&table);
    free(path);
    return status == HB_NO ? HB_OK : status;
}

static void ignore_note(void *context, const char *line) {
    (void)context;
    (void)line;
}

/* A policy of the game, if there is one to hand, supplies listed secrets and weights. NULL if the
 * game cannot be made again. */
static Policy *play_again(const GameOptions *options, const Entry *entry, Strategy strategy,
                          const Policy *sibling) {
    GameOptions quiet = *options;
    quiet.listener.note = ignore_note;
    Game *game = NULL;
    Analyser *analyser = NULL;
    PolicyResult result = {0};
    hb_error ignored;
    if (!game_of_table(&quiet, entry->path, &entry->game, sibling, &game, NULL, &ignored) &&
        game_name_equal(&game->name, &entry->game) &&
        !analyser_create(game, &(AnalyserOptions){0}, &analyser, &ignored))
        analyser_policy(
            analyser,
            &(PolicyRequest){strategy, .first = entry->asked.first, .seed = entry->asked.seed},
            &result, &ignored);
    analyser_free(analyser);
    game_free(game);
    return result.policy;
}

static bool has_figures_of(const Policy *policy, const Entry *entry) {
    Summary summary;
    hb_error ignored;
    if (policy_summarise(policy, 0, false, &summary, &ignored))
        return false;
    const bool same =
        strcmp(summary.strategy, entry->strategy) == 0 &&
        summary.first_guess == entry->first_guess &&
        figures_compare(WORST_FIRST, FIGURES_OF(&summary), FIGURES_OF(entry)) == 0 &&
        memcmp(summary.at_depth, entry->at_depth, (entry->worst + 1) * sizeof(int)) == 0;
    summary_clear(&summary);
    return same;
}

hb_status recall_policy(const GameOptions *options, Entry *entry, hb_error *error) {
    Strategy strategy = OPTIMAL_WORST;
    hb_error ignored;
    if (!entry->strategy || entry->asked.then || entry->asked.after ||
        strategy_parse(entry->strategy, &strategy, &ignored))
        return HB_OK;
    Policy *policy = NULL;
    if (read_beside(entry, strategy == OPTIMAL_AVERAGE ? "policy_average.csv" : "policy.csv",
                    &policy, error))
        return HB_ERROR;
    if (strategy_is_heuristic(strategy)) {
        Policy *sibling = policy;
        policy = play_again(options, entry, strategy, sibling);
        policy_free(sibling);
    }
    if (policy && has_figures_of(policy, entry)) {
        policy_sort(policy);
        entry->policy = policy;
        entry->recalled = true;
    } else {
        policy_free(policy);
    }
    return HB_OK;
}
