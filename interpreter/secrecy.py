"""One side's view of an answer.

Where a question deals in secrets, nothing is shown unless a rule shows it: a public input, the side's own secret, a
`reveal`, or what happens `openly`. So a rule that forgets to speak hides too much, and never too little.
"""

from copy import copy
from typing import Any

from ..compiler.values.model import Absent
from ..compiler.values.spelling import fold, usual_words
from ..grammar.diagnostics import Diagnostic, RulewrightError, listing, nearest
from .answer import Answer, Json
from .evaluation import Evaluation
from .explain import explain
from .program import Program
from .tracer import Node
from .viewer import Viewer

WITHHELD = Diagnostic("withheld", "A rule cannot be computed. Ask the referee.")
_TOLD = ("roll", "draw", "choice", "reveal", "set", "end")
_FRAMES = ("root", "procedure", "step")
_PATCHES = ("before", "after", "replace")


def side_named(program: Program, written: str, question: str) -> str:
    """A question with no secrets reads the same for everyone, so there any value of a kind will do."""
    sides = program.outline.sides
    words = [word for kind in program.kinds.values() for word in usual_words(kind)]
    valid = sides if question in program.outline.secretive and sides else [*sides, *words]
    if side := next((each for each in valid if fold(each) == fold(written)), None):
        return side
    message = f"There is no side `{written}`" + (f": use {listing(sides)}." if sides else ".")
    raise RulewrightError(Diagnostic("unknown-side", message, suggestion=nearest(written, valid)))


def restrict(answer: Answer, evaluation: Evaluation, side: str) -> None:
    evaluation = evaluation.traced()
    program, tracer = evaluation.program, evaluation.run.trace
    assert tracer
    viewer = Viewer(program, side)
    is_open = answer.question not in program.outline.secretive and viewer.knows(tracer.root)
    (root,) = visible(tracer.root, viewer, is_open) or [Node("root", 0, "applied")]
    tracer.size = 0  # that the trace was cut short would itself tell something
    answer.side, answer.trace = side, explain(tracer, program, root)
    answer.facts = own_facts(program, _changed_in_view(answer, evaluation, viewer), side)
    answer.dice = answer.choices = answer.draws = ()
    seen = list(root.descendants())
    request = answer.request
    if request and request.get("by", side) != side and (request["secretly"] or request["kind"] != "roll"):
        answer.request = {key: request[key] for key in ("kind", "name", "rule", "by")} | {"waiting": True}
        if request["secretly"]:  # which secret is due may itself depend on another
            answer.request |= {"kind": "choice", "name": "secret", "rule": None}
            answer.needs = ["choice:secret"]
    if is_open:
        answer.warnings = [each for each in answer.warnings if not each["name"].startswith("unused")]
        return
    cells = {node.details.get("cell") for node in seen}
    answer.warnings = [each for each in answer.warnings if each.get("cell", ...) in cells]
    answer.loaded_cells = {name: file for name, file in answer.loaded_cells.items() if name in cells}
    answer.fired = program.fired(node.origin for node in seen if node.effect == "applied")
    is_view = answer.status == "answered" and viewer.is_own_view(answer.question, evaluation.situation.arguments)
    answer.withheld = not (is_view or _tells_ending(answer, evaluation, side, root, cells))
    if answer.withheld:
        answer.value, answer.refused_choice, answer.over = None, None, None
        answer.forbidden_by = answer.reasons = answer.bans = answer.between = ()
        answer.needs = [_vague(each) for each in answer.needs]
        answer.diagnostics = [WITHHELD for _ in answer.diagnostics]


def _changed_in_view(answer: Answer, evaluation: Evaluation, viewer: Viewer) -> Json:
    """What is seen of a fact can change while the fact does not, and the other way round."""
    program, changed = viewer.program, dict[str, Any]()
    if answer.status != "answered" or evaluation.run.facts is evaluation.situation.facts:
        return {}
    before, after = viewer.facts(evaluation.situation.facts), viewer.facts(evaluation.run.facts)
    for index, fact in enumerate(program.facts):
        if index in viewer.veiled:
            old, new = (program.writer.write_if_known(each[index], fact["type"]) for each in (before, after))
            changed |= {fact["name"]: new} if new != old and after[index].__class__ is not Absent else {}
        elif fact["name"] in answer.facts:
            changed[fact["name"]] = answer.facts[fact["name"]]
    return changed


def _tells_ending(answer: Answer, evaluation: Evaluation, side: str, root: Node, cells: set[str | None]) -> bool:
    if answer.status == "answered":
        told = (node for call in root.children for node in call.descendants(into_calls=False))
        return any((node.kind, node.name) == ("reveal", "result") and node.value is evaluation.value for node in told)
    if answer.status == "needs":
        return bool(answer.request) or answer.needs[0].removeprefix("cell:") in cells
    last = evaluation.inputs and evaluation.inputs.last
    if answer.refused_choice and last:
        return not last.by or evaluation.run.side(*last.by[:2]) == side
    return False


def _vague(need: str) -> str:
    """Without the position or the key, which may count something hidden."""
    return need.partition("[")[0].partition(".")[0]


def visible(node: Node, viewer: Viewer, is_open: bool) -> list[Node]:
    if node.kind in _TOLD:
        return [node] if node.audience in (None, viewer.side) and viewer.knows(node) else []
    is_plain = is_open and viewer.knows(node)
    if node.kind not in (*_FRAMES, *_PATCHES, "openly") and not (is_plain and node.kind != "assign"):
        return []
    shown = copy(node)
    shown.children = [
        each for child in node.children for each in visible(child, viewer, is_open or node.kind == "openly")
    ]
    if is_plain:
        return [shown]
    if node.kind not in _FRAMES:
        return shown.children
    shown.arguments, shown.value, shown.type = (), None, None
    return [shown] if shown.children else []


def own_facts(program: Program, changed: Json, side: str) -> Json:
    holders = {fact["name"]: fact.get("secret_to", side) for fact in program.facts}
    own = {name: value for name, value in changed.items() if holders[name] == side}
    by_key = {name: value for name, value in changed.items() if holders[name] is None and isinstance(value, dict)}
    return own | {name: {side: value[side]} for name, value in by_key.items() if side in value}
