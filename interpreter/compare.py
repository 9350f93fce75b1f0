"""What two editions do differently: the examples whose result changes, and situations that show it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..compiler.book import Ruling
from ..compiler.changes import changes_between
from ..compiler.examples import Found, compile_example
from ..compiler.values.spelling import fold
from ..grammar.diagnostics import RulewrightError
from .answer import Answer, Json
from .editions import Editions
from .examples import examples_of, run_example, situation_for
from .rulebook import Rulebook
from .situation_files import read_situation

_SEEDS = 20  # rolled for a situation that gives no dice


def compare(editions: Editions, before: Sequence[str], after: Sequence[str]) -> Json:
    comparison = _Comparison(editions, before, after)
    old, new = (program.compiled.book for program in comparison.programs)
    examples = {
        each.node.place: each for layers in (before, after) for each in examples_of(editions, layers, with_extras=False)
    }
    witnesses = [witness for found in examples.values() for witness in comparison.of_example(found)]
    witnesses += comparison.of_shipped_situations()
    unique = {repr((each["question"], each["situation"])): each for each in reversed(witnesses)}
    changes = changes_between(old, new)
    for witness in unique.values():
        witness["by"] = _blame(witness, witness.pop("fired"), changes, old["rulings"] | new["rulings"])
    return {
        "book": new["name"],
        "from": list(before),
        "to": list(after),
        **changes,
        "examples": [changed for found in examples.values() if (changed := comparison.changed_result(found))],
        "witnesses": list(reversed(unique.values())),
        "examples_run": len(examples),
    }


def _blame(witness: Json, fired: list[str], changes: Json, rulings: dict[str, Ruling]) -> str | None:
    """The amendment that a witness most likely shows: going by what fired in one edition alone, then in both."""
    authors = {each["by"]: each["by"] for each in changes["amendments"]}
    authors |= {
        id: each["superseded_by"][0] for id, each in rulings.items() if set(each["superseded_by"][:1]) & set(authors)
    }
    blamed = {each["rule"]: each["by"] for each in changes["changes"]} | authors
    suspects = [
        *filter(authors.__contains__, [witness.get("rule"), *witness["rules"], *fired]),
        *witness["rules"],
        *fired,
    ]
    return next((str(blamed[each]) for each in suspects if each in blamed), None)


class _Comparison:
    def __init__(self, editions: Editions, *layers: Sequence[str]) -> None:
        self.editions, self.layers = editions, layers
        self.programs = [editions.program(each) for each in layers]
        self.books = [Rulebook(program) for program in self.programs]
        self.questions = [name for name in self.books[1].questions if name in self.books[0].questions]

    def changed_result(self, found: Found) -> Json | None:
        states = []
        for layers in self.layers:
            names = {failure.name for failure in run_example(self.editions, found, layers).failures}
            states.append("passes" if not names else "fails" if names == {"failed-example"} else "does not apply")
        head = {"rule": found.owner.rule, "title": found.node.title, **found.node.place._asdict()}
        return head | {"before": states[0], "after": states[1]} if states[0] != states[1] else None

    def of_example(self, found: Found) -> list[Json]:
        """The questions that it asks, or if none of those changes, the first other that its situation suits."""
        try:
            example = compile_example(found, self.editions.compiled(found.home).symbols)
        except RulewrightError:
            return []
        source = {"rule": found.owner.rule, "example": example.title}
        asked = [name for name in dict.fromkeys([*example.subjects, *example.chances]) if name in self.questions]
        others = [] if asked and set(example.subjects) <= set(asked) else self.suited(example.situation)
        return [
            each | source
            for each in list(self.witnesses(asked, example.situation)) or self.first(others, example.situation)
        ]

    def of_shipped_situations(self) -> Iterator[Json]:
        for name, path in self.editions.folder.situations().items():
            with suppress(RulewrightError):
                if isinstance(data := read_situation(path).data, dict):
                    yield from (each | {"named": name} for each in self.first(self.suited(data), data))

    def first(self, questions: list[str], given: Json) -> list[Json]:
        return [witness] if (witness := next(self.witnesses(questions, given), None)) else []

    def suited(self, given: Json) -> list[str]:
        keys, signatures = set(map(fold, given)), self.programs[1].signatures
        return [
            name
            for name in self.questions
            if all(fold(each["name"]) in keys or "default" in each for each in signatures[name]["parameters"])
        ]

    def witnesses(self, questions: list[str], given: Json) -> Iterator[Json]:
        for question in questions:
            for situation in self.completions(question, situation_for(self.programs[1], question, given)):
                before, after = (book.ask(question, situation) for book in self.books)
                if self.differ(before, after, rolled="dice" in situation and "dice" not in given):
                    rules = [id for id in [*before.fired, *after.fired] if (id in before.fired) != (id in after.fired)]
                    yield {
                        "question": question,
                        "form": self.programs[1].signatures[question]["form"],
                        "situation": situation,
                        "before": before.summary(),
                        "after": after.summary(),
                        "rules": rules,
                        "fired": after.fired,
                    }
                    break

    def completions(self, question: str, situation: Json) -> Iterator[Json]:
        yield situation
        if self.programs[1].signatures[question]["form"] == "procedure" and "dice" not in situation:
            for seed in range(_SEEDS):
                for book in self.books:
                    played = book.ask(question, situation, seed=seed)
                    inputs = {"dice": played.dice, "choices": played.choices, "draws": played.draws}
                    yield situation | {key: value for key, value in inputs.items() if value}

    def differ(self, before: Answer, after: Answer, rolled: bool) -> bool:
        """Input that one edition cannot read shows nothing, and nor does running out of dice that we rolled."""
        answers = before, after
        if any(each.diagnostics and not each.diagnostics[0].rule for each in answers):
            return False
        return before.summary() != after.summary() and not (
            rolled and any(each.request or each.refused_choice for each in answers)
        )
