"""Makes a situation that was found small, and writes it as a person would."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...compiler.book import Slot
from ...compiler.types import BOARD, COLLECTIONS, Type, required
from ...compiler.values.reader import Path, Reader
from ...compiler.values.writer import Writer
from ..answer import Json
from .bench import STREAMS, Bench, Trial
from .moves import Scale
from .space import Space, at, dropped

_MOST_TRIALS = 600
_MOST_WORK = 60_000


def shrink(bench: Bench, trial: Trial, accept: Callable[[Trial], bool]) -> Trial:
    """Takes one simplification after another, for as long as the situation stays legal and shows the same thing."""
    trials, work = bench.trials + _MOST_TRIALS, bench.work + _MOST_WORK
    progress = True
    while progress:
        progress, position, places = False, 0, bench.places(trial)
        while position < len(places):
            path, slot = places[position]
            position += 1
            for data in _simpler(bench, trial.holds(path), slot, path):
                if bench.trials > trials or bench.work > work:
                    return trial
                simpler = bench.run(trial.changed(path, data))
                if simpler.is_legal and _took(simpler, path, data) and accept(simpler):
                    trial, progress, position, places = simpler, True, position - 1, bench.places(simpler)
                    break
    return trial


def _took(trial: Trial, path: Path, data: Any) -> bool:
    """A choice that the rules refuse is replaced by their default, which is then no progress."""
    return trial.has(path) and trial.holds(path) == data


def _simpler(bench: Bench, data: Any, slot: Slot, path: Path) -> Iterator[Any]:
    """A list that has no default keeps one item, and a count stops at 1: nobody asks about a battle with no units."""
    if "default" in slot:
        if data == (default := bench.space.default(slot)):
            return
        yield default
    elif data is not None and slot["type"][0] == "optional":
        yield None
    type = required(slot["type"])
    if data == [] and "default" not in slot and type[0] in ("list", "bag") and path[0] not in STREAMS:
        yield [bench.space.item(type, bench.random)]
    elif isinstance(data, list):
        size = len(data) // 2
        while size:
            yield from (data[:start] + data[start + size :] for start in range(0, len(data), size))
            size //= 2
    elif data is not None and (scale := Scale(bench, type)).is_scalar and not (scale.words and "default" in slot):
        here = scale.position(data)
        goal = scale.nearest(0 if scale.words or (here == 0 and "default" not in slot) else 1)
        step, seen = here - goal, {here}
        while int(step) and not (scale.words and len(seen) > 1):
            if (there := scale.nearest(here - step)) not in seen:
                seen.add(there)
                yield scale.data(there)
            step = int(step / 2)


def written(bench: Bench, trial: Trial, replays: Callable[[Json], bool]) -> Json | None:
    """The situation without defaults and without what no rule reads, if `replays` confirms it."""
    space = bench.space
    inputs = {key: {name: each for name, each in trial.complete[key].items() if each} for key in STREAMS}
    situation = _sparse(space, trial.complete, bench.slots) | {key: each for key, each in inputs.items() if each}
    if not replays(situation):
        return None
    for path, slot in list(space.places(situation, bench.slots)):
        holder = _holder(situation, path)
        if isinstance(holder, dict) and slot["name"] not in ("key", "value") and not _is_spelt(bench, situation, path):
            situation = smaller if replays(smaller := dropped(situation, path)) else situation
    tidy = _tidy_slots(bench, situation, bench.slots)
    for key in STREAMS:
        if key in situation:
            types = {path[1]: type for path, type in reversed(trial.types.items()) if path[0] == key}
            streams = {
                name: [_tidy(bench, each, types[name]) for each in items] for name, items in situation[key].items()
            }
            tidy[key] = {
                name: items if items[1:] or isinstance(items[0], list) else items[0] for name, items in streams.items()
            }
    return tidy if replays(tidy) else situation


def _holder(situation: Json, path: Path) -> Any:
    try:
        return at(situation, path[:-1])
    except LookupError:
        return None


def _is_spelt(bench: Bench, situation: Json, path: Path) -> bool:
    """A field of a record with a short spelling, which reads best whole."""
    return any(
        at == path[:-1] and (type := required(slot["type"]))[0] == "record" and bench.space.kinds[type[1]]["spellings"]
        for at, slot in (bench.space.places(situation, bench.slots) if path[1:] else ())
    )


def _sparse(space: Space, data: Json, slots: Sequence[Slot]) -> Json:
    def inner(item: Any, type: Type) -> Any:
        if isinstance(item, dict) and type != BOARD:
            return _sparse(space, item, space.kinds[required(type)[1]]["fields"])
        if isinstance(item, list) and required(type)[0] in COLLECTIONS:
            return [inner(each, required(type)[1]) for each in item]
        if isinstance(item, list):
            pairs = {repr(pair["key"]): pair for pair in item}.values()
            return [pair | {"value": inner(pair["value"], required(type)[2])} for pair in pairs]
        return item

    return {
        slot["name"]: inner(data[slot["name"]], slot["type"])
        for slot in slots
        if slot["name"] in data and not ("default" in slot and data[slot["name"]] == space.default(slot))
    }


def _tidy_slots(bench: Bench, data: Json, slots: Sequence[Slot]) -> Json:
    return {slot["name"]: _tidy(bench, data[slot["name"]], slot["type"]) for slot in slots if slot["name"] in data}


def _tidy(bench: Bench, data: Any, type: Type) -> Any:
    kinds = bench.space.reading
    match None if data is None else required(type):
        case ("record", name):
            spelt = kinds[name]["spellings"] and Writer(kinds).write(Reader(kinds).read(data, type), type)
            return spelt or _tidy_slots(bench, data, bench.space.kinds[name]["fields"])
        case ("map", key_type, item_type):
            pairs = [(_tidy(bench, each["key"], key_type), _tidy(bench, each["value"], item_type)) for each in data]
            if all(isinstance(key, str | int) for key, _ in pairs):
                return {str(key): item for key, item in pairs}
            return [{"key": key, "value": item} for key, item in pairs]
        case ("list" | "set" | "bag", item_type):
            return [_tidy(bench, each, item_type) for each in data]
    return data
