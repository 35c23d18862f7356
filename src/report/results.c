#include "report/results.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "engine/policy/strategy.h"
#include "engine/system/array.h"
#include "files/lists/csv_reader.h"
#include "files/tables/game_difference.h"
#include "files/tables/read/own_game.h"

#define NOT_ONE_ANALYSIS ": the tables are not from one analysis; run 'hitblow analyze' again"

typedef struct {
    const char *folder;
    char path[PATH_MAX + NAME_SIZE]; /* of the file in hand */
    Results *results;
    Warnings *warnings;
} Reader;

static void choose_file(Reader *reader, const char *name) {
    bool has_slash = reader->folder[strlen(reader->folder) - 1] == '/';
    snprintf(reader->path, sizeof reader->path, "%s%s%s", reader->folder, has_slash ? "" : "/",
             name);
}

static CodeName named(const Reader *reader, Code code) {
    return game_code_name(reader->results->game, code);
}

static hb_status check_game(const Reader *reader, const GameName *found, hb_error *error) {
    const GameDifference differs =
        game_difference(found, &reader->results->strategies.game, NO_ASPECT);
    if (!differs.aspect)
        return HB_OK;
    return FAIL(error, "%s has %s, but strategies.csv has %s" NOT_ONE_ANALYSIS, reader->path,
                differs.one, differs.other);
}

/* The strategies come first, because they give the length that restores leading zeros. */
static hb_status read_table(Reader *reader, TableKind kind, Table *table, hb_error *error) {
    int length = reader->results->strategies.length;
    if (table_read(reader->path, kind, length, table, reader->warnings, error))
        return HB_ERROR;
    return check_game(reader, &table->game, error);
}

const Summary *results_row_named(const Results *results, const char *strategy) {
    for (int i = 0; i < results->strategies.strategy_count; i++)
        if (strcmp(results->strategies.strategies[i].strategy, strategy) == 0)
            return &results->strategies.strategies[i];
    return NULL;
}

/* Names that are not ours come last. */
static int usual_place(const Summary *row) {
    Strategy strategy;
    hb_error unknown;
    return strategy_parse(row->strategy, &strategy, &unknown) ? STRATEGY_COUNT : (int)strategy;
}

static int by_merit(const void *left, const void *right) {
    const Summary *a = left;
    const Summary *b = right;
    int order = figures_compare(WORST_FIRST, FIGURES_OF(a), FIGURES_OF(b));
    order = order ? order : usual_place(a) - usual_place(b);
    return order ? order : strcmp(a->strategy, b->strategy);
}

static hb_status read_strategies(Reader *reader, hb_error *error) {
    Table *table = &reader->results->strategies;
    if (read_table(reader, STRATEGIES_TABLE, table, error))
        return HB_ERROR;
    qsort(table->strategies, table->strategy_count, sizeof(Summary), by_merit);
    return HB_OK;
}

/* A policy takes its proof from the row of its name, so it must have that row's figures. */
static hb_status check_against_row(const Reader *reader, const Policy *policy, hb_error *error) {
    const Summary *row = results_row_named(reader->results, policy->strategy);
    if (!row)
        return HB_OK;
    Summary own;
    if (policy_summarise(policy, row->symbols, false, &own, error))
        return HB_ERROR;
    hb_status status = HB_OK;
    if (own.worst != row->worst || own.total != row->total || own.first_guess != row->first_guess)
        status = FAIL(error,
                      "%s opens with %s for worst %d and total %lld, but strategies.csv has %s, %d "
                      "and %lld" NOT_ONE_ANALYSIS,
                      reader->path, named(reader, own.first_guess).text, own.worst, own.total,
                      named(reader, row->first_guess).text, row->worst, row->total);
    summary_clear(&own);
    return status;
}

static hb_status read_policy(Reader *reader, hb_error *error) {
    Table *table = &reader->results->policies[reader->results->policy_count++];
    if (read_table(reader, POLICY_TABLE, table, error))
        return HB_ERROR;
    hb_error fault;
    Game *game = NULL;
    if (policy_verify_as_named(table->policy, &game, &fault))
        return FAIL(error, "%s: %s", reader->path, fault.message);
    game_free(reader->results->game);
    reader->results->game = game;
    policy_sort(table->policy);
    return check_against_row(reader, table->policy, error);
}

static hb_status read_first_guesses(Reader *reader, hb_error *error) {
    Table *table = &reader->results->first_guesses;
    if (read_table(reader, FIRST_GUESSES_TABLE, table, error))
        return HB_ERROR;
    const Summary *row = results_row_named(reader->results, strategy_name(OPTIMAL_WORST));
    const Opening *best = table->openings.rows;
    if (!row || table->openings.count == 0 ||
        figures_compare(WORST_FIRST, FIGURES_OF(best), FIGURES_OF(row)) >= 0)
        return HB_OK;
    return FAIL(error, "%s: %s beats the %s of strategies.csv" NOT_ONE_ANALYSIS, reader->path,
                named(reader, best->guess).text, row->strategy);
}

static int by_guess(const void *left, const void *right) {
    return code_compare(&((const FollowUp *)left)->guess, &((const FollowUp *)right)->guess);
}

static int by_guess_and_reply(const void *left, const void *right, void *rules) {
    const FollowUp *a = left;
    const FollowUp *b = right;
    const int order = by_guess(a, b);
    return order ? order : reply_compare(a->reply, b->reply, *(const Rules *)rules);
}

/* Points the opening at its run of the sorted rows. False unless they add up to it. */
static bool link_opening(Opening *opening, FollowUp *rows, int count) {
    FollowUp key = {.guess = opening->guess};
    FollowUp *first = bsearch(&key, rows, count, sizeof key, by_guess);
    if (!first)
        return false;
    while (first > rows && first[-1].guess == opening->guess)
        first--;
    int parts = 0;
    Total total = 0;
    while (first + parts < rows + count && first[parts].guess == opening->guess)
        total += first[parts++].total;
    opening->follow_ups = first;
    return parts == opening->parts && total == opening->total;
}

static hb_status link_follow_ups(const Reader *reader, hb_error *error) {
    const Table *table = &reader->results->follow_ups;
    const Openings *openings = &reader->results->first_guesses.openings;
    qsort_r(table->follow_ups, table->follow_up_count, sizeof(FollowUp), by_guess_and_reply,
            &reader->results->game->rules);
    int linked = 0;
    for (Opening *opening = openings->rows; opening < openings->rows + openings->count; opening++) {
        if (!link_opening(opening, table->follow_ups, table->follow_up_count))
            return FAIL(error,
                        "%s: the rows for %s do not add up to its row of "
                        "first_guesses.csv" NOT_ONE_ANALYSIS,
                        reader->path, named(reader, opening->guess).text);
        linked += opening->parts;
    }
    if (linked != table->follow_up_count)
        return FAIL(error, "%s has openings that first_guesses.csv lacks" NOT_ONE_ANALYSIS,
                    reader->path);
    return HB_OK;
}

static hb_status read_follow_ups(Reader *reader, hb_error *error) {
    if (reader->results->first_guesses.openings.count == 0)
        return HB_OK;
    if (read_table(reader, FOLLOW_UPS_TABLE, &reader->results->follow_ups, error))
        return HB_ERROR;
    return link_follow_ups(reader, error);
}

static int by_strategy_and_guess(const void *left, const void *right) {
    const HeuristicRow *a = left;
    const HeuristicRow *b = right;
    return a->strategy != b->strategy ? (int)a->strategy - (int)b->strategy
                                      : code_compare(&a->guess, &b->guess);
}

static hb_status check_heuristic(const Reader *reader, Strategy strategy, hb_error *error) {
    const HeuristicTable *table = &reader->results->heuristics.heuristics;
    const Openings *openings = &reader->results->first_guesses.openings;
    for (const Opening *opening = openings->rows; opening < openings->rows + openings->count;
         opening++) {
        const HeuristicRow key = {.strategy = strategy, .guess = opening->guess};
        const HeuristicRow *row =
            bsearch(&key, table->rows, table->count, sizeof key, by_strategy_and_guess);
        if (!row || row->total < opening->min_total)
            return FAIL(error, "%s: %s %s after %s" NOT_ONE_ANALYSIS, reader->path,
                        strategy_name(strategy),
                        row ? "beats the least total of first_guesses.csv" : "has no row",
                        named(reader, opening->guess).text);
    }
    return HB_OK;
}

static hb_status read_heuristics(Reader *reader, hb_error *error) {
    const int openings = reader->results->first_guesses.openings.count;
    const HeuristicTable *table = &reader->results->heuristics.heuristics;
    if (openings == 0)
        return HB_OK;
    if (read_table(reader, HEURISTICS_TABLE, &reader->results->heuristics, error))
        return HB_ERROR;
    if (table->count > 0)
        qsort(table->rows, table->count, sizeof *table->rows, by_strategy_and_guess);
    for (int i = 0; i < table->count; i += openings) {
        if (i > 0 && table->rows[i].strategy == table->rows[i - 1].strategy)
            return FAIL(error, "%s has openings that first_guesses.csv lacks" NOT_ONE_ANALYSIS,
                        reader->path);
        if (check_heuristic(reader, table->rows[i].strategy, error))
            return HB_ERROR;
    }
    return HB_OK;
}

typedef hb_status FileReader(Reader *reader, hb_error *error);

/* A game too large to analyse in full has only the required ones, which come first. After the usual
 * ones come those that `analyze` writes only on request. */
enum { REQUIRED_FILES = 2, USUAL_FILES = 5 };
const char *const RESULTS_FILES[] = {
    "strategies.csv", "policy.csv", "policy_average.csv", "first_guesses.csv", "follow_ups.csv",
    "heuristics.csv", NULL};
static FileReader *const READERS[] = {read_strategies,    read_policy,     read_policy,
                                      read_first_guesses, read_follow_ups, read_heuristics};
_Static_assert(COUNT_OF(RESULTS_FILES) == COUNT_OF(READERS) + 1, "each file has its reader");

static hb_status read_file(Reader *reader, int file, hb_error *error) {
    const bool required = file < REQUIRED_FILES;
    choose_file(reader, RESULTS_FILES[file]);
    struct stat about = {0};
    bool missing = stat(reader->path, &about) != 0 && errno == ENOENT;
    if (missing && required)
        return FAIL(error, "%s is missing: name a folder that 'hitblow analyze' wrote",
                    reader->path);
    /* `analyze` can write more follow-ups than any reader takes, which must not cost the page. */
    if (required || (!missing && about.st_size <= MAX_FILE_SIZE))
        return READERS[file](reader, error);
    if (!missing || file < USUAL_FILES)
        WARN(reader->warnings, "%s is %s, so the page does without it", reader->path,
             missing ? "missing" : "past the limit of 64 MiB");
    return HB_OK;
}

/* A list of guesses is named only by its hash. But a full analysis has a row for each guess, and
 * the hash can confirm them. */
static hb_status recover_guesses(Results *results, hb_error *error) {
    const GameName *name = &results->strategies.game;
    const Openings *openings = &results->first_guesses.openings;
    results->knows_guesses = game_name_equal(&results->game->name, name);
    GameSpec spec;
    if (results->knows_guesses || openings->count == 0 || !game_spec_from_name(name, &spec))
        return HB_OK;

    const Game *known = results->game;
    const CodeList secrets = {known->secrets, known->secret_count, known->rules.length};
    CodeList guesses = {calloc(openings->count, sizeof(Code)), openings->count, secrets.length};
    if (!guesses.codes)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < openings->count; i++)
        guesses.codes[i] = openings->rows[i].guess;
    code_list_sort(&guesses);
    spec.secret_list = spec.preset ? NULL : &secrets;
    spec.guess_list = &guesses;

    Game *whole = NULL;
    hb_error too_few;
    results->knows_guesses =
        !game_create(&spec, &whole, &too_few) &&
        !(known->weights && game_set_weights(whole, known->weights, &too_few)) &&
        game_name_equal(&whole->name, name);
    free(guesses.codes);
    game_free(results->knows_guesses ? results->game : whole);
    results->game = results->knows_guesses ? whole : results->game;
    return HB_OK;
}

hb_status results_read(const char *folder, Results *results, Warnings *warnings, hb_error *error) {
    *results = (Results){0};
    Reader reader = {.folder = folder, .results = results, .warnings = warnings};
    hb_status status = HB_OK;
    for (int i = 0; i < COUNT_OF(READERS) && !status; i++)
        status = read_file(&reader, i, error);
    return status ? status : recover_guesses(results, error);
}

hb_status results_of_policy(Game *game, Policy *policy, bool knows_guesses, Results *results,
                            hb_error *error) {
    Summary *row = calloc(1, sizeof *row);
    *results = (Results){
        .strategies = {.game = game->name, .strategies = row, .strategy_count = row != NULL},
        .policies = {{.policy = policy}},
        .policy_count = 1,
        .game = game,
        .knows_guesses = knows_guesses};
    return row ? policy_summarise(policy, game->symbols, false, row, error) : OUT_OF_MEMORY(error);
}

void results_clear(Results *results) {
    const Openings *openings = &results->first_guesses.openings;
    for (int i = 0; i < openings->count; i++)
        openings->rows[i].follow_ups = NULL;
    game_free(results->game);
    table_clear(&results->strategies);
    table_clear(&results->first_guesses);
    table_clear(&results->follow_ups);
    table_clear(&results->heuristics);
    for (int i = 0; i < results->policy_count; i++)
        table_clear(&results->policies[i]);
}
