"""What the names of an edition stand for: kinds, facts, periods, and the signatures of what can be called."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..grammar import nodes as n
from ..grammar.diagnostics import Place
from .book import EnumValue, Fact, Kind, Kinds, Slot
from .edition import Edition, Owner
from .logic import closure
from .maps.declaration import declare_map, finish_map
from .report import Report
from .secrets import Secrets, declare_views
from .typed import Inferred, Scope
from .types import ANY, BOARD, BOOL, HEX, INT, NOTHING, SCALARS, Type, names_in
from .values.reader import Reader
from .values.situation import INPUT_KEYS
from .values.spelling import enum_word, fields_in, fold
from .values.writer import Writer


@dataclass(frozen=True, eq=False)
class Signature:
    node: n.Callable
    owner: Owner
    parameters: list[Slot]
    type: Type

    @cached_property
    def form(self) -> str:
        return type(self.node).__name__.lower()

    @cached_property
    def type_names(self) -> set[str]:
        return names_in(self.type, *(each["type"] for each in self.parameters))


class Symbols:
    def __init__(self, edition: Edition, report: Report, earlier: "Symbols | None" = None) -> None:
        """`earlier` is of another edition, without errors. It lends the kinds and signatures that both have."""
        self._has_overflowed = False
        self.edition, self.report = edition, report
        self.kinds: Kinds = {}
        self.facts: dict[str, Fact] = {}
        self.signatures: dict[str, Signature] = {}
        self.expiring: dict[str, list[str]] = {}  # the facts that the end of each period resets
        self.calls: dict[tuple[str | None, str, Owner], Place] = {}  # caller, callee, and who wrote the call
        self.citations: list[tuple[Owner, n.Word]] = []  # rule ids met in table cells
        self.inferred: dict[n.Node, Inferred] = {}  # for editors
        self.secrets = Secrets()
        self.conditions: dict[int, tuple[n.Expression, Scope]] = {}  # the source of each `when`, by its code's identity
        self._declared: dict[tuple[str, str], Place] = {}
        self._kind_statements = set[tuple[Owner, n.Kind | n.Extend]](edition.statements(n.Kind, n.Extend))
        self.altered = self._altered_since(earlier) if earlier else set()  # the kinds that are not as they were there
        self._declare_kinds(
            {name: kind for name, kind in earlier.kinds.items() if name not in self.altered} if earlier else {}
        )
        self.map = declare_map(self)
        self._declare_facts()
        self.fact_list = list(self.facts.values())
        self._declare_callables(earlier.signatures if earlier else {})
        declare_views(self)
        if self.map:
            finish_map(self.map, self)
        self.enums_with: dict[str, list[str]] = {}
        for name, kind in self.kinds.items():
            for value in kind["values"]:
                self.enums_with.setdefault(value["name"], []).append(name)

    def type(self, node: n.TypeName) -> Type:
        if isinstance(node, n.CompoundType):
            return (node.shape, *map(self.type, node.parts))
        name = node.name.text
        if name in self.kinds:
            type: Type = ("enum" if self.kinds[name]["values"] else "record", name)
        elif name in SCALARS or name == "hex":
            type = SCALARS.get(name, HEX)
        else:
            self.report.unknown(
                "unknown-kind", f"There is no kind `{name}`.", name, node.place, [*self.kinds, *SCALARS]
            )
            return ANY
        if not (node.low or node.high):
            return type
        if type != INT and type[0] != "enum":
            self.report.add("type-mismatch", "Only an int or an enum takes `from` and `to`.", node.place)
            return type
        low, high = (bound and self.constant(bound, type) for bound in (node.low, node.high))
        return ("bounded", type, low, high)

    def constant(self, node: n.Expression, type: Type) -> Any:
        """A literal as plain data."""
        return self.written(self._literal(node), type, node.place)

    def written(self, data: Any, type: Type, place: Place) -> Any:
        """Checks data against a type, and gives it in its usual spelling."""
        if data is ... or _is_unknown(type) or (self._has_overflowed and type[0] == "record"):
            return None
        reader = Reader(self.kinds)
        value = reader.read(data, type)
        self._has_overflowed |= reader.room < 0  # defaults within defaults: each further one would take as long
        for _, problem in reader.problems:
            self.report.add(problem.name, problem._replace(suggestion=None).text, place, suggestion=problem.suggestion)
        return None if reader.problems else Writer(self.kinds).write(value, type)

    def target(self, word: n.Word, *forms: str) -> Signature | None:
        """What a modifier or a patch is aimed at."""
        signature = self.signatures.get(word.text)
        if signature and signature.form in forms:
            return signature
        if signature:
            message = f"`{word.text}` is {_a(signature.form)}, and this statement needs {_a(' or '.join(forms))}."
            self.report.add("wrong-target", message, word.place, related=[signature.node.place])
        else:
            valid = [name for name, each in self.signatures.items() if each.form in forms]
            self.report.unknown(
                "unknown-name", f"There is no {' or '.join(forms)} `{word.text}`.", word.text, word.place, valid
            )
        return None

    def _literal(self, node: n.Expression) -> Any:
        match node:
            case n.Number(value=value) | n.Unary(operator="+", operand=n.Number(value=value)):
                return str(value)
            case n.Unary(operator="-", operand=n.Number(value=value)):
                return str(-value)
            case n.Binary(left=n.Number(value=above), operator="/", right=n.Number(value=below)):
                return f"{above}/{below}"
            case n.String(value=text) | n.Name(text=text):
                return text
            case n.ListOf():
                return [self._literal(item) for item in node.items]
            case n.MapOf() if all(isinstance(key, n.Name | n.String | n.Number) for key, _ in node.pairs):
                return {self._literal(key): self._literal(value) for key, value in node.pairs}
            case n.Call() if node.name.text in self.kinds and all(isinstance(each, n.Named) for each in node.arguments):
                return {
                    each.name.text: self._literal(each.value) for each in node.arguments if isinstance(each, n.Named)
                }
        self.report.add("not-a-literal", "This must be a plain value, not a computation.", node.place)
        return ...

    def _is_new(self, space: str, word: n.Word, spelling: str | None = None) -> bool:
        key = space, fold(spelling or word.text)
        first = self._declared.setdefault(key, word.place)
        if first != word.place:
            self.report.add(
                "duplicate-name", f"`{spelling or word.text}` is already declared.", word.place, related=[first]
            )
        return first == word.place

    def _altered_since(self, earlier: "Symbols") -> set[str]:
        """With every kind that can hold one."""
        names = {node.name.text for _, node in self._kind_statements ^ earlier._kind_statements}
        return closure(names, earlier._holders) if names else names

    @cached_property
    def _holders(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name, kind in self.kinds.items():
            for held in names_in(*(field["type"] for field in kind["fields"])):
                found.setdefault(held, []).append(name)
        return found

    def _declare_kinds(self, lent: Kinds) -> None:
        members: list[tuple[Owner, str, n.EnumValue | n.Slot]] = []
        declarations = []
        is_enum: dict[str, bool] = {}
        for self.report.owner, node in self.edition.statements(n.Kind):
            if node.name.text in SCALARS:
                self.report.add("duplicate-name", f"`{node.name.text}` is a built-in type.", node.name.place)
            elif not self._is_new("kind", node.name):
                pass
            elif node.name.text in lent:
                self.kinds[node.name.text] = lent[node.name.text]
            else:
                declarations.append((self.report.owner, node))
                self.kinds[node.name.text] = Kind(values=[], fields=[], spellings=[])
                is_enum[node.name.text] = isinstance(node.members[0], n.EnumValue)
                members += [(self.report.owner, node.name.text, member) for member in node.members]
        for self.report.owner, extension in self.edition.statements(n.Extend):
            name = extension.name.text
            if name in lent and name in self.kinds:
                continue
            if name not in self.kinds:
                self.report.unknown(
                    "unknown-kind", f"There is no kind `{name}`.", name, extension.name.place, self.kinds
                )
            elif is_enum[name] != isinstance(extension.members[0], n.EnumValue):
                message = f"`{name}` takes {'values, not fields' if is_enum[name] else 'fields, not values'}."
                self.report.add("wrong-target", message, extension.name.place)
            else:
                members += [(self.report.owner, name, member) for member in extension.members]
        # Types need every enum's values, spellings need every field, and defaults need them all.
        for self.report.owner, name, member in members:
            if isinstance(member, n.EnumValue) and all(
                self._is_new(f"kind {name}", member.name, word) for word in (member.name.text, *member.spellings)
            ):
                self.kinds[name]["values"].append(EnumValue(name=member.name.text, spellings=list(member.spellings)))
        fields = []
        for self.report.owner, name, member in members:
            if isinstance(member, n.Slot) and self._is_new(f"kind {name}", member.name):
                self.kinds[name]["fields"].append(Slot(name=member.name.text, type=self.type(member.type)))
                fields.append((self.report.owner, member.default, self.kinds[name]["fields"][-1]))
        for self.report.owner, node in declarations:
            self._set_spellings(node)
        for self.report.owner, default, field in fields:
            if default and (data := self._literal(default)) is not ...:
                field["default"] = data
        for self.report.owner, default, field in fields:
            if default and "default" in field:
                self.written(field["default"], field["type"], default.place)

    def _set_spellings(self, node: n.Kind) -> None:
        kind = self.kinds[node.name.text]
        names = [field["name"] for field in kind["fields"]]
        for spelling in node.spellings:
            used = fields_in(spelling)
            if unknown := next((name for name in used if name not in names), None):
                self.report.unknown(
                    "unknown-field", f"{node.name.text} has no field `{unknown}`.", unknown, node.place, names
                )
            elif kind["values"] or len(set(used)) < len(used) or len(used) > 6:
                message = "`written` is for a kind with fields, and names at most six of them, once each."
                self.report.add("bad-spelling", message, node.place)
            else:
                kind["spellings"].append(spelling)

    def _declare_facts(self) -> None:
        if self.map and self._is_new("value", n.Word(self.report.at(self.map["origin"]), "map")):
            self.facts["map"] = Fact(name="map", type=BOARD, keyed=False)
            if default := self.edition.sources.folder.chosen_map or self.map["default"]:
                self.facts["map"]["default"] = default
        periods: dict[str, n.Period] = {}
        for self.report.owner, period in self.edition.statements(n.Period):
            if self._is_new("period", period.name):
                periods[period.name.text] = period
                self.expiring[period.name.text] = []
        for self.report.owner, period in self.edition.statements(n.Period):
            self.is_period(period.within)
        for self.report.owner, node in self.edition.statements(n.Fact):
            if not (self._is_new("value", node.name) and self._is_unreserved(node.name)):
                continue
            type = self.type(node.type)
            fact = Fact(
                name=node.name.text,
                type=("map", self.type(node.key.type), type) if node.key else type,
                keyed=bool(node.key),
            )
            if node.default:
                fact["default"] = self.constant(node.default, type)
            if node.secret_to:
                fact["secret_to"] = self._holder(node, node.secret_to, fact)
            self.facts[fact["name"]] = fact
            ending = node.until if self.is_period(node.until) else None
            while ending and ending.text in periods and fact["name"] not in self.expiring[ending.text]:
                self.expiring[ending.text].append(fact["name"])
                ending = periods[ending.text].within
            if node.until and not node.default:
                self.report.add("missing-default", "A fact that expires needs a default to return to.", node.place)

    def _holder(self, node: n.Fact, word: n.Word, fact: Fact) -> str | None:
        if node.key and node.key.name.text == word.text:
            self.secrets.add_sides(fact["type"][1], self.kinds)
            return None
        values = {
            value["name"]: (name, index)
            for name, kind in self.kinds.items()
            for index, value in enumerate(kind["values"])
        }
        if word.text not in values:
            message = f"`{word.text}` is neither the fact's key nor a value of a kind."
            self.report.unknown("unknown-name", message, word.text, word.place, values)
            return word.text
        name, index = values[word.text]
        self.secrets.add_sides(("enum", name), self.kinds)
        return enum_word(self.kinds[name], index)

    def is_period(self, word: n.Word | None) -> bool:
        if word and word.text not in self.expiring:
            self.report.unknown(
                "unknown-name", f"There is no period `{word.text}`.", word.text, word.place, self.expiring
            )
        return bool(word and word.text in self.expiring)

    def _is_unreserved(self, word: n.Word) -> bool:
        if word.text in INPUT_KEYS:
            self.report.add("duplicate-name", f"A situation uses the key `{word.text}` for itself.", word.place)
        return word.text not in INPUT_KEYS

    def _declare_callables(self, lent: dict[str, Signature]) -> None:
        for self.report.owner, node in self.edition.statements(n.Callable):
            if not self._is_new("value", node.name):
                continue
            old = lent.get(node.name.text)
            if old and old.node is node and not (self.altered and self.altered & old.type_names):
                self.signatures[node.name.text] = old
            else:
                type = self.type(node.type) if node.type else BOOL if isinstance(node, n.Action) else NOTHING
                parameters = list(self._parameters(node))
                self.signatures[node.name.text] = Signature(node, self.report.owner, parameters, type)

    def _parameters(self, node: n.Callable) -> Iterable[Slot]:
        for parameter in node.parameters:
            if self._is_new(f"parameter {node.name.text}", parameter.name):
                if node.question:
                    self._is_unreserved(parameter.name)
                slot = Slot(name=parameter.name.text, type=self.type(parameter.type))
                if parameter.default:
                    slot["default"] = self.constant(parameter.default, slot["type"])
                yield slot


def _is_unknown(type: Type) -> bool:
    return type == ANY or any(isinstance(part, tuple) and _is_unknown(part) for part in type)


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"
