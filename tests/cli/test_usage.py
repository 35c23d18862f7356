"""Help, and what happens to a command line that is wrong."""

import os
import re
import subprocess

from support import HITBLOW, ROOT, CommandTest, build_setting

COMMANDS = re.findall(r'\{"([a-z]+)", command_', (ROOT / "src/cli/main.c").read_text())

MISTAKES = [
    ("", "Commands:"),
    ("analyse", "did you mean 'analyze'"),
    ("frobnicate", "unknown command 'frobnicate'"),
    ("--colour", "--colour"),
    ("analyze --colour", "--colour"),
    ("analyze birthday", "argument"),
    ("analyze --out", "requires an argument"),
    ("analyze --out=", "empty"),
    ("analyze --first 3517", "--first needs --out"),
    ("analyze --first 3317 --out x", "3317 repeats a symbol"),
    ("analyze --game chess", "unknown game 'chess'"),
    ("analyze --goal win", "unknown goal 'win'"),
    ("analyze --guesses some", "no file 'some'"),
    ("analyze --secrets missing.txt", "missing.txt"),
    ("analyze --symbols 8", "--symbols resizes only"),
    ("analyze --threads 0", "--threads"),
    ("analyze --threads 2x", "--threads"),
    ("analyze --memory lots", "--memory"),
    ("analyze --memory -1G", "--memory"),
    ("analyze --time-limit 0", "--time-limit"),
    ("analyze --time-limit nan", "--time-limit"),
    ("policy --strategy best", "optimal-worst, optimal-average"),
    ("policy --strategy sampled-minimax --goal hit", "only the plain birthday game"),
    ("policy --max-depth 0", "--max-depth"),
    ("policy --first 123", "123"),
    ("policy --first 0123 --first 3517", "--first takes one value"),
    ("policy --guesses all --guesses distinct", "--guesses takes one value"),
    ("policy --guesse all --guesses=all", "--guesses takes one value"),
    ("analyze --threads 1 --threads 2", "--threads takes one value"),
    ("policy --game mastermind --first 1166", "0 to 5"),
    ("policy --game mastermind --day-first", "--day-first"),
    ("policy --format xml", "table or csv"),
    ("rank --after 3517", "GUESS=REPLY"),
    ("rank --after 3517=3H1B", "3H1B"),
    ("rank --top 0", "--top"),
    ("rank --checkpoint -", "takes a folder"),
    ("analyze --out -", "takes a folder"),
    ("compare --by best x", "worst or total"),
    ("verify", "give the policy file"),
    ("verify a b", "'b' is one too many"),
]


class Usage(CommandTest):
    def test_version(self):
        self.assertEqual(self.hitblow("--version").stdout,
                         f"hitblow {build_setting('CMAKE_PROJECT_VERSION')}\n")

    def test_help_has_every_command_and_examples(self):
        overview = self.hitblow("--help").stdout
        for command in COMMANDS:
            self.assertRegex(overview, f"\n  {command} ")
            self.assertRegex(self.hitblow(command, "--help").stdout,
                             f"(?s)Examples?:\n.*hitblow {command}")

    def test_the_manual_has_every_option(self):
        manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
        for command in COMMANDS:
            for option in re.findall(r"\n {6}(--[a-z-]+)", self.hitblow(command, "--help").stdout):
                self.assertTrue(option in manual or option == "--usage", f"{command} {option}")

    def test_a_mistake_is_named_and_nothing_is_written(self):
        for line, cause in MISTAKES:
            with self.subTest(line=line):
                done = self.hitblow(*line.split(), status=2)
                self.assertIn(cause, done.stderr)
                self.assertEqual((done.stdout, os.listdir(self.folder)), ("", []))

    def test_a_full_standard_output_is_an_error(self):
        for arguments in ["--help"], ["policy", "--strategy", "minimax"]:
            with open("/dev/full", "w") as full:
                done = subprocess.run([HITBLOW, *arguments], stdout=full, stderr=subprocess.PIPE,
                                      text=True, check=False)
            self.assertEqual(done.returncode, 2)
            self.assertEqual(done.stderr.count("cannot write to standard output"), 1, done.stderr)
