/* What a row of each table means. Each function adds the row in hand to the table. */
#pragma once

#include "files/tables/read/table_cells.h"

hb_status add_play(TableCells *cells, Table *table);
hb_status add_strategy(TableCells *cells, const GameName *game, Table *table);
hb_status add_opening(TableCells *cells, Table *table);
hb_status add_follow_up(TableCells *cells, Table *table);
hb_status add_heuristic(TableCells *cells, Table *table);

/* For any reader of a policy, once `table->game` is set. A play is given the line in hand. */
hb_status table_start_policy(Table *table, const char *strategy, Rules rules, hb_error *error);
hb_status table_add_play(Table *table, const CsvReader *csv, Total weight, Play **play);
