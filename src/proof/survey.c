#include "proof/survey.h"

#include <stdlib.h>

enum {
    /* From this size on, a symmetry saves the checker more than it takes to check. */
    SYMMETRY_SIZE = 40,
    /* In a smaller set it does if this many guesses need more than the formula. */
    SYMMETRY_GUESSES = 20,
};

static int ascending(const void *left, const void *right) {
    return *(const uint16_t *)left - *(const uint16_t *)right;
}

static int list_allowed(const Proof *proof, const Subset *set, uint16_t *guesses) {
    const Game *game = proof->board.game;
    if (!game->only_possible) {
        for (int guess = 0; guess < game->guess_count; guess++)
            guesses[guess] = (uint16_t)guess;
        return game->guess_count;
    }
    for (int i = 0; i < set->size; i++)
        guesses[i] = (uint16_t)proof->board.secrets[set->members[i]].index;
    qsort(guesses, set->size, sizeof *guesses, ascending);
    return set->size;
}

/* The formula needs two under identify, and the checker asks for one under hit. */
static int usable_branches(const Board *board, int branches) {
    const int least = board->game->goal == GOAL_HIT ? 1 : 2;
    return branches > least ? branches : least;
}

/* A guess that leaves the set whole is never part of a best policy. */
static Total price_if_useful(Prover *prover, const Subset *set, const Formula *formula, int guess,
                             int *parts) {
    const Total price = price_guess(&prover->proof->board, set, formula, guess, &prover->tally,
                                    prover->parts, parts);
    return prover->parts->size == set->size ? IMPOSSIBLE : price;
}

/* Without the screen: lists every class of guesses, and counts the parts of each. */
static void survey_plainly(Prover *prover, const Subset *set, int cap, Survey *survey) {
    const Board *board = &prover->proof->board;
    if (set->size >= SYMMETRY_SIZE)
        find_symmetries(prover, set, &survey->group);
    survey->count = keep_lowest_of_classes(prover, &survey->group, survey->guesses,
                                           list_allowed(prover->proof, set, survey->guesses));
    int branches = 0;
    for (int i = 0; i < survey->count && !prover_must_stop(prover); i++) {
        int parts = 0;
        price_if_useful(prover, set, &survey->formula, survey->guesses[i], &parts);
        branches = parts > branches ? parts : branches;
    }
    survey->formula =
        formula_for(board, set, cap, usable_branches(board, branches), survey->formula.steps);
}

/* The screen runs on the branches that the set inherits, and finds the set's own. */
static Screen run_screen(Prover *prover, const Subset *set, int cap, Formula *formula) {
    const Board *board = &prover->proof->board;
    const Screen screen = screen_guesses(board, set, formula, prover->floors);
    *formula =
        formula_for(board, set, cap, usable_branches(board, screen.branches), formula->steps);
    return screen;
}

static int least_floor(const Screen *screen, int count, int from) {
    uint16_t least = RULED_OUT;
    for (int guess = 0; guess < count; guess++) {
        const uint16_t floor = screen->floors[guess] >= from ? screen->floors[guess] : RULED_OUT;
        least = floor < least ? floor : least;
    }
    return least;
}

static int list_under(const Screen *screen, int count, int limit, uint16_t *guesses) {
    int listed = 0;
    for (int guess = 0; guess < count; guess++)
        if (screen->floors[guess] < limit)
            guesses[listed++] = (uint16_t)guess;
    return listed;
}

static void survey_start(const Board *board, const Subset *set, int cap, uint16_t *steps,
                         uint16_t *guesses, Survey *survey) {
    survey->formula = formula_for(board, set, cap, usable_branches(board, set->branches), steps);
    survey->group.count = 0;
    survey->guesses = guesses;
    survey->others = IMPOSSIBLE;
}

void survey_guesses(Prover *prover, const Subset *set, int cap, Total need, uint16_t *steps,
                    uint16_t *guesses, Survey *survey) {
    const Board *board = &prover->proof->board;
    survey_start(board, set, cap, steps, guesses, survey);
    if (!screen_applies(board, set)) {
        survey_plainly(prover, set, cap, survey);
        return;
    }
    const Screen screen = run_screen(prover, set, cap, &survey->formula);
    const int limit = screen_floor(&screen, need);
    survey->others = screen_price(&screen, least_floor(&screen, board->game->guess_count, limit));
    survey->count = list_under(&screen, board->game->guess_count, limit, guesses);
    if (set->size >= SYMMETRY_SIZE ||
        (prover->proof->freely_renamed && survey->count >= SYMMETRY_GUESSES))
        find_symmetries(prover, set, &survey->group);
    survey->count = keep_lowest_of_classes(prover, &survey->group, guesses, survey->count);
}

static Total least_screened(Prover *prover, const Subset *set, int cap, Formula *formula) {
    const int count = prover->proof->board.game->guess_count;
    const Screen screen = run_screen(prover, set, cap, formula);
    const int lowest = least_floor(&screen, count, 0);
    if (lowest == RULED_OUT)
        return IMPOSSIBLE;
    int guess = 0;
    int parts = 0;
    while (screen.floors[guess] != lowest)
        guess++;
    Total least = price_if_useful(prover, set, formula, guess, &parts);
    int limit = screen_floor(&screen, least);
    for (guess = 0; guess < count && limit > lowest; guess++) {
        if (screen.floors[guess] >= limit)
            continue;
        const Total price = price_if_useful(prover, set, formula, guess, &parts);
        if (price < least)
            limit = screen_floor(&screen, least = price);
    }
    return least;
}

Total static_bound(Prover *prover, const Subset *set, int cap) {
    Proof *proof = prover->proof;
    Survey survey;
    survey_start(&proof->board, set, cap, prover->steps, prover->guesses, &survey);
    Total least = IMPOSSIBLE;
    if (screen_applies(&proof->board, set)) {
        least = least_screened(prover, set, cap, &survey.formula);
    } else {
        survey_plainly(prover, set, cap, &survey);
        for (int i = 0, parts = 0; i < survey.count && !prover_must_stop(prover); i++) {
            const Total price =
                price_if_useful(prover, set, &survey.formula, survey.guesses[i], &parts);
            least = price < least ? price : least;
        }
    }
    if (prover_must_stop(prover))
        return 0;
    ledger_put(proof->ledger, ledger_key(set->key, OWN_BRANCHES, 0), survey.formula.branches);
    ledger_put(proof->ledger, ledger_key(set->key, STATIC_BOUND, cap), least + 1);
    return least;
}

Total noted_static_bound(const Proof *proof, uint64_t key, int cap) {
    return (Total)ledger_get(proof->ledger, ledger_key(key, STATIC_BOUND, cap)) - 1;
}

void write_bound(Prover *prover, const Subset *set, int cap, Total bound, const Group *group) {
    Proof *proof = prover->proof;
    if (prover_must_stop(prover) || written_bound(proof, set->key, cap) >= bound)
        return;
    line_bound(&proof->lines, set, cap, bound, group);
    ledger_put(proof->ledger, ledger_key(set->key, WRITTEN_BOUND, cap), bound);
}

void write_static_bound(Prover *prover, const Subset *set, int cap, Total bound) {
    const uint64_t key = ledger_key(set->key, OWN_BRANCHES, 0);
    Subset own = *set;
    while (!(own.branches = (int)ledger_get(prover->proof->ledger, key)) &&
           !prover_must_stop(prover))
        static_bound(prover, set, cap);
    Group group;
    group.count = 0;
    if (set->size >= SYMMETRY_SIZE)
        find_symmetries(prover, set, &group);
    write_bound(prover, &own, cap, bound, &group);
}
