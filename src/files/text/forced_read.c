#include "engine/game/forced.h"

#include <stdlib.h>

hb_status forced_check(const Game *game, int count, hb_error *error) {
    if (count > MAX_FORCED)
        return FAIL(error, "at most %d guesses can be forced", MAX_FORCED);
    if (count > 1 && game->restriction != UNRESTRICTED)
        return FAIL(error,
                    "a guess that is fixed after the first is played whatever the reply, so it "
                    "cannot keep to --hard, --consistent or --guesses possible");
    return HB_OK;
}

/* The first is kept in front of the others too. */
hb_status forced_parse(const Game *game, const char *first, const char *const *then, int then_count,
                       Forced *forced, hb_error *error) {
    Code *codes = calloc(then_count + 1, sizeof *codes);
    if (!codes)
        return OUT_OF_MEMORY(error);
    *forced = (Forced){NO_CODE, {codes + 1, then_count}};
    if (then_count && !first)
        return FAIL(error, "--then follows --first, so give that too");
    hb_status status = forced_check(game, 1 + then_count, error);
    for (int i = 0; first && i <= then_count && !status; i++)
        status = game_parse_guess(game, i ? then[i - 1] : first, &codes[i], error);
    forced->first = first && !status ? *codes : NO_CODE;
    return status;
}

void forced_clear(Forced *forced) {
    if (forced->then.items)
        free((void *)(forced->then.items - 1));
}
