"""The work behind each call of the API. It runs in a worker."""

import time
from random import randrange

from ...compiler.values.schema import situation_schema
from ...grammar.data import Document
from ...grammar.diagnostics import RulewrightError
from ...interpreter import Answer, Odds, Rulebook
from ...interpreter.program import Program
from ...interpreter.rulebook import question_name
from ...interpreter.situation_edits import changed
from ..catalogue import questions_of
from ..replies import complaint, is_for_another, is_refused, items_for, with_items, with_value
from .forms import Shapes
from .overview import overview_of
from .queries import ASKING, EDITION, Json, Query
from .shelf import Shelf
from .shipped import describe_situations, shipped_situation, tidied
from .views import odds_view, ruling_view
from .workers import Calls

_FEWEST_SAMPLES, _MOST_SAMPLES = 50, 5000
_SAMPLING_SECONDS = 5


def ask(shelf: Shelf, query: Query) -> Json:
    program = shelf.program(query)
    answer = Rulebook(program).ask(
        question_name(program, query.question),
        given_situation(program, query),
        dice=query.dice,
        choices=query.choices,
        seed=query.seed,
        defaults=query.defaults,
        strict=query.strict,
        side=query.side,
        why_not=query.why_not,
    )
    return shown(answer, program, query)


def reply(shelf: Shelf, query: Query) -> Json:
    """The answer after one reply, with the `situation` that gives it. A forbidden choice comes back without one."""
    program = shelf.program(query)
    book, question, situation = (
        Rulebook(program),
        question_name(program, query.question),
        given_situation(program, query),
    )

    def ask(situation: Document, side: str | None) -> Answer:
        return book.ask(question, situation, strict=query.strict, side=side)

    before = ask(situation, query.side)
    if before.status == "error":
        raise RulewrightError(*before.diagnostics)
    if before.status != "needs" or is_for_another(before):
        raise complaint("This is not yours to answer." if before.status == "needs" else "Nothing is needed.")
    if query.finish:
        if query.side:
            raise complaint("Only the referee may play for both sides.")
        played = book.ask(question, situation, strict=query.strict, seed=randrange(2**64))
        situation = changed(situation, [((key,), list(getattr(played, key))) for key in ("dice", "choices", "draws")])
    elif before.request:
        situation = with_items(ask, situation, before.request, query.items or items_for(before.request, query.text))
    else:
        situation = with_value(program, situation, before, query.text)
    following = ask(situation, query.side)
    return shown(following, program, query) | ({} if is_refused(before, following) else {"situation": situation.data})


def odds(shelf: Shelf, query: Query) -> Json:
    program = shelf.program(query)
    found = Rulebook(program).odds(
        question_name(program, query.question),
        given_situation(program, query),
        choices=query.choices,
        strict=query.strict,
        samples=query.samples,
        seed=query.seed or 0,
    )
    return shown(found, program, query)


def estimate(shelf: Shelf, query: Query) -> Json:
    """From as many samples as a few seconds allow."""
    start = time.monotonic()
    trial = odds(shelf, query._replace(samples=_FEWEST_SAMPLES))
    samples = min(_FEWEST_SAMPLES * int(_SAMPLING_SECONDS / (time.monotonic() - start + 1e-6)), _MOST_SAMPLES)
    is_final = trial["status"] != "answered" or samples <= _FEWEST_SAMPLES
    return trial if is_final else odds(shelf, query._replace(samples=samples))


def prepare(shelf: Shelf, query: Query) -> Json:
    program = shelf.program(query)
    return {"ready": callable(program.entries[question_name(program, query.question)])}


def questions(shelf: Shelf, query: Query) -> Json:
    program = shelf.program(query)
    return {"questions": questions_of(program), "situations": list(program.folder.situations())} | _edition(program)


def schema(shelf: Shelf, query: Query) -> Json:
    program = shelf.program(query)
    question = question_name(program, query.question)
    return situation_schema(question, program.signatures[question]["parameters"], program.facts, program.kinds)


def check(shelf: Shelf, query: Query) -> Json:
    """The compiler's findings in one edition."""
    program = shelf.program(query)
    warnings = [each.to_json() for each in program.compiled.diagnostics if each.severity == "warning"]
    return {"status": "ok", "errors": [], "warnings": warnings} | _edition(program)


def book(shelf: Shelf, query: Query) -> Json:
    program = shelf.program(query)
    overview, listed = overview_of(program), questions_of(program)
    return _edition(program) | {
        "title": program.outline.title,
        "sides": program.outline.sides,
        "has_map": bool(program.outline.map),
        "questions": [
            each
            | {"section": overview["sections"][each["name"]], "number": (program.with_wholes(each["rule"]) or [""])[-1]}
            for each in listed
        ],
        "situations": describe_situations(program, [each["name"] for each in listed], overview["facts"]),
        **{key: overview[key] for key in ("credit", "available", "fingerprint")},
    }


def form(shelf: Shelf, query: Query) -> Json:
    program = shelf.program(query)
    question = question_name(program, query.question)
    return Shapes(program).form(question, overview_of(program)["facts"][question])


def situation(shelf: Shelf, query: Query) -> Json:
    program = shelf.program(query)
    return {"situation": tidied(program, question_name(program, query.question), given_situation(program, query))}


def given_situation(program: Program, query: Query) -> Document:
    """Never a bare string, which a Rulebook would take for a path."""
    if isinstance(query.situation, str):
        return shipped_situation(program.folder, query.situation)
    return Document(query.situation or {}, "", {})


def shown(answer: Answer, program: Program, query: Query) -> Json:
    if not query.view:
        return answer.to_json()
    if isinstance(answer, Odds) and answer.status == "answered":
        return answer.to_json() | {"outcomes": [], "view": odds_view(answer)}
    return answer.to_json() | {"trace": [], "view": ruling_view(answer, program, query.view)}


def _edition(program: Program) -> Json:
    return {"book": program.outline.name, "layers": program.outline.layers}


CALLS: Calls = {
    "ask": (ask, (*ASKING, "dice", "choices", "seed", "defaults", "side", "why_not")),
    "reply": (reply, (*ASKING, "side", "text", "items", "finish")),
    "questions": (questions, EDITION),
    "schema": (schema, (*EDITION, "question")),
    "check": (check, EDITION),
    "book": (book, EDITION),
    "form": (form, (*EDITION, "question")),
    "situation": (situation, (*EDITION, "question", "situation")),
}
