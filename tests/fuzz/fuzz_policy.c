/* Any bytes are a policy in some form, or an error that names the file. One that verifies reads
 * back with the same total from the lines that we write of it. */
#include <stdlib.h>
#include <string.h>

#include "engine/policy/verify.h"
#include "files/tables/export.h"
#include "files/tables/read/own_game.h"
#include "files/tables/read/table_read.h"
#include "support.h"

static hb_status give_game(void *context, const Game **game, hb_error *error) {
    (void)error;
    *game = context;
    return HB_OK;
}

static void require_same_again(const TableRequest *request, const Game *game,
                               const Policy *policy) {
    char *text = NULL;
    size_t size = 0;
    Output output = {.stream = open_memstream(&text, &size), .name = "memory"};
    Table again;
    hb_error error;
    REQUIRE(output.stream &&
            export_policy(&output, EXPORT_LINES, game, policy, 0, &error) == HB_OK);
    fclose(output.stream);
    const char *path = fuzz_file((uint8_t *)text, size);
    REQUIRE(table_read_as(path, request, &again, NULL, &error) == HB_OK);
    REQUIRE(policy_verify(game, again.policy, NULL, &error) == HB_OK);
    REQUIRE(policy_total(again.policy) == policy_total(policy));
    table_clear(&again);
    free(text);
}

static void read_for(const char *goal, const uint8_t *data, size_t size) {
    const GameSpec spec = {
        .preset = "mastermind", .length = 2, .symbols = 2, .replies = "places", .goal = goal};
    Game *game = NULL;
    Game *named = NULL;
    hb_error error = {{0}};
    REQUIRE(game_create(&spec, &game, &error) == HB_OK);
    const TableRequest request = {POLICY_TABLE, 0, give_game, game};
    const char *path = fuzz_file(data, size);
    Table table;
    const hb_status status = table_read_as(path, &request, &table, &(Warnings){0}, &error);
    REQUIRE(status == HB_OK || strstr(error.message, path));
    REQUIRE(status == HB_ERROR || table.policy->count > 0);
    if (!status && !table.nameless)
        policy_verify_as_named(table.policy, &named, &error);
    else if (!status && !policy_verify(game, table.policy, NULL, &error))
        require_same_again(&request, game, table.policy);
    table_clear(&table);
    game_free(named);
    game_free(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_for("hit", data, size);
    read_for("identify", data, size);
    return 0;
}
