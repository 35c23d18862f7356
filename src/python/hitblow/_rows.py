"""Rows as the CSV tables have them, with numbers as numbers and None for an empty cell."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

Row = dict[str, Any]
Steps = list[tuple[str, str]]
Plays = list[tuple[str, int, Steps]]  # each secret, its weight, and the queries against it


class Description(NamedTuple):
    """A game, as `_core.describe` gives it."""

    name: str
    pool: str
    goal: str
    alphabet: str
    length: int
    symbols: int
    secrets: int
    guesses: int
    weighted: bool

    def row(self, own: Row) -> Row:
        """With the columns that name the game, and with `weight` only if it has weights."""
        row = {"game": self.name, "guesses": self.pool, "goal": self.goal, **own}
        if not self.weighted:
            row.pop("weight", None)
        if self.alphabet:
            row["alphabet"] = self.alphabet
        return row


@dataclass(frozen=True)
class Analysis:
    """The tables of `hitblow analyze`."""

    first_guesses: list[Row]
    follow_ups: list[Row]
    strategies: list[Row]

    def __repr__(self) -> str:
        best = self.first_guesses[0]
        return (f"<Analysis of {best['game']}: {len(self.first_guesses)} first_guesses, "
                f"{len(self.follow_ups)} follow_ups, {len(self.strategies)} strategies; "
                f"best {best['guess']}, worst {best['worst']}, total {best['total']}>")


def history_text(steps: Steps) -> str:
    return " ".join(f"{guess}={reply}" for guess, reply in steps)


def strategy_row(game: Description, figures: Row, plays: Plays, deepest: int,
                 within: int | None = None) -> Row:
    own = dict(figures)
    found, after = own.pop("found"), own.pop("after")
    if within:
        own.update(within=within, found=found)
    if after:
        own.update(after=after)
    depths = Counter(len(steps) for _, _, steps in plays)
    return game.row(own) | {f"depth_{depth}": depths[depth] for depth in range(deepest + 1)}


def play_rows(game: Description, strategy: str, plays: Plays) -> list[Row]:
    names = [f"{name}_{turn + 1}" for turn in range(max(len(steps) for _, _, steps in plays))
             for name in ("guess", "reply")]
    return [game.row({"strategy": strategy, "secret": secret, "depth": len(steps),
                      "weight": weight})
            | dict.fromkeys(names) | dict(zip(names, (text for step in steps for text in step)))
            for secret, weight, steps in plays]
