/* A result is some blocks of memory that are freed together, once its owner and every result that
 * leans on it have let go. Everything that a caller of hitblow.h gets is one. */
#pragma once

#include "engine/game/game.h"

/* Zeroed. Unless they are NULL, it keeps the result `leans_on` alive, and calls `clear` before it
 * is freed. NULL if out of memory. */
void *result_create(size_t size, const void *leans_on, void (*clear)(void *result));
void result_free(void *result); /* takes NULL */

/* What these give lasts as long as the result. They return NULL if out of memory, and the result
 * remembers that, so one check by `result_check` or `result_hand_over` covers them all. */
void *result_add(void *result, size_t count, size_t size); /* zeroed, with one item to spare */
const char *result_text(void *result, const char *text);
const char *result_code(void *result, const Game *game, Code code); /* NULL for NO_CODE */
void *result_adopt(void *result, void *block); /* from malloc, which may have given NULL */

/* Adds a copy of the text to a list that is NULL or ends with NULL. */
void result_append(void *result, const char *const **texts, const char *text);

/* Takes NULL, which is out of memory too. */
hb_status result_check(const void *result, hb_error *error);

/* Returns the result if it is whole and `*status` is HB_OK. Otherwise frees it. Takes NULL. */
void *result_hand_over(void *result, hb_status *status, hb_error *error);

/* What `hb_notes` and `hb_table` show of a result. */
typedef struct {
    const char *const *notes;
    const struct Rows *rows;
    const hb_batch *batch; /* in place of rows */
} Attachments;

Attachments *result_attachments(const void *result);

/* Up to a NULL. Takes NULL. */
static inline int count_texts(const char *const *texts) {
    int count = 0;
    while (texts && texts[count])
        count++;
    return count;
}
