#include "play/secret.h"

hb_status secret_parse(const Game *game, const char *text, const Code **secret, hb_error *error) {
    Code code = NO_CODE;
    hb_error fault;
    if (code_parse(text, game->rules.length, game->symbols, &code, &fault))
        return FAIL(error, "--secret: %.900s", fault.message);
    int index = code_find(game->secrets, game->secret_count, code);
    if (index < 0)
        return FAIL(error, "--secret: %.40s is not a secret of %s", text, game->name.secrets);
    *secret = &game->secrets[index];
    return HB_OK;
}
