"""What the tests of generated programs share: compiling them, and wiring two together."""

import subprocess
import sys

from support import CommandTest, require

WARNINGS = ["-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror"]
C99 = ("cc", "-std=c99")
DIALECTS = [C99, ("c++", "-xc++", "-std=c++98"), ("c++", "-xc++", "-std=c++20")]
PYTHON = [sys.executable, "-I", "-S", "-Werror"]


class ProblemTest(CommandTest):
    def policy(self, *options, strategy="minimax"):
        self.hitblow("policy", "--strategy", strategy, *options, "--out", "policy.csv")
        return self.folder / "policy.csv"

    def program(self, source, *flags, dialect=C99):
        """The command that runs a source file."""
        source = self.folder / source
        if source.suffix == ".py":
            return [*PYTHON, source]
        binary = self.folder / f"{source.stem}.out"
        subprocess.run([require(dialect[0]), *dialect[1:], *WARNINGS, *flags, source, "-o", binary],
                       check=True)
        return [binary]

    def embed(self, source, *arguments):
        self.hitblow("embed", *arguments, "--out", source)
        return self.program(source)

    def interact(self, interactor, program, cases="cases.txt"):
        """The interactor's exit status and last words, as an online judge would get them."""
        pipe = subprocess.PIPE
        with subprocess.Popen(program, stdin=pipe, stdout=pipe, cwd=self.folder) as contestant, \
                subprocess.Popen([*interactor, cases, "queries.txt"], stdin=contestant.stdout,
                                 stdout=contestant.stdin, stderr=pipe, cwd=self.folder,
                                 text=True) as judge:
            contestant.stdin.close()
            contestant.stdout.close()
            try:
                words = judge.communicate(timeout=120)[1]
            finally:
                judge.kill()
                contestant.kill()
        return judge.returncode, words
