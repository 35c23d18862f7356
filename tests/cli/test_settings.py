"""Odd surroundings: launchers, OpenMP's variables, signals, and pipes that never move."""

import os
import signal
import subprocess
import time

from support import HITBLOW, CommandTest, build_setting, rows

QUICK = ["policy", "--game", "mastermind", "--length", "3"]
ENDLESS = ["policy", "--game", "mastermind", "--length", "5", "--symbols", "6"]
LONG_POLICY = [*ENDLESS, "--strategy", "first-possible"]


class Settings(CommandTest):
    def test_lone_copies_under_a_launcher_get_a_warning(self):
        if build_setting("HITBLOW_MPI") == "ON":
            self.skipTest("MPI reads these variables itself")
        for name in "SLURM_STEP_NUM_TASKS", "PMI_SIZE", "OMPI_COMM_WORLD_SIZE":
            self.assertRegex(self.hitblow(*QUICK, env={name: "4"}).stderr,
                             f"warning: {name} is 4.* no MPI")
            self.assertEqual(self.hitblow(*QUICK, env={name: "1"}).stderr, "")

    def test_rank_stops_and_resumes(self):
        rank = ["rank", "--game", "mastermind", "--symbols", 5, "--after", "0011=0H1B"]
        self.hitblow("rank", "--game", "dates", "--time-limit", 0.1, status=3)
        expected = self.hitblow(*rank).stdout
        self.assertGreater(len(rows(expected)), 100)
        for _ in "saves", "resumes":
            self.assertEqual(self.hitblow(*rank, "--checkpoint", "saved").stdout, expected)


class StuckPipes(CommandTest):
    """Without a limit or a signal, each of these would wait for ever."""

    def start(self, *options):
        for name in "no-writer", "no-reader", "silent", "unread", "out/all_follow_ups.csv":
            (self.folder / name).parent.mkdir(exist_ok=True)
            os.mkfifo(self.folder / name)
            if not name.startswith("no-"):
                self.addCleanup(os.close, os.open(self.folder / name, os.O_RDWR))
        commands = [["policy", "--secrets", "no-writer"],
                    ["analyze", "--secrets", "silent"],
                    [*QUICK, "--out", "no-reader"],
                    [*LONG_POLICY, "--out", "unread"],
                    [*LONG_POLICY, "--out", "-"],
                    ["rank", "--after", "3517=1H1B"],
                    ["analyze", *QUICK[1:], "--all-follow-ups", "--out", "out"]]
        runs = []
        for command in commands:
            run = subprocess.Popen([HITBLOW, *command, *options], cwd=self.folder, text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
            self.addCleanup(run.communicate)
            self.addCleanup(run.kill)
            runs.append(run)
        return runs

    def test_a_time_limit_ends_the_wait(self):
        for run in self.start("--time-limit", "0.5"):
            self.assertEqual(run.wait(60), 3, run.args)
            self.assertIn("out of time", run.stderr.read())

    def test_a_signal_ends_the_wait(self):
        runs = self.start()
        time.sleep(0.5)
        for run in runs:
            run.terminate()
        for run in runs:
            self.assertEqual(run.wait(60), -signal.SIGTERM, run.args)
        self.assertEqual(os.listdir(self.folder / "out"), ["all_follow_ups.csv"])
