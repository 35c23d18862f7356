#include "files/tables/export.h"

#include <csv.h>
#include <limits.h>

#include "engine/policy/tree.h"
#include "files/tables/cell.h"
#include "files/tables/json.h"
#include "files/tables/outline.h"

typedef struct {
    FILE *out;
    const Game *game;
    const Summary *summary;
    const TreeNode *root;
    int depth;
} Export;

static bool is_cut(const Export *export, const TreeNode *node) {
    return node->guess != NO_CODE && node->depth == export->depth;
}

static json_t *code_json(const Export *export, Code code) {
    return json_of_text(game_code_name(export->game, code).text);
}

static json_t *with_weight(const Export *export, json_t *object, Total weight) {
    return export->game->weights ? json_with_member(object, "weight", json_integer(weight))
                                 : object;
}

static json_t *node_json(const Export *export, const TreeNode *node) {
    if (node->guess == NO_CODE) {
        const Play *play = node->plays[0];
        return with_weight(export, json_pack("{so}", "secret", code_json(export, play->secret)),
                           play->weight);
    }
    if (is_cut(export, node))
        return json_pack("{si}", "secrets", node->secrets);
    json_t *replies = json_object();
    for (const TreeNode *child = node + 1; child; child = node_next_child(node, child))
        replies = json_with_member(replies, reply_text(node_reply(child), export->game->rules).text,
                                   node_json(export, child));
    return json_pack("{so so}", "guess", code_json(export, node->guess), "replies", replies);
}

/* `format` comes first, since that is how the file is recognised. */
static json_t *policy_json(const Export *export) {
    const Summary *summary = export->summary;
    const GameName *game = &summary->game;
    json_t *symbols = json_array();
    for (int symbol = 0; symbol < export->game->symbols; symbol++)
        symbols = json_with_item(symbols, json_of_text(symbol_name(&game->alphabet, symbol)));
    json_t *policy =
        json_pack("{ss si}", "format", EXPORT_JSON_FORMAT, "version", EXPORT_JSON_VERSION);
    policy = json_with_member(policy, "game", json_string(game->secrets));
    policy = json_with_member(policy, "guesses", json_string(game->guesses));
    policy = json_with_member(policy, "goal", json_string(goal_name(game->goal)));
    policy = json_with_member(policy, "strategy", json_of_text(summary->strategy));
    policy =
        json_with_member(policy, "replies", json_string(replies_name(export->game->rules.replies)));
    policy = json_with_member(policy, "symbols", symbols);
    policy = with_weight(export, policy, summary->weight);
    policy = json_with_member(policy, "secrets", json_integer(summary->secrets));
    policy = json_with_member(policy, "worst", json_integer(summary->worst));
    policy = json_with_member(policy, "total", json_integer(summary->total));
    return json_with_member(policy, "tree", node_json(export, export->root));
}

/* For between quotes. Graphviz reads escapes such as \N there, and entities such as &lt; too. */
static void write_dot_text(FILE *out, const char *text) {
    for (; *text; text++)
        if (*text == '&')
            fputs("&amp;", out);
        else if (*text == '"' || *text == '\\')
            fprintf(out, "\\%c", *text);
        else
            fputc((unsigned char)*text < ' ' ? ' ' : *text, out);
}

static void write_dot_node(const Export *export, const TreeNode *node) {
    FILE *out = export->out;
    const char *plural = node->secrets == 1 ? "" : "s";
    fprintf(out, "  n%td [label=\"", node - export->root);
    if (node->guess == NO_CODE) {
        write_dot_text(out, game_code_name(export->game, node->plays[0]->secret).text);
        fputs("\", style=\"rounded,filled\", fillcolor=\"#d5ecd4\"];\n", out);
        return;
    }
    if (is_cut(export, node)) {
        fprintf(out, "%d secret%s\", style=dashed];\n", node->secrets, plural);
        return;
    }
    write_dot_text(out, game_code_name(export->game, node->guess).text);
    fprintf(out, "\\n%d secret%s\"];\n", node->secrets, plural);
    for (const TreeNode *child = node + 1; child; child = node_next_child(node, child)) {
        fprintf(out, "  n%td -> n%td [label=\"%s\"];\n", node - export->root, child - export->root,
                reply_text(node_reply(child), export->game->rules).text);
        write_dot_node(export, child);
    }
}

static void write_dot(const Export *export) {
    FILE *out = export->out;
    const Summary *summary = export->summary;
    fputs("digraph policy {\n  label=\"", out);
    write_dot_text(out, summary->strategy);
    fputs(" on ", out);
    write_dot_text(out, summary->game.secrets);
    fprintf(out, ": worst %d, total %lld\";\n", summary->worst, summary->total);
    fputs("  graph [labelloc=t, rankdir=LR, nodesep=0.1, fontname=Helvetica];\n"
          "  node [shape=box, height=0.3, fontname=Helvetica];\n"
          "  edge [fontsize=11, fontname=Helvetica];\n",
          out);
    write_dot_node(export, export->root);
    fputs("}\n", out);
}

/* Bare, as other programs expect, unless a spreadsheet would not take that for its text. */
static void write_line_code(const Export *export, Code code, char after) {
    const CodeName name = game_code_name(export->game, code);
    char cell[sizeof name.text + 1];
    const int size =
        snprintf(cell, sizeof cell, "%s%s", cell_needs_guard(name.text) ? "'" : "", name.text);
    if (strpbrk(cell, "\";{"))
        csv_fwrite(export->out, cell, size);
    else
        fputs(cell, export->out);
    fputc(after, export->out);
}

/* A last query that is the secret stands for both, unless a reader would take it for the free
 * naming of a secret that was known already. */
static void write_lines(const Export *export) {
    for (const TreeNode *node = export->root; node < export->root + export->root->size; node++) {
        if (node->guess != NO_CODE)
            continue;
        const Play *play = node->plays[0];
        const bool hit = play->depth && play->steps[play->depth - 1].guess == play->secret;
        const bool idle = hit && export->game->goal == GOAL_IDENTIFY &&
                          node[-1].depth < node->depth && node[-1].secrets == 1;
        for (int step = 0; step < play->depth - (hit && !idle); step++)
            write_line_code(export, play->steps[step].guess, ',');
        write_line_code(export, play->secret, '\n');
    }
}

hb_status export_policy(const Output *output, ExportFormat format, const Game *game,
                        const Policy *policy, int depth, hb_error *error) {
    if (format == EXPORT_LINES && depth)
        return FAIL(error, "--depth cannot cut --to lines, where each game ends with its secret");
    Summary summary;
    if (policy_summarise(policy, game->symbols, false, &summary, error))
        return HB_ERROR;
    PolicyTree tree;
    hb_status status = policy_tree(policy, &tree, error);
    const Export export = {output->stream, game, &summary, tree.nodes, depth ? depth : INT_MAX};
    if (!status && format == EXPORT_JSON)
        status = json_write(output, policy_json(&export), error);
    else if (!status && format >= EXPORT_TEXT)
        outline_write(
            &(Outline){output->stream, format == EXPORT_MARKDOWN, game, &summary, export.depth},
            tree.nodes);
    else if (!status)
        (format == EXPORT_DOT ? write_dot : write_lines)(&export);
    policy_tree_clear(&tree);
    summary_clear(&summary);
    return status ? status : output_flush(output, error);
}
