#include "cli/analyze/overview.h"

#include <stdio.h>

#include "base/text.h"
#include "cli/cli.h"

static void print_game(const Game *game) {
    printf("Game %s: %d secret%s, %d guess%s to choose from (%s).\n", game->name.secrets,
           game->secret_count, plural(game->secret_count), game->guess_count,
           game->guess_count == 1 ? "" : "es", game->name.guesses);
    if (game->rules.replies == REPLIES_HITS)
        puts("A reply tells only the hits.");
    if (game->rules.replies == REPLIES_PLACES)
        puts("A reply marks each place: g right, y elsewhere, b absent.");
    if (game->weights)
        printf("Each secret counts as often as its weight, and the weights sum to %lld.\n",
               game_total_weight(game));
    puts(game->goal == GOAL_HIT
             ? "Goal hit: the game ends when a guess is the secret.\n"
             : "Goal identify: the game ends when one secret is left; naming it is free.\n");
}

/* Returns the columns that it takes. Without a stream it only measures. */
static int show_code(FILE *stream, const Game *game, Code code) {
    return text_show(stream, game_code_name(game, code).text);
}

static void print_optimum(const char *title, const Summary *row, const Game *game) {
    printf("%-17s open with ", title);
    show_code(stdout, game, row->first_guess);
    printf("; at most %d %s, %s on average (total %lld)\n", row->worst,
           row->worst == 1 ? "query" : "queries", average_text(row->total, row->weight).text,
           row->total);
}

static void print_openings(const Openings *openings, const Game *game) {
    const Opening *best = openings->rows;
    const Opening *last = best + openings->count - 1;
    int tied = 0;
    for (const Opening *row = best; row <= last; row++)
        tied += figures_compare(WORST_FIRST, FIGURES_OF(row), FIGURES_OF(best)) == 0;
    if (tied == openings->count)
        return;
    printf("Of %d openings, %d %s best. The weakest is ", openings->count, tied,
           tied == 1 ? "is" : "tie for");
    show_code(stdout, game, last->guess);
    printf(": worst %d, total %lld.\n", last->worst, last->total);
}

static int wider(int width, int least) {
    return width > least ? width : least;
}

static void print_strategies(const Findings *findings, const Game *game) {
    const Summary *end = findings->rows + findings->count;
    int code_width = 8;
    int total_width = 7;
    for (const Summary *row = findings->rows; row < end; row++) {
        code_width = wider(show_code(NULL, game, row->first_guess), code_width);
        total_width = wider(snprintf(NULL, 0, "%lld", row->total), total_width);
    }
    printf("\n  %-16s %-*s %5s %*s %8s\n", "strategy", code_width, "opening", "worst", total_width,
           "total", "average");
    for (const Summary *row = findings->rows; row < end; row++) {
        printf("  %-16s ", row->strategy);
        const int padding = code_width - show_code(stdout, game, row->first_guess);
        printf("%*s %5d %*lld %8s\n", padding, "", row->worst, total_width, row->total,
               average_text(row->total, row->weight).text);
    }
    printf("  (worst: the most queries that any secret needs; total: their %ssum over all)\n",
           game->weights ? "weighted " : "");
}

void overview_print(const Findings *findings, const Game *game) {
    print_game(game);
    if (findings->rows[OPTIMAL_WORST].worst == 0) {
        puts("The only secret is known from the start, so no query is needed.");
        return;
    }
    print_optimum("Best worst case:", &findings->rows[OPTIMAL_WORST], game);
    print_optimum("Best average:", &findings->rows[OPTIMAL_AVERAGE], game);
    puts(findings->rows[OPTIMAL_WORST].proven
             ? "Both are proven: no way of playing does better."
             : "These are the best among the openings given; another opening may do better.");
    print_openings(&findings->openings, game);
    print_strategies(findings, game);
}
