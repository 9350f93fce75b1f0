"""An owner's own copy of the text, matched to a book's rules and rulings."""

from collections.abc import Iterator
from string import ascii_letters

from ...grammar.diagnostics import Diagnostic, Place, RulewrightError
from ..book import Book
from ..index import Index
from .entries import Entry
from .stubs import ruling_ids
from .transcript import Rule, read_transcript


def printed_wording(path: str, book: Book) -> dict[str, list[str]]:
    """The paragraphs of each rule, clause and ruling that the file holds, by the book's id."""
    transcript, ids = read_transcript(path), Index(book).ids()
    known = {id.lower(): id for id in ids} | {id: id for id in ids}
    known |= book["aliases"]  # another printing may have the right number
    wording: dict[str, list[str]] = {}
    for rule in transcript.rules:
        if id := known.get(rule.id) or known.get(rule.id.lower()):
            wording[id] = _paragraphs(rule)
            clauses = ((known.get((id + each.clause).lower()), each.text) for each in rule.paragraphs if each.clause)
            wording |= {clause: [text] for clause, text in clauses if clause and clause not in wording}
    for id, entry in _rulings(transcript.entries, book):
        wording[id] = [*_labelled("Q: ", entry.asks), *_labelled("A: " * bool(entry.asks), entry.says)]
    if not wording:
        message = f"None of the numbers in this text is a rule of {book['name']}. Is it another book's?"
        raise RulewrightError(Diagnostic("no-rules", message, Place(path)))
    return wording


def _labelled(label: str, texts: list[str]) -> list[str]:
    return [label * (at == 0) + text for at, text in enumerate(texts)]


def _paragraphs(rule: Rule) -> list[str]:
    texts = [f"{each.clause}. {each.text}" if each.clause else each.text for each in rule.paragraphs]
    return [rule.title, *texts] if rule.title else texts


def _rulings(entries: list[Entry], book: Book) -> Iterator[tuple[str, Entry]]:
    """Their ids count the entries in printed order. They are trusted only if most entries then concern the rules that
    the book says, since a copy that lacks one question would shift all the rest."""
    rulings, listed = book["rulings"], book["listed_rulings"]
    pairs = [
        (id, entry)
        for id, entry in zip(ruling_ids(entries, set()), entries, strict=True)
        if id in rulings or id in listed
    ]
    verdicts = {id: _agrees(entry, rulings[id]["on"]) for id, entry in pairs if id in rulings and entry.targets}
    is_whole = len(entries) == len(listed or rulings) and 2 * sum(verdicts.values()) >= len(verdicts)
    return ((id, entry) for id, entry in pairs if is_whole or verdicts.get(id))


def _agrees(entry: Entry, on: list[str]) -> bool:
    def rule_of(id: str) -> str:
        return id.rstrip(f"{ascii_letters}()")

    return not {rule_of(id) for target in entry.targets for id in target.split("..")}.isdisjoint(map(rule_of, on))
