"""However a run ends, the same command resumes it and gives the same bytes."""

import random
import resource
import shutil
import signal

from long_runs import BULLS_COWS, ENDLESS, SWEEP, LongRunTest, statistics
from support import DATA, limited, rows, stepped_clock

SAVING = ["--checkpoint", "saved", "--stats"]
SMALL = ["policy", "--game", "mastermind", "--strategy", "optimal-average"]
HEADER, RECORD = 132, 40
RECORD_BY_VERSION = {1: 36, 2: RECORD}


class CheckpointTest(LongRunTest):
    def setUp(self):
        super().setUp()
        self.facts = self.folder / "saved" / "facts"

    def resume(self, command, expected, *options):
        out = f"resumed-{command[0]}"
        done = self.hitblow(*command, *SAVING, *options, "--out", out)
        self.assertEqual(self.output(out), expected)
        return statistics(done)

    def whole_run(self, command):
        """Returns its output, its nodes and its checkpoint, and leaves none."""
        out = f"whole-{command[0]}"
        done = self.hitblow(*command, *SAVING, "--threads", 1, "--out", out)
        saved = self.facts.read_bytes()
        shutil.rmtree(self.facts.parent)
        return self.output(out), int(statistics(done)["nodes"]), saved

    def kill_at(self, command, size, threads):
        process = self.start(*command, *SAVING, "--threads", threads, "--out", "killed")
        self.wait_for_size(process, self.facts, size)
        process.kill()
        process.wait()

    def test_kills_at_random_points(self):
        chance = random.Random(6)
        for command in BULLS_COWS, SWEEP:
            expected, _, saved = self.whole_run(command)
            # This kill is sure to come before the end. With --progress the search reads the clock.
            self.hitblow(*command, *SAVING, "--progress", "--out", "killed", status=-signal.SIGKILL,
                         env=stepped_clock(1, signal.SIGKILL, at=50))
            for point in sorted(chance.uniform(0, 0.7) for _ in range(4)):
                self.kill_at(command, point * len(saved), chance.randint(1, 3))
            self.resume(command, expected)
            shutil.rmtree(self.facts.parent)
            shutil.rmtree(self.folder / "killed", ignore_errors=True)
            (self.folder / "killed").unlink(missing_ok=True)

    def test_a_run_killed_at_80_percent_keeps_its_work(self):
        expected, nodes, saved = self.whole_run(BULLS_COWS)
        size = len(saved) * 8 // 10
        self.kill_at(BULLS_COWS, size, 1)
        # Whatever it saved while the signal was on its way would flatter it.
        self.facts.write_bytes(self.facts.read_bytes()[:size])
        self.assertLess(int(self.resume(BULLS_COWS, expected, "--threads", 1)["nodes"]),
                        0.7 * nodes)

    def test_damage_is_skipped(self):
        expected, _, saved = self.whole_run(SMALL)
        records = (len(saved) - HEADER) // RECORD
        damaged = bytearray(saved[:-7])
        chance = random.Random(7)
        victims = chance.sample(range(records - 1), records // 3)
        for record in victims:
            damaged[HEADER + record * RECORD + chance.randrange(RECORD)] ^= 1 << chance.randrange(8)
        self.facts.parent.mkdir()
        self.facts.write_bytes(damaged)
        intact = records - 1 - len(victims)
        self.assertEqual(int(self.resume(SMALL, expected)["resumed"]), intact)
        self.assertGreater(int(self.resume(SMALL, expected)["resumed"]), intact)

    def test_a_damaged_start_is_refused_and_left_alone(self):
        self.hitblow(*SMALL, *SAVING)
        saved = self.facts.read_bytes()
        for damaged in saved[:50], b"", saved[:20] + bytes([saved[20] ^ 1]) + saved[21:]:
            self.facts.write_bytes(damaged)
            self.assertIn("damaged", self.hitblow(*SMALL, *SAVING, status=2).stderr)
            self.assertEqual(self.facts.read_bytes(), damaged)

    def test_a_full_disk(self):
        expected = self.reference(BULLS_COWS)
        done = self.hitblow(*BULLS_COWS, *SAVING, status=2,
                            preexec_fn=limited(resource.RLIMIT_FSIZE, 10000))
        self.assertIn("cannot write the checkpoint in saved", done.stderr)
        self.assertEqual(done.stdout, "")
        self.assertGreater(int(self.resume(BULLS_COWS, expected)["resumed"]), 0)

    def test_another_game_is_refused(self):
        self.hitblow(*SMALL, *SAVING)
        saved = self.facts.read_bytes()
        for change in ["--symbols", 5], ["--goal", "identify"], ["--guesses", "possible"]:
            done = self.hitblow(*SMALL, *change, *SAVING, status=2)
            self.assertIn("another game (mastermind-4x6, guesses all, goal hit)", done.stderr)
        self.assertEqual(self.facts.read_bytes(), saved)

    def test_another_question_about_the_game_may_share_it(self):
        self.hitblow(*SMALL, *SAVING)
        worst = ["policy", "--game", "mastermind"]
        self.resume(worst, self.reference(worst))

    def test_in_use_and_interrupted(self):
        for interrupt in signal.SIGINT, signal.SIGTERM:
            process = self.start(*ENDLESS, *SAVING, "--threads", 1)
            self.wait_for_size(process, self.facts, HEADER + RECORD)
            self.assertIn("in use", self.hitblow(*ENDLESS, *SAVING, status=2).stderr)
            process.send_signal(interrupt)
            self.assertEqual(process.wait(), -interrupt)
            self.assertIn("the same command resumes", process.stderr.read())
            shutil.rmtree(self.facts.parent)

    def test_other_weights_or_rules_are_another_game(self):
        def command(weight):
            self.write("list.csv", f"code,weight\n123,1\n231,1\n312,{weight}\n")
            return ["policy", "--secrets", "list.csv", "--weights", "list.csv", *SAVING]

        self.hitblow(*command(2))
        self.assertIn("another game", self.hitblow(*command(3), status=2).stderr)
        self.assertIn("another game",
                      self.hitblow(*command(2), "--replies", "hits", status=2).stderr)

    def test_every_format_still_opens_whole(self):
        fresh = statistics(self.hitblow(*SMALL, "--stats", "--threads", 1))
        for version, record in RECORD_BY_VERSION.items():
            shutil.copytree(DATA / f"checkpoint-{version}", self.facts.parent)
            records = (self.facts.stat().st_size - HEADER) // record
            done = self.hitblow(*SMALL, *SAVING, "--threads", 1)
            self.assertEqual(rows(done.stdout)[0]["total"], "5625")
            self.assertEqual(int(statistics(done)["resumed"]), records)
            # The keys still name the same sets.
            self.assertLess(int(statistics(done)["nodes"]), int(fresh["nodes"]) / 2)
            shutil.rmtree(self.facts.parent)

    def test_a_saved_policy_still_opens(self):
        self.facts.parent.mkdir()
        saved = shutil.copy(DATA / "checkpoint-2" / "policies", self.facts.parent)
        hasty = [*SMALL, *SAVING, "--time-limit", 1e-6]
        self.assertEqual(rows(self.hitblow(*hasty, status=3).stdout)[0]["total"], "5625")
        self.write(saved, "hitblow policies 3\n")
        self.assertIn("needs a newer hitblow", self.hitblow(*hasty, status=2).stderr)
