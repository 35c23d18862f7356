#include <stdlib.h>
#include <string.h>

#include "engine/system/array.h"
#include "files/output/changeover.h"
#include "library/library.h"

/* It stands just before the result. */
typedef struct {
    _Alignas(max_align_t) atomic_int holders;
    void *leans_on;
    void (*clear)(void *result);
    void **blocks;
    size_t block_count;
    const char **notes; /* then NULL */
    size_t note_count;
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

static void keep_note(void *result, const char *line) {
    Header *header = header_of(result);
    const char **notes = realloc(header->notes, (header->note_count + 2) * sizeof *notes);
    header->incomplete |= !notes;
    if (!notes)
        return;
    header->notes = notes;
    notes[header->note_count++] = result_text(result, line);
    notes[header->note_count] = NULL;
}

static hb_status check_input(const char *role, const char *path, hb_error *error) {
    (void)role;
    return changeover_check(path, error);
}

Listener result_listener(void *result) {
    return (Listener){keep_note, result, check_input};
}

const char *const *hb_notes(const void *game_or_policy) {
    static const char *const NONE[] = {NULL};
    const Header *header = header_of(game_or_policy);
    return header->notes ? header->notes : NONE;
}

void *result_hand_over(void *result, hb_status *status, hb_error *error) {
    if (!*status && (!result || header_of(result)->incomplete))
        *status = OUT_OF_MEMORY(error);
    if (*status)
        hb_free(result);
    return *status ? NULL : result;
}

void hb_free(void *result) {
    Header *header = result ? header_of(result) : NULL;
    if (!header || atomic_fetch_sub(&header->holders, 1) > 1)
        return;
    if (header->clear)
        header->clear(result);
    for (size_t i = 0; i < header->block_count; i++)
        free(header->blocks[i]);
    free(header->blocks);
    free(header->notes);
    hb_free(header->leans_on);
    free(header);
}
