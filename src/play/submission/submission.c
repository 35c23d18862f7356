#include "play/submission/submission.h"

#include <stdlib.h>
#include <string.h>

#include "format/moves.h"

enum { LONGEST_LABEL = 80 };

#define CANNOT_PLAY(error, protocol, reason, ...)                                                  \
    FAIL(error, "the %s protocol cannot play this policy: " reason, (protocol)->name, __VA_ARGS__)

static hb_status check_digits(const Protocol *protocol, Code code, int length, hb_error *error) {
    bool digits = length == MOVE_LENGTH;
    for (int place = 0; place < length; place++)
        digits &= code_symbol(code, place) < MOVE_SYMBOLS;
    return digits ? HB_OK
                  : CANNOT_PLAY(error, protocol, "%s is not a code of four digits",
                                code_text(code, length).text);
}

static hb_status check_play(const Protocol *protocol, const Play *play, int length,
                            hb_error *error) {
    if (check_digits(protocol, play->secret, length, error))
        return HB_ERROR;
    for (int i = 0; i < play->depth; i++) {
        Code guess = play->steps[i].guess;
        if (check_digits(protocol, guess, length, error))
            return HB_ERROR;
        if (!protocol->repeats_allowed && code_has_repeat(guess, length))
            return CANNOT_PLAY(error, protocol, "the guess %s repeats a digit",
                               code_text(guess, length).text);
    }
    if (play->depth > protocol->max_queries)
        return CANNOT_PLAY(error, protocol, "the secret %s takes %d queries, and the limit is %d",
                           code_text(play->secret, length).text, play->depth,
                           protocol->max_queries);
    return HB_OK;
}

hb_status submission_check(const Submission *submission, hb_error *error) {
    const Protocol *protocol = submission->protocol;
    const Policy *policy = submission->policy;
    if (protocol_check_game(protocol, submission->game, error))
        return HB_ERROR;
    if (protocol->goal == GOAL_HIT && policy->game.goal != GOAL_HIT)
        return CANNOT_PLAY(error, protocol, "its goal is %s, but the game goes on to the hit",
                           goal_name(policy->game.goal));
    for (int i = 0; i < policy->count; i++)
        if (check_play(protocol, &policy->plays[i], policy->rules.length, error))
            return HB_ERROR;
    return HB_OK;
}

/* Escapes whatever could end the comment, open another, join lines or form a trigraph. */
static void write_in_comment(FILE *out, const char *text) {
    for (const char *at = text; *at && at < text + LONGEST_LABEL; at++)
        if (*at >= ' ' && *at <= '~' && !strchr("*?\\", *at))
            fputc(*at, out);
        else
            fprintf(out, "\\x%02x", (unsigned char)*at);
}

/* No label stands in the first two lines, where Python looks for the name of an encoding. */
static void write_heading(FILE *out, const Submission *submission, const Summary *summary) {
    const Language *language = submission->language;
    const char *lead = language->comment[1];
    fprintf(out, "%s Plays Hit and Blow by the %s protocol. %s\n%s\n", language->comment[0],
            submission->protocol->name, language->validity, lead);
    fprintf(out, "%s game:     ", lead);
    write_in_comment(out, summary->game.secrets);
    fprintf(out, " (%d secrets)\n%s strategy: ", summary->secrets, lead);
    write_in_comment(out, summary->strategy);
    fprintf(out, "\n%s queries:  worst %d, total %lld, average %s\n%s\n", lead, summary->worst,
            summary->total, average_text(summary->total, summary->secrets).text, lead);
    fprintf(out, "%s Written by hitblow embed.%s\n", lead, language->comment[2]);
}

hb_status submission_write(const Output *output, const Submission *submission, hb_error *error) {
    const Language *language = submission->language;
    Summary summary;
    if (policy_summarise(submission->policy, MOVE_SYMBOLS, false, &summary, error))
        return HB_ERROR;
    write_heading(output->stream, submission, &summary);
    summary_clear(&summary);
    Move *moves = moves_create(submission->policy, submission->protocol->goal);
    if (!moves)
        return OUT_OF_MEMORY(error);
    fputs(language->before_table, output->stream);
    moves_write(output->stream, moves);
    free(moves);
    fputs(language->after_table, output->stream);
    fputs(submission->protocol == &YUKICODER ? language->yukicoder_main : language->codeforces_main,
          output->stream);
    return output_flush(output, error);
}
