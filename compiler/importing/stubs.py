"""A transcript as rule files: rules that only have words, and rulings that only name their rules."""

import os
import re
from collections.abc import Iterator

from ...grammar.diagnostics import Diagnostic, Place
from ..checks.references import NUMBER_IN_TEXT
from ..drafting import (
    admission,
    book_files,
    file_text,
    free_id,
    last_serial,
    layer_file,
    manifest_text,
    note_lines,
    quoted_words,
    ruling_head,
    slug,
    unknown_numbers,
)
from ..known import KnownRules
from .entries import Entry
from .transcript import Chapter, Rule, Transcript

SKIPPED = "skipped.txt"


class Stubs:
    """`base` is the book that errata are aimed at, if the text itself holds no rules."""

    def __init__(self, transcript: Transcript, base: KnownRules | None, with_wording: bool) -> None:
        self.transcript, self.base, self.with_wording = transcript, base, with_wording
        self.stem = slug(os.path.splitext(os.path.basename(transcript.path))[0], "imported")
        self.warnings = list(transcript.warnings)
        self.chapters = transcript.chapters
        self.rulings = ruling_ids(transcript.entries, base.taken if base else {each.id for each in transcript.rules})
        self.targets: dict[str, list[str]] = {}
        self.learn()

    def learn(self) -> None:
        self.order = [rule.id for chapter in self.chapters for rule in chapter.rules]
        self.rules = set(self.order)
        clauses = {
            rule.id + (each.clause or "") for one in self.chapters for rule in one.rules for each in rule.paragraphs
        }
        self.own = self.rules | clauses | {chapter.id for chapter in self.chapters}

    def knows(self, id: str) -> bool:
        return id in self.own if self.chapters or not self.base else self.base.knows(id)

    def new_book(self, folder: str, title: str | None) -> dict[str, str]:
        if not self.chapters:
            self.chapters = self.chapters_cited()
            self.learn()
        name = slug(os.path.basename(os.path.abspath(folder)), "book")
        sections = [
            {"id": each.id, "title": each.title or f"Section {each.id}", "rules": [rule.id for rule in each.rules]}
            for each in self.chapters
        ]
        files = {
            f"rules/{chapter.id:0>2}-{slug(chapter.title or '', 'section')}.rules": file_text(
                [[f"section {chapter.id} {quoted_words(str(section['title']))}"], *map(self.rule_lines, chapter.rules)]
            )
            for chapter, section in zip(self.chapters, sections, strict=True)
        }
        if self.rulings:
            files[f"layers/errata/{'imported' if self.stem == 'errata' else self.stem}.rules"] = file_text(
                self.ruling_blocks()
            )
        if skipped := [
            f"{line.number}\t{line.skipped}\t{line.text}" for run in self.transcript.skipped() for line in run
        ]:
            files[SKIPPED] = file_text([[each if self.with_wording else each.rpartition("\t")[0] for each in skipped]])
        return book_files(folder, manifest_text(name, title or self.transcript.title or name, sections=sections), files)

    def new_layer_file(self, layer: str) -> dict[str, str]:
        assert self.base
        file = layer_file(self.base.sources, layer, "imported" if self.stem == layer else self.stem)
        return {file.path: file_text([file.header, *self.ruling_blocks()])}

    def chapters_cited(self) -> list[Chapter]:
        """Errata alone: a rule without words for each number that they name."""
        entries = self.transcript.entries
        named = [id for entry in entries for target in entry.targets for id in self.spread(target)]
        named += NUMBER_IN_TEXT.findall(" ".join(text for entry in entries for text in [*entry.asks, *entry.says]))
        chapters: dict[str, Chapter] = {}
        for id in dict.fromkeys(named):
            if not self.base or self.base.knows(id):
                chapter = re.split(r"[.-]", id)[0]
                chapters.setdefault(chapter, Chapter(chapter, None)).rules.append(Rule(id, 0, None, []))
        return list(chapters.values())

    def rule_lines(self, rule: Rule) -> list[str]:
        lines = [f"rule {rule.id}" + (f" {quoted_words(rule.title)}" if rule.title else "")]
        own, loose = [rule.title or ""], 1
        for text, clause in rule.paragraphs:
            texts = [text] * self.with_wording
            if clause and rule.id + clause not in self.rules:
                lines += [f"  clause {clause}", *(line for each in texts for line in note_lines("says", each, "    "))]
                lines += admission(self.dangling(texts, rule.id + clause, rule.line), "    ")
            else:
                own += texts
                said = [line for each in texts for line in note_lines("says", f"{clause}. {each}" if clause else each)]
                loose = len(lines := lines + said) if said else loose
        return [*lines[:loose], *admission(self.dangling(own, rule.id, rule.line)), *lines[loose:]]

    def ruling_blocks(self) -> Iterator[list[str]]:
        for id, entry in zip(self.rulings, self.transcript.entries, strict=True):
            aims = {target: self.aim(target, id, entry) for written in entry.targets for target in self.spread(written)}
            on = self.targets[id] = list(dict.fromkeys(filter(None, aims.values())))
            strays = [target for target, aim in aims.items() if not aim]
            notes = [("asks", text) for text in entry.asks] + [("says", text) for text in entry.says]
            notes = notes if self.with_wording else []
            if strays:
                notes.append(("says", f"Printed under {', '.join(strays)}."))
            lines = [
                ruling_head(id, on, entry.date, entry.effect),
                *(line for each in notes for line in note_lines(*each)),
            ]
            texts = [text for _, text in notes]
            self.dangling(texts, id, entry.line, but=strays)
            yield [
                *lines,
                *note_lines("missing", "Its effect on play."),
                *admission(unknown_numbers(texts, self.knows)),
            ]

    def spread(self, target: str) -> list[str]:
        """A range takes in the rules that are printed between its ends."""
        ends, order = target.split(".."), self.base.order if self.base else self.order
        between = order[order.index(ends[0]) : order.index(ends[-1]) + 1] if set(ends).issubset(order) else []
        return between or ends

    def aim(self, target: str, id: str, entry: Entry) -> str | None:
        """`5.4(a)` may be the clause 5.4a. A clause that the rule lacks is reported, and the rule stands for it."""
        whole, letter = re.findall(r"^(.*?)(?:(?<=[0-9])\(?([A-Za-z])\)?)?$", target)[0]
        if found := next(filter(self.knows, [target, whole + letter, whole + letter.swapcase()]), None):
            return found
        found = whole if self.knows(whole) else None
        message = f"{id} is aimed at {target}, and there is no such rule." + (
            f" It is filed under {found}." if found else ""
        )
        place = Place(self.transcript.path, entry.line, 1)
        self.warnings.append(Diagnostic("stray-erratum", message, place, "warning"))
        return found

    def dangling(self, texts: list[str], id: str, line: int, but: list[str] | None = None) -> list[str]:
        numbers = [number for number in unknown_numbers(texts, self.knows) if number not in (but or [])]
        place = Place(self.transcript.path, line, 1)
        for number in numbers:
            message = f"{id} cites {number}, and there is no such rule."
            self.warnings.append(Diagnostic("dangling-reference", message, place, "warning"))
        return numbers


def ruling_ids(entries: list[Entry], taken: set[str]) -> list[str]:
    """Questions are Q1, Q2… and other errata E1, E2…, after the book's last. A printed number is kept if it is free."""
    taken, ids = set(taken), []
    serials = {prefix: last_serial(prefix, taken) for prefix in "QE"}
    printed = {f"Q{entry.serial}": entry for entry in reversed(entries) if entry.serial is not None}
    printed = {id: entry for id, entry in printed.items() if id not in taken}
    taken |= set(printed)
    for entry in entries:
        id, prefix = f"Q{entry.serial}", "Q" if entry.asks else "E"
        if printed.get(id) is not entry:
            id = free_id(prefix, taken, serials[prefix] + 1)
            serials[prefix] = int(id[1:])
        ids.append(id)
    return ids
