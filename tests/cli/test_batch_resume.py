"""A batch goes on from its folder, keeps only what answers its jobs, and spares other files."""

import fcntl
import shutil
import signal

from batches import MIXED, SMALL, BatchTest
from support import DATA, stepped_clock

HARD = ["--game", "mastermind", "--strategy", "optimal-average", "--threads", 1]


class Resuming(BatchTest):
    def kept(self):
        words = self.done.stderr.partition(" of them from an earlier run")
        return int(words[0].split()[-1]) if words[1] else 0

    def test_the_same_command_and_one_with_more_jobs_in_another_order(self):
        first = self.batch(*SMALL, "--symbols", "3,4")
        self.assertEqual(self.batch(*SMALL, "--symbols", "3,4"), first)  # also their seconds
        more = self.batch(*SMALL, "--symbols", "5,4,3")
        self.assertEqual([row["seconds"] for row in more[:0:-1]], [row["seconds"] for row in first])
        self.assertEqual(self.kept(), 2)
        self.batch(*SMALL, "--symbols", 4)
        self.batch(*SMALL, "--symbols", "3-5")
        self.assertEqual(self.kept(), 3)

    def test_no_row_answers_another_question(self):
        base = [*SMALL, "--symbols", 4]
        for changed in ([], ["--goal", "identify"], ["--guesses", "possible"], ["--consistent"],
                        ["--replies", "places"], ["--replies", "places", "--hard"],
                        ["--alphabet", "rgby"],
                        ["--no-leading-zero"], ["--first", "000"], ["--first", "001"],
                        ["--first", "001", "--then", "222"], ["--max-depth", 5], ["--width", 1],
                        ["--strategy", "most-within", "--within", 2],
                        ["--strategy", "most-within", "--within", 3],
                        ["--strategy", "random-possible"],
                        ["--strategy", "random-possible", "--seed", 1]):
            self.batch(*base, *changed)
            self.assertEqual(self.kept(), 0, changed)

    def test_a_list_counts_by_its_content(self):
        for option, name, before, after in [
                ("--secrets", "list.txt", "012\n123\n230\n", "012\n123\n231\n"),
                ("--exclude", "list.txt", "012\n", "013\n"),
                ("--weights", "list.csv", "code,weight\n0,1\n1,2\n", "code,weight\n0,2\n1,1\n")]:
            game = {"--secrets": [], "--exclude": SMALL,
                    "--weights": ["--game=mastermind", "--length=1", "--symbols=2"]}[option]
            self.batch(*game, option, self.write(name, before))
            self.batch(*game, option, self.write("renamed-" + name, before))
            self.assertEqual(self.kept(), 1)
            self.batch(*game, option, self.write(name, after))
            self.assertEqual(self.kept(), 0)

    def test_an_unfinished_job_goes_on_and_never_gets_worse(self):
        [cut] = self.batch(*HARD, "--time-limit", 0.6, status=3)
        self.assertEqual((cut["status"], cut["proven"], cut["message"]),
                         ("unfinished", "no", "out of time"))
        self.hitblow("verify", f"out/{cut['policy']}")
        shutil.rmtree(self.folder / "out/checkpoints", ignore_errors=True)
        self.assertEqual(self.batch(*HARD, "--time-limit", 0.0001, status=3), [cut])
        self.assertTrue(list(self.folder.glob("out/checkpoints/*/facts")))
        [whole] = self.batch(*HARD, "--time-limit", 1000)
        self.assertEqual((whole["status"], whole["total"], whole["policy"]),
                         ("done", "5625", cut["policy"]))
        self.assertEqual(self.batch(*HARD, "--time-limit", 0.0001), [whole])

    def test_a_signal_at_any_moment_loses_no_finished_row(self):
        sweep = [*SMALL, "--symbols", "4-6", *self.jobs(MIXED), "--threads", 1]
        self.batch(*sweep, out="whole")
        for number in signal.SIGKILL, signal.SIGTERM:
            kept = []
            for moment in 0.004, 0.012, 0.02:
                out = f"{number.name}-{moment}"
                self.hitblow("batch", *sweep, "--out", out, status=-number,
                             env=stepped_clock(signal=number, at=moment))
                records = (self.folder / out / "records").read_text()
                self.batch(*sweep, out=out)
                self.assertEqual(self.results(out), self.results("whole"))
                self.assertEqual(self.kept(), records.count('"done"') + records.count('"imposs'))
                kept.append(self.kept())
            self.assertGreater(kept[-1], kept[0])

    def test_torn_files_are_made_again(self):
        sweep = [*SMALL, "--symbols", "2-5", "--threads", 1]
        table = self.batch(*sweep)
        expected = self.results()
        records, policy = self.folder / "out/records", self.folder / "out" / table[2]["policy"]
        records.write_text(records.read_text().replace('"total":451', '"total":450')[:-20])
        policy.write_bytes(policy.read_bytes()[:100])
        self.batch(*sweep)
        self.assertEqual((self.results(), self.kept()), (expected, 1))
        self.batch(*sweep)
        self.assertEqual(self.kept(), 4)

    def test_a_stored_folder_opens(self):
        shutil.copytree(DATA / "batch-1", self.folder / "out")
        stored = self.table()
        fresh = self.batch("--jobs", DATA / "batch-1/jobs.csv")
        self.assertEqual([{name: row[name] for name in stored[0]} for row in fresh], stored)
        self.assertEqual(self.kept(), len(stored))
        self.hitblow("compare", DATA / "batch-1")

    def test_a_newer_format_is_left_alone(self):
        (self.folder / "out").mkdir()
        records = self.write("out/records", "hitblow batch 2\n")
        self.assertIn("newer", self.hitblow("batch", "--out", "out", status=2).stderr)
        self.assertEqual(records.read_text(), "hitblow batch 2\n")


class UsersFiles(BatchTest):
    def test_a_policy_that_was_edited_stays(self):
        [row] = self.batch(*SMALL)
        original = (self.folder / "out" / row["policy"]).read_text()
        edited = self.write(f"out/{row['policy']}", original + "my remarks\n")
        [again] = self.batch(*SMALL)
        self.assertEqual(edited.read_text(), original + "my remarks\n")
        self.assertEqual((self.folder / "out" / again["policy"]).read_text(), original)

    def test_other_files_of_its_names_stay(self):
        self.batch(*SMALL, out="elsewhere")
        table = (self.folder / "elsewhere/batch.csv").read_text()
        for name, text in ("batch.csv", "game\ndates\n"), ("batch.csv", table), ("records", "LP"):
            path = self.write(name, text)
            self.assertIn("move it", self.hitblow("batch", "--out", ".", status=2).stderr)
            self.assertEqual(path.read_text(), text)
            path.unlink()

    def test_one_batch_at_a_time(self):
        self.batch(*SMALL)
        with (self.folder / "out/records").open() as records:
            fcntl.flock(records, fcntl.LOCK_EX)
            self.batch(*SMALL, status=2)
        self.assertIn("another batch", self.done.stderr)

    def test_a_folder_that_cannot_be_written_ends_it(self):
        (self.folder / "out").mkdir()
        self.write("out/policies", "a file")
        self.assertEqual(self.batch(*SMALL, status=2)[0]["status"], "unfinished")
        self.assertIn("cannot write out/policies/", self.done.stderr)
