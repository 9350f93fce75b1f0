"""The state of one evaluation, and the services of it that generated code calls."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NoReturn

from ..compiler.types import COLLECTIONS, Type
from ..compiler.values.model import Ambiguous, Map, Needs, known, weight
from ..compiler.values.phrases import phrase
from ..grammar import limits
from .library import FEW, Claims, claim, has_key, out_of_steps, with_entry, with_field, without
from .signals import Ban, Conflict, Fault, Forbidden
from .tables import Cell
from .tracer import Tracer

if TYPE_CHECKING:
    from ..compiler.maps.board import Board
    from .program import Program

STOPS = (Needs, Forbidden, Conflict, Fault, Ambiguous, ZeroDivisionError, RecursionError, MemoryError)
_ITEMS_A_STEP = 10
_PARTS_A_STEP = 25
_MOST_INDEXES = 200
_MOST_DERIVED = 500_000
_shared = lru_cache(maxsize=1000)(lambda outcome: outcome)  # most steps of a search end alike


class Kept:
    """A remembered value, with the facts that it holds for, the rules that fired for it, and the last set told so."""

    __slots__ = ("facts", "fired", "told", "value")

    def __init__(self, value: Any, fired: set[int], facts: tuple[Any, ...]) -> None:
        self.value, self.facts, self.fired, self.told = value, facts, fired, fired


class Index(frozenset[str]):
    """Of a large set of hexes. It holds the set, so that nothing else gets its id."""

    of: tuple[str, ...]


_NO_INDEXES: dict[int, Index] = {}  # stays empty: most runs need none


class Run:
    __slots__ = (
        "board",
        "cells",
        "doubts",
        "entries",
        "facts",
        "fire",
        "fired",
        "fuel",
        "indexes",
        "is_deriving",
        "manual",
        "memo",
        "pauses_at_calls",
        "program",
        "strict",
        "trace",
        "within",
    )

    def __init__(
        self, program: Program, facts: tuple[Any, ...], cells: dict[str, Any], strict: bool, tracing: bool = False
    ) -> None:
        self.program, self.facts, self.cells, self.strict = program, facts, cells, strict
        self.entries = program.tracing_entries if tracing else program.entries
        self.trace = Tracer(program.signatures) if tracing else None
        self.fired: set[int] = set()
        self.fire = self.fired.add
        self.fuel = limits.STEPS
        self.pauses_at_calls = False  # other than recursive ones
        self.within: tuple[str, ...] = ()
        self.doubts: dict[str, Cell] = {}  # the cells that were read, but are not from the book's printed table
        self.manual: dict[int, str] = {}
        self.board: Board | None = None  # until a rule reads the map
        self.indexes: dict[int, Index] = _NO_INDEXES
        self.is_deriving = False
        self.memo: dict[tuple[Any, ...], Kept] = {}

    def aside(self, compute: Callable[[Run], Any]) -> tuple[Any, Run]:
        """Computes something without firing rules or adding to the trace."""
        scratch = Run(self.program, self.facts, self.cells, self.strict, self.trace is not None)
        scratch.within, scratch.fuel, scratch.memo = self.within, self.fuel, self.memo
        return compute(scratch), scratch

    # The map

    def open_board(self) -> Board:
        self.board = self.program.atlas.board(known(self.facts[self.program.map_index or 0]))
        return self.board

    def placed(self, value: Any, type: Type) -> Any:
        board = self.board or self.open_board()
        return board.placed(self.sized(value) if type[0] in COLLECTIONS else value, type, self.program.kinds)

    def hexes_within(self, hex: str, radius: int) -> tuple[str, ...]:
        """Pays for the spots that are looked at, however few of them hold a hex."""
        board = self.board or self.open_board()
        hexes = board.hexes_within(hex, radius)
        self.spend(max(len(hexes), min(3 * max(radius, 0) ** 2, len(board.spots))) // _ITEMS_A_STEP)
        return hexes

    def amended(self, index: int, *place: str) -> Any:
        """A field of a hex or of a hexside, which a layer may have set."""
        board = self.board or self.open_board()
        record = board.grounds[place[0]] if len(place) == 1 else board.hexside(*place)
        if (origin := board.amended.get((place[0] if len(place) == 1 else (place[0], place[1]), index))) is not None:
            self.fire(origin)
        return record[index]

    def index(self, hexes: tuple[str, ...]) -> Index:
        if self.indexes is _NO_INDEXES or len(self.indexes) > _MOST_INDEXES:
            self.indexes = {}
        index = self.indexes[id(hexes)] = Index(self.sized(hexes))
        index.of = hexes
        return index

    # Remembered terms

    def recall(self, key: tuple[Any, ...], compute: Callable[..., Any], reads: tuple[int, ...]) -> Any:
        """A term's value by its name and arguments. It is computed again only if a fact that it reads has changed."""
        kept, facts = self.memo.get(key), self.facts
        if not kept or any(kept.facts[index] is not facts[index] for index in reads):
            kept = self.memo[key] = Kept(*self._apart(key, compute), facts)
        self.fired |= kept.fired
        kept.facts, kept.told = facts, self.fired
        return kept.value

    def derive(self, key: tuple[Any, ...], compute: Callable[..., Any]) -> Any:
        """Likewise for a term that reads only the map, and is kept with it. Those that it calls need not be."""
        if self.is_deriving or not self.board:
            return compute(self, *key[1:])
        self.is_deriving = True
        try:
            value, fired = self._apart(key, compute)
        finally:
            self.is_deriving = False
        if len(self.board.derived) > _MOST_DERIVED:
            self.board.derived.clear()
        self.board.derived[key] = (
            _shared((value, frozenset(fired))) if isinstance(value, bool) else (value, frozenset(fired))
        )
        return value

    def _apart(self, key: tuple[Any, ...], compute: Callable[..., Any]) -> tuple[Any, set[int]]:
        """A value, and the rules that fired for it."""
        fired, own = self.fired, set[int]()
        self.fired, self.fire = own, own.add
        try:
            return compute(self, *key[1:]), own
        finally:
            self.fired, self.fire = fired, fired.add
            fired |= own

    def untraced(self, term: str, reads: tuple[int, ...], *arguments: Any) -> Any:
        assert self.trace
        for index in reads:
            self._note_reading(index, ())
        trace, self.trace = self.trace, None
        try:
            return self.program.entries[term](self, *arguments)
        finally:
            self.trace = trace

    # The cost of large values

    def sized(self, items: Any) -> Any:
        self.fuel -= len(items) // _ITEMS_A_STEP
        if self.fuel < 0:
            out_of_steps()
        return items

    def weighed(self, value: Any, unweighed: int) -> Any:
        """For a value that the count of its items does not bound."""
        if not isinstance(value, tuple | Map) or len(value) <= unweighed:
            return value
        parts = weight(value, limits.VALUE_PARTS, limits.SYNTAX_DEPTH)
        if parts > limits.VALUE_PARTS:
            message = f"A value grows past {limits.VALUE_PARTS:,} items and fields, or {limits.SYNTAX_DEPTH} levels."
            raise Fault("too-large", message)
        self.spend(parts // _PARTS_A_STEP)
        return value

    def spend(self, steps: int) -> None:
        self.fuel -= steps
        if self.fuel < 0:
            out_of_steps()

    def without(self, items: Any, removed: Any) -> Any:
        """Each of a few items is looked for among all the others."""
        self.fuel -= len(items) * min(len(removed), FEW) // _ITEMS_A_STEP**2 + len(removed) // _ITEMS_A_STEP
        return self.bulk(without, items, removed)

    def bulk(self, function: Callable[..., Any], first: Any, *more: Any) -> Any:
        """Calls a built-in whose work grows with the collection that it takes or gives."""
        if isinstance(first, tuple | Map):
            self.fuel -= len(first) // _ITEMS_A_STEP
        result = function(first, *more)
        return self.sized(result) if isinstance(result, tuple | Map) else result

    # Facts and secrets

    def entry(self, index: int, key: Any) -> Any:
        entries = self.facts[index]
        if has_key(entries, key):
            return entries[key]
        if index in self.program.entry_defaults:
            return self.program.entry_defaults[index]
        raise Needs(self.entry_name(index, key))

    def entry_name(self, index: int, key: Any) -> str:
        fact = self.program.facts[index]
        return f"{fact['name']}.{phrase(self.program.writer.write(key, fact['type'][1]))}"

    def set_fact(self, origin: int, index: int, value: Any, *key: Any) -> None:
        whole = self.sized(with_entry(self.facts[index], key[0], value)) if key else value
        before = self.facts
        earlier, self.facts = before[index], with_field(before, index, whole)
        if self.trace:
            fact = self.program.facts[index]
            name, type = (self.entry_name(index, key[0]), fact["type"][2]) if key else (fact["name"], fact["type"])
            old = earlier.get(key[0], self.program.entry_defaults.get(index, ...)) if key else earlier
            unchanged = self.quietly(lambda: old == value)
            node = self.trace.note("set", origin, name, value, type, unchanged=unchanged)
            node.audience = self.holder(index, key)
            if "seen_through" in fact:
                node.secrets = frozenset(self.trace.glimpse(index, each) for each in (before, self.facts))

    def holder(self, index: int, key: tuple[Any, ...]) -> str | None:
        """The side that may see a fact, or None for all. No side may see the whole of one that is secret by key."""
        fact = self.program.facts[index]
        if fact.get("secret_to", ...) is not None:
            return fact.get("secret_to")
        return self.side(key[0], fact["type"][1]) if key else ""

    def side(self, value: Any, type: Type) -> str:
        return phrase(self.program.writer.write_if_known(value, type))

    def secret(self, index: int, *key: Any) -> Any:
        self._note_reading(index, key)
        return self.entry(index, *key) if key else self.facts[index]

    def _note_reading(self, index: int, key: tuple[Any, ...]) -> None:
        assert self.trace
        if "seen_through" in self.program.facts[index]:
            self.trace.read_secret(self.trace.glimpse(index, self.facts))
        elif "secret_to" in self.program.facts[index]:
            self.trace.read_secret(self.holder(index, key) or "")

    def reveal(self, origin: int, name: str, value: Any, type: Type, to: tuple[Any, Type] | None) -> None:
        assert self.trace
        self.trace.note("reveal", origin, name, value, type).audience = self.side(*to) if to else None
        if name != "result" or len(self.within) == 1:  # an example means the result of what it asked
            self.trace.reveals.append((name, value))

    def expire(self, origin: int, indexes: Sequence[int]) -> None:
        for index in indexes:
            self.facts = with_field(self.facts, index, self.program.default_facts[index])

    def claim_changes(self, claims: Claims, origin: int, follows: tuple[int, ...], earlier: tuple[Any, ...]) -> Claims:
        """Claims for a hook each fact that a procedure of its has set."""
        for fact, old, new in zip(self.program.facts, earlier, self.facts, strict=True):
            if old is not new:
                keys = [key for key in new if key not in old or old[key] is not new[key]] if fact["keyed"] else [None]
                for key in keys:
                    claims = claim(claims, origin, follows, fact["name"], key)
        return claims

    # Tables, limits and bans

    def look_up(self, table: str, *arguments: Any) -> Any:
        cell = self.program.table(table).cell(arguments)
        if self.trace:
            self.trace.cell(cell, cell.name in self.cells)
        if cell.source in ("unknown", "reconstructed"):
            if cell.name in self.cells:
                self.doubts[cell.name] = cell._replace(source="given")
                return self.cells[cell.name]
            if cell.source == "unknown" or self.strict:
                raise Needs(f"cell:{cell.name}")
            self.doubts[cell.name] = cell
        elif cell.source == "loaded":
            self.doubts[cell.name] = cell
        self.fire(cell.origin)
        return cell.value

    def limited(self, bounds: Sequence[tuple[int, bool, Any]], value: Any, term: str) -> Any:
        """For a value outside its bounds. Only the tightest fire, and bounds that cross are a conflict."""
        floor = max((bound for _, is_floor, bound in bounds if is_floor), default=None)
        ceiling = min((bound for _, is_floor, bound in bounds if not is_floor), default=None)
        tightest = [(origin, bound) for origin, is_floor, bound in bounds if bound == (floor if is_floor else ceiling)]
        crossed = floor is not None and ceiling is not None and floor > ceiling
        limited = floor if floor is not None and value < floor else ceiling
        for origin, is_floor, bound in bounds:
            if (origin, bound) in tightest and (crossed or (value < bound if is_floor else value > bound)):
                self.fire(origin)
                if self.trace:
                    self.trace.bind(origin, bound)
        if crossed:
            raise Conflict([origin for origin, _ in tightest], term)
        return limited

    def refuse(self, origin: int, reason: str | None, choice: str | None, behind: Sequence[Ban] = ()) -> NoReturn:
        self.fire(origin)
        if self.trace:
            self.trace.note("require", origin, choice, reason, ("text",))
        raise Forbidden([Ban(origin, reason=reason), *behind], choice)

    # For the trace alone

    def overridden(self, probe: Callable[[Run], Any], found: Sequence[tuple[int, Any]], rivals: Sequence[int]) -> None:
        if self.trace and (trial := self.quietly(lambda: self.aside(probe)[1].trace)):
            self.trace.overridden(trial, [origin for origin, _ in found if origin in rivals])

    def probe(self, unmet: Callable[[Run], Any]) -> None:
        assert self.trace
        try:
            self.trace.path[-1].unmet = self.aside(unmet)[0]
        except Needs as lack:
            self.trace.path[-1].unmet = None, lack.args[0]
        except STOPS:
            pass  # the condition itself is about to stop the run in the same way

    def quietly(self, compute: Callable[[], Any]) -> Any:
        """For what is only shown and decides nothing: None if it cannot be computed."""
        try:
            return compute()
        except STOPS:
            return None
