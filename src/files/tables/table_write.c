#include "files/tables/table_write.h"

#include <limits.h>
#include <stdlib.h>

#include "engine/system/array.h"
#include "files/tables/cell.h"
#include "files/tables/follow_up_rows.h"
#include "files/tables/grid.h"
#include "files/tables/policy_rows.h"

#define GAME_HEADINGS "game", "guesses", "goal"
enum { GAME_COLUMNS = 3 };

static const char *const FIRST_GUESS_HEADINGS[] = {
    GAME_HEADINGS, "first", "guess",        "worst", "total",    "average",   "min_total",
    "min_average", "parts", "largest_part", "class", "possible", "class_size"};
static const char *const FOLLOW_UP_HEADINGS[] = {
    GAME_HEADINGS, "guess", "reply", "secrets", "follow_up", "worst", "total", "average", "ties"};
static const char *const STRATEGY_HEADINGS[] = {
    GAME_HEADINGS, "strategy", "length", "symbols",     "secrets", "first_guess", "worst",
    "total",       "average",  "proven", "lower_bound", "replies", "first",       "then",
    "max_depth",   "width",    "weight", "within",      "found",   "after",       "seed"};
/* These last ones are there only if some row has a use for them. */
enum {
    WEIGHT_HEADING = COUNT_OF(STRATEGY_HEADINGS) - 5,
    WITHIN_HEADING,
    FOUND_HEADING,
    AFTER_HEADING,
    SEED_HEADING
};
static const char *const HEURISTIC_HEADINGS[] = {GAME_HEADINGS, "strategy", "guess",
                                                 "worst",       "total",    "average"};
static const char *const POLICY_HEADINGS[] = {GAME_HEADINGS, "strategy", "secret", "depth",
                                              "weight"};

/* What the tables have in common: the game's three columns, the table's own, the alphabet if the
 * game has one, and then any numbered series. */
typedef struct Layout {
    const char *const *headings;
    int heading_count;
    const GameName *game;
    const void *rows;
    /* Both count their columns from 0. The second also gives its headings. */
    Cell (*own_cell)(const struct Layout *layout, int row, int column);
    Cell (*series_cell)(const struct Layout *layout, int row, int column);
    int series_columns;
    const int *own_columns; /* unless NULL, which of `own_cell`'s columns each one shows */
    /* Where the rows may differ in their guesses. */
    const char *(*guesses)(const struct Layout *layout, int row);
    int length;
    ReplyKind replies;
    Total weight;
    AlphabetText alphabet;
} Layout;

static Cell layout_cell(const void *source, int row, int column) {
    const Layout *layout = source;
    const int in_series = column - layout->heading_count - (*layout->alphabet.text != '\0');
    if (in_series >= 0)
        return layout->series_cell(layout, row, in_series);
    if (column == layout->heading_count)
        return text_cell(row == HEADER_ROW ? "alphabet" : layout->alphabet.text);
    if (row == HEADER_ROW)
        return text_cell(layout->headings[column]);
    switch (column) {
    case 0:
        return text_cell(layout->game->secrets);
    case 1:
        return text_cell(layout->guesses ? layout->guesses(layout, row) : layout->game->guesses);
    case 2:
        return text_cell(goal_name(layout->game->goal));
    default:
        return layout->own_cell(layout, row,
                                (layout->own_columns ? layout->own_columns[column] : column) -
                                    GAME_COLUMNS);
    }
}

/* A person sees the alphabet in the codes, so only CSV has its column. */
static hb_status write_table(const Output *output, Layout *layout, int rows, int constant_columns,
                             hb_error *error) {
    layout->alphabet = alphabet_text(output->aligned ? &PLAIN_ALPHABET : &layout->game->alphabet);
    const int columns =
        layout->heading_count + (*layout->alphabet.text != '\0') + layout->series_columns;
    return grid_write(output, &(Grid){layout_cell, layout, rows, columns, constant_columns}, error);
}

static Cell code_in(const Layout *layout, Code code) {
    return code_cell(&layout->game->alphabet, code, layout->length);
}

static Cell reply_cell(Reply reply, Rules rules) {
    Cell cell = {0};
    memcpy(cell.value, reply_text(reply, rules).text, sizeof(ShortText));
    return cell;
}

static Cell series_heading(const char *series, int number) {
    Cell cell = {0};
    snprintf(cell.value, sizeof cell.value, "%s_%d", series, number);
    return cell;
}

/* What is written must be readable again. */
static hb_status check_label(const char *label, hb_error *error) {
    if (strlen(label) + cell_needs_guard(label) > MAX_FIELD_SIZE)
        return FAIL(error, "the name '%.40s...' is too long: the limit is 1 KiB a field", label);
    return HB_OK;
}

/* Formats only the cell asked for, since this table is long. */
static Cell first_guess_cell(const Layout *layout, int row, int column) {
    const Opening *opening = (const Opening *)layout->rows + row;
    switch (column) {
    case 0:
        return code_in(layout, opening->first);
    case 1:
        return code_in(layout, opening->guess);
    case 2:
        return number_cell(opening->worst);
    case 3:
        return number_cell(opening->total);
    case 4:
        return average_cell(opening->total, layout->weight);
    case 5:
        return number_cell(opening->min_total);
    case 6:
        return average_cell(opening->min_total, layout->weight);
    case 7:
        return number_cell(opening->parts);
    case 8:
        return number_cell(opening->largest_part);
    case 9:
        return code_in(layout, opening->class);
    case 10:
        return yes_or_no(opening->possible);
    default:
        return number_cell(opening->class_size);
    }
}

hb_status write_first_guesses(const Output *output, const Game *game, const Openings *openings,
                              hb_error *error) {
    enum { FIRST_HEADING = GAME_COLUMNS, SIZE_HEADING = COUNT_OF(FIRST_GUESS_HEADINGS) - 1 };
    const char *headings[COUNT_OF(FIRST_GUESS_HEADINGS)];
    int columns[COUNT_OF(FIRST_GUESS_HEADINGS)];
    Layout layout = {.headings = headings,
                     .game = &game->name,
                     .rows = openings->rows,
                     .own_cell = first_guess_cell,
                     .own_columns = columns,
                     .length = game->rules.length,
                     .weight = openings->weight};
    for (int i = 0; i < COUNT_OF(headings); i++)
        if ((i != FIRST_HEADING || openings->pairs) && (i != SIZE_HEADING || openings->classes)) {
            headings[layout.heading_count] = FIRST_GUESS_HEADINGS[i];
            columns[layout.heading_count++] = i;
        }
    return write_table(output, &layout, openings->count, GAME_COLUMNS, error);
}

static Cell heuristic_cell(const Layout *layout, int row, int column) {
    const HeuristicRow *valued = (const HeuristicRow *)layout->rows + row;
    switch (column) {
    case 0:
        return text_cell(strategy_name(valued->strategy));
    case 1:
        return code_in(layout, valued->guess);
    case 2:
        return number_cell(valued->worst);
    case 3:
        return number_cell(valued->total);
    default:
        return average_cell(valued->total, layout->weight);
    }
}

hb_status write_heuristics(const Output *output, const Game *game, const HeuristicTable *table,
                           hb_error *error) {
    Layout layout = {.headings = HEURISTIC_HEADINGS,
                     .heading_count = COUNT_OF(HEURISTIC_HEADINGS),
                     .game = &game->name,
                     .rows = table->rows,
                     .own_cell = heuristic_cell,
                     .length = game->rules.length,
                     .weight = game_total_weight(game)};
    return write_table(output, &layout, table->count, GAME_COLUMNS, error);
}

static const char *strategy_guesses(const Layout *layout, int row) {
    return ((const Summary *)layout->rows)[row].game.guesses;
}

static Cell strategy_cell(const Layout *layout, int row, int column) {
    const Summary *summary = (const Summary *)layout->rows + row;
    const Cell cells[] = {text_cell(summary->strategy),
                          number_cell(summary->length),
                          number_cell(summary->symbols),
                          number_cell(summary->secrets),
                          code_in(layout, summary->first_guess),
                          number_cell(summary->worst),
                          number_cell(summary->total),
                          average_cell(summary->total, summary->weight),
                          yes_or_no(summary->proven),
                          summary->lower_bound == NO_BOUND ? text_cell("")
                                                           : number_cell(summary->lower_bound),
                          text_cell(replies_name(game_name_replies(&summary->game))),
                          code_in(layout, summary->asked.first),
                          text_cell(summary->asked.then),
                          given_number_cell(summary->asked.max_depth),
                          given_number_cell(summary->asked.width),
                          number_cell(summary->weight),
                          given_number_cell(summary->within),
                          summary->within ? number_cell(summary->found) : text_cell(""),
                          text_cell(summary->asked.after),
                          summary->asked.seeded ? number_cell(summary->asked.seed) : text_cell("")};
    return cells[column];
}

static Cell depth_cell(const Layout *layout, int row, int depth) {
    if (row == HEADER_ROW)
        return series_heading("depth", depth);
    const Summary *summary = (const Summary *)layout->rows + row;
    return number_cell(depth <= summary->worst ? summary->at_depth[depth] : 0);
}

const char *strategies_heading(int column, bool *optional) {
    *optional = column >= WEIGHT_HEADING;
    return column < COUNT_OF(STRATEGY_HEADINGS) ? STRATEGY_HEADINGS[column] : NULL;
}

hb_status write_strategies(const Output *output, const Summary *rows, int count, hb_error *error) {
    int worst = 0;
    bool same_guesses = true;
    bool is_used[COUNT_OF(STRATEGY_HEADINGS)] = {[WEIGHT_HEADING] =
                                                     game_name_is_weighted(&rows->game)};
    for (int i = 0; i < count; i++) {
        if (check_label(rows[i].strategy, error))
            return HB_ERROR;
        worst = rows[i].worst > worst ? rows[i].worst : worst;
        same_guesses &= strcmp(rows[i].game.guesses, rows->game.guesses) == 0;
        is_used[FOUND_HEADING] = is_used[WITHIN_HEADING] |= rows[i].within > 0;
        is_used[AFTER_HEADING] |= rows[i].asked.after != NULL;
        is_used[SEED_HEADING] |= rows[i].asked.seeded;
    }
    const char *headings[COUNT_OF(STRATEGY_HEADINGS)];
    int columns[COUNT_OF(STRATEGY_HEADINGS)];
    int heading_count = 0;
    for (int i = 0; i < COUNT_OF(headings); i++)
        if (i < WEIGHT_HEADING || is_used[i]) {
            headings[heading_count] = STRATEGY_HEADINGS[i];
            columns[heading_count++] = i;
        }
    Layout layout = {.headings = headings,
                     .heading_count = heading_count,
                     .game = &rows->game,
                     .rows = rows,
                     .own_cell = strategy_cell,
                     .own_columns = columns,
                     .series_cell = depth_cell,
                     .series_columns = worst + 1,
                     .guesses = strategy_guesses,
                     .length = rows->length};
    return write_table(output, &layout, count, same_guesses ? GAME_COLUMNS : 1, error);
}

static Cell play_cell(const Layout *layout, int row, int column) {
    const Policy *policy = layout->rows;
    const Play *play = &policy->plays[row];
    switch (column) {
    case 0:
        return text_cell(policy->strategy);
    case 1:
        return code_in(layout, play->secret);
    case 2:
        return number_cell(play->depth);
    default:
        return number_cell(play->weight);
    }
}

static Cell step_cell(const Layout *layout, int row, int column) {
    const int step = column / 2;
    const bool is_reply = column % 2;
    if (row == HEADER_ROW)
        return series_heading(is_reply ? "reply" : "guess", step + 1);
    const Policy *policy = layout->rows;
    const Play *play = &policy->plays[row];
    if (step >= play->depth)
        return text_cell("");
    return is_reply ? reply_cell(play->steps[step].reply, policy->rules)
                    : code_in(layout, play->steps[step].guess);
}

hb_status write_policy(const Output *output, const Policy *policy, hb_error *error) {
    if (check_label(policy->strategy, error))
        return HB_ERROR;
    Layout layout = {.headings = POLICY_HEADINGS,
                     .heading_count =
                         COUNT_OF(POLICY_HEADINGS) - !game_name_is_weighted(&policy->game),
                     .game = &policy->game,
                     .rows = policy,
                     .own_cell = play_cell,
                     .series_cell = step_cell,
                     .series_columns = 2 * policy_worst(policy),
                     .length = policy->rules.length};
    if (output->aligned || output->json)
        return write_table(output, &layout, policy->count, GAME_COLUMNS + 1, error);
    if (write_table(output, &layout, 0, 0, error) || write_policy_rows(output, policy, error))
        return HB_ERROR;
    return output_flush(output, error);
}

static Cell follow_up_cell(const Layout *layout, int row, int column) {
    const FollowUp *follow_up = ((const FollowUp *const *)layout->rows)[row];
    switch (column) {
    case 0:
        return code_in(layout, follow_up->guess);
    case 1:
        return reply_cell(follow_up->reply, (Rules){layout->length, layout->replies});
    case 2:
        return number_cell(follow_up->secrets);
    case 3:
        return code_in(layout, follow_up->follow_up);
    case 4:
        return number_cell(follow_up->worst);
    case 5:
        return number_cell(follow_up->total);
    case 6:
        return average_cell(follow_up->total, follow_up->weight);
    default:
        return number_cell(follow_up->ties);
    }
}

static hb_status write_follow_up_grid(const Output *output, const Game *game,
                                      const Openings *openings, hb_error *error) {
    size_t count = 0;
    for (int i = 0; i < openings->count; i++)
        count += openings->rows[i].parts;
    const FollowUp **rows = count < INT_MAX ? calloc(count + 1, sizeof(FollowUp *)) : NULL;
    if (!rows)
        return OUT_OF_MEMORY(error);
    for (int i = 0, row = 0; i < openings->count; i++)
        for (int part = 0; part < openings->rows[i].parts; part++)
            rows[row++] = &openings->rows[i].follow_ups[part];
    Layout layout = {.headings = FOLLOW_UP_HEADINGS,
                     .heading_count = COUNT_OF(FOLLOW_UP_HEADINGS) - !openings->ties,
                     .game = &game->name,
                     .rows = rows,
                     .own_cell = follow_up_cell,
                     .length = game->rules.length,
                     .replies = game->rules.replies};
    const hb_status status = write_table(output, &layout, (int)count, GAME_COLUMNS, error);
    free(rows);
    return status;
}

hb_status write_follow_up_header(const Output *output, const Game *game, bool ties,
                                 hb_error *error) {
    Layout header = {.headings = FOLLOW_UP_HEADINGS,
                     .heading_count = COUNT_OF(FOLLOW_UP_HEADINGS) - !ties,
                     .game = &game->name};
    return write_table(&(Output){.stream = output->stream, .name = output->name}, &header, 0, 0,
                       error);
}

hb_status write_follow_ups(const Output *output, const Game *game, const Openings *openings,
                           hb_error *error) {
    if (output->json)
        return write_follow_up_grid(output, game, openings, error);
    if (write_follow_up_header(output, game, openings->ties, error) ||
        write_follow_up_rows(output, game, openings, error))
        return HB_ERROR;
    return output_flush(output, error);
}
