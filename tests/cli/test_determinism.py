"""Every output has one right answer, however it was computed."""

import tempfile

from long_runs import BULLS_COWS, SWEEP, LongRunTest, statistics
from support import BIRTHS

SMALLER = ["policy", "--game", "mastermind"]
# Positions searched on one thread. A change that is meant to leave the search alone keeps these.
SIGNATURE = {"--game birthday": 1624,
             "--game mastermind --strategy optimal-average": 401,
             "--game bulls-cows --symbols 8 --no-leading-zero": 2642,
             "--game mastermind --guesses possible": 518,
             "--game mastermind --replies places --goal identify": 39,
             "--game mastermind --width 4": 156,
             "--game mastermind --strategy least-worst": 73,
             "--game mastermind --replies places --hard": 483,
             "--strategy most-within --within 3": 1221,
             "--weights births.csv --guesses secrets": 4273}


class DeterminismTest(LongRunTest):
    def check(self, command, variants):
        expected = self.reference(command)
        for number, (options, env) in enumerate(variants):
            with self.subTest(options=options, env=env):
                out = f"{command[0]}-{number}"
                self.hitblow(*command, *options, "--out", out, env=env)
                self.assertEqual(self.output(out), expected)

    def test_threads(self):
        for command in BULLS_COWS, SWEEP:
            self.check(command, [(["--threads", threads], {}) for threads in (2, 16)])

    def test_kernels(self):
        usable = self.kernels()
        self.assertEqual(usable[0], statistics(self.hitblow(*SMALLER, "--stats"))["kernel"])
        self.assertEqual(usable[-1], "portable")
        for command in SMALLER, SWEEP:
            self.check(command, [([], {"HITBLOW_KERNEL": kernel}) for kernel in usable])

    def test_a_small_cache(self):
        self.check(SMALLER, [(["--memory", "1750K", "--threads", 3], {})])
        self.check(SWEEP, [(["--memory", "420K", "--threads", 3], {})])

    def test_without_a_table_of_the_whole_game(self):
        for command in SMALLER, SWEEP, [*SMALLER, "--width", 3], [*SMALLER, "--replies", "places"]:
            expected = self.hitblow(*command, "--out", "whole", "--force").stdout
            for memory in "300K", "40K":
                done = self.hitblow(*command, "--out", "cut", "--force", "--memory", memory)
                self.assertEqual(done.stdout.replace("cut", "whole"), expected)
                self.assertEqual(self.output("cut"), self.output("whole"))
            for name in "whole", "cut":
                (self.folder / name).rename(tempfile.mkdtemp(dir=self.folder) + "/done")

    def test_a_narrow_search(self):
        self.check([*BULLS_COWS, "--width", 3], [(["--threads", 5], {}),
                                                 (["--memory", "9500K"], {})])

    def test_the_signature_of_the_search(self):
        self.write("births.csv", BIRTHS.read_bytes())
        for kernel in "", "portable":
            nodes = {options: int(statistics(self.hitblow(
                "policy", *options.split(), "--threads", 1, "--stats",
                env={"HITBLOW_KERNEL": kernel}))["nodes"]) for options in SIGNATURE}
            self.assertEqual(nodes, SIGNATURE)

    def test_refusals(self):
        self.assertIn("at least", self.hitblow(*SMALLER, "--memory", "1K", status=2).stderr)
        done = self.hitblow(*SMALLER, env={"HITBLOW_KERNEL": "mmx"}, status=2)
        self.assertIn("HITBLOW_KERNEL", done.stderr)
