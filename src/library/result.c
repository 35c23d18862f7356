#include "library/result.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "engine/system/array.h"

/* It stands just before the result. */
typedef struct {
    _Alignas(max_align_t) atomic_int holders;
    void *leans_on;
    void (*clear)(void *result);
    void **blocks;
    size_t block_count;
    Attachments attachments;
    bool incomplete;
} Header;

static Header *header_of(const void *result) {
    return (Header *)result - 1;
}

void *result_create(size_t size, const void *leans_on, void (*clear)(void *result)) {
    Header *header = calloc(1, sizeof *header + size);
    if (!header)
        return NULL;
    *header = (Header){.holders = 1, .leans_on = (void *)leans_on, .clear = clear};
    if (leans_on)
        atomic_fetch_add(&header_of(leans_on)->holders, 1);
    return header + 1;
}

void *result_adopt(void *result, void *block) {
    Header *header = header_of(result);
    void **blocks = block ? array_grow(header->blocks, header->block_count, sizeof block) : NULL;
    if (!blocks) {
        free(block);
        header->incomplete = true;
        return NULL;
    }
    header->blocks = blocks;
    return blocks[header->block_count++] = block;
}

void *result_add(void *result, size_t count, size_t size) {
    return result_adopt(result, calloc(count + 1, size));
}

const char *result_text(void *result, const char *text) {
    return result_adopt(result, strdup(text));
}

const char *result_code(void *result, const Game *game, Code code) {
    return code == NO_CODE ? NULL : result_text(result, game_code_name(game, code).text);
}

void result_append(void *result, const char *const **texts, const char *text) {
    const int count = count_texts(*texts);
    const char **longer = result_add(result, count + 1, sizeof *longer);
    if (!longer)
        return;
    for (int i = 0; i < count; i++)
        longer[i] = (*texts)[i];
    longer[count] = result_text(result, text);
    *texts = longer;
}

Attachments *result_attachments(const void *result) {
    return &header_of(result)->attachments;
}

hb_status result_check(const void *result, hb_error *error) {
    return result && !header_of(result)->incomplete ? HB_OK : OUT_OF_MEMORY(error);
}

void *result_hand_over(void *result, hb_status *status, hb_error *error) {
    *status = *status ? *status : result_check(result, error);
    if (*status)
        result_free(result);
    return *status ? NULL : result;
}

void result_free(void *result) {
    Header *header = result ? header_of(result) : NULL;
    if (!header || atomic_fetch_sub(&header->holders, 1) > 1)
        return;
    if (header->clear)
        header->clear(result);
    for (size_t i = 0; i < header->block_count; i++)
        free(header->blocks[i]);
    free(header->blocks);
    result_free(header->leans_on);
    free(header);
}
