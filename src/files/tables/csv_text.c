#include "files/tables/csv_text.h"

#include <csv.h>
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "engine/system/minmax.h"
#include "engine/system/system.h"
#include "files/tables/cell.h"

char *csv_text_room(CsvText *text, size_t bytes) {
    if (text->size + bytes >= text->capacity) {
        const size_t capacity = 2 * (text->size + bytes) + 1;
        char *grown = realloc(text->bytes, capacity);
        if (!grown)
            return NULL;
        text->bytes = grown;
        text->capacity = capacity;
    }
    return text->bytes + text->size;
}

hb_status csv_text_emit(CsvText *text, const Output *output, hb_error *error) {
    const size_t size = text->size;
    text->size = 0;
    if (size && fwrite(text->bytes, 1, size, output->stream) != size)
        return cannot_write(output->name, error);
    return HB_OK;
}

CsvText *csv_texts_create(int threads) {
    CsvText *texts = aligned_alloc(_Alignof(CsvText), threads * sizeof *texts);
    return texts ? memset(texts, 0, threads * sizeof *texts) : NULL;
}

void csv_texts_free(CsvText *texts, int threads) {
    for (int i = 0; texts && i < threads; i++)
        free(texts[i].bytes);
    free(texts);
}

typedef struct {
    const Output *output;
    CsvItem *item;
    const void *source;
    CsvText *texts;
    hb_error *error;
    atomic_int status;
    bool broke_pipe;
} Writing;

static bool make_item(void *context, int item, int thread) {
    const Writing *writing = context;
    return !writing->status && writing->item(writing->source, item, &writing->texts[thread]);
}

static void emit_item(void *context, bool made, int thread) {
    Writing *writing = context;
    if (writing->status)
        return;
    writing->status = made ? csv_text_emit(&writing->texts[thread], writing->output, writing->error)
                           : OUT_OF_MEMORY(writing->error);
    writing->broke_pipe = made && writing->status && errno == EPIPE && thread != 0;
}

hb_status csv_write_items(const Output *output, int count, CsvItem *item, const void *source,
                          hb_error *error) {
    const int threads = max_int(output->threads, 1);
    Writing writing = {output, item, source, csv_texts_create(threads), .error = error};
    if (!writing.texts)
        return OUT_OF_MEMORY(error);
    threads_in_order(threads, count, make_item, emit_item, &writing);
    csv_texts_free(writing.texts, threads);
    /* Only the caller's thread gets signals, and `| head` relies on this one to end us quietly. */
    if (writing.broke_pipe)
        raise(SIGPIPE);
    return writing.status;
}

char *put_text(char *at, const char *text) {
    const size_t size = strlen(text);
    const bool guarded = cell_needs_guard(text);
    char *end = at + guarded + (size ? csv_write(at + guarded, 2 * size + 2, text, size) : 0);
    if (guarded) {
        at[0] = '"';
        at[1] = '\'';
    }
    *end = ',';
    return end + 1;
}

static char *put_digits(char *at, Total number, int least_digits, char after) {
    int digits = 1;
    for (Total rest = number / 10; rest; rest /= 10)
        digits++;
    digits = max_int(digits, least_digits);
    for (int i = digits - 1; i >= 0; i--, number /= 10)
        at[i] = (char)('0' + number % 10);
    at[digits] = after;
    return at + digits + 1;
}

char *put_number(char *at, Total number) {
    return put_digits(at, number, 1, ',');
}

char *put_average(char *at, Total total, Total weight) {
    if (weight == 0)
        return put_text(at, "");
    const long long average = average_scaled(total, weight);
    at = put_digits(at, average / AVERAGE_SCALE, 1, '.');
    return put_digits(at, average % AVERAGE_SCALE, AVERAGE_DECIMALS, ',');
}
