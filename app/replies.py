"""A reply to what an answer needs, added to the situation. The whole state of play is the situation so far, which is
asked afresh after each reply; so undoing is dropping a reply."""

import re
from collections.abc import Callable
from random import randint, sample
from typing import Any

from ..compiler.types import COLLECTIONS, bare, required
from ..compiler.values.spelling import fold
from ..grammar.data import Document
from ..grammar.diagnostics import Diagnostic, RulewrightError
from ..interpreter import Answer
from ..interpreter.program import Program
from ..interpreter.situation_edits import changed, parse_value, path_of
from .wording import given_type

Ask = Callable[[Document, str | None], Answer]  # takes the side that is to see the answer

_KEYS = {"roll": "dice", "choice": "choices", "draw": "draws"}


def is_for_another(answer: Answer) -> bool:
    return answer.withheld or bool(answer.request and answer.request.get("waiting"))


def with_value(program: Program, situation: Document, answer: Answer, reply: str) -> Document:
    if not reply:
        raise complaint("This has no default.")
    path = path_of(answer.needs[0])
    type = given_type(program, answer.question, path)
    several = type is not None and required(bare(type))[0] in COLLECTIONS
    return changed(situation, [(path, typed_reply(reply, several))])


def with_items(ask: Ask, situation: Document, request: dict[str, Any], items: list[Any]) -> Document:
    key = _KEYS[request["kind"]]
    given = {fold(name): value for name, value in (situation.data or {}).items()}.get(key)
    if not isinstance(given, dict):
        return changed(situation, [((key,), [*getattr(ask(situation, None), key), *items])])
    earlier = {fold(name): value for name, value in given.items()}.get(fold(request["name"]), [])
    is_one = not isinstance(earlier, list) or (
        isinstance(items[0], list) and earlier and not isinstance(earlier[0], list)
    )
    return changed(situation, [((key, request["name"]), [*([earlier] if is_one else earlier), *items])])


def is_refused(before: Answer, following: Answer) -> bool:
    """Whether the rules forbid the choice that was the reply. Raises if the reply cannot be read."""
    if (
        following.status == "error"
        and following.diagnostics[0].name != "withheld"
        and not following.diagnostics[0].rule
    ):
        raise RulewrightError(*following.diagnostics)
    return before.request is not None and following.refused_choice == before.request["name"]


def items_for(request: dict[str, Any], reply: str) -> list[Any]:
    """An empty reply rolls, draws or takes the default."""
    if request["kind"] == "roll":
        faces = re.findall(r"[^\s,]+", reply) or [randint(1, request["sides"]) for _ in range(request["count"])]
        if len(faces) > request["count"]:
            raise complaint(f"That is {len(faces)} dice, and the roll takes {request['count']}.")
        return faces
    if reply:
        return [typed_reply(reply, request["kind"] == "draw" or request["several"])]
    if request["kind"] == "draw":
        return [sample(request["among"], request["count"])]
    if "default" not in request:
        raise complaint("This choice has no default.")
    return [request["default"]]


def typed_reply(reply: str, several: bool) -> Any:
    if several and reply in ("none", "nothing"):
        return []
    return parse_value(f"[{reply}]" if several and not reply.startswith("[") else reply, "reply")


def complaint(message: str) -> RulewrightError:
    return RulewrightError(Diagnostic("usage", message))
