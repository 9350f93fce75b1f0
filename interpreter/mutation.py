"""Switches off each rule's effect in turn, to find those that no example notices.

A rule's effect is what it does to terms, actions and procedures. One that only declares something is noticed if any
example uses that. Each edition is built once, with a switch on every statement, and only the examples that met a
rule's statements run again.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from multiprocessing import get_all_start_methods, get_context
from typing import Any

from ..compiler.book import Table, callables, place_of
from ..compiler.flow import guards_of
from ..compiler.folder import Folder
from ..compiler.logic import inventory
from ..compiler.progress import counting
from ..grammar.diagnostics import Place
from .answer import Json
from .editions import Editions, Layers
from .examples import Trial, examples_of
from .generate.module import Generator
from .linking import Entries
from .program import Program
from .situation import BadInput
from .sketches import sketch_of

_TASK = "Switching rules off"

Job = tuple[frozenset[Place], list[int]]  # the statements to switch off, in any edition, and the examples concerned


def mutate(editions: Editions, layers: Layers, wanted: Callable[[str], bool], workers: int) -> Json:
    """For a book whose examples pass."""
    _mutators[:] = [mutator := _Mutator(editions, layers)]
    effects, declarations = ({id: each[id] for id in each if wanted(id)} for each in mutator.statements())
    concerned = mutator.baseline(set[Place]().union(*effects.values(), *declarations.values()))
    jobs = {
        id: (frozenset(places), mutator.likeliest_first(id, {each for place in places for each in concerned[place]}))
        for id, places in effects.items()
    }
    noticed = dict(zip(jobs, _results(list(jobs.values()), workers, editions.folder, layers), strict=True))
    unused = {id: not any(concerned[place] for place in places) for id, places in declarations.items()}
    survivors = [id for id in mutator.order if (not noticed[id][0] if id in noticed else unused.get(id))]
    return {
        "survivors": survivors,
        "unreached": [id for id in survivors if id not in jobs or not jobs[id][1]],
        "mutants": len(jobs.keys() | unused.keys()),
        "reruns": sum(runs for _, runs in noticed.values()),
    }


class _Switchable(Program):
    def __init__(self, editions: Editions, layers: Sequence[str]) -> None:
        super().__init__(editions.folder, layers, editions.compiled(layers), editions.generated)
        self.off, self.met = frozenset[Place](), set[int]()
        self.switchings = 0  # a measure of how long a run is
        self.entries, self.tracing_entries = (
            Entries(Generator(self.book, tracing, switched=True, generated=editions.generated).codes, [self.is_on])
            for tracing in (False, True)
        )

    def is_on(self, origin: int) -> bool:
        self.met.add(origin)
        self.switchings += 1
        return place_of(self.outline.origins[origin]) not in self.off


class _Mutator:
    def __init__(self, editions: Editions, layers: Layers) -> None:
        editions = editions.sharing
        self.book = editions.compiled(editions.selected(layers)).book
        self.order = [*self.book["pieces"], *self.book["rulings"]]
        self.editions, self.examples = editions, examples_of(editions, layers)
        self.program = cache(partial(_Switchable, editions))
        self.lengths: dict[int, int] = {}  # of each example's run

    def statements(self) -> Iterator[dict[str, set[Place]]]:
        """By rule: its effects, and then its declarations and table cells."""
        book = self.book
        cells = [origin for table in book["tables"].values() for origin in _cells(table)]
        for origins in (
            [each["origin"] for _, each in guards_of(book)],
            [*cells, *(each["origin"] for each in callables(book).values())],
        ):
            places = defaultdict(set)
            for origin in (book["origins"][each] for each in origins):
                if origin["rule"]:
                    places[origin["rule"]].add(place_of(origin))
            yield places

    def baseline(self, wanted: set[Place]) -> dict[Place, set[int]]:
        """The examples that meet each statement. Those that cannot reach a wanted one are not run."""
        concerned, holders = defaultdict(set), cache(partial(self.holders, wanted))
        for number, found in enumerate(counting("Following examples", self.examples)):
            reached = self.editions.checked(found.home).digests.reached(sketch_of(self.editions, found).uses)
            if not reached.isdisjoint(holders(found.home)):
                program, trial = self.run(number, frozenset())
                trial.failures()
                self.lengths[number] = program.switchings
                for origin in program.met | trial.run.fired:
                    concerned[place_of(program.outline.origins[origin])].add(number)
        return concerned

    def holders(self, places: set[Place], layers: tuple[str, ...]) -> set[str]:
        """The callables that hold any of these statements."""
        book = self.editions.checked(layers).book

        def origins(whole: Any) -> list[int]:
            inner = _cells(whole) if whole["form"] == "table" else [each["origin"] for each in inventory(whole).guards]
            return [whole["origin"], *inner]

        held = {index for index, origin in enumerate(book["origins"]) if place_of(origin) in places}
        return {name for name, whole in callables(book).items() if not held.isdisjoint(origins(whole))}

    def likeliest_first(self, rule: str, numbers: set[int]) -> list[int]:
        """The rule's own examples, and then the shortest."""
        return sorted(numbers, key=lambda each: (self.examples[each].owner.rule != rule, self.lengths[each], each))

    def run(self, number: int, off: frozenset[Place]) -> tuple[_Switchable, Trial]:
        program = self.program(self.examples[number].home)
        program.off, program.met, program.switchings = off, set(), 0
        return program, Trial(program, self.editions.example(self.examples[number]))

    def is_noticed(self, job: Job) -> tuple[bool, int]:
        """And after how many examples."""
        off, numbers = job
        for runs, number in enumerate(numbers, 1):
            try:
                if self.run(number, off)[1].failures():
                    return True, runs
            except BadInput:  # its dice or choices no longer fit
                return True, runs
        return False, len(numbers)


def _cells(table: Table) -> list[int]:
    return [cell["origin"] for row in table["cells"] for cell in row]


_mutators: list[_Mutator] = []  # a forked worker inherits it


def _results(jobs: Sequence[Job], workers: int, folder: Folder, layers: Layers) -> list[tuple[bool, int]]:
    if workers < 2 or len(jobs) < 2:
        return list(map(_work, counting(_TASK, jobs)))
    context = get_context("fork" if "fork" in get_all_start_methods() else "spawn")
    with context.Pool(workers, _start_worker, (folder, layers)) as pool:
        results = pool.imap(_work, jobs)
        return [next(results) for _ in counting(_TASK, jobs)]


def _start_worker(folder: Folder, layers: Layers) -> None:
    if not _mutators:
        _mutators.append(_Mutator(Editions(folder), layers))


def _work(job: Job) -> tuple[bool, int]:
    return _mutators[0].is_noticed(job)
