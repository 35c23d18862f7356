/* `compare --limit`: which rows a problem's limit on queries lets through, and which secrets its
 * tests need in order to stop the others. */
#pragma once

#include "cli/compare/entries.h"
#include "files/tables/file_kinds.h"
#include "files/tables/grid.h"

extern const FileKind CASES_KIND;

/* Starts zeroed, but for `queries`. */
typedef struct {
    int queries;
    int *secrets; /* their indices */
    int secret_count;
    const Policy *namer; /* has those secrets, and their names */
} Limit;

/* Chooses the secrets. A row that is over the limit first gets its policy, where that can be had.
 */
hb_status limit_apply(Limit *limit, Comparison *comparison, hb_error *error);
void limit_clear(Limit *limit);

/* How many secrets take the row too many queries. */
Cell over_limit_cell(const Limit *limit, const Entry *entry);
/* The first of the chosen secrets that does. */
Cell fails_on_cell(const Limit *limit, const Entry *entry);

void limit_tell(const Limit *limit, const Comparison *comparison);

/* A secret a line, as `judge --cases` and an interactor read them. */
hb_status limit_save(const Limit *limit, const char *path, hb_error *error);
