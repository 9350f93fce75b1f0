"""Answers a procedure's requests from the dice, choices and draws that were given, from a seed, or by default."""

from collections.abc import Mapping
from typing import Any

from ..compiler.types import COLLECTIONS, INT, Type, bare, describe, holds_hex, required
from ..compiler.values.model import Needs, as_bag, known
from ..compiler.values.phrases import phrase
from ..compiler.values.reader import Path, Reader, bounds_text, path_text, shown
from ..compiler.values.spelling import fold
from ..grammar.diagnostics import Diagnostic
from .events import Choice, Draw, Request, Roll, is_secret, kind_of
from .library import without
from .run import Run
from .situation import BadInput

Given = tuple[Any, Path]


class Supply:
    """The dice, the choices or the draws of a situation: a list in order, or a map by name."""

    def __init__(self, key: str, data: Any) -> None:
        self.key, self.is_named = key, isinstance(data, Mapping)
        self.named: dict[str, Given] = {}
        self.queues: dict[str, list[Given]] = {}
        if self.is_named:
            self.named = {fold(str(name)): (item, (key, str(name))) for name, item in data.items()}
        elif data is not None:
            self.queues[""] = _queue((data, (key,)), several=isinstance(data, list | tuple))

    def queue(self, name: str, type: Type) -> list[Given]:
        """What is left for this name, last first. A list under a name is for successive requests, unless it is
        itself the one value that a request takes."""
        name = fold(name) if self.is_named else ""
        if name in self.named:
            given = self.named.pop(name)
            self.queues[name] = _queue(given, several=_depth(given[0]) > _type_depth(type))
        return self.queues.get(name, [])

    def unused(self) -> list[str]:
        left = [*self.named.values(), *(given for queue in self.queues.values() for given in reversed(queue))]
        return [f"{path[1]}: " * self.is_named + phrase(data) for data, path in left]


def _queue(given: Given, several: bool) -> list[Given]:
    data, path = given
    return [(item, (*path, index)) for index, item in enumerate(data)][::-1] if several else [given]


def _depth(data: Any) -> int:
    return 1 + max(map(_depth, data), default=0) if isinstance(data, list | tuple) else 0


def _type_depth(type: Type) -> int:
    type = required(bare(type))
    return 1 + _type_depth(type[1]) if type[0] in COLLECTIONS else 0


class Inputs:
    def __init__(self, run: Run, given: Mapping[str, Any], seed: int | None, defaults: bool) -> None:
        self.run, self.defaults = run, defaults or seed is not None
        self.supplies = {key: Supply(key, given.get(key)) for key in ("dice", "choices", "draws")}
        self.used: dict[str, list[Any]] = {key: [] for key in self.supplies}  # enough to replay the answer
        self.pending: Request | None = None
        self.last: Request | None = None
        self.random = None
        if seed is not None:
            from random import Random

            self.random = Random(seed)

    def answer(self, request: Request) -> Any:
        self.pending = request
        details: dict[str, Any] = {"actor": request.by and self.run.side(*request.by[:2])}
        if isinstance(request, Roll):
            details["faces"] = [self.face(request) for _ in range(request.dice)]
            value, type = sum(details["faces"]), INT
        else:
            key, type = "draws" if isinstance(request, Draw) else "choices", request.type
            queue = self.supplies[key].queue(request.name, type)
            details["is_default"] = not queue and key == "choices"
            value = self.drawn(request, queue) if isinstance(request, Draw) else self.chosen(request, queue)
            self.used[key].append(self.run.program.writer.write(value, type))
        self.pending, self.last = None, request
        if self.run.trace:
            node = self.run.trace.note(kind_of(request), request.origin, request.name, value, type, **details)
            node.audience = details["actor"] if is_secret(request) else None
        if isinstance(request, Choice):
            check_choice(self.run, request, value)
        return value

    def face(self, roll: Roll) -> int:
        if queue := self.supplies["dice"].queue(roll.name, ("int",)):
            data, path = queue.pop()
            face = Reader({}).read(data, ("int",))
            if face is None or not 1 <= face <= roll.sides:
                message = f"{shown(data)} is not a face of the d{roll.sides} for `{roll.name}`. Give each die apart."
                raise BadInput((path, Diagnostic("bad-dice", message, path=path_text(path))))
        elif self.random:
            face = self.random.randint(1, roll.sides)
        else:
            raise Needs(f"roll:{roll.name}")
        self.used["dice"].append(face)
        return int(face)

    def drawn(self, draw: Draw, queue: list[Given]) -> Any:
        if not draw.size and not (queue and queue[-1][0] == []):  # there is nothing to ask
            return ()
        if not queue and self.random:
            return as_bag(self.random.sample(draw.pool, draw.size))
        if not queue:
            raise Needs(f"draw:{draw.name}")
        path, value = queue[-1][1], read_given(self.run, queue.pop(), draw.type)
        if len(value) != draw.size or without(value, draw.pool):
            pool = phrase(self.run.program.writer.write(draw.pool, draw.type))
            message = f"`{draw.name}` draws {draw.size} from {pool}."
            raise BadInput((path, Diagnostic("bad-draw", message, path=path_text(path))))
        return value

    def chosen(self, choice: Choice, queue: list[Given]) -> Any:
        if queue:
            return read_given(self.run, queue.pop(), choice.type)
        if self.defaults and choice.default:
            return default_of(self.run, choice)
        raise Needs(f"choice:{choice.name}")

    def request(self) -> dict[str, Any] | None:
        """What the procedure is waiting for, as a prompt needs it."""
        request, program = self.pending, self.run.program
        if request is None:
            return None
        write = program.writer.write_if_known
        described: dict[str, Any] = {"kind": kind_of(request), "name": request.name}
        described["rule"] = program.citation(request.origin)["rule"]
        described |= {"by": self.run.side(*request.by[:2]), "secretly": request.by[2]} if request.by else {}
        if isinstance(request, Draw):
            return described | {"count": request.size, "among": write(request.pool, request.type)}
        if isinstance(request, Roll):
            return described | {"count": request.dice, "sides": request.sides}
        plain = required(bare(request.type))
        described |= {"type": describe(request.type), "several": plain[0] in COLLECTIONS, "prompt": request.prompt}
        described |= {"low": write(request.low, ("int",)), "high": write(request.high, ("int",))}
        described["among"] = write(request.among, ("list", plain[1] if plain[0] in COLLECTIONS else plain))
        if plain[0] == "enum" and request.among is None:
            described["among"] = write(tuple(range(len(program.kinds[plain[1]]["values"]))), ("list", plain))
        default = request.default and self.run.quietly(lambda: write(default_of(self.run, request), request.type))
        described["default"] = program.writer.without_defaults(default, bare(request.type))
        described = {key: value for key, value in described.items() if value is not None}
        if default is None and (compute := request.default):  # `none` is a default too
            described |= {"default": None} if self.run.quietly(lambda: self.run.aside(compute)[0] is None) else {}
        return described


def read_given(run: Run, given: Given, type: Type) -> Any:
    """One item may stand for a collection that holds only it."""
    data, path = given
    reader = Reader(run.program.kinds)
    is_item = required(bare(type))[0] in COLLECTIONS and isinstance(data, str | int | Mapping) and data != "none"
    value = reader.read([data] if is_item else data, type, path)
    if reader.problems:
        raise BadInput(*reader.problems)
    if run.program.outline.map and holds_hex(type, run.program.kinds):
        from .placing import board_of, placed

        return placed(board_of(run.program, run.facts), run.program, value, type, path)
    return value


def default_of(run: Run, choice: Choice) -> Any:
    assert choice.default
    value, scratch = run.aside(choice.default)
    run.fuel = scratch.fuel
    run.doubts |= scratch.doubts
    return known(value)


def check_choice(run: Run, choice: Choice, value: Any) -> None:
    """The bounds and the `among` of a `choose` are rules like its conditions."""
    low, high, among = choice.low, choice.high, choice.among
    if (low is not None and value < low) or (high is not None and value > high):
        run.refuse(choice.origin, f"`{choice.name}` must be {bounds_text(low, high)}.", choice.name)
    if among is not None and value is not None:
        plain = required(bare(choice.type))
        items, item_type = (value, plain[1]) if plain[0] in COLLECTIONS else ((value,), plain)
        if strays := without(items, among):
            stray, allowed = (phrase(run.program.writer.write(each, ("list", item_type))) for each in (strays, among))
            run.refuse(
                choice.origin, f"`{choice.name}` cannot hold {stray}: the choice is among {allowed}.", choice.name
            )
