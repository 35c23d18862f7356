/* The files of page/ and Chart.js, joined during the build by embed_page.cmake. The analysis goes
 * between the two halves. Both are empty where Chart.js was not found. */
#pragma once

extern const char REPORT_PAGE_HEAD[];
extern const char REPORT_PAGE_TAIL[];
