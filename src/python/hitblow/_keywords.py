"""From keywords to the library's options. Their names and types come from its table."""

from __future__ import annotations

import datetime
import operator
import os
from enum import IntEnum
from typing import Any, Iterable, Mapping, Union

from ._library import Handle, array, call, create, encode, quick, without_null

Path = Union[str, "os.PathLike[str]"]
Type = IntEnum("Type", "UNKNOWN FLAG NUMBER SECONDS SIZE TEXT COLUMN FILE FOLDER "
                       "CODES LIST WEIGHTS", start=0)  # hb_option_type


def is_path(value: object) -> bool:
    return isinstance(value, (str, bytes, os.PathLike))


def encode_path(path: Path) -> bytes:
    return without_null(os.fsencode(path), "the path")


def is_blank(cell: object) -> bool:
    """pandas has NaN, NaT or NA for a blank cell, and none of those equals itself."""
    try:
        return cell is None or bool(cell != cell)
    except TypeError:  # NA is neither true nor false
        return True


def encode_cell(code: object) -> bytes:
    """As a file would have it."""
    if is_blank(code):
        return b""
    if isinstance(code, datetime.date):
        code = f"{code.year:04}-{code.month:02}-{code.day:02}"
    return encode(code, "a code")


def encode_weight(weight: Any) -> bytes:
    return b"" if is_blank(weight) else repr(float(weight)).removesuffix(".0").encode()


def encode_value(name: str, kind: Type, value: Any) -> bytes:
    """As the command line would have it."""
    if kind == Type.FLAG:
        if isinstance(value, str):  # "no" would be true
            raise TypeError(f"{name} must be True or False, not {value!r:.60}")
        return b"yes" if value else b"no"
    if kind == Type.NUMBER or kind in (Type.SIZE, Type.COLUMN) and not isinstance(value, str):
        if not hasattr(value, "__index__"):
            raise TypeError(f"{name} must be a whole number, not {value!r:.60}")
        return b"%d" % operator.index(value)
    if kind == Type.SECONDS:
        return b"%.17g" % min(value, 1e300)  # so that infinity will do
    if kind in (Type.FILE, Type.FOLDER, Type.LIST, Type.WEIGHTS):
        return encode_path(value)
    return encode(value, name)


def encode_list(name: str, kind: Type, values: Iterable[object]) -> tuple[Any, Any]:
    """Its codes, and any weights."""
    if kind == Type.WEIGHTS:
        if not hasattr(values, "items"):  # a pandas.Series is no Mapping
            raise TypeError("weights must be a file, or a dict from each secret to its weight")
        rows = list(values.items())
        return (array([encode_cell(code) for code, _ in rows]),
                array([encode_weight(weight) for _, weight in rows]))
    if kind == Type.CODES:
        return array([encode(code, "a code") for code in values]), None
    if isinstance(values, Mapping) or hasattr(values, "columns"):  # only their keys would be read
        raise TypeError(f"{name} must be a list or one column of codes, not a "
                        f"{type(values).__name__}; any weights go in weights=")
    return array([encode_cell(code) for code in values]), None


def options_for(command: str, keywords: Mapping[str, Any]) -> Handle:
    """`command` is as for hb_options_set. None means the default."""
    options = create(quick.hb_options_create)
    for name, value in keywords.items():
        option = command.encode(), encode(name, "a keyword")
        kind = Type(quick.hb_option_type_of(*option))
        if kind == Type.UNKNOWN:
            raise TypeError(f"unexpected keyword argument {name!r}")
        if value is None:
            continue
        if kind in (Type.CODES, Type.LIST, Type.WEIGHTS) and not is_path(value):
            call(quick.hb_options_set_list, options, *option, *encode_list(name, kind, value))
        else:
            call(quick.hb_options_set, options, *option, encode_value(name, kind, value))
    return options
