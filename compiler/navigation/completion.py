"""What could be typed at a place."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...grammar import nodes as n
from ...grammar.diagnostics import Place
from ...grammar.walking import descendants
from ..book import Slot
from ..checks.claims import PROSE_REASONS
from ..expectations import STATUSES
from ..functions import FUNCTIONS
from ..symbols import Symbols
from ..types import ANY, COLLECTIONS, SCALARS, Type, bare, describe, required
from .draft import HOLE, Draft
from .given import Given
from .mentions import BINDERS
from .rule_mentions import WORDING

_NEW_ID = re.compile(r"\b(rule|ruling|clause|part|section|layer|builds +on|expect +steps)\b[ ,]*$")
_TARGETS = {n.Forbid: ["action"], n.Except: ["term", "action", "procedure"], n.Fill: ["table"]}


class Candidate(NamedTuple):
    text: str
    form: str  # rule, keyword, kind, field, value, local, fact, step, function, or the form of something callable
    detail: str = ""


class Completion(NamedTuple):
    column: int  # where the word that a candidate replaces begins
    candidates: list[Candidate]  # the likeliest first


def complete(lines: list[str], cursor: Place, symbols: Symbols) -> Completion:
    before, after = lines[cursor.line - 1][: cursor.column - 1], lines[cursor.line - 1][cursor.column - 1 :]
    dotted, word = (cursor.column - _run(pattern, before[::-1]) for pattern in (r"[\w.]*", r"\w*"))
    end, lead = cursor.column + _run(r"\w*", after), before[: dotted - 1]
    if any(text.end() > len(before) for text in WORDING.finditer(before + " ")):
        return Completion(dotted, list(_rules(symbols)) if re.match(r"[A-Z]*\d", before[dotted - 1 :]) else [])
    expected = Draft(lines, cursor._replace(column=dotted), end).expected()
    if "ID" in expected or ("ROW" in expected and lead.endswith(" by ")):
        return Completion(dotted, [] if _NEW_ID.search(lead) else list(_rules(symbols)))
    draft = Draft(lines, cursor._replace(column=word), end)
    expected = expected if word == dotted else draft.expected()
    found: list[Candidate] = []
    if not expected or expected & {"NAME", "DATA", "ROW"}:
        found = next(filter(None, (list(_offers(*reading)) for reading in draft.readings(symbols))), [])
    found += [Candidate(each, "keyword") for each in sorted(expected) if each.isalpha() and each.islower()]
    first = {each.text: each for each in reversed(found)}
    return Completion(word, [first[text] for text in dict.fromkeys(each.text for each in found)])


def _run(pattern: str, text: str) -> int:
    return len(re.findall(f"^{pattern}", text)[0])


def _offers(path: list[n.Node], symbols: Symbols) -> Iterable[Candidate]:
    match path:
        case [n.Example() as example, n.Data()]:
            return _in_given(Given(example, symbols))
        case [n.Table(name=table) | n.Fill(table=table), n.Grid(), _] if table.text in symbols.signatures:
            signature = symbols.signatures[table.text]
            types = [signature.type, *(each["type"] for each in signature.parameters)]
            return [value for each in types for value in _values(each, symbols)]
        case [*_, n.Field(record=n.Name(text=kind)), n.Word()] if kind in symbols.kinds:
            return _values(("enum", kind), symbols)
        case [*_, n.Field(record=record), n.Word()] | [*_, n.Update(record=record), n.Named(), n.Word()]:
            return _fields(record, symbols)
        case [*_, n.NamedType(), n.Word()] | [n.Extend(), n.Word()]:
            return [Candidate(name, "kind") for name in [*symbols.kinds, *SCALARS]]
        case [*_, n.NamedType(name=n.Word(text=kind)), n.Name()] if kind in symbols.kinds:
            return _values(("enum", kind), symbols)
        case [*_, n.Slot(type=declared) | n.Fact(type=declared), n.Name()]:
            return _values(symbols.type(declared), symbols)
        case [n.Modifier() | n.Fill() as statement, n.Word()]:
            return _callables(symbols, *_TARGETS.get(type(statement), ["term"]))
        case [*_, n.Point(procedure=procedure), n.Word()] if procedure.text in symbols.signatures:
            inner = descendants(symbols.signatures[procedure.text].node)
            return [Candidate(each.name.text, "step", each.title or "") for each in inner if isinstance(each, n.Step)]
        case [*_, n.Point() | n.Do() | n.Within(), n.Word()]:
            return _callables(symbols, "procedure")
        case [*_, n.End(), n.Word()]:
            return [Candidate(name, "value", "period") for name in symbols.expiring]
        case [n.Prose(), _]:
            return [Candidate(reason, "keyword") for reason in PROSE_REASONS]
        case [*_, n.Call(name=callee) | n.Do(name=callee), n.Named(), n.Word()]:
            called, made = symbols.signatures.get(callee.text), symbols.kinds.get(callee.text)
            return _slots(called.parameters if called else made["fields"] if made else [], "field")
        case [*_, n.Name()] | [*_, n.Call() | n.ExpectNeeds(), n.Word()]:
            return _names(path, symbols)
    return []


def _names(path: list[n.Node], symbols: Symbols) -> Iterator[Candidate]:
    inferred = symbols.inferred.get(path[-1])
    wanted = list(_values(inferred.hint, symbols)) if inferred else []
    yield from wanted
    for name, local in inferred.scope.items() if inferred else ():
        yield from [Candidate(name, "local", describe(local.type))] * name.isidentifier()
    if not inferred:  # the checker never got there, as in the target of a `set`
        binders = (each for each in descendants(path[0]) if isinstance(each, (n.Slot, *BINDERS)))
        yield from (Candidate(each.name.text, "local") for each in binders)
    yield from _slots(symbols.facts.values(), "fact")
    yield from _callables(symbols, "term", "action", "table", *["procedure"] * isinstance(path[0], n.Example))
    yield from (Candidate(name, "function", usage) for name, usage in FUNCTIONS.items())
    yield from (Candidate(name, "kind") for name in symbols.kinds)
    yield from (Candidate(name, "keyword") for name in ("true", "false", "none"))
    if isinstance(path[0], n.Example):
        yield from (Candidate(name, "keyword") for name in [*STATUSES, "chance", "revealed"])
    for kind in () if wanted else symbols.kinds:
        yield from _values(("enum", kind), symbols)


def _fields(record: n.Expression, symbols: Symbols) -> Iterator[Candidate]:
    """A local that is not declared yet, as in `sum(unit.`, is taken for the kind of the same name."""
    inferred = symbols.inferred.get(record)
    type = required(inferred.value.type) if inferred else ANY
    guess = record.text.replace("_", "") if type == ANY and isinstance(record, n.Name) else None
    for name, kind in symbols.kinds.items():
        if type == ("record", name) or name.lower() == guess:
            yield from _slots(kind["fields"], "field")


def _in_given(given: Given) -> Iterator[Candidate]:
    for entry in given.entries():
        if entry.key == HOLE:
            yield from _slots(given.slots(entry.holder), "field")
            yield from _values(entry.holder[1], given.symbols) if entry.holder[0] == "map" else ()
        elif entry.type and isinstance(entry.value, str) and HOLE in entry.value:
            fields = given.slots(entry.type)
            if entry.value == HOLE:
                yield from _values(entry.type, given.symbols)
                yield from _slots(fields, "field")
            for field in fields if fields and given.symbols.kinds[entry.type[1]]["spellings"] else ():
                yield from _values(field["type"], given.symbols) if bare(field["type"])[0] == "enum" else ()


def _values(type: Type, symbols: Symbols) -> Iterator[Candidate]:
    type = required(bare(type))
    if type[0] in COLLECTIONS:
        yield from _values(type[1], symbols)
    elif type[0] == "enum":
        for value in symbols.kinds[type[1]]["values"]:
            yield Candidate(value["name"], "value", " ".join([type[1], *(f'"{each}"' for each in value["spellings"])]))


def _slots(slots: Iterable[Slot], form: str) -> list[Candidate]:
    return [Candidate(slot["name"], form, describe(slot["type"])) for slot in slots]


def _callables(symbols: Symbols, *forms: str) -> Iterator[Candidate]:
    for name, signature in symbols.signatures.items():
        if signature.form in forms:
            parameters = ", ".join(f"{each['name']}: {describe(each['type'])}" for each in signature.parameters)
            yield Candidate(name, signature.form, f"({parameters}): {describe(signature.type)}")


def _rules(symbols: Symbols) -> Iterator[Candidate]:
    edition = symbols.edition
    yield from (Candidate(id, "rule", piece.title or "") for id, piece in edition.pieces.items())
    yield from (Candidate(id, "rule", "ruling") for id in edition.rulings)
    yield from (Candidate(id, "rule") for id in sorted(edition.listed - {*edition.pieces, *edition.rulings}))
