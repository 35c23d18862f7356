#include "contest/yukicoder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "contest/protocol.h"
#include "files/text/line.h"

/* In this file HB_NO means that the judge has sent -1. */
typedef struct {
    FILE *input;
    FILE *out;
    hb_error *error;
    long line_number;
    Line line;
} Exchange;

/* How many whole numbers the text consists of, or -1 if it is anything but two at most. */
static int parse_numbers(const char *text, long numbers[2]) {
    int count = 0;
    while (*text) {
        char *end = NULL;
        long number = strtol(text, &end, 10);
        if (end == text || (*end && *end != ' ') || count == 2)
            return -1;
        numbers[count++] = number;
        text = end;
    }
    return count;
}

static hb_status refuse_line(const Exchange *exchange, const char *due) {
    return FAIL(exchange->error, "line %ld: expected %s, not '%.40s'", exchange->line_number, due,
                exchange->line.text);
}

static hb_status receive(Exchange *exchange, const char *due, int count, long numbers[2]) {
    do {
        exchange->line_number++;
        hb_status status = line_read(exchange->input, &exchange->line, ASCII_ONLY, exchange->error);
        if (status == HB_NO)
            return FAIL(exchange->error, "the input ended early: expected %s", due);
        if (status)
            return status;
    } while (!exchange->line.text[0]);
    int found = parse_numbers(exchange->line.text, numbers);
    if (found > 0 && numbers[0] == -1 && numbers[found - 1] == -1)
        return HB_NO;
    return found == count ? HB_OK : refuse_line(exchange, due);
}

static hb_status send_move(const Exchange *exchange, const Move *move) {
    fprintf(exchange->out, "%c %s\n", move_is_last(move) ? '!' : '?',
            code_text(move_code(*move), MOVE_LENGTH).text);
    if (fflush(exchange->out) != 0 || ferror(exchange->out))
        return FAIL(exchange->error, "cannot write to the judge: %s", strerror(errno));
    return HB_OK;
}

static hb_status follow_reply(Exchange *exchange, const Move **move) {
    long counts[2] = {0};
    hb_status status = receive(exchange, "a reply such as '1 2'", 2, counts);
    if (status)
        return status;
    bool in_range = counts[0] >= 0 && counts[1] >= 0 && counts[0] <= MOVE_LENGTH - counts[1];
    const Move *next =
        in_range ? move_after(*move, reply_make((int)counts[0], (int)counts[1])) : NULL;
    if (!next)
        return FAIL(exchange->error,
                    "line %ld: the reply '%.40s' to %s is impossible: no date with four different "
                    "digits fits the replies so far",
                    exchange->line_number, exchange->line.text,
                    code_text(move_code(**move), MOVE_LENGTH).text);
    *move = next;
    return HB_OK;
}

static hb_status play_case(Exchange *exchange, const Move *move) {
    static const char DUE[] = "the verdict, 0 or -1";
    while (!move_is_last(move)) {
        hb_status status = send_move(exchange, move) ? HB_ERROR : follow_reply(exchange, &move);
        if (status)
            return status;
    }
    long verdict[2] = {0};
    hb_status status = send_move(exchange, move) ? HB_ERROR : receive(exchange, DUE, 1, verdict);
    return status || verdict[0] == 0 ? status : refuse_line(exchange, DUE);
}

hb_status yukicoder_play(const Move *moves, FILE *input, FILE *out, hb_error *error) {
    static const char DUE[] = "the number of cases, 1 to 200";
    Exchange exchange = {.input = input, .out = out, .error = error};
    long cases[2] = {0};
    hb_status status = receive(&exchange, DUE, 1, cases);
    if (!status && (cases[0] < 1 || cases[0] > YUKICODER.cases))
        return refuse_line(&exchange, DUE);
    for (long played = 0; !status && played < cases[0]; played++)
        status = play_case(&exchange, moves);
    return status == HB_NO ? HB_OK : status;
}
