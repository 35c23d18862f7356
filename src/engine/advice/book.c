#include "engine/advice/book.h"

#include <stdlib.h>
#include <string.h>

#include "engine/game/date.h"

/* A game's names include its rules and any weights. They leave out the alphabet, which only renames
 * the symbols, so one page serves every alphabet. */
static bool is_about(const BookPage *page, const Game *game) {
    const size_t size = strlen(page->secrets);
    return strncmp(page->secrets, game->name.secrets, size) == 0 &&
           strcmp(game->name.secrets + size, game->dates == DAY_FIRST ? "-day-first" : "") == 0 &&
           strcmp(page->guesses, game->name.guesses) == 0 && page->goal == game->goal;
}

/* The least total at the least worst is also the least total within that depth. */
static bool proves(const BookPage *page, const Brief *brief) {
    return page->proven &&
           (page->strategy == brief_strategy(brief) ||
            (page->strategy == OPTIMAL_WORST && page->figures.worst == brief->max_depth));
}

static const BookPage *best_page(const BookPage *book, const Brief *brief) {
    const BookPage *best = NULL;
    for (const BookPage *page = book; page->moves; page++) {
        if (!is_about(page, brief->game) ||
            (brief->max_depth && page->figures.worst > brief->max_depth))
            continue;
        if (proves(page, brief))
            return page;
        if (!best ||
            figures_compare(strategy_aim(brief_strategy(brief)), page->figures, best->figures) < 0)
            best = page;
    }
    return best;
}

/* Swapping the halves of every code changes no count and maps the guesses onto themselves, so it
 * turns a best policy for MMDD into one for DDMM. */
static Code swap_halves(Code code) {
    Code swapped = 0;
    for (int place = 0; place < DATE_LENGTH; place++)
        swapped |= code_with(code_symbol(code, place), (place + 2) % DATE_LENGTH);
    return swapped;
}

hb_status book_look_up(const BookPage *book, const Brief *brief, CodeList *moves, bool *proven,
                       hb_error *error) {
    const Game *game = brief->game;
    const BookPage *page = best_page(book, brief);
    *moves = (CodeList){.length = game->rules.length};
    if (!page)
        return HB_OK;
    if (!(moves->codes = malloc(page->move_count * sizeof(Code))))
        return OUT_OF_MEMORY(error);
    for (; moves->count < page->move_count; moves->count++) {
        const Code guess = game->guesses[page->moves[moves->count]];
        moves->codes[moves->count] = game->dates == DAY_FIRST ? swap_halves(guess) : guess;
    }
    *proven = proves(page, brief);
    return HB_OK;
}
