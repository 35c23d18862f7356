#include "files/run/checkpoint/journal_format.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static const char MAGIC[] = "hitblow journal\n";
enum { MAGIC_BYTES = sizeof MAGIC - 1, NAMES_BYTES = 92, CHECKSUM_BYTES = 8 };
enum { VERSION_1_NO_POLICY = 1 << 26 };

static void put(uint8_t **cursor, uint64_t number, int bytes) {
    for (int i = 0; i < bytes; i++)
        *(*cursor)++ = (uint8_t)(number >> 8 * i);
}

static uint64_t get(const uint8_t **cursor, int bytes) {
    uint64_t number = 0;
    for (int i = 0; i < bytes; i++)
        number |= (uint64_t) * (*cursor)++ << 8 * i;
    return number;
}

static uint64_t checksum(const uint8_t *bytes, size_t size, uint64_t seed) {
    assert(bytes);
    return XXH64(bytes, size - CHECKSUM_BYTES, seed);
}

static void seal(uint8_t *bytes, size_t size, uint64_t seed) {
    uint8_t *end = bytes + size - CHECKSUM_BYTES;
    put(&end, checksum(bytes, size, seed), CHECKSUM_BYTES);
}

static bool is_sealed(const uint8_t *bytes, size_t size, uint64_t seed) {
    const uint8_t *end = bytes + size - CHECKSUM_BYTES;
    return get(&end, CHECKSUM_BYTES) == checksum(bytes, size, seed);
}

static uint64_t digest_codes(uint64_t digest, const Code *codes, int count) {
    for (int i = 0; i < count; i++)
        digest = scramble(digest + fingerprint_of(codes[i]).low);
    return scramble(digest + count);
}

JournalFormat journal_format(const Game *game) {
    uint64_t rules = 4 * game->rules.length + 2 * (game->goal == GOAL_HIT) +
                     (game->restriction == ONLY_POSSIBLE) + 256 * game->rules.replies +
                     (game->restriction > ONLY_POSSIBLE ? 65536 * game->restriction : 0);
    uint64_t digest = digest_codes(rules, game->secrets, game->secret_count);
    for (int i = 0; game->weights && i < game->secret_count; i++)
        digest = scramble(digest + fingerprint_of_number(game->weights[i]).low);
    return (JournalFormat){game, digest_codes(digest, game->guesses, game->guess_count),
                           JOURNAL_VERSION, SEARCH_REVISION};
}

static int total_bytes(const JournalFormat *format) {
    return format->version == 1 ? 4 : 8;
}

int record_bytes(const JournalFormat *format) {
    return RECORD_BYTES - 8 + total_bytes(format);
}

void header_encode(const JournalFormat *format, uint8_t *bytes) {
    const GameName *name = &format->game->name;
    memset(bytes, 0, HEADER_BYTES);
    uint8_t *cursor = mempcpy(bytes, MAGIC, MAGIC_BYTES);
    put(&cursor, JOURNAL_VERSION, 4);
    put(&cursor, format->digest, 8);
    char names[2 * NAME_SIZE] = "";
    snprintf(names, sizeof names, "%.42s, guesses %.34s, goal %s", name->secrets, name->guesses,
             goal_name(name->goal));
    memcpy(cursor, names, NAMES_BYTES - 1);
    cursor += NAMES_BYTES;
    put(&cursor, format->revision, 4);
    seal(bytes, HEADER_BYTES, 0);
}

hb_status header_decode(JournalFormat *format, const uint8_t *bytes, size_t size,
                        const char *folder, hb_error *error) {
    const uint8_t *cursor = bytes + MAGIC_BYTES;
    if (size < HEADER_BYTES || memcmp(bytes, MAGIC, MAGIC_BYTES) != 0 ||
        !is_sealed(bytes, HEADER_BYTES, 0))
        return FAIL(error,
                    "the checkpoint in %s is damaged at its start, or is not a checkpoint; "
                    "remove it or name another folder",
                    folder);
    unsigned version = (unsigned)get(&cursor, 4);
    if (version < 1 || version > JOURNAL_VERSION)
        return FAIL(error, "the checkpoint in %s has format %u, which needs a newer hitblow",
                    folder, version);
    if (get(&cursor, 8) != format->digest)
        return FAIL(error, "the checkpoint in %s belongs to another game (%.*s)", folder,
                    NAMES_BYTES, (const char *)cursor);
    cursor += NAMES_BYTES;
    format->version = (int)version;
    format->revision = version == 1 ? 1 : (unsigned)get(&cursor, 4);
    return HB_OK;
}

void record_encode(const JournalFormat *format, Fact fact, uint8_t *bytes) {
    uint8_t *cursor = bytes;
    put(&cursor, fact.key.low, 8);
    put(&cursor, fact.key.high, 8);
    put(&cursor, fact.total, 8);
    put(&cursor, fact.cap, 2);
    put(&cursor, fact.depth, 2);
    put(&cursor, fact.guess, 2);
    put(&cursor, fact.kind, 1);
    put(&cursor, fact.cost, 1);
    seal(bytes, RECORD_BYTES, format->digest);
}

bool record_decode(const JournalFormat *format, const uint8_t *bytes, Fact *fact) {
    const uint8_t *cursor = bytes;
    fact->key.low = get(&cursor, 8);
    fact->key.high = get(&cursor, 8);
    fact->total = (Total)get(&cursor, total_bytes(format));
    if (format->version == 1 && fact->total == VERSION_1_NO_POLICY)
        fact->total = NO_POLICY;
    fact->cap = (uint16_t)get(&cursor, 2);
    fact->depth = (uint16_t)get(&cursor, 2);
    fact->guess = (uint16_t)get(&cursor, 2);
    fact->kind = (uint8_t)get(&cursor, 1);
    fact->cost = (uint8_t)get(&cursor, 1);
    return is_sealed(bytes, record_bytes(format), format->digest) && fact->total >= 0 &&
           fact->total <= NO_POLICY && fact->guess < format->game->guess_count &&
           fact->kind >= FACT_AT_LEAST && fact->kind <= FACT_AT_MOST && fact->cost < COST_LEVELS;
}
