"""From the keywords that callers give to the options of hitblow.h."""

import datetime
import os
import re
from typing import Any, Callable, Iterable, Mapping, NamedTuple, SupportsFloat, Union

from ._core import Error

Path = Union[str, "os.PathLike[str]"]
Codes = Union[Path, Iterable[Union[str, datetime.date]]]
Weights = Union[Path, Mapping[str, SupportsFloat]]


class Progress(NamedTuple):
    """What a search tells its `progress` function, which may return False to end it."""

    stage: str
    fraction: float  # from 0 to 1 in a stage
    best: int | None  # the total of the best policy so far
    bound: int | None  # a proven lower bound on that


Listener = Callable[[Progress], object]


def is_path(value: object) -> bool:
    return isinstance(value, (str, bytes, os.PathLike))


def is_blank(cell: object) -> bool:
    """pandas has NaN, NaT or NA for a blank cell, and none of those equals itself."""
    try:
        return cell is None or bool(cell != cell)
    except TypeError:  # NA is neither true nor false
        return True


def as_text(code: object) -> object:
    """As a file would have it."""
    if is_blank(code):
        return ""
    if isinstance(code, datetime.date):
        return f"{code.year:04}-{code.month:02}-{code.day:02}"
    return code


def texts(name: str, codes: Iterable[object]) -> list[object]:
    if isinstance(codes, Mapping) or hasattr(codes, "columns"):  # only their keys would be read
        raise TypeError(f"{name} must be a list or one column of codes, not a "
                        f"{type(codes).__name__}; any weights go in weights=")
    return [as_text(code) for code in codes]


def game_options(keywords: Mapping[str, Any]) -> dict[str, Any]:
    options = dict(keywords)
    secrets, guesses, weights = (options.pop(name, None)
                                 for name in ("secrets", "guesses", "weights"))
    if secrets is None or is_path(secrets):
        options["secrets_file"] = secrets
    else:
        options["secret_list"] = texts("secrets", secrets)
    if guesses is None or is_path(guesses):
        options["guesses"] = guesses
    else:
        options["guess_list"] = texts("guesses", guesses)
    if weights is None or is_path(weights):
        options["weights_file"] = weights
    elif hasattr(weights, "items"):  # a pandas.Series is no Mapping
        rows = list(weights.items())
        options["weights"] = [as_text(code) for code, _ in rows]
        options["decimal_weights"] = ["" if is_blank(weight) else repr(float(weight))
                                      .removesuffix(".0") for _, weight in rows]
    else:
        raise TypeError("weights must be a file, or a dict from each secret to its weight")
    exclude = options.pop("exclude", None)
    if exclude is None or is_path(exclude):
        options["exclude_file"] = exclude
    else:
        options["exclude_list"] = texts("exclude", exclude)
    for name in ("column", "weight_column", "guess_column"):
        if isinstance(options.get(name), int):
            options[name] = str(options[name])
    return options


def size_in_bytes(text: str) -> int:
    size = re.fullmatch(r"(\d+\.?\d*)(?:([KMGT])(?:i?B)?|B?)", text, re.IGNORECASE | re.ASCII)
    if not size:
        raise Error(f"--memory takes a size such as 512M or 4G, not '{text}'")
    return int(float(size[1]) * (1 << 10 * " KMGT".index((size[2] or " ").upper())))


def search_options(*, threads: int | None = None, memory: int | str | None = None,
                   time_limit: float | None = None, checkpoint: Path | None = None,
                   progress: Listener | None = None,
                   ) -> tuple[dict[str, Any], Callable[[str, float, int, int], bool] | None]:
    """Those that every search takes, and the function that it reports to."""
    def report(stage: str, fraction: float, best: int, bound: int) -> bool:
        assert progress is not None
        answer = progress(Progress(stage, fraction, best or None, bound or None))
        return answer is None or bool(answer)

    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {progress!r}")
    options = {"threads": threads, "time_limit": time_limit, "checkpoint": checkpoint,
               "memory": size_in_bytes(memory) if isinstance(memory, str) else memory}
    return options, None if progress is None else report


def one_or_more(codes: str | Iterable[str] | None) -> Iterable[str] | None:
    return [codes] if isinstance(codes, str) else codes
