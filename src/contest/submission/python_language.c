#include "contest/submission/language.h"

static const char BEFORE_TABLE[] =
    "import sys\n"
    "\n"
    "# The decision tree, in preorder. A number such as 3120823 reads 3 12 0823: the third\n"
    "# move, made after 1 hit and 2 blows, is 0823.\n"
    "MOVES = [";

static const char AFTER_TABLE[] =
    "]\n"
    "WORDS = (word for line in sys.stdin for word in line.split())\n"
    "\n"
    "\n"
    "def first_move() -> tuple:\n"
    "    \"\"\"A move is its code, and the next move for each (hits, blows).\"\"\"\n"
    "    path = []\n"
    "    for number in MOVES:\n"
    "        move = (\"%04d\" % (number % 10000), {})\n"
    "        del path[number // 1000000 - 1:]\n"
    "        if path:\n"
    "            path[-1][1][divmod(number // 10000 % 100, 10)] = move\n"
    "        path.append(move)\n"
    "    return path[0]\n"
    "\n"
    "\n"
    "def receive() -> int:\n"
    "    number = int(next(WORDS))\n"
    "    if number == -1:\n"
    "        sys.exit(0)\n"
    "    return number\n"
    "\n"
    "\n";

static const char YUKICODER_MAIN[] = "opening = first_move()\n"
                                     "for _ in range(receive()):\n"
                                     "    code, after = opening\n"
                                     "    # A move with nothing after it is the answer.\n"
                                     "    while after:\n"
                                     "        print(\"?\", code, flush=True)\n"
                                     "        code, after = after[receive(), receive()]\n"
                                     "    print(\"!\", code, flush=True)\n"
                                     "    receive()\n";

static const char CODEFORCES_MAIN[] = "code, after = first_move()\n"
                                      "while True:\n"
                                      "    print(code, flush=True)\n"
                                      "    reply = receive(), receive()\n"
                                      "    if reply == (4, 0):\n"
                                      "        break\n"
                                      "    code, after = after[reply]\n";

const Language PYTHON_LANGUAGE = {.validity = "Needs Python 3.",
                                  .comment = {"#", "#", ""},
                                  .before_table = BEFORE_TABLE,
                                  .after_table = AFTER_TABLE,
                                  .yukicoder_main = YUKICODER_MAIN,
                                  .codeforces_main = CODEFORCES_MAIN};
