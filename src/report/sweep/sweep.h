/* One self-contained web page about strategies in several games. */
#pragma once

#include "files/output/output.h"
#include "files/tables/read/table_read.h"

/* `table` is of strategies. Call `report_check_available` first. */
hb_status write_sweep_report(const Output *output, const Table *table, hb_error *error);
