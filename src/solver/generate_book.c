/* Run by the build: verifies policies for the presets, and writes them as BOOK. A policy is proven
 * if the table of strategies that is named last before it says so, of a search with no restriction.
 */
#include <stdlib.h>
#include <string.h>

#include "engine/advice/plan.h"
#include "files/output/output.h"
#include "files/tables/read/own_game.h"
#include "files/tables/read/table_read.h"

/* A row that does not say what was asked may have been capped or forced too. */
static bool is_unrestricted(const Asked *asked) {
    return asked->known && asked->first == NO_CODE && !asked->then && !asked->after &&
           !asked->max_depth && !asked->width;
}

static bool is_proven(const Policy *policy, const Table *strategies) {
    bool proven = false;
    for (int i = 0; i < strategies->strategy_count; i++) {
        const Summary *row = &strategies->strategies[i];
        proven |= row->proven && is_unrestricted(&row->asked) &&
                  game_name_equal(&row->game, &policy->game) &&
                  strcmp(row->strategy, policy->strategy) == 0 &&
                  figures_compare(WORST_FIRST, FIGURES_OF(row), policy_figures(policy)) == 0;
    }
    return proven;
}

static hb_status write_page(FILE *out, Policy *policy, const Table *strategies, hb_error *error) {
    Strategy strategy = OPTIMAL_WORST;
    Game *game = NULL;
    if (strategy_parse(policy->strategy, &strategy, error) ||
        policy_verify_as_named(policy, &game, error))
        return HB_ERROR;
    CodeList moves;
    const hb_status status = policy_moves(policy, &moves, error);
    fprintf(out, "{\"%s\", \"%s\", (Goal)%d, (Strategy)%d, %d, {%d, %lld}, %d, (const int[]){\n",
            policy->game.secrets, policy->game.guesses, (int)policy->game.goal, (int)strategy,
            is_proven(policy, strategies), policy_worst(policy), policy_total(policy), moves.count);
    for (int i = 0; i < moves.count; i++)
        fprintf(out, "%d,\n", game_find_guess(game, moves.codes[i]));
    fputs("}},\n", out);
    free(moves.codes);
    game_free(game);
    return status;
}

static hb_status write_book(FILE *out, char **paths, hb_error *error) {
    fputs("#include \"engine/advice/book.h\"\n\nconst BookPage BOOK[] = {\n", out);
    Table strategies = {0};
    hb_status status = HB_OK;
    for (; *paths && !status; paths++) {
        Table table;
        hb_error fault;
        status = table_read(*paths, POLICY_TABLE | STRATEGIES_TABLE, 0, &table, NULL, &fault);
        if (!status && table.kind == POLICY_TABLE) {
            status = write_page(out, table.policy, &strategies, &fault);
        } else {
            table_clear(&strategies);
            strategies = table;
            table = (Table){0};
        }
        table_clear(&table);
        if (status)
            status = FAIL(error, "%s: %.800s", *paths, fault.message);
    }
    table_clear(&strategies);
    fputs("{0}};\n", out);
    return status;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fprintf(stderr, "usage: %s BOOK.c TABLE.csv...\n", argv[0]);
        return HB_ERROR;
    }
    hb_error error;
    OutputGroup group = {0};
    Output output;
    hb_status status = output_open(&group, argv[1], &output, &error);
    if (!status)
        status = write_book(output.stream, argv + 2, &error);
    status = output_finish(&group, status, &error);
    if (status)
        fprintf(stderr, "error: cannot build the book of policies: %s\n", error.message);
    return (int)status;
}
