"""A real pseudo-terminal, for the tests of dialogues."""

import os
import pty
import re
import select
import subprocess

from rules import reply, score
from support import stepped_clock

# The first is a status line that is restated above the prompt.
ESCAPES = re.compile(r"\x1b7.*?\x1b8|\x1b\[[0-9;?]*[A-Za-z]|\r")
COLOUR = re.compile(r"\x1b\[[0-9;]+m")


class Terminal:
    """A person at a terminal, who types only at a prompt."""

    def __init__(self, command, **environment):
        self.ours, theirs = pty.openpty()
        environment = {**os.environ, **stepped_clock(), "TERM": "xterm", "NO_COLOR": "",
                       **environment}
        self.process = subprocess.Popen(map(str, command), stdin=theirs, stdout=theirs,
                                        stderr=theirs, env=environment)
        os.close(theirs)
        self.raw = ""
        self.typed_at = 0
        self.steps = []
        self.screen = self.read()

    def read(self):
        """What is written up to the next prompt, which a signal may repeat, or to the end."""
        raw = ""
        while not re.search(r"\n([a-z, ]+> )+$", ESCAPES.sub("", raw)):
            if not select.select([self.ours], [], [], 60)[0]:
                raise AssertionError(f"no prompt came after: {raw}")
            try:
                raw += os.read(self.ours, 4096).decode()
            except OSError:
                break
        self.raw += raw
        return ESCAPES.sub("", raw)

    def type(self, text):
        self.typed_at = len(self.raw)
        os.write(self.ours, f"{text}\n".encode())
        self.screen = self.read()
        return self.screen

    def wait_for(self, status):
        """Types nothing until the line above the prompt says this."""
        while not re.search(status, self.raw[self.typed_at:]):
            if not select.select([self.ours], [], [], 60)[0]:
                raise AssertionError(f"{status} never came after: {self.raw}")
            self.raw += os.read(self.ours, 4096).decode()

    def guess(self):
        found = re.search(r"Guess \d+: (\w+)", self.screen)
        return found and found[1]

    def answer(self, secret):
        """Replies truly for as long as guesses come. Returns the screen after them."""
        while guess := self.guess():
            self.steps.append((guess, score(guess, secret), self.screen))
            self.type(reply(guess, secret))
        return self.screen

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.ours)
