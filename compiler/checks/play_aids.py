"""The manifest's play aids name procedures and rules that the book has."""

import re

from ..symbols import Symbols
from .references import Catalogue


def check_play_aids(symbols: Symbols) -> None:
    """One that only another edition has is no error: this edition does without it."""
    edition, report = symbols.edition, symbols.report
    manifest, catalogue = edition.sources.manifest, Catalogue(edition, report)

    def is_declared(keyword: str, name: str) -> bool:
        declaration = re.compile(rf"^[ a-z]*\b{keyword} +{re.escape(name)}(?![\w.])", re.MULTILINE)
        return any(declaration.search(file.text) for file in edition.sources.by_path.values())

    for aid, place in zip(manifest.play_aids, manifest.play_aid_places, strict=True):
        name = aid["procedure"]
        signature = symbols.signatures.get(name)
        if not (signature and signature.form == "procedure") and not is_declared("procedure", name):
            procedures = [other for other, each in symbols.signatures.items() if each.form == "procedure"]
            report.unknown("unknown-name", f"There is no procedure `{name}`.", name, place, procedures)
        for rule in aid["notes"]:
            if not catalogue.knows(edition.resolve(rule)) and not is_declared("rule", rule):
                report.unknown("dangling-reference", f"There is no rule {rule}.", rule, place, edition.pieces)
