#include "files/tables/policy_rows.h"

#include <string.h>

#include "engine/game/fingerprint.h"
#include "engine/system/minmax.h"
#include "files/tables/cell.h"
#include "files/tables/csv_text.h"

enum { ITEM_ROWS = 1024, RECENT_BITS = 8 };

typedef struct {
    const Policy *policy;
    int worst;
    bool weighted;
    char start[2 * (sizeof(GameName) + MAX_FIELD_SIZE) + NUMBER_ROOM];
    size_t start_size;
    char alphabet[2 * sizeof(AlphabetText) + NUMBER_ROOM];
    size_t alphabet_size; /* 0 if the table has no such column */
} PolicyRows;

/* Most plays have the same few guesses and replies, whose fields are kept. */
typedef struct {
    Code key;
    uint8_t size; /* 0 while it is empty */
    char text[31];
} Recent;

static inline char *put_recent(char *at, Recent *recents, const Policy *policy, Code key,
                               bool is_reply) {
    Recent *recent = &recents[(uint64_t)(key >> 64 ^ key) * GOLDEN_GAMMA >> (64 - RECENT_BITS)];
    if (recent->size && recent->key == key)
        return (char *)memcpy(at, recent->text, sizeof recent->text) + recent->size;
    char *end =
        is_reply ? put_text(at, reply_text((Reply)key, policy->rules).text)
                 : put_text(at, code_name(&policy->game.alphabet, key, policy->rules.length).text);
    const size_t size = end - at;
    if (size <= sizeof recent->text) {
        *recent = (Recent){key, .size = (uint8_t)size};
        memcpy(recent->text, at, size);
    }
    return end;
}

static bool put_plays(const void *source, int item, CsvText *text) {
    const PolicyRows *table = source;
    const Policy *policy = table->policy;
    Recent codes[1 << RECENT_BITS] = {0};
    Recent replies[1 << RECENT_BITS] = {0};
    const Play *end = policy->plays + min_int((item + 1) * ITEM_ROWS, policy->count);
    for (const Play *play = policy->plays + (size_t)item * ITEM_ROWS; play < end; play++) {
        char *at = csv_text_room(text, table->start_size + table->alphabet_size +
                                           2 * (NUMBER_ROOM + (size_t)table->worst) +
                                           (2 * play->depth + 1) * text_room(sizeof(CodeName)));
        if (!at)
            return false;
        at = mempcpy(at, table->start, table->start_size);
        at = put_number(put_recent(at, codes, policy, play->secret, false), play->depth);
        at = table->weighted ? put_number(at, play->weight) : at;
        at = mempcpy(at, table->alphabet, table->alphabet_size);
        for (const Step *step = play->steps; step < play->steps + play->depth; step++) {
            at = put_recent(at, codes, policy, step->guess, false);
            at = put_recent(at, replies, policy, step->reply, true);
        }
        for (int empty = 2 * (table->worst - play->depth); empty > 0; empty--)
            *at++ = ',';
        at[-1] = '\n';
        text->size = at - text->bytes;
    }
    return true;
}

hb_status write_policy_rows(const Output *output, const Policy *policy, hb_error *error) {
    const GameName *game = &policy->game;
    PolicyRows table = {policy, policy_worst(policy), .weighted = game_name_is_weighted(game)};
    char *at = put_text(put_text(table.start, game->secrets), game->guesses);
    table.start_size =
        put_text(put_text(at, goal_name(game->goal)), policy->strategy) - table.start;
    const AlphabetText alphabet = alphabet_text(&game->alphabet);
    if (*alphabet.text)
        table.alphabet_size = put_text(table.alphabet, alphabet.text) - table.alphabet;
    return csv_write_items(output, (policy->count + ITEM_ROWS - 1) / ITEM_ROWS, put_plays, &table,
                           error);
}
