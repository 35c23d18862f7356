#include "files/tables/read/lines_read.h"

#include <stdlib.h>

#include "engine/system/ascii.h"
#include "files/output/path.h"
#include "files/tables/read/table_rows.h"
#include "files/text/unicode.h"

typedef struct {
    CsvReader *csv;
    const Game *game;
    Sighting *padded;
    char delimiter;
} Lines;

static hb_status parse_code(const Game *game, const char *text, WrittenCode *code,
                            hb_error *error) {
    if (written_code_parse(&game->name.alphabet, text, code, error))
        return HB_ERROR;
    return written_code_check(*code, game->rules.length, error);
}

static hb_status read_line_code(const Lines *lines, const char *text, Code *code) {
    const CsvReader *csv = lines->csv;
    const int length = lines->game->rules.length;
    WrittenCode written;
    if (parse_code(lines->game, text, &written, csv->error))
        return FAIL_ROW(csv, "%s", csv->error->message);
    if (written.length < length)
        sighting_add(lines->padded, written, csv->line);
    *code = written_code_at(written, length);
    return HB_OK;
}

/* The first column from `column` on that is not empty, or one past the last. */
static int filled_from(const CsvReader *csv, int column) {
    while (column < csv->columns && !*csv_reader_cell(csv, column))
        column++;
    return column;
}

static int count_codes(const Lines *lines) {
    int count = 0;
    for (int column = 0; column < lines->csv->columns; column++)
        count += !parse_code(lines->game, csv_reader_cell(lines->csv, column), &(WrittenCode){0},
                             &(hb_error){""});
    return count;
}

/* Whether the row starts with a code, as no title does. */
static bool starts_with_code(const Lines *lines) {
    const char *text = csv_reader_cell(lines->csv, filled_from(lines->csv, 0));
    return !parse_code(lines->game, text, &(WrittenCode){0}, &(hb_error){""});
}

/* The one that finds the most codes; or where none finds any, the most cells. */
static char choose_delimiter(const Lines *lines) {
    char chosen = ',';
    long long best = 0;
    for (const char *delimiter = ",;\t "; *delimiter; delimiter++) {
        long long rating = 0;
        csv_reader_cut_at(lines->csv, *delimiter);
        for (int row = 0; row < HEAD_ROWS && csv_reader_next(lines->csv); row++)
            rating += (long long)count_codes(lines) * HEAD_ROWS * MAX_COLUMNS + lines->csv->filled;
        chosen = (char)(rating > best ? *delimiter : chosen);
        best = rating > best ? rating : best;
    }
    return chosen;
}

/* Stops on the first game. A game that was taken for a title would be missed by the replay. */
static bool pass_titles(const Lines *lines, Warnings *warnings) {
    CsvReader *csv = lines->csv;
    csv_reader_cut_at(csv, lines->delimiter);
    for (int row = 0; row < HEAD_ROWS && csv_reader_next(csv); row++) {
        if (!starts_with_code(lines))
            continue;
        if (row)
            WARN(warnings, "%s: took what is above line %ld for a title", csv->path, csv->line);
        return true;
    }
    csv_reader_cut_at(csv, lines->delimiter);
    return csv_reader_next(csv);
}

/* The number after `length` marks, as in BYBBG2, or 0 for any other text. */
static long query_number(const char *text, size_t length) {
    const char *digits = text + strspn(text, "BYGbyg");
    const bool fits = digits == text + length && !digits[strspn(digits, ASCII_DIGITS)];
    return fits ? strtol(digits, NULL, 10) : 0;
}

static hb_status read_game_line(const Lines *lines, Play *play) {
    const CsvReader *csv = lines->csv;
    for (int column = filled_from(csv, 0); column < csv->columns; column++) {
        column = lines->delimiter == ' ' ? filled_from(csv, column) : column;
        if (read_line_code(lines, csv_reader_cell(csv, column), &play->secret))
            return HB_ERROR;
        if (!play_append(play, (Step){.guess = play->secret}))
            return OUT_OF_MEMORY(csv->error);
    }
    for (Step *step = play->steps; step < play->steps + play->depth; step++)
        step->reply = score(step->guess, play->secret, lines->game->rules);
    return HB_OK;
}

static hb_status read_marks(const Lines *lines, const char *text, Code guess, Play *play) {
    const Rules rules = lines->game->rules;
    char marks[MAX_LENGTH + 1];
    Step step = {guess, 0};
    if (query_number(text, rules.length) != play->depth + 1)
        return FAIL_ROW(
            lines->csv, "%s needs %d marks of B, Y and G, and the number %d, not '%.40s'",
            game_code_name(lines->game, guess).text, rules.length, play->depth + 1, text);
    snprintf(marks, sizeof marks, "%.*s", rules.length, text);
    if (reply_parse(marks, rules, &step.reply, lines->csv->error))
        return FAIL_ROW(lines->csv, "%s", lines->csv->error->message);
    play->secret = guess;
    return play_append(play, step) ? HB_OK : OUT_OF_MEMORY(lines->csv->error);
}

/* A line that starts with marks shares the guesses so far with the line `above`. */
static hb_status read_branch(const Lines *lines, const Play *above, Play *play) {
    const CsvReader *csv = lines->csv;
    int column = filled_from(csv, 0);
    const long number = query_number(csv_reader_cell(csv, column), lines->game->rules.length);
    if (number > above->depth)
        return FAIL_ROW(csv, "'%.40s' answers no guess: the game above ends after %d",
                        csv_reader_cell(csv, column), above->depth);
    for (int step = 0; step + 1 < number; step++)
        if (!play_append(play, above->steps[step]))
            return OUT_OF_MEMORY(csv->error);
    for (bool shared = number; column < csv->columns; shared = false) {
        Code guess = shared ? above->steps[number - 1].guess : NO_CODE;
        if (!shared && read_line_code(lines, csv_reader_cell(csv, column), &guess))
            return HB_ERROR;
        column = filled_from(csv, column + !shared);
        if (read_marks(lines, csv_reader_cell(csv, column), guess, play))
            return HB_ERROR;
        column = filled_from(csv, column + 1);
    }
    if (play->steps[play->depth - 1].reply != reply_win(lines->game->rules))
        return FAIL_ROW(csv, "the line ends before a secret is hit");
    return HB_OK;
}

/* Orders two plays by their steps before the last. `*prefix` tells whether one only runs out. */
static int compare_histories(const Play *one, const Play *other, bool *prefix) {
    *prefix = false;
    for (int i = 0; i + 1 < one->depth && i + 1 < other->depth; i++) {
        const int order = code_compare(&one->steps[i].guess, &other->steps[i].guess);
        if (order || one->steps[i].reply != other->steps[i].reply)
            return order ? order : one->steps[i].reply - other->steps[i].reply;
    }
    *prefix = true;
    return one->depth - other->depth;
}

static int by_history(const void *left, const void *right) {
    return compare_histories(*(Play *const *)left, *(Play *const *)right, &(bool){false});
}

/* Each line ends with its secret. Under `identify`, naming the only secret that is left is free,
 * so that last code is dropped unless another play has the same history up to there. Sorting by
 * history puts such plays side by side. */
static hb_status drop_free_namings(Policy *policy, hb_error *error) {
    Play **order = calloc(policy->count, sizeof(Play *));
    if (!order)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < policy->count; i++)
        order[i] = &policy->plays[i];
    qsort(order, policy->count, sizeof(Play *), by_history);
    bool same_as_last = false;
    for (int i = 0; i < policy->count; i++) {
        bool shared = false;
        const bool same =
            i + 1 < policy->count && !compare_histories(order[i], order[i + 1], &shared);
        order[i]->depth -= !shared && !same_as_last;
        same_as_last = same;
    }
    free(order);
    return HB_OK;
}

/* A tree that was copied from a web page is laid out with no-break spaces. */
static void break_spaces(CsvReader *csv) {
    for (char *at = csv->text; (at = memmem(at, csv->text + csv->size - at, "\u00a0", 2));)
        memset(at, ' ', 2);
}

/* Its characters or, if dashes part the names of its symbols, those names. 0 if it holds a mark
 * that other notations are made of, and no code is. */
static int size_as_code(const char *text) {
    int characters = 0;
    int dashes = 0;
    for (; *text; text += unicode_character(text).size, characters++) {
        if (strchr("#|()[]{}<>:", *text))
            return 0;
        dashes += *text == '-';
    }
    return dashes ? dashes + 1 : characters;
}

/* These two ask about the row in hand, for this game or for any other. */

static bool starts_a_tree(const CsvReader *csv) {
    const int first = filled_from(csv, 0);
    const int size = size_as_code(csv_reader_cell(csv, first));
    return size && query_number(csv_reader_cell(csv, filled_from(csv, first + 1)), size);
}

static bool is_game_line(const Lines *lines) {
    const CsvReader *csv = lines->csv;
    const int first = filled_from(csv, 0);
    const int size = size_as_code(csv_reader_cell(csv, first));
    bool alike = size && csv->filled > 1;
    for (int column = first; column < csv->columns; column = filled_from(csv, column + 1))
        alike &= size_as_code(csv_reader_cell(csv, column)) == size;
    return alike || count_codes(lines) == csv->filled;
}

/* One line of prose may look like a game by chance, so a longer file needs two together. */
bool lines_have_form(CsvReader *csv, const Game *game) {
    enum { SHORT_FILE = 3 };
    Lines lines = {csv, game, NULL, ','};
    break_spaces(csv);
    csv_reader_cut_at(csv, choose_delimiter(&lines));
    int rows = 0;
    int games = 0;
    for (bool after_game = false; rows < HEAD_ROWS && csv_reader_next(csv); rows++) {
        const bool is_game = is_game_line(&lines);
        if (starts_a_tree(csv) || (is_game && after_game))
            return true;
        games += after_game = is_game;
    }
    const bool is_unreadable = csv->status || !rows; /* which `lines_read` will say */
    return is_unreadable || (games && rows <= SHORT_FILE);
}

hb_status lines_read(CsvReader *csv, const Game *game, Table *table, Sighting *padded,
                     Warnings *warnings) {
    Lines lines = {csv, game, padded, ','};
    lines.delimiter = choose_delimiter(&lines);
    if (!pass_titles(&lines, warnings))
        return csv->status ? HB_ERROR : FAIL(csv->error, "%s is empty", csv->path);
    const char *second = csv_reader_cell(csv, filled_from(csv, filled_from(csv, 0) + 1));
    const bool tree = query_number(second, game->rules.length);
    if (tree && game->rules.replies != REPLIES_PLACES)
        return FAIL_ROW(csv, "'%s' has a mark for each place: give --replies places", second);
    if (table_start_policy(table, path_last_name(csv->path), game->rules, csv->error))
        return HB_ERROR;
    do {
        Play *play = NULL;
        if (table_add_play(table, csv, 1, &play) ||
            (tree ? read_branch(&lines, play - (play > table->policy->plays), play)
                  : read_game_line(&lines, play)))
            return HB_ERROR;
    } while (csv_reader_next(csv));
    if (csv->status)
        return HB_ERROR;
    if (table->policy->count > 1 && policy_worst(table->policy) == 1)
        return FAIL(csv->error, "%s is a list of codes, not a policy", csv->path);
    return tree || game->goal == GOAL_HIT ? HB_OK : drop_free_namings(table->policy, csv->error);
}
