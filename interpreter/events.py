"""What a block of a procedure can ask of the machine."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..compiler.types import Type
from ..grammar import limits
from .signals import Fault

Block = Callable[..., tuple[Any, tuple[Any, ...], Any]]  # gives the next block, its locals, and perhaps an event
Actor = tuple[Any, Type, bool] | None  # a side, and whether it acts in secret


class Call(NamedTuple):
    procedure: str
    entry: Block
    arguments: tuple[Any, ...]


class Return(NamedTuple):
    value: Any


class Roll(NamedTuple):
    name: str
    origin: int
    dice: int
    sides: int
    by: Actor


class Draw(NamedTuple):
    name: str
    origin: int
    size: int
    pool: tuple[Any, ...]
    type: Type
    by: Actor


class Choice(NamedTuple):
    name: str
    origin: int
    type: Type
    low: int | None
    high: int | None
    among: tuple[Any, ...] | None
    by: Actor
    prompt: str | None
    default: Callable[[Any], Any] | None  # of a run
    policy: str | None  # the default as the rule words it


Request = Roll | Draw | Choice


def kind_of(request: Request) -> str:
    return type(request).__name__.lower()


def is_secret(request: Request) -> bool:
    return bool(request.by and request.by[2])


def roll(name: str, origin: int, dice: int, sides: int, by: Actor) -> Roll:
    if not 0 <= dice <= limits.DICE_IN_A_ROLL:
        raise Fault("bad-dice", f"`{name}` would roll {dice} dice. A roll has at most {limits.DICE_IN_A_ROLL}.")
    return Roll(name, origin, dice, sides, by)


def draw(name: str, origin: int, size: int, pool: tuple[Any, ...], type: Type, by: Actor) -> Draw:
    if not 0 <= size <= len(pool):
        raise Fault("bad-draw", f"`{name}` would draw {size} from a pool of {len(pool)}.")
    return Draw(name, origin, size, pool, type, by)
