"""Values as the rule language writes them."""

from typing import Any

from ...grammar.words import quoted
from ..book import Kinds
from ..types import Type, bare, required
from .model import known
from .writer import Writer

_TAKEN = ("none", "not", "if", "within", "true", "false")  # words that would start another expression


def literal(value: Any, type: Type, kinds: Kinds) -> str:
    """For a place whose type is known. Raises Needs if a part of the value is absent."""
    if known(value) is None:
        return "none"
    match required(bare(type)):
        case ("bool",):
            return str(value).lower()
        case ("text" | "hex",):
            return quoted(value)
        case ("enum", name):
            entry = kinds[name]["values"][value]
            if entry["spellings"]:
                return quoted(entry["spellings"][0])
            return f"{name}.{entry['name']}" if entry["name"] in _TAKEN else entry["name"]
        case ("record", name):
            if isinstance(written := Writer(kinds).write(value, ("record", name)), str):
                return quoted(written)
            usual = Writer(kinds).usual_fields(value, name)
            given = [
                (field, item)
                for field, item in zip(kinds[name]["fields"], value, strict=True)
                if field["name"] not in usual
            ]
            fields = (f"{field['name']}: {literal(item, field['type'], kinds)}" for field, item in given)
            return f"{name}({', '.join(fields)})"
        case ("map", key_type, value_type):
            pairs = (
                f"{literal(key, key_type, kinds)}: {literal(item, value_type, kinds)}" for key, item in value.items()
            )
            return f"{{{', '.join(pairs)}}}"
        case (_, item_type):
            return f"[{', '.join(literal(item, item_type, kinds) for item in value)}]"
    return str(value)
