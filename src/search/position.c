#include "search/position.h"

void position_split(const ReplyTable *table, const Position *position, int column, uint16_t *rows,
                    Split *split) {
    const uint8_t *replies = table->replies + column;
    const size_t width = table->width;
    int sizes[FEW_REPLIES] = {0};
    uint32_t seen = 0;
    for (int i = 0; i < position->count; i++) {
        Reply reply = replies[position->rows[i] * width];
        sizes[reply]++;
        seen |= 1U << reply;
    }
    uint16_t *ends[FEW_REPLIES];
    split->replies = seen;
    EACH_REPLY(reply, seen) {
        split->parts[reply] = (Position){rows, sizes[reply], position->reach, {0}};
        ends[reply] = rows;
        rows += sizes[reply];
    }
    for (int i = 0; i < position->count; i++) {
        uint16_t row = position->rows[i];
        Reply reply = replies[row * width];
        *ends[reply]++ = row;
        split->parts[reply].key = fingerprint_add(split->parts[reply].key, table->prints[row]);
    }
}
