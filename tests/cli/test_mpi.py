"""Several ranks give the bytes that one process does."""

import os
import subprocess

from batches import MIXED, SMALL, BatchTest
from long_runs import BULLS_COWS, ENDLESS, SWEEP, LongRunTest, statistics
from support import (BIRTHS, DATA, HITBLOW, CommandTest, build_setting, rows, skip_without,
                     stepped_clock)

# Open MPI refuses root, and more ranks than cores, unless told.
OPEN_MPI = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
            "OMPI_MCA_rmaps_base_oversubscribe": "1",  # version 4
            "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe"}  # version 5


class OnRanks(CommandTest):
    def setUp(self):
        if build_setting("HITBLOW_MPI") != "ON":
            skip_without("a build with -DHITBLOW_MPI=ON")
        super().setUp()

    def launch(self, ranks, *arguments, status=0, env=None):
        command = [build_setting("MPIEXEC_EXECUTABLE"), "-n", ranks, HITBLOW, *arguments]
        done = subprocess.run(list(map(str, command)), cwd=self.folder, text=True, timeout=300,
                              capture_output=True, env={**os.environ, **OPEN_MPI, **(env or {})},
                              check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done


class MpiTest(OnRanks, LongRunTest):
    def on_ranks(self, ranks, *arguments, **options):
        return self.launch(ranks, *arguments, "--stats", **options)

    def check(self, ranks, command, expected, *options):
        out = f"{command[0]}-{ranks}"
        done = self.on_ranks(ranks, *command, *options, "--out", out)
        # Under another MPI's launcher, each process would be a rank 0 of 1.
        self.assertEqual(statistics(done)["ranks"], str(ranks))
        self.assertEqual(done.stderr.count("ranks:"), 1)
        self.assertNotIn("warning", done.stderr)
        self.assertEqual(self.output(out), expected)
        return statistics(done)

    def test_three_ranks(self):
        for command in BULLS_COWS, SWEEP:
            self.check(3, command, self.reference(command), "--threads", 1)

    def test_other_games_and_searches(self):
        for options in (["--weights", BIRTHS, "--first", 3517],
                        ["--game", "mastermind", "--replies", "places"],
                        ["--game", "bulls-cows", "--symbols", 9, "--width", 4],
                        ["--game", "bulls-cows", "--symbols", 9, "--strategy", "least-worst"]):
            self.check(2, ["policy", *options], self.reference(["policy", *options]))

    def test_ranks_with_threads(self):
        self.check(2, BULLS_COWS, self.reference(BULLS_COWS), "--threads", 2)

    def test_the_ranks_share_the_work(self):
        alone = statistics(self.hitblow("analyze", "--threads", 1, "--stats", "--out", "alone"))
        shared = self.check(3, ["analyze"], self.output("alone"), "--threads", 1)
        self.assertLess(int(shared["nodes"]), 0.8 * int(alone["nodes"]))

    def test_resuming_on_another_number_of_ranks(self):
        expected = self.reference(BULLS_COWS)
        saving = ["--checkpoint", "saved", "--threads", 1]
        self.check(3, BULLS_COWS, expected, *saving)
        facts = self.folder / "saved" / "facts"
        facts.write_bytes(facts.read_bytes()[:facts.stat().st_size // 2])
        self.assertGreater(int(self.check(2, BULLS_COWS, expected, *saving)["resumed"]), 0)

    def test_another_launcher_gets_a_warning(self):
        done = self.hitblow("policy", "--strategy", "minimax", env={"SLURM_STEP_NUM_TASKS": "4"})
        self.assertRegex(done.stderr, "SLURM_STEP_NUM_TASKS is 4.* alone.*--mpi=")

    def test_rank_0_alone_prints(self):
        for command in (["rank", "--after", "3517=0H1B", "--top", 5],
                        ["review", DATA / "tables/mastermind/policy.csv"]):
            self.assertEqual(self.on_ranks(3, *command).stdout, self.hitblow(*command).stdout)

    def test_every_ending_releases_the_other_ranks(self):
        self.assertEqual(self.on_ranks(3, "policy", "--game", "chess", status=2)
                         .stderr.count("chess"), 1)
        self.on_ranks(3, "policy", "--max-depth", 3, status=1)
        done = self.on_ranks(3, *ENDLESS, "--threads", 1, "--time-limit", 1, status=3,
                             env=stepped_clock(1e-5))
        self.assertEqual(rows(done.stdout)[0]["proven"], "no")


class BatchOnRanks(OnRanks, BatchTest):
    def test_ranks_take_whole_jobs(self):
        sweep = [*SMALL, "--symbols", "3-8", *self.jobs(MIXED)]
        self.batch(*sweep, out="alone")
        done = self.launch(3, "batch", *sweep, "--threads", 2, "--out", "out")
        self.assertEqual(self.results(), self.results("alone"))
        self.assertEqual(rows(done.stdout), self.table())

    def test_one_game_is_split_and_one_job_is_shared(self):
        for out, jobs in (("split", ["--weights", BIRTHS, "--first", "3517,0123,0124,1234",
                                     "--then", "5678"]), ("shared", BULLS_COWS[1:])):
            self.batch(*jobs, out=f"{out}-alone")
            self.launch(3, "batch", *jobs, "--threads", 1, "--out", out)
            self.assertEqual(self.results(out), self.results(f"{out}-alone"))

    def test_every_ending_releases_the_other_ranks(self):
        self.launch(3, "batch", "--game", "chess", "--out", "out", status=2)
        endless = ["batch", *ENDLESS[1:], "--goal", "hit,identify", "--threads", 1, "--out", "out"]
        self.launch(2, *endless, "--time-limit", 0.1, status=3, env=stepped_clock())
        self.assertEqual([row["status"] for row in self.table()], ["unfinished"] * 2)
