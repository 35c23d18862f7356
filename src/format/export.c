#include "format/export.h"

#include <limits.h>

#include "format/json.h"
#include "policy/tree.h"

enum { JSON_VERSION = 1 };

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

static void write_json_node(const Export *export, const TreeNode *node) {
    FILE *out = export->out;
    if (node->guess == NO_CODE) {
        fputs("{\"secret\": ", out);
        json_string(out, game_code_name(export->game, node->plays[0]->secret).text);
        if (export->game->weights)
            fprintf(out, ", \"weight\": %lld", node->plays[0]->weight);
    } else if (is_cut(export, node)) {
        fprintf(out, "{\"secrets\": %d", node->secrets);
    } else {
        fputs("{\"guess\": ", out);
        json_string(out, game_code_name(export->game, node->guess).text);
        fputs(", \"replies\": {", out);
        for (const TreeNode *child = node + 1; child; child = node_next_child(node, child)) {
            fprintf(out, "%s\n%*s\"%s\": ", child == node + 1 ? "" : ",", 2 * child->depth + 2, "",
                    reply_text(node_reply(child), export->game->rules).text);
            write_json_node(export, child);
        }
        fputc('}', out);
    }
    fputc('}', out);
}

static void write_json_text(FILE *out, const char *key, const char *text) {
    fprintf(out, "  \"%s\": ", key);
    json_string(out, text);
    fputs(",\n", out);
}

static void write_json(const Export *export) {
    FILE *out = export->out;
    const Summary *summary = export->summary;
    fprintf(out, "{\n  \"format\": \"hitblow-policy\",\n  \"version\": %d,\n", JSON_VERSION);
    write_json_text(out, "game", summary->game.secrets);
    write_json_text(out, "guesses", summary->game.guesses);
    write_json_text(out, "goal", goal_name(summary->game.goal));
    write_json_text(out, "strategy", summary->strategy);
    write_json_text(out, "replies", replies_name(export->game->rules.replies));
    fputs("  \"symbols\": [", out);
    for (int symbol = 0; symbol < export->game->symbols; symbol++) {
        fputs(symbol ? ", " : "", out);
        json_string(out, symbol_name(&summary->game.alphabet, symbol));
    }
    fputs("],\n", out);
    if (export->game->weights)
        fprintf(out, "  \"weight\": %lld,\n", summary->weight);
    fprintf(out, "  \"secrets\": %d,\n  \"worst\": %d,\n  \"total\": %lld,\n  \"tree\": ",
            summary->secrets, summary->worst, summary->total);
    write_json_node(export, export->root);
    fputs("\n}\n", out);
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

hb_status export_policy(const Output *output, ExportFormat format, const Game *game,
                        const Policy *policy, int depth, hb_error *error) {
    Summary summary;
    if (policy_summarise(policy, game->symbols, false, &summary, error))
        return HB_ERROR;
    PolicyTree tree;
    hb_status status = policy_tree(policy, &tree, error);
    const Export export = {output->stream, game, &summary, tree.nodes, depth ? depth : INT_MAX};
    if (!status)
        (format == EXPORT_JSON ? write_json : write_dot)(&export);
    policy_tree_clear(&tree);
    summary_clear(&summary);
    return status ? status : output_flush(output, error);
}
