#include "page/wire.h"

void wire_write_plan(FILE *out, const TreeNode *node, Rules rules) {
    fprintf(out, "[\"%s\",%d,\"%lld\",{", code_text(node->guess, rules.length).text,
            node->rest.worst, node->rest.total);
    const char *comma = "";
    for (const TreeNode *child = node->guess == NO_CODE ? NULL : node + 1; child;
         child = node_next_child(node, child)) {
        if (child->secrets < 2)
            continue;
        fprintf(out, "%s\"%s\":", comma, reply_text(node_reply(child), rules).text);
        wire_write_plan(out, child, rules);
        comma = ",";
    }
    fputs("}]", out);
}

static void write_if_possible(FILE *out, Reply reply, Rules rules) {
    const ShortText text = reply_text(reply, rules);
    hb_error impossible;
    if (!reply_parse(text.text, rules, &reply, &impossible))
        fprintf(out, "\"%s\",", text.text);
}

void wire_write_replies(FILE *out, Rules rules) {
    fputc('[', out);
    for (int hits = 0; hits < rules.length; hits++) {
        if (rules.replies == REPLIES_HITS)
            write_if_possible(out, (Reply)hits, rules);
        for (int blows = 0; rules.replies == REPLIES_COUNTS && hits + blows <= rules.length;
             blows++)
            write_if_possible(out, reply_make(hits, blows), rules);
    }
    fprintf(out, "\"%s\"]", reply_text(reply_win(rules), rules).text);
}
