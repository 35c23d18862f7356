#pragma once

#include "engine/game/game.h"

enum { MAX_FORCED = 100 }; /* as in the checker */

typedef struct {
    const Code *items;
    int count;
} Codes;

/* Guesses to play in turn, whatever the replies. The first is always played. The others are skipped
 * once a single secret is left; under the goal hit, that secret is then guessed. */
typedef struct {
    Code first; /* NO_CODE if there are none */
    Codes then;
} Forced;

static inline int forced_count(Forced forced) {
    return forced.first == NO_CODE ? 0 : 1 + forced.then.count;
}

static inline Code forced_at(Forced forced, int depth) {
    return depth ? forced.then.items[depth - 1] : forced.first;
}

/* It points into the list. */
static inline Forced forced_of(Codes list) {
    return list.count ? (Forced){*list.items, {list.items + 1, list.count - 1}}
                      : (Forced){.first = NO_CODE};
}

/* Those after the first. */
static inline Forced forced_rest(Forced forced) {
    return forced_of(forced.then);
}

/* HB_ERROR unless the game lets so many guesses be forced. */
hb_status forced_check(const Game *game, int count, hb_error *error);

/* Of a result of `forced_parse`. */
static inline Codes forced_all(Forced forced) {
    return (Codes){forced.then.items - 1, forced_count(forced)};
}

/* `first` may be NULL. Clear the result whatever the status. */
hb_status forced_parse(const Game *game, const char *first, const char *const *then, int then_count,
                       Forced *forced, hb_error *error);
void forced_clear(Forced *forced);
