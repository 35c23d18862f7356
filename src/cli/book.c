#include "cli/book.h"

#include <string.h>

#include "engine/game/date.h"
#include "engine/policy/build.h"
#include "engine/policy/verify.h"

/* The names cover the rules and any weights. An alphabet only renames the symbols. */
static bool is_about(const BookPage *page, const Game *game) {
    const size_t size = strlen(page->secrets);
    return strncmp(page->secrets, game->name.secrets, size) == 0 &&
           strcmp(game->name.secrets + size, game->dates == DAY_FIRST ? "-day-first" : "") == 0 &&
           strcmp(page->guesses, game->name.guesses) == 0 && page->goal == game->goal;
}

/* The least total at the least worst is also the least total within that depth. */
static bool proves(const BookPage *page, const Brief *brief) {
    return page->proven &&
           (page->strategy == brief->strategy ||
            (page->strategy == OPTIMAL_WORST && page->figures.worst == brief->max_depth));
}

static const BookPage *best_page(const Brief *brief) {
    const BookPage *best = NULL;
    for (const BookPage *page = BOOK; page->moves; page++) {
        if (!is_about(page, brief->game) ||
            (brief->max_depth && page->figures.worst > brief->max_depth))
            continue;
        if (proves(page, brief))
            return page;
        if (!best ||
            figures_compare(strategy_aim(brief->strategy), page->figures, best->figures) < 0)
            best = page;
    }
    return best;
}

/* Swapping the halves of every code changes no reply and maps the guesses onto themselves, so it
 * turns a best policy for MMDD into one for DDMM. */
static int swap_halves(const Game *game, int guess) {
    Code swapped = 0;
    for (int place = 0; place < DATE_LENGTH; place++)
        swapped |= code_with(code_symbol(game->guesses[guess], place), (place + 2) % DATE_LENGTH);
    return game_find_guess(game, swapped);
}

static hb_status recite(void *context, const Position *positions, int count, int *guesses,
                        hb_error *error) {
    (void)error;
    const int **next = context;
    const Game *game = position_game(positions);
    for (int i = 0; i < count; i++, ++*next)
        guesses[i] = game->dates == DAY_FIRST ? swap_halves(game, **next) : **next;
    return HB_OK;
}

hb_status book_consult(Brief *brief, hb_error *error) {
    const BookPage *page = best_page(brief);
    if (!page)
        return HB_OK;
    ReplyTable *table = table_of_game(brief->game, &PORTABLE_KERNEL, COLUMNS_BY_CODE);
    if (!table)
        return OUT_OF_MEMORY(error);
    const Position start = position_at_start(table);
    const int *next = page->moves;
    const hb_status status =
        policy_build(&start, (Forced){.first = NO_CODE}, strategy_name(page->strategy),
                     (Chooser){recite, &next}, &brief->policy, error);
    table_free(table);
    brief->source = proves(page, brief) ? PROVEN_BEST : HEURISTIC;
    return status || policy_verify(brief->game, brief->policy, NULL, error) ? HB_ERROR : HB_OK;
}
