"""All that is known of one rule: its wording and links, the facts that it touches, its steps and its history."""

from typing import Any

from ..compiler.flow import Flow, facts_used
from ..compiler.history import history_of
from ..compiler.index import Index
from .editions import Editions


def dossier(id: str, index: Index, editions: Editions) -> dict[str, Any]:
    book, family = index.book, index.family(id)
    used, flow = facts_used(book), Flow(book)
    selected = [layer["selected_as"] for layer in book["layers"]]
    others = [editions.compiled(editions.with_bases(name)) for name in editions.sources.layers if name not in selected]
    return index.describe(id) | {
        **{key: sorted({fact for each in family for fact in used[each][key]}) for key in ("reads", "sets")},
        "procedures": {
            name: flow.steps(name)
            for name, each in book["procedures"].items()
            if book["origins"][each["origin"]]["rule"] in family
        },
        "history": history_of(
            id, editions.compiled(()).book, [book, *(each.book for each in others if not each.errors)]
        ),
    }
