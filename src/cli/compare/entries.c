#include "cli/compare/entries.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/reservations.h"
#include "cli/sweeps.h"
#include "cli/tables.h"
#include "engine/policy/verify.h"
#include "engine/system/array.h"
#include "files/output/path.h"
#include "files/tables/game_difference.h"
#include "files/tables/read/load_policy.h"
#include "files/tables/read/own_game.h"

static hb_status start_with(Comparison *comparison, const char *path, const Table *table,
                            hb_error *error) {
    comparison->first_path = strdup(path);
    comparison->game = table->game;
    comparison->weight = table->weight;
    comparison->least_weight = table->least_weight;
    comparison->most_weight = table->most_weight;
    return comparison->first_path ? HB_OK : OUT_OF_MEMORY(error);
}

static Total clamp(Total value, Total least, Total most) {
    return value < least ? least : value > most ? most : value;
}

/* The guesses and the names of the symbols may differ. */
static hb_status check_alike(const char *path, const GameName *game, const char *other_path,
                             const GameName *other, unsigned ignored, hb_error *error) {
    const GameDifference differs =
        game_difference(game, other, ignored | GUESSES_ASPECT | ALPHABET_ASPECT);
    if (!differs.aspect)
        return HB_OK;
    return FAIL(error, "cannot compare different %s: %s has %s, but %s has %s%s", differs.plural,
                path, differs.one, other_path, differs.other,
                differs.aspect == WEIGHTS_ASPECT
                    ? "; --weights FILE values all policies under the same"
                    : "");
}

/* The output of `rank` names the whole game, so only the number or weight of its secrets gives it
 * away. */
static hb_status agree_on_game(Comparison *all, const char *path, const Table *table,
                               hb_error *error) {
    if (!all->first_path)
        return start_with(all, path, table, error);
    if (check_alike(path, &table->game, all->first_path, &all->game, NO_ASPECT, error))
        return HB_ERROR;
    if (table->least_weight > all->most_weight || table->most_weight < all->least_weight)
        return FAIL(error,
                    "cannot compare different secrets: %s is about %s%lld, but %s is about %lld",
                    path, game_name_is_weighted(&all->game) ? "a weight of " : "", table->weight,
                    all->first_path, all->weight);
    all->least_weight = clamp(all->least_weight, table->least_weight, MAX_TOTAL_WEIGHT);
    all->most_weight = clamp(all->most_weight, 1, table->most_weight);
    all->weight = clamp(all->weight, all->least_weight, all->most_weight);
    return HB_OK;
}

/* NULL if out of memory. */
static Entry *add_entry(Comparison *comparison, const char *path, const char *name,
                        const GameName *game) {
    Entry *entries = array_grow(comparison->entries, comparison->count, sizeof *entries);
    if (!entries)
        return NULL;
    comparison->entries = entries;
    Entry *entry = &entries[comparison->count];
    *entry = (Entry){.name = strdup(*name ? name : "unnamed"),
                     .path = strdup(path),
                     .game = *game,
                     .order = comparison->count++};
    comparison->mixed_guesses |= strcmp(game->guesses, comparison->game.guesses) != 0;
    return entry->name && entry->path ? entry : NULL;
}

static hb_status name_first(Entry *entry, const GameName *game, int length, hb_error *error) {
    entry->first = strdup(code_name(&game->alphabet, entry->asked.first, length).text);
    return entry->first ? HB_OK : OUT_OF_MEMORY(error);
}

/* Takes the strategy, the depths and what was asked out of the summary. */
static hb_status add_summary(Comparison *comparison, const char *path, Summary *summary,
                             hb_error *error) {
    Entry *entry = add_entry(comparison, path, summary->strategy, &summary->game);
    if (!entry)
        return OUT_OF_MEMORY(error);
    entry->strategy = summary->strategy;
    entry->first_guess = summary->first_guess;
    entry->worst = summary->worst;
    entry->total = summary->total;
    entry->at_depth = summary->at_depth;
    entry->proven = summary->proven;
    entry->asked = summary->asked;
    entry->within = summary->within;
    summary->strategy = NULL;
    summary->at_depth = NULL;
    summary->asked = (Asked){0};
    return name_first(entry, &summary->game, summary->length, error);
}

/* A damaged policy would give false figures. But what `judge` records of a program that guesses at
 * random is true without being a tree, and is just what users want to compare. */
static hb_status check_policy(const char *path, const Policy *policy, hb_error *error) {
    Game *game = NULL;
    hb_error fault;
    hb_status status = policy_named_game(policy, &game, &fault);
    if (!status)
        status = policy_verify(game, policy, NULL, &fault);
    if (status == HB_NO) {
        hb_error lapse = fault;
        status = policy_verify_record(game, policy, &fault);
        if (!status)
            note("warning: %s is compared as a record of play, though it would not verify: %s",
                 path, lapse.message);
    }
    if (!status)
        status = policy_check_hash(policy, game, &fault);
    game_free(game);
    return status ? FAIL(error, "%s: %s", path, fault.message) : HB_OK;
}

/* Takes the policy out of the table. */
static hb_status add_policy(Comparison *comparison, const char *path, Table *table,
                            hb_error *error) {
    Summary summary;
    if (policy_summarise(table->policy, 0, false, &summary, error))
        return HB_ERROR;
    hb_status status = add_summary(comparison, path, &summary, error);
    summary_clear(&summary);
    if (!status) {
        policy_sort(table->policy);
        comparison->entries[comparison->count - 1].policy = table->policy;
        table->policy = NULL;
    }
    return status;
}

static int opening_by_total(const void *left, const void *right) {
    const Opening *a = left;
    const Opening *b = right;
    int order = figures_compare(TOTAL_FIRST, FIGURES_OF(a), FIGURES_OF(b));
    order = order ? order : code_compare(&a->first, &b->first);
    return order ? order : code_compare(&a->guess, &b->guess);
}

static hb_status add_openings(Comparison *comparison, const char *path, Table *table, int top,
                              Aim aim, hb_error *error) {
    Opening *rows = table->openings.rows;
    if (aim == TOTAL_FIRST)
        qsort(rows, table->openings.count, sizeof *rows, opening_by_total);
    for (int i = 0; i < table->openings.count && i < top; i++) {
        const bool pairs = table->openings.pairs;
        const Code first = pairs ? rows[i].first : rows[i].guess;
        const CodeName then =
            code_name(&table->game.alphabet, pairs ? rows[i].guess : NO_CODE, table->length);
        char name[sizeof "first guess  then " + 2 * sizeof(CodeName)];
        snprintf(name, sizeof name, "first guess %s%s%s",
                 code_name(&table->game.alphabet, first, table->length).text, pairs ? " then " : "",
                 then.text);
        Entry *entry = add_entry(comparison, path, name, &table->game);
        if (!entry)
            return OUT_OF_MEMORY(error);
        entry->worst = rows[i].worst;
        entry->total = rows[i].total;
        entry->asked = (Asked){true, .first = first};
        if (pairs && !(entry->asked.then = strdup(then.text)))
            return OUT_OF_MEMORY(error);
        if (name_first(entry, &table->game, table->length, error))
            return HB_ERROR;
    }
    return HB_OK;
}

static hb_status choose_game(Comparison *all, const char *path, const GameName *name,
                             const Policy *policy, hb_error *error) {
    bool knows_guesses = true;
    const hb_status status =
        name ? game_of_table(all->options, path, name, policy, &all->chosen, &knows_guesses, error)
             : game_from_options(all->options, &all->chosen, error);
    all->lacks_guesses = !knows_guesses;
    return status;
}

static hb_status ask_game(void *context, const Game **game, hb_error *error) {
    Comparison *all = context;
    if (!all->chosen && choose_game(all, all->first_path, all->first_path ? &all->game : NULL,
                                    all->count ? all->entries->policy : NULL, error))
        return HB_ERROR;
    if (all->lacks_guesses)
        return FAIL(error, "%s takes its guesses from a list: name it with --guesses FILE",
                    all->first_path);
    *game = all->chosen;
    return HB_OK;
}

/* A table that names its game must be of the options' game, and takes their weights. */
static hb_status follow_options(Comparison *all, const char *path, Table *table, hb_error *error) {
    const bool weighed = all->options->weights_path;
    Policy *policy = table->policy;
    if (weighed && !policy)
        return FAIL(error,
                    "%s is %s, whose figures --weights cannot change: give policies, or a folder",
                    path, table_kind_name(table->kind));
    if ((!all->chosen && choose_game(all, path, &table->game, policy, error)) ||
        check_alike(path, &table->game, all->first_path ? all->first_path : "the chosen game",
                    &all->chosen->name, WEIGHTS_ASPECT, error))
        return HB_ERROR;
    if (!weighed)
        return HB_OK;
    /* Games of one name have their secrets in one order, whatever their alphabets. */
    policy_sort(policy);
    for (int i = 0; i < policy->count && i < all->chosen->secret_count; i++)
        policy->plays[i].weight = all->chosen->weights[i];
    memcpy(table->game.secrets, all->chosen->name.secrets, NAME_SIZE);
    table->weight = table->least_weight = table->most_weight = game_total_weight(all->chosen);
    return HB_OK;
}

static hb_status add_table(Comparison *comparison, const char *path, Table *table, int top, Aim aim,
                           hb_error *error) {
    const bool named = !table->nameless;
    if ((named && table->policy && check_policy(path, table->policy, error)) ||
        (named && comparison->options->given && follow_options(comparison, path, table, error)) ||
        agree_on_game(comparison, path, table, error))
        return HB_ERROR;
    if (table->policy)
        return add_policy(comparison, path, table, error);
    if (table->kind == FIRST_GUESSES_TABLE)
        return add_openings(comparison, path, table, top, aim, error);
    for (int i = 0; i < table->strategy_count; i++)
        if (add_summary(comparison, path, &table->strategies[i], error))
            return HB_ERROR;
    return HB_OK;
}

/* NULL if out of memory. */
static Comparison *comparison_for(Comparison *first, const GameName *game) {
    Comparison *at = first;
    while (first->by_game && at->first_path &&
           game_difference(game, &at->game, GUESSES_ASPECT | ALPHABET_ASPECT).aspect) {
        if (!at->next && !(at->next = calloc(1, sizeof *at)))
            return NULL;
        at->next->options = first->options;
        at = at->next;
    }
    return at;
}

static hb_status add_to_its_game(Comparison *first, const char *path, Table *table, int top,
                                 Aim aim, hb_error *error) {
    Comparison *own = comparison_for(first, &table->game);
    return own ? add_table(own, path, table, top, aim, error) : OUT_OF_MEMORY(error);
}

static hb_status add_sweep(Comparison *first, const char *path, const Table *table, Aim aim,
                           hb_error *error) {
    first->by_game = true;
    for (Summary *row = table->strategies; row < table->strategies + table->strategy_count; row++) {
        Table alone = {STRATEGIES_TABLE, row->game,   row->length,       row->weight,
                       row->weight,      row->weight, .strategies = row, .strategy_count = 1};
        if (add_to_its_game(first, path, &alone, 0, aim, error))
            return HB_ERROR;
    }
    return HB_OK;
}

static hb_status add_file(Comparison *comparison, const char *path, int top, Aim aim,
                          hb_error *error) {
    if (reserve_input("an input", path, error))
        return HB_ERROR;
    Table table;
    Warnings warnings = {0};
    const unsigned skipped = FOLLOW_UPS_TABLE | HEURISTICS_TABLE;
    const TableRequest request = {(ANY_TABLE ^ skipped) | OF_SEVERAL_GAMES, 0, ask_game,
                                  comparison};
    hb_status status = table_read_as(path, &request, &table, &warnings, error);
    note_warnings(&warnings);
    if (table.nameless)
        status = verify_nameless(
            path, &table, status, comparison->chosen,
            comparison->first_path || options_choose_secrets(comparison->options), error);
    if (table.kind & skipped) {
        note("skipped %s: %s", path,
             table.kind == FOLLOW_UPS_TABLE ? "follow-ups are not whole strategies"
                                            : "'hitblow report' shows heuristics by opening");
        status = HB_OK;
    } else if (!status) {
        note_jobs_left_out(path, table.jobs_without_figures);
        status = table.several_games ? add_sweep(comparison, path, &table, aim, error)
                                     : add_to_its_game(comparison, path, &table, top, aim, error);
    }
    table_clear(&table);
    return status ? HB_ERROR : HB_OK;
}

hb_status comparison_add(Comparison *comparison, const char *path, int top, Aim aim,
                         hb_error *error) {
    if (!*path)
        return FAIL(error, "PATH cannot be empty");
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISDIR(about.st_mode))
        return add_file(comparison, path, top, aim, error);
    char *batch = batch_table_in(path);
    if (batch) {
        const hb_status status = add_file(comparison, batch, top, aim, error);
        free(batch);
        return status;
    }
    static const char *const FIGURES[] = {"strategies.csv", NULL};
    static const char *const POLICIES[] = {"policy.csv", "policy_average.csv", NULL};
    const char *const *names = comparison->options->weights_path ? POLICIES : FIGURES;
    hb_status status = HB_OK;
    for (int i = 0; names[i] && !status; i++) {
        char *file = path_join(path, names[i]);
        if (!file)
            return OUT_OF_MEMORY(error);
        if (i == 0 || access(file, F_OK) == 0)
            status = add_file(comparison, file, top, aim, error);
        free(file);
    }
    return status;
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const Entry *)left)->name, ((const Entry *)right)->name);
}

static hb_status add_origin_to_name(Entry *entry, bool with_path, bool with_guesses,
                                    hb_error *error) {
    char *name = NULL;
    if (asprintf(&name, "%s (%s%s%s%s)", entry->name, with_path ? entry->path : "",
                 with_path && with_guesses ? ", " : "", with_guesses ? "guesses " : "",
                 with_guesses ? entry->game.guesses : "") < 0)
        return OUT_OF_MEMORY(error);
    free(entry->name);
    entry->name = name;
    return HB_OK;
}

/* Rows of one table differ in their guesses, or else in the options that have columns. */
static hb_status tell_names_apart(Comparison *comparison, hb_error *error) {
    Entry *entries = comparison->entries;
    qsort(entries, comparison->count, sizeof *entries, by_name);
    for (int first = 0, end = 0; first < comparison->count; first = end) {
        bool files_differ = false;
        for (; end < comparison->count && by_name(&entries[first], &entries[end]) == 0; end++)
            files_differ |=
                entries[end].policy || strcmp(entries[first].path, entries[end].path) != 0;
        for (int i = first; i < end && end - first > 1; i++)
            if ((files_differ || comparison->mixed_guesses) &&
                add_origin_to_name(&entries[i], files_differ, comparison->mixed_guesses, error))
                return HB_ERROR;
    }
    return HB_OK;
}

static int best_first(const void *left, const void *right, void *aim) {
    const Entry *a = left;
    const Entry *b = right;
    const int order = figures_compare(*(const Aim *)aim, FIGURES_OF(a), FIGURES_OF(b));
    return order ? order : a->order - b->order;
}

hb_status comparison_finish(Comparison *comparison, Aim aim, hb_error *error) {
    if (!comparison->count)
        return FAIL(error, "nothing to compare: give policies, strategies or first guesses");
    for (Comparison *game = comparison; game; game = game->next) {
        if (tell_names_apart(game, error))
            return HB_ERROR;
        qsort_r(game->entries, game->count, sizeof(Entry), best_first, &aim);
    }
    return HB_OK;
}

static void clear_game(Comparison *comparison) {
    for (int i = 0; i < comparison->count; i++) {
        Entry *entry = &comparison->entries[i];
        free(entry->name);
        free(entry->path);
        free(entry->strategy);
        free(entry->at_depth);
        free(entry->first);
        asked_clear(&entry->asked);
        policy_free(entry->policy);
    }
    free(comparison->entries);
    free(comparison->first_path);
    game_free(comparison->chosen);
}

void comparison_clear(Comparison *comparison) {
    for (Comparison *game = comparison->next, *next; game; game = next) {
        next = game->next;
        clear_game(game);
        free(game);
    }
    clear_game(comparison);
    *comparison = (Comparison){0};
}
