"""What an entry did to the facts, down to the key, field or item that changed."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ...compiler.types import COLLECTIONS, Type, bare, required
from ...compiler.values.model import Absent, Map
from ...compiler.values.phrases import flow_text
from ...compiler.values.reader import Path, path_text
from ...compiler.values.writer import word
from ..program import Program
from ..viewer import Viewer
from .engine import Outcome
from .state import Json

_MISSING = Absent("")


def net_changes(program: Program, outcome: Outcome, viewer: Viewer | None = None) -> list[Json]:
    """Each has `fact` and `path`, and `before` and `after`, or for a collection `added` and `removed`. A value that
    is not there has no `before` or no `after`."""
    before, after = outcome.before.facts, (outcome.after or outcome.before).facts
    if viewer and before is not after:
        before, after = viewer.facts(before), viewer.facts(after)
    pairs = enumerate(zip(before, after, strict=True))
    return [change for index, (old, new) in pairs if old is not new for change in changes_of(program, index, old, new)]


def writes_of(program: Program, outcome: Outcome) -> list[Json]:
    """The same for each statement in turn, with its `rule`, and the rules that it ran `under`, outermost first. A
    statement that stands outside any rule is put down to the rule that ran it."""
    origins, after = program.outline.origins, outcome.after
    edits = enumerate(zip(outcome.before.facts, outcome.edited.facts, strict=True)) if after else ()
    found: list[Json] = [
        change | {"rule": None, "under": []}
        for index, (old, new) in edits
        if old is not new
        for change in changes_of(program, index, old, new)
    ]
    for write in outcome.run.writes if after and not after.held and not outcome.stop else ():
        under = [rule for rule in dict.fromkeys(origins[each]["rule"] for each in write.under) if rule]
        cause = {"rule": origins[write.origin]["rule"] or next(reversed(under), None), "under": under}
        found += [change | cause for change in changes_of(program, write.fact, write.before, write.after)]
    return found


def shown_by(write: Json, changes: list[Json]) -> list[Json]:
    """As much of a write as a net change shows. Between two writes, a hidden thing may be in view for a moment."""
    net = next((each for each in changes if each["path"] == write["path"]), {})
    if "added" not in write and "removed" not in write:
        return [write] if net and all(write.get(end, ...) == net.get(end, ...) for end in ("before", "after")) else []
    shown = {end: write.get(end, []) for end in ("removed", "added")}
    shown = {end: _surplus(items, _surplus(items, net.get(end, []), repr), repr) for end, items in shown.items()}
    rest = {key: value for key, value in write.items() if key not in shown}
    return [rest | {end: items for end, items in shown.items() if items}] if any(shown.values()) else []


def with_rules(changes: list[Json], writes: list[Json]) -> list[Json]:
    def touches(one: str, other: str) -> bool:
        return one == other or one.startswith((f"{other}.", f"{other}[")) or other.startswith((f"{one}.", f"{one}["))

    by_path: dict[str, list[str]] = {}
    for write in writes:
        by_path.setdefault(write["path"], []).extend(filter(None, [write["rule"]]))
    return [
        change
        | {
            "rules": list(
                dict.fromkeys(id for path in by_path if touches(path, change["path"]) for id in by_path[path])
            )
        }
        for change in changes
    ]


def changes_of(program: Program, index: int, old: Any, new: Any) -> Iterator[Json]:
    fact = program.facts[index]
    differ, head = _Differ(program), {"fact": fact["name"]}
    if fact["keyed"] and Absent in (old.__class__, new.__class__):  # it is hidden from a side altogether
        return
    if fact["keyed"]:
        default = program.entry_defaults.get(index, _MISSING)
        found = differ.entries(old, new, bare(fact["type"]), (fact["name"],), default)
    else:
        found = differ.values(old, new, bare(fact["type"]), (fact["name"],))
    for path, change in found:
        yield head | ({"key": path[1]} if fact["keyed"] else {}) | {"path": path_text(path)} | change


class _Differ:
    def __init__(self, program: Program) -> None:
        self.kinds, self.writer = program.kinds, program.writer

    def written(self, value: Any, type: Type) -> Any:
        return self.writer.without_defaults(self.writer.write_if_known(value, type), type)

    def values(self, old: Any, new: Any, type: Type, path: Path) -> Iterator[tuple[Path, Json]]:
        plain = required(type)
        if old is new:
            return
        if isinstance(old, Map) and isinstance(new, Map):
            yield from self.entries(old, new, plain, path, _MISSING)
        elif not (isinstance(old, tuple) and isinstance(new, tuple)):
            yield from self.wholes(old, new, type, path)
        elif plain[0] in COLLECTIONS:
            yield from self.items(old, new, plain, path)
        elif plain[0] == "record" and not self.kinds[plain[1]]["spellings"]:
            for field, before, after in zip(self.kinds[plain[1]]["fields"], old, new, strict=True):
                yield from self.values(before, after, bare(field["type"]), (*path, field["name"]))
        else:
            yield from self.wholes(old, new, type, path)

    def wholes(self, old: Any, new: Any, type: Type, path: Path) -> Iterator[tuple[Path, Json]]:
        ends = {"before": old, "after": new}
        change = {end: self.written(value, type) for end, value in ends.items() if value.__class__ is not Absent}
        if change.get("before", ...) != change.get("after", ...):
            yield path, change

    def entries(self, old: Map, new: Map, type: Type, path: Path, default: Any) -> Iterator[tuple[Path, Json]]:
        for key in [*new, *(key for key in old if key not in new)]:
            before, after = old.get(key, default), new.get(key, default)
            if before is not after:
                name = self.written(key, type[1])
                name = word(name) if isinstance(name, str | int) else flow_text(name)
                yield from self.values(before, after, type[2], (*path, name))

    def items(self, old: Any, new: Any, type: Type, path: Path) -> Iterator[tuple[Path, Json]]:
        """Most items are the very same objects, and only the rest are written out."""
        removed, added = (
            [self.written(each, type[1]) for each in _surplus(*pair)] for pair in ((old, new), (new, old))
        )
        removed, added = _surplus(removed, added, repr), _surplus(added, removed, repr)
        if removed or added:
            yield path, {key: items for key, items in (("removed", removed), ("added", added)) if items}
        elif type[0] == "list":
            yield from self.wholes(old, new, type, path)


def _surplus(items: Any, others: Any, key: Any = id) -> list[Any]:
    owed, left = Counter(map(key, others)), []
    for item in items:
        if owed[mark := key(item)]:
            owed[mark] -= 1
        else:
            left.append(item)
    return left
