#include "play/submission.h"

#include <stdlib.h>
#include <string.h>

#include "format/moves.h"

enum { LONGEST_LABEL = 80 };

static const char BEFORE_TABLE[] =
    "#include <stdio.h>\n"
    "\n"
    "/* The decision tree, in preorder. A number such as 3120823 reads 3 12 0823: the third\n"
    " * move, made after 1 hit and 2 blows, is 0823. */\n";

static const char AFTER_TABLE[] =
    "\n"
    "static long turn(int move) { return MOVES[move] / 1000000; }\n"
    "static long code(int move) { return MOVES[move] % 10000; }\n"
    "\n"
    "/* Returns 0 if no secret gives this reply. */\n"
    "static int next_move(int move, int hits, int blows) {\n"
    "  int next;\n"
    "  for (next = move + 1; turn(next) > turn(move); next++)\n"
    "    if (MOVES[next] / 10000 == 100 * (turn(move) + 1) + 10L * hits + blows) return next;\n"
    "  return 0;\n"
    "}\n"
    "\n";

static const char YUKICODER_MAIN[] = "int main(void) {\n"
                                     "  int cases, hits, blows, verdict;\n"
                                     "  if (scanf(\"%d\", &cases) != 1) return 1;\n"
                                     "  for (; cases > 0; cases--) {\n"
                                     "    int move = 0;\n"
                                     "    /* A move with nothing after it is the answer. */\n"
                                     "    while (turn(move + 1) > turn(move)) {\n"
                                     "      printf(\"? %04ld\\n\", code(move));\n"
                                     "      fflush(stdout);\n"
                                     "      if (scanf(\"%d\", &hits) != 1) return 1;\n"
                                     "      if (hits == -1) return 0;\n"
                                     "      if (scanf(\"%d\", &blows) != 1) return 1;\n"
                                     "      move = next_move(move, hits, blows);\n"
                                     "      if (move == 0) return 1;\n"
                                     "    }\n"
                                     "    printf(\"! %04ld\\n\", code(move));\n"
                                     "    fflush(stdout);\n"
                                     "    if (scanf(\"%d\", &verdict) != 1) return 1;\n"
                                     "    if (verdict == -1) return 0;\n"
                                     "  }\n"
                                     "  return 0;\n"
                                     "}\n";

static const char CODEFORCES_MAIN[] = "int main(void) {\n"
                                      "  int move = 0, hits, blows;\n"
                                      "  do {\n"
                                      "    printf(\"%04ld\\n\", code(move));\n"
                                      "    fflush(stdout);\n"
                                      "    if (scanf(\"%d %d\", &hits, &blows) != 2) return 1;\n"
                                      "    if (hits == 4) return 0;\n"
                                      "    move = next_move(move, hits, blows);\n"
                                      "  } while (move != 0);\n"
                                      "  return 1;\n"
                                      "}\n";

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

hb_status submission_check(const Protocol *protocol, const Policy *policy, hb_error *error) {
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

static void write_heading(FILE *out, const Protocol *protocol, const Summary *summary) {
    fprintf(out, "/* Plays Hit and Blow by the %s protocol. Valid as C99 and as C++.\n *\n",
            protocol->name);
    fputs(" * game:     ", out);
    write_in_comment(out, summary->game.secrets);
    fprintf(out, " (%d secrets)\n * strategy: ", summary->secrets);
    write_in_comment(out, summary->strategy);
    fprintf(out, "\n * queries:  worst %d, total %lld, average %s\n *\n", summary->worst,
            summary->total, average_text(summary->total, summary->secrets).text);
    fputs(" * Written by hitblow embed. */\n", out);
}

hb_status submission_write(const Output *output, const Protocol *protocol, const Policy *policy,
                           hb_error *error) {
    Summary summary;
    if (policy_summarise(policy, MOVE_SYMBOLS, false, &summary, error))
        return HB_ERROR;
    write_heading(output->stream, protocol, &summary);
    summary_clear(&summary);
    Move *moves = moves_create(policy, protocol->goal);
    if (!moves)
        return OUT_OF_MEMORY(error);
    fputs(BEFORE_TABLE, output->stream);
    moves_write(output->stream, "static const long MOVES[]", moves);
    free(moves);
    fputs(AFTER_TABLE, output->stream);
    fputs(protocol == &YUKICODER ? YUKICODER_MAIN : CODEFORCES_MAIN, output->stream);
    return output_flush(output, error);
}
