#include "files/tables/json.h"

#include <stdlib.h>

#include "files/text/text.h"

json_t *json_of_text(const char *text) {
    char *valid = text_to_utf8(text);
    json_t *string = json_string(valid);
    free(valid);
    return string;
}

json_t *json_with_item(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *json_with_member(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

/* JSON has '<' only inside strings, where the escape means the same. */
static int write_piece(const char *piece, size_t size, void *stream) {
    for (size_t i = 0; i < size; i++)
        if (piece[i] == '<')
            fputs("\\u003c", stream);
        else
            putc_unlocked(piece[i], (FILE *)stream);
    return 0;
}

hb_status json_write(const Output *output, json_t *value, hb_error *error) {
    const int failed = json_dump_callback(value, write_piece, output->stream, 0);
    json_decref(value);
    if (failed)
        return OUT_OF_MEMORY(error);
    fputc('\n', output->stream);
    return output_flush(output, error);
}
