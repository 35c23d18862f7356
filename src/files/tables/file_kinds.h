/* The kinds of file that the commands write, and how to tell one on the disk. Each test must go on
 * accepting what earlier releases wrote. */
#pragma once

#include "files/tables/read/table_read.h"

typedef struct {
    const char *name;      /* as in "FILE is not a certificate" */
    const char *extension; /* of its format; NULL if any name will do */
    const char *advice;    /* for a name that promises another format; may be NULL */
    /* A table is known by its header. Any other file is known by how it starts. If other files
     * start the same way, `mark` is a text that must follow soon after. White space is ignored
     * in both. */
    TableKind table;
    const char *start;
    const char *mark;
    bool (*has_form)(const char *head); /* in place of both, where there is no fixed text */
} FileKind;

extern const FileKind POLICY_KIND, STRATEGIES_KIND, FIRST_GUESSES_KIND, FOLLOW_UPS_KIND,
    HEURISTICS_KIND, CHANGEOVER_KIND, CERTIFICATE_KIND, C_SUBMISSION_KIND, PYTHON_SUBMISSION_KIND,
    JSON_TREE_KIND, DOT_TREE_KIND, GAME_LINES_KIND, REPORT_KIND, PAGE_KIND, FACTS_KIND,
    BEST_POLICIES_KIND;

/* Whether it is a plain file, and not empty. Reading anything else, such as a FIFO, could take data
 * away or wait for ever. */
bool file_has_content(const char *path);

/* False for a file without content, or one that cannot be read. */
bool file_is_of_kind(const char *path, const FileKind *kind);

/* If the text is something that hitblow writes but cannot read a table or a policy from, such as a
 * certificate, which kind it is. Otherwise NULL. */
const FileKind *text_unreadable_kind(const char *text, size_t size);

/* Refuses a name that ends as the files of another format do. */
hb_status file_check_name(const char *path, const FileKind *kind, hb_error *error);

/* Whether writing there would replace nothing, or only an empty file or one of that kind. */
bool file_may_be_replaced(const char *path, const FileKind *kind);
