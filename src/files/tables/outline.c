#include "files/tables/outline.h"

#include <string.h>

#include "engine/system/minmax.h"
#include "files/text/text.h"

#define TITLE "Hit and Blow policy "

const FileKind TEXT_SHEET_KIND = {
    .name = "a sheet from 'hitblow export'", .start = TITLE, .mark = "First:"};
const FileKind MARKDOWN_SHEET_KIND = {
    .name = "a sheet from 'hitblow export'", .extension = ".md", .start = TITLE, .mark = "First:"};

static void write_fence(FILE *out, int size) {
    while (size--)
        fputc('`', out);
}

/* Markdown reads nothing within a code span, provided that its fence is longer than any run of
 * backticks in it. It drops a space at each end, which parts the fence from those. */
static void write_name(const Outline *outline, const char *text) {
    int run = 0;
    for (const char *at = text; *at; at++)
        run = max_int(run, (int)strspn(at, "`"));
    const int fence = outline->markdown ? run + 1 : 0;
    const char *padding = fence && (run || !*text) ? " " : "";
    write_fence(outline->out, fence);
    fputs(padding, outline->out);
    text_show(outline->out, text);
    fputs(padding, outline->out);
    write_fence(outline->out, fence);
}

static void write_move(const Outline *outline, const TreeNode *node) {
    const Code secret = node->plays[0]->secret;
    const bool known = node->guess == NO_CODE || (node->secrets == 1 && node->guess == secret);
    fputs(known ? "it is " : "guess ", outline->out);
    write_name(outline, game_code_name(outline->game, known ? secret : node->guess).text);
    if (!known)
        fprintf(outline->out, " (%d secret%s)", node->secrets, plural(node->secrets));
    fputc('\n', outline->out);
}

static void write_replies(const Outline *outline, const TreeNode *node) {
    const Rules rules = outline->game->rules;
    const bool is_cut =
        node->depth + 1 >= outline->depth && outline->depth < outline->summary->worst;
    if (node->guess == NO_CODE || is_cut)
        return;
    for (const TreeNode *child = node + 1; child; child = node_next_child(node, child)) {
        /* Nobody needs to be told what follows a hit. */
        if (node_reply(child) == reply_win(rules))
            continue;
        fprintf(outline->out, "%*s%s", 2 * node->depth, "", outline->markdown ? "- " : "  ");
        fprintf(outline->out, "%s: ", reply_text(node_reply(child), rules).text);
        write_move(outline, child);
        write_replies(outline, child);
    }
}

void outline_write(const Outline *outline, const TreeNode *root) {
    const Summary *summary = outline->summary;
    const char *gap = outline->markdown ? "\n" : "";
    fputs(TITLE, outline->out);
    write_name(outline, summary->strategy);
    fprintf(outline->out, " for %s: worst %d, average %s\n%sFirst: ", summary->game.secrets,
            summary->worst, average_text(summary->total, summary->weight).text, gap);
    write_move(outline, root);
    fputs(gap, outline->out);
    write_replies(outline, root);
}
