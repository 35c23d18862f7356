/* Policies as other programs publish them, with a line for each secret:
 *
 *     salet,courd,nymph           salet BBBBB1 courd BBBBB2 nymph GGGGG3
 *     salet,courd                                    GGGGG2
 *
 * The tree on the right is that of alex1770/wordle. Its marks carry the number of their query, so
 * the indentation is not needed. */
#pragma once

#include "files/lists/csv_reader.h"
#include "files/lists/written_code.h"
#include "files/tables/read/table_read.h"

/* Whether some line near the start is in either form, though perhaps for another game. If none is,
 * an error about one of its symbols would only mislead. */
bool lines_have_form(CsvReader *csv, const Game *game);

/* After that, fills in the policy of a table that has the game's name. */
hb_status lines_read(CsvReader *csv, const Game *game, Table *table, Sighting *padded,
                     Warnings *warnings);
