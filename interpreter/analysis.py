"""What `check` finds in a book that compiles: conflicts, dead rules, and layers that do not suit each other."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from ..compiler.checks.dead_rules import dead_statements, unreached
from ..compiler.checks.layer_targets import Targets
from ..compiler.domains import Domains
from ..compiler.logic import CallGraph, closure
from ..compiler.rivals import Rivals, rivals_in
from ..grammar.diagnostics import Diagnostic, RulewrightError
from .conflicts import Conflicts
from .editions import Editions, Layers
from .search.hunt import Effort
from .search.seeds import Seeds
from .sketches import Sketch

Selection = tuple[str, ...]


class Analysis:
    """Of the selected edition. With no layers selected, also of every other layer and every two, over the defaults."""

    def __init__(self, editions: Editions, layers: Layers, examples: Sequence[Sketch], effort: Effort) -> None:
        self.editions, self.sources, self.examples, self.effort = editions, editions.sources, examples, effort
        self.main = editions.selected(layers)
        selected = [each.partition("@")[0] for each in self.main]
        self.names = list(self.sources.layers) if layers is None else selected
        self.others = [name for name in self.names if name not in selected]
        self.targets = Targets(editions.checked(()).symbols)

    def findings(self) -> Iterator[Diagnostic]:
        yield from (each for name in self.names for each in self.targets.stale(self.sources.layers[name]))
        for one, other in permutations(map(self.sources.layers.__getitem__, self.names), 2):
            yield from self.targets.undercut(one, other)
        pairs = [each for each in combinations(self.others, 2) if self.targets.may_clash(*each)]
        graphs: dict[Selection, CallGraph] = {}
        for added in [(), *((name,) for name in self.others), *pairs]:
            if all((name,) in graphs for name in added) or not added[1:]:
                if errors := self.errors(added):
                    yield from (self.clash(each, added) for each in errors)
                else:
                    graphs[added] = CallGraph(self.editions.checked(self.selection(added)).book)
        yield from self.unreached(graphs)
        rivals = {}
        for added, graph in graphs.items():
            domains, touched = Domains(graph), [self.targets.names[name] for name in added]
            names = [name for name in graph.callables if all(name in each for each in touched)]
            yield from dead_statements(self.sources, domains, names)
            rivals[added] = {name: found for name in names if (found := self.rivals(domains, name, added))}
        yield from self.conflicts(graphs, rivals) if self.effort.level else ()

    def selection(self, added: Selection) -> Selection:
        wanted = dict.fromkeys(each for name in added for each in self.editions.with_bases(name))
        return (*(each for each in self.main if each.partition("@")[0] not in wanted), *wanted)

    def errors(self, added: Selection) -> Sequence[Diagnostic]:
        try:
            return self.editions.checked(self.selection(added)).errors
        except RulewrightError as error:
            return error.diagnostics

    def clash(self, error: Diagnostic, added: Selection) -> Diagnostic:
        """Layers that nobody has selected together may be alternatives, so this is no error."""
        together = f"With the layers {', '.join(self.selection(added))}: " * (error.name != "layer-clash")
        return error._replace(name="layer-clash", severity="warning", message=together + error.message)

    def unreached(self, graphs: dict[Selection, CallGraph]) -> Iterator[Diagnostic]:
        """What the printed book used and an erratum no longer does was not left out by mistake."""
        every = [*graphs.values(), CallGraph(self.editions.checked(()).book)]
        reached = {name for graph in every for name in closure(graph.questions, graph.callees)}
        for graph in every:
            if (declared := graph.book["map"]) and declared["checked_by"] in graph.callables:
                reached |= closure([declared["checked_by"]], graph.callees)
            views = [fact.get("seen_through") for fact in graph.book["facts"]]
            views += [kind.get("played_by") for kind in graph.book["kinds"].values()]
            reached |= closure([name for name in views if name in graph.callables], graph.callees)
        tested = {name for each in self.examples for name in each.uses}
        return (each for graph in graphs.values() for each in unreached(self.sources, graph, reached, tested))

    def rivals(self, domains: Domains, name: str, added: Selection) -> list[Rivals]:
        """Those that no smaller selection has."""
        origins = domains.book["origins"]
        return [
            each for each in rivals_in(domains, name) if {origins[at]["layer"] for at in each.origins} >= set(added)
        ]

    def conflicts(
        self, graphs: dict[Selection, CallGraph], rivals: dict[Selection, dict[str, list[Rivals]]]
    ) -> Iterator[Diagnostic]:
        """One that an example expects is known to the book's editors, and only a note."""
        seeds, expected = Seeds(), {id for example in self.examples for id in example.conflicts}
        for example in self.examples:
            for subject in example.subjects:
                seeds.add(subject, example.situation, example.rule)
        work = self.effort.share(2 * sum(map(len, rivals.values())))
        for added in filter(rivals.__getitem__, rivals):
            conflicts = Conflicts(self.editions, self.selection(added), graphs[added], rivals[added], seeds)
            for found in conflicts.search(self.effort, work):
                rules = [id for each in (found.witness or {})["between"] for id in conflicts.program.with_wholes(each)]
                yield found if expected.isdisjoint(rules) else found._replace(severity="note")
