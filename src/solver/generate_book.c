/* Run by the build: verifies policies for presets of four digits, and writes them as BOOK. */
#include <stdlib.h>

#include "base/output.h"
#include "format/moves.h"
#include "format/read/own_game.h"
#include "format/read/table_read.h"

static hb_status write_page(FILE *out, const Policy *policy, hb_error *error) {
    Game *game = NULL;
    hb_status status = policy_verify_as_named(policy, &game, error);
    if (status)
        return status;
    game_free(game);
    Move *moves = moves_create(policy, policy->game.goal);
    if (!moves)
        return OUT_OF_MEMORY(error);
    fprintf(out, "{\"%s\", \"%s\", (Goal)%d, \"%s\", (const Move[]){", policy->game.secrets,
            policy->game.guesses, (int)policy->game.goal, policy->strategy);
    moves_write(out, moves);
    fputs("  0}},\n", out);
    free(moves);
    return HB_OK;
}

static hb_status write_book(FILE *out, char **paths, hb_error *error) {
    fputs("#include \"cli/book.h\"\n\nconst BookPage BOOK[] = {\n", out);
    for (; *paths; paths++) {
        Table table;
        hb_error fault;
        hb_status status = table_read(*paths, POLICY_TABLE, 0, &table, NULL, &fault);
        if (!status)
            status = write_page(out, table.policy, &fault);
        table_clear(&table);
        if (status)
            return FAIL(error, "%s: %.800s", *paths, fault.message);
    }
    fputs("{0}};\n", out);
    return HB_OK;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fprintf(stderr, "usage: %s BOOK.c POLICY.csv...\n", argv[0]);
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
        fprintf(stderr, "error: cannot build the book of proven policies: %s\n", error.message);
    return (int)status;
}
