/* CSV that is put together in memory, so that many threads can make one table. */
#pragma once

#include "engine/policy/policy.h"
#include "engine/system/stream.h"

/* Starts zeroed. Free `bytes`. Threads keep one each, so each has a cache line to itself. */
typedef struct {
    _Alignas(128) char *bytes;
    size_t size;
    size_t capacity;
} CsvText;

/* Returns its end, with room for so many more bytes. NULL if out of memory. */
char *csv_text_room(CsvText *text, size_t bytes);

/* Writes it out and empties it. It does not flush, but reports a failed write. */
hb_status csv_text_emit(CsvText *text, const Output *output, hb_error *error);

/* An empty one for each thread. NULL if out of memory. */
CsvText *csv_texts_create(int threads);
void csv_texts_free(CsvText *texts, int threads);

/* Appends one of a table's items, which is some rows. False if out of memory. */
typedef bool CsvItem(const void *source, int item, CsvText *text);

/* Has the output's threads make the items, and writes them in order. It does not flush. */
hb_status csv_write_items(const Output *output, int count, CsvItem *item, const void *source,
                          hb_error *error);

/* Each of these puts a field and its comma at `at`, and returns where the next one goes. Tables run
 * to hundreds of millions of rows, which is too many for printf. */

char *put_text(char *at, const char *text);
char *put_number(char *at, Total number); /* it is not negative */
char *put_average(char *at, Total total, Total weight);

enum { NUMBER_ROOM = 24 };

/* Quotes may double a text. */
static inline size_t text_room(size_t size) {
    return 2 * size + sizeof "\"'\",";
}
