#include "dialogue/secret.h"

#include "files/text/written_date.h"

hb_status secret_parse(const Game *game, const char *text, const Code **secret, hb_error *error) {
    Code code = NO_CODE;
    hb_error fault;
    if (typed_code_parse(game, text, &code, &fault))
        return FAIL(error, "--secret: %.900s", fault.message);
    int index = code_find(game->secrets, game->secret_count, code);
    if (index < 0)
        return FAIL(error, "--secret: %s is not a secret of %s", game_code_name(game, code).text,
                    game->name.secrets);
    *secret = &game->secrets[index];
    return HB_OK;
}
