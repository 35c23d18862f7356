/* Run by the build: verifies a birthday policy, and writes it as the solver's table. */
#include <stdlib.h>
#include <string.h>

#include "contest/submission/submission.h"
#include "engine/policy/verify.h"
#include "files/tables/moves.h"
#include "files/tables/read/table_read.h"

static hb_status check_policy(const Policy *policy, hb_error *error) {
    GameSpec spec;
    if (strcmp(policy->game.secrets, YUKICODER.preset) != 0 ||
        !game_spec_from_name(&policy->game, &spec))
        return FAIL(error, "it is for the game %s with the guesses %s, but the solver plays %s",
                    policy->game.secrets, policy->game.guesses, YUKICODER.preset);
    Game *game = NULL;
    if (game_create(&spec, &game, error))
        return HB_ERROR;
    hb_status status = policy_verify(game, policy, NULL, error);
    if (!status)
        status = submission_check(&(Submission){game, policy, &YUKICODER, NULL}, error);
    game_free(game);
    return status;
}

static hb_status write_table(const Policy *policy, const char *path, hb_error *error) {
    Move *moves = moves_create(policy, YUKICODER.goal);
    if (!moves)
        return OUT_OF_MEMORY(error);
    OutputGroup group = {0};
    Output output;
    hb_status status = output_open(&group, path, &output, error);
    if (!status) {
        fputs("#include \"solver/table.h\"\n\nconst Move SOLVER_MOVES[] = {", output.stream);
        moves_write(output.stream, moves);
        fputs("  0\n};\n", output.stream);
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
    hb_status status = table_read(argv[1], POLICY_TABLE, 0, &table, NULL, &error);
    if (!status)
        status = check_policy(table.policy, &error);
    if (!status)
        status = write_table(table.policy, argv[2], &error);
    table_clear(&table);
    if (status)
        fprintf(stderr, "error: cannot build hitblow-solver from HITBLOW_POLICY=%s:\n  %s\n",
                argv[1], error.message);
    return (int)status;
}
