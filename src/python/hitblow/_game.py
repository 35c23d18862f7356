"""Games, positions and policies, each of which leads to the others."""

from __future__ import annotations

import ctypes
import logging
from dataclasses import dataclass
from typing import Any, Callable, Iterable, Iterator

from ._contest import Limit, count, limit_of, source
from ._keywords import Path, encode_path, options_for
from ._library import (CodeList, Error, GameHandle, Handle, Message, PolicyHandle, Row, Unfinished,
                       call, create, encode, listed, quick, slow, table, text_of, view)
from ._search import search

SECRETS_SHOWN = 6
UNREAD_MESSAGE = Message()


def tell(result: Handle) -> None:
    """Unless the program has set up logging, this goes to standard error, as the command's does."""
    for note in listed(quick.hb_notes(result)):
        logging.getLogger("hitblow").warning("%s", note)


@dataclass(frozen=True)
class Analysis:
    """The tables of `hitblow analyze`."""

    first_guesses: list[Row]
    follow_ups: list[Row]
    strategies: list[Row]
    heuristics: list[Row] | None = None  # if they were asked for

    def __repr__(self) -> str:
        best = self.first_guesses[0]
        return (f"<Analysis of {best['game']}: {len(self.first_guesses)} first_guesses, "
                f"{len(self.follow_ups)} follow_ups, {len(self.strategies)} strategies; "
                f"best {best['guess']}, worst {best['worst']}, total {best['total']}>")


class Game:
    """The secrets, the guesses, the rule for replies and the goal. The default is `birthday`.

    The keywords are the command's game options, such as `length`, `hard` or `skip_unfit`.
    `secrets` and `guesses` are lists of codes, or files; `guesses` may also name a pool, such as
    "all". `weights` is a dict from each secret to a number, or a file.

    Its searches, and those of its positions and policies, share one cache. All of them take
    `threads`, `memory`, `time_limit`, `checkpoint` and `progress`.
    """

    def __init__(self, game: str | None = None, **keywords: Any) -> None:
        options = options_for("game", {"game": game, **keywords})
        self._take(create(slow.hb_game_create, quick.hb_options_for_game(options), kind=GameHandle))

    def _take(self, handle: Handle) -> None:
        self._handle = handle
        self._about = about = quick.hb_game_describe(handle)[0]
        self._reply_names = listed(about.replies)
        self._identity = about.name, about.pool, about.goal, about.alphabet
        self.name: str = about.name.decode()  # as in the column `game`
        self.goal: str = about.goal.decode()
        self.length: int = about.length
        self.symbols: int = about.symbols
        tell(handle)

    @property
    def secrets(self) -> list[str]:
        return self.start().secrets

    @property
    def guesses(self) -> list[str]:
        return self.start().guesses

    @property
    def notes(self) -> list[str]:
        """What was inferred, left out or mended when its lists were read."""
        return listed(quick.hb_notes(self._handle))

    @property
    def reply_names(self) -> list[str]:
        """The reply that each number of `replies()` stands for."""
        return list(self._reply_names)

    def replies(self) -> memoryview:
        """The table of replies, by [secret, guess], which `numpy.asarray` takes without a copy."""
        secrets, guesses = self._about.secrets, self._about.guesses
        row = ctypes.c_ushort * guesses
        replies = bytearray(secrets * ctypes.sizeof(row))
        for secret in range(secrets):
            call(quick.hb_game_replies, self._handle, secret,
                 row.from_buffer(replies, secret * ctypes.sizeof(row)))
        return memoryview(replies).cast("H", (secrets, guesses))

    def start(self) -> Position:
        """The position before the first guess."""
        return Position._of(self, create(quick.hb_game_position, self._handle, None))

    def policy(self, strategy: str | Callable[[Position], str] = "optimal-worst", *,
               name: str | None = None, **keywords: Any) -> Policy:
        """As `hitblow policy`, by a strategy's name or by a function from a position to a guess.

        The keywords are its options, such as `first`, `max_depth` or `certificate`. `name` is what
        the tables call a function. A search that is cut short by `time_limit` or `progress` gives
        the best policy so far, with `proven` False.
        """
        return self.start().policy(strategy, name=name, **keywords)

    def analyze(self, **keywords: Any) -> Analysis:
        """As `hitblow analyze`, with `first`, `classes`, `ties`, `heuristics` and `certificate`."""
        result, _ = search("analyze", self._handle, keywords)
        return Analysis(table(result, "first_guesses"), table(result, "follow_ups"),
                        table(result, "strategies"),
                        table(result, "heuristics") if keywords.get("heuristics") else None)

    def interactor(self, *, protocol: str | None = None, language: str = "c",
                   max_queries: int | None = None, timeout: float | None = None) -> str:
        """As `hitblow embed --interactor`: the source of the judge's side."""
        return source(slow.hb_game_interactor, self._handle, protocol, language, max_queries,
                      timeout)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        about = self._about
        return (f"<Game {self.name}: {about.secrets} secrets, guesses {about.pool.decode()} "
                f"({about.guesses}), goal {self.goal}>")


class Position:
    """A game after some queries. Its length is the number of secrets that are left."""

    # A heuristic makes millions of parts and asks most of them only for their length. So a part
    # starts as its size and its way from the whole, and the library makes it when more is asked.
    __slots__ = "game", "_size", "_held", "_secrets"
    game: Game
    _size: int
    _held: Handle | tuple[Position, bytes, str]
    _secrets: list[str]

    def __init__(self) -> None:
        raise TypeError("a position comes from Game.start, or from another position")

    @staticmethod
    def _of(game: Game, handle: Handle) -> Position:
        position = object.__new__(Position)
        position.game, position._size, position._held = game, quick.hb_position_size(handle), handle
        return position

    def _follow(self, guess: bytes, reply: bytes) -> Handle:
        one_step = (ctypes.c_char_p * 4)(guess, reply)  # and then one of two NULLs
        return create(quick.hb_position_follow, self._handle, one_step)

    @property
    def _handle(self) -> Handle:
        held = self._held
        if isinstance(held, tuple):
            whole, guess, reply = held
            self._held = held = whole._follow(guess, reply.encode())
        return held

    def after(self, guess: str, reply: str) -> Position:
        """The position once that guess has got that reply."""
        return self._of(self.game, self._follow(encode(guess, "a guess"), encode(reply, "a reply")))

    def split(self, guess: str) -> dict[str, Position]:
        """Each reply that the guess can get, with the position after it."""
        game, code = self.game, encode(guess, "a guess")
        names = game._reply_names
        found = (ctypes.c_int * (2 * min(self._size, len(names)) + 2))()
        # A buffer for the message takes time to make, so only a failed call is given its own.
        if quick.hb_position_part_sizes(self._handle, code, found, UNREAD_MESSAGE):
            call(quick.hb_position_part_sizes, self._handle, code, found)
        parts, at, new = {}, 0, object.__new__
        while size := found[at + 1]:
            reply = names[found[at]]
            parts[reply] = part = new(Position)
            part.game, part._size, part._held = game, size, (self, code, reply)
            at += 2
        return parts

    def _codes(self, function: Any) -> list[str]:
        result = create(function, self._handle)
        codes = view(result, CodeList)
        return [code.decode() for code in codes.codes[:codes.count]]

    @property
    def secrets(self) -> list[str]:
        """Those that are still possible, lowest first."""
        if not hasattr(self, "_secrets"):  # a heuristic may ask once for each guess
            self._secrets = self._codes(quick.hb_position_secrets)
        return list(self._secrets)

    @property
    def guesses(self) -> list[str]:
        """Those that are still allowed, lowest first."""
        return self._codes(quick.hb_position_guesses)

    @property
    def weights(self) -> dict[str, int]:
        """Of each secret that is left; 1 in a game without weights."""
        result = create(quick.hb_position_secrets, self._handle)
        return dict(zip(self.secrets, view(result, CodeList).weights[:self._size]))

    @property
    def weight(self) -> int:
        """Of its secrets together; without weights, their number."""
        return int(quick.hb_position_weight(self._handle))

    @property
    def history(self) -> list[tuple[str, str]]:
        """Each guess so far, with its reply."""
        result = create(quick.hb_position_history, self._handle)
        texts = listed(ctypes.cast(result.value or 0, ctypes.POINTER(ctypes.c_char_p)))
        return list(zip(texts[::2], texts[1::2]))

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return quick.hb_position_secret(self._handle) is not None

    def policy(self, strategy: str | Callable[[Position], str] = "optimal-worst", *,
               name: str | None = None, **keywords: Any) -> Policy:
        """As `Game.policy`, for the game from here on."""
        last_guess: list[Any] = []  # which the library reads after `choose` has returned

        def choose(address: int) -> int:
            """The function may keep its position, so it gets a copy."""
            assert callable(strategy)
            copy = create(quick.hb_position_follow, ctypes.c_void_p(address), None)
            guess = encode(strategy(self._of(self.game, copy)), "the function's guess")
            last_guess[:] = [ctypes.create_string_buffer(guess)]
            return ctypes.addressof(last_guess[0])

        if callable(strategy):
            name = name or getattr(strategy, "__name__", "function").strip("<>")
        elif name is not None:
            raise Error("name is only for a function: a strategy has its own")
        result, _ = search("policy", self.game._handle, {"strategy": name or strategy, **keywords},
                           self._handle, choose if callable(strategy) else None)
        return Policy(result, self.game)

    def rank(self, **keywords: Any) -> list[Row]:
        """As `hitblow rank`, with `top`, `guess`, `first`, `then`, `pairs`, `classes`, `strategy`.

        The next guesses, best first, by the queries from here on. A ranking that is cut short
        raises `Unfinished`, which has the rows so far.
        """
        result, failure = search("rank", self._handle, keywords)
        if failure:
            raise Unfinished(str(failure), table(result, "first_guesses"))
        return table(result, "first_guesses")

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[str]:
        return iter(self.secrets)

    def __eq__(self, other: object) -> bool:
        return (isinstance(other, Position) and self.history == other.history
                and self.game == other.game)

    def __hash__(self) -> int:
        return hash(tuple(self.history))

    def __repr__(self) -> str:
        steps = " ".join(f"{guess}={reply}" for guess, reply in self.history)
        where = f"after {steps}" if steps else "at the start"
        shown = " ".join(self.secrets[:SECRETS_SHOWN]) + " ..." * (len(self) > SECRETS_SHOWN)
        return f"<Position of {self.game.name} {where}: {len(self)} left, {shown}>"


class Policy:
    """What to guess at each position, with its figures. `Game.policy` and `load` make one."""

    def __init__(self, handle: Handle, game: Game) -> None:
        self._handle = handle
        self._before = Position._of(
            game, create(quick.hb_position_follow, quick.hb_policy_start(handle), None)).history
        self.game = game
        row = self.row()
        self.strategy: str = row["strategy"]
        self.first_guess: str | None = row["first_guess"]
        self.worst: int = row["worst"]
        self.total: int = row["total"]
        self.weight: int = row.get("weight", row["secrets"])
        self.average: float | None = row["average"]
        self.proven: bool = row["proven"]
        self.lower_bound: int | None = row["lower_bound"]
        self.within: int | None = row.get("within")
        self.found: int | None = row.get("found")

    def depths(self) -> dict[str, int]:
        """The number of queries that each secret takes."""
        return {row["secret"]: row["depth"] for row in self.rows()}

    def row(self) -> Row:
        """Its row of strategies.csv."""
        return table(self._handle, "strategies")[0]

    def rows(self) -> list[Row]:
        """Those of policy.csv: what it plays against each secret."""
        return table(self._handle, "policy")

    def guess(self, position: Position) -> str:
        """What it plays at a position that it reaches."""
        steps = position.history
        at = steps[:len(self._before)] == self._before and quick.hb_policy_start(self._handle)
        for guess, reply in steps[len(self._before):]:
            at = (at and quick.hb_position_guess(at) == guess.encode()
                  and quick.hb_position_after_reply(at, reply.encode()))
        played: bytes | None = quick.hb_position_guess(at) if at else None
        if played is None:
            raise Error(f"the policy has no guess for {position!r}")
        return played.decode()

    def review(self, **keywords: Any) -> list[Row]:
        """As `hitblow review`, with `top`: each position whose guess is not best, worst first."""
        result, _ = search("review", self._handle, keywords)
        return [row | {"history": row["history"] or ""} for row in table(result, "review")]

    def export(self, to: str, *, depth: int | None = None) -> str:
        """As `hitblow export`, to "json", "dot", "lines", "text" or "markdown"."""
        return text_of(create(slow.hb_policy_export, self._handle, encode(to, "to"),
                              count(depth, "depth")))

    def embed(self, *, protocol: str | None = None, language: str = "c",
              max_queries: int | None = None) -> str:
        """As `hitblow embed`: the source of a solver that plays it."""
        return source(slow.hb_policy_embed, self._handle, protocol, language, max_queries)

    def save(self, path: Path, *, force: bool = False) -> None:
        """Writes it as CSV. Without `force`, only an empty file or another policy is replaced."""
        call(slow.hb_policy_save, self._handle, encode_path(path), ctypes.c_bool(force))

    def __repr__(self) -> str:
        row = self.row()
        parts = [f"first guess {self.first_guess}", f"worst {self.worst}", f"total {self.total}"]
        if self.average is not None:
            parts.append(f"average {self.average:.4f}")
        if self.within:
            parts.append(f"found {self.found} within {self.within}")
        parts += [f"{name} {row[name]}" for name in ("after", "max_depth") if row.get(name)]
        parts.append("proven" if self.proven else "not proven")
        return f"<Policy {self.strategy} for {self.game.name}: {', '.join(parts)}>"


def compare(policies: Iterable[Policy], *, limit: int) -> Limit:
    """As `hitblow compare --limit`, for policies with the same secrets, replies and goal."""
    return limit_of([policy._handle for policy in policies], limit)


def load(path: Path, game: Game | str | None = None, **keywords: Any) -> Policy:
    """Reads a policy in any form that the command does, and checks it by replaying it.

    The file names its game, and any keywords of `Game` are laid over that. Given a `Game`, the
    policy is replayed in that one, and valued under its weights.
    """
    if not isinstance(game, Game):
        options, owner = options_for("game", {"game": game, **keywords}), GameHandle()
        handle = create(slow.hb_policy_load, encode_path(path), quick.hb_options_for_game(options),
                        ctypes.byref(owner), kind=PolicyHandle)
        game = Game.__new__(Game)
        game._take(owner)
    elif keywords:
        raise TypeError(f"give a Game or keywords, not both: {', '.join(keywords)}")
    else:
        handle = create(slow.hb_game_load_policy, game._handle, encode_path(path),
                        kind=PolicyHandle)
        tell(handle)
    return Policy(handle, game)
