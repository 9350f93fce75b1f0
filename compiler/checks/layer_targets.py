"""What each layer aims at, read from its syntax, and the aims that another layer has moved."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...grammar import nodes as n
from ...grammar.diagnostics import Diagnostic, Place, excerpt
from ..pieces import targets
from ..selection import bases, date_of, last_day
from ..sources import LayerSource
from ..symbols import Symbols


class Aim(NamedTuple):
    verb: str  # replaces, repeals, excepts, overrides, modifies or changes
    rule: str
    place: Place
    ruling: n.Ruling | None

    @property
    def rewrites(self) -> bool:
        return self.verb in ("replaces", "repeals")


class Targets:
    def __init__(self, printed: Symbols) -> None:
        self.sources, self.pieces = printed.edition.sources, printed.edition.pieces
        self.declarers = {name: each.owner.rule for name, each in printed.signatures.items()}
        self.aims: dict[str, list[Aim]] = {}
        self.names: dict[str, set[str]] = {}  # all that each layer declares or modifies
        for name, layer in self.sources.layers.items():
            self.names[name] = set()
            self.aims[name] = [aim for file in layer.files for aim in self.read(name, file.syntax.nodes, None)]

    def read(self, layer: str, nodes: Sequence[n.Node], ruling: n.Ruling | None) -> Iterator[Aim]:
        for node in nodes:
            words: list[tuple[str, n.Word]] = []
            match node:
                case n.Ruling():
                    is_change = node.effect.text == "changes"
                    yield from (Aim("changes", word.text, word.place, node) for word in node.on if is_change)
                    yield from self.read(layer, node.body, node)
                case n.Rule() | n.Replace():
                    words = [("replaces", node.id)] if isinstance(node, n.Replace) else []
                    self.names[layer] |= {node.id.text} if words or node.keyword == "rule" else set()  # type: ignore[union-attr]
                    yield from self.read(layer, node.body, ruling)
                case n.Repeal():
                    words = [("repeals", node.id)]
                case n.Except():
                    words = [("excepts", word) for word in node.rules]
                case n.Define():
                    words = [("overrides", word) for word in node.overrides]
                case n.Patch() if node.verb in ("instead", "skip"):
                    words = [("overrides", word) for word in node.outranks]
                case n.Callable(name=word) | n.Kind(name=word) | n.Fact(name=word):
                    self.names[layer].add(word.text)
            aliases = self.sources.manifest.aliases
            yield from (Aim(verb, aliases.get(word.text, word.text), node.place, ruling) for verb, word in words)
            for word in targets(node):
                self.names[layer].add(word.text)
                if (rule := self.declarers.get(word.text)) and not words:
                    yield Aim("modifies", rule, node.place, ruling)

    def may_clash(self, one: str, other: str) -> bool:
        """Whether they are worth compiling together."""
        rewrites = any(aim.rewrites for name in (one, other) for aim in self.aims[name])
        return rewrites or not self.names[one].isdisjoint(self.names[other])

    def lineage(self, id: str | None) -> list[str]:
        return [id, *self.lineage(self.pieces[id].parent if id in self.pieces else None)] if id else []

    def disturbs(self, change: Aim, aim: Aim, is_later: bool) -> bool:
        """A statement that only adds to a term is disturbed by no less than a change to the rule that declares it."""
        if change.rewrites and change.rule in self.lineage(aim.rule):
            return True
        if aim.verb == "modifies":
            return is_later and change.rule == aim.rule
        return change.verb != "modifies" and aim.rule in self.lineage(change.rule)

    def stale(self, layer: LayerSource) -> Iterator[Diagnostic]:
        """A dated layer knows the errata up to its date. One with no date knows those that it builds on."""
        written = layer.header.date.text if layer.header and layer.header.date else None
        for errata in self.sources.layers.values() if layer.kind != "errata" else ():
            if errata.kind != "errata" or (not written and errata.name in bases(layer, self.sources)):
                continue
            superseded = {word.text for ruling in errata.rulings for word in ruling.supersedes}
            changes = [
                (change, date)
                for change in self.aims[errata.name]
                for date in [_date(change, errata)]
                if not (change.ruling and change.ruling.id.text in superseded)
                and not (written and date and last_day(date) <= last_day(written))
            ]
            for aim in self.aims[layer.name]:
                hits = {
                    change.ruling.id.text if change.ruling else f"`{errata.name}`": (change, date)
                    for change, date in changes
                    if self.disturbs(change, aim, is_later=bool(written and date))
                }
                if hits:
                    authors = ", ".join(name + f" ({date})" * bool(date) for name, (_, date) in hits.items())
                    since = f" since {written}" if written else ""
                    advice = "give the layer a later date" if written else f"add `builds on {errata.name}` or a date"
                    message = (
                        f"`{layer.name}` {aim.verb} {aim.rule}, which {authors} changed{since}."
                        f" See that it still does what was meant, and then {advice}."
                    )
                    yield self.placed(
                        Diagnostic("stale-target", message), layer, aim, [each for each, _ in hits.values()]
                    )

    def undercut(self, layer: LayerSource, other: LayerSource) -> Iterator[Diagnostic]:
        """One option excepts or overrides a rule that the other rewrites. That compiles, but not as either meant."""
        if (
            "errata" in (layer.kind, other.kind)
            or other.name in bases(layer, self.sources)
            or layer.name in bases(other, self.sources)
        ):
            return
        for aim in self.aims[layer.name]:
            for change in self.aims[other.name] if aim.verb in ("excepts", "overrides") else ():
                if change.rewrites and change.rule in self.lineage(aim.rule):
                    message = (
                        f"`{layer.name}` {aim.verb} {aim.rule}, and `{other.name}` {change.verb} {change.rule}."
                        " Select one of them, or let one say that it `builds on` the other."
                    )
                    yield self.placed(Diagnostic("layer-clash", message), layer, aim, [change])

    def placed(self, found: Diagnostic, layer: LayerSource, aim: Aim, changes: list[Aim]) -> Diagnostic:
        text = excerpt(self.sources.by_path[aim.place.file].text, aim.place.line)
        related = tuple(each.place for each in changes)
        return found._replace(place=aim.place, severity="warning", layer=layer.name, excerpt=text, related=related)


def _date(change: Aim, layer: LayerSource) -> str | None:
    if change.ruling:
        return date_of(change.ruling, layer)
    return layer.header.date.text if layer.header and layer.header.date else None
