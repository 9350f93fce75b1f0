"""Runs one question on one situation, and words how it ended."""

from typing import Any

from ..compiler.types import NOTHING
from ..compiler.values.model import Absent, Ambiguous, Needs
from ..compiler.values.phrases import phrase
from . import machine
from .answer import Answer, Json
from .events import Return
from .inputs import Inputs
from .program import Program
from .run import STOPS, Run
from .signals import Conflict, Fault, Forbidden, origin_of
from .situation import Situation


class Evaluation:
    """Afterwards it holds the raw `value`, or in `stop` the reason that there is none."""

    value: Any = None
    stop: BaseException | None = None
    inputs: Inputs | None = None

    def __init__(
        self,
        program: Program,
        question: str,
        situation: Situation,
        seed: int | None = None,
        defaults: bool = False,
        strict: bool = False,
        tracing: bool = False,
    ) -> None:
        self.program, self.question, self.situation = program, question, situation
        self.seed, self.defaults = seed, defaults
        self.run = run = Run(program, situation.facts, situation.cells, strict, tracing)
        form = program.signatures[question]["form"]
        if situation.inputs or form == "procedure":
            self.inputs = Inputs(run, situation.inputs, seed, defaults)
        try:
            if self.inputs and form == "procedure":
                stack, event = machine.start(run, question, situation.arguments)
                while not isinstance(event, Return):
                    stack, event = machine.resume(run, stack, self.inputs.answer(event))
                self.value = event.value
            else:
                self.value = value_of(run, question, situation.arguments)
        except STOPS as stop:
            self.stop = stop

    def traced(self) -> "Evaluation":
        """The same again, in the tracing build."""
        situation = self.situation
        return Evaluation(self.program, self.question, situation, self.seed, self.defaults, self.run.strict, True)

    def trace(self) -> list[Json]:
        from .explain import explain

        tracer = self.traced().run.trace
        assert tracer
        return explain(tracer, self.program)

    def place_names(self) -> dict[str, str]:
        from .placing import place_names

        return place_names(self.program, self.situation.facts)

    def report(self, answer: Answer) -> None:
        program, run, stop = self.program, self.run, self.stop
        answer.fired, answer._explain = program.fired(run.fired), self.trace
        if stop is None:
            try:
                answer.value = written_value(program, self.question, self.value)
                if run.facts is not self.situation.facts:
                    answer.facts = self.changed_facts()
            except STOPS as late:
                answer.value, stop = None, late
        if stop is not None:
            report_stop(program, stop, answer)
        if self.situation.is_on_map:
            answer._name_places = self.place_names
        if self.situation.warnings:
            answer.warnings += map(dict, self.situation.warnings)
        if run.doubts or run.manual:
            answer.warnings += run_warnings(run)
            answer.loaded_cells = loaded_cells(run)
        if self.inputs:
            self.report_inputs(self.inputs, answer)

    def changed_facts(self) -> Json:
        writer, changed = self.program.writer, {}
        for fact, old, new in zip(self.program.facts, self.situation.facts, self.run.facts, strict=True):
            if old is not new:
                written = writer.write(new, fact["type"])
                if type(old) is Absent or written != writer.write_if_known(old, fact["type"]):
                    changed[fact["name"]] = written
        return changed

    def report_inputs(self, inputs: Inputs, answer: Answer) -> None:
        answer.dice, answer.choices, answer.draws = inputs.used.values()
        if answer.status == "needs" and answer.needs[0].startswith(("roll:", "draw:", "choice:")):
            answer.request, answer.request_type = inputs.request(), getattr(inputs.pending, "type", None)
        for key, supply in inputs.supplies.items():
            if answer.status == "answered" or (answer.request and supply.is_named):
                answer.warnings += unused_warnings(key, supply.unused())


def value_of(run: Run, question: str, arguments: tuple[Any, ...]) -> Any:
    """Of a term, a table or an action."""
    value = run.entries[question](run, *arguments)
    if value.__class__ is not list:
        return value
    if value:
        raise Forbidden(value)
    return True


def written_value(program: Program, question: str, value: Any) -> Any:
    type = program.signatures[question]["type"]
    try:
        return None if type == NOTHING else program.writer.write(value, type)
    except ValueError:  # Python will not print it
        raise Fault("too-large", "The result has too many digits.", program.signatures[question]["origin"]) from None


def report_stop(program: Program, stop: BaseException, answer: Answer) -> None:
    match stop:
        case Needs():
            answer.status, answer.needs = "needs", list(stop.args)
        case Forbidden(bans=bans):
            answer.status, answer.refused_choice, answer.bans = "forbidden", stop.choice, bans
            answer.forbidden_by = program.ids(ban.origin for ban in bans)
            reasons = [
                program.citation(ban.origin)
                | ({"offender": program.writer.write_if_known(*ban.offender)} if ban.offender else {})
                | ({"reason": ban.reason} if ban.reason else {})
                for ban in bans
            ]
            answer.reasons = sorted(reasons, key=lambda reason: answer.forbidden_by.index(reason["rule"]))
        case Conflict():
            answer.status, answer.between, answer.over = "conflict", program.ids(stop.origins), stop.subject
        case _:
            fault = stop if isinstance(stop, Fault) else _as_fault(stop)
            origin = origin_of(stop) if fault.origin is None else fault.origin
            answer.status, answer.diagnostics = "error", [program.diagnostic(fault.name, fault.message, origin)]
            if fault.name == "too-many-steps" or isinstance(stop, MemoryError):  # tracing would cost more still
                answer._explain = list


def _as_fault(error: BaseException) -> Fault:
    if isinstance(error, ZeroDivisionError):
        return Fault("division-by-zero", "This is a division by zero.")
    if isinstance(error, Ambiguous):
        return Fault("no-value", str(error))
    if isinstance(error, MemoryError):
        return Fault("too-large", "This takes more memory than there is for it.")
    return Fault("too-deep", "Terms call each other too deeply.")


def loaded_cells(run: Run) -> dict[str, str]:
    return {name: str(cell.basis) for name, cell in run.doubts.items() if cell.source == "loaded"}


def run_warnings(run: Run) -> list[Json]:
    warnings = []
    for name, cell in run.doubts.items():
        table = name.partition("[")[0]
        if cell.source == "reconstructed":
            value = phrase(run.program.writer.write(cell.value, run.program.signatures[table]["type"]))
            message = f"The cell {name} = {value} is not printed. It is reconstructed from {cell.basis}"
            message += "" if message.endswith(".") else "."
            details = {"table": table, "cell": name, "basis": cell.basis}
            warnings.append({"name": "reconstructed-cell", "message": message, **details})
    for origin, title in run.manual.items():
        rule = run.program.citation(origin)["rule"]
        warnings.append(
            {"name": "manual-step", "message": f"Rule {rule} leaves this to the players: {title}", "rule": rule}
        )
    return warnings


def unused_warnings(key: str, unused: list[str]) -> list[Json]:
    return [{"name": f"unused-{key}", "message": f"Unused {key}: {', '.join(unused)}."}] if unused else []
