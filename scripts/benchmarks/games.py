"""The games and lists that several tables share."""

import datetime
import itertools
import math
import random
from fractions import Fraction
from typing import Callable, Iterable, Iterator

AVERAGE = ["policy", "--strategy=optimal-average"]
ANALYZE = ["analyze", "--force", "--out=results"]
WORDLE_RULES = ["--replies=places", "--goal=hit"]
AS_WORDLE = ["--guesses=secrets", *WORDLE_RULES]
NERDLE = ["--secrets=nerdle", "--alphabet=0-9+-*/=", *AS_WORDLE]
PRIMEL = ["--secrets=primel", *AS_WORDLE]


def sized(game: str, length: int, symbols: int) -> list[str]:
    return [f"--game={game}", f"--length={length}", f"--symbols={symbols}"]


def optimum(game: str, length: int, symbols: int) -> list[str]:
    return [*AVERAGE, *sized(game, length, symbols)]


def primel() -> Iterator[str]:
    return (str(number) for number in range(10000, 100000)
            if all(number % factor for factor in range(2, math.isqrt(number) + 1)))


def sums(size: int) -> Iterator[tuple[str, Fraction, Fraction]]:
    """Each expression of so many characters, with the value of its last term and of the rest."""
    for digits in range(1, min(size, 3) + 1):
        numbers = range(10 ** (digits - 1), 10 ** digits)
        if digits == size:
            yield from ((str(number), Fraction(number), Fraction(0)) for number in numbers)
        for (text, last, rest), number in itertools.product(sums(size - digits - 1), numbers):
            yield f"{text}+{number}", Fraction(number), rest + last
            yield f"{text}-{number}", Fraction(-number), rest + last
            yield f"{text}*{number}", last * number, rest
            yield f"{text}/{number}", last / number, rest


def nerdle() -> Iterator[str]:
    """True equations of eight characters. No number on the left begins with 0."""
    for text, last, rest in itertools.chain(*map(sums, (4, 5, 6))):
        equation = f"{text}={rest + last}"
        if len(equation) == 8 and str(rest + last).isdigit():
            yield equation


def invented_words() -> list[str]:
    """8,000 of four hiragana each, of which a few are common. Many words differ in only one."""
    count = 8000
    chance = random.Random(count)
    letters = [chr(ord("あ") + index) for index in range(70)]
    shares = [1 / (rank + 3) for rank in range(len(letters))]
    words: dict[str, None] = {}
    while len(words) < count:
        words["".join(chance.choices(letters, shares, k=4))] = None
    return list(words)


# A job may name one of these as its file of secrets or weights, and it is then written.
FILES: dict[str, Callable[[], Iterable[str]]] = {
    "primel": primel,
    "nerdle": nerdle,
    "invented": invented_words,
    "invented-weights": lambda: (f"{word},{10 ** 6 // (rank + 10)}"
                                 for rank, word in enumerate(invented_words())),
    "no-leading-zero": lambda: ("".join(code) for code in itertools.permutations("0123456789", 4)
                                if code[0] != "0"),
    "century": lambda: map(str, range(1951, 2051)),
    "years": lambda: map(str, range(1900, 2051)),
    "days": lambda: (f"{datetime.date(2024, 1, 1) + datetime.timedelta(day):%m%d}"
                     for day in range(100)),
    "minutes": lambda: (f"{9 + minute // 60:02}{minute % 60:02}" for minute in range(100)),
    "quarters": lambda: (f"{quarter // 4:02}{quarter % 4 * 15:02}" for quarter in range(96))}
