"""What two editions do differently: their wording, the examples whose result changes, and situations that show it."""

from collections import Counter
from collections.abc import Sequence

from ..compiler.book import Book
from ..compiler.changes import changes_between, in_force
from ..compiler.sources import natural
from ..compiler.suspects import Suspects
from .answer import Json
from .editions import Editions
from .replay import Replay
from .search.hunt import Effort
from .witnesses import Witnesses


def compare(
    editions: Editions,
    before: Sequence[str],
    after: Sequence[str],
    *,
    earlier: Editions | None = None,
    effort: int = 0,
    seed: int = 0,
) -> Json:
    """`before` is an edition of `earlier`, if that other folder is given. With no `effort`, witnesses come only from
    the book's examples and situations."""
    sides = (earlier or editions, before), (editions, after)
    programs = [each.program(layers) for each, layers in sides]
    old, new = (program.compiled.book for program in programs)
    if earlier:  # each folder's examples also run in the other, whose reports must be able to quote them
        earlier.sources.by_path = editions.sources.by_path = earlier.sources.by_path | editions.sources.by_path
    changes = changes_between(old, new)
    suspects = Suspects(old, new, changes)
    witnesses = Witnesses(programs, suspects)
    replay = Replay(sides, witnesses, is_thorough=effort > 0)
    unseen = [each for each in suspects if each not in replay.shown and effort > 0]
    found, searches = witnesses.search(unseen, replay.witnessed, Effort(effort, seed))
    found += replay.found.values()
    return {
        "book": new["name"],
        "from": list(before),
        "to": list(after),
        **({"folders": [earlier.folder.path, editions.folder.path]} if earlier else {}),
        **changes,
        "examples": replay.changed,
        "witnesses": found,
        "rulings": _rulings(old, new, found),
        "examples_run": replay.examples,
        "search": {
            "effort": effort,
            "seed": seed,
            "situations": sum(each["situations"] for each in searches),
            "changes_of_logic": len(suspects.found),
            "searches": searches,
            "exhaustive": False,
        },
    }


def _rulings(old: Book, new: Book, witnesses: list[Json]) -> list[Json]:
    """Those that change or fill a rule, and that one edition lacks or has superseded."""
    counts, rulings = Counter(each["by"] for each in witnesses), old["rulings"] | new["rulings"]
    active = in_force(old).keys() ^ in_force(new).keys()
    return [
        {"id": id, "effect": ruling["effect"], "witnesses": counts[id]}
        | {key: ruling[key] for key in ("prose", "superseded_by") if ruling[key]}
        for id in sorted(active | (old["rulings"].keys() ^ new["rulings"].keys()), key=natural)
        if (ruling := rulings[id])["effect"] != "confirms"
    ]
