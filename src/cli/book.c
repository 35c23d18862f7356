#include "cli/book.h"

#include <string.h>

#include "policy/verify.h"

/* The names cover the rules and any weights. An alphabet only renames the symbols. */
static bool is_about(const BookPage *page, const Game *game, Strategy strategy) {
    return strcmp(page->secrets, game->name.secrets) == 0 &&
           strcmp(page->guesses, game->name.guesses) == 0 && page->goal == game->goal &&
           strcmp(page->strategy, strategy_name(strategy)) == 0;
}

hb_status book_policy(const Game *game, Strategy strategy, Policy **policy, hb_error *error) {
    const BookPage *page = BOOK;
    while (page->moves && !is_about(page, game, strategy))
        page++;
    *policy = page->moves ? moves_policy(page->moves, game, page->strategy) : NULL;
    if (!page->moves)
        return HB_OK;
    if (!*policy)
        return OUT_OF_MEMORY(error);
    return policy_verify(game, *policy, NULL, error) ? HB_ERROR : HB_OK;
}
