#include "files/tables/read/table_rows.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "engine/system/array.h"
#include "engine/system/ascii.h"
#include "files/output/path.h"
#include "files/tables/cell.h"

static hb_status read_count(const TableCells *cells, ColumnName name, int least, int *count) {
    return read_number(cells, COLUMN(name), least, MAX_CODES, count);
}

static hb_status read_sum(const TableCells *cells, ColumnName name, Total *total) {
    return read_total(cells, COLUMN(name), LLONG_MAX - 1, total);
}

/* Without weights, `*weight` stays as it is. */
static hb_status read_weight(const TableCells *cells, const Table *table, Total *weight) {
    if (!game_name_is_weighted(&table->game))
        return HB_OK;
    return read_total(cells, COLUMN(WEIGHT_COLUMN), MAX_TOTAL_WEIGHT, weight);
}

static void settle_weight(Table *table, Total weight) {
    table->weight = table->least_weight = table->most_weight = weight;
}

static hb_status read_optional_code(TableCells *cells, ColumnName name, Code *code) {
    *code = NO_CODE;
    return *cell_text(cells, COLUMN(name)) ? read_code(cells, COLUMN(name), code) : HB_OK;
}

static const char *strategy_text(const TableCells *cells) {
    return cell_unguarded(cell_text(cells, COLUMN(STRATEGY_COLUMN)));
}

static hb_status read_steps(TableCells *cells, Play *play) {
    int guesses = series_end(cells, GUESS_SERIES);
    int replies = series_end(cells, REPLY_SERIES);
    for (int number = 1; number <= guesses || number <= replies; number++) {
        Step step;
        const Heading reply = {REPLY_SERIES, number};
        if (read_code(cells, (Heading){GUESS_SERIES, number}, &step.guess))
            return HB_ERROR;
        if (cells->game && !*cell_text(cells, reply))
            step.reply = score(step.guess, play->secret, cells->rules);
        else if (read_reply(cells, reply, &step.reply))
            return HB_ERROR;
        if (!play_append(play, step))
            return OUT_OF_MEMORY(cells->csv.error);
    }
    return HB_OK;
}

hb_status table_start_policy(Table *table, const char *strategy, Rules rules, hb_error *error) {
    table->kind = POLICY_TABLE;
    table->length = rules.length;
    table->policy = malloc(sizeof(Policy));
    if (table->policy)
        *table->policy =
            (Policy){.game = table->game, .strategy = strdup(strategy), .rules = rules};
    return table->policy && table->policy->strategy ? HB_OK : OUT_OF_MEMORY(error);
}

hb_status table_add_play(Table *table, const CsvReader *csv, Total weight, Play **play) {
    Policy *policy = table->policy;
    if (policy->count == MAX_CODES)
        return FAIL_ROW(csv, "too many rows: the limit is " MAX_CODES_TEXT " secrets");
    Play *plays = array_grow(policy->plays, policy->count, sizeof *plays);
    if (!plays)
        return OUT_OF_MEMORY(csv->error);
    policy->plays = plays;
    *play = &plays[policy->count++];
    **play = (Play){.weight = weight, .line = csv->line};
    table->secrets = policy->count;
    settle_weight(table, table->weight + weight);
    return table->weight > MAX_TOTAL_WEIGHT
               ? FAIL_ROW(csv, "the weights sum past the limit of 2^48")
               : HB_OK;
}

hb_status add_play(TableCells *cells, Table *table) {
    const CsvReader *csv = &cells->csv;
    const bool named = has_column(cells, COLUMN(STRATEGY_COLUMN));
    const char *strategy = named ? strategy_text(cells) : path_last_name(csv->path);
    if (!table->policy && table_start_policy(table, strategy, cells->rules, csv->error))
        return HB_ERROR;
    if (strcmp(table->policy->strategy, strategy) != 0)
        return FAIL_ROW(csv, "the strategy is '%.40s', but '%.40s' above: a file holds one policy",
                        strategy, table->policy->strategy);
    Play *play = NULL;
    Total weight = 1;
    if ((!cells->game && read_weight(cells, table, &weight)) ||
        table_add_play(table, csv, weight, &play) ||
        read_code(cells, COLUMN(SECRET_COLUMN), &play->secret) || read_steps(cells, play))
        return HB_ERROR;
    int depth = play->depth;
    if (has_column(cells, COLUMN(DEPTH_COLUMN)) &&
        read_number(cells, COLUMN(DEPTH_COLUMN), 0, INT_MAX, &depth))
        return HB_ERROR;
    if (depth != play->depth && !table->fault_line) {
        table->fault_line = csv->line;
        csv_reader_describe(csv, csv->line, "depth is %d, but the row has %d quer%s", depth,
                            play->depth, play->depth == 1 ? "y" : "ies");
    }
    return HB_OK;
}

/* The depths repeat the row's figures, so a slip in either shows. */
static hb_status read_depths(const TableCells *cells, Summary *row) {
    long long secrets = 0;
    long long total = 0;
    int worst = 0;
    for (int depth = 0, end = series_end(cells, DEPTH_SERIES); depth <= end; depth++) {
        int count = 0;
        if (read_number(cells, (Heading){DEPTH_SERIES, depth}, 0, MAX_CODES, &count))
            return HB_ERROR;
        int *at_depth = array_grow(row->at_depth, depth, sizeof count);
        if (!at_depth)
            return OUT_OF_MEMORY(cells->csv.error);
        row->at_depth = at_depth;
        at_depth[depth] = count;
        secrets += count;
        total += (long long)depth * count;
        worst = count ? depth : worst;
    }
    /* The depths count secrets, so they only bound a weighted total. */
    if (game_name_is_weighted(&row->game))
        total = (row->total - 1) / row->weight < worst || !row->total ? row->total
                                                                      : worst * row->weight;
    if (secrets == row->secrets && worst == row->worst && total == row->total)
        return HB_OK;
    return FAIL_ROW(&cells->csv,
                    "the row has secrets %d, worst %d and total %lld, but its depth columns give "
                    "%lld, %d and %lld",
                    row->secrets, row->worst, row->total, secrets, worst, total);
}

static hb_status read_proven(const TableCells *cells, bool *proven) {
    const char *text = cell_text(cells, COLUMN(PROVEN_COLUMN));
    *proven = equal_in_any_case(text, "yes");
    if (!*proven && !equal_in_any_case(text, "no"))
        return FAIL_ROW(&cells->csv, "proven: '%.40s' is neither yes nor no", text);
    return HB_OK;
}

static hb_status read_bound(const TableCells *cells, Summary *row) {
    row->lower_bound = NO_BOUND;
    if (!*cell_text(cells, COLUMN(LOWER_BOUND_COLUMN)))
        return HB_OK;
    return read_total(cells, COLUMN(LOWER_BOUND_COLUMN), row->total, &row->lower_bound);
}

static hb_status read_given_number(const TableCells *cells, ColumnName name, int *number) {
    return *cell_text(cells, COLUMN(name)) ? read_number(cells, COLUMN(name), 1, INT_MAX, number)
                                           : HB_OK;
}

static hb_status read_given_text(const TableCells *cells, ColumnName name, char **copy) {
    const char *text = cell_unguarded(cell_text(cells, COLUMN(name)));
    return !*text || (*copy = strdup(text)) ? HB_OK : OUT_OF_MEMORY(cells->csv.error);
}

/* A spreadsheet takes a lone code for a number, and drops its leading zeros. */
static hb_status read_then(TableCells *cells, char **then) {
    const char *text = cell_text(cells, COLUMN(THEN_COLUMN));
    Code code = NO_CODE;
    if (!*text || strchr(text, ' '))
        return read_given_text(cells, THEN_COLUMN, then);
    if (read_code(cells, COLUMN(THEN_COLUMN), &code))
        return HB_ERROR;
    *then = strdup(code_name(cells->alphabet, code, cells->rules.length).text);
    return *then ? HB_OK : OUT_OF_MEMORY(cells->csv.error);
}

static hb_status read_asked(TableCells *cells, Summary *row) {
    Asked *asked = &row->asked;
    asked->known = has_column(cells, COLUMN(MAX_DEPTH_COLUMN));
    if (read_optional_code(cells, FIRST_COLUMN, &asked->first) || read_then(cells, &asked->then) ||
        read_given_text(cells, AFTER_COLUMN, &asked->after) ||
        read_given_number(cells, MAX_DEPTH_COLUMN, &asked->max_depth) ||
        read_given_number(cells, WIDTH_COLUMN, &asked->width))
        return HB_ERROR;
    asked->seeded = *cell_text(cells, COLUMN(SEED_COLUMN));
    if (asked->seeded && read_number(cells, COLUMN(SEED_COLUMN), 0, INT_MAX, &asked->seed))
        return HB_ERROR;
    return read_given_number(cells, WITHIN_COLUMN, &row->within);
}

static hb_status read_sizes(TableCells *cells, Table *table, Summary *row) {
    if (read_number(cells, COLUMN(LENGTH_COLUMN), 1, MAX_LENGTH, &row->length) ||
        read_number(cells, COLUMN(SYMBOLS_COLUMN), 1, MAX_SYMBOLS, &row->symbols) ||
        read_count(cells, SECRETS_COLUMN, 1, &row->secrets))
        return HB_ERROR;
    row->weight = row->secrets;
    if (read_weight(cells, table, &row->weight))
        return HB_ERROR;
    if (row->weight == 0)
        return FAIL_ROW(&cells->csv, "the weight is 0");
    if (row == table->strategies || table->several_games) {
        settle_weight(table, row->weight);
        cells->rules.length = row->length;
        table->secrets = row->secrets;
    }
    if (row->length != cells->rules.length || row->secrets != table->secrets)
        return FAIL_ROW(&cells->csv, "%d secrets of length %d, but %d of length %d above",
                        row->secrets, row->length, table->secrets, cells->rules.length);
    if (row->weight != table->weight)
        return FAIL_ROW(&cells->csv, "the weight is %lld, but %lld above", row->weight,
                        table->weight);
    return HB_OK;
}

/* How far a shown average may be from the true one. A spreadsheet rounds what we had rounded
 * already. */
static double rounding_slack(WrittenNumber shown) {
    const double ours = 1 / (double)AVERAGE_SCALE;
    const double slack = (shown.unit + (shown.unit > 1.5 * ours ? ours : 0)) / 2;
    return fmax(slack, ours / 2) + 1e-9;
}

/* No command takes a figure from this column, so a wrong one is noted and not refused. */
static void check_average(const TableCells *cells, ColumnName name, Total total, Table *table) {
    WrittenNumber shown;
    if (table->wrong_average_line || !*cell_text(cells, COLUMN(name)))
        return;
    if (read_decimal(cells, COLUMN(name), &shown) ||
        shown.value + rounding_slack(shown) < (double)total / (double)table->most_weight ||
        shown.value - rounding_slack(shown) > (double)total / (double)table->least_weight)
        table->wrong_average_line = cells->csv.line;
}

hb_status add_strategy(TableCells *cells, const GameName *game, Table *table) {
    Summary *rows = array_grow(table->strategies, table->strategy_count, sizeof *rows);
    if (!rows)
        return OUT_OF_MEMORY(cells->csv.error);
    table->strategies = rows;
    Summary *row = &rows[table->strategy_count++];
    *row = (Summary){.game = *game, .strategy = strdup(strategy_text(cells))};
    if (!row->strategy)
        return OUT_OF_MEMORY(cells->csv.error);
    if (read_sizes(cells, table, row) ||
        read_optional_code(cells, FIRST_GUESS_COLUMN, &row->first_guess) ||
        read_count(cells, WORST_COLUMN, 0, &row->worst) ||
        read_sum(cells, TOTAL_COLUMN, &row->total) || read_proven(cells, &row->proven) ||
        read_bound(cells, row) || read_asked(cells, row))
        return HB_ERROR;
    if (row->within && *cell_text(cells, COLUMN(FOUND_COLUMN)) &&
        read_sum(cells, FOUND_COLUMN, &row->found))
        return HB_ERROR;
    check_average(cells, AVERAGE_COLUMN, row->total, table);
    return read_depths(cells, row);
}

/* Narrows the range of total weights, or numbers of secrets, to those for which `total` gives
 * the row's rounded average. */
static hb_status narrow_weight(const TableCells *cells, Total whole_total, Table *table) {
    const double total = (double)whole_total;
    WrittenNumber shown;
    if (read_decimal(cells, COLUMN(AVERAGE_COLUMN), &shown))
        return HB_ERROR;
    const double average = shown.value;
    const double slack = rounding_slack(shown);
    const bool weighted = game_name_is_weighted(&table->game);
    const bool first = table->weight == 0;
    const double limit = weighted ? (double)MAX_TOTAL_WEIGHT : (double)MAX_CODES;
    const double least =
        fmax(first ? 1 : (double)table->least_weight, ceil(total / (average + slack)));
    const double most = fmin(first ? limit : (double)table->most_weight,
                             average > slack ? floor(total / (average - slack)) : limit);
    if (least > most)
        return FAIL_ROW(&cells->csv, "total %lld and average %.40s do not fit %s %s%s", whole_total,
                        cell_text(cells, COLUMN(AVERAGE_COLUMN)), first ? "any" : "the",
                        weighted ? "sum of weights" : "number of secrets",
                        first ? "" : " of the rows above");
    const double likeliest = weighted               ? (least + most) / 2
                             : first && average > 0 ? round(total / average)
                                                    : (double)table->weight;
    table->least_weight = (Total)least;
    table->most_weight = (Total)most;
    table->weight = (Total)fmin(fmax(likeliest, least), most);
    table->secrets = weighted ? 0 : (int)table->weight;
    return HB_OK;
}

hb_status add_opening(TableCells *cells, Table *table) {
    Openings *openings = &table->openings;
    if (openings->count == MAX_CODES)
        return FAIL_ROW(&cells->csv, "too many rows: the limit is " MAX_CODES_TEXT " guesses");
    Opening *rows = array_grow(openings->rows, openings->count, sizeof *rows);
    if (!rows)
        return OUT_OF_MEMORY(cells->csv.error);
    openings->rows = rows;
    Opening *row = &rows[openings->count++];
    *row = (Opening){.class_size = 1};
    const bool pairs = has_column(cells, COLUMN(FIRST_COLUMN));
    if (row != rows && pairs != openings->pairs)
        return FAIL_ROW(&cells->csv, "pairs and single guesses cannot share a table");
    openings->pairs = pairs;
    if (has_column(cells, COLUMN(CLASS_SIZE_COLUMN))) {
        openings->classes = true;
        if (read_total(cells, COLUMN(CLASS_SIZE_COLUMN), 1LL * MAX_CODES * MAX_CODES,
                       &row->class_size))
            return HB_ERROR;
        if (!row->class_size)
            return FAIL_ROW(&cells->csv, "class_size is 0");
    }
    if ((pairs && read_code(cells, COLUMN(FIRST_COLUMN), &row->first)) ||
        read_code(cells, COLUMN(GUESS_COLUMN), &row->guess) ||
        read_count(cells, WORST_COLUMN, 0, &row->worst) ||
        read_sum(cells, TOTAL_COLUMN, &row->total) ||
        read_sum(cells, MIN_TOTAL_COLUMN, &row->min_total) ||
        read_number(cells, COLUMN(PARTS_COLUMN), 1, MAX_REPLIES, &row->parts) ||
        read_count(cells, LARGEST_PART_COLUMN, 1, &row->largest_part) ||
        read_code(cells, COLUMN(CLASS_COLUMN), &row->class) ||
        narrow_weight(cells, row->total, table))
        return HB_ERROR;
    check_average(cells, MIN_AVERAGE_COLUMN, row->min_total, table);
    return HB_OK;
}

hb_status add_heuristic(TableCells *cells, Table *table) {
    HeuristicTable *heuristics = &table->heuristics;
    HeuristicRow *rows = array_grow(heuristics->rows, heuristics->count, sizeof *rows);
    if (!rows)
        return OUT_OF_MEMORY(cells->csv.error);
    heuristics->rows = rows;
    HeuristicRow *row = &rows[heuristics->count++];
    *row = (HeuristicRow){0};
    if (strategy_parse(strategy_text(cells), &row->strategy, cells->csv.error) ||
        !strategy_is_scored(row->strategy))
        return FAIL_ROW(&cells->csv, "'%.40s' is not a scored heuristic", strategy_text(cells));
    if (read_code(cells, COLUMN(GUESS_COLUMN), &row->guess) ||
        read_count(cells, WORST_COLUMN, 0, &row->worst) ||
        read_sum(cells, TOTAL_COLUMN, &row->total))
        return HB_ERROR;
    return narrow_weight(cells, row->total, table);
}

hb_status add_follow_up(TableCells *cells, Table *table) {
    FollowUp *rows = array_grow(table->follow_ups, table->follow_up_count, sizeof *rows);
    if (!rows)
        return OUT_OF_MEMORY(cells->csv.error);
    table->follow_ups = rows;
    FollowUp *row = &rows[table->follow_up_count++];
    *row = (FollowUp){0};
    if (read_code(cells, COLUMN(GUESS_COLUMN), &row->guess) ||
        read_reply(cells, COLUMN(REPLY_COLUMN), &row->reply) ||
        read_count(cells, SECRETS_COLUMN, 1, &row->secrets) ||
        read_optional_code(cells, FOLLOW_UP_COLUMN, &row->follow_up))
        return HB_ERROR;
    if (!*cell_text(cells, COLUMN(WORST_COLUMN)) && !*cell_text(cells, COLUMN(TOTAL_COLUMN)))
        return HB_OK;
    if (read_count(cells, WORST_COLUMN, 1, &row->worst))
        return HB_ERROR;
    return read_sum(cells, TOTAL_COLUMN, &row->total);
}
