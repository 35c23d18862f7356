/* Any bytes are either a sound table or an error that names the file. A policy can be replayed,
 * and what we write of a table reads back the same. */
#include <stdlib.h>
#include <string.h>

#include "files/tables/read/own_game.h"
#include "files/tables/read/table_read.h"
#include "files/tables/table_write.h"
#include "support.h"

/* NULL if the table cannot be written, as when a guard takes its label past the limit. */
static char *written(const Table *table) {
    char *text = NULL;
    size_t size = 0;
    Output output = {.stream = open_memstream(&text, &size), .name = "memory"};
    REQUIRE(output.stream);
    hb_error error;
    hb_status status =
        table->policy ? write_policy(&output, table->policy, &error)
                      : write_strategies(&output, table->strategies, table->strategy_count, &error);
    fclose(output.stream);
    if (!status)
        return text;
    free(text);
    return NULL;
}

static void require_same_again(const Table *table) {
    char *text = written(table);
    if (!text)
        return;
    Table again;
    hb_error error;
    const char *path = fuzz_file((uint8_t *)text, strlen(text));
    REQUIRE(table_read(path, table->kind, 0, &again, NULL, &error) == HB_OK);
    char *text_again = written(&again);
    REQUIRE(text_again && strcmp(text, text_again) == 0);
    free(text_again);
    free(text);
    table_clear(&again);
}

static void replay(const Policy *policy) {
    Game *game = NULL;
    hb_error error;
    if (policy_verify_as_named(policy, &game, &error) == HB_OK)
        REQUIRE(game->secret_count == policy->count);
    game_free(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = fuzz_file(data, size);
    Table table;
    Warnings warnings = {0};
    hb_error error = {{0}};
    hb_status status = table_read(path, ANY_TABLE, 0, &table, &warnings, &error);
    REQUIRE(status == HB_OK || strstr(error.message, path));
    if (status != HB_ERROR) {
        REQUIRE(table.length >= 1 && table.length <= MAX_LENGTH);
        REQUIRE(table.least_weight <= table.weight && table.weight <= table.most_weight);
        REQUIRE(table.weight > 0 || table.kind == FOLLOW_UPS_TABLE);
        if (table.policy)
            replay(table.policy);
        if (table.policy || table.strategies)
            require_same_again(&table);
    }
    table_clear(&table);
    return 0;
}
