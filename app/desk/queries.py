"""What a request may ask, and the reading of its body."""

import json
from typing import Any, NamedTuple

from ...grammar import limits
from ...grammar.diagnostics import Diagnostic, listing, nearest

Json = dict[str, Any]


class Refusal(Exception):
    """A request that gets no answer."""

    def __init__(self, status: int, diagnostic: Diagnostic) -> None:
        super().__init__(status, diagnostic)
        self.status, self.diagnostic = status, diagnostic


class Query(NamedTuple):
    layers: str | list[str] | None = None
    house_rule: str | None = None  # the text of one more layer
    question: str = ""
    situation: Json | str | None = None  # data, or the name of one that the book ships
    dice: list[Any] | Json | None = None
    choices: list[Any] | Json | None = None
    seed: int | None = None
    defaults: bool = False
    strict: bool = False
    side: str | None = None
    why_not: str | None = None
    samples: int | None = None
    estimate: bool = False
    text: str = ""
    items: list[Any] | None = None
    finish: bool = False
    view: str | None = None
    game: str = ""  # the name of a file among the desk's games
    at: str | None = None  # the `revision` of the game that a move was meant for
    scenario: str = ""
    reason: str = ""
    entry: int | None = None
    entries: int | None = None
    last: int | None = None
    by: str = "defaults"
    click: Json | None = None  # the hex, counter and target that a question on the map is about


EDITION = ("layers", "house_rule")
ASKING = (*EDITION, "question", "situation", "strict", "view")

_TEXT, _FLAG, _NUMBER = ((str,), "text"), ((bool,), "true or false"), ((int,), "a whole number")
_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    **dict.fromkeys(["house_rule", "question", "side", "why_not", "text", "view"], _TEXT),
    **dict.fromkeys(["game", "at", "scenario", "reason", "by"], _TEXT),
    **dict.fromkeys(["entry", "entries", "last"], _NUMBER),
    **dict.fromkeys(["defaults", "strict", "estimate", "finish"], _FLAG),
    **dict.fromkeys(["seed", "samples"], _NUMBER),
    **dict.fromkeys(["dice", "choices"], ((list, dict), "a list or a map")),
    "layers": ((str, list), "a list of layers' names"),
    "situation": ((dict, str), "a map, or the name of a situation that the book ships"),
    "items": ((list,), "a list"),
    "click": ((dict,), "a map of `label`, `hex`, `counter` and `target`"),
}


def read_query(body: bytes, keys: tuple[str, ...]) -> Query:
    given = {key: value for key, value in _parsed(body).items() if value is not None}
    for key, value in given.items():
        if key not in keys:
            message = f"There is no such key. The keys are {listing(keys, 'and', len(keys))}."
            raise Refusal(400, Diagnostic("unknown-key", message, path=key[:60], suggestion=nearest(key, keys)))
        types, wanted = _TYPES[key]
        if type(value) not in types or (key == "layers" and not all(isinstance(each, str) for each in value)):
            raise Refusal(400, Diagnostic("bad-value", f"This must be {wanted}.", path=key))
    if given.get("view", "short") not in ("short", "full"):
        raise Refusal(400, Diagnostic("bad-value", "This must be `short` or `full`.", path="view"))
    if given.get("items") == []:
        raise Refusal(400, Diagnostic("bad-value", "This must hold at least one item.", path="items"))
    if "question" in keys and "question" not in given:
        raise Refusal(400, Diagnostic("usage", "Name a `question`."))
    return Query(**given)


def _parsed(body: bytes) -> Json:
    """A decimal stays text until its declared type is known, as it does in a file."""
    too_deep = Refusal(400, Diagnostic("too-deep", f"Data is nested more than {limits.DATA_DEPTH} levels deep."))
    try:
        data = json.loads(body or b"{}", parse_float=str, parse_constant=str, object_pairs_hook=_without_duplicates)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise Refusal(400, Diagnostic("bad-yaml", f"The request is not valid JSON: {error}.")) from None
    if not isinstance(data, dict):
        raise Refusal(400, Diagnostic("bad-value", "The request must be a JSON object."))
    if not _is_within(data, limits.DATA_DEPTH):
        raise too_deep
    return data


def _without_duplicates(pairs: list[tuple[str, Any]]) -> Json:
    data: Json = {}
    for key, value in pairs:
        if key in data:
            raise Refusal(400, Diagnostic("duplicate-key", f"`{key[:60]}` is given twice."))
        data[key] = value
    return data


def _is_within(data: Any, depth: int) -> bool:
    members = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return depth >= 0 and all(_is_within(each, depth - 1) for each in members)
