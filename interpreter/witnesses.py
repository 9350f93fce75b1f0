"""Witnesses: situations that two editions answer differently, each with the amendment that it shows."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Any

from ..compiler.logic import CallGraph
from ..compiler.suspects import Suspect, Suspects
from ..compiler.values.reader import Reader
from .answer import Answer, Json
from .evaluation import Evaluation
from .examples import situation_for
from .program import Program
from .rulebook import Rulebook
from .search.bench import Bench, Trial
from .search.hunt import Effort, Hunt
from .search.instrument import Watch
from .search.probe import Prober
from .search.seeds import Seeds
from .search.shrink import written
from .search.space import Space
from .signals import Forbidden
from .situation import BadInput, reader_for
from .switches import Switchable


class Witnesses:
    def __init__(self, programs: Sequence[Program], suspects: Suspects) -> None:
        self.programs, self.suspects = programs, suspects
        self.books = [Rulebook(program) for program in programs]
        self.graphs = [CallGraph(program.compiled.book) for program in programs]
        self.seeds = Seeds()
        self.blanks = [*_blanks(*programs), *_blanks(*reversed(programs))]

    @cached_property
    def probers(self) -> list[Prober]:
        space, suspects = Space([program.kinds for program in self.programs]), self.suspects
        watches = [
            Watch(
                frozenset(origin for each in suspects for origin in each.origins[side]),
                suspects.lures[side],
                suspects.fallbacks if side else {},
            )
            for side in (0, 1)
        ]
        return [Prober(self.programs[side], self.graphs[side], watches[side], space, salt=side) for side in (0, 1)]

    @cached_property
    def switchable(self) -> list[Switchable]:
        return [Switchable(program) for program in self.programs]

    def ending(self, answer: Answer) -> Any:
        """What is compared. Two refusals are alike whatever their reasons, and a field that only one edition has is no
        difference while it holds its default."""

        def bare(data: Any) -> Any:
            if isinstance(data, dict):
                return {key: bare(item) for key, item in data.items() if (key, item) not in self.blanks}
            return list(map(bare, data)) if isinstance(data, list) else data

        return [bare(answer.value), bare(answer.facts)] if answer.status == "answered" else answer.status

    def differ(self, before: Answer, after: Answer) -> bool:
        """Input that an edition cannot read shows nothing."""
        is_unread = any(each.diagnostics and not each.diagnostics[0].rule for each in (before, after))
        return not is_unread and self.ending(before) != self.ending(after)

    def describe(self, question: str, situation: Json, before: Answer, after: Answer) -> Json:
        return {
            "question": question,
            "form": self.programs[1].signatures[question]["form"],
            "situation": situation,
            "before": before.summary(),
            "after": after.summary(),
            "rules": [id for id in [*before.fired, *after.fired] if (id in before.fired) != (id in after.fired)],
        }

    def search(
        self, suspects: Sequence[Suspect], witnessed: Collection[Suspect], effort: Effort
    ) -> tuple[list[Json], list[Json]]:
        """A witness for each suspect if one turns up, and an account of each search. For those already `witnessed` it
        would only be a shorter one, so they get no more work than if every change were sought."""
        witnesses, reports = [], []
        for suspect in suspects:
            for prober, origins in zip(self.probers, suspect.origins, strict=True):
                prober.focus = frozenset(origins)
            hunt = Hunt(self.probers, None if suspect.is_declaration else suspect.targets, effort)
            head = {"by": suspect.by, "rule": suspect.rule}
            sought = self.suspects.found if suspect in witnessed else suspects
            witness = self.hunt(hunt, suspect, effort.share(len(sought)))
            witnesses += [witness | head | {"searched": True}] if witness else []
            reports.append(head | {"found": bool(witness), "witnessed": suspect in witnessed} | hunt.report())
        return witnesses, reports

    def hunt(self, hunt: Hunt, suspect: Suspect, work: int) -> Json | None:
        return hunt.run(
            work,
            lambda question: self.seeds.near(question, [suspect.rule]),
            lambda bench, trial: _differs(trial) and suspect in self.blame(bench, trial),
            self.confirm,
        )

    def confirm(self, bench: Bench, trial: Trial) -> Json | None:
        """The instrumented build only proposes. `ask` has the last word."""
        first: list[object] = []

        def replays(situation: Json) -> bool:
            asked = [book.ask(bench.question, situation) for book in self.books]
            gates = (
                evaluate(each, gate, situation_for(each, gate, situation))
                for gate in bench.gates
                for each in self.programs
            )
            endings = [*(each.summary() for each in asked), *(each and type(each.stop) for each in gates)]
            if not first and self.differ(*asked) and not any(map(lacks_input, asked)):
                first.extend(endings)
            return endings == first

        situation = written(bench, trial, replays)
        if situation is None:
            return None
        return self.describe(bench.question, situation, *(book.ask(bench.question, situation) for book in self.books))

    def is_refused(self, question: str, situation: Json) -> bool:
        """By an action that play requires before it gets to the question, in both editions."""
        return any(
            all(
                (play := evaluate(each, gate, situation_for(each, gate, situation)))
                and isinstance(play.stop, Forbidden)
                for each in self.programs
            )
            for gate in self.graphs[1].gates(question)
            if gate in self.programs[0].signatures
        )

    def involved(self, fired: Sequence[set[int]]) -> list[Suspect]:
        """Those with a statement that took effect, and those that change a default."""
        return [
            each for each in self.suspects if each.is_declaration or any(map(set.intersection, each.origins, fired))
        ]

    def blame(self, bench: Bench, trial: Trial) -> list[Suspect]:
        involved = self.involved([play.fired for play in trial.plays])
        return _to_blame(involved, self.probers, _endings(trial), lambda: _endings(bench.run(trial.complete)))

    def narrowed(self, question: str, situation: Json, involved: list[Suspect]) -> list[Suspect]:
        """Who is to blame for a written situation. The search's build can put back a term's old default, but would
        make up a procedure's dice and choices."""
        if self.programs[1].signatures[question]["form"] == "procedure":

            def endings() -> list[Any]:
                pairs = zip(self.books, self.switchable, strict=True)
                books = (Rulebook(switched) if switched.off else book for book, switched in pairs)
                return [self.ending(book.ask(question, situation)) for book in books]

            return _to_blame(involved, self.switchable, endings(), endings)
        bench = Bench(self.probers, question, Random(0))
        given = bench.adopt(situation)
        trial = bench.run(given) if given is not None else None
        return self.blame(bench, trial) if trial and _differs(trial) else involved


def _to_blame(
    involved: list[Suspect], builds: Sequence[Prober | Switchable], usual: list[Any], endings: Callable[[], list[Any]]
) -> list[Suspect]:
    """Where several took effect, each is switched off in turn to see whether the editions then agree."""
    if len(involved) < 2:
        return involved
    without = {}
    for suspect in involved:
        for build, origins in zip(builds, suspect.origins, strict=True):
            build.off = frozenset(origins)
        without[suspect] = endings()
    for build in builds:
        build.off = frozenset()
    decisive = [each for each, (old, new) in without.items() if old == new]
    return decisive or [each for each in involved if without[each] != usual] or involved


def evaluate(program: Program, name: str, situation: Json, seed: int | None = None) -> Evaluation | None:
    try:
        return Evaluation(
            program, name, reader_for(program, program.signatures[name]["parameters"]).read(situation), seed
        )
    except BadInput:
        return None


def _blanks(program: Program, other: Program) -> Iterator[tuple[str, Any]]:
    """The fields that the other edition lacks, each with its default as an answer writes it."""
    for name, kind in program.kinds.items():
        shared = other.kinds.get(name, kind)["fields"]
        for field in kind["fields"]:
            if "default" in field and all(each["name"] != field["name"] for each in shared):
                default = Reader(program.kinds).read(field["default"], field["type"])
                yield field["name"], program.writer.write_if_known(default, field["type"])


def lacks_input(answer: Answer) -> bool:
    """Other than a lost cell, which is the book's lack and not the situation's."""
    return answer.status == "needs" and not answer.needs[0].startswith("cell:")


def _endings(trial: Trial) -> list[tuple[str, Any]]:
    return [(play.status, play.outcome if play.status == "answered" else None) for play in trial.plays]


def _differs(trial: Trial) -> bool:
    old, new = _endings(trial)
    return old != new and all(play.status != "needs" or play.outcome.startswith("cell:") for play in trial.plays)
