"""Plays a book's examples and shipped situations in two editions."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..compiler.examples import Example, Found
from ..compiler.logic import closure
from ..compiler.suspects import Suspect
from ..compiler.values.phrases import flow_text
from ..compiler.values.situation import INPUT_KEYS, fact_positions
from ..compiler.values.spelling import fold
from ..grammar import limits
from ..grammar.diagnostics import RulewrightError
from ..grammar.layout import passage
from .answer import Answer, Json
from .editions import Editions
from .evaluation import Evaluation
from .examples import attempt, examples_of, situation_for
from .situation_files import read_situation
from .witnesses import Witnesses, evaluate, lacks_input

_SEEDS = 12  # rolled for a situation that gives no dice
_IDLE_SEEDS = 2  # after these, it is dropped unless a change took effect
_MOST_STEPS = 3_000  # and after this many steps in any case
_MOST_CALLABLES = 150  # a question that reaches more is left to its examples and to the search
_MOST_QUESTIONS = 4  # put to an example that asks none
_SMALL = 240  # characters. A longer witness leaves a shorter one worth searching for.


class _Result(NamedTuple):
    state: str
    example: Example | None = None
    fired: set[int] = set()  # noqa: RUF012
    why: str | None = None


class Replay:
    def __init__(
        self,
        sides: Sequence[tuple[Editions, Sequence[str]]],
        witnesses: Witnesses,
        is_thorough: bool,
    ) -> None:
        self.witnesses, self.programs, self.is_thorough = witnesses, witnesses.programs, is_thorough
        self.changed: list[Json] = []
        self.found: dict[str, Json] = {}
        self.witnessed: set[Suspect] = set()
        self.shown: set[Suspect] = set()  # by a witness that is small and beyond doubt
        self.is_one_book = sides[0][0] is sides[1][0]
        suspects, graphs = list(witnesses.suspects), witnesses.graphs
        targets = {name for each in suspects for name in each.targets}
        self.is_local = self.is_one_book and not any(each.is_declaration for each in suspects)
        self.affected = {
            name
            for graph in graphs
            for name in (closure(targets & graph.callables.keys(), graph.callers) if self.is_local else graph.callables)
        }
        self.questions = [name for name in graphs[1].questions if name in graphs[0].questions and name in self.affected]
        # If none of these fires in the new edition, the old one would have run the same statements.
        edited = {name for each in suspects if each.origins[0] for name in each.targets}
        self.alarms = {origin for each in suspects for origin in each.origins[1]}
        self.alarms |= {each["origin"] for name, each in graphs[1].callables.items() if name in edited}
        examples: dict[object, tuple[Found, str]] = {}
        for editions, layers in sides:
            for found in examples_of(editions, layers, with_extras=False):
                lines = editions.sources.by_path[found.node.place.file].lines
                text = "\n".join(lines[index] for index in passage(lines, found.node.place.line - 1))
                examples.setdefault(found.node.place if self.is_one_book else text, (found, text))
        self.examples = len(examples)
        for found, text in sorted(examples.values(), key=lambda each: not each[0].home):  # the amendments' own first
            self.example(found, text)
        for name, path in (sides[0][0].folder.situations() | sides[1][0].folder.situations()).items():
            with suppress(RulewrightError):
                if not path.endswith(".jsonl") and isinstance(data := read_situation(path).data, dict):
                    self.first(self.suited(data), data, {"named": name})

    def example(self, found: Found, text: str) -> None:
        is_settled = self.is_local and not found.home
        if is_settled and self.affected.isdisjoint(re.findall(r"\w+", text)):
            return
        after = self.result(found, 1)
        is_same = is_settled and after.state == "passes" and self.alarms.isdisjoint(after.fired)
        before = after if is_same else self.result(found, 0)
        if before.state != after.state:
            head = {"rule": found.owner.rule, "title": found.node.title, **found.node.place._asdict()}
            involved = self.witnesses.involved([before.fired, after.fired])
            details = {"why": after.why or before.why, "by": list(dict.fromkeys(each.by for each in involved))}
            self.changed.append(head | {"before": before.state, "after": after.state} | details)
        if example := after.example or before.example:
            named = dict.fromkeys([*example.subjects, *example.chances])
            asked = [name for name in named if name in self.questions]
            for question in asked:
                self.witnesses.seeds.add(
                    question, example.situation, found.owner.rule, self.programs[1].fired(after.fired)
                )
            involved = self.witnesses.involved([before.fired, after.fired])
            is_telling = not is_settled or before.state != after.state or not self.witnessed.issuperset(involved)
            if involved and is_telling:
                source = {"rule": found.owner.rule, "example": example.title}
                if not [name for name in asked if self.first([name], example.situation, source)] and not asked:
                    self.first(self.nearest(self.suited(example.situation), involved), example.situation, source)

    def result(self, found: Found, side: int) -> _Result:
        example, errors, failures, fired = attempt(self.programs[side], found)
        if errors:
            return _Result("fails" if example else "does not apply", example, why=errors[0].text)
        return _Result("fails" if failures else "passes", example, set(fired), failures[0][1] if failures else None)

    def suited(self, given: Json) -> list[str]:
        """The questions that take all of it and lack no parameter."""
        keys, program = set(map(fold, given)), self.programs[1]
        arguments = keys - {*INPUT_KEYS, *fact_positions(program.facts)}
        return [
            name
            for name in self.questions
            if all(fold(each["name"]) in keys or "default" in each for each in program.signatures[name]["parameters"])
            and arguments <= {fold(each["name"]) for each in program.signatures[name]["parameters"]}
            and (program.signatures[name]["parameters"] or not keys.isdisjoint(self.witnesses.graphs[1].facts(name)))
        ]

    def nearest(self, questions: list[str], suspects: list[Suspect]) -> list[str]:
        """The few that lead to those changes with least else on the way. A position on a board suits hundreds."""
        graph, targets = self.witnesses.graphs[1], {name for each in suspects for name in each.targets}
        leading = [name for name in questions if not self.is_local or targets.intersection(graph.reached(name))]
        small = [name for name in leading if graph.size(name) <= _MOST_CALLABLES]
        return sorted(small, key=graph.size)[:_MOST_QUESTIONS]

    def first(self, questions: list[str], given: Json, source: Json) -> bool:
        for question in questions:
            if "named" in source:
                self.witnesses.seeds.add(question, given, None)
                if self.witnesses.graphs[1].size(question) > _MOST_CALLABLES:
                    continue
            for situation in self.completions(question, situation_for(self.programs[1], question, given)):
                before, after = (book.ask(question, situation) for book in self.witnesses.books)
                is_cut_short = situation.get("dice") != given.get("dice") and any(
                    each.request or each.refused_choice for each in (before, after)
                )
                is_partial = any(lacks_input(each) and not each.request for each in (before, after))
                if self.witnesses.differ(before, after) and not (
                    is_cut_short or is_partial or self.witnesses.is_refused(question, situation)
                ):
                    self.record(question, situation, before, after, source)
                    return True
        return False

    def completions(self, question: str, situation: Json) -> Iterator[Json]:
        yield situation
        if self.programs[1].signatures[question]["form"] == "procedure" and "dice" not in situation:
            steps = 0
            for seed in range(_SEEDS):
                plays = self.evaluations(question, situation, seed)
                involved = self.witnesses.involved([each.run.fired for each in plays])
                steps += sum(limits.STEPS - each.run.fuel for each in plays)
                if len({repr((each.value, each.run.facts, each.stop)) for each in plays}) > 1 and involved:
                    for play in plays:
                        used = play.inputs.used if play.inputs else {}
                        yield situation | {key: value for key, value in used.items() if value}
                if steps > _MOST_STEPS or (not involved and seed + 1 >= _IDLE_SEEDS):
                    return

    def evaluations(self, question: str, situation: Json, seed: int | None = None) -> list[Evaluation]:
        plays = [play for each in self.programs if (play := evaluate(each, question, situation, seed))]
        return plays if len(plays) == len(self.programs) else []

    def record(self, question: str, situation: Json, before: Answer, after: Answer, source: Json) -> None:
        if (key := f"{question} {situation}") in self.found:
            return
        witness = self.witnesses.describe(question, situation, before, after)
        blamed = self.witnesses.involved([each.run.fired for each in self.evaluations(question, situation)])
        if blamed[1:] and self.is_thorough:
            blamed = self.witnesses.narrowed(question, situation, blamed)
        blamed.sort(key=lambda each: (each.rule != source.get("rule"), each.rule not in witness["rules"]))
        self.witnessed.update(blamed[:1])
        if len(blamed) == 1 and len(flow_text(situation)) <= _SMALL and "needs" not in witness["after"]:
            self.shown.update(blamed)
        self.found[key] = witness | source | {"by": blamed[0].by if blamed else None}
