"""Games, positions and policies, each of which leads to the others."""

from __future__ import annotations

import logging
import operator
import os
from typing import Any, Callable, Iterable, Iterator

from . import _core
from ._keywords import Codes, Path, Weights, game_options, one_or_more, search_options
from ._rows import Analysis, Description, Row, history_text, play_rows, strategy_row

SECRETS_SHOWN = 6


def tell(notes: list[str]) -> None:
    """Unless the program has set up logging, this goes to standard error, as the command's does."""
    for note in notes:
        logging.getLogger("hitblow").warning("%s", note)


class Game:
    """The secrets, the guesses, the rule for replies and the goal. The default is `birthday`.

    `secrets` and `guesses` are lists of codes, or files; `guesses` may also name a pool, such as
    "all". `weights` is a dict from each secret to a number, or a file.

    Its searches, and those of its positions and policies, share one cache. All of them take
    `threads`, `memory`, `time_limit`, `checkpoint` and `progress`.
    """

    def __init__(self, game: str | None = None, *, length: int | None = None,
                 symbols: int | None = None, secrets: Codes | None = None,
                 guesses: Codes | None = None, weights: Weights | None = None,
                 goal: str | None = None, replies: str | None = None, alphabet: str | None = None,
                 hard: bool = False, consistent: bool = False, day_first: bool = False,
                 no_leading_zero: bool = False, column: str | int | None = None,
                 weight_column: str | int | None = None, date_order: str | None = None,
                 no_header: bool = False, skip_unfit: bool = False,
                 guess_column: str | int | None = None, exclude: Codes | None = None) -> None:
        keywords = dict(locals())
        del keywords["self"]
        self._handle = _core.create_game(game_options(keywords))
        tell(self.notes)

    @classmethod
    def _of(cls, handle: _core.GameHandle) -> Game:
        game = cls.__new__(cls)
        game._handle = handle
        return game

    @property
    def _about(self) -> Description:
        return Description(*_core.describe(self._handle))

    @property
    def name(self) -> str:
        """As in the column `game`."""
        return self._about.name

    @property
    def goal(self) -> str:
        return self._about.goal

    @property
    def length(self) -> int:
        return self._about.length

    @property
    def symbols(self) -> int:
        return self._about.symbols

    @property
    def secrets(self) -> list[str]:
        return self.start().secrets

    @property
    def guesses(self) -> list[str]:
        return self.start().guesses

    @property
    def notes(self) -> list[str]:
        """What was inferred, left out or mended when its lists were read."""
        return _core.game_notes(self._handle)

    @property
    def reply_names(self) -> list[str]:
        """The reply that each number of `replies()` stands for."""
        return _core.reply_names(self._handle)

    def replies(self) -> memoryview:
        """The table of replies, by [secret, guess], which `numpy.asarray` takes without a copy."""
        about = self._about
        return memoryview(_core.replies(self._handle)).cast("H", (about.secrets, about.guesses))

    def start(self) -> Position:
        """The position before the first guess."""
        return _core.start(Position, self._handle)

    def policy(self, strategy: str | Callable[[Position], str] = "optimal-worst", *,
               first: str | None = None, then: str | Iterable[str] | None = None,
               max_depth: int | None = None, within: int | None = None, width: int | None = None,
               name: str | None = None, **search: Any) -> Policy:
        """As `hitblow policy`, by a strategy's name or by a function from a position to a guess.

        `name` is what the tables call a function. A search that is cut short by `time_limit` or
        `progress` gives the best policy so far, with `proven` False.
        """
        return self.start().policy(strategy, first=first, then=then, max_depth=max_depth,
                                   within=within, width=width, name=name, **search)

    def analyze(self, *, first: str | Iterable[str] | None = None, **search: Any) -> Analysis:
        """As `hitblow analyze`: every opening with its follow-ups, and every strategy."""
        options, report = search_options(**search)
        options.update(guess=one_or_more(first))
        openings, follow_ups, policies = _core.analyze(self._handle, options, report)
        about = self._about
        deepest = max(figures["worst"] for figures, _ in policies)
        return Analysis([about.row(row) for row in openings],
                        [about.row(row) for rows in follow_ups for row in rows],
                        [strategy_row(about, *policy, deepest) for policy in policies])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._about == other._about

    def __hash__(self) -> int:
        return hash(self._about)

    def __repr__(self) -> str:
        about = self._about
        return (f"<Game {about.name}: {about.secrets} secrets, guesses {about.pool} "
                f"({about.guesses}), goal {about.goal}>")


class Position(_core.Position):
    """A game after some queries. Its length is the number of secrets that are left."""

    __slots__ = ()

    @property
    def game(self) -> Game:
        return Game._of(self._game)

    @property
    def weights(self) -> dict[str, int]:
        """Of each secret that is left; 1 in a game without weights."""
        return dict(zip(self.secrets, self._weights))

    def policy(self, strategy: str | Callable[[Position], str] = "optimal-worst", *,
               first: str | None = None, then: str | Iterable[str] | None = None,
               max_depth: int | None = None, within: int | None = None, width: int | None = None,
               name: str | None = None, **search: Any) -> Policy:
        """As `Game.policy`, for the game from here on."""
        options, report = search_options(**search)
        options.update(first=first, then=one_or_more(then), max_depth=max_depth, within=within,
                       width=width, strategy=strategy)
        choose = strategy if callable(strategy) else None
        if choose is not None:
            options["strategy"] = name or getattr(choose, "__name__", "function").strip("<>")
        elif name is not None:
            raise _core.Error("name is only for a function: a strategy has its own")
        return Policy(_core.find_policy(self, options, report, choose), self, within)

    def rank(self, *, top: int | None = None, guess: str | Iterable[str] | None = None,
             first: str | None = None, then: str | Iterable[str] | None = None,
             strategy: str | None = None, **search: Any) -> list[Row]:
        """As `hitblow rank`: the next guesses, best first, by the queries from here on."""
        options, report = search_options(**search)
        options.update(top=top, guess=one_or_more(guess), first=first, then=one_or_more(then),
                       strategy=strategy)
        about = self.game._about
        return [about.row(row) for row in _core.rank(self, options, report)]

    def __iter__(self) -> Iterator[str]:
        return iter(self.secrets)

    def __eq__(self, other: object) -> bool:
        return (isinstance(other, Position) and self.history == other.history
                and self.game == other.game)

    def __hash__(self) -> int:
        return hash(tuple(self.history))

    def __repr__(self) -> str:
        where = f"after {history_text(self.history)}" if self.history else "at the start"
        shown = " ".join(self.secrets[:SECRETS_SHOWN]) + " ..." * (len(self) > SECRETS_SHOWN)
        return f"<Position of {self.game.name} {where}: {len(self)} left, {shown}>"


class Policy:
    """What to guess at each position, with its figures. `Game.policy` and `load` make one."""

    def __init__(self, handle: _core.PolicyHandle, start: Position,
                 within: int | None = None) -> None:
        self._handle = handle
        self._start = start
        self._figures = figures = _core.figures(handle)
        self.game = start.game
        self.strategy: str = figures["strategy"]
        self.first_guess: str | None = figures["first_guess"]
        self.worst: int = figures["worst"]
        self.total: int = figures["total"]
        self.weight: int = figures["weight"]
        self.average: float | None = figures["average"]
        self.proven: bool = figures["proven"]
        self.lower_bound: int | None = figures["lower_bound"]
        self.within = within
        self.found: int | None = figures["found"] if within else None

    def depths(self) -> dict[str, int]:
        """The number of queries that each secret takes."""
        return {secret: len(steps) for secret, _, steps in self._plays()}

    def row(self) -> Row:
        """Its row of strategies.csv."""
        return strategy_row(self.game._about, self._figures, self._plays(), self.worst, self.within)

    def rows(self) -> list[Row]:
        """Those of policy.csv: what it plays against each secret."""
        return play_rows(self.game._about, self.strategy, self._plays())

    def _plays(self) -> list[tuple[str, int, list[tuple[str, str]]]]:
        before = len(self._start.history)
        return [(secret, weight, steps[before:])
                for secret, weight, steps in _core.plays(self._handle)]

    def guess(self, position: Position) -> str:
        """What it plays at a position that it reaches."""
        before, steps = self._start.history, position.history
        guess = _core.guess_after(self._handle, steps[len(before):])
        if guess is None or steps[:len(before)] != before:
            raise _core.Error(f"the policy has no guess for {position!r}")
        return guess

    def review(self, *, top: int | None = None, **search: Any) -> list[Row]:
        """As `hitblow review`: each position whose guess is not best, largest loss first."""
        if top is not None and operator.index(top) < 1:
            raise _core.Error(f"top must be at least 1, not {top}")
        return [row | {"history": history_text(row["history"])}
                for row in _core.review(self._handle, *search_options(**search))[:top]]

    def save(self, path: Path, *, force: bool = False) -> None:
        """Writes it as CSV. Without `force`, only an empty file or another policy is replaced."""
        _core.save(self._handle, os.fsencode(path), force)

    def __repr__(self) -> str:
        parts = [f"first guess {self.first_guess}", f"worst {self.worst}", f"total {self.total}"]
        if self.average is not None:
            parts.append(f"average {self.average:.4f}")
        if self.within:
            parts.append(f"found {self.found} within {self.within}")
        parts.append("proven" if self.proven else "not proven")
        return f"<Policy {self.strategy} for {self.game.name}: {', '.join(parts)}>"


def load(path: Path, game: Game | str | None = None, **keywords: Any) -> Policy:
    """Reads a policy in any form that the command does, and checks it by replaying it.

    The file names its game, and any keywords of `Game` are laid over that. Given a `Game`, the
    policy is replayed in that one, and valued under its weights.
    """
    if not isinstance(game, Game):
        owner, handle = _core.load(os.fsencode(path), game_options({"game": game, **keywords}))
        game = Game._of(owner)
        tell(game.notes)
    elif keywords:
        raise TypeError(f"give a Game or keywords, not both: {', '.join(keywords)}")
    else:
        handle = _core.load_in(os.fsencode(path), game._handle)
        tell(_core.policy_notes(handle))
    return Policy(handle, game.start())
