"""Applies one entry of the log to a state. Each entry has a run, and so a step limit, of its own."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...compiler.types import Type
from ...compiler.values.model import Needs
from ...grammar.diagnostics import Diagnostic, RulewrightError
from .. import machine
from ..evaluation import written_value
from ..events import Draw, Return, Roll, kind_of
from ..inputs import read_given
from ..program import Program
from ..run import STOPS, Kept
from ..signals import Forbidden
from ..situation import reader_for
from .answering import answered
from .gaps import gaps_in, given, type_needed
from .overrides import overridden
from .pieces import Pieces
from .runs import UNKNOWN, EntryRun, brisk_entries, has_secrets
from .state import Ending, Entry, Held, Json, Pause, State

REFEREES = ("give", "override")
_MOST_REMEMBERED = 20_000


class Outcome(NamedTuple):
    entry: Entry
    before: State
    edited: State  # by the referee, if the entry is his
    after: State | None  # None if the entry cannot stand
    run: EntryRun
    stop: BaseException | None  # beside an `after`: the held choice was refused once the referee had answered

    def cells(self) -> Json:
        need = self.after.held.need if self.after and self.after.held else ""
        return self.run.cells_read() | ({need.removeprefix("cell:"): UNKNOWN} if need.startswith("cell:") else {})


class Engine:
    """Raises BadInput or RulewrightError for an entry that cannot be read, or is not what the game waits for."""

    def __init__(self, program: Program, question: str, strict: bool) -> None:
        self.program, self.question, self.strict = program, question, strict
        self.brisk = brisk_entries(program)
        self.reader = reader_for(program, program.signatures[question]["parameters"])
        self.memo: dict[tuple[Any, ...], Kept] = {}  # surveys of the map, which outlast an entry
        self.table = Pieces(program)  # likewise, for random play
        self.is_open = not has_secrets(program)

    def opening(self, situation: Mapping[str, Any]) -> State:
        program, parameters = self.program, self.program.signatures[self.question]["parameters"]
        read, gaps = self.reader.read(situation), dict[str, Type]()
        slots = [*program.facts, *program.facts, *parameters]
        for slot, value in zip(slots, [*program.default_facts, *read.facts, *read.arguments], strict=True):
            gaps |= gaps_in(value, slot["type"], program.kinds)
        return State(read.arguments, read.facts, read.cells, gaps, {})

    def run_at(self, state: State, traced: bool = False, cells: Mapping[str, Any] | None = None) -> EntryRun:
        run = EntryRun(self.program, state, self.strict, None if traced else self.brisk, cells or {})
        if len(self.memo) > _MOST_REMEMBERED:
            self.memo.clear()
        run.memo = self.memo
        run.entries[self.question]  # links it, and all that it can reach
        return run

    def apply(self, state: State, entry: Entry, traced: bool = False) -> Outcome:
        self.check_fit(state, entry)
        is_referees = entry["kind"] in REFEREES
        edited = _with_edits(state, self.edit(state, entry)) if is_referees else state
        move = (state.held and state.held.entry) if is_referees else entry
        run = self.run_at(edited, traced, entry.get("cells"))
        try:
            return Outcome(entry, state, edited, self.proceed(run, edited, move), run, None)
        except STOPS as stop:
            after = None
            if is_referees and move and move["kind"] == "choice" and isinstance(stop, Forbidden | Needs):
                after = self.apply(state._replace(held=None), entry).after
            return Outcome(entry, state, edited, after, run, stop)

    def check_fit(self, state: State, entry: Entry) -> None:
        request = state.request
        due = None if state.pause or state.held or state.ending else ("start", None)
        if entry["kind"] in REFEREES and not due and not state.ending:
            return
        if (entry["kind"], entry.get("name")) != (due or (request and (kind_of(request), request.name))):
            raise RulewrightError(Diagnostic("out-of-turn", awaited(state)))

    def edit(self, state: State, entry: Entry) -> State:
        if entry["kind"] == "override":
            return overridden(self.program, state, entry["value"], entry.get("remove", ()))
        if not (type := type_needed(self.program, state, entry["name"])):
            raise RulewrightError(Diagnostic("out-of-turn", f"The game does not lack `{entry['name']}`."))
        value = read_given(self.run_at(state), (entry["value"], (entry["name"],)), type)
        return given(self.program, state, entry["name"], value, type)

    def proceed(self, run: EntryRun, state: State, move: Entry | None) -> State:
        """To the next pause. With no move, it puts the same request again, since the facts behind it have changed."""
        gaps: dict[str, Type] = {}
        try:
            if not state.pause:
                stack, event = machine.start(run, self.question, state.arguments)
            elif not move:
                stack, event = self.prompted(run, state.pause)
            else:
                value, gaps = answered(run, state.pause.request, move, len(state.gaps))
                stack, event = machine.resume(run, _linked(run, state.pause), value)
            while (isinstance(event, Roll) and not event.dice) or (isinstance(event, Draw) and not event.size):
                stack, event = machine.resume(run, stack, 0 if isinstance(event, Roll) else ())
            if isinstance(event, Return):
                written_value(self.program, self.question, event.value)  # which may be what was never given
        except Needs as lack:
            met = state.held.given if state.held else ()
            if not (type := type_needed(self.program, state, lack.args[0])) or lack.args[0] in met:
                raise
            return state._replace(held=Held(move, lack.args[0], type, met))
        chances = state.chances + bool(move and move["kind"] in ("roll", "draw"))
        state = State((), run.facts, state.cells, {**state.gaps, **gaps} if gaps else state.gaps, state.edits, chances)
        if isinstance(event, Return):
            return state._replace(ending=Ending(event.value, _told(run, event.value)))
        names = tuple((block.__name__, locals) for block, locals in stack)
        return state._replace(pause=Pause(event, run.trace.prompt, names, run.within, run.frames()))

    def prompted(self, run: EntryRun, pause: Pause) -> tuple[machine.Stack, Any]:
        return machine.advance(run, _linked(run, pause)[:-1], run.entries.names[pause.prompt[0]], pause.prompt[1])


def awaited(state: State) -> str:
    if state.ending:
        return "The game is over."
    if state.held:
        return f"The game waits for the referee to give `{state.held.need}`."
    return (
        f"The game waits for the {kind_of(state.request)} `{state.request.name}`."
        if state.request
        else "The game has not started."
    )


def _with_edits(before: State, after: State) -> State:
    edits = {index: value for index, value in enumerate(after.facts) if value is not before.facts[index]}
    return after._replace(edits={**after.edits, **edits})


def _linked(run: EntryRun, pause: Pause) -> machine.Stack:
    return tuple((run.entries.names[name], locals) for name, locals in pause.stack)


def _told(run: EntryRun, value: Any) -> frozenset[str | None]:
    nodes = (node for call in run.trace.root.children for node in call.descendants(into_calls=False))
    return frozenset(
        node.audience for node in nodes if (node.kind, node.name) == ("reveal", "result") and node.value is value
    )
