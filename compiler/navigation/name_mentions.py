"""The names in a statement, each taken as the type checker took it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from ...grammar import nodes as n
from ...grammar.diagnostics import RulewrightError
from ...grammar.walking import children, descendants
from ..edition import Owner
from ..examples import Found, compile_example
from ..functions import FUNCTIONS
from ..sources import Source
from ..symbols import Symbols
from ..typed import Inferred
from ..types import ANY, COLLECTIONS, Type, bare, required
from ..values.spelling import enum_words, fold
from .given import SITUATION, Entry, Given
from .mentions import BINDERS, Mention, Symbol

Locals = dict[str, n.Word]
Mentions = Iterator[Mention]


class NameFinder:
    def __init__(self, source: Source, symbols: Symbols, inferred: Callable[[n.Node], Inferred | None]) -> None:
        self.source, self.symbols, self.inferred = source, symbols, inferred
        self.procedure = ""  # that the steps being visited belong to

    def visit(self, node: n.Node, scope: Locals) -> Mentions:
        """A statement of a procedure adds its local to `scope`."""
        match node:
            case n.Kind() | n.Extend():
                yield _mention(node.name, "kind", declares=isinstance(node, n.Kind))
                yield from (_mention(each.name, "member", node.name.text, declares=True) for each in node.members)
                yield from [_mention(node.played_by, "value")] if isinstance(node, n.Kind) and node.played_by else []
            case n.Fact():
                yield _mention(node.name, "value", declares=True)
                yield from [_mention(node.seen_through, "value")] if node.seen_through else []
                yield from [_mention(node.until, "period")] if node.until else []
            case n.Period():
                yield _mention(node.name, "period", declares=True)
                yield from [_mention(node.within, "period")] if node.within else []
            case n.End():
                yield _mention(node.period, "period")
            case n.Callable():
                yield _mention(node.name, "value", declares=True)
                self.procedure, scope = node.name.text, {}
                yield from (self.bind(each.name, scope, self.symbols.type(each.type)) for each in node.parameters)
            case n.Modifier(target=word) | n.Fill(table=word):
                yield _mention(word, "value")
                scope = self.locals_of(word.text)
                if isinstance(node, n.Forbid) and node.offenders:
                    yield self.bind(node.offenders.name, scope)
            case n.Patch() | n.Move():
                self.procedure = (node.points[0] if isinstance(node, n.Patch) else node.point).procedure.text
                scope = self.locals_of(self.procedure)
            case n.Point():
                yield _mention(node.procedure, "value")
                yield from [_mention(node.step, "step", node.procedure.text)] if node.step else []
            case n.Step():
                yield _mention(node.name, "step", self.procedure, declares=True)
            case n.Within(procedure=word) | n.ExpectNeeds(subject=word):
                yield _mention(word, "value")
            case n.NamedType() if node.name.text in self.symbols.kinds:
                yield _mention(node.name, "kind")
                for bound in filter(None, [node.low, node.high]):
                    yield from self.literal(bound, ("enum", node.name.text))
                return
            case n.Example():
                yield from self.example(node, scope := {})
            case n.Where() | n.Comprehension():
                scope = dict(scope)
                binders = node.bindings if isinstance(node, n.Where) else node.loops
                yield from (self.bind(each.name, scope) for each in binders if isinstance(each, n.Named | n.Generator))
            case n.Search():
                scope = dict(scope)
                yield from (self.bind(each.name, scope) for each in (node.starts, node.steps))
            case n.Expression():
                yield from self.expression(node, scope)
            case _ if isinstance(node, BINDERS):
                yield self.bind(node.name, scope)
        if isinstance(node, n.Table | n.Fill):
            yield from self.cells(node.name if isinstance(node, n.Table) else node.table, node.grid)
        for child in children(node):
            if isinstance(node, n.Slot | n.Fact) and child is node.default:
                yield from self.literal(child, self.symbols.type(node.type))
            else:
                yield from self.visit(child, scope)

    def expression(self, node: n.Expression, scope: Locals) -> Mentions:
        match node:
            case n.Name():
                yield from self.name(n.Word(node.place, node.text), self.inferred(node), scope)
            case n.String():
                yield from self.literal(node, self.type_of(node))
            case n.Field(record=n.Name(text=kind)) if kind in self.symbols.kinds:
                yield _mention(node.name, "member", kind)
            case n.Field():
                yield from self.member(node.name, self.type_of(node.record))
            case n.Update():
                for change in node.fields:
                    yield from self.member(change.name, self.type_of(node))
            case n.Call() | n.Do():
                name, known = node.name.text, self.symbols
                is_function = name in FUNCTIONS and name not in known.signatures
                space = "kind" if name in known.kinds else "function" if is_function else "value"
                yield _mention(node.name, space)
                for word in (each.name for each in node.arguments if isinstance(each, n.Named)):
                    if space == "kind":
                        yield _mention(word, "member", name)
                    elif parameter := self.locals_of(name).get(word.text):
                        yield Mention(Symbol("local", word.text, parameter.place), word.place, len(word.text))

    def name(self, word: n.Word, inferred: Inferred | None, scope: Locals) -> Mentions:
        """Where no edition has checked the statement, as in a superseded ruling, the order of look-up decides."""
        symbols, name = self.symbols, word.text
        code, type = inferred.value if inferred else ((None,), ANY)
        if code[0] == "const" and type[0] == "enum":
            yield _mention(word, "member", type[1])
        elif name in scope or (inferred and name in inferred.scope):
            declared = scope[name].place if name in scope else None  # `result` and `normal` have no declaration
            yield Mention(Symbol("local", name, declared), word.place, len(name), type=None if type == ANY else type)
        elif name in symbols.facts or name in symbols.signatures:
            yield _mention(word, "value")
        elif name in symbols.kinds:
            yield _mention(word, "kind")
        else:
            yield from (_mention(word, "member", kind) for kind in symbols.enums_with.get(name, []))

    def member(self, word: n.Word, holder: Type) -> Mentions:
        for name, kind in self.symbols.kinds.items():
            if holder in (ANY, ("record", name)) and any(each["name"] == word.text for each in kind["fields"]):
                yield _mention(word, "member", name)

    def literal(self, node: n.Node, type: Type) -> Mentions:
        type = required(bare(type))
        match node:
            case n.Name(text=text) | n.Word(text=text):
                yield from self.enum_value(n.Word(node.place, text), type)
            case n.String():
                yield from self.enum_value(n.Word(node.place._replace(column=node.place.column + 1), node.value), type)
            case n.ListOf() if type[0] in COLLECTIONS:
                for item in node.items:
                    yield from self.literal(item, type[1])
            case n.Expression():
                yield from self.visit(node, {})

    def enum_value(self, word: n.Word, type: Type) -> Mentions:
        kind = self.symbols.kinds.get(type[1]) if type[0] == "enum" else None
        if kind and (index := enum_words(kind).get(fold(word.text))) is not None:
            yield Mention(Symbol("member", kind["values"][index]["name"], type[1]), word.place, len(word.text))

    def cells(self, table: n.Word, grid: n.Grid) -> Mentions:
        if not (signature := self.symbols.signatures.get(table.text)):
            return
        axes = [*(each["type"] for each in signature.parameters), ANY, ANY]
        for row, cells in enumerate(grid.rows):
            for column, cell in enumerate(cells):
                type = axes[1] if row == 0 else axes[0] if column == 0 else signature.type
                for value in re.finditer(r"[^~, ][^,]*", cell.text.partition(" by ")[0]):
                    place = cell.place._replace(column=cell.place.column + value.start())
                    yield from self.literal(n.Word(place, value[0].rstrip()), type)

    def example(self, node: n.Example, scope: Locals) -> Mentions:
        with suppress(RulewrightError):
            compile_example(Found(Owner(), node, ()), self.symbols)  # for the types that it records
        given = Given(node, self.symbols)
        scope |= {each.name.text: each.name for asked in reversed(given.asked) for each in asked.node.parameters}
        for entry in given.entries():
            yield from self.entry(entry, given, scope)

    def entry(self, entry: Entry, given: Given, parameters: Locals) -> Mentions:
        place, holder, key, value, type = entry
        for name in [slot["name"] for slot in given.slots(holder) if fold(slot["name"]) == fold(str(key))][:1]:
            if holder != SITUATION:
                yield Mention(Symbol("member", name, holder[1]), place, len(str(key)))
            elif name in parameters:
                yield Mention(Symbol("local", name, parameters[name].place), place, len(str(key)), type=type)
            else:
                yield Mention(Symbol("value", name), place, len(str(key)))
        if holder[0] == "map":
            yield from self.literal(n.Word(place, str(key)), holder[1])
        if type and isinstance(value, str):
            after_key = place.column - 1 + (len(key) if isinstance(key, str) else 0)
            if (start := self.source.lines[place.line - 1].find(value, after_key)) >= 0:
                yield from self.literal(n.Word(place._replace(column=start + 1), value), type)

    def bind(self, word: n.Word, scope: Locals, type: Type | None = None) -> Mention:
        scope[word.text] = word
        return Mention(Symbol("local", word.text, word.place), word.place, len(word.text), True, type)

    def locals_of(self, name: str) -> Locals:
        """What another rule sees of a term or a procedure."""
        if not (signature := self.symbols.signatures.get(name)):
            return {}
        binders = [each for each in descendants(signature.node) if isinstance(each, BINDERS)]
        return {each.name.text: each.name for each in [*reversed(binders)]} | {
            each.name.text: each.name for each in signature.node.parameters
        }

    def type_of(self, node: n.Node) -> Type:
        inferred = self.inferred(node)
        return required(inferred.value.type) if inferred else ANY


def _mention(word: n.Word, space: str, within: str | None = None, declares: bool = False) -> Mention:
    return Mention(Symbol(space, word.text, within), word.place, len(word.text), declares)
