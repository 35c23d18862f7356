"""Past a limit comes a refusal that names it, and never a crash."""

import itertools
import os
import resource
import subprocess
import unittest

from support import SANITIZED, CommandTest, limited, rows

MIB = 1 << 20

needs_cap = unittest.skipIf(SANITIZED, "sanitizers cannot run under a cap on address space")


def codes(count):
    return "".join(f"{number:06}\n" for number in range(count))


class Limits(CommandTest):
    def refused(self, cause, *arguments, **options):
        cap = None if SANITIZED else limited(resource.RLIMIT_AS, 2000 * MIB)
        done = self.hitblow(*arguments, status=2, preexec_fn=cap, **options)
        self.assertRegex(done.stderr, cause)

    def test_sizes_of_presets(self):
        for cause, size in [("1 to 16", "mastermind --length 17"),
                            ("1 to 10", "mastermind --length 11 --symbols 2 --replies places"),
                            ("1 to 255", "mastermind --symbols 256"),
                            ("16,777,216 secrets", "mastermind --length 16 --symbols 255"),
                            ("16,777,216 secrets", "mastermind --symbols 65"),
                            ("16,777,216 guesses", "bulls-cows --length 8 --guesses all")]:
            for command in "analyze", "policy", "rank":
                self.refused(cause, command, "--game", *size.split())
        self.assertEqual(os.listdir(self.folder), [])

    def test_sizes_of_lists(self):
        self.refused("16,777,216 guesses", "policy", "--secrets",
                     self.write("few.txt", "12345678\n87654321\n"), "--guesses", "all")
        self.refused(r"\b16\b", "policy", "--secrets", self.write("long.txt", "1" * 17))
        self.refused("1 KiB", "policy", "--secrets", self.write("wide.txt", "1" * 1025))

    def test_endless_streams(self):
        for line in "0123", "":
            with subprocess.Popen(["yes", line], stdout=subprocess.PIPE) as endless:
                self.refused("64 MiB", "policy", "--secrets", "/dev/stdin", stdin=endless.stdout)
                endless.kill()
        self.refused("/dev/zero", "policy", "--secrets", "/dev/zero")

    def test_games_without_a_policy(self):
        self.refused("0101 cannot be hit", "policy", "--game", "dates", "--goal", "hit",
                     "--guesses", "distinct")
        guesses = self.write("guesses.txt", "".join(
            "".join(code) + "\n" for code in itertools.product("012345", repeat=6)))
        self.refused("no guess separates", "policy", "--secrets",
                     self.write("secrets.txt", codes(65536)), "--guesses", guesses)

    def test_a_game_that_cannot_fit_the_memory_bound(self):
        self.refused("does not fit.* needs at least", "policy", "--game", "bulls-cows",
                     "--memory", "1K")

    @needs_cap
    def test_a_table_that_cannot_fit_the_machine_is_done_without(self):
        done = self.hitblow("policy", "--game", "mastermind", "--symbols", 16, "--strategy",
                            "first-possible", preexec_fn=limited(resource.RLIMIT_AS, 2000 * MIB))
        self.assertEqual(rows(done.stdout)[0]["secrets"], "65536")
        self.hitblow("policy", "--game", "mastermind", "--symbols", 16, "--time-limit", 0.5,
                     status=3, preexec_fn=limited(resource.RLIMIT_AS, 2000 * MIB))

    def test_a_long_list_is_allowed(self):
        done = self.hitblow("policy", "--secrets", self.write("most.txt", codes(70000)),
                            "--strategy", "first-possible")
        self.assertEqual(rows(done.stdout)[0]["secrets"], "70000")

    @needs_cap
    def test_running_out_of_memory_is_a_message(self):
        arguments = ["analyze", "--game", "mastermind", "--length", 3, "--threads", 64]
        outcomes = set()
        for size in [*range(16, 64, 4), 128, 256, 512, 2000]:
            done = self.hitblow(*arguments, status=None,
                                preexec_fn=limited(resource.RLIMIT_AS, size * MIB))
            if done.returncode != 127:  # too little even to load the shared libraries
                outcomes.add(done.returncode)
                self.assertRegex(done.stderr, "hitblow: .*memory" if done.returncode else "^$")
        self.assertEqual(outcomes, {0, 2})
