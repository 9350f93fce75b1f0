"""Where an edition declares each thing, and what it says of it."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ...grammar import nodes as n
from ...grammar.diagnostics import Place
from ...grammar.layout import indent_of, passage
from ...grammar.walking import descendants
from ..compile import Compiled
from ..edition import Owner
from ..functions import FUNCTIONS
from ..index import Index
from ..pieces import targets
from ..types import describe
from .mentions import Mention, Symbol

_MOST_LINES = 20


class Description(NamedTuple):
    heading: str = ""
    code: str = ""
    paragraphs: tuple[str, ...] = ()


class Declaration(NamedTuple):
    owner: Owner
    node: n.Node
    word: n.Word


class Declarations:
    def __init__(self, compiled: Compiled) -> None:
        self.book, self.edition = compiled.book, compiled.symbols.edition
        self.index, self.inferred = Index(compiled.book), compiled.symbols.inferred

    @cached_property
    def declared(self) -> dict[Symbol, Declaration]:
        found: dict[Symbol, Declaration] = {}
        for owner, statement in self.edition.statements(n.Node):
            for symbol, node, word in _declared_by(statement):
                found.setdefault(symbol, Declaration(owner, node, word))
        return found

    def describe(self, mention: Mention) -> Description | None:
        space, name, within = symbol = mention.symbol
        if space == "rule":
            return self.rule(name)
        if space == "function":
            return Description("Built-in function", FUNCTIONS[name])
        if space == "local":
            return Description(code=f"{name}: {describe(mention.type)}") if mention.type else None
        if symbol not in self.declared:
            return None
        owner, node, word = self.declared[symbol]
        if isinstance(node, n.EnumValue):
            code = " ".join([f"{within}.{name}", *(f'"{each}"' for each in node.spellings)])
            return Description(f"A value of {within}", code, _provenance(owner))
        heading = f"A field of {within}" if space == "member" else self.title(owner.rule) if owner.rule else ""
        piece = self.index.pieces.get(owner.rule or "")
        says = piece["says"] if piece and isinstance(node, n.Callable) else []
        paragraphs = (*self.comment(word.place), *says, *self.changes(symbol), *_provenance(owner))
        return Description(heading, self.code(node), paragraphs)

    def rule(self, id: str) -> Description:
        section = next((each for each in self.book["sections"] if each["id"] == id), None)
        if section and id not in self.index.pieces:
            return Description(f"Section {id} {section['title']}")
        rule = self.index.describe(id)
        origin = Owner(None, rule.get("ruling") if rule["form"] != "ruling" else None, rule.get("layer"))
        if rule["state"] == "repealed":
            return Description(id, "", (f"Repealed by {origin.amender}. {rule['reason'] or ''}".strip(),))
        if id not in self.index.pieces:
            return Description(id, "", ("Not encoded." if id in self.edition.listed else "Not in this edition.",))
        lists = {"Restates": rule["restates"], "Rulings": rule["rulings"], "Superseded by": rule.get("superseded_by")}
        paragraphs = (
            *(f"Asks: {text}" for text in rule.get("asks", [])),
            *rule["says"],
            *(self.title(each["id"]) for each in rule["pieces"]),
            *(f"{label.capitalize()}: {text}" for label in ("assumes", "missing") for text in rule[label]),
            *(f"{label}: {', '.join(ids)}" for label, ids in lists.items() if ids),
            *_provenance(origin),
        )
        return Description(self.title(id), _shortened("\n".join(rule["logic"]).split("\n")), paragraphs)

    def title(self, id: str) -> str:
        piece = self.index.pieces.get(id)
        return f"{id} {piece['title']}" if piece and piece["title"] else id

    def changes(self, symbol: Symbol) -> list[str]:
        rules = {
            owner.rule or owner.amender: None
            for owner, node in self.edition.statements(n.Node)
            if any(Symbol("value", word.text) == symbol for word in targets(node))
        }
        return [f"Changed by: {', '.join(rules)}"] * bool(rules)

    def code(self, node: n.Node) -> str:
        lines = self.edition.sources.by_path[node.place.file].lines
        margin = indent_of(lines[node.place.line - 1])
        own = [lines[index] for index in passage(lines, node.place.line - 1)]
        return _shortened([line[min(margin, indent_of(line)) :] for line in own])

    def comment(self, place: Place) -> list[str]:
        """The one that stands right above a declaration."""
        lines, start = self.edition.sources.by_path[place.file].lines, place.line - 1
        while start and lines[start - 1].lstrip().startswith("#"):
            start -= 1
        text = " ".join(line.strip().lstrip("# ") for line in lines[start : place.line - 1])
        return [text] * bool(text)


def _declared_by(statement: n.Node) -> Iterator[tuple[Symbol, n.Node, n.Word]]:
    if isinstance(statement, n.Kind | n.Period | n.Fact | n.Callable):
        space = {n.Kind: "kind", n.Period: "period"}.get(type(statement), "value")
        yield Symbol(space, statement.name.text), statement, statement.name
    if isinstance(statement, n.Kind | n.Extend):
        for member in statement.members:
            yield Symbol("member", member.name.text, statement.name.text), member, member.name
    if isinstance(statement, n.Procedure | n.Patch):
        for procedure in [statement.name] if isinstance(statement, n.Procedure) else targets(statement):
            for step in descendants(statement):
                if isinstance(step, n.Step):
                    yield Symbol("step", step.name.text, procedure.text), step, step.name


def _provenance(owner: Owner) -> tuple[str, ...]:
    ruling = f"ruling {owner.ruling} of " if owner.ruling else ""
    return (f"From {ruling}the layer {owner.layer}.",) if owner.layer else ()


def _shortened(lines: list[str]) -> str:
    return "\n".join(lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES))
