#include "format/read/list_read.h"

#include <stdlib.h>

#include "format/read/code_column.h"
#include "format/read/list_titles.h"

enum { SLOT_BITS = 18, SLOTS = 1 << SLOT_BITS };

/* The length is known only at the end, so codes are held padded, and their sorts counted. */
typedef struct {
    Code *codes;
    int count;
    int *slots;                       /* a hash set: 1 + an index into `codes`, or 0 */
    Sighting numbers[MAX_LENGTH + 1]; /* by length */
    Sighting words[MAX_LENGTH + 1];
    Sighting zero_led[MAX_LENGTH + 1]; /* numbers that have kept a leading zero */
    Sighting repeats;
} Gathered;

static int *slot_for(const Gathered *gathered, Code code) {
    size_t at = code * UINT64_C(0x9e3779b97f4a7c15) >> (64 - SLOT_BITS);
    while (gathered->slots[at] && gathered->codes[gathered->slots[at] - 1] != code)
        at = (at + 1) % SLOTS;
    return &gathered->slots[at];
}

static hb_status gather_row(const CodeColumn *column, Gathered *gathered) {
    const CsvReader *reader = &column->csv;
    WrittenCode code;
    if (code_column_read(column, &code))
        return HB_ERROR;
    const bool number = written_code_may_be_cut(code);
    sighting_add(&(number ? gathered->numbers : gathered->words)[code.length], code, reader->line);
    if (number && written_code_kept_zero(code))
        sighting_add(&gathered->zero_led[code.length], code, reader->line);
    const Code padded = written_code_at(code, MAX_LENGTH);
    int *slot = slot_for(gathered, padded);
    if (*slot) {
        sighting_add(&gathered->repeats, code, reader->line);
        return HB_OK;
    }
    if (gathered->count == MAX_CODES)
        return FAIL_ROW(reader, "too many codes: the limit is 65,536 secrets or guesses");
    gathered->codes[gathered->count++] = padded;
    *slot = gathered->count;
    return HB_OK;
}

/* All those with a length from `least` to `most`, as one. */
static Sighting merged(const Sighting *by_length, int least, int most) {
    Sighting all = {0};
    for (const Sighting *some = by_length + least; some <= by_length + most; some++) {
        long count = all.count + some->count;
        if (some->count && (!all.count || some->line < all.line))
            all = *some;
        all.count = count;
    }
    return all;
}

static int longest(const Sighting *by_length) {
    int length = MAX_LENGTH;
    while (length > 0 && !by_length[length].count)
        length--;
    return length;
}

static int commonest(const Sighting *by_length) {
    int best = MAX_LENGTH;
    for (int length = best - 1; length > 0; length--)
        best = by_length[length].count > by_length[best].count ? length : best;
    return best;
}

/* The words, if they are the few among numbers: perhaps "none", "total", or an o for a 0. */
static Sighting stray_words(const Gathered *gathered) {
    Sighting words = merged(gathered->words, 1, MAX_LENGTH);
    return 4 * words.count < merged(gathered->numbers, 1, MAX_LENGTH).count ? words : (Sighting){0};
}

/* In a list that can be read, this is the longest code's. In any other, it puts the blame on the
 * odd code out. */
static int infer_length(const Gathered *gathered) {
    if (!longest(gathered->words) || stray_words(gathered).count)
        return longest(gathered->numbers);
    return commonest(gathered->words);
}

static hb_status check_lengths(const CsvReader *reader, const Gathered *gathered, int length) {
    const Sighting misfits[] = {merged(gathered->words, 1, length - 1),
                                merged(gathered->words, length + 1, MAX_LENGTH),
                                merged(gathered->numbers, length + 1, MAX_LENGTH)};
    Sighting misfit = merged(misfits, 0, 2);
    if (misfit.count && written_code_check(misfit.first, length, reader->error))
        return FAIL_AT(reader, misfit.line, "%s", reader->error->message);
    return HB_OK;
}

/* One slip must not turn a list of numbers into a game of 36 symbols. */
static hb_status check_letters(const CsvReader *reader, const Gathered *gathered) {
    const Sighting words = merged(gathered->words, 1, MAX_LENGTH);
    if (!words.count || 9 * words.count > merged(gathered->numbers, 1, MAX_LENGTH).count)
        return HB_OK;
    return FAIL_AT(reader, words.line,
                   "'%s' has letters, but nearly all the codes have only digits: "
                   "correct it, or give --symbols 36 if it is a code",
                   written_code_text(words.first).text);
}

/* A spreadsheet drops all leading zeros or none, so a code that has one is whole. The blame goes to
 * whichever are fewer: such codes, or the longer ones. */
static hb_status check_padding(const CsvReader *reader, const Gathered *gathered, int length) {
    const Sighting whole = merged(gathered->zero_led, 1, length - 1);
    if (!whole.count)
        return HB_OK;
    const Sighting longer =
        merged((Sighting[]){gathered->numbers[length], gathered->words[length]}, 0, 1);
    if (!longer.count)
        return FAIL_AT(reader, whole.line,
                       "'%s' has length %d, but the codes have length %d: correct it, or "
                       "give --length %d to pad it with zeros",
                       written_code_text(whole.first).text, whole.first.length, length, length);
    const Sighting *odd = longer.count <= whole.count ? &longer : &whole;
    const Sighting *usual = odd == &whole ? &longer : &whole;
    return FAIL_AT(reader, odd->line,
                   "'%s' has length %d, but '%s' on line %ld has length %d: correct it, or give "
                   "--length %d to pad the shorter with zeros",
                   written_code_text(odd->first).text, odd->first.length,
                   written_code_text(usual->first).text, usual->line, usual->first.length, length);
}

/* A spreadsheet that has lost a column's format shows 23 August 1970 as 25803. */
static hb_status check_day_numbers(const CsvReader *reader, const Gathered *gathered) {
    enum { DAY_NUMBER_LENGTH = 5 };
    const Sighting *numbers = &gathered->numbers[DAY_NUMBER_LENGTH];
    if (!numbers->count)
        return HB_OK;
    return FAIL_AT(
        reader, numbers->line,
        "the birthday '%s' looks like a spreadsheet's count of days: format the column as "
        "dates and save it again, or give --length 5",
        written_code_text(numbers->first).text);
}

static bool expects_letters(const ListOptions *options) {
    return options->letters_expected || options->alphabet;
}

static void warn(const char *path, const ListOptions *options, const Gathered *gathered, int length,
                 Warnings *warnings) {
    Sighting padded = merged(gathered->numbers, 1, length - 1);
    warn_of_padding(warnings, path, &padded, length);
    const Sighting *repeats = &gathered->repeats;
    if (repeats->count)
        WARN(warnings, "%s: line %ld: %s is repeated, and counts once (%ld repeat%s in all)", path,
             repeats->line, written_code_text(repeats->first).text, repeats->count,
             repeats->count == 1 ? "" : "s");
    Sighting words = stray_words(gathered);
    if (words.count && !expects_letters(options))
        WARN(warnings, "%s: line %ld: took '%s' for a code, though most have only digits", path,
             words.line, written_code_text(words.first).text);
}

static hb_status gather(CodeColumn *column, Gathered *gathered) {
    CsvReader *reader = &column->csv;
    if (!gathered->codes || !gathered->slots)
        return OUT_OF_MEMORY(reader->error);
    while (csv_reader_next(reader))
        if (gather_row(column, gathered))
            return HB_ERROR;
    if (!reader->status && !gathered->count)
        return FAIL(reader->error, "%s has no codes", reader->path);
    return reader->status;
}

static hb_status read_codes(CodeColumn *column, Gathered *gathered, ListFile *list,
                            Warnings *warnings) {
    const ListOptions *options = &column->options;
    CsvReader *reader = &column->csv;
    const bool weights = column->layout.headed && next_weight_heading(reader, 0) >= 0;
    const bool birthdays =
        column->layout.headed && is_among(csv_reader_cell(reader, column->layout.column),
                                          (const char *const[]){"birthday", "dob", NULL});
    if (gather(column, gathered))
        return HB_ERROR;
    const int length = options->length ? options->length : infer_length(gathered);
    if (check_lengths(reader, gathered, length) ||
        (!expects_letters(options) && check_letters(reader, gathered)) ||
        (!options->length_insisted && check_padding(reader, gathered, length)) ||
        (birthdays && !options->length_insisted && check_day_numbers(reader, gathered)))
        return HB_ERROR;
    warn(reader->path, options, gathered, length, warnings);
    const Code places = ((Code)1 << 8 * MAX_LENGTH) - 1;
    for (int i = 0; i < gathered->count; i++)
        gathered->codes[i] = gathered->codes[i] << 8 * (MAX_LENGTH - length) & places;
    *list = (ListFile){{gathered->codes, gathered->count, length}, column->layout.dates, weights};
    code_list_sort(&list->codes);
    return HB_OK;
}

hb_status list_read(const char *path, const ListOptions *options, ListFile *list,
                    Warnings *warnings, hb_error *error) {
    *list = (ListFile){0};
    if (options->length < 0 || options->length > MAX_LENGTH)
        return FAIL(error, "length %d is past the limit: it is 1 to %d", options->length,
                    MAX_LENGTH);
    Gathered gathered = {.codes = malloc(MAX_CODES * sizeof(Code)),
                         .slots = calloc(SLOTS, sizeof(int))};
    CodeColumn column;
    hb_status status = code_column_open(&column, path, options, warnings, error);
    status = status ? status : read_codes(&column, &gathered, list, warnings);
    csv_reader_close(&column.csv);
    free(gathered.slots);
    if (status)
        free(gathered.codes);
    return status;
}
