"""Asks rulebooks questions. These names, and those of `games`, are the whole public Python interface.

>>> load("skirmish").ask("defense", "ford").value
6
"""

from ..grammar.diagnostics import RulewrightError
from .answer import Answer, Odds
from .rulebook import Rulebook, load

__all__ = ["Answer", "Odds", "Rulebook", "RulewrightError", "load"]
