"""Every rule number that a book mentions must lead somewhere."""

import re
from collections.abc import Iterator

from ...grammar import nodes as n
from ...grammar.diagnostics import Place
from ..edition import Edition, Owner, Piece
from ..report import Report
from ..symbols import Symbols

# A dotted number in running text. Not one that is part of a longer word, such as R20.11 of another book.
NUMBER_IN_TEXT = re.compile(r"(?<![\w.])\d+(?:\.\d+)+(?:bis|[A-Za-z])?(?![\w%])")


class Catalogue:
    """The ids of an edition: encoded, repealed, or only listed in the manifest."""

    def __init__(self, edition: Edition, report: Report) -> None:
        self.edition, self.report = edition, report

    def knows(self, id: str) -> bool:
        edition = self.edition
        if id in edition.pieces or id in edition.rulings or id in edition.repealed or id in edition.listed:
            return True
        # Nobody can tell which clauses a rule has until it is encoded whole.
        rule = id[:-1]
        return id[-1].isalpha() and rule in edition.listed and (rule not in edition.pieces or self.is_partial(rule))

    def is_partial(self, id: str) -> bool:
        return any(isinstance(node, n.Note) and node.keyword == "missing" for node in self.edition.pieces[id].body)

    def check(self, word: n.Word, stale: bool = True, admitted: bool = False) -> str:
        """Reports a reference that leads nowhere, and gives the id that it means."""
        id = self.edition.resolve(word.text)
        if not self.knows(id) and admitted:
            self.report.add("dangling-reference", f"There is no rule {word.text}.", word.place, severity="warning")
        elif not self.knows(id):
            valid = [*self.edition.pieces, *self.edition.listed]
            self.report.unknown("dangling-reference", f"There is no rule {word.text}.", word.text, word.place, valid)
        elif stale and (repeal := self.edition.repealed.get(id)) and repeal.owner.layer != self.report.owner.layer:
            message = f"{word.text} is no longer in force: {repeal.owner.amender} removed it."
            self.report.add("stale-reference", message, word.place, related=[repeal.place], severity="warning")
        return id


def check_references(symbols: Symbols) -> None:
    edition, report = symbols.edition, symbols.report
    catalogue = Catalogue(edition, report)
    for report.owner, word in symbols.citations:
        catalogue.check(word)
    in_force = edition.listed.union(edition.pieces, edition.rulings).difference(edition.repealed)
    for piece in [*edition.pieces.values(), *(ruling.piece for ruling in edition.rulings.values())]:
        if in_force.issuperset(ids_cited(piece, edition)):
            continue
        report.owner = piece.owner
        words, admitted, aims = list(_words_cited(piece, edition)), _admitted_numbers(piece), _targets_cited(piece)
        for word in [each for each in words if each.text not in admitted]:
            catalogue.check(word)
        for number in sorted(admitted):
            catalogue.check(next(each for each in words if each.text == number), admitted=True)
        for word in aims:
            catalogue.check(word, stale=False)
    for ruling in edition.rulings.values():
        report.owner = ruling.piece.owner
        for word in ruling.node.on:
            catalogue.check(word, stale=False)
    report.owner = Owner()


def ids_cited(piece: Piece, edition: Edition) -> list[str]:
    """Those that its wording names, and then those that its statements aim at."""
    if piece.cited is None:
        named = [word.text for word in _words_named(piece)]
        in_texts = [number for _, text in _texts(piece) for number in NUMBER_IN_TEXT.findall(text)]
        piece.cited = list(map(edition.resolve, [*named, *in_texts, *(word.text for word in _targets_cited(piece))]))
    return piece.cited


def _admitted_numbers(piece: Piece) -> set[str]:
    """Those that its wording cites and its `missing` note names too: the source's own references to nothing."""
    notes = [node for node in piece.body if isinstance(node, n.Note)]
    missing = " ".join(note.text for note in notes if note.keyword == "missing")
    wording = " ".join([piece.title or "", *(note.text for note in notes if note.keyword != "missing")])
    return set(NUMBER_IN_TEXT.findall(missing)) & set(NUMBER_IN_TEXT.findall(wording))


def _words_cited(piece: Piece, edition: Edition) -> Iterator[n.Word]:
    """The rules that a piece's wording names, each placed where it stands in the file."""
    lines = edition.sources.by_path[piece.place.file].lines
    yield from _words_named(piece)
    for place, text in _texts(piece):
        for number in NUMBER_IN_TEXT.findall(text):
            standing = re.compile(rf'(?<![\w.]){re.escape(number)}(?!\w)(?=.*["”])')
            hits = ((index, standing.search(lines[index])) for index in range(place.line - 1, len(lines)))
            found = next((place._replace(line=index + 1, column=hit.start() + 1) for index, hit in hits if hit), place)
            yield n.Word(found, number)


def _words_named(piece: Piece) -> list[n.Word]:
    restated = [word for node in piece.body if isinstance(node, n.Restates) for word in node.rules]
    return restated + [misprint.rule for _, _, misprint in misprints(piece)]


def _texts(piece: Piece) -> list[tuple[Place, str]]:
    notes = [(node.place, node.text) for node in piece.body if isinstance(node, n.Note)]
    reasons = [(misprint.place, misprint.reason or "") for _, _, misprint in misprints(piece)]
    return [(piece.place, piece.title or ""), *notes, *reasons]


def misprints(piece: Piece) -> Iterator[tuple[n.Example, n.ExpectThat, n.Misprint]]:
    for example in piece.body:
        if isinstance(example, n.Example):
            yield from (
                (example, line, line.misprint)
                for line in example.body
                if isinstance(line, n.ExpectThat) and line.misprint
            )


def _targets_cited(piece: Piece) -> Iterator[n.Word]:
    """The rules that a piece excepts, overrides or follows."""
    for node in piece.body:
        match node:
            case n.Except(rules=words) | n.Define(overrides=words) | n.Patch(outranks=words):
                yield from words
