/* hitblow compare: results side by side, best first. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cli/compare/charts.h"
#include "cli/compare/limit.h"
#include "cli/tables.h"
#include "engine/system/array.h"
#include "engine/system/minmax.h"
#include "files/output/path.h"
#include "files/tables/grid.h"

enum { BY_WORST = 1, BY_TOTAL, DEFAULT_TOP = 10, NO_LIMIT = INT_MAX };

static const char DOC[] =
    "Set policies, strategies and first guesses of one game side by side, best first. A folder "
    "means its strategies.csv or, with --weights, its policies, all valued under those weights. A "
    "batch, or any table of several games, is compared game by game.\v"
    "extra_queries is the total less the least total shown. The options that a row was asked with "
    "are shown where the rows differ in them. A terminal also gets a histogram of "
    "depths for each row and, for two policies, the secrets where each wins. With --limit, "
    "over_limit counts the secrets that take more queries, and fails_on has a few that between "
    "them "
    "fail every such row.\n\n" POLICY_FORMS_HELP "\n"
    "\n"
    "Examples:\n"
    "  hitblow compare results/birthday\n"
    "  hitblow compare results/birthday/policy.csv mine.csv\n"
    "  hitblow compare results/birthday --limit 4 --out tests.txt\n"
    "  hitblow compare sweep --by total\n"
    "  hitblow compare plain weighted --weights births.csv\n"
    "  hitblow compare results/birthday/*.csv --by total --top 3";

static const char *const HEADINGS[] = {"game",  "guesses",    "goal",          "name",   "worst",
                                       "total", "average",    "extra_queries", "proven", "first",
                                       "then",  "max_depth",  "width",         "within", "seed",
                                       "after", "over_limit", "fails_on"};
/* Those before NAME are for several games. From FIRST to AFTER, they say what was asked. */
enum {
    GUESSES = 1,
    GOAL,
    NAME,
    FIRST = NAME + 6,
    THEN,
    MAX_DEPTH,
    WIDTH,
    WITHIN,
    SEED,
    AFTER,
    OVER_LIMIT
};

typedef struct {
    const Entry *entry;
    const Comparison *game;
    Total least_total; /* in that game */
} Standing;

typedef struct {
    const Standing *rows;
    int count;
    const Limit *limit;
    int shown[COUNT_OF(HEADINGS)];
} Standings;

static Cell entry_cell(const Standings *standings, int row, int column) {
    const Standing *standing = &standings->rows[row];
    const Entry *entry = standing->entry;
    const Cell cells[] = {text_cell(entry->game.secrets),
                          text_cell(entry->game.guesses),
                          text_cell(goal_name(entry->game.goal)),
                          text_cell(entry->name),
                          number_cell(entry->worst),
                          number_cell(entry->total),
                          average_cell(entry->total, standing->game->weight),
                          number_cell(entry->total - standing->least_total),
                          yes_or_no(entry->proven),
                          text_cell(entry->first),
                          text_cell(entry->asked.then),
                          given_number_cell(entry->asked.max_depth),
                          given_number_cell(entry->asked.width),
                          given_number_cell(entry->within),
                          entry->asked.seeded ? number_cell(entry->asked.seed) : text_cell(""),
                          text_cell(entry->asked.after),
                          over_limit_cell(standings->limit, entry),
                          fails_on_cell(standings->limit, entry)};
    return cells[column];
}

static Cell standing_cell(const void *source, int row, int place) {
    const Standings *standings = source;
    const int column = standings->shown[place];
    if (row == HEADER_ROW)
        return text_cell(HEADINGS[column]);
    const bool is_unknown =
        column >= FIRST && column <= WIDTH && !standings->rows[row].entry->asked.known;
    return is_unknown ? text_cell("unknown") : entry_cell(standings, row, column);
}

/* "Proven" must not stand alone where it holds, or may hold, for less than the whole game. */
static bool limits_proof(const Entry *entry, int column) {
    return entry->proven &&
           ((column == MAX_DEPTH && (entry->asked.max_depth || !entry->asked.known)) ||
            (column == AFTER && entry->asked.after));
}

static bool is_shown(const Standings *standings, int column) {
    if (column >= OVER_LIMIT)
        return standings->limit->queries != NO_LIMIT;
    const Cell top = entry_cell(standings, 0, column);
    bool shown = column < FIRST;
    for (int row = 0; row < standings->count && !shown; row++) {
        const Cell cell = entry_cell(standings, row, column);
        shown =
            limits_proof(standings->rows[row].entry, column) ||
            strcmp(cell.label ? cell.label : cell.value, top.label ? top.label : top.value) != 0;
    }
    return shown;
}

/* A person gets a table for each game, under its name. Its guesses are named if they are alike. */
static hb_status show_table(const Output *output, Standings standings, bool names_game,
                            hb_error *error) {
    const bool has_title = names_game && output->aligned;
    Grid grid = {standing_cell, &standings, .rows = standings.count};
    for (int column = names_game ? 0 : NAME; column < COUNT_OF(HEADINGS); column++) {
        if (!is_shown(&standings, column) ||
            (column == GUESSES && has_title && standings.rows->game->mixed_guesses))
            continue;
        standings.shown[grid.columns++] = column;
        grid.constant_columns += has_title && column < NAME;
    }
    return grid_write(output, &grid, error);
}

static hb_status add_standings(const Comparison *game, Standing **rows, int *count,
                               hb_error *error) {
    Total least = LLONG_MAX;
    for (int i = 0; i < game->count; i++)
        least = min_total(least, game->entries[i].total);
    for (int i = 0; i < game->count; i++) {
        Standing *more = array_grow(*rows, *count, sizeof *more);
        if (!more)
            return OUT_OF_MEMORY(error);
        *rows = more;
        more[(*count)++] = (Standing){&game->entries[i], game, least};
    }
    return HB_OK;
}

static hb_status show(const Output *output, const Comparison *first, const Limit *limit,
                      hb_error *error) {
    Standing *rows = NULL;
    int count = 0;
    hb_status status = HB_OK;
    for (const Comparison *game = first; game && !status; game = game->next) {
        status = add_standings(game, &rows, &count, error);
        if (status || !count || (game->next && !output->aligned))
            continue;
        if (game != first && output->aligned)
            fputc('\n', output->stream);
        status = show_table(output, (Standings){rows, count, .limit = limit}, first->next, error);
        count = 0;
    }
    free(rows);
    if (status || !output->aligned || first->next)
        return status;
    show_histograms(output, first);
    return show_wins(output, first, error) ? HB_ERROR : output_flush(output, error);
}

hb_status command_compare(int argc, char **argv, hb_error *error) {
    GameOptions game_options = {0};
    TableFormat format = FORMAT_AUTOMATIC;
    int by = BY_WORST;
    int top = DEFAULT_TOP;
    Limit limit = {.queries = NO_LIMIT};
    const char *out = NULL;
    char **paths = NULL;
    const Option options[] = {
        choice_option("by", "worst|total", "What to order by first (default worst)", &by),
        integer_option("top", "N", "Show the best N of each table of first guesses (default 10)",
                       &top, 0, INT_MAX),
        integer_option("limit", "N",
                       "Show who keeps within N queries, and secrets that fail the rest",
                       &limit.queries, 0, MAX_CODES),
        output_option("out", "FILE", "Write those secrets there, one a line", &out, &CASES_KIND),
        format_option(&format),
        {0}};
    const Syntax syntax = {DOC,
                           options,
                           {game_group(&game_options)},
                           word_operands("PATH...", "the files or folders to compare", &paths)};
    hb_status status = parse_arguments(syntax, argc, argv, error);
    if (!status && out && limit.queries == NO_LIMIT)
        return FAIL(
            error,
            "--out needs --limit, whose secrets it writes; the table goes to standard output");

    const Aim aim = by == BY_TOTAL ? TOTAL_FIRST : WORST_FIRST;
    Comparison comparison = {.options = &game_options};
    for (; !status && *paths; paths++)
        status = comparison_add(&comparison, *paths, top, aim, error);
    status = status ? status : confirm_inputs(error);
    status = status ? status : comparison_finish(&comparison, aim, error);
    if (!status && comparison.next && limit.queries != NO_LIMIT)
        status = FAIL(error, "--limit is about one game, but these rows are of several");
    status = status ? status : limit_apply(&limit, &comparison, error);
    status = status || !out ? status : limit_save(&limit, out, error);
    Output output = table_output(path_is_dash(out) ? stderr : stdout, format);
    status = status ? status : show(&output, &comparison, &limit, error);
    if (!status && limit.queries != NO_LIMIT)
        limit_tell(&limit, &comparison);
    limit_clear(&limit);
    comparison_clear(&comparison);
    return status;
}
