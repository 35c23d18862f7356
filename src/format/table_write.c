#include "format/table_write.h"

#include <csv.h>

#include "base/array.h"
#include "format/cell.h"
#include "format/grid.h"

#define GAME_HEADINGS "game", "guesses", "goal"
enum { GAME_COLUMNS = 3 };

static const char *const FIRST_GUESS_HEADINGS[] = {
    GAME_HEADINGS, "guess",       "worst", "total",        "average",
    "min_total",   "min_average", "parts", "largest_part", "class"};
static const char *const FOLLOW_UP_HEADINGS[] = {GAME_HEADINGS, "guess", "reply", "secrets",
                                                 "follow_up",   "worst", "total", "average"};
static const char *const STRATEGY_HEADINGS[] = {GAME_HEADINGS, "strategy",    "length", "symbols",
                                                "secrets",     "first_guess", "worst",  "total",
                                                "average",     "proven"};
static const char *const POLICY_HEADINGS[] = {GAME_HEADINGS, "strategy", "secret", "depth"};

#define GAME_CELLS(name)                                                                           \
    text_cell((name).secrets), text_cell((name).guesses), text_cell(goal_name((name).goal))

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

typedef struct {
    const Game *game;
    const Opening *rows;
} FirstGuesses;

/* Formats only the cell asked for: this table is long, and one thread writes it. */
static Cell first_guess_cell(const void *source, int row, int column) {
    if (row == HEADER_ROW)
        return text_cell(FIRST_GUESS_HEADINGS[column]);
    const Game *game = ((const FirstGuesses *)source)->game;
    const Opening *opening = &((const FirstGuesses *)source)->rows[row];
    switch (column - GAME_COLUMNS) {
    case 0:
        return code_cell(opening->guess, game->rules.length);
    case 1:
        return number_cell(opening->worst);
    case 2:
        return number_cell(opening->total);
    case 3:
        return average_cell(opening->total, game->secret_count);
    case 4:
        return number_cell(opening->min_total);
    case 5:
        return average_cell(opening->min_total, game->secret_count);
    case 6:
        return number_cell(opening->parts);
    case 7:
        return number_cell(opening->largest_part);
    case 8:
        return code_cell(opening->class, game->rules.length);
    default:
        return (Cell[]){GAME_CELLS(game->name)}[column];
    }
}

hb_status write_first_guesses(const Output *output, const Game *game, const Opening *rows,
                              int count, hb_error *error) {
    FirstGuesses source = {game, rows};
    Grid grid = {first_guess_cell, &source, count, COUNT_OF(FIRST_GUESS_HEADINGS), GAME_COLUMNS};
    return grid_write(output, &grid, error);
}

static Cell strategy_cell(const void *source, int row, int column) {
    int depth = column - COUNT_OF(STRATEGY_HEADINGS);
    if (row == HEADER_ROW)
        return depth < 0 ? text_cell(STRATEGY_HEADINGS[column]) : series_heading("depth", depth);
    const Summary *summary = (const Summary *)source + row;
    if (depth >= 0)
        return number_cell(depth <= summary->worst ? summary->at_depth[depth] : 0);
    const Cell cells[] = {GAME_CELLS(summary->game),
                          text_cell(summary->strategy),
                          number_cell(summary->length),
                          number_cell(summary->symbols),
                          number_cell(summary->secrets),
                          code_cell(summary->first_guess, summary->length),
                          number_cell(summary->worst),
                          number_cell(summary->total),
                          average_cell(summary->total, summary->secrets ? summary->secrets : 1),
                          text_cell(summary->proven ? "yes" : "no")};
    return cells[column];
}

hb_status write_strategies(const Output *output, const Summary *rows, int count, hb_error *error) {
    int worst = 0;
    for (int i = 0; i < count; i++) {
        if (check_label(rows[i].strategy, error))
            return HB_ERROR;
        worst = rows[i].worst > worst ? rows[i].worst : worst;
    }
    Grid grid = {strategy_cell, rows, count, COUNT_OF(STRATEGY_HEADINGS) + worst + 1, GAME_COLUMNS};
    return grid_write(output, &grid, error);
}

static Cell step_cell(const Policy *policy, int row, int step, bool is_reply) {
    if (row == HEADER_ROW)
        return series_heading(is_reply ? "reply" : "guess", step + 1);
    const Play *play = &policy->plays[row];
    Cell cell = {0};
    if (step < play->depth && is_reply)
        memcpy(cell.value, reply_text(play->steps[step].reply, policy->rules).text,
               sizeof(ShortText));
    else if (step < play->depth)
        cell = code_cell(play->steps[step].guess, policy->rules.length);
    return cell;
}

static Cell policy_cell(const void *source, int row, int column) {
    const Policy *policy = source;
    int in_series = column - COUNT_OF(POLICY_HEADINGS);
    if (in_series >= 0)
        return step_cell(policy, row, in_series / 2, in_series % 2);
    if (row == HEADER_ROW)
        return text_cell(POLICY_HEADINGS[column]);
    const Cell cells[] = {GAME_CELLS(policy->game), text_cell(policy->strategy),
                          code_cell(policy->plays[row].secret, policy->rules.length),
                          number_cell(policy->plays[row].depth)};
    return cells[column];
}

hb_status write_policy(const Output *output, const Policy *policy, hb_error *error) {
    if (check_label(policy->strategy, error))
        return HB_ERROR;
    const int worst = policy_worst(policy);
    Grid grid = {policy_cell, policy, policy->count, COUNT_OF(POLICY_HEADINGS) + 2 * worst,
                 GAME_COLUMNS + 1};
    return grid_write(output, &grid, error);
}

/* Follow-ups run to hundreds of millions of rows, too many for a Grid or for printf. Each of these
 * puts a field and its comma at `at`, and returns where the next one goes. */

static char *put_text(char *at, const char *text) {
    size_t size = strlen(text);
    at += size ? csv_write(at, 2 * size + 2, text, size) : 0;
    *at = ',';
    return at + 1;
}

static char *put_digits(char *at, Total number, int least_digits, char after) {
    int digits = 1;
    for (Total rest = number / 10; rest; rest /= 10)
        digits++;
    digits = digits > least_digits ? digits : least_digits;
    for (int i = digits - 1; i >= 0; i--, number /= 10)
        at[i] = (char)('0' + number % 10);
    at[digits] = after;
    return at + digits + 1;
}

static char *put_number(char *at, Total number) {
    return put_digits(at, number, 1, ',');
}

static Cell follow_up_heading(const void *source, int row, int column) {
    (void)source;
    (void)row;
    return text_cell(FOLLOW_UP_HEADINGS[column]);
}

hb_status follow_up_writer_start(FollowUpWriter *writer, const Output *output, const Game *game,
                                 hb_error *error) {
    *writer = (FollowUpWriter){.output = {.stream = output->stream, .name = output->name},
                               .rules = game->rules,
                               .last.guess = NO_CODE};
    char *at = put_text(writer->line, game->name.secrets);
    at = put_text(put_text(at, game->name.guesses), goal_name(game->goal));
    writer->game_size = at - writer->line;
    Grid header = {.cell = follow_up_heading, .columns = COUNT_OF(FOLLOW_UP_HEADINGS)};
    return grid_write(&writer->output, &header, error);
}

static void start_part(FollowUpWriter *writer, const FollowUp *row) {
    char *at = writer->line + writer->game_size;
    at = put_text(at, code_text(row->guess, writer->rules.length).text);
    at = put_number(put_text(at, reply_text(row->reply, writer->rules).text), row->secrets);
    writer->shared_size = at - writer->line;
    writer->last = *row;
}

hb_status follow_up_writer_add(void *context, const FollowUp *row, hb_error *error) {
    FollowUpWriter *writer = context;
    if (row->guess != writer->last.guess || row->reply != writer->last.reply)
        start_part(writer, row);
    char *at = writer->line + writer->shared_size;
    at = put_text(at, code_text(row->follow_up, writer->rules.length).text);
    if (row->worst) {
        long long average = average_scaled(row->total, row->secrets);
        at = put_number(put_number(at, row->worst), row->total);
        at = put_digits(at, average / AVERAGE_SCALE, 1, '.');
        at = put_digits(at, average % AVERAGE_SCALE, AVERAGE_DECIMALS, '\n');
    } else {
        at = stpcpy(at, ",,\n");
    }
    fwrite_unlocked(writer->line, 1, at - writer->line, writer->output.stream);
    return ferror_unlocked(writer->output.stream) ? output_flush(&writer->output, error) : HB_OK;
}

hb_status write_follow_ups(const Output *output, const Game *game, const Openings *openings,
                           hb_error *error) {
    FollowUpWriter writer;
    hb_status status = follow_up_writer_start(&writer, output, game, error);
    for (int i = 0; i < openings->count; i++)
        for (int part = 0; part < openings->rows[i].parts && !status; part++)
            status = follow_up_writer_add(&writer, &openings->rows[i].follow_ups[part], error);
    return status ? status : output_flush(output, error);
}
