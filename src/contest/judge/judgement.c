#include "contest/judge/judgement.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *verdict_name(Verdict verdict) {
    static const char *const NAMES[] = {"accepted",      "wrong answer", "too many queries",
                                        "invalid query", "time limit",   "crash"};
    return NAMES[verdict];
}

void judgement_clear(Judgement *judgement) {
    policy_free(judgement->policy);
    free(judgement->decisive.play.steps);
    for (int i = 0; i < judgement->failure_count; i++)
        free(judgement->failures[i].reason);
    free(judgement->failures);
}

static CodeName name_of(const Judgement *judgement, Code code) {
    return code_name(&judgement->policy->game.alphabet, code, judgement->policy->rules.length);
}

/* Whole lines only, and no control character that could work on the terminal. */
static void write_remarks(const Remarks *remarks, FILE *out) {
    const char *end = remarks->bytes + remarks->size;
    const char *cut = remarks->size == sizeof remarks->bytes
                          ? memchr(remarks->bytes, '\n', remarks->size - 1)
                          : NULL;
    fputs("Its standard error ended with:\n  ", out);
    for (const char *at = cut ? cut + 1 : remarks->bytes; at < end; at++)
        if (*at == '\n')
            fputs(at + 1 < end ? "\n  " : "", out);
        else
            fputc(iscntrl((unsigned char)*at) ? ' ' : *at, out);
    fputc('\n', out);
}

void judgement_write_dialogue(const Judgement *judgement, const Protocol *protocol, FILE *out) {
    const Case *shown = &judgement->decisive;
    const Play *play = &shown->play;
    fprintf(out, "The secret was %s", name_of(judgement, play->secret).text);
    if (shown->count > 1)
        fprintf(out, " (case %d of %d)", shown->number, shown->count);
    fputs(play->depth || shown->last_line.text[0] ? ":\n" : ", and no query came.\n", out);
    for (int i = 0; i < play->depth; i++) {
        Step step = play->steps[i];
        fprintf(out, "  program: %s%s\n  judge:   %s\n", protocol_has_answers(protocol) ? "? " : "",
                name_of(judgement, step.guess).text,
                protocol_reply(step.reply, judgement->policy->rules).text);
    }
    if (shown->last_line.text[0])
        fprintf(out, "  program: %.68s\n", shown->last_line.text);
    if (shown->response)
        fprintf(out, "  judge:   %s\n", shown->response);
    if (shown->remarks.size)
        write_remarks(&shown->remarks, out);
}

void judgement_write_failures(const Judgement *judgement, FILE *out) {
    fprintf(out, "%d failure%s in %d secret%s:\n", judgement->failure_count,
            judgement->failure_count == 1 ? "" : "s", judgement->secrets_played,
            judgement->secrets_played == 1 ? "" : "s");
    for (int i = 0; i < judgement->failure_count; i++) {
        const Failure *failure = &judgement->failures[i];
        fprintf(out, "  %s  %s: %s\n",
                failure->secret == NO_CODE ? "at the end"
                                           : name_of(judgement, failure->secret).text,
                verdict_name(failure->verdict), failure->reason);
    }
}
