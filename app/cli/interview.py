"""On a terminal, `ask` prompts for what is missing. The whole state is the situation so far, which is asked afresh
after each reply; so undoing is dropping a reply, and saving is writing the situation."""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from random import randint, sample
from typing import Any

import yaml

from ...compiler.types import COLLECTIONS, bare, required
from ...compiler.values.phrases import phrase
from ...compiler.values.slots import type_at
from ...compiler.values.spelling import fold
from ...grammar.data import Document
from ...grammar.diagnostics import Diagnostic, RulewrightError
from ...grammar.files import write_atomically
from ...interpreter import Answer
from ...interpreter.program import Program
from .ruling import describe_request, hint_at, print_reasons, shown_trace
from .situations import changed, parse_value, path_of
from .terminal import say, say_wrapped
from .trace_tree import TraceTree

Ask = Callable[[Document, str | None], Answer]

_KEYS = {"roll": "dice", "choice": "choices", "draw": "draws"}


class Interview:
    def __init__(
        self, program: Program, question: str, ask: Ask, situation: Document, side: str | None, detail: str
    ) -> None:
        """`ask` takes a situation and the side that is to see the answer."""
        self.program, self.question, self.ask, self.side, self.detail = program, question, ask, side, detail
        self.history = [(situation, ask(situation, side))]
        self.saved: set[str] = set()
        self.told = 0  # lines of the trace

    def run(self) -> tuple[Document, Answer]:
        with suppress(ImportError):
            import readline  # noqa: F401  (gives `input` line editing)

        say(("Enter rolls the dice or takes the default. You may also type undo, save FILE or quit.", "dim"))
        while (answer := self.narrate()).status == "needs":
            say_wrapped(
                [(describe_request(answer.request) if answer.request else hint_at(self.program, answer), "bold")]
            )
            try:
                reply = input(f"{answer.request['name'] if answer.request else answer.needs[0]}> ").strip()
            except EOFError:
                reply = "quit"
            if reply == "quit":
                break
            try:
                self.act(reply)
            except RulewrightError as error:
                for problem in error.diagnostics:
                    say_wrapped([(problem.text, "red")], "  ")
        say()
        return self.history[-1]

    def narrate(self) -> Answer:
        """Tells what has happened since the last reply. A term that lacks input is told once it is whole."""
        answer = self.history[-1][1]
        if answer.request or answer.status != "needs":
            lines = list(TraceTree(branches=False).lines(shown_trace(answer, self.detail)))
            for line in lines[self.told :]:
                say_wrapped(*line)
            self.told = len(lines)
        return answer

    def act(self, reply: str) -> None:
        situation, answer = self.history[-1]
        if reply == "undo":
            if len(self.history) == 1:
                raise _complaint("There is nothing to undo.")
            self.history.pop()
        elif re.match(r"save\b", reply):
            self.save(reply.removeprefix("save").strip(), situation)
        elif answer.withheld or (answer.request and answer.request.get("waiting")):
            raise _complaint("This is not yours to answer. Type save FILE, and hand the file on.")
        else:
            situation = (
                self.with_request(situation, answer, reply)
                if answer.request
                else self.with_value(situation, answer, reply)
            )
            following = self.ask(situation, self.side)
            if (
                following.status == "error"
                and following.diagnostics[0].name != "withheld"
                and not following.diagnostics[0].rule
            ):
                raise RulewrightError(*following.diagnostics)
            if answer.request and following.refused_choice == answer.request["name"]:
                say(("  That choice is not allowed.", "red"))
                print_reasons(following)
            else:
                self.history.append((situation, following))

    def with_value(self, situation: Document, answer: Answer, reply: str) -> Document:
        if not reply:
            raise _complaint("This has no default.")
        path, program = path_of(answer.needs[0]), self.program
        type = type_at([*program.signatures[self.question]["parameters"], *program.facts], path, program.kinds)
        several = type is not None and required(bare(type))[0] in COLLECTIONS
        return changed(situation, [(path, _typed(reply, several))])

    def with_request(self, situation: Document, answer: Answer, reply: str) -> Document:
        assert answer.request
        request, key = answer.request, _KEYS[answer.request["kind"]]
        items = _items(request, reply)
        if not reply:
            say((f"  {phrase(items[0] if key != 'dice' else items)}", "dim"))
        given = {fold(name): value for name, value in (situation.data or {}).items()}.get(key)
        if not isinstance(given, dict):
            return changed(situation, [((key,), [*getattr(self.ask(situation, None), key), *items])])
        earlier = {fold(name): value for name, value in given.items()}.get(fold(request["name"]), [])
        is_one = not isinstance(earlier, list) or (
            isinstance(items[0], list) and earlier and not isinstance(earlier[0], list)
        )
        return changed(situation, [((key, request["name"]), [*([earlier] if is_one else earlier), *items])])

    def save(self, path: str, situation: Document) -> None:
        if not path:
            raise _complaint("Name a file: save battle.yaml")
        if os.path.exists(path) and path not in self.saved:
            raise _complaint(f"`{path}` exists. Name another file.")
        text = yaml.safe_dump(
            json.loads(json.dumps(situation.data)), allow_unicode=True, default_flow_style=None, sort_keys=False
        )
        write_atomically(path, text.encode())
        self.saved.add(path)
        edition = f"{self.program.outline.name}: {', '.join(self.program.outline.layers) or 'printed'}"
        say(f"  Saved. Go on with `ask {self.question} {path}`, in the same edition ({edition}).")


def _items(request: dict[str, Any], reply: str) -> list[Any]:
    if request["kind"] == "roll":
        faces = re.findall(r"[^\s,]+", reply) or [randint(1, request["sides"]) for _ in range(request["count"])]
        if len(faces) > request["count"]:
            raise _complaint(f"That is {len(faces)} dice, and the roll takes {request['count']}.")
        return faces
    if reply:
        return [_typed(reply, request["kind"] == "draw" or request["several"])]
    if request["kind"] == "draw":
        return [sample(request["among"], request["count"])]
    if "default" not in request:
        raise _complaint("This choice has no default.")
    return [request["default"]]


def _typed(reply: str, several: bool) -> Any:
    if several and reply in ("none", "nothing"):
        return []
    return parse_value(f"[{reply}]" if several and not reply.startswith("[") else reply, "reply")


def _complaint(message: str) -> RulewrightError:
    return RulewrightError(Diagnostic("usage", message))
