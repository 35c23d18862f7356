/* Run by the build: verifies policies for the presets, and writes them as BOOK. A policy is proven
 * if the table of strategies that is named last before it says so. */
#include <stdlib.h>
#include <string.h>

#include "engine/policy/build.h"
#include "engine/policy/strategy.h"
#include "files/output/output.h"
#include "files/tables/read/own_game.h"
#include "files/tables/read/table_read.h"

typedef struct {
    FILE *out;
    const Policy *policy; /* sorted */
} Copy;

static hb_status write_moves(void *context, const Position *positions, int count, int *guesses,
                             hb_error *error) {
    (void)error;
    const Copy *copy = context;
    for (int i = 0; i < count; i++) {
        const Play *play = policy_play_of(copy->policy, position_code(&positions[i], 0));
        guesses[i] = game_find_guess(position_game(positions), play->steps[positions->depth].guess);
        fprintf(copy->out, "%d,\n", guesses[i]);
    }
    return HB_OK;
}

static bool is_proven(const Policy *policy, const Table *strategies) {
    bool proven = false;
    for (int i = 0; i < strategies->strategy_count; i++) {
        const Summary *row = &strategies->strategies[i];
        proven |= row->proven && game_name_equal(&row->game, &policy->game) &&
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
    fprintf(out, "{\"%s\", \"%s\", (Goal)%d, (Strategy)%d, %d, {%d, %lld}, (const int[]){\n",
            policy->game.secrets, policy->game.guesses, (int)policy->game.goal, (int)strategy,
            is_proven(policy, strategies), policy_worst(policy), policy_total(policy));
    policy_sort(policy);
    ReplyTable *table = table_of_game(game, &PORTABLE_KERNEL, COLUMNS_BY_CODE);
    Policy *copy = NULL;
    hb_status status = table ? HB_OK : OUT_OF_MEMORY(error);
    if (!status) {
        const Position start = position_at_start(table);
        status = policy_build(&start, (Forced){.first = NO_CODE}, policy->strategy,
                              (Chooser){write_moves, &(Copy){out, policy}}, &copy, error);
    }
    fputs("}},\n", out);
    policy_free(copy);
    table_free(table);
    game_free(game);
    return status;
}

static hb_status write_book(FILE *out, char **paths, hb_error *error) {
    fputs("#include \"cli/book.h\"\n\nconst BookPage BOOK[] = {\n", out);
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
