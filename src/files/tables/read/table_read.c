#include "files/tables/read/table_read.h"

#include <stdlib.h>
#include <string.h>

#include "engine/system/ascii.h"
#include "files/tables/cell.h"
#include "files/tables/file_kinds.h"
#include "files/tables/game_difference.h"
#include "files/tables/read/json_tree.h"
#include "files/tables/read/lines_read.h"
#include "files/tables/read/own_game.h"
#include "files/tables/read/table_rows.h"

const char *table_kind_name(TableKind kind) {
    return kind == POLICY_TABLE          ? "a policy"
           : kind == STRATEGIES_TABLE    ? "a table of strategies"
           : kind == FIRST_GUESSES_TABLE ? "a table of first guesses"
           : kind == FOLLOW_UPS_TABLE    ? "a table of follow-ups"
           : kind == HEURISTICS_TABLE    ? "a table of heuristics"
                                         : "one of the tables wanted";
}

/* False if it does not fit, or has a character that no name has. */
static bool copy_name(const char *text, char name[NAME_SIZE]) {
    size_t size = 0;
    for (; (text[size] == '-' || symbol_value(text[size]) >= 0) && size + 1 < NAME_SIZE; size++)
        name[size] = ascii_lower(text[size]);
    name[size] = '\0';
    return !text[size];
}

/* Rows repeat the alphabet, which is far quicker to compare than to read. */
static hb_status read_alphabet(const TableCells *cells, Alphabet *alphabet) {
    const char *text = cell_unguarded(cell_text(cells, COLUMN(ALPHABET_COLUMN)));
    if (!*text)
        *alphabet = PLAIN_ALPHABET;
    else if (strcmp(text, alphabet_text(cells->alphabet).text) == 0)
        *alphabet = *cells->alphabet;
    else if (alphabet_restore(text, alphabet, cells->csv.error))
        return FAIL_ROW(&cells->csv, "%s", cells->csv.error->message);
    return HB_OK;
}

hb_status table_name_game(const char *secrets, const char *guesses, const char *goal,
                          GameName *game, hb_error *error) {
    *game = (GameName){0};
    GameSpec spec;
    if (!copy_name(secrets, game->secrets) || !copy_name(guesses, game->guesses) ||
        !game_spec_from_name(game, &spec) || spec.length > MAX_LENGTH)
        return FAIL(error, "unknown game '%.80s' with guesses '%.40s'", secrets, guesses);
    return goal_parse(goal, &game->goal, error);
}

static hb_status read_game(const TableCells *cells, GameName *game) {
    const CsvReader *csv = &cells->csv;
    if (table_name_game(cell_text(cells, COLUMN(GAME_COLUMN)),
                        cell_text(cells, COLUMN(GUESSES_COLUMN)),
                        cell_text(cells, COLUMN(GOAL_COLUMN)), game, csv->error))
        return FAIL_ROW(csv, "%s", csv->error->message);
    return read_alphabet(cells, &game->alphabet);
}

/* Rows of strategies stand alone, so they may differ in their guesses. */
static hb_status check_same_game(const TableCells *cells, const Table *table, GameName game) {
    if (table->kind == STRATEGIES_TABLE)
        memcpy(game.guesses, table->game.guesses, NAME_SIZE);
    if (game_name_equal(&game, &table->game))
        return HB_OK;
    const GameDifference differs = game_difference(&game, &table->game, NO_ASPECT);
    return FAIL_ROW(&cells->csv, "this row has %s, but those above have %s", differs.one,
                    differs.other);
}

/* Moves to the next row of data, past the further headers that appending to a file leaves. */
static bool next_row(TableCells *cells, TableKind kind) {
    CsvReader *csv = &cells->csv;
    while (csv_reader_next(csv)) {
        if (!equal_in_any_case(cell_text(cells, COLUMN(GAME_COLUMN)), "game")) {
            csv->status = csv_reader_check_width(csv, cells->width);
            return !csv->status;
        }
        TableKind next = NO_TABLE;
        csv->status = table_cells_bind(cells, &next);
        if (!csv->status && next != kind)
            csv->status = FAIL_ROW(csv, "%s begins here, in the middle of %s",
                                   table_kind_name(next), table_kind_name(kind));
    }
    return false;
}

static hb_status find_header(TableCells *cells, TableKind *kind) {
    CsvReader *csv = &cells->csv;
    if (csv_reader_seek(csv, is_table_header, NULL))
        return table_cells_bind(cells, kind);
    if (csv_reader_check(csv))
        return HB_ERROR;
    if (!csv_reader_next(csv))
        return csv->status ? HB_ERROR : FAIL(csv->error, "%s is empty", csv->path);
    return FAIL_ROW(csv, "not a table of results: no header with the columns game, guesses, goal");
}

static hb_status go_to_first_row(TableCells *cells, Table *table) {
    if (find_header(cells, &table->kind))
        return HB_ERROR;
    if (next_row(cells, table->kind))
        return read_game(cells, &table->game);
    return cells->csv.status
               ? HB_ERROR
               : FAIL(cells->csv.error, "%s has a header but no rows", cells->csv.path);
}

/* Stays on the first row. Only where nothing else tells the length are all rows read for it. */
static hb_status settle_length(TableCells *cells, Table *table) {
    GameSpec spec;
    cells->rules.replies = game_name_replies(&table->game);
    if (game_spec_from_name(&table->game, &spec) && spec.preset)
        cells->rules.length = spec.length ? spec.length : DEFAULT_LENGTH;
    if (cells->rules.length || table->kind == STRATEGIES_TABLE)
        return HB_OK;
    cells->rules.length = 1;
    cells->length_inferred = true;
    do {
        int longest = longest_code(cells);
        cells->rules.length = longest > cells->rules.length ? longest : cells->rules.length;
    } while (next_row(cells, table->kind));
    return go_to_first_row(cells, table);
}

static hb_status add_row(TableCells *cells, Table *table) {
    GameName game;
    if (read_game(cells, &game) || check_same_game(cells, table, game))
        return HB_ERROR;
    switch (table->kind) {
    case POLICY_TABLE:
        return add_play(cells, table);
    case STRATEGIES_TABLE:
        return add_strategy(cells, &game, table);
    case FIRST_GUESSES_TABLE:
        return add_opening(cells, table);
    case HEURISTICS_TABLE:
        return add_heuristic(cells, table);
    default:
        return add_follow_up(cells, table);
    }
}

static int by_guesses(const void *left, const void *right) {
    const Opening *a = left;
    const Opening *b = right;
    const int order = code_compare(&a->first, &b->first);
    return order ? order : code_compare(&a->guess, &b->guess);
}

static hb_status order_openings(const CsvReader *csv, Table *table) {
    Opening *rows = table->openings.rows;
    const bool pairs = table->openings.pairs;
    const Alphabet *alphabet = &table->game.alphabet;
    qsort(rows, table->openings.count, sizeof *rows, by_guesses);
    for (int i = 1; i < table->openings.count; i++)
        if (by_guesses(&rows[i], &rows[i - 1]) == 0)
            return FAIL(csv->error, "%s has two rows for the first guess %s%s%s", csv->path,
                        pairs ? code_name(alphabet, rows[i].first, table->length).text : "",
                        pairs ? " then " : "",
                        code_name(alphabet, rows[i].guess, table->length).text);
    openings_keep_best(&table->openings, false, 0);
    return HB_OK;
}

static int by_strategy_and_guess(const void *left, const void *right) {
    const HeuristicRow *a = left;
    const HeuristicRow *b = right;
    return a->strategy != b->strategy ? (int)a->strategy - (int)b->strategy
                                      : code_compare(&a->guess, &b->guess);
}

static hb_status order_heuristics(const CsvReader *csv, Table *table) {
    HeuristicRow *rows = table->heuristics.rows;
    qsort(rows, table->heuristics.count, sizeof *rows, by_strategy_and_guess);
    for (int i = 1; i < table->heuristics.count; i++)
        if (by_strategy_and_guess(&rows[i], &rows[i - 1]) == 0)
            return FAIL(csv->error, "%s has two rows for %s after %s", csv->path,
                        strategy_name(rows[i].strategy),
                        code_name(&table->game.alphabet, rows[i].guess, table->length).text);
    heuristic_table_sort(&table->heuristics);
    return HB_OK;
}

static hb_status restore_zeros(TableCells *cells, Policy *policy) {
    const WrittenCode first = {cells->alphabet, policy->plays->secret, cells->rules.length, true};
    if (policy_restore_zeros(policy, cells->csv.error))
        return HB_ERROR;
    if (policy->rules.length > cells->rules.length) {
        const Play *play = policy->plays;
        sighting_add(&cells->padded, first, play->line);
        cells->padded.count = policy->count;
        for (; play < policy->plays + policy->count; play++)
            cells->padded.count += play->depth;
    }
    cells->rules.length = policy->rules.length;
    return HB_OK;
}

/* A batch has a row for every job, also for one that gave no policy. */
static bool is_job_without_figures(const TableCells *cells) {
    const char *status = cell_text(cells, COLUMN(STATUS_COLUMN));
    return *status && !equal_in_any_case(status, "done") &&
           !*cell_text(cells, COLUMN(TOTAL_COLUMN));
}

static hb_status add_row_of_any_game(TableCells *cells, Table *table) {
    GameName game;
    if (read_game(cells, &game))
        return HB_ERROR;
    table->several_games |=
        table->strategy_count && game_difference(&game, &table->game, GUESSES_ASPECT).aspect;
    table->game = game; /* in whose alphabet the cells are read */
    cells->rules.replies = game_name_replies(&game);
    return add_strategy(cells, &game, table);
}

static hb_status read_sweep(TableCells *cells, Table *table) {
    const CsvReader *csv = &cells->csv;
    table->of_batch = has_column(cells, COLUMN(STATUS_COLUMN));
    while (next_row(cells, table->kind))
        if (is_job_without_figures(cells))
            table->jobs_without_figures++;
        else if (add_row_of_any_game(cells, table))
            return HB_ERROR;
    table->length = cells->rules.length;
    if (csv->status || table->strategy_count)
        return csv->status;
    return FAIL(csv->error,
                table->jobs_without_figures ? "%s has no job that gave a policy"
                                            : "%s has a header but no rows",
                csv->path);
}

static hb_status read_table(TableCells *cells, unsigned wanted, Table *table) {
    const CsvReader *csv = &cells->csv;
    if (find_header(cells, &table->kind))
        return HB_ERROR;
    if (!(table->kind & wanted))
        return FAIL(csv->error, "%s is %s, not %s", csv->path, table_kind_name(table->kind),
                    table_kind_name(wanted & ANY_TABLE));
    /* What hitblow writes for a large game must open again. */
    if (cells->place_counts[ALPHABET_COLUMN] || cells->place_counts[THEN_COLUMN])
        cells->csv.longest_field = ALPHABET_SIZE;
    if (table->kind == POLICY_TABLE && csv_reader_load_all(&cells->csv))
        return HB_ERROR;
    if (table->kind == STRATEGIES_TABLE && wanted & OF_SEVERAL_GAMES)
        return csv_reader_check(csv) ? HB_ERROR : read_sweep(cells, table);
    if (csv_reader_check(csv) || go_to_first_row(cells, table) || settle_length(cells, table))
        return HB_ERROR;
    do {
        if (add_row(cells, table))
            return HB_ERROR;
    } while (next_row(cells, table->kind));
    if (csv->status)
        return HB_ERROR;
    if (table->policy && cells->length_inferred && restore_zeros(cells, table->policy))
        return HB_ERROR;
    table->length = cells->rules.length;
    if (table->kind == FIRST_GUESSES_TABLE)
        return order_openings(csv, table);
    if (table->kind == HEURISTICS_TABLE)
        return order_heuristics(csv, table);
    if (table->policy && table->weight == 0)
        return FAIL(csv->error, "%s: the weights sum to 0", csv->path);
    return table->fault_line ? HB_NO : HB_OK;
}

static hb_status read_bare_policy(TableCells *cells, Table *table) {
    const CsvReader *csv = &cells->csv;
    if (table_cells_bind(cells, &table->kind))
        return HB_ERROR;
    while (next_row(cells, table->kind))
        if (add_play(cells, table))
            return HB_ERROR;
    if (!csv->status && !table->policy)
        return FAIL(csv->error, "%s has a header but no rows", csv->path);
    return csv->status ? HB_ERROR : table->fault_line ? HB_NO : HB_OK;
}

static hb_status refuse_form(const CsvReader *csv, const FileKind *kind) {
    return FAIL(
        csv->error,
        "%s is %s%sno policy in a form that hitblow reads. Those are a policy.csv, its JSON "
        "from 'hitblow export', a game a line (salet,courd,nymph), an indented tree of "
        "marks (salet BBBBB1 courd BBBBB2), and a CSV with the columns secret, guess_1, "
        "guess_2 and so on%s",
        csv->path, kind ? kind->name : "", kind ? ", and " : "",
        kind == &CERTIFICATE_KIND ? ". To check a certificate, give it to hitblow-check" : "");
}

/* Anything that cannot be a policy in another form is left for `read_table` to refuse. */
static hb_status read_any_form(TableCells *cells, const TableRequest *request, Table *table,
                               Warnings *warnings) {
    CsvReader *csv = &cells->csv;
    const FileKind *kind = request->ask_game ? text_unreadable_kind(csv->text, csv->size) : NULL;
    if (kind)
        return refuse_form(csv, kind);
    const bool own = !request->ask_game || csv_reader_seek(csv, is_table_header, NULL);
    if (!own && !csv_reader_check(csv) && is_json_object(csv))
        return json_tree_read(csv, table);
    if (own || csv_reader_check(csv) || csv->position == csv->size)
        return read_table(cells, request->wanted, table);
    if (request->ask_game(request->context, &cells->game, csv->error))
        return HB_ERROR;
    table->game = cells->game->name;
    cells->rules = cells->game->rules;
    const bool bare = csv_reader_seek(csv, is_bare_header, NULL);
    if (!bare && !lines_have_form(csv, cells->game))
        return refuse_form(csv, NULL);
    table->nameless = true;
    return bare ? read_bare_policy(cells, table)
                : lines_read(csv, cells->game, table, &cells->padded, warnings);
}

hb_status table_read_as(const char *path, const TableRequest *request, Table *table,
                        Warnings *warnings, hb_error *error) {
    *table = (Table){0};
    TableCells cells = {.alphabet = &table->game.alphabet, .rules.length = request->length};
    hb_status status = csv_reader_open(&cells.csv, path, error);
    status = status ? status : read_any_form(&cells, request, table, warnings);
    if (status != HB_ERROR)
        warn_of_padding(warnings, path, &cells.padded, cells.rules.length);
    table_cells_close(&cells);
    return status;
}

hb_status table_read(const char *path, unsigned wanted, int length, Table *table,
                     Warnings *warnings, hb_error *error) {
    return table_read_as(path, &(TableRequest){.wanted = wanted, .length = length}, table, warnings,
                         error);
}

void table_clear(Table *table) {
    policy_free(table->policy);
    for (int i = 0; i < table->strategy_count; i++)
        summary_clear(&table->strategies[i]);
    free(table->strategies);
    free(table->openings.rows);
    free(table->follow_ups);
    free(table->heuristics.rows);
    *table = (Table){0};
}
