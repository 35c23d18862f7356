#include "format/read/weights_read.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "format/read/code_column.h"
#include "format/read/written_number.h"

typedef struct {
    int secret;
    double value;
} Row;

typedef struct {
    CodeColumn codes;
    Game *game;
    int column;
    bool counts; /* its heading says that the numbers are whole */
    char decimal_mark;
    Row *rows;
    size_t row_count;
    int decimals; /* the most that any row has */
    long left_out;
    long first_left_out;
    Sighting padded;
} Weights;

/* The reader is on the header, or on the first row if there is none. */
static hb_status find_column(Weights *weights) {
    const CsvReader *csv = &weights->codes.csv;
    const ListLayout *layout = &weights->codes.layout;
    weights->column = layout->headed ? next_weight_heading(csv, 0) : NO_COLUMN;
    if (weights->column >= 0) {
        const char *heading = csv_reader_cell(csv, weights->column);
        const int rival = next_weight_heading(csv, weights->column + 1);
        weights->counts = strcasecmp(heading, "count") == 0 || strcasecmp(heading, "births") == 0;
        if (rival >= 0)
            return FAIL_ROW(csv,
                            "the columns '%s' and '%s' could both hold the weights: rename one",
                            heading, csv_reader_cell(csv, rival));
        return HB_OK;
    }
    int others = 0;
    for (int column = 0; layout->column != ONLY_COLUMN && column < csv->columns; column++)
        if (column != layout->column && column != layout->day_column &&
            *csv_reader_cell(csv, column)) {
            weights->column = column;
            others++;
        }
    if (others == 1)
        return HB_OK;
    return FAIL_ROW(csv,
                    "%s: head the codes secret, and the weights weight, count, births, frequency "
                    "or probability",
                    csv->filled > 1 ? "cannot tell which column holds the weights"
                                    : "there is no column of weights");
}

/* The secret of the row in hand, or -1 if it is none. */
static hb_status read_secret(const Weights *weights, WrittenCode *code, int *secret) {
    const Game *game = weights->game;
    const int length = game->rules.length;
    const hb_status status = code_column_read(&weights->codes, code);
    *secret = -1;
    if (status)
        return status == HB_NO ? HB_OK : status;
    if (written_code_kept_zero(*code) ? code->length == length : written_code_fits(*code, length))
        *secret = code_find(game->secrets, game->secret_count, written_code_at(*code, length));
    return HB_OK;
}

/* The whole column decides what 1,070 is. Failing that, its heading or the delimiter may. */
static hb_status settle_mark(Weights *weights) {
    CsvReader *csv = &weights->codes.csv;
    char doubtful[16] = "";
    long line = 0;
    for (code_column_restart(&weights->codes); csv_reader_next(csv);) {
        const char *text = csv_reader_cell(csv, weights->column);
        WrittenNumber number;
        weights->decimal_mark = number_decimal_mark(text);
        if (weights->decimal_mark && written_number_parse(text, weights->decimal_mark, &number))
            return HB_OK;
        if (!line && number_doubtful_mark(text)) {
            snprintf(doubtful, sizeof doubtful, "%s", text);
            line = csv->line;
        }
    }
    const bool point = number_doubtful_mark(doubtful) == '.';
    const bool plain = !line || (point && csv_reader_delimiter(csv) != ';');
    weights->decimal_mark = !plain && point ? ',' : '.';
    if (csv->status || plain || weights->counts)
        return csv->status;
    return FAIL_AT(csv, line,
                   "the weight '%s' could have decimals or thousands: save the numbers "
                   "without a separator, or head whole numbers count",
                   doubtful);
}

static hb_status add_row(Weights *weights) {
    const CsvReader *csv = &weights->codes.csv;
    WrittenCode code;
    int secret = -1;
    if (read_secret(weights, &code, &secret))
        return HB_ERROR;
    if (secret < 0) {
        weights->first_left_out = weights->left_out++ ? weights->first_left_out : csv->line;
        return HB_OK;
    }
    if (code.length < weights->game->rules.length)
        sighting_add(&weights->padded, code, csv->line);
    const char *text = csv_reader_cell(csv, weights->column);
    WrittenNumber number;
    const bool read = written_number_parse(text, weights->decimal_mark, &number);
    if (!read || number.value < 0)
        return FAIL_ROW(csv, "the weight of %s is %s%.40s%s",
                        game_code_name(weights->game, weights->game->secrets[secret]).text,
                        read    ? "negative: "
                        : *text ? "not a number: '"
                                : "missing",
                        text, !read && *text ? "'" : "");
    Row *rows = array_grow(weights->rows, weights->row_count, sizeof *rows);
    if (!rows)
        return OUT_OF_MEMORY(csv->error);
    weights->rows = rows;
    rows[weights->row_count++] = (Row){secret, number.value};
    weights->decimals = number.decimals > weights->decimals ? number.decimals : weights->decimals;
    return HB_OK;
}

/* Adds up the rows times ten to the `power`, with -1 for a secret that has none. False if they
 * pass the limit. Below it, a double is near enough for rounding to be exact. */
static bool add_up(const Weights *weights, int power, Total *sums) {
    const double scale = pow(10, power);
    double room = (double)MAX_TOTAL_WEIGHT;
    for (int i = 0; i < weights->game->secret_count; i++)
        sums[i] = -1;
    for (size_t i = 0; i < weights->row_count; i++) {
        const Row *row = &weights->rows[i];
        const double whole = round(row->value * scale);
        room -= whole;
        if (room < 0)
            return false;
        sums[row->secret] = (sums[row->secret] < 0 ? 0 : sums[row->secret]) + (Total)whole;
    }
    return true;
}

static hb_status check_none_missing(const Weights *weights, const Total *sums) {
    const Game *game = weights->game;
    int missing = 0;
    int first = 0;
    for (int i = game->secret_count - 1; i >= 0; i--)
        if (sums[i] < 0) {
            first = i;
            missing++;
        }
    if (!missing)
        return HB_OK;
    return FAIL(weights->codes.csv.error,
                "%s has no row for the secret %s (%d of the %d secrets have none): "
                "give each a weight, even if it is 0",
                weights->codes.csv.path, game_code_name(game, game->secrets[first]).text, missing,
                game->secret_count);
}

/* No more than fits, so that `add_up` is tried once or twice. */
static int likely_power(const Weights *weights) {
    double sum = 0;
    for (size_t i = 0; i < weights->row_count; i++)
        sum += weights->rows[i].value;
    return (int)fmax(0, fmin(weights->decimals, ceil(log10((double)MAX_TOTAL_WEIGHT / sum))));
}

static hb_status give_weights(const Weights *weights, Total *sums, Warnings *notes,
                              Warnings *warnings) {
    const char *path = weights->codes.csv.path;
    hb_error *error = weights->codes.csv.error;
    int power = likely_power(weights);
    while (power >= 0 && !add_up(weights, power, sums))
        power--;
    if (power < 0)
        return FAIL(error, "%s: the weights sum past the limit of 2^48: divide them all", path);
    if (check_none_missing(weights, sums))
        return HB_ERROR;
    hb_error cause;
    if (game_set_weights(weights->game, sums, &cause))
        return FAIL(error, "%s: %s", path, cause.message);
    warn_of_padding(warnings, path, &weights->padded, weights->game->rules.length);
    if (power < weights->decimals)
        WARN(warnings, "%s: rounded the weights to %d decimals, so that they sum to at most 2^48",
             path, power);
    if (weights->left_out)
        WARN(notes, "%s: left out %ld row%s no secret of this game, from line %ld on", path,
             weights->left_out, weights->left_out == 1 ? " that is" : "s that are",
             weights->first_left_out);
    if (power)
        WARN(notes,
             "%s: multiplied the weights by 10^%d to make them whole; totals count in those units",
             path, power);
    return HB_OK;
}

static hb_status read_rows(Weights *weights) {
    CsvReader *csv = &weights->codes.csv;
    if (!weights->codes.layout.headed && !csv_reader_next(csv))
        return csv->status ? HB_ERROR : FAIL(csv->error, "%s has no weights", csv->path);
    if (find_column(weights) || settle_mark(weights))
        return HB_ERROR;
    for (code_column_restart(&weights->codes); csv_reader_next(csv);)
        if (add_row(weights))
            return HB_ERROR;
    return csv->status;
}

hb_status weights_read(const char *path, const ListOptions *options, Game *game, Warnings *notes,
                       Warnings *warnings, hb_error *error) {
    ListOptions own = *options;
    own.alphabet = game->name.alphabet.count ? &game->name.alphabet : NULL;
    own.weighted = true;
    Weights weights = {.game = game};
    Total *sums = calloc(game->secret_count, sizeof *sums);
    hb_status status = code_column_open(&weights.codes, path, &own, warnings, error);
    status = status ? status : read_rows(&weights);
    if (!status)
        status = sums ? give_weights(&weights, sums, notes, warnings) : OUT_OF_MEMORY(error);
    csv_reader_close(&weights.codes.csv);
    free(weights.rows);
    free(sums);
    return status;
}
