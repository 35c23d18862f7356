#include "files/tables/file_kinds.h"

#include <stdio.h>
#include <sys/stat.h>

#include "engine/system/array.h"
#include "files/output/output.h"
#include "files/output/path.h"
#include "files/text/unicode.h"

/* Every mark lies this near the start. */
enum { HEAD_BYTES = 8192 };

/* The symbols in a cell: its characters without quotes or guard or, if `by_dashes`, the names
 * between its dashes. */
static int code_size(const char *cell, size_t bytes, bool by_dashes) {
    int size = by_dashes;
    for (const char *at = cell; at < cell + bytes; at += unicode_character(at).size)
        size += by_dashes ? *at == '-' : *at != '"' && *at != '\'';
    return size;
}

/* Whether the text looks like a game a line: all lines have the same first cell, all cells have
 * the same size, and the lines differ in length, as a table's do not. A last line without a
 * newline is ignored, since the head may have been cut within it. */
static bool has_lines_sized(const char *head, bool by_dashes) {
    const size_t opening = strcspn(head, ",\r\n");
    const int size = code_size(head, opening, by_dashes);
    int first_width = 0;
    bool ragged = false;
    for (const char *at = head; strchr(at, '\n'); at += strspn(at, "\r\n")) {
        int width = 0;
        if (strncmp(at, head, opening) != 0)
            return false;
        do {
            const size_t bytes = strcspn(at, ", \r\n");
            if (at[bytes] == ' ' || code_size(at, bytes, by_dashes) != size)
                return false;
            at += bytes + 1;
            width++;
        } while (at[-1] == ',');
        first_width = first_width ? first_width : width;
        ragged |= width != first_width;
    }
    return ragged && size > by_dashes;
}

static bool has_game_lines(const char *head) {
    return has_lines_sized(head, false) || has_lines_sized(head, true);
}

const FileKind POLICY_KIND = {
    .name = "a policy",
    .extension = ".csv",
    .advice = "name it .csv, from which 'hitblow export' makes JSON or DOT, and 'hitblow embed' C "
              "or Python",
    .table = POLICY_TABLE};
const FileKind STRATEGIES_KIND = {.name = "a table of strategies", .table = STRATEGIES_TABLE};
const FileKind FIRST_GUESSES_KIND = {.name = "a table of first guesses",
                                     .table = FIRST_GUESSES_TABLE};
const FileKind FOLLOW_UPS_KIND = {.name = "a table of follow-ups", .table = FOLLOW_UPS_TABLE};
const FileKind HEURISTICS_KIND = {.name = "a table of heuristics", .table = HEURISTICS_TABLE};
const FileKind CHANGEOVER_KIND = {.name = "a note of unfinished tables",
                                  .start = "hitblow-unfinished"};
const FileKind CERTIFICATE_KIND = {
    .name = "a certificate", .start = "hitblow certificate", .mark = "replies"};
const FileKind C_SUBMISSION_KIND = {.name = "a C program from 'hitblow embed'",
                                    .extension = ".c",
                                    .start = "/* Plays Hit and Blow",
                                    .mark = "Written by hitblow embed."};
const FileKind PYTHON_SUBMISSION_KIND = {.name = "a Python program from 'hitblow embed'",
                                         .extension = ".py",
                                         .start = "# Plays Hit and Blow",
                                         .mark = "Written by hitblow embed."};
const FileKind JSON_TREE_KIND = {.name = "a JSON tree from 'hitblow export'",
                                 .extension = ".json",
                                 .start = "{\"format\": \"hitblow-policy\""};
const FileKind DOT_TREE_KIND = {.name = "a DOT tree from 'hitblow export'",
                                .extension = ".dot",
                                .advice = "name it .dot, from which Graphviz makes pictures",
                                .start = "digraph policy { label=",
                                .mark = "graph [labelloc=t, rankdir=LR, nodesep=0.1,"};
const FileKind GAME_LINES_KIND = {.name = "a policy with a game a line",
                                  .extension = ".csv",
                                  .advice = "name it .txt or .csv",
                                  .has_form = has_game_lines};
const FileKind REPORT_KIND = {.name = "a page from 'hitblow report'",
                              .extension = ".html",
                              .start = "<!DOCTYPE html>",
                              .mark = "<title>hitblow report</title>"};
const FileKind PAGE_KIND = {.name = "a page from 'hitblow page'",
                            .extension = ".html",
                            .start = "<!DOCTYPE html>",
                            .mark = "<title>hitblow page</title>"};
const FileKind FACTS_KIND = {.name = "a checkpoint's file of facts", .start = "hitblow journal"};
const FileKind BEST_POLICIES_KIND = {.name = "a checkpoint's file of policies",
                                     .start = "hitblow policies"};

bool file_has_content(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size > 0;
}

static TableKind kind_of_table(const char *path) {
    Table table;
    hb_error unwanted;
    table_read(path, NO_TABLE, 0, &table, NULL, &unwanted);
    const TableKind kind = table.kind;
    table_clear(&table);
    return kind;
}

static bool starts_with(const char *text, const char *words) {
    static const char SPACE[] = " \t\r\n";
    for (; *(words += strspn(words, SPACE)); words++, text++)
        if (*(text += strspn(text, SPACE)) != *words)
            return false;
    return true;
}

static bool head_is_of_kind(const char *head, const FileKind *kind) {
    static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
    const char *at = head + (starts_with(head, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    if (kind->has_form)
        return kind->has_form(at);
    if (!starts_with(at, kind->start))
        return false;
    while (kind->mark && *at && !starts_with(at, kind->mark))
        at++;
    return *at;
}

static bool has_signature(const char *path, const FileKind *kind) {
    char head[HEAD_BYTES];
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    head[fread(head, 1, sizeof head - 1, file)] = '\0';
    fclose(file);
    return head_is_of_kind(head, kind);
}

const FileKind *text_unreadable_kind(const char *text, size_t size) {
    static const FileKind *const KINDS[] = {
        &CERTIFICATE_KIND, &C_SUBMISSION_KIND,  &PYTHON_SUBMISSION_KIND,
        &DOT_TREE_KIND,    &REPORT_KIND,        &PAGE_KIND,
        &FACTS_KIND,       &BEST_POLICIES_KIND, NULL};
    char head[HEAD_BYTES];
    snprintf(head, sizeof head, "%.*s", (int)(size < sizeof head ? size : sizeof head), text);
    const FileKind *const *kind = KINDS;
    while (*kind && !head_is_of_kind(head, *kind))
        kind++;
    return *kind;
}

bool file_is_of_kind(const char *path, const FileKind *kind) {
    if (!file_has_content(path))
        return false;
    return kind->table ? kind_of_table(path) == kind->table : has_signature(path, kind);
}

bool file_may_be_replaced(const char *path, const FileKind *kind) {
    return !output_replaces(path) || !file_has_content(path) || file_is_of_kind(path, kind);
}

/* NULL for an extension that promises nothing, such as .txt. */
static const char *format_of(const char *path) {
    static const char *const FORMATS[][2] = {
        {".csv", "CSV"},   {".tsv", "TSV"},   {".json", "JSON"},   {".xml", "XML"},
        {".yaml", "YAML"}, {".yml", "YAML"},  {".html", "HTML"},   {".htm", "HTML"},
        {".dot", "DOT"},   {".gv", "DOT"},    {".c", "C"},         {".cc", "C"},
        {".cpp", "C"},     {".py", "Python"}, {".java", "Java"},   {".js", "JavaScript"},
        {".xlsx", "XLSX"}, {".xls", "XLS"},   {".ods", "ODS"},     {".pdf", "PDF"},
        {".png", "PNG"},   {".svg", "SVG"},   {".md", "Markdown"}, {".parquet", "Parquet"},
        {".gz", "gzip"},   {".zip", "ZIP"}};
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (path_has_extension(path, FORMATS[i][0]))
            return FORMATS[i][1];
    return NULL;
}

hb_status file_check_name(const char *path, const FileKind *kind, hb_error *error) {
    const char *promised = format_of(path);
    const char *written = kind->extension ? format_of(kind->extension) : NULL;
    if (!promised || !written || strcmp(promised, written) == 0)
        return HB_OK;
    return FAIL(error, "%s would hold %s, not %s: %s%s", path, written, promised,
                kind->advice ? kind->advice : "name it ", kind->advice ? "" : kind->extension);
}
