#include "page/wire.h"

void wire_write_codes(FILE *out, Codes codes, int length) {
    for (int i = 0; i < codes.count; i++)
        fprintf(out, "%s%s", i ? " " : "", code_text(codes.items[i], length).text);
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
