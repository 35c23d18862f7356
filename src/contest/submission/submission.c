#include "contest/submission/submission.h"

#include <stdlib.h>
#include <string.h>

#include "files/tables/moves.h"

enum { LONGEST_LABEL = 80 };

#define CANNOT_PLAY(error, protocol, reason, ...)                                                  \
    FAIL(error, "the %s protocol cannot play this policy: " reason, (protocol)->name, __VA_ARGS__)

static hb_status check_digits(const Submission *submission, Code code, hb_error *error) {
    const CodeName name = game_code_name(submission->game, code);
    if (submission->game->rules.length == MOVE_LENGTH && strlen(name.text) == MOVE_LENGTH &&
        strspn(name.text, "0123456789") == MOVE_LENGTH)
        return HB_OK;
    return CANNOT_PLAY(error, submission->protocol, "%s is not a code of four digits", name.text);
}

static hb_status check_play(const Submission *submission, const Play *play, hb_error *error) {
    const Protocol *protocol = submission->protocol;
    if (check_digits(submission, play->secret, error))
        return HB_ERROR;
    for (int i = 0; i < play->depth; i++) {
        Code guess = play->steps[i].guess;
        if (check_digits(submission, guess, error))
            return HB_ERROR;
        if (!protocol->repeats_allowed && code_has_repeat(guess, MOVE_LENGTH))
            return CANNOT_PLAY(error, protocol, "the guess %s repeats a digit",
                               game_code_name(submission->game, guess).text);
    }
    if (play->depth > protocol->max_queries)
        return CANNOT_PLAY(error, protocol, "the secret %s takes %d queries, and the limit is %d",
                           game_code_name(submission->game, play->secret).text, play->depth,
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
        if (check_play(submission, &policy->plays[i], error))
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
            summary->total, average_text(summary->total, summary->weight).text, lead);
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
