/* A list of one column: which of its first rows are titles or a heading, and not codes. */
#pragma once

#include "format/read/csv_reader.h"
#include "format/read/list_options.h"
#include "format/read/written_code.h"

/* `names` ends with NULL. Case does not matter. */
bool is_among(const char *text, const char *const *names);

/* The headings that mark the codes whatever the other columns are. */
extern const char *const CODE_HEADINGS[];

/* What could be either, as 1-2 under the alphabet 1-6, is a code. */
bool is_code_cell(const ListOptions *options, const char *text);
bool is_date_cell(const ListOptions *options, const char *text);

/* The first cell of the row in hand that is not empty. */
const char *first_cell(const CsvReader *reader);

/* Whether the row is one code or date. A RowTest whose context is the ListOptions. */
bool is_lone_code(const CsvReader *reader, const void *options);

void warn_of_skipping(const CsvReader *reader, const char *text, Warnings *warnings);

/* `*last_title` gets the line of the last row before the codes, or 0. */
hb_status list_titles_find(CsvReader *reader, const ListOptions *options, long *last_title,
                           Warnings *warnings);
