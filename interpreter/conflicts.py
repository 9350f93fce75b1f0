"""Searches for situations in which two rules conflict."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..compiler.book import place_of
from ..compiler.digests import digest_of
from ..compiler.findings import finding
from ..compiler.logic import CallGraph, inventory
from ..compiler.progress import counting
from ..compiler.rivals import Rivals
from ..compiler.sources import natural
from ..compiler.values.phrases import flow_text
from ..grammar.diagnostics import Diagnostic
from .answer import Json
from .editions import Editions
from .program import Program
from .rulebook import Rulebook
from .search.bench import Bench, Trial
from .search.hunt import Effort, Hunt
from .search.instrument import Watch
from .search.probe import Prober
from .search.seeds import Seeds
from .search.shrink import written
from .search.space import Space

_MOST_LURES = 30  # for one term


class Conflicts:
    """Of one edition. `rivals` are by callable."""

    def __init__(
        self,
        editions: Editions,
        layers: Sequence[str],
        graph: CallGraph,
        rivals: Mapping[str, list[Rivals]],
        seeds: Seeds,
    ) -> None:
        self.editions, self.layers, self.book, self.rivals, self.seeds = editions, layers, graph.book, rivals, seeds
        self.graph, self.memory, self.digests = graph, editions.memory, editions.checked(layers).digests
        program = editions.unworded(layers)
        lures = {
            name: [(each.origins[0], each.clash) for each in pairs[:_MOST_LURES] if each.clash]
            for name, pairs in rivals.items()
        }
        self.prober = Prober(program, graph, Watch(frozenset(), lures, {}), Space([program.kinds]))
        self.open: set[frozenset[int]] = set()  # the pairs still sought

    @property
    def program(self) -> Program:
        """For telling of what is found."""
        return self.editions.program(self.layers)

    def search(self, effort: Effort, work: int) -> Iterator[Diagnostic]:
        """`work` is for each callable, and afresh after each conflict that is found."""
        for name, pairs in counting("Searching for conflicts", self.rivals.items()):
            self.open = {frozenset(each.origins) for each in pairs}
            while self.open and (found := self.hunt(name, effort, work)):
                self.open = {pair for pair in self.open if not pair.issubset(found["origins"])}
                yield self.diagnostic(found)

    def hunt(self, name: str, effort: Effort, work: int) -> Json | None:
        self.prober.focus = frozenset().union(*self.open)
        rules = {self.book["origins"][origin]["rule"] for origin in self.prober.focus} - {None}
        hunt = Hunt([self.prober], [name], effort)
        seeds = {question: self.seeds.near(question, rules) for question in hunt.affordable(work)}
        origins, digest = (
            self.origins(name),
            digest_of(name, *effort, work, self.pairs(name, self.open), self.grounds(seeds)),
        )
        known: Json | None = self.memory.recall(digest)
        if known is not None:
            return known and known | self.verdict([origins[position] for position in known["origins"]])
        found = hunt.run(work, seeds.__getitem__, self.is_sought, self.confirm)
        if not found:
            self.memory.note(digest, {})
        elif set(found["origins"]) <= set(origins):
            self.memory.note(digest, found | {"origins": list(map(origins.index, found["origins"]))})
        return found

    def grounds(self, seeds: Mapping[str, list[Json]]) -> list[object]:
        """All else that a search with these questions could meet."""
        asked = [name for question in seeds for name in (question, *self.graph.gates(question))]
        digests = self.digests
        lures = [
            (name, self.pairs(name, [each.origins for each in self.rivals[name]]))
            for name in sorted(digests.reached(asked) & self.rivals.keys())
        ]
        given = [digests.given(situation) for each in seeds.values() for situation in each]
        used = set[str]().union(*map(self.graph.facts, asked))
        facts = [fact["name"] for fact in self.book["facts"] if fact["name"] in used]  # random ones are drawn in order
        return [seeds, given, facts, lures, *map(digests.reach, asked)]

    def origins(self, name: str) -> list[int]:
        """A statement's position here outlasts edits elsewhere, which its origin does not."""
        return [each["origin"] for each in inventory(self.graph.callables[name]).guards]

    def pairs(self, name: str, pairs: Iterable[Iterable[int]]) -> list[list[int]]:
        return sorted(sorted(map(self.origins(name).index, pair)) for pair in pairs)

    def verdict(self, origins: Sequence[int]) -> Json:
        return {"origins": origins, "between": self.program.ids(origins)}

    def is_sought(self, bench: Bench, trial: Trial) -> bool:
        (play,) = trial.plays
        return play.status == "conflict" and any(pair.issubset(play.outcome) for pair in self.open)

    def confirm(self, bench: Bench, trial: Trial) -> Json | None:
        book, origins = Rulebook(self.program), trial.plays[0].outcome
        expected = {"status": "conflict", "between": self.program.ids(origins)}
        situation = written(bench, trial, lambda each: book.ask(bench.question, each).summary() == expected)
        if situation is None:
            return None
        over = book.ask(bench.question, situation).over
        return {"question": bench.question, "situation": situation, "over": over, "origins": origins} | expected

    def rank(self, origin: int) -> tuple[object, ...]:
        """An origin's own number depends on what was compiled before."""
        at = self.book["origins"][origin]
        return bool(at["layer"]), natural(at["rule"] or ""), place_of(at)

    def diagnostic(self, found: Json) -> Diagnostic:
        layers, between = self.program.outline.layers, found["between"]
        rules = " and ".join(between) if between[1:] else f"Two statements of {between[0]}"
        message = (
            f"{rules} conflict over `{found['over']}`. To see it, ask {found['question']}"
            f"{f' with --layers {chr(44).join(layers)}' if layers else ''} about {flow_text(found['situation'])}"
        )
        witness = {key: found[key] for key in ("question", "situation", "between")} | {"layers": layers}
        *others, last = sorted(found["origins"], key=self.rank)
        diagnostic = Diagnostic("possible-conflict", message, severity="warning", witness=witness)
        return finding(self.editions.sources, self.book, diagnostic, last, others)
