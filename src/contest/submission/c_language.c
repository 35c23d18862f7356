#include "contest/submission/language.h"

static const char BEFORE_TABLE[] =
    "#include <stdio.h>\n"
    "\n"
    "/* The decision tree, in preorder. A number such as 3120823 reads 3 12 0823: the third\n"
    " * move, made after 1 hit and 2 blows, is 0823. */\n"
    "static const long MOVES[] = {";

static const char AFTER_TABLE[] =
    "  0\n"
    "};\n"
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

const Language C_LANGUAGE = {.validity = "Valid as C99 and as C++.",
                             .comment = {"/*", " *", " */"},
                             .before_table = BEFORE_TABLE,
                             .after_table = AFTER_TABLE,
                             .yukicoder_main = YUKICODER_MAIN,
                             .codeforces_main = CODEFORCES_MAIN};
