"""The JSON Schema of a question's situation. It describes tidy data, as answers write it; the reader takes more."""

from typing import Any

from ..book import Fact, Kinds, Slot
from ..types import Type, bare
from .reader import Reader
from .situation import FORMAT, situation_slots
from .slots import allowed_words
from .spelling import own_key, spelling_pattern, usual_words
from .writer import Writer

Json = dict[str, Any]

_SCALARS: dict[str, Json] = {
    "int": {"type": "integer"},
    "number": {"type": ["number", "string"], "pattern": r"^[-+]?[0-9]+(\.[0-9]+|/0*[1-9][0-9]*)?$"},
    "bool": {"type": "boolean"},
    "text": {"type": "string"},
    "hex": {"description": "A hex, by its number or a place's name.", "type": "string"},
    "board": {"description": "The name of a map, or a map written out.", "type": ["string", "object"]},
}
_KEYS: dict[str, Json] = {"int": {"pattern": "^[-+]?[0-9]+$"}, "bool": {"enum": ["true", "false"]}}
_FACE = {"type": "integer", "minimum": 1}
_FACES = {"type": "array", "items": _FACE}
_INPUTS = {
    "format": {"description": "The version of the situation format.", "const": FORMAT},
    "dice": {
        "description": "Single faces, in order or by the name of the roll.",
        "anyOf": [_FACES, {"type": "object", "additionalProperties": {"anyOf": [_FACE, _FACES]}}],
    },
    "choices": {"description": "In order or by name.", "type": ["array", "object"]},
    "draws": {"description": "In order or by name.", "type": ["array", "object"]},
    "cells": {"description": "Values for unknown or reconstructed table cells, by name.", "type": "object"},
}


def situation_schema(question: str, parameters: list[Slot], facts: list[Fact], kinds: Kinds) -> Json:
    """Nothing is `required`: what is left out is asked for if it turns out to matter."""
    builder = _Builder(kinds)
    schema = builder.fields(situation_slots(parameters, facts))
    schema["properties"] |= {key: value for key, value in _INPUTS.items() if key not in schema["properties"]}
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": f"A situation for {question}"}
    return head | schema | {"$defs": builder.definitions}


class _Builder:
    def __init__(self, kinds: Kinds) -> None:
        self.kinds = kinds
        self.definitions: dict[str, Json] = {}

    def fields(self, slots: list[Slot]) -> Json:
        properties = {slot["name"]: self.schema(slot["type"]) | self.default(slot) for slot in slots}
        return {"type": "object", "properties": properties, "additionalProperties": False}

    def default(self, slot: Slot) -> Json:
        if "default" not in slot:
            return {}
        return {
            "default": Writer(self.kinds).write(Reader(self.kinds).read(slot["default"], slot["type"]), slot["type"])
        }

    def schema(self, type: Type) -> Json:
        match type:
            case ("optional", item):
                return {"anyOf": [self.schema(item), {"type": "null"}]}
            case ("bounded", inner, *bounds):
                if inner[0] == "enum":
                    return {"enum": allowed_words(type, self.kinds)}
                low, high = (None if each is None else Reader(self.kinds).read(each, inner) for each in bounds)
                ends = {"minimum": low, "maximum": high}
                return self.schema(inner) | {
                    key: end if isinstance(end, int) else float(end) for key, end in ends.items() if end is not None
                }
            case ("enum" | "record", name):
                if name not in self.definitions:
                    self.definitions[name] = {}  # a kind may hold itself
                    is_enum = type[0] == "enum"
                    self.definitions[name] = {"enum": usual_words(self.kinds[name])} if is_enum else self.record(name)
                return {"$ref": f"#/$defs/{name}"}
            case ("map", key, value):
                pair = self.fields([Slot(name="key", type=key), Slot(name="value", type=value)])
                by_word = {"type": "object", "additionalProperties": self.schema(value)}
                by_word |= {"propertyNames": _KEYS.get(bare(key)[0]) or self.schema(key)}
                return {"anyOf": [by_word, {"type": "array", "items": pair | {"required": ["key", "value"]}}]}
            case (_, ("text",) as item):
                return {"type": "array", "items": self.schema(item)}
            case (_, item):
                repeated = {"description": "Several alike: 3 x ITEM.", "type": "string", "pattern": "^[0-9]+ ?[x×] .+$"}
                return {"type": "array", "items": {"anyOf": [self.schema(item), repeated]}}
        return dict(_SCALARS[type[0]])

    def record(self, name: str) -> Json:
        kind = self.kinds[name]
        fields = self.fields(kind["fields"])
        if not kind["spellings"]:
            return fields
        pattern = "|".join(spelling_pattern(spelling, kind, self.kinds) for spelling in kind["spellings"])
        spelt = {"description": " or ".join(kind["spellings"]), "type": "string", "pattern": f"^(?:{pattern})$"}
        fields["properties"].setdefault(own_key(name), spelt)
        return {"anyOf": [spelt, fields]}
