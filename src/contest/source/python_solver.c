#include "contest/source/language.h"

/* clang-format off */
static const char IMPORTS[] =
    "import sys\n";

static const char TABLE_READER[] =
    "CODE_START = TURN_WIDTH + REPLY_WORDS * WORD_WIDTH\n"
    "WORDS = (word for line in sys.stdin for word in line.split())\n"
    "\n"
    "\n"
    "def first_move() -> tuple:\n"
    "    \"\"\"A move is its code, and the next move for each reply.\"\"\"\n"
    "    path = []\n"
    "    for word in \" \".join(TABLE).split():\n"
    "        move = (word[CODE_START:], {})\n"
    "        del path[int(word[:TURN_WIDTH]) - 1:]\n"
    "        if path:\n"
    "            path[-1][1][word[TURN_WIDTH:CODE_START]] = move\n"
    "        path.append(move)\n"
    "    return path[0]\n"
    "\n"
    "\n"
    "def receive() -> str:\n"
    "    word = next(WORDS)\n"
    "    if word == \"-1\":\n"
    "        sys.exit(0)\n"
    "    return word\n"
    "\n"
    "\n"
    "def receive_reply() -> str:\n"
    "    return \"\".join(receive().zfill(WORD_WIDTH) for _ in range(REPLY_WORDS))\n"
    "\n"
    "\n";

static const char TO_THE_ANSWER[] =
    "opening = first_move()\n"
    "for _ in range(int(receive())):\n"
    "    code, after = opening\n"
    "    # A move with nothing after it is the answer.\n"
    "    while after:\n"
    "        print(\"?\", code, flush=True)\n"
    "        code, after = after[receive_reply()]\n"
    "    print(\"!\", code, flush=True)\n"
    "    receive()\n";

static const char TO_THE_HIT[] =
    "code, after = first_move()\n"
    "while True:\n"
    "    print(code, flush=True)\n"
    "    reply = receive_reply()\n"
    "    if reply == WIN:\n"
    "        break\n"
    "    code, after = after[reply]\n";
/* clang-format on */

const SolverText PYTHON_SOLVER = {IMPORTS, TABLE_READER, TO_THE_ANSWER, TO_THE_HIT};
