/* The arguments may come from a page's address, so nothing is taken on trust. */
#include <stdlib.h>
#include <string.h>

#include "page/module/module.h"

hb_error failure;

const char *conclude(hb_status status) {
    fflush(stdout);
    return status ? failure.message : NULL;
}

/* Reads one symbol as `code_text` writes it, or gives -1. Past 0-9a-z, symbol n is U+0100 + n,
 * which takes two bytes of UTF-8. */
static int take_symbol(const char **text) {
    const unsigned char *bytes = (const unsigned char *)*text;
    const bool high = (bytes[0] & 0xfc) == 0xc4 && bytes[1];
    const int symbol = high ? (bytes[0] & 3) << 6 | (bytes[1] & 0x3f) : symbol_value(**text);
    *text += high ? 2 : symbol >= 0;
    return symbol;
}

/* Moves `*text` past the code, and past a separator after it. */
static hb_status take_code(const char **text, int length, int symbols, Code *code) {
    *code = 0;
    for (int place = 0; place < length; place++) {
        const int symbol = take_symbol(text);
        if (symbol < 0 || symbol >= symbols)
            return FAIL(&failure, "that is no code of this game");
        *code |= code_with(symbol, place);
    }
    if (!strchr(" .", **text))
        return FAIL(&failure, "that code is too long");
    *text += **text != '\0';
    return HB_OK;
}

hb_status read_code(const Game *game, const char *text, Code *code) {
    return take_code(&text, game->rules.length, game->symbols, code);
}

hb_status read_code_if_any(const Game *game, const char *text, Code *code) {
    *code = NO_CODE;
    return *text ? read_code(game, text, code) : HB_OK;
}

hb_status read_codes(const char *text, int length, int symbols, CodeList *list) {
    *list = (CodeList){calloc(strlen(text) / (length + 1) + 1, sizeof(Code)), 0, length};
    if (!list->codes)
        return OUT_OF_MEMORY(&failure);
    while (*text)
        if (take_code(&text, length, symbols, &list->codes[list->count++]))
            return HB_ERROR;
    return HB_OK;
}

hb_status read_steps(const Game *game, const char *text, Steps *steps) {
    enum { MOST_STEPS = 1000 };
    static Step items[MOST_STEPS];
    for (*steps = (Steps){items, 0}; *text; steps->count++) {
        if (steps->count == MOST_STEPS)
            return FAIL(&failure, "a game has at most %d guesses", MOST_STEPS);
        Step *step = &items[steps->count];
        if (take_code(&text, game->rules.length, game->symbols, &step->guess))
            return HB_ERROR;
        const int size = (int)strcspn(text, " ");
        ShortText reply;
        snprintf(reply.text, sizeof reply.text, "%.*s", size, text);
        if (reply_parse(reply.text, game->rules, &step->reply, &failure))
            return HB_ERROR;
        text += size + (text[size] != '\0');
    }
    return HB_OK;
}
