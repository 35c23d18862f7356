/* The bytes of a checkpoint's facts, version 2. Numbers are little-endian.
 *
 *   header  "hitblow journal\n", version (4), digest of the game (8), its names (92),
 *           the oldest revision of the search that wrote to it (4), checksum (8)
 *   record  key (16), total (8), cap (2), depth (2), guess (2), kind (1), cost (1), checksum (8)
 *
 * The digest covers the rules, goal, restriction, secrets, weights and guesses. Checksums are
 * XXH64, and a record's is seeded with the digest. Records have one size, so damage to one spares
 * the rest. Version 1 has no revision, and totals of 4 bytes, where 2^26 means that there is no
 * policy. */
#pragma once

#include "engine/search/search.h"

enum { JOURNAL_VERSION = 2, HEADER_BYTES = 132, RECORD_BYTES = 40 };

typedef struct {
    const Game *game;
    uint64_t digest;
    int version;
    unsigned revision;
} JournalFormat;

/* What this release writes. */
JournalFormat journal_format(const Game *game);

/* At most RECORD_BYTES. */
int record_bytes(const JournalFormat *format);

void header_encode(const JournalFormat *format, uint8_t *bytes);

/* Takes the file's version and revision. `size` is how many bytes it had; `folder` is for messages.
 */
hb_status header_decode(JournalFormat *format, const uint8_t *bytes, size_t size,
                        const char *folder, hb_error *error);

void record_encode(const JournalFormat *format, Fact fact, uint8_t *bytes);

/* False if the record is damaged. */
bool record_decode(const JournalFormat *format, const uint8_t *bytes, Fact *fact);
