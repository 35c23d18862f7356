#include "cli/analyze/overview.h"

#include <stdio.h>
#include <string.h>

#include "cli/tables.h"
#include "files/text/text.h"

static void print_game(FILE *out, const Game *game) {
    fprintf(out, "Game %s: %d secret%s, %d guess%s to choose from (%s).\n", game->name.secrets,
            game->secret_count, plural(game->secret_count), game->guess_count,
            game->guess_count == 1 ? "" : "es", game->name.guesses);
    if (game->rules.replies == REPLIES_HITS)
        fputs("A reply tells only the hits.\n", out);
    if (game->rules.replies == REPLIES_PLACES)
        fputs("A reply marks each place: g right, y elsewhere, b absent.\n", out);
    if (game->weights)
        fprintf(out, "Each secret counts as often as its weight, and the weights sum to %lld.\n",
                game_total_weight(game));
    fputs(game->goal == GOAL_HIT
              ? "Goal hit: the game ends when a guess is the secret.\n\n"
              : "Goal identify: the game ends when one secret is left; naming it is free.\n\n",
          out);
}

static int print_code(FILE *out, const Game *game, Code code) {
    const Output output = table_output(out, FORMAT_AUTOMATIC);
    return show_code(&output, &game->name.alphabet, code, game->rules.length);
}

static void print_optimum(FILE *out, const char *title, const Summary *row, const Game *game) {
    fprintf(out, "%-17s open with ", title);
    print_code(out, game, row->first_guess);
    fprintf(out, "; at most %d %s, %s on average (total %lld)\n", row->worst,
            row->worst == 1 ? "query" : "queries", average_text(row->total, row->weight).text,
            row->total);
}

static void print_openings(FILE *out, const Openings *openings, const Game *game) {
    const Opening *best = openings->rows;
    const Opening *last = best + openings->count - 1;
    const long long covered = openings_covered(openings);
    long long tied = 0;
    for (const Opening *row = best; row <= last; row++)
        if (figures_compare(WORST_FIRST, FIGURES_OF(row), FIGURES_OF(best)) == 0)
            tied += row->class_size;
    if (tied == covered)
        return;
    fprintf(out, "Of %lld openings, %lld %s best. The weakest is ", covered, tied,
            tied == 1 ? "is" : "tie for");
    print_code(out, game, last->guess);
    fprintf(out, ": worst %d, total %lld.\n", last->worst, last->total);
}

static int wider(int width, int least) {
    return width > least ? width : least;
}

static void print_strategies(FILE *out, const Findings *findings, const Game *game) {
    const Summary *end = findings->rows + findings->count;
    int code_width = 8;
    int total_width = 7;
    for (const Summary *row = findings->rows; row < end; row++) {
        code_width =
            wider(text_show(NULL, game_code_name(game, row->first_guess).text), code_width);
        total_width = wider(snprintf(NULL, 0, "%lld", row->total), total_width);
    }
    fprintf(out, "\n  %-16s %-*s %5s %*s %8s\n", "strategy", code_width, "opening", "worst",
            total_width, "total", "average");
    for (const Summary *row = findings->rows; row < end; row++) {
        fprintf(out, "  %-16s ", row->strategy);
        const int padding = code_width - print_code(out, game, row->first_guess);
        fprintf(out, "%*s %5d %*lld %8s\n", padding, "", row->worst, total_width, row->total,
                average_text(row->total, row->weight).text);
    }
    fprintf(out, "  (worst: the most queries that any secret needs; total: their %ssum over all)\n",
            game->weights ? "weighted " : "");
}

/* A heuristic's own opening is not always its best. The rows of each one start with its least
 * worst. */
static void print_better_openings(FILE *out, const Findings *findings, const Game *game) {
    const HeuristicRow *rows = findings->heuristics.rows;
    const HeuristicRow *end = rows + findings->heuristics.count;
    const char *gap = "\n";
    for (const Summary *own = findings->rows; rows && own < findings->rows + findings->count;
         own++) {
        const HeuristicRow *best = NULL;
        int openings = 0;
        for (const HeuristicRow *row = rows; row < end; row++) {
            if (strcmp(strategy_name(row->strategy), own->strategy) != 0)
                continue;
            best = best ? best : row;
            openings += row->worst == best->worst;
        }
        if (!best || best->worst >= own->worst)
            continue;
        fprintf(out, "%sAfter %d other opening%s, %s", gap, openings, plural(openings),
                openings == 1 ? "" : "such as ");
        print_code(out, game, best->guess);
        fprintf(out, ", %s keeps to %d %s.\n", own->strategy, best->worst,
                best->worst == 1 ? "query" : "queries");
        gap = "";
    }
}

void overview_print(FILE *out, const Findings *findings, const Game *game) {
    print_game(out, game);
    if (findings->rows[OPTIMAL_WORST].worst == 0) {
        fputs("The only secret is known from the start, so no query is needed.\n", out);
        return;
    }
    print_optimum(out, "Best worst case:", &findings->rows[OPTIMAL_WORST], game);
    print_optimum(out, "Best average:", &findings->rows[OPTIMAL_AVERAGE], game);
    fputs(findings->rows[OPTIMAL_WORST].proven
              ? "Both are proven: no way of playing does better.\n"
              : "These are the best among the openings given; another opening may do better.\n",
          out);
    print_openings(out, &findings->openings, game);
    print_strategies(out, findings, game);
    print_better_openings(out, findings, game);
}
