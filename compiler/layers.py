"""Lays the selected layers over the printed book."""

from ..grammar import nodes as n
from ..grammar.diagnostics import Place, listing, nearest
from .edition import Amendment, Edition, Owner, Piece, RulingPiece
from .report import Report
from .selection import LAYER_KINDS, Selected, bases, date_of, is_date, last_day, stacked
from .sources import Source, Sources, natural

EFFECTS = ("changes", "fills", "confirms")


def link(sources: Sources, selection: list[Selected], report: Report) -> Edition:
    """The printed book is linked once, and each edition starts as a copy of it."""
    sources.linked = printed = sources.linked or _link_printed(sources)
    report.found |= printed.report.found
    report.lost_words |= printed.report.lost_words
    linker = _Linker(printed.edition.copy(selection), report)
    for selected in stacked(selection):
        linker.add_layer(selected)
    return linker.edition


def _link_printed(sources: Sources) -> "_Linker":
    linker = _Linker(Edition(sources, [], dates={Owner(): None}, bases={None: []}), Report(sources))
    for file in sources.printed:
        linker.add_file(file, Owner())
    return linker


class _Linker:
    def __init__(self, edition: Edition, report: Report) -> None:
        self.edition, self.report = edition, report
        self.amendments: list[Amendment] = []
        self.section: str | None = None

    def add_layer(self, selected: Selected) -> None:
        layer = selected.layer
        owner = self.report.owner = Owner(layer=layer.name)
        self.edition.bases[layer.name] = bases(layer, self.edition.sources)
        self.edition.dates[owner] = None
        if layer.header:
            self.check_word(layer.header.kind, LAYER_KINDS, "a kind of layer")
            self.check_date(layer.header.date)
        for file in layer.files:
            self.add_file(file, owner, selected.includes_loose_statements())
        rulings = [ruling for ruling in layer.rulings if selected.includes(ruling)]
        rulings.sort(key=lambda ruling: (last_day(date_of(ruling, layer) or "0000"), natural(ruling.id.text)))
        for ruling in rulings:
            self.declare_ruling(ruling, layer.name, date_of(ruling, layer))
        for ruling in rulings:
            self.supersede(ruling, layer.name)
        for ruling in rulings:
            if not self.edition.rulings[ruling.id.text].superseded_by:
                for node in ruling.body:
                    if isinstance(node, n.Rule | n.Replace | n.Repeal):
                        self.amend(node, Owner(None, ruling.id.text, layer.name))

    def add_file(self, file: Source, owner: Owner, in_force: bool = True) -> None:
        self.report.found |= dict.fromkeys(error._replace(layer=owner.layer) for error in file.syntax.errors)
        self.report.lost_words |= file.syntax.lost_words
        self.section = None
        for node in file.syntax.nodes if in_force else ():
            self.report.owner = owner
            match node:
                case n.Layer() | n.Ruling() | n.Replace() | n.Repeal() | n.Fill() if not owner.layer:
                    message = f"`{type(node).__name__.lower()}` belongs in a layer: put it in a file under layers/."
                    self.report.add("misplaced", message, node.place)
                case n.Section():
                    self.section = node.id.text
                    self.edition.sections.setdefault(node.id.text, node.title)
                case n.Rule() | n.Replace() | n.Repeal():
                    self.amend(node, owner)
                case n.Layer() if node.name.text != owner.layer:
                    message = f"This file is already the layer `{owner.layer}`. Give each layer a file of its own."
                    self.report.add("misplaced", message, node.place)
                case n.Layer() | n.Ruling():
                    pass
                case _:
                    self.edition.loose.append((owner, node))
        self.section = None

    def amend(self, node: n.Rule | n.Replace | n.Repeal, owner: Owner) -> None:
        self.report.owner = Owner(owner.ruling, owner.ruling, owner.layer)
        if not isinstance(node, n.Rule):
            self.replace(node, owner)
        elif node.keyword == "rule":
            self.add_piece(node, node.id.text, None, owner)
        else:
            self.report.add("misplaced", f"A {node.keyword} belongs in a rule, or in its replacement.", node.place)

    def add_piece(self, node: n.Rule, id: str, parent: str | None, owner: Owner) -> None:
        owner = self.report.owner = Owner(id, owner.ruling, owner.layer)
        if not self.is_free(id, node.id):
            return
        own = [each for each in node.body if not isinstance(each, n.Rule)]
        piece = Piece(id, node.keyword, node.title, parent, self.section, owner, node.place, own, node.unnumbered)
        self.edition.pieces[id] = piece
        self.edition.parents[id] = parent
        self.edition.repealed.pop(id, None)
        if owner.layer:
            self.edition.layered.add(id)
        for inner in node.body:
            if isinstance(inner, n.Rule):
                self.add_piece(inner, inner.id_under(id), id, owner)

    def is_free(self, id: str, word: n.Word) -> bool:
        ruling = self.edition.rulings.get(id)
        if other := (ruling.piece if ruling else self.edition.pieces.get(id)):
            advice = " To change it, use `replace`." * (other.owner.layer != self.report.owner.layer)
            self.report.add(
                "duplicate-rule", f"{id} is already in the book.{advice}", word.place, related=[other.place]
            )
        return not other

    def replace(self, node: n.Replace | n.Repeal, owner: Owner) -> None:
        edition = self.edition
        id = edition.resolve(node.id.text)
        date = edition.dates[owner]
        reason = node.reason if isinstance(node, n.Repeal) else None
        amendment = Amendment(id, owner, node.place, date, isinstance(node, n.Repeal), reason)
        if self.clashes(amendment):
            return
        self.amendments.append(amendment)
        old = edition.pieces.get(id)
        if not old and id not in edition.repealed and id not in edition.listed:
            message = f"There is no rule {id} to {'repeal' if amendment.repeals else 'replace'}."
            self.report.unknown("dangling-reference", message, id, node.id.place, edition.pieces)
            return
        order = list(edition.pieces)
        for inner in [each for each in order if each.startswith(id) and id in edition.lineage(each)]:
            del edition.pieces[inner]
            edition.repealed[inner] = amendment
        edition.repealed.setdefault(id, amendment)
        if isinstance(node, n.Replace):
            parent = edition.parents.get(id)
            form, title = (old.form, node.title or old.title) if old else ("clause" if parent else "rule", node.title)
            section, self.section = self.section, old.section if old else None
            self.add_piece(
                n.Rule(node.place, form, node.id, title, bool(old and old.unnumbered), node.body), id, parent, owner
            )
            self.section = section
            edition.pieces = {
                each: edition.pieces[each] for each in [*order, *edition.pieces] if each in edition.pieces
            }

    def clashes(self, new: Amendment) -> bool:
        lineage = self.edition.lineage
        for old in self.amendments:
            overlap = new.target in lineage(old.target) or old.target in lineage(new.target)
            if overlap and not (new.repeals and old.repeals) and not self.edition.supplants(new.owner, old.owner):
                report_clash(self.report, min(new.target, old.target), new.owner, old.owner, new.place, old.place)
                return True
        return False

    def declare_ruling(self, ruling: n.Ruling, layer: str, date: str | None) -> None:
        id = ruling.id.text
        owner = self.report.owner = Owner(id, id, layer)
        self.check_word(ruling.effect, EFFECTS, "what a ruling does")
        self.check_date(ruling.date)
        self.edition.dates[owner._replace(rule=None)] = date and last_day(date)
        if self.is_free(id, ruling.id) or id not in self.edition.rulings:
            own = [each for each in ruling.body if not isinstance(each, n.Rule)]
            piece = Piece(id, "ruling", None, None, None, owner, ruling.place, own)
            self.edition.rulings[id] = RulingPiece(ruling, piece, date)

    def supersede(self, ruling: n.Ruling, layer: str) -> None:
        new = self.edition.rulings[ruling.id.text]
        self.report.owner = new.piece.owner
        own = {each.id.text for each in self.edition.sources.layers[layer].rulings} - {ruling.id.text}
        for word in ruling.supersedes:
            old = self.edition.rulings.get(word.text)
            if word.text not in own:
                written = (each.id.text for other in self.edition.sources.layers.values() for each in other.rulings)
                if word.text not in self.edition.sources.manifest.rulings or word.text in written:
                    message = f"This layer has no other ruling {word.text} to supersede."
                    self.report.unknown("dangling-reference", message, word.text, word.place, own)
            elif not old or last_day(old.date or "0000") > last_day(new.date or "0000"):
                self.report.add("bad-date", f"{word.text} is later than the ruling that supersedes it.", word.place)
            elif any(each.text == ruling.id.text for each in old.node.supersedes):
                self.report.add("cycle", f"{ruling.id.text} and {word.text} supersede each other.", word.place)
            else:
                old.superseded_by.append(ruling.id.text)

    def check_word(self, word: n.Word, valid: tuple[str, ...], what: str) -> None:
        if word.text not in valid:
            message = f"`{word.text}` is not {what}: use {listing(valid)}."
            self.report.add("unknown-word", message, word.place, suggestion=nearest(word.text, valid))

    def check_date(self, date: n.Word | None) -> None:
        if date and not is_date(date.text):
            self.report.add("bad-date", f"There is no such date as {date.text}.", date.place)


def report_clash(report: Report, what: str, new: Owner, old: Owner, place: Place, old_place: Place) -> None:
    names = [f"{owner.ruling} in `{owner.layer}`" if owner.ruling else f"`{owner.layer}`" for owner in (old, new)]
    if new.layer != old.layer:
        advice = f"Select one of them, or add `builds on {old.layer}` to the layer that should win."
    else:
        advice = "Let one supersede the other." if new.ruling != old.ruling else "Keep one of the changes."
    report.add("layer-clash", f"{' and '.join(names)} both change {what}. {advice}", place, related=[old_place])
