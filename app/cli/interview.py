"""On a terminal, `ask` prompts for what is missing. Saving is writing the situation so far."""

import json
import os
import re
from contextlib import suppress

import yaml

from ...compiler.values.phrases import phrase, typed_text
from ...compiler.values.situation import FORMAT
from ...grammar.data import Document
from ...grammar.diagnostics import Diagnostic, RulewrightError
from ...grammar.files import write_atomically
from ...interpreter import Answer
from ...interpreter.answer import Json
from ...interpreter.program import Program
from ..by_hand import tasks_in, without_tasks
from ..replies import Ask, complaint, is_for_another, is_refused, items_for, with_items, with_value
from ..trace_pruning import pruned
from ..trace_tree import TraceTree
from ..wording import describe_with_options, hint_at
from .ruling import print_reasons, print_tasks
from .terminal import say, say_wrapped


class Interview:
    def __init__(
        self, program: Program, question: str, ask: Ask, situation: Document, side: str | None, detail: str
    ) -> None:
        """`ask` takes a situation and the side that is to see the answer."""
        self.program, self.question, self.ask, self.side, self.detail = program, question, ask, side, detail
        self.history = [(situation, ask(situation, side))]
        self.saved: set[str] = set()
        self.told = 0  # lines of the trace
        self.tasks_told: int | None = None

    def run(self) -> tuple[Document, Answer]:
        say(("Enter rolls the dice or takes the default. You may also type undo, save FILE or quit.", "dim"))
        while (answer := self.narrate()).status == "needs":
            text = describe_with_options(answer, self.program) if answer.request else hint_at(self.program, answer)
            say_wrapped([(text, "bold")])
            _offer_default(answer)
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
                    say_wrapped([(_as_typed(problem).text, "red")], "  ")
        say()
        return self.history[-1]

    def narrate(self) -> Answer:
        """Tells what has happened since the last reply. A term that lacks input is told once it is whole."""
        answer = self.history[-1][1]
        lacks_cell = any(need.startswith("cell:") for need in answer.needs)
        if answer.request or answer.status != "needs" or lacks_cell:
            trace = _finished(answer.trace) if lacks_cell else answer.trace
            trace = pruned(without_tasks(trace)) if self.detail == "short" else trace if self.detail == "full" else []
            lines = list(TraceTree(branches=False).lines(trace))
            for line in lines[self.told :]:
                say_wrapped(*line)
            self.told = len(lines)
        self.tell_tasks(answer)
        return answer

    def tell_tasks(self, answer: Answer) -> None:
        """The manual steps between the last reply and the next. A saved game opens with some already behind it."""
        tasks, inputs = tasks_in(answer.trace)
        if self.tasks_told is None:
            self.tasks_told = sum(task.inputs < inputs for task in tasks)
            print_tasks("By hand, earlier:", tasks[: self.tasks_told], "dim")
        print_tasks("By hand, now:", tasks[self.tasks_told :], "bold yellow")
        self.tasks_told = len(tasks)

    def act(self, reply: str) -> None:
        situation, answer = self.history[-1]
        if reply == "undo":
            if len(self.history) == 1:
                raise complaint("There is nothing to undo.")
            self.history.pop()
            self.tasks_told = len(tasks_in(self.history[-2][1].trace)[0]) if self.history[1:] else None
        elif re.match(r"save\b", reply):
            self.save(reply.removeprefix("save").strip(), situation)
        elif is_for_another(answer):
            raise complaint("This is not yours to answer. Type save FILE, and hand the file on.")
        else:
            situation = self.with_reply(situation, answer, reply)
            following = self.ask(situation, self.side)
            if is_refused(answer, following):
                say(("  That choice is not allowed.", "red"))
                print_reasons(following)
            else:
                self.history.append((situation, following))

    def with_reply(self, situation: Document, answer: Answer, reply: str) -> Document:
        if not answer.request:
            return with_value(self.program, situation, answer, reply)
        items = items_for(answer.request, reply)
        if not reply:
            say((f"  {phrase(items if answer.request['kind'] == 'roll' else items[0])}", "dim"))
        return with_items(self.ask, situation, answer.request, items)

    def save(self, path: str, situation: Document) -> None:
        if not path:
            raise complaint("Name a file: save battle.yaml")
        if os.path.exists(path) and path not in self.saved:
            raise complaint(f"`{path}` exists. Name another file.")
        edition = f"{self.program.outline.name}: {', '.join(self.program.outline.layers) or 'printed'}"
        data = json.loads(json.dumps({"format": FORMAT} | (situation.data or {})))
        text = yaml.safe_dump(data, allow_unicode=True, default_flow_style=None, sort_keys=False)
        write_atomically(path, f"# ask {self.question}, in {' '.join(edition.split())}\n{text}".encode())
        self.saved.add(path)
        say(f"  Saved. Go on with `ask {self.question} {path}`, in the same edition ({edition}).")


def _finished(nodes: list[Json]) -> list[Json]:
    """Without the term or table that is waiting for a cell."""
    if not nodes or "value" in nodes[-1]:
        return nodes
    *earlier, last = nodes
    is_waiting = last["kind"] in ("term", "action", "table")
    return earlier if is_waiting else [*earlier, last | {"children": _finished(last["children"])}]


def _as_typed(problem: Diagnostic) -> Diagnostic:
    """Whoever replies does not know that the reply became `choices[8]`."""
    return problem._replace(path=re.sub(r"^(dice|choices|draws)\[\d+\]\.?", "", problem.path or ""))


def _offer_default(answer: Answer) -> None:
    """Puts it on the up arrow, to be edited. The import also gives `input` its line editing."""
    with suppress(ImportError):
        import readline

        if answer.request and "default" in answer.request:
            readline.add_history(typed_text(answer.request["default"]))
