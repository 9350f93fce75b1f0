"""Saved games: a question procedure and a situation, played one logged input at a time.

>>> game = Game.start(load("skirmish"), "ford", seed=1)
>>> game.view()["prompt"]["kind"]
'roll'
"""

from .game import Game
from .rulings import Ruling

__all__ = ["Game", "Ruling"]
