"""Switches off each rule's effect in turn, to find those that no example notices.

A rule's effect is what it does to terms, actions and procedures. One that only declares something is noticed if any
example uses that. Each edition is built once, with a switch on every statement, and only the examples that met a
rule's statements run again.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from multiprocessing import get_all_start_methods, get_context

from ..compiler.book import callables, place_of
from ..compiler.examples import Example, compile_example
from ..compiler.flow import guards_of
from ..compiler.folder import Folder
from ..grammar.diagnostics import Place
from .answer import Json
from .editions import Editions, Layers
from .examples import Trial, examples_of
from .generate.module import Generator
from .linking import Entries
from .program import Program
from .situation import BadInput

Job = tuple[frozenset[Place], list[int]]  # the statements to switch off, in any edition, and the examples concerned


def mutate(editions: Editions, layers: Layers, wanted: Callable[[str], bool], workers: int) -> Json:
    """For a book whose examples pass."""
    _mutators[:] = [mutator := _Mutator(editions, layers)]
    effects, declarations = mutator.statements()
    concerned = mutator.baseline()
    jobs = {
        id: (frozenset(places), sorted({each for place in places for each in concerned[place]}))
        for id, places in effects.items()
        if wanted(id)
    }
    noticed = dict(zip(jobs, _results(list(jobs.values()), workers, editions.folder, layers), strict=True))
    unused = {id: not any(concerned[place] for place in places) for id, places in declarations.items() if wanted(id)}
    survivors = [id for id in mutator.order if (not noticed[id][0] if id in noticed else unused.get(id))]
    return {
        "survivors": survivors,
        "unreached": [id for id in survivors if id not in jobs or not jobs[id][1]],
        "mutants": len(jobs.keys() | unused.keys()),
        "reruns": sum(runs for _, runs in noticed.values()),
    }


class _Switchable(Program):
    def __init__(self, editions: Editions, layers: Sequence[str]) -> None:
        super().__init__(editions.folder, layers, editions.compiled(layers))
        self.off, self.met = frozenset[Place](), set[int]()
        self.entries, self.tracing_entries = (
            Entries(Generator(self.book, tracing, switched=True).codes, [self.is_on]) for tracing in (False, True)
        )

    def is_on(self, origin: int) -> bool:
        self.met.add(origin)
        return place_of(self.outline.origins[origin]) not in self.off


class _Mutator:
    def __init__(self, editions: Editions, layers: Layers) -> None:
        self.book = editions.compiled(editions.selected(layers)).book
        self.order = [*self.book["pieces"], *self.book["rulings"]]
        found = examples_of(editions, layers)
        programs = {home: _Switchable(editions, home) for home in {each.home for each in found}}
        self.examples: list[tuple[_Switchable, Example]] = [
            (programs[each.home], compile_example(each, editions.compiled(each.home).symbols)) for each in found
        ]

    def statements(self) -> Iterator[dict[str, set[Place]]]:
        """By rule: its effects, and then its declarations and table cells."""
        book = self.book
        cells = [cell["origin"] for table in book["tables"].values() for row in table["cells"] for cell in row]
        for origins in (
            [each["origin"] for _, each in guards_of(book)],
            [*cells, *(each["origin"] for each in callables(book).values())],
        ):
            places = defaultdict(set)
            for origin in (book["origins"][each] for each in origins):
                if origin["rule"]:
                    places[origin["rule"]].add(place_of(origin))
            yield places

    def baseline(self) -> dict[Place, set[int]]:
        concerned = defaultdict(set)
        for number, (program, example) in enumerate(self.examples):
            program.met = set()
            trial = Trial(program, example)
            trial.failures()
            for origin in program.met | trial.run.fired:
                concerned[place_of(program.outline.origins[origin])].add(number)
        return concerned

    def is_noticed(self, job: Job) -> tuple[bool, int]:
        """And after how many examples."""
        off, numbers = job
        for runs, (program, example) in enumerate(map(self.examples.__getitem__, numbers), 1):
            program.off, program.met = off, set()
            try:
                if Trial(program, example).failures():
                    return True, runs
            except BadInput:  # its dice or choices no longer fit
                return True, runs
        return False, len(numbers)


_mutators: list[_Mutator] = []  # a forked worker inherits it


def _results(jobs: Sequence[Job], workers: int, folder: Folder, layers: Layers) -> list[tuple[bool, int]]:
    if workers < 2 or len(jobs) < 2:
        return list(map(_work, jobs))
    context = get_context("fork" if "fork" in get_all_start_methods() else "spawn")
    with context.Pool(workers, _start_worker, (folder, layers)) as pool:
        return pool.map(_work, jobs, chunksize=1)


def _start_worker(folder: Folder, layers: Layers) -> None:
    if not _mutators:
        _mutators.append(_Mutator(Editions(folder), layers))


def _work(job: Job) -> tuple[bool, int]:
    return _mutators[0].is_noticed(job)
