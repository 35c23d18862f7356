/* From text to a code of a game. */
#include <string.h>

#include "engine/game/game.h"
#include "files/text/unicode.h"

hb_status code_scan(const Alphabet *alphabet, const char *text, Code *code, int *length,
                    hb_error *error) {
    Scanned read;
    *length = 0;
    if (symbols_scan(alphabet, &UTF8PROC, text, &read, error))
        return HB_ERROR;
    if (read.gaps && (read.gaps != read.length - 1 ||
                      (text[strlen(text) - 1] == '-' && symbol_named(alphabet, "-") < 0)))
        return FAIL(error, "'%.60s' is not a code: a dash or a space must part all its symbols",
                    text);
    *code = read.code;
    *length = read.length;
    if (*length > MAX_LENGTH)
        return FAIL(error, "'%.60s' has %d symbols: the limit is length %d", text, *length,
                    MAX_LENGTH);
    return *length ? HB_OK : FAIL(error, "the code is missing");
}

hb_status code_read(const Alphabet *alphabet, const char *text, int length, int symbols, Code *code,
                    hb_error *error) {
    Scanned read;
    if (symbols_scan(alphabet, &UTF8PROC, text, &read, error))
        return HB_ERROR;
    for (int place = 0; place < read.length && place < MAX_LENGTH; place++)
        if (code_symbol(read.code, place) >= symbols)
            return FAIL(error, "'%s' in '%.60s' is out of range: this game's symbols are %s to %s",
                        symbol_name(alphabet, code_symbol(read.code, place)), text,
                        symbol_name(alphabet, 0), symbol_name(alphabet, symbols - 1));
    if (read.length != length)
        return FAIL(error, "'%.60s' has %d symbols, but the codes of this game have %d", text,
                    read.length, length);
    *code = read.code;
    return HB_OK;
}

hb_status game_parse_code(const Game *game, const char *text, Code *code, hb_error *error) {
    return code_read(&game->name.alphabet, text, game->rules.length, game->symbols, code, error);
}

hb_status game_parse_guess(const Game *game, const char *text, Code *guess, hb_error *error) {
    if (game_parse_code(game, text, guess, error))
        return HB_ERROR;
    if (code_find(game->guesses, game->guess_count, *guess) >= 0)
        return HB_OK;
    const CodeName name = game_code_name(game, *guess);
    if (game->no_leading_zero && code_symbol(*guess, 0) == symbol_named(&game->name.alphabet, "0"))
        return FAIL(error, "%s starts with 0, which the guesses of this game may not", name.text);
    if (strncmp(game->name.guesses, "distinct", strlen("distinct")) == 0)
        return FAIL(error, "%s repeats a symbol, which the guesses of this game may not",
                    name.text);
    return FAIL(error, "%s is not among the guesses of this game (%s)", name.text,
                game->name.guesses);
}
