"""Fuller analyses, and the questions other than the best policy."""

import itertools
import os

from .games import ANALYZE
from .runner import ROOT, Bench, print_table

ANALYSES = {"`--heuristics`": ["--heuristics"], "`--ties`": ["--ties"],
            "`--weights results/births.csv`": [f"--weights={ROOT / 'results' / 'births.csv'}"]}
REVIEWS = (("birthday", "sampled-minimax"), ("birthday", "first-possible"),
           ("bulls-cows", "entropy"), ("bulls-cows", "first-possible"))
QUESTIONS = ("--strategy most-within --within 3",
             "--strategy most-within --within 4 --max-depth 5 --game mastermind",
             "--strategy fixed", "--strategy fixed --game mastermind --goal identify",
             "--strategy fixed --game dates")
# Knuth's rule in Python, which splits every position by each of its secrets, or of its guesses.
POOLS = ("secrets", "guesses")
HEURISTIC = """
import hitblow
def knuth(position):
    secrets = set(position.secrets)
    return min(position.{}, key=lambda guess: (max(map(len, position.split(guess).values())),
                                               guess not in secrets))
print("total:", hitblow.Game("mastermind").policy(knuth).total)
"""


def analyses(bench: Bench) -> None:
    plain, = bench.medians(bench.command(ANALYZE))

    def row(name: str) -> list[str]:
        timing, against = bench.exact([*ANALYZE, *ANALYSES[name]])
        return [name, f"{timing.seconds:.3f}", f"{timing.seconds / plain.seconds:.1f}x", *against]
    print_table(["`analyze` with", "Seconds", "Time / the plain one's", *bench.baseline_columns()],
                map(row, bench.chosen(ANALYSES)))


def follow_ups(bench: Bench) -> None:
    plain, = bench.medians(bench.command(ANALYZE))
    table = bench.scratch / "results" / "all_follow_ups.csv"

    def row(name: str) -> list[str]:
        if name == "the disk aside":
            table.symlink_to(os.devnull)
        classes = ["--classes"] if "--classes" in name else []
        timing = bench.once(bench.command([*ANALYZE, "--all-follow-ups", *classes]))
        size = "" if table.is_symlink() else f"{table.stat().st_size / 1e9:.1f}"
        table.unlink()
        return [name, size, f"{timing.seconds:.1f}", f"{timing.mebibytes:.0f}",
                f"{timing.seconds / plain.seconds:.0f}x"]
    print_table(["`analyze --all-follow-ups`", "GB", "Seconds", "MiB", "Time / `analyze`'s"],
                map(row, bench.chosen(["the disk aside", "whole", "`--classes`"])))


def pairs(bench: Bench) -> None:
    jobs = {"birthday, every class": ["--classes"], "birthday, the best": ["--top=1"]}
    if bench.options.words:
        top = [*bench.word_game(), "--top=1"]
        jobs |= {"Wordle, within 2 s": [*top, "--time-limit=2"], "Wordle, the proof": top}
    plain, = bench.medians(bench.command(ANALYZE))

    def row(name: str) -> list[str]:
        timing = bench.once(bench.command(["rank", "--pairs", *jobs[name]]))
        best = timing.row()
        return [name, f"{best['first']} {best['guess']}", best["total"], f"{timing.seconds:.1f}",
                f"{timing.seconds / plain.seconds:.0f}x"]
    print_table(["`rank --pairs`", "Best pair", "Total", "Seconds", "Time / `analyze`'s"],
                map(row, bench.chosen(jobs)))


def reviews(bench: Bench) -> None:
    def row(game: str, strategy: str) -> list[str]:
        bench.once(bench.command(["policy", f"--game={game}", f"--strategy={strategy}",
                                  "--out=policy.csv"]))
        timing, = bench.medians(bench.command(["review", "policy.csv"]))
        return [game, f"`{strategy}`", f"{timing.seconds:.2f}"]
    print_table(["Game", "Policy", "Seconds"], itertools.starmap(row, REVIEWS))


def questions(bench: Bench) -> None:
    def row(options: str) -> list[str]:
        timing = bench.once(bench.command(["policy", *options.split()]))
        found = timing.row()
        return [f"`{options}`", found.get("found") or found["worst"], found["proven"],
                f"{timing.seconds:.2f}"]
    print_table(["`policy`", "Found, or length", "Proven", "Seconds"],
                map(row, bench.chosen(QUESTIONS)))
    if bench.options.words:
        top = bench.once(bench.command(["rank", *bench.word_game(), "--top=10",
                                        "--strategy=optimal-average"]))
        print(f"\n`rank --top 10` on the words: {top.seconds:.1f} s\n\n{top.text}")


def python(bench: Bench) -> None:
    own, *others = bench.medians(
        bench.command(["policy", "--game=mastermind", "--strategy=minimax"], 1),
        *([bench.options.python, "-c", HEURISTIC.format(pool)] for pool in POOLS))
    print_table(["Splits by each of", "Total", "Seconds", "Time / `minimax`'s"],
                ([f"`position.{pool}`", timing.stat("total"), f"{timing.seconds:.2f}",
                  f"{timing.seconds / own.seconds:.0f}x"] for pool, timing in zip(POOLS, others)))
