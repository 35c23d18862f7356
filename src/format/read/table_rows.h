/* What a row of each table means. Each function adds the row in hand to the table. */
#pragma once

#include "format/read/table_cells.h"

hb_status add_play(TableCells *cells, Table *table);
hb_status add_strategy(TableCells *cells, const GameName *game, Table *table);
hb_status add_opening(TableCells *cells, Table *table);
hb_status add_follow_up(TableCells *cells, Table *table);
hb_status add_heuristic(TableCells *cells, Table *table);
