"""Exact strategies for Hit and Blow, Bulls and Cows, Mastermind and Wordle.

    game = hitblow.Game("mastermind", length=4, symbols=6)
    best = game.policy("optimal-average")
    mine = game.policy(lambda position: position.secrets[0])
    mine.review()

Keywords are named after the command's flags, and codes and replies are strings.
"""

from ._core import VERSION, Error, Impossible, Unfinished
from ._game import Game, Policy, Position, load
from ._keywords import Progress
from ._rows import Analysis, Row

__version__ = VERSION
__all__ = ["Analysis", "Error", "Game", "Impossible", "Policy", "Position", "Progress", "Row",
           "Unfinished", "load"]
