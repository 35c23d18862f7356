#include "cli/book.h"

#include <stdlib.h>
#include <string.h>

#include "policy/verify.h"

/* The names cover the rules and any weights. An alphabet only renames the symbols. */
static bool is_about(const BookPage *page, const Game *game, Strategy strategy) {
    const size_t size = strlen(page->secrets);
    return strncmp(page->secrets, game->name.secrets, size) == 0 &&
           strcmp(game->name.secrets + size, game->dates == DAY_FIRST ? "-day-first" : "") == 0 &&
           strcmp(page->guesses, game->name.guesses) == 0 && page->goal == game->goal &&
           strcmp(page->strategy, strategy_name(strategy)) == 0;
}

/* Swapping the halves of every code changes no reply and maps the guesses onto themselves, so it
 * turns a best policy for MMDD into one for DDMM. */
static Policy *policy_of(const BookPage *page, const Game *game) {
    int count = 0;
    while (page->moves[count])
        count++;
    Move *moves = calloc(count + 1, sizeof *moves);
    for (int i = 0; moves && i < count; i++) {
        const long code = page->moves[i] % MOVE_REPLY_UNIT;
        const long swapped = code % 100 * 100 + code / 100;
        moves[i] = page->moves[i] + (game->dates == DAY_FIRST ? swapped - code : 0);
    }
    Policy *policy = moves ? moves_policy(moves, game, page->strategy) : NULL;
    free(moves);
    return policy;
}

hb_status book_policy(const Game *game, Strategy strategy, Policy **policy, hb_error *error) {
    const BookPage *page = BOOK;
    while (page->moves && !is_about(page, game, strategy))
        page++;
    *policy = page->moves ? policy_of(page, game) : NULL;
    if (!page->moves)
        return HB_OK;
    if (!*policy)
        return OUT_OF_MEMORY(error);
    return policy_verify(game, *policy, NULL, error) ? HB_ERROR : HB_OK;
}
