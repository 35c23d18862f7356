#include "files/lists/weights_read.h"

#include <math.h>
#include <stdlib.h>

#include "files/lists/code_column.h"
#include "files/lists/written_number.h"

typedef struct {
    CodeColumn codes; /* of a file */
    const char *path;
    Game *game;
    Total *sums;
    long double *given; /* for each secret, the sum of its rows, or -1 if it has none */
    double sum;
    int decimals; /* the most that any row has */
    Sighting left_out;
} Weights;

/* Another number in the column settles whether 1.070 has decimals or thousands, or else its heading
 * does. If all are written so, both readings are one game, and a point is decimal. Without a
 * heading, 1, 2, 3 and so on may be places in a list. */
static hb_status settle_mark(const ListLayout *list, char *mark) {
    const Cell *doubtful = NULL;
    bool plain = false;
    long rank = list->header->text || list->options.weight_column ? -1 : 0;
    for (const Cell *row = list->first; row->text && list->sheet.delimiter; row = row_after(row)) {
        const Cell *cell = row_cell(row, list->weights);
        WrittenNumber number = {0};
        *mark = number_decimal_mark(cell->text);
        if (written_number_parse(cell->text, (char)(*mark ? *mark : '.'), &number) && *mark)
            return HB_OK;
        doubtful = doubtful || !number_doubtful_mark(cell->text) ? doubtful : cell;
        plain |= number.value > 0 && !number_doubtful_mark(cell->text);
        rank = rank >= 0 && number.value == (double)(rank + 1) ? rank + 1 : -1;
    }
    const bool point = doubtful && number_doubtful_mark(doubtful->text) == '.';
    *mark = list->headed_as_counts && point ? ',' : '.';
    if (rank > 2)
        return FAIL_IN(list, list->first, "1, 2, 3 could be ranks: if not, give --weight-column %d",
                       list->weights + 1);
    if (!doubtful || list->headed_as_counts || (point && !plain && list->sheet.delimiter != ';'))
        return HB_OK;
    return FAIL_IN(list, doubtful,
                   "the weight '%s' could have decimals or thousands: head whole numbers count, or "
                   "write decimals as %s0",
                   doubtful->text, doubtful->text);
}

static void add_number(Weights *weights, int secret, WrittenNumber number) {
    weights->given[secret] = fmaxl(weights->given[secret], 0) + number.value;
    weights->sum += number.value;
    weights->decimals = number.decimals > weights->decimals ? number.decimals : weights->decimals;
}

static hb_status add_row(Weights *weights, const Cell *row, char mark) {
    const ListLayout *list = &weights->codes.layout;
    const Game *game = weights->game;
    Code code = NO_CODE;
    if (code_column_read(&weights->codes, row, &game->name.alphabet, &code) &&
        list->census.sort == DATE && !list->options.skip_unfit)
        return HB_ERROR;
    const int secret = code_find(game->secrets, game->secret_count, code);
    const char *text = row_cell(row, list->weights)->text;
    WrittenNumber number;
    if (secret < 0) {
        sighting_add(&weights->left_out, (WrittenCode){0}, row->line);
        return HB_OK;
    }
    const bool read = written_number_parse(text, mark, &number);
    const char *fault = read ? "negative: " : *text ? "not a number: " : "missing";
    if (!read || number.value < 0)
        return FAIL_IN(list, row, "the weight of %s is %s%.40s", game_code_name(game, code).text,
                       fault, text);
    add_number(weights, secret, number);
    return HB_OK;
}

/* False if the weights times ten to the `power` pass the limit. Below it, rounding is exact. */
static bool scale(const Weights *weights, int power, Total *sums) {
    const long double factor = powl(10, power);
    long double room = MAX_TOTAL_WEIGHT;
    for (int i = 0; i < weights->game->secret_count; i++) {
        const long double whole = weights->given[i] < 0 ? 0 : roundl(weights->given[i] * factor);
        sums[i] = (room -= whole) < 0 ? 0 : (Total)whole;
    }
    return room >= 0;
}

static hb_status give_weights(const Weights *weights, Warnings *notes, Warnings *warnings,
                              hb_error *error) {
    const char *path = weights->path;
    Total *sums = weights->sums;
    Game *game = weights->game;
    /* No more than fits, so that `scale` is tried once or twice. */
    const double most = ceil(log10((double)MAX_TOTAL_WEIGHT / weights->sum));
    int power = (int)fmax(0, fmin(weights->decimals, most));
    while (power >= 0 && !scale(weights, power, sums))
        power--;
    if (power < 0)
        return FAIL(error, "%s: the weights sum past the limit of 2^48: divide them all", path);
    for (int i = 0; i < game->secret_count; i++)
        if (weights->given[i] < 0)
            return FAIL(error, "%s has no row for the secret %s: give each a weight, even 0", path,
                        game_code_name(game, game->secrets[i]).text);
    hb_error cause;
    if (game_set_weights(game, sums, &cause))
        return FAIL(error, "%s: %s", path, cause.message);
    warn_of_padding(warnings, path, &weights->codes.padded, game->rules.length);
    if (power < weights->decimals)
        WARN(warnings, "%s: rounded the weights to %d decimals, to sum to at most 2^48", path,
             power);
    const Sighting *out = &weights->left_out;
    if (out->count)
        WARN(notes, "%s: left out %ld row%s no secret of this game, from %s %ld on", path,
             out->count, out->count == 1 ? " that is" : "s that are",
             weights->codes.layout.first ? "line" : "row", out->line);
    if (power)
        WARN(notes, "%s: the weights, and so the totals, are multiplied by 10^%d", path, power);
    return HB_OK;
}

/* Clear them whatever the status. */
static hb_status weights_start(Weights *weights, hb_error *error) {
    const int count = weights->game->secret_count;
    weights->sums = calloc(count, sizeof *weights->sums);
    weights->given = calloc(count, sizeof *weights->given);
    if (!weights->sums || !weights->given)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < count; i++)
        weights->given[i] = -1;
    return HB_OK;
}

static void weights_clear(Weights *weights) {
    free(weights->given);
    free(weights->sums);
}

hb_status weights_read(const char *path, const ListOptions *options, Game *game, Warnings *notes,
                       Warnings *warnings, hb_error *error) {
    Weights weights = {.path = path, .game = game, .codes.layout.options = *options};
    ListLayout *list = &weights.codes.layout;
    list->options.alphabet = game->name.alphabet.count ? &game->name.alphabet : NULL;
    list->options.length = game->rules.length;
    list->options.weighted = list->options.letters_expected = true;
    char mark = '.';
    hb_status status = code_column_open(&weights.codes, path, NULL, warnings, error);
    status = status ? status : weights_start(&weights, error);
    status = status ? status : settle_mark(list, &mark);
    for (const Cell *row = list->first; !status && row->text; row = row_after(row))
        status = add_row(&weights, row, mark);
    status = status ? status : give_weights(&weights, notes, warnings, error);
    sheet_close(&list->sheet);
    weights_clear(&weights);
    return status;
}

static hb_status add_given_row(Weights *weights, const hb_weight *row, const char *decimal,
                               long place, hb_error *error) {
    const Game *game = weights->game;
    Code code = NO_CODE;
    if (code_read(&game->name.alphabet, row->code, game->rules.length, MAX_SYMBOLS, &code, error))
        return HB_ERROR;
    const int secret = game_find_secret(game, code);
    WrittenNumber number = {.value = (double)row->weight};
    if (secret < 0)
        sighting_add(&weights->left_out, (WrittenCode){0}, place);
    else if (decimal && !written_number_parse(decimal, '.', &number))
        return FAIL(error, "the weight of %s is not a number: %.40s", row->code, decimal);
    else if (number.value < 0)
        return FAIL(error, "the weight of %s is negative", row->code);
    else
        add_number(weights, secret, number);
    return HB_OK;
}

hb_status weights_take(const char *name, const hb_weight *rows, const char *const *decimals,
                       Game *game, Warnings *notes, Warnings *warnings, hb_error *error) {
    Weights weights = {.path = name, .game = game};
    hb_status status = weights_start(&weights, error);
    for (long i = 0; !status && rows[i].code; i++)
        status = add_given_row(&weights, &rows[i], decimals ? decimals[i] : NULL, i + 1, error);
    status = status ? status : give_weights(&weights, notes, warnings, error);
    weights_clear(&weights);
    return status;
}
