/* A policy as an indented sheet that a person can follow, in plain text or in Markdown. */
#pragma once

#include <stdio.h>

#include "engine/policy/tree.h"
#include "files/tables/file_kinds.h"

extern const FileKind TEXT_SHEET_KIND, MARKDOWN_SHEET_KIND;

typedef struct {
    FILE *out;
    bool markdown;
    const Game *game;
    const Summary *summary;
    int depth; /* only this many guesses of each play are shown */
} Outline;

void outline_write(const Outline *outline, const TreeNode *root);
