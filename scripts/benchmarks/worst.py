"""The worst case: caps that no policy keeps to, and the least that one does."""

import re
from typing import NamedTuple

from .games import AVERAGE, NERDLE, WORDLE_RULES, sized
from .runner import DONE, NO_POLICY, OUT_OF_TIME, PEER_COLUMNS, Bench, Timing, print_table

LEAST_WORST = ["policy", "--strategy=least-worst"]
HITS = "--replies=hits"
LOOK_ALIKES = (".ills", ".a[rl]es", ".[aeiou]cks", "..lls", ".a.er", ".o.ed")
PEER_JOBS = ("all-words-within-5", "all-words-lants")
# These take minutes, so each runs only if --only gives its whole name.
LONG_JOBS = ("all-words-total", "mastermind-5x8-within-6", "nerdle-total")


class Job(NamedTuple):
    arguments: list[str]
    status: int = DONE
    threads: int = 0
    against_average: bool = False


def word_jobs(bench: Bench) -> dict[str, Job]:
    wordle, guesses = bench.word_game(), bench.options.words[1]
    all_words = [f"--secrets={guesses}", f"--guesses={guesses}", *WORDLE_RULES]
    jobs = {"wordle-within-4": Job([*LEAST_WORST, *wordle, "--max-depth=4"], NO_POLICY)}
    words = guesses.read_text(encoding="utf-8").split()
    for number, pattern in enumerate(LOOK_ALIKES):
        if alike := [word for word in words if re.fullmatch(pattern, word)]:
            bench.write(f"alike-{number}", alike)
            jobs[f"look-alikes `{pattern}`, {len(alike)} words"] = Job(
                [*LEAST_WORST, f"--secrets=alike-{number}", f"--guesses={guesses}", *WORDLE_RULES])
    return jobs | {
        "all-words-within-5": Job([*LEAST_WORST, *all_words, "--max-depth=5"], NO_POLICY, 1),
        "all-words-lants": Job([*LEAST_WORST, *all_words, "--hard", "--first=lants",
                                "--max-depth=6"], NO_POLICY, 1),
        "all-words-within-6": Job([*LEAST_WORST, *all_words, "--max-depth=6"]),
        "all-words-hard-within-6": Job([*LEAST_WORST, *all_words, "--hard", "--max-depth=6"],
                                       NO_POLICY),
        "all-words-total": Job([*AVERAGE, *all_words, "--max-depth=6", "--time-limit=180"],
                               OUT_OF_TIME),
        "wordle-policy": Job(["policy", *wordle], against_average=True),
        "wordle-rank": Job(["rank", "--top=10", *wordle], against_average=True),
        "wordle-hard": Job(["policy", "--hard", *wordle], against_average=True)}


JOBS = {"nerdle": Job([*LEAST_WORST, *NERDLE]),
        "nerdle-total": Job([*AVERAGE, *NERDLE]),
        "mastermind-5x8-within-6": Job([*LEAST_WORST, *sized("mastermind", 5, 8), "--max-depth=6"],
                                       NO_POLICY),
        "birthday-hits": Job([*LEAST_WORST, HITS]),
        "bulls-cows-4x12": Job([*LEAST_WORST, *sized("bulls-cows", 4, 12)]),
        "mastermind-4x12": Job([*LEAST_WORST, *sized("mastermind", 4, 12)]),
        "mastermind-4x6-hits": Job([*LEAST_WORST, "--game=mastermind", HITS]),
        "total-birthday-hits": Job([*AVERAGE, HITS, "--time-limit=15"], OUT_OF_TIME),
        "total-mastermind-4x6-hits": Job([*AVERAGE, "--game=mastermind", HITS])}


def answer(job: Job, timing: Timing) -> str:
    if timing.status == NO_POLICY:
        return "no policy"
    row = timing.row()
    if timing.status == OUT_OF_TIME:
        gap = 1 - int(row["lower_bound"]) / int(row["total"])
        return f"total {row['total']}, bound {row['lower_bound']}, gap {gap:.1%}"
    if job.arguments[:2] == LEAST_WORST:
        return f"worst {row['worst']}"
    return f"worst {row['worst']}, total {row['total']}"


def worst(bench: Bench) -> None:
    jobs = JOBS | (word_jobs(bench) if bench.options.words else {})

    def row(name: str) -> list[str]:
        job = jobs[name]
        timing = bench.once(bench.command(job.arguments, job.threads), [job.status])
        against = ""
        if job.against_average:
            average = bench.once(bench.command([*job.arguments, "--strategy=optimal-average"]),
                                 [DONE])
            against = f"{timing.seconds / average.seconds:.2f}x"
        return [name, answer(job, timing), f"{timing.seconds:.2f}", f"{timing.cpu_seconds:.2f}",
                f"{timing.mebibytes:.0f}", against, *bench.peer_cells(name, timing)]
    print_table(["Job", "Answer", "Seconds", "CPU seconds", "MiB", "Time / `optimal-average`'s",
                 *PEER_COLUMNS],
                (row(name) for name in bench.chosen(jobs)
                 if name not in LONG_JOBS or name in bench.options.only))
