"""For a problem's setter: generated source, and what a limit on queries lets through."""

from __future__ import annotations

import ctypes
import operator
from ctypes import POINTER, c_char_p, c_double, c_int
from dataclasses import dataclass
from typing import Any, Callable, Sequence

from ._library import Error, Handle, create, encode, listed, slow, structure, text_of, view

ProblemOptions = structure(protocol=c_char_p, language=c_char_p, max_queries=c_int,
                           timeout=c_double)
LimitResult = structure(count=c_int, secrets=POINTER(c_char_p), over_limit=POINTER(c_int))


@dataclass(frozen=True)
class Limit:
    """What `hitblow compare --limit` finds."""

    over_limit: list[int]  # for each policy, the number of secrets that take it more queries
    secrets: list[str]  # a few that between them fail each policy that has any


def count(value: int | None, what: str, least: int = 1) -> int:
    """0 for None. ctypes would cut a larger number short without a word."""
    if value is not None and not least <= operator.index(value) < 2**31:
        raise Error(f"{what} must be from {least} to {2**31 - 1}, not {value}")
    return operator.index(value or 0)


def source(function: Callable[..., int], subject: Handle, protocol: str | None, language: str,
           max_queries: int | None, timeout: float | None = None) -> str:
    options = ProblemOptions(None if protocol is None else encode(protocol, "protocol"),
                             encode(language, "language"), count(max_queries, "max_queries"),
                             timeout or 0)
    return text_of(create(function, subject, ctypes.byref(options)))


def limit_of(policies: Sequence[Handle], limit: int) -> Limit:
    handles: Any = (ctypes.c_void_p * (len(policies) + 1))(*policies)
    result = create(slow.hb_policies_limit, handles, count(limit, "limit", 0))
    found = view(result, LimitResult)
    return Limit(found.over_limit[:len(policies)], listed(found.secrets))
