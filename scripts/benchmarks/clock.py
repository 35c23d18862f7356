"""What a search has when its time is up."""

from .games import AS_WORDLE, AVERAGE, NERDLE, PRIMEL, optimum, sized
from .runner import Bench, print_table

TIME_LIMITS = {"mastermind-5x6": (optimum("mastermind", 5, 6), (1, 5, 20)),
               "mastermind-5x8": (optimum("mastermind", 5, 8), (10, 30))}
# Unlike games, and the widths to try on each.
LADDERS = {"dates": ([*AVERAGE, "--game=dates"], (16, 64)),
           "mastermind-5x7": (optimum("mastermind", 5, 7), (4, 16)),
           "bulls-cows-5x9": (optimum("bulls-cows", 5, 9), (4, 16)),
           "Primel": ([*AVERAGE, *PRIMEL], (4, 8))}
FIRST_SECOND = {
    **{f"mastermind-{length}x{symbols}{rule}":
       [*sized("mastermind", length, symbols), *rule.split()]
       for length, symbols, rule in (
           (5, 8, ""), (6, 6, ""), (4, 16, ""), (8, 4, ""), (16, 2, ""), (3, 40, ""),
           (5, 8, " --replies hits"), (5, 8, " --goal identify"), (5, 8, " --first 00000"),
           (5, 8, " --guesses possible"), (4, 16, " --replies places --hard"))},
    "bulls-cows-5x10": sized("bulls-cows", 5, 10),
    "Nerdle": NERDLE,
    "8,000 invented words": ["--secrets=invented", *AS_WORDLE],
    "the same, weighted": ["--secrets=invented", "--weights=invented-weights", *AS_WORDLE]}


def anytime(bench: Bench) -> None:
    def row(game: str, seconds: int) -> list[str]:
        timing = bench.once(bench.command([*TIME_LIMITS[game][0], f"--time-limit={seconds}"]))
        total, bound = (int(timing.row()[name]) for name in ("total", "lower_bound"))
        return [game, str(seconds), str(total), str(bound),
                f"{1 - bound / total:.2%}", f"{timing.mebibytes:.0f}"]
    print_table(["Game", "Seconds", "Total", "Lower bound", "Gap", "MiB"],
                (row(game, limit) for game in bench.chosen(TIME_LIMITS)
                 for limit in TIME_LIMITS[game][1]))


def ladder(bench: Bench) -> None:
    def row(name: str, width: int) -> list[str]:
        command = bench.command(LADDERS[name][0])
        fixed = bench.once([*command, f"--width={width}"])
        timed = bench.once([*command, f"--time-limit={fixed.seconds:.2f}"])
        return [name, str(width), f"{fixed.seconds:.2f}", fixed.total(), timed.total(),
                f"{int(timed.total()) / int(fixed.total()) - 1:+.2%}"]
    print_table(["Game", "Width", "Seconds", "Total", "Total with that time limit", "Behind"],
                (row(name, width) for name in bench.chosen(LADDERS) for width in LADDERS[name][1]))


def first_second(bench: Bench) -> None:
    games = dict(FIRST_SECOND)
    if bench.options.words:
        games["Wordle, every guess a secret"] = [f"--secrets={bench.options.words[1]}", *AS_WORDLE]

    def row(name: str) -> list[str]:
        job = ["policy", *games[name]]
        full = bench.once(bench.command([*job, "--strategy=entropy"])).row()
        cells = [name, full["worst"]]
        for threads in bench.options.threads, 1:
            found = bench.once(bench.command([*job, "--time-limit=0.5"], threads)).row()
            cells += [f"{int(found['total']) / int(full['total']):.3f}x", found["worst"]]
        return cells
    print_table(["Game", "`entropy`'s worst", "Total / `entropy`'s", "Worst",
                 "The same on one thread", "Worst"], map(row, bench.chosen(games)))
