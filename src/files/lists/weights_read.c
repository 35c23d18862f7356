#include "files/lists/weights_read.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
    double left_out_sum;
} Weights;

/* Refuses 50% beside 30, which could be 30% or 3,000%. Refuses 1, 2, 3 without a heading, which
 * could be places in a ranking. */
static hb_status check_units(const ListLayout *list) {
    const Cell *seen[2] = {NULL, NULL}; /* a weight without a percent sign, and one with */
    bool ranks = !list->header->text && !list->options.weight_column && list->sheet.delimiter;
    long rows = 0;
    const long start = strtol(row_cell(list->first, list->weights)->text, NULL, 10);
    for (const Cell *row = list->first; row->text; row = row_after(row), rows++) {
        const Cell *cell = row_cell(row, list->weights);
        const bool percent = strchr(cell->text, '%') || strstr(cell->text, "％");
        if (strpbrk(cell->text, "123456789") && !seen[percent])
            seen[percent] = cell;
        ranks = ranks && cell->sort != FIGURE && start <= 1 &&
                strtol(cell->text, NULL, 10) == start + rows;
    }
    if (seen[0] && seen[1])
        return FAIL_IN(list, seen[0] > seen[1] ? seen[0] : seen[1],
                       "'%.40s' (line %d) stands beside '%.40s' (line %d): write all the weights "
                       "with %%, or none",
                       seen[1]->text, seen[1]->line, seen[0]->text, seen[0]->line);
    if (ranks && rows > 2)
        return FAIL_IN(list, list->first, "1, 2, 3 could be ranks: if not, give --weight-column %d",
                       list->weights + 1);
    return HB_OK;
}

/* Finds the mark for decimals, and so whether 1.070 is 1.07 or 1070. Another number in the column
 * may tell, as 0.5 does. Otherwise a heading such as `count` means whole numbers. If every weight
 * has three digits after a point, both readings give the same ratios, and the point is decimal. */
static hb_status settle_mark(const ListLayout *list, char *mark, Warnings *notes) {
    const Cell *doubtful = NULL;
    bool plain = false;
    for (const Cell *row = list->first; row->text && list->sheet.delimiter; row = row_after(row)) {
        const Cell *cell = row_cell(row, list->weights);
        WrittenNumber number = {0};
        *mark = number_decimal_mark(cell->text);
        if (written_number_parse(cell->text, (char)(*mark ? *mark : '.'), &number) && *mark)
            return HB_OK;
        doubtful = doubtful || !number_doubtful_mark(cell->text) ? doubtful : cell;
        plain |= number.value > 0 && !number_doubtful_mark(cell->text);
    }
    const bool point = doubtful && number_doubtful_mark(doubtful->text) == '.';
    *mark = list->headed_as_counts && point ? ',' : '.';
    if (doubtful && list->headed_as_counts) {
        const int lead = (int)strcspn(doubtful->text, ".,");
        WARN(notes,
             "%s: line %d: took '%s' for %.*s%s, as counts are whole; for decimals write %s0",
             list->sheet.csv.path, doubtful->line, doubtful->text, lead, doubtful->text,
             doubtful->text + lead + 1, doubtful->text);
    }
    if (!doubtful || list->headed_as_counts || (point && !plain && list->sheet.delimiter != ';'))
        return HB_OK;
    return FAIL_IN(list, doubtful,
                   "the weight '%s' could have decimals or thousands: head whole numbers count, or "
                   "write decimals as %s0",
                   doubtful->text, doubtful->text);
}

static void leave_out(Weights *weights, long line, double value) {
    sighting_add(&weights->left_out, (WrittenCode){0}, line);
    weights->left_out_sum += fmax(value, 0);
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
    WrittenNumber number = {0};
    const bool read = written_number_parse(text, mark, &number);
    if (secret < 0) {
        leave_out(weights, row->line, number.value);
        return HB_OK;
    }
    const char *fault = read ? "negative: " : *text ? "not a number: " : "missing";
    if (!read || number.value < 0)
        return FAIL_IN(list, row, "the weight of %s is %s%.40s", game_code_name(game, code).text,
                       fault, text);
    add_number(weights, secret, number);
    return HB_OK;
}

/* Multiplies the weights by 10^power and rounds them. False if their sum would pass the limit. */
static bool scale(const Weights *weights, int power, Total *sums) {
    const long double factor = powl(10, power);
    long double room = MAX_TOTAL_WEIGHT;
    for (int i = 0; i < weights->game->secret_count; i++) {
        const long double whole = weights->given[i] < 0 ? 0 : roundl(weights->given[i] * factor);
        sums[i] = (room -= whole) < 0 ? 0 : (Total)whole;
    }
    return room >= 0;
}

/* As "12.5%". It is written from whole numbers, so that no locale changes the point. */
static ShortText share_left_out(const Weights *weights) {
    const double left = weights->left_out_sum;
    const long tenths = left > 0 ? lround(1000 / (1 + weights->sum / left)) : 0;
    ShortText share = {"under 0.1%"};
    if (tenths || left == 0)
        snprintf(share.text, sizeof share.text, "%ld.%ld%%", tenths / 10, tenths % 10);
    return share;
}

static hb_status give_weights(const Weights *weights, Warnings *notes, Warnings *warnings,
                              hb_error *error) {
    const char *path = weights->path;
    Total *sums = weights->sums;
    Game *game = weights->game;
    /* Start from about the largest power that fits, so that `scale` runs only once or twice. */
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
        WARN(notes,
             "%s: left out %ld row%s no secret of this game, from %s %ld on: %s of the weight",
             path, out->count, out->count == 1 ? " that is" : "s that are",
             weights->codes.layout.first ? "line" : "row", out->line, share_left_out(weights).text);
    if (power)
        WARN(notes, "%s: the weights, and so the totals, are multiplied by 10^%d", path, power);
    return HB_OK;
}

/* Call `weights_clear` afterwards, even if this fails. */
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
    list->options.secrets =
        cell_of(game_code_name(game, *game->secrets).text, list->options.alphabet).sort;
    char mark = '.';
    hb_status status = code_column_open(&weights.codes, path, NULL, warnings, error);
    status = status ? status : weights_start(&weights, error);
    status = status ? status : check_units(list);
    status = status ? status : settle_mark(list, &mark, notes);
    for (const Cell *row = list->first; !status && row->text; row = row_after(row))
        status = add_row(&weights, row, mark);
    status = status ? status : give_weights(&weights, notes, warnings, error);
    sheet_close(&list->sheet);
    weights_clear(&weights);
    return status;
}

/* A caller's key is a code, or a date that is the same day in every order in which it is valid. */
static hb_status read_key(const Game *game, const char *text, Code *code, hb_error *error) {
    const Alphabet *alphabet = &game->name.alphabet;
    WrittenDate date;
    if (!code_read(alphabet, text, game->rules.length, MAX_SYMBOLS, code, error))
        return HB_OK;
    if (!written_date_parse(text, &date))
        return HB_ERROR;
    int day = NO_DAY;
    for (int order = 0; order < (date.year_last ? YMD : WRITTEN_ORDERS); order++) {
        if (day != NO_DAY && date.days[order] != NO_DAY && date.days[order] != day)
            return FAIL(error, "'%.40s' is a date in several orders: write it as 2023-08-23", text);
        day = day == NO_DAY ? date.days[order] : day;
    }
    if (day == NO_DAY)
        return FAIL(error, "there is no such date as '%.40s'", text);
    const Code digits = date_code(day, game->dates == DAY_FIRST ? DAY_FIRST : MONTH_FIRST);
    return code_read(alphabet, code_text(digits, DATE_LENGTH).text, game->rules.length, MAX_SYMBOLS,
                     code, error);
}

static hb_status add_given_row(Weights *weights, const hb_weight *row, const char *decimal,
                               long place, hb_error *error) {
    const Game *game = weights->game;
    Code code = NO_CODE;
    if (read_key(game, row->code, &code, error))
        return HB_ERROR;
    const int secret = game_find_secret(game, code);
    WrittenNumber number = {.value = (double)row->weight};
    const bool read = !decimal || written_number_parse(decimal, '.', &number);
    if (secret < 0)
        leave_out(weights, place, number.value);
    else if (!read)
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
