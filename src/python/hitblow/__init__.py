"""Exact strategies for Hit and Blow, Bulls and Cows, Mastermind and Wordle.

    game = hitblow.Game("mastermind", length=4, symbols=6)
    best = game.policy("optimal-average")
    mine = game.policy(lambda position: position.secrets[0])
    mine.review()

Keywords are named after the command's flags, and codes and replies are strings.
"""

from ._batch import batch
from ._contest import Limit
from ._game import Analysis, Game, Policy, Position, compare, load
from ._library import Error, Impossible, Row, Unfinished, quick as _quick
from ._search import Progress

__version__: str = _quick.hb_version().decode()
__all__ = ["Analysis", "Error", "Game", "Impossible", "Limit", "Policy", "Position", "Progress",
           "Row", "Unfinished", "batch", "compare", "load"]
