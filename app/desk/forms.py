"""A question's schema as the shapes of a form: which control each value takes."""

from itertools import groupby
from typing import Any

from ...compiler.book import Slot
from ...compiler.types import COLLECTIONS, HEX, Type, bare, required
from ...compiler.values.phrases import phrase
from ...compiler.values.reader import Reader
from ...compiler.values.situation import situation_slots
from ...compiler.values.slots import allowed_words, hint_for
from ...compiler.values.spelling import fields_in, own_key, spell
from ...interpreter.program import Program
from .queries import Json

_MOST_TICKS = 12


class Shapes:
    def __init__(self, program: Program) -> None:
        self.program, self.kinds = program, program.kinds
        self.records: dict[str, Json] = {}

    def form(self, question: str, facts: list[str]) -> Json:
        """A fact is `idle` unless it is among `facts`, those that the question could read."""
        parameters = self.program.signatures[question]["parameters"]
        slots = situation_slots(parameters, self.program.facts)
        fields = [self.field(slot) for slot in parameters]
        fields += [
            self.field(slot) | {"required": False, "idle": slot["name"] not in facts} for slot in slots[len(fields) :]
        ]
        return {"question": question, "fields": fields, "records": self.records}

    def field(self, slot: Slot) -> Json:
        field = {"name": slot["name"], "shape": self.shape(slot["type"]), "required": "default" not in slot}
        if "default" not in slot:
            return field
        default = self.program.writer.write_if_known(
            Reader(self.kinds).read(slot["default"], slot["type"]), slot["type"]
        )
        return field | {"default": counted(self.program, default, slot["type"]), "usual": phrase(default)}

    def shape(self, type: Type) -> Json:
        match type:
            case ("optional", item):
                return self.shape(item) | {"optional": True}
            case ("bool",):
                return {"is": "flag"}
            case ("record", name):
                self.record(name)
                return {"is": "record", "kind": name}
            case ("map", key, value) if words := self.words(key):
                return {"is": "keyed", "fields": [{"name": word, "shape": self.shape(value)} for word in words]}
            case ("map", key, value):
                pair = [self.field(Slot(name="key", type=key)), self.field(Slot(name="value", type=value))]
                return {"is": "pairs", "item": {"is": "keyed", "fields": pair}}
            case ("set", item) if 0 < len(self.words(item)) <= _MOST_TICKS:
                return {"is": "ticks", "words": self.words(item)}
            case ("list" | "set" | "bag", item):
                return {"is": "list", "item": self.shape(item)}
        if words := self.words(type):
            return {"is": "word", "words": words}
        line = {"is": "line", "hint": hint_for(type, self.kinds), "numeric": bare(type)[0] in ("int", "number")}
        return line | {"hex": True} if type == HEX else line

    def record(self, name: str) -> None:
        if name in self.records:
            return
        kind = self.kinds[name]
        record = self.records.setdefault(name, {})  # at once, since a kind may hold itself
        record["fields"] = [self.field(slot) for slot in kind["fields"]]
        if kind["spellings"]:
            spelling, types = kind["spellings"][0], {slot["name"]: slot["type"] for slot in kind["fields"]}
            spelt = fields_in(spelling)
            record["spelling"] = {
                "key": own_key(name) if own_key(name) not in types else "=",
                "forms": [spell(each, {key: key for key in types}) for each in kind["spellings"]],
                "example": spell(spelling, {field: self.example(types[field]) for field in spelt}),
                "fields": spelt,
                "words": {field: words for field in spelt if (words := self.words(required(types[field])))},
            }

    def words(self, type: Type) -> list[str]:
        return allowed_words(type, self.kinds)

    def example(self, type: Type) -> str:
        type = required(type)
        if type == HEX:
            return "HEX"
        if type[0] == "record":
            self.record(type[1])
            return str(self.records[type[1]].get("spelling", {}).get("example", "…"))
        candidates = [*self.words(type), "name" if type[0] == "text" else "2", *map(str, type[2:]), "yes"]
        return next((each for each in candidates if Reader(self.kinds).read(each, type) is not None), "…")


def counted(program: Program, data: Any, type: Type) -> Any:
    """Written data without its defaults, and with a run of like items as `3 x ITEM`."""
    match required(bare(type)), program.writer.without_defaults(data, type):
        case ("record", name), dict(fields):
            types = {slot["name"]: slot["type"] for slot in program.kinds[name]["fields"]}
            return {key: counted(program, item, types[key]) if key in types else item for key, item in fields.items()}
        case ("map", _, inner), dict(entries):
            return {key: counted(program, item, inner) for key, item in entries.items()}
        case (shape, inner), list(items) if shape in COLLECTIONS:
            runs = [(item, len(list(run))) for item, run in groupby(counted(program, each, inner) for each in items)]
            is_spelt = inner[0] == "record"
            return [
                each
                for item, count in runs
                for each in (
                    [f"{count} x {item}"] if is_spelt and count > 1 and isinstance(item, str) else [item] * count
                )
            ]
    return data
