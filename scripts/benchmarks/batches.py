"""What `hitblow batch` costs beyond its searches."""

import csv
import shutil
import statistics

from .runner import DONE, Bench, Timing, print_table

# A thousand distinct jobs each. The searches take about 1 ms, and the heuristics far less.
TINY_BATCHES = {
    "exact searches": ["--game=mastermind", "--length=3", "--symbols=5-8", "--goal=hit,identify",
                       "--strategy=optimal-average",
                       "--first=" + ",".join(f"{code // 25}{code // 5 % 5}{code % 5}"
                                             for code in range(125))],
    "`random-possible` on Mastermind 4x6": ["--game=mastermind", "--strategy=random-possible",
                                            "--seed=1-1000"]}
SWEEP_NAME = "a batch of 240 jobs"
SWEEP = ["--game=mastermind,bulls-cows", "--length=3,4", "--symbols=4-8",
         "--guesses=all,possible", "--replies=counts,places",
         "--strategy=optimal-average,optimal-worst,entropy"]
MIXED_NAME = "a batch of 200 mixed jobs"
MIXED = ["--game=mastermind,bulls-cows", "--length=3,4", "--symbols=5-9", "--guesses=all,possible",
         "--strategy=optimal-average,optimal-worst,minimax,entropy,most-parts"]


def time_batch(bench: Bench, grid: list[str], threads: int, *launcher: str) -> Timing:
    """From an empty folder, since a batch would resume."""
    shutil.rmtree(bench.scratch / "batch", ignore_errors=True)
    return bench.once([*launcher, str(bench.options.hitblow), "batch", *grid, "--out=batch",
                       f"--threads={threads}"], [DONE])


def batches(bench: Bench) -> None:
    def measure(name: str) -> tuple[float, float, float, int]:
        seconds = time_batch(bench, TINY_BATCHES[name], 1).seconds
        rows = list(csv.DictReader((bench.scratch / "batch/batch.csv").read_text().splitlines()))
        searching = sum(float(job["seconds"]) for job in rows)
        return seconds / searching, seconds, searching, len(rows)

    def row(name: str) -> list[str]:
        ratio, seconds, searching, jobs = statistics.median_low(
            measure(name) for _ in range(bench.options.runs))
        return [name, str(jobs), f"{searching:.2f}", f"{seconds:.2f}", f"{ratio:.2f}x"]
    print_table(["Batch", "Jobs", "Their searches, s", "The whole command, s", "Ratio"],
                map(row, bench.chosen(TINY_BATCHES)))
