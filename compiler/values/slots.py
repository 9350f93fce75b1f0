"""What belongs at a place in a situation, in words for a prompt."""

from collections.abc import Sequence

from ..book import Kinds, Slot
from ..types import COLLECTIONS, Type, describe
from .reader import Path, Reader
from .spelling import enum_word, fold

_MOST_WORDS = 14


def type_at(slots: Sequence[Slot], path: Path, kinds: Kinds) -> Type | None:
    type = next((slot["type"] for slot in slots if fold(slot["name"]) == fold(str(path[0]))), None)
    path = path[1:]
    while type and path:
        if type[0] == "record":
            return type_at(kinds[type[1]]["fields"], path, kinds)
        if type[0] not in (*COLLECTIONS, "map", "optional"):
            return None
        type, path = type[-1], path[type[0] != "optional" :]
    return type


def hint_for(type: Type, kinds: Kinds) -> str:
    match type:
        case ("enum", name) | ("bounded", ("enum", name), _, _):
            words = [enum_word(kinds[name], index) for index in range(len(kinds[name]["values"]))]
            words = [word for word in words if Reader(kinds).read(word, type) is not None]
            return f"one of {', '.join(words[:_MOST_WORDS])}" + f" and {len(words) - _MOST_WORDS} more" * (
                len(words) > _MOST_WORDS
            )
        case ("record", name) if kinds[name]["spellings"]:
            return f"a {name}, written {kinds[name]['spellings'][0]}"
        case ("record", name):
            lacking = [field["name"] for field in kinds[name]["fields"] if "default" not in field]
            return f"a {name}, such as {{{', '.join(f'{each}: …' for each in lacking)}}}"
        case ("optional", item):
            return f"{hint_for(item, kinds)}, or none"
        case ("list" | "set" | "bag", item):
            return f"a list, each {hint_for(item, kinds)}"
        case ("board",):
            return "the name of a map"
        case ("bool",):
            return "yes or no"
    return "a " + describe(type).replace("int", "whole number", 1)
