"""A yukicoder solver that guesses the lowest possible date, with the fault that it is given.

usage: contestant.py [FAULT]
"""

import os
import signal
import sys
import time

from rules import BIRTHDAYS, reply

FAULT = sys.argv[1] if sys.argv[1:] else None
FAULTY_CASE = 3


def send(line):
    ending = {"no-newline": "", "untidy": " \r\n\n"}.get(FAULT, "\n")
    sys.stdout.write(line + ending)
    if FAULT != "no-flush":
        sys.stdout.flush()
    answer = sys.stdin.readline().strip()  # input() would flush
    if answer.startswith("-1"):
        print("told", answer, file=sys.stderr)
        sys.exit(0)
    return answer


def flood(stream, data):
    while True:
        os.write(stream, data * 1000)


def leave_children():
    """One in our group, one in a session of its own and one orphan; all keep our pipes open."""
    for kind in ("plain", "session", "orphan"):
        ready, tell = os.pipe()
        if os.fork() == 0:
            if kind != "plain":
                os.setsid()
            if kind == "orphan" and os.fork() != 0:
                os._exit(0)
            with open("pids", "a", encoding="ascii") as pids:
                print(os.getpid(), file=pids)
            os.write(tell, b".")
            time.sleep(60)
            os._exit(0)
        os.read(ready, 1)


def crash():
    print("last words", file=sys.stderr, flush=True)
    os.kill(os.getpid(), signal.SIGKILL)


MISDEEDS = {
    "wrong": lambda: send("! 1111"),
    "seventh": lambda: [send("? 0123") for _ in range(7)],
    "repeat": lambda: send("? 0012"),
    "short": lambda: send("? 123"),
    "chatter": lambda: send("thinking\x1b[2J"),
    "hang": lambda: time.sleep(60),
    "close-and-hang": lambda: (os.close(1), time.sleep(60)),
    "flood-line": lambda: flood(1, b"x"),
    "flood-queries": lambda: flood(1, b"? 0123\n"),
    "flood-blanks": lambda: flood(1, b"\n"),
    "flood-errors": lambda: flood(2, b"debug\n"),
    "crash": crash,
    "exit-7": lambda: sys.exit(7),
    "exit-0": lambda: sys.exit(0),
    "children": leave_children,
    "children-and-hang": lambda: (leave_children(), open("stuck", "w").close(), time.sleep(60)),
    "children-and-crash": lambda: (leave_children(), crash()),
}

AFTERTHOUGHTS = {
    "linger": lambda: time.sleep(60),
    "postscript": lambda: print("done"),
    "fail-at-exit": lambda: sys.exit(5),
}


def main():
    parts = {(): BIRTHDAYS}
    for case in range(1, int(input()) + 1):
        if case == FAULTY_CASE and FAULT in MISDEEDS:
            MISDEEDS[FAULT]()
        history = ()
        while len(left := parts[history]) > 1:
            answer = send(f"? {left[0]}")
            history += (answer,)
            if history not in parts:
                parts[history] = [date for date in left if reply(left[0], date) == answer]
        send(f"! {left[0]}")
    if FAULT in AFTERTHOUGHTS:
        AFTERTHOUGHTS[FAULT]()


main()
