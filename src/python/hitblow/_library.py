"""hitblow.h through ctypes. The package carries its own copy of the library."""

from __future__ import annotations

import ctypes
import json
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_longlong, c_size_t, c_void_p
from pathlib import Path
from typing import Any, Callable, Generator

Row = dict[str, Any]


class Error(ValueError):
    """Bad input, a limit passed, or too little memory."""


class Impossible(Error):
    """No policy keeps to max_depth, no secret fits, or a loaded policy is false."""


class Unfinished(Error, TimeoutError):
    """A search was cut short.

    After a ranking, `rows` has those that were valued in time. Each is exact, but a guess that was
    not reached may be better.
    """

    def __init__(self, message: str, rows: list[Row] | None = None) -> None:
        super().__init__(message)
        self.rows = rows or []


ERRORS = {1: Impossible, 2: Error, 3: Unfinished}  # by hb_status
for kind in ERRORS.values():
    kind.__module__ = "hitblow"

Message = ctypes.c_char * 1024  # hb_error


def structure(**members: Any) -> Any:
    """It may leave out the last members of a struct that the library allocates."""
    return type("Structure", (ctypes.Structure,), {"_fields_": list(members.items())})


Description = structure(name=c_char_p, pool=c_char_p, goal=c_char_p, alphabet=c_char_p,
                        length=c_int, symbols=c_int, secrets=c_int, guesses=c_int, weighted=c_bool,
                        reply_count=c_int, replies=POINTER(c_char_p))
CodeList = structure(count=c_int, codes=POINTER(c_char_p), weights=POINTER(c_longlong))
Report = structure(stage=c_char_p, fraction=c_double, steady=c_bool, best=c_longlong,
                   bound=c_longlong)

# Both leave out the context, which C passes last. See `Callback` for why they take one argument.
CHOOSE = ctypes.CFUNCTYPE(c_void_p, c_void_p)
PROGRESS = ctypes.CFUNCTYPE(c_bool, POINTER(Report))

SearchOptions = structure(strategy=c_char_p, first=c_char_p, max_depth=c_int, threads=c_int,
                          memory=c_size_t, time_limit=c_double, width=c_int, checkpoint=c_char_p,
                          start=c_void_p, choose=CHOOSE, progress=PROGRESS)

FILE = str(Path(__file__).with_name("libhitblow.so"))
slow: Any = ctypes.CDLL(FILE)  # these calls release the GIL
quick: Any = ctypes.PyDLL(FILE)  # these keep it, which saves time


class Handle(c_void_p):
    """A result of the library, which it frees. A call fills it in, so none can be lost."""

    _free = quick.hb_free

    def __del__(self) -> None:
        self._free(self)


class GameHandle(Handle):
    _free = quick.hb_game_free


class PolicyHandle(Handle):
    _free = quick.hb_policy_free


class Borrowed(c_void_p):
    """Points into a result. ctypes would turn a plain c_void_p into an int, and pass that on as
    32 bits."""


# Any other function returns an int, or nothing.
quick.hb_version.restype = quick.hb_position_guess.restype = c_char_p
quick.hb_position_secret.restype = c_char_p
quick.hb_position_weight.restype = c_longlong
quick.hb_notes.restype = POINTER(c_char_p)
quick.hb_game_describe.restype = POINTER(Description)
quick.hb_options_for_search.restype = POINTER(SearchOptions)
quick.hb_options_for_game.restype = quick.hb_policy_start.restype = Borrowed
quick.hb_position_after_reply.restype = Borrowed


def decode(text: bytes) -> str:
    """Messages and notes quote files, and may be cut within a character."""
    return text.decode(errors="backslashreplace")


def encode(text: object, what: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"{what} must be a string, not {text!r:.60}")
    return without_null(text.encode(), what)


def without_null(text: bytes, what: str) -> bytes:
    if 0 in text:
        raise Error(f"{what} has a null character: {decode(text)!r:.60}")
    return text


def array(texts: list[bytes]) -> Any:
    """It ends with NULL."""
    return (c_char_p * (len(texts) + 1))(*texts)


def listed(texts: Any) -> list[str]:
    """Of a C array that ends with NULL."""
    found: list[str] = []
    while (text := texts[len(found)]) is not None:
        found.append(decode(text))
    return found


def attempt(function: Callable[..., int], *arguments: object) -> Error | None:
    """Calls a function that takes an hb_error last, and returns its failure."""
    message = Message()
    status = function(*arguments, message)
    return ERRORS[status](decode(message.value)) if status else None


def call(function: Callable[..., int], *arguments: object) -> None:
    message = Message()
    if status := function(*arguments, message):
        raise ERRORS[status](decode(message.value))


def create(function: Callable[..., int], *arguments: object, kind: type[Handle] = Handle) -> Handle:
    """The same, for a function that takes the place for its result before that."""
    result = kind()
    call(function, *arguments, ctypes.byref(result))
    return result


def view(result: Handle, kind: Any) -> Any:
    """The result as that C type. The caller keeps the handle meanwhile."""
    return kind.from_address(result.value)


def text_of(result: Handle) -> str:
    return ctypes.string_at(result).decode(errors="replace")


def table(result: Handle, name: str) -> list[Row]:
    """The rows as the CSV file has them, with numbers as numbers and None for an empty cell."""
    as_json = 1
    text = create(slow.hb_table, result, name.encode(), as_json)
    header, *rows = json.loads(text_of(text))
    return [dict(zip(header, row)) for row in rows]


class Callback:
    """Lets the library call a function of one argument, and keeps any exception in `failures`.

    ctypes drops an exception that leaves a callback. A `try` in the function is not enough, since
    Ctrl-C during a search raises KeyboardInterrupt on entering it, before the `try`. So C calls
    `send` on a generator, which is inside its `try` even as it resumes.
    """

    def __init__(self, kind: Any, function: Callable[[Any], object],
                 failures: list[BaseException]) -> None:
        answers = self._answer(function, failures)
        next(answers)
        self.pointer = kind(answers.send)

    @staticmethod
    def _answer(function: Callable[[Any], object],
                failures: list[BaseException]) -> Generator[object, Any, None]:
        answer = None
        try:
            while True:
                answer = function((yield answer))
        except GeneratorExit:
            raise
        except BaseException as failure:
            failures.append(failure)
        yield None  # as NULL or as false, this cancels the search
