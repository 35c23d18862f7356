#include "rig.h"

#include <stdlib.h>

#include "engine/system/array.h"

Rig rig_open(const Game *game, const char *kernel, bool stored, SearchOptions options) {
    const Kernel *chosen = NULL;
    hb_error error;
    if (kernel_choose(kernel, &chosen, &error))
        abort();
    options.threads = max_int(options.threads, 1);
    options.cache_bytes = options.cache_bytes ? options.cache_bytes : 256 << 10;
    Rig rig = {.symmetries = symmetries_create(game),
               .table = table_of_game(game, chosen, COLUMNS_FOR_SEARCH)};
    if (!rig.symmetries || !rig.table || (stored && !table_reserve(rig.table)) ||
        !(rig.search = search_create(rig.symmetries, &options)))
        abort();
    for (int block = 0; stored && block < table_blocks(rig.table); block++)
        table_fill_block(rig.table, block);
    rig.start = position_at_start(rig.table);
    rig.worker = rig.search->workers;
    return rig;
}

void rig_close(Rig *rig) {
    search_free(rig->search);
    table_free(rig->table);
    free(rig->symmetries);
}

Position rig_position(const Rig *rig, Row *secrets, int count) {
    const Game *game = rig->table->game;
    bool *wanted = calloc(game->secret_count, sizeof *wanted);
    if (!wanted)
        abort();
    for (int i = 0; i < count; i++)
        wanted[secrets[i]] = true;
    Position position = {
        .table = rig->table, .rows = secrets, .depth = 1, .reach = rig->start.reach};
    for (int row = 0; row < rig->table->rows; row++) {
        const int secret = rig->table->secret_of[row];
        if (!wanted[secret])
            continue;
        secrets[position.count++] = (Row)row;
        position.key = fingerprint_add(position.key, fingerprint_of(game->secrets[secret]));
        position.weight += game_weight(game, secret);
    }
    free(wanted);
    return position;
}

const char *const *usable_kernels(void) {
    static const char *const NAMES[] = {"portable", "avx2", "avx512"};
    static const char *usable[COUNT_OF(NAMES) + 1];
    const Kernel *kernel = NULL;
    hb_error error;
    for (int i = 0, count = 0; i < COUNT_OF(NAMES); i++)
        if (kernel_choose(NAMES[i], &kernel, &error) == HB_OK)
            usable[count++] = NAMES[i];
    return usable;
}
