"""Which layers make up an edition, in what order, and up to what date."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from ..grammar import nodes as n
from ..grammar.diagnostics import Diagnostic, RulewrightError, excerpt, listing, nearest
from .sources import LayerSource, Sources

LAYER_KINDS = ("errata", "variant", "house")


@dataclass(frozen=True)
class Selected:
    layer: LayerSource
    written: str
    until: str = "9999"
    stands: str | None = None  # a ruling that stays in force, even if it was superseded on its own day

    @cached_property
    def contents(self) -> tuple[str, bool, list[n.Ruling]]:
        return self.layer.name, self.includes_loose_statements(), list(filter(self.includes, self.layer.rulings))

    def includes(self, ruling: n.Ruling) -> bool:
        superseding = any(old.text == self.stands for old in ruling.supersedes)
        return last_day(date_of(ruling, self.layer) or "0000") <= self.until and not superseding

    def includes_loose_statements(self) -> bool:
        header = self.layer.header
        return not header or not header.date or last_day(header.date.text) <= self.until


def date_of(ruling: n.Ruling, layer: LayerSource) -> str | None:
    """An undated ruling counts from the date of its collection: the layer's, or else its newest ruling's."""
    if own := ruling.date or (layer.header and layer.header.date):
        return own.text
    return max((other.date.text for other in layer.rulings if other.date), key=last_day, default=None)


def last_day(date: str) -> str:
    """A year or a month stands for its end. The result only ever gets compared."""
    match date.split("-"):
        case [year]:
            return f"{year}-12-31"
        case [year, month]:
            year_and_month = int(year) + int(month) // 12, int(month) % 12 + 1
            valid = is_date(date) and year_and_month[0] <= datetime.MAXYEAR
            return str(datetime.date(*year_and_month, 1) - datetime.timedelta(1)) if valid else f"{date}-31"
    return date


def is_date(text: str) -> bool:
    try:
        datetime.date.fromisoformat((text + "-01-01")[:10])
    except ValueError:
        return False
    return len(text) in (4, 7, 10)


def select(sources: Sources, written: Sequence[str] | None, with_extras: bool = True) -> list[Selected]:
    """The layers in the order given, and then those from outside the book."""
    specs = [
        spec for spec in (sources.manifest.default_layers if written is None else written) if spec.lower() != "printed"
    ]
    chosen: dict[str, Selected] = {}
    errors = list(sources.errors)
    for spec in [*specs, *sources.extras] if with_extras else specs:
        try:
            selected = _selected(sources, spec)
        except RulewrightError as error:
            errors += error.diagnostics
            continue
        earlier = chosen.setdefault(selected.layer.name, selected)
        if earlier.until != selected.until and spec not in sources.extras:
            errors.append(Diagnostic("bad-edition", f"`{earlier.written}` and `{spec}` are one layer at two dates."))
    for selected in chosen.values():
        for base in selected.layer.builds_on:
            if base.text not in chosen:
                message = f"`{selected.layer.name}` builds on `{base.text}`, which is not among the selected layers."
                errors.append(_on_header(Diagnostic("missing-layer", message, base.place), selected.layer))
    if errors:
        raise RulewrightError(*errors)
    return list(chosen.values())


def stacked(selection: list[Selected]) -> list[Selected]:
    """Lowest first: errata, variants, then house rules, each above what it builds on."""
    by_name = {each.layer.name: each for each in selection}
    try:
        TopologicalSorter({name: [base.text for base in by_name[name].layer.builds_on] for name in by_name}).prepare()
    except CycleError as error:
        message = f"These layers build on each other: {listing(error.args[1][1:], 'and')}."
        layer = by_name[error.args[1][0]].layer
        raise RulewrightError(_on_header(Diagnostic("cycle", message, layer.builds_on[0].place), layer)) from None
    ordered: dict[str, Selected] = {}

    def place(selected: Selected) -> None:
        for base in selected.layer.builds_on:
            place(by_name[base.text])
        ordered.setdefault(selected.layer.name, selected)

    for selected in sorted(selection, key=lambda each: (each.layer.kind != "errata", each.layer.kind != "variant")):
        place(selected)
    return list(ordered.values())


def bases(layer: LayerSource, sources: Sources) -> list[str]:
    """The layers that this one builds on, directly or not."""
    found = [base.text for base in layer.builds_on]
    for name in found:
        below = sources.layers[name].builds_on if name in sources.layers else ()
        found += [base.text for base in below if base.text not in found]
    return found


def _on_header(problem: Diagnostic, layer: LayerSource) -> Diagnostic:
    assert problem.place
    text = next(file.text for file in layer.files if file.path == problem.place.file)
    return problem._replace(layer=layer.name, excerpt=excerpt(text, problem.place.line))


def _selected(sources: Sources, spec: str) -> Selected:
    name, dated, moment = (part.strip() for part in spec.partition("@"))
    layer = sources.layers.get(name) or next(
        (each for key, each in sources.layers.items() if key.lower() == name.lower()), None
    )
    if not layer:
        valid = ["printed", *sources.layers]
        message = f"There is no layer `{name}`: use {listing(valid)}."
        raise RulewrightError(Diagnostic("unknown-layer", message, suggestion=nearest(name, valid)))
    if not dated:
        return Selected(layer, layer.name)
    if is_date(moment):
        return Selected(layer, f"{layer.name}@{moment}", last_day(moment))
    if ruling := next((ruling for ruling in layer.rulings if ruling.id.text == moment), None):
        return Selected(layer, f"{layer.name}@{moment}", last_day(date_of(ruling, layer) or "9999"), moment)
    message = f"`{moment}` in `{spec}` is neither a date such as 1996 or 1996-06-01 nor a ruling of that layer."
    raise RulewrightError(Diagnostic("bad-edition", message))
