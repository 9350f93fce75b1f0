"""The run of one entry, and the two builds that it can use."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...compiler.book import is_guarded
from ...compiler.types import Type, bare
from ...compiler.values.model import Needs, known
from ..inputs import read_given
from ..library import Claims, with_field
from ..linking import Codes, Entries
from ..program import Program
from ..run import Run
from ..tables import Cell
from ..tracer import Node, Tracer
from .state import Frame, Json, State

UNKNOWN = "?"
_EARLIER = frozenset({"\0"})  # whose secrets an earlier entry may have read: no side's own


class Write(NamedTuple):
    origin: int
    under: tuple[int, ...]  # the origins of the procedures, steps and hooks around it
    fact: int
    before: Any
    after: Any


def brisk_entries(program: Program) -> Entries:
    """Traced procedures over untraced terms. That tells where play stands and which rule set each fact, at little
    cost, and its blocks are those of the full trace, so that any one entry can be run again in that."""

    def codes(name: str) -> Codes:
        fast, traced = program.entries.codes(name), program.tracing_entries.codes(name)
        procedures = {each for each in traced if program.signatures[each]["form"] == "procedure"}
        return {**fast, **{each: traced[each] for each in procedures}}

    return Entries(codes)


class _BriskTracer(Tracer):
    """Terms and tables have no nodes here to add to."""

    def cell(self, cell: Cell, is_given: bool) -> None:
        pass

    def bind(self, origin: int, bound: Any) -> None:
        pass


class EntryRun(Run):
    """`recorded` are cells as the entry first read them, so that loading a table never rewrites the past."""

    trace: Tracer

    def __init__(
        self, program: Program, state: State, strict: bool, brisk: Entries | None, recorded: Mapping[str, Any]
    ) -> None:
        super().__init__(program, state.facts, state.cells, strict, tracing=True)
        self.recorded, self.edits = recorded, state.edits
        self.writes: list[Write] = []
        if brisk is not None:
            self.entries, self.trace = brisk, _BriskTracer(program.signatures)
        if state.pause:
            self.within = state.pause.within
            for frame in state.pause.frames:
                node = self.trace.open(frame.kind, frame.origin, frame.effect)
                node.name, node.details = frame.name, dict(frame.details)
                node.secrets = _EARLIER if has_secrets(program) else frozenset()
        self.carried: list[Node] = self.trace.path[1:]

    def frames(self) -> tuple[Frame, ...]:
        return tuple(
            Frame(each.kind, each.origin, each.effect, each.name, each.details) for each in self.trace.path[1:]
        )

    def side(self, value: Any, type: Type) -> str:
        """A role is the side that now plays it, if the book can say which."""
        if bare(type)[0] == "enum" and (term := self.program.kinds[bare(type)[1]].get("played_by")):
            run = Run(self.program, self.facts, self.cells, self.strict)
            if (player := run.quietly(lambda: known(self.program.entries[term](run, value)))) is not None:
                return super().side(player, self.program.signatures[term]["type"])
        return super().side(value, type)

    def set_fact(self, origin: int, index: int, value: Any, *key: Any) -> None:
        before = self.facts[index]
        super().set_fact(origin, index, value, *key)
        self.wrote(origin, index, before)

    def expire(self, origin: int, indexes: Sequence[int]) -> None:
        before = self.facts
        super().expire(origin, indexes)
        for index in indexes:
            self.wrote(origin, index, before[index])

    def claim_changes(self, claims: Claims, origin: int, follows: tuple[int, ...], earlier: tuple[Any, ...]) -> Claims:
        """What the referee changed while a hook was waiting is not that hook's doing."""
        for index, edited in self.edits.items():
            value = self.facts[index]
            if self.program.facts[index]["keyed"]:
                kept = {key: item for key, item in edited.items() if value.get(key) is item}
                earlier = with_field(earlier, index, earlier[index] | kept)
            elif value is edited:
                earlier = with_field(earlier, index, value)
        return super().claim_changes(claims, origin, follows, earlier)

    def wrote(self, origin: int, index: int, before: Any) -> None:
        if before is not self.facts[index]:
            under = tuple(node.origin for node in self.trace.path[1:])
            self.writes.append(Write(origin, under, index, before, self.facts[index]))

    def look_up(self, table: str, *arguments: Any) -> Any:
        cell = self.program.table(table).cell(arguments)
        if cell.name not in self.recorded:
            return super().look_up(table, *arguments)
        if self.recorded[cell.name] == UNKNOWN:
            raise Needs(f"cell:{cell.name}")
        value = read_given(self, (self.recorded[cell.name], (cell.name,)), self.program.signatures[table]["type"])
        if cell.source in ("unknown", "reconstructed") and (cell.name in self.cells or self.strict):
            cell = cell._replace(source="unknown")
        if cell.source != "unknown" and cell.value == value:
            return super().look_up(table, *arguments)
        self.trace.cell(cell._replace(source="unknown"), True)
        self.doubts[cell.name] = cell._replace(source="recorded", value=value)
        return value

    def cells_read(self) -> Json:
        """Those that the book does not print."""
        return {
            name: self.program.writer.write(
                self.cells[name] if cell.source == "given" else cell.value,
                self.program.signatures[name.partition("[")[0]]["type"],
            )
            for name, cell in self.doubts.items()
        }


def is_carried(node: Node) -> bool:
    """Whether an earlier entry began it, in a book with secrets."""
    return node.secrets >= _EARLIER


def has_secrets(program: Program) -> bool:
    return bool(program.outline.secretive) or any(map(is_guarded, program.facts))
