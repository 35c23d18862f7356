/* Reads a policy back from the JSON that `export` writes. */
#pragma once

#include "files/lists/csv_reader.h"
#include "files/tables/read/table_read.h"

/* Whether the text, from where the reader stands, starts as an object with a member does. */
bool is_json_object(const CsvReader *csv);

/* The figures that the file states are not read: a replay gives the true ones. */
hb_status json_tree_read(CsvReader *csv, Table *table);
