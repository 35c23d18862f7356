/* One self-contained web page about an analysis. */
#pragma once

#include "files/output/output.h"
#include "report/reviews.h"

/* HB_ERROR, with the remedy, in a build that lacks Chart.js. */
hb_status report_check_available(hb_error *error);

/* `module` is PAGE_MODULE. */
hb_status write_report(const Output *output, const Results *results, const Reviews *reviews,
                       const char *module, hb_error *error);
