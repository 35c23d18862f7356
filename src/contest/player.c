#include "contest/player.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "files/text/line.h"

/* In this file HB_NO means that the judge has sent -1. */
typedef struct {
    const Player *player;
    FILE *input;
    FILE *out;
    hb_error *error;
    long line_number;
    Line line;
    char reply[48]; /* the last, as `protocol_reply` would write it */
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

static hb_status receive(Exchange *exchange, const char *due) {
    do {
        exchange->line_number++;
        hb_status status = line_read(exchange->input, &exchange->line, ASCII_ONLY, exchange->error);
        if (status == HB_NO)
            return FAIL(exchange->error, "the input ended early: expected %s", due);
        if (status)
            return status;
    } while (!exchange->line.text[0]);
    long numbers[2] = {0};
    const int found = parse_numbers(exchange->line.text, numbers);
    return found > 0 && numbers[0] == -1 && numbers[found - 1] == -1 ? HB_NO : HB_OK;
}

static hb_status receive_number(Exchange *exchange, const char *due, long least, long most,
                                long *number) {
    const hb_status status = receive(exchange, due);
    if (status)
        return status;
    long numbers[2] = {0};
    if (parse_numbers(exchange->line.text, numbers) != 1 || *numbers < least || *numbers > most)
        return refuse_line(exchange, due);
    *number = *numbers;
    return HB_OK;
}

static hb_status receive_reply(Exchange *exchange) {
    const Rules rules = exchange->player->game->rules;
    char due[64];
    snprintf(due, sizeof due, "a reply such as '%s'", protocol_reply(reply_win(rules), rules).text);
    const hb_status status = receive(exchange, due);
    if (status)
        return status;
    const char *text = exchange->line.text;
    snprintf(exchange->reply, sizeof exchange->reply, "%.*s", MAX_PLACES, text);
    if (rules.replies == REPLIES_PLACES)
        return strspn(text, "byg") == (size_t)rules.length && !text[rules.length]
                   ? HB_OK
                   : refuse_line(exchange, due);
    long numbers[2] = {0};
    if (parse_numbers(text, numbers) != protocol_reply_words(rules))
        return refuse_line(exchange, due);
    if (rules.replies == REPLIES_HITS)
        snprintf(exchange->reply, sizeof exchange->reply, "%ld", numbers[0]);
    else
        snprintf(exchange->reply, sizeof exchange->reply, "%ld %ld", numbers[0], numbers[1]);
    return HB_OK;
}

static bool line_is_reply(const Exchange *exchange, Reply reply) {
    return strcmp(exchange->reply, protocol_reply(reply, exchange->player->game->rules).text) == 0;
}

static hb_status send_move(const Exchange *exchange, const char *mark, const Move *move) {
    fprintf(exchange->out, "%s%s\n", mark, game_code_name(exchange->player->game, move->code).text);
    if (fflush(exchange->out) != 0 || ferror(exchange->out))
        return FAIL(exchange->error, "cannot write to the judge: %s", strerror(errno));
    return HB_OK;
}

static hb_status ask(Exchange *exchange, const char *mark, const Move *move) {
    return send_move(exchange, mark, move) ? HB_ERROR : receive_reply(exchange);
}

static hb_status follow_reply(const Exchange *exchange, const Move **move) {
    for (const Move *next = move_next(*move, NULL); next; next = move_next(*move, next))
        if (line_is_reply(exchange, next->reply)) {
            *move = next;
            return HB_OK;
        }
    return FAIL(exchange->error,
                "line %ld: the reply '%.60s' to %s is impossible: no secret of %s fits the replies "
                "so far",
                exchange->line_number, exchange->line.text,
                game_code_name(exchange->player->game, (*move)->code).text,
                exchange->player->game->name.secrets);
}

static hb_status play_to_the_answer(Exchange *exchange) {
    const Move *move = exchange->player->moves;
    while (!move_is_last(move)) {
        hb_status status = ask(exchange, "? ", move);
        status = status ? status : follow_reply(exchange, &move);
        if (status)
            return status;
    }
    long verdict = 0;
    return send_move(exchange, "! ", move)
               ? HB_ERROR
               : receive_number(exchange, "the verdict, 0 or -1", 0, 0, &verdict);
}

static hb_status play_cases(Exchange *exchange) {
    const int most = protocol_most_cases(exchange->player->protocol, &exchange->player->game->name);
    char due[64] = "the number of cases";
    if (most < INT_MAX)
        snprintf(due, sizeof due, "the number of cases, 1 to %d", most);
    long cases = 0;
    hb_status status = receive_number(exchange, due, 1, most, &cases);
    for (long played = 0; !status && played < cases; played++)
        status = play_to_the_answer(exchange);
    return status;
}

static hb_status play_to_the_hit(Exchange *exchange) {
    for (const Move *move = exchange->player->moves;;) {
        const hb_status status = ask(exchange, "", move);
        if (status || line_is_reply(exchange, reply_win(exchange->player->game->rules)))
            return status;
        if (follow_reply(exchange, &move))
            return HB_ERROR;
    }
}

hb_status player_play(const Player *player, FILE *input, FILE *out, hb_error *error) {
    if (protocol_check_game(player->protocol, player->game, error))
        return HB_ERROR;
    Exchange exchange = {.player = player, .input = input, .out = out, .error = error};
    const hb_status status =
        protocol_has_answers(player->protocol) ? play_cases(&exchange) : play_to_the_hit(&exchange);
    return status == HB_NO ? HB_OK : status;
}
