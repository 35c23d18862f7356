"""Many policies, into one table."""

from __future__ import annotations

import ctypes
import logging
from ctypes import POINTER, c_char_p
from typing import Any, Callable, Iterable, Iterator, Mapping

from ._keywords import Path, Type, encode_path, encode_value, is_blank, is_path
from ._library import (PROGRESS, Handle, Row, array, attempt, encode, listed, quick, slow,
                       structure, table, without_null)
from ._search import Progress, reporter

Setting = structure(name=c_char_p, value=c_char_p)
BatchOptions = structure(out=c_char_p, settings=POINTER(Setting), jobs_file=c_char_p,
                         jobs=POINTER(POINTER(c_char_p)), progress=PROGRESS,
                         context=ctypes.c_void_p)


def type_of(name: str) -> Type:
    word = encode(name, "a keyword")
    return Type(quick.hb_option_type_of(b"game", word) or quick.hb_option_type_of(b"policy", word))


def settings_of(keywords: Mapping[str, Any]) -> Iterator[tuple[bytes, bytes]]:
    """The library takes each value of a list as if the option were given again."""
    for name, given in keywords.items():
        kind = type_of(name)
        if kind == Type.UNKNOWN:
            raise TypeError(f"unexpected keyword argument {name!r}")
        is_list = isinstance(given, Iterable) and not is_path(given)
        if is_list and kind in (Type.LIST, Type.WEIGHTS) and name != "guesses":
            raise TypeError(f"a batch takes {name} from a file")
        values = list(given) if is_list else [] if given is None else [given]
        if is_list and not values and kind != Type.CODES:
            raise ValueError(f"{name} is an empty list, which leaves no jobs")
        for value in values:
            is_range = kind == Type.NUMBER and isinstance(value, str)  # such as "3-7"
            yield name.encode(), encode_value(name, Type.TEXT if is_range else kind, value)


def encode_job_cell(value: Any) -> bytes:
    """As a file of jobs would have it."""
    if isinstance(value, (list, tuple)):
        return b" ".join(map(encode_job_cell, value))
    if is_blank(value):
        return b""
    return encode_path(value) if is_path(value) else without_null(str(value).encode(), "a cell")


def rows_of(jobs: Any) -> list[Any]:
    """The header, and a row for each job."""
    records = list(jobs.to_dict("records") if hasattr(jobs, "columns") else jobs)
    headings = list(dict.fromkeys(name for job in records for name in job.keys())) or ["game"]
    return [array([encode(name, "a heading") for name in headings]),
            *(array([encode_job_cell(job.get(name)) for name in headings]) for job in records)]


def batch(out: Path, jobs: Path | Iterable[Mapping[str, Any]] | None = None, *,
          progress: Callable[[Progress], object] | None = None, **keywords: Any) -> list[Row]:
    """As `hitblow batch`, into the folder `out`. Returns the rows of its batch.csv.

    `jobs` is a file, a list of dicts or a DataFrame. A keyword may be a list or a range, with a job
    for each combination. A job that fails raises nothing: its row has the `status` "error".
    """
    failures: list[BaseException] = []
    callback = reporter(progress, failures)
    settings = list(settings_of(keywords))
    options = BatchOptions(encode_path(out), (Setting * (len(settings) + 1))(*settings),
                           progress=callback.pointer)
    if is_path(jobs):
        options.jobs_file = encode_path(jobs)  # type: ignore[arg-type]
    elif jobs is not None:
        rows = rows_of(jobs)
        options.jobs = (POINTER(c_char_p) * (len(rows) + 1))(*rows)
    result = Handle()
    failure = attempt(slow.hb_batch_run, ctypes.byref(options), ctypes.byref(result))
    if failures:
        raise failures.pop()
    if failure and not result:
        raise failure
    for note in listed(quick.hb_notes(result)):
        logging.getLogger("hitblow").warning("%s", note)
    return table(result, "batch")
