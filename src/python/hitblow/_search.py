"""The one way in which Python has the library search."""

from __future__ import annotations

import ctypes
from typing import Any, Callable, Mapping, NamedTuple

from ._keywords import options_for
from ._library import (CHOOSE, PROGRESS, Callback, Error, Handle, PolicyHandle, attempt, quick,
                       slow)

FUNCTIONS = {"policy": slow.hb_policy_find, "rank": slow.hb_position_rank,
             "analyze": slow.hb_game_analyze, "review": slow.hb_policy_review}


class Progress(NamedTuple):
    """What a search tells its `progress` function, which may return False to end it."""

    stage: str
    fraction: float  # from 0 to 1 in a stage
    best: int | None  # the total of the best policy so far
    bound: int | None  # a proven lower bound on that


def reporter(progress: Any, failures: list[BaseException]) -> Callback:
    """For the library's `progress`."""
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {progress!r}")

    def goes_on(reports: Any) -> bool:
        """It is called even without `progress`, since only then can Python see Ctrl-C."""
        report = reports[0]
        answer = progress and progress(Progress(report.stage.decode(), report.fraction,
                                                report.best or None, report.bound or None))
        return answer is None or bool(answer)

    return Callback(PROGRESS, goes_on, failures)


def search(command: str, subject: Handle, keywords: Mapping[str, Any], start: Handle | None = None,
           choose: Callable[[int], int] | None = None) -> tuple[Handle, Error | None]:
    """Raises any failure, except that of a search that was cut short but has a result."""
    keywords = dict(keywords)
    failures: list[BaseException] = []
    reports = reporter(keywords.pop("progress", None), failures)
    options = options_for(command, keywords)
    members = quick.hb_options_for_search(options)
    members[0].progress = reports.pointer
    members[0].start = start and start.value
    if choose:
        chooser = Callback(CHOOSE, choose, failures)
        members[0].choose = chooser.pointer
    result = PolicyHandle() if command == "policy" else Handle()
    failure = attempt(FUNCTIONS[command], subject, members, ctypes.byref(result))
    if failure and not result:
        failures.append(failure)
    if failures:
        del failure, failures[1:]  # so that no cycle keeps a game's cache until the next collection
        raise failures.pop()
    return result, failure
