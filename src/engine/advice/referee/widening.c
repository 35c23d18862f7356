#include "engine/advice/referee/widening.h"

#include <string.h>

#include "engine/game/date.h"
#include "engine/game/history.h"

bool is_preset_of_dates(const Game *game) {
    return game->dates != NOT_DATES &&
           strncmp(game->name.secrets, "custom-", strlen("custom-")) != 0;
}

bool game_has_widening(const Game *game, Widening widening) {
    return widening == OTHER_GUESSES ? game->dates == NOT_DATES : is_preset_of_dates(game);
}

DateOrder widened_order(const Game *game, Widening widening) {
    if (widening != ALL_DATES_REVERSED)
        return game->dates;
    return game->dates == DAY_FIRST ? MONTH_FIRST : DAY_FIRST;
}

static bool holds(Codes codes, Code code) {
    for (int i = 0; i < codes.count; i++)
        if (codes.items[i] == code)
            return true;
    return false;
}

int widened_secrets(const Game *game, Widening widening, Codes denied, const Step *steps, int count,
                    Code *codes) {
    const bool dates = widening != OTHER_GUESSES;
    const int candidates = dates ? DAYS_IN_LEAP_YEAR : game->guess_count;
    int found = 0;
    for (int i = 0; game_has_widening(game, widening) && i < candidates; i++) {
        const Code code = dates ? date_code(i, widened_order(game, widening)) : game->guesses[i];
        if (!history_fits(steps, count, code, game->rules) ||
            holds(denied, dates ? date_code(i, game->dates) : code) ||
            (!dates && game_find_secret(game, code) >= 0))
            continue;
        if (codes)
            codes[found] = code;
        found++;
    }
    return found;
}
