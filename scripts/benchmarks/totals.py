"""Proofs of the least total, which another build or a peer can repeat."""

from typing import Callable

from .games import ANALYZE, AVERAGE, optimum
from .runner import PEER_COLUMNS, Bench, Timing, print_table

JOBS = {"analyze": ANALYZE,
        "mastermind-4x6": optimum("mastermind", 4, 6),
        "mastermind-4x7": optimum("mastermind", 4, 7),
        "bulls-cows-4x9": optimum("bulls-cows", 4, 9),
        "bulls-cows-4x10": optimum("bulls-cows", 4, 10)}
# The last is given as a list, since not every baseline has --no-leading-zero.
HARD_JOBS = {"dates": [*AVERAGE, "--game=dates"],
             "mastermind-4x9": optimum("mastermind", 4, 9),
             "mastermind-5x6": optimum("mastermind", 5, 6),
             "bulls-cows-5x8": optimum("bulls-cows", 5, 8),
             "bulls-cows-4x10-no-leading-zero":
                 [*AVERAGE, "--secrets=no-leading-zero", "--guesses=secrets", "--goal=hit"]}
GROWTH = {f"{game}-4x{symbols}": optimum(game, 4, symbols)
          for game, sizes in (("mastermind", range(5, 10)), ("bulls-cows", range(7, 12)))
          for symbols in sizes}
LISTS = {"years 1951 to 2050": "century", "100 dates from 1 January": "days",
         "100 minutes from 09:00": "minutes", "96 quarter hours": "quarters",
         "years 1900 to 2050": "years"}


def jobs(bench: Bench) -> None:
    def row(name: str) -> list[str]:
        one, many = bench.race(bench.command(JOBS[name], 1), bench.command(JOBS[name]))
        return [name, many.total(), f"{many.seconds:.3f}", f"{many.mebibytes:.0f}",
                *bench.peer_cells(name, many), f"{one.seconds / many.seconds:.2f}x",
                f"{float(one.stat('longest job share')):.2%}", one.stat("nodes")]
    print_table(["Job", "Total", "Seconds", "MiB", *PEER_COLUMNS, "Against one thread",
                 "Longest job", "Nodes"], map(row, bench.chosen(JOBS)))


def print_totals(bench: Bench, named_jobs: dict[str, list[str]], runs: int = 0) -> None:
    def row(name: str) -> list[str]:
        timing, against = bench.exact(named_jobs[name], runs=runs)
        return [name, timing.total(), f"{timing.seconds:.3f}", *against]
    print_table(["Job", "Total", "Seconds", *bench.baseline_columns()],
                map(row, bench.chosen(named_jobs)))


def baseline(bench: Bench) -> None:
    print_totals(bench, JOBS)


def hard(bench: Bench) -> None:
    print_totals(bench, HARD_JOBS)


def growth(bench: Bench) -> None:
    print_totals(bench, GROWTH, runs=1)


def lists(bench: Bench) -> None:
    print_totals(bench, {name: ["policy", f"--secrets={file}"] for name, file in LISTS.items()})


def words(bench: Bench, *rule: str) -> None:
    job = [*AVERAGE, *bench.word_game(), *rule, "--max-depth=6"]
    first, limit = f"--first={bench.options.first}", f"--time-limit={20 if rule else 1}"
    opening = f"`{first}`, one thread"
    measures: dict[str, Callable[[], tuple[Timing, list[str]]]] = {
        opening: lambda: bench.exact([*job, first], threads=1),
        f"`{limit}`": lambda: (bench.once(bench.command([*job, limit])),
                               ["" for _ in bench.baseline_columns()]),
        "the whole proof": lambda: bench.exact(job, runs=1)}

    def row(name: str) -> list[str]:
        timing, against = measures[name]()
        return [name, timing.row()["first_guess"], timing.total(), f"{timing.seconds:.3f}",
                f"{timing.mebibytes:.0f}",
                *bench.peer_cells("first" if name == opening else "", timing), *against]
    print_table(["Job", "Opening", "Total", "Seconds", "MiB", *PEER_COLUMNS,
                 *bench.baseline_columns()], map(row, bench.chosen(measures)))


def hard_mode(bench: Bench) -> None:
    words(bench, "--hard")
