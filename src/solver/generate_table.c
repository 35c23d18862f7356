/* Run by the build: verifies a policy, and writes it and its game as the solver's table. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "files/output/output.h"
#include "files/tables/moves.h"
#include "files/tables/read/own_game.h"
#include "files/tables/read/table_read.h"

static void write_code(FILE *out, Code code) {
    fprintf(out, "CODE(0x%" PRIx64 "U, 0x%" PRIx64 "U)", (uint64_t)(code >> 64), (uint64_t)code);
}

/* Byte by byte, so that no name can be taken for source. */
static void write_alphabet(FILE *out, const Alphabet *alphabet) {
    fprintf(out, ",\n    .name.alphabet = {%d, %d, %d, {", alphabet->count, alphabet->long_names,
            alphabet->turkish);
    for (int symbol = 0; symbol < alphabet->count; symbol++)
        fprintf(out, "%d, ", alphabet->starts[symbol]);
    fputs("}, \"", out);
    for (int symbol = 0; symbol < alphabet->count; symbol++) {
        fputs(symbol ? "\\000" : "", out);
        for (const char *at = symbol_name(alphabet, symbol); *at; at++)
            fprintf(out, "\\%03o", (unsigned char)*at);
    }
    fputs("\"}", out);
}

static void write_game(FILE *out, const Game *game) {
    fputs("static Code secrets[] = {\n", out);
    for (int i = 0; i < game->secret_count; i++) {
        write_code(out, game->secrets[i]);
        fputs(",\n", out);
    }
    fputs(game->weights ? "};\n\nstatic Total weights[] = {\n" : "", out);
    for (int i = 0; game->weights && i < game->secret_count; i++)
        fprintf(out, "%lld,\n", game->weights[i]);
    fprintf(
        out,
        "};\n\nconst Game SOLVER_GAME = {\n"
        "    .rules = {%d, %d}, .symbols = %d, .goal = %d, .dates = %d, .no_leading_zero = %d,\n"
        "    .restriction = %d, .secrets = secrets, .secret_count = %d, .weights = %s, "
        ".name.secrets = \"%s\"",
        game->rules.length, (int)game->rules.replies, game->symbols, (int)game->goal,
        (int)game->dates, game->no_leading_zero, (int)game->restriction, game->secret_count,
        game->weights ? "weights" : "NULL", game->name.secrets);
    if (game->name.alphabet.count)
        write_alphabet(out, &game->name.alphabet);
    fputs("};\n\n", out);
}

static void write_moves(FILE *out, const Move *moves) {
    fputs("const Move SOLVER_MOVES[] = {\n", out);
    for (const Move *move = moves; move->turn; move++) {
        fprintf(out, "{%d, %d, ", move->turn, move->reply);
        write_code(out, move->code);
        fputs("},\n", out);
    }
    fputs("{0}};\n", out);
}

static hb_status write_table(const Game *game, const Policy *policy, const char *path,
                             hb_error *error) {
    Move *moves = moves_create(policy);
    if (!moves)
        return OUT_OF_MEMORY(error);
    OutputGroup group = {0};
    Output output;
    hb_status status = output_open(&group, path, &output, error);
    if (!status) {
        fputs("#include \"solver/table.h\"\n\n", output.stream);
        write_game(output.stream, game);
        write_moves(output.stream, moves);
    }
    free(moves);
    return output_finish(&group, status, error);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s POLICY.csv TABLE.c\n", argv[0]);
        return HB_ERROR;
    }
    hb_error error;
    Table table;
    Game *game = NULL;
    hb_status status = table_read(argv[1], POLICY_TABLE, 0, &table, NULL, &error);
    if (!status)
        status = policy_verify_as_named(table.policy, &game, &error);
    if (!status) {
        status = write_table(game, table.policy, argv[2], &error);
        game_free(game);
    }
    table_clear(&table);
    if (status)
        fprintf(stderr, "error: cannot build hitblow-solver from HITBLOW_POLICY=%s:\n  %s\n",
                argv[1], error.message);
    return (int)status;
}
