"""What belongs at a place in a situation, in words for a prompt."""

from collections.abc import Sequence

from ..book import Kinds, Slot
from ..types import COLLECTIONS, Type, bare, describe
from .reader import Path, Reader
from .spelling import fold, usual_words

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


def allowed_words(type: Type, kinds: Kinds) -> list[str]:
    """The values of an enum that lie within its bounds. Any other type has none."""
    words = usual_words(kinds[bare(type)[1]]) if bare(type)[0] == "enum" else []
    return [word for word in words if Reader(kinds).read(word, type) is not None]


def hint_for(type: Type, kinds: Kinds) -> str:
    match type:
        case ("enum", _) | ("bounded", ("enum", _), _, _):
            words = allowed_words(type, kinds)
            shown = words[:_MOST_WORDS] if words[_MOST_WORDS + 1 :] else words
            return f"one of {', '.join(shown)}" + f" and {len(words) - len(shown)} more" * (shown != words)
        case ("record", name) if kinds[name]["spellings"]:
            return f"{_one(name)}, written {kinds[name]['spellings'][0]}"
        case ("record", name):
            lacking = [field["name"] for field in kinds[name]["fields"] if "default" not in field]
            lacking = lacking or [field["name"] for field in kinds[name]["fields"][:2]]
            return f"{_one(name)}, such as {{{', '.join(f'{each}: …' for each in lacking)}}}"
        case ("optional", item):
            return f"{hint_for(item, kinds)}, or none"
        case ("list" | "set" | "bag", item):
            return f"a list, each {hint_for(item, kinds)}"
        case ("board",):
            return "the name of a map"
        case ("bool",):
            return "yes or no"
    return "a " + describe(type).replace("int", "whole number", 1)


def _one(kind: str) -> str:
    return f"{'an' if kind[0].lower() in 'aeio' else 'a'} {kind}"
