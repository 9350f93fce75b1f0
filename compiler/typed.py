"""Checked code with its type, and the scopes that hold it."""

from collections.abc import Sequence
from typing import NamedTuple

from .book import Code, Slot
from .types import ANY, BOOL, INT, Type, bare


class Typed(NamedTuple):
    code: Code
    type: Type


Scope = dict[str, Typed]


class Inferred(NamedTuple):
    """What the checker made of an expression, and what it knew there."""

    value: Typed
    scope: Scope
    hint: Type


TRUE: Code = ("const", True, BOOL)
NONE = Typed(("const", None, ("optional", INT)), ("optional", ANY))
FAILED = Typed(NONE.code, ANY)


def parameter_scope(parameters: Sequence[Slot]) -> Scope:
    return {each["name"]: Typed(("local", each["name"]), bare(each["type"])) for each in parameters}


def builtin(name: str, *arguments: Code) -> Code:
    return ("builtin", name, list(arguments))
