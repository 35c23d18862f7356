#include "cli/analyze/overview.h"

#include <stdio.h>

#include "cli/cli.h"

static void print_game(const Game *game) {
    printf("Game %s: %d secret%s, %d guess%s to choose from (%s).\n", game->name.secrets,
           game->secret_count, plural(game->secret_count), game->guess_count,
           game->guess_count == 1 ? "" : "es", game->name.guesses);
    puts(game->goal == GOAL_HIT
             ? "Goal hit: the game ends when a guess is the secret.\n"
             : "Goal identify: the game ends when one secret is left; naming it is free.\n");
}

static void print_optimum(const char *title, const Summary *row) {
    printf("%-17s open with %s; at most %d %s, %s on average (total %lld)\n", title,
           code_text(row->first_guess, row->length).text, row->worst,
           row->worst == 1 ? "query" : "queries", average_text(row->total, row->secrets).text,
           row->total);
}

static void print_openings(const Openings *openings, const Game *game) {
    const Opening *best = openings->rows;
    const Opening *last = best + openings->count - 1;
    int tied = 0;
    for (const Opening *row = best; row <= last; row++)
        tied += row->worst == best->worst && row->total == best->total;
    if (tied < openings->count)
        printf("Of %d openings, %d %s best. The weakest is %s: worst %d, total %lld.\n",
               openings->count, tied, tied == 1 ? "is" : "tie for",
               code_text(last->guess, game->rules.length).text, last->worst, last->total);
}

static void print_strategies(const Findings *findings) {
    printf("\n  %-16s %-8s %5s %7s %8s\n", "strategy", "opening", "worst", "total", "average");
    for (const Summary *row = findings->rows; row < findings->rows + findings->count; row++)
        printf("  %-16s %-8s %5d %7lld %8s\n", row->strategy,
               code_text(row->first_guess, row->length).text, row->worst, row->total,
               average_text(row->total, row->secrets).text);
    puts("  (worst: the most queries that any secret needs; total: their sum over all)");
}

void overview_print(const Findings *findings, const Game *game) {
    print_game(game);
    if (findings->rows[OPTIMAL_WORST].worst == 0) {
        puts("The only secret is known from the start, so no query is needed.");
        return;
    }
    print_optimum("Best worst case:", &findings->rows[OPTIMAL_WORST]);
    print_optimum("Best average:", &findings->rows[OPTIMAL_AVERAGE]);
    puts(findings->rows[OPTIMAL_WORST].proven
             ? "Both are proven: no way of playing does better."
             : "These are the best among the openings given; another opening may do better.");
    print_openings(&findings->openings, game);
    print_strategies(findings);
}
