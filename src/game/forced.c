#include "game/forced.h"

#include <stdlib.h>

hb_status forced_parse(const Game *game, const char *first, const char *const *then, int then_count,
                       Forced *forced, hb_error *error) {
    Code *codes = malloc((then_count + 1) * sizeof *codes);
    *forced = (Forced){NO_CODE, {codes, then_count}};
    if (!codes)
        return OUT_OF_MEMORY(error);
    if (then_count && !first)
        return FAIL(error, "--then follows --first, so give that too");
    hb_status status = first ? game_parse_guess(game, first, &forced->first, error) : HB_OK;
    for (int i = 0; i < then_count && !status; i++)
        status = game_parse_guess(game, then[i], &codes[i], error);
    return status;
}

void forced_clear(Forced *forced) {
    free((void *)forced->then.items);
}
