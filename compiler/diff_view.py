"""A comparison arranged for reading, in the words that the terminal, Markdown and HTML share."""

import os
import re
from fractions import Fraction
from typing import Any, NamedTuple

from ..grammar.diagnostics import counted
from .values.phrases import flow_text, phrase, summary_text

Json = dict[str, Any]

_MOST_WITNESSES = 3  # for one amendment. The JSON has them all.
_UNWITNESSED = {"superseded_by": "Superseded", "prose": "Prose, with nothing to play", "id": "No witness"}


class Witness(NamedTuple):
    question: str
    source: str
    situation: str
    before: str
    after: str


class Amendment(NamedTuple):
    by: str
    date: str | None
    asks: str
    amended: list[Json]
    redline: list[Any]
    edits: list[Json]
    witnesses: list[Witness]
    remarks: list[str]


class OddsRow(NamedTuple):
    point: str
    label: str
    before: str
    after: str
    change: str


class DiffView:
    def __init__(self, comparison: Json) -> None:
        self.data, self.search = comparison, comparison["search"]
        self.names = [", ".join(comparison[key]) or "printed" for key in ("from", "to")]
        if folders := comparison.get("folders"):
            short = [os.path.basename(each) for each in folders]
            layers = [f":{','.join(comparison[key])}" * bool(comparison[key]) for key in ("from", "to")]
            self.names = list(map(str.__add__, short if short[0] != short[1] else folders, layers))
        self.title = f"{comparison['book']}: {self.names[0]} → {self.names[1]}"
        self.moved: dict[str, str] = comparison["moved"]
        self.amendments = [self.amendment(each) for each in comparison["amendments"]]
        known = {each.by for each in self.amendments}
        self.others = [_witness(each) for each in comparison["witnesses"] if each["by"] not in known]
        self.broken = [each for each in comparison["examples"] if each["before"] == "passes"]
        self.odds = [(_odds_title(each), _odds_rows(each, self.names)) for each in comparison.get("odds", ())]

    @property
    def totals(self) -> str:
        changes = self.data["changes"]
        changed = {each["rule"] for each in changes if each.get("edited", True)}
        moved = f", {len(self.moved):,} moved" * bool(self.moved)
        witnesses = len(self.data["witnesses"])
        return (
            f"{counted(len(changed), 'rule')} changed{moved}; {witnesses:,} witness{'es' * (witnesses != 1)};"
            f" {len(self.broken):,} of {counted(self.data['examples_run'], 'example')} broken."
        )

    @property
    def rulings(self) -> list[str]:
        """Sentences that account for each ruling that changes or fills a rule."""
        groups: dict[str, list[str]] = {label: [] for label in _UNWITNESSED.values()}
        for each in (rulings := self.data["rulings"]):
            if not each["witnesses"]:
                groups[next(label for key, label in _UNWITNESSED.items() if key in each)].append(each["id"])
        lacking = sum(map(len, groups.values()))
        if not lacking and len(rulings) < 2:
            return []
        head = f"Rulings that change or fill a rule: {len(rulings):,}, {len(rulings) - lacking:,} with a witness."
        return [head, *(f"{label}: {', '.join(ids)}." for label, ids in groups.items() if ids)]

    @property
    def effort(self) -> str:
        search = self.search
        if not search["effort"]:
            return "No search was made: the witnesses come from the examples and the shipped situations alone."
        if not search["changes_of_logic"]:
            return "No statement's logic differs, so there was nothing to search for."
        caveat = "This is no proof: other answers may change too."
        if not (searches := search["searches"]):
            return f"Each change of logic has a witness in the examples or the shipped situations. {caveat}"
        longer = sum(each["witnessed"] and not each["found"] for each in searches)
        others = f" The examples or the shipped situations show {longer:,} more." * bool(longer)
        return (
            f"Searched {counted(search['situations'], 'situation')} (effort {search['effort']}, seed {search['seed']})"
            f" for {counted(len(searches), 'change')} of logic, and found a witness for"
            f" {sum(each['found'] for each in searches):,}.{others} {caveat}"
        )

    def amendment(self, amendment: Json) -> Amendment:
        by = amendment["by"]
        changes = [each for each in self.data["changes"] if each["by"] == by]
        witnesses = [each for each in self.data["witnesses"] if each["by"] == by]
        written = sorted(
            (each for each in witnesses if "searched" not in each),
            key=lambda each: (each.get("rule") != by, len(flow_text(each["situation"])) > 300),
        )
        shown = [*(each for each in witnesses if "searched" in each), *written[:_MOST_WITNESSES]]
        remarks = [f"--json lists {len(witnesses) - len(shown):,} more."] if len(witnesses) > len(shown) else []
        remarks += [
            _failure(each, _declares_input([amendment, *changes]))
            for each in self.search["searches"]
            if each["by"] == by and not (each["found"] or each["witnessed"] or (witnesses and each["rule"] == by))
        ]
        return Amendment(
            "The rules" if by == "printed" else by,
            amendment.get("date"),
            amendment.get("asks", ""),
            [each for each in changes if each["change"] == "amended"],
            amendment["redline"],
            [each for each in changes if each["change"] != "amended"],
            list(map(_witness, shown)),
            remarks,
        )


def change_text(change: Json) -> str:
    if change["change"] == "moved":
        return f"moved from {change['from']}" + " and edited" * bool(change["edited"])
    return str(change["change"])


def has_marks(redline: list[Any]) -> bool:
    return any(span["change"] != "same" for span in redline)


def _witness(witness: Json) -> Witness:
    if "searched" in witness:
        source = "found by search" + f" for {witness['rule']}" * (witness["rule"] not in (None, witness["by"]))
    else:
        source = f"“{witness['example']}”" if "example" in witness else f"in the situation {witness['named']}"
    answers = (summary_text(witness[key], witness["form"]) for key in ("before", "after"))
    return Witness(witness["question"], source, flow_text(witness["situation"]), *answers)


def _declares_input(entries: list[Json]) -> bool:
    marked = (span["text"] for each in entries for span in each["redline"] if span["change"] != "same")
    return any(re.search(r"^(extend|fact) ", text, re.MULTILINE) for text in marked)


def _failure(search: Json, declares_input: bool) -> str:
    head = "No witness" + f" for {search['rule']}" * (search["rule"] not in (None, search["by"]))
    if search["reached_by"] and not search["questions"]:
        return f"{head}: the questions that reach it are too long to search at this effort. Raise --effort."
    if not search["questions"]:
        return f"{head}: no question of both editions reaches it."
    effect = "It took effect, but changed no answer." if search["took_effect"] else "It took effect in none of them."
    effect += " It may need input that only one edition reads." * (declares_input and not search["took_effect"])
    return f"{head} in {counted(search['situations'], 'situation')} put to {', '.join(search['questions'])}. {effect}"


def _odds_title(shift: Json) -> str:
    by = f" ({shift['by']})" if shift.get("by") else ""
    sweep = f", by {shift['sweep']}" if shift["sweep"] else ""
    return f"Odds of {shift['question']}{by}{sweep}, in {flow_text(shift['situation'])}"


def _odds_rows(shift: Json, names: list[str]) -> list[OddsRow]:
    rows: list[OddsRow] = []
    for point in shift["points"]:
        if "outcomes" not in point:
            endings = (
                "answered" if "outcomes" in point[key] else summary_text(point[key], "") for key in ("before", "after")
            )
            own = [OddsRow("", "; ".join(map("{}: {}".format, names, endings)), "", "", "")]
        else:
            own = [
                _row(each["label"], each, 100, "{:.1f}%", "{:+.1f}")
                for each in point["outcomes"]
                if (each["before"], each["after"]) != ("0", "0")
            ]
            own += [
                _row(f"mean {each['of']}", each, 1, "{:.2f}", "{:+.2f}")
                for each in point["expected"]
                if each["change"] != "0"
            ]
            own += [OddsRow("", "(rests on reconstructed cells)", "", "", "")] * (
                "reconstructed-cell" in point["warnings"]
            )
        rows += [own[0]._replace(point=phrase(point["value"]) if shift["sweep"] else ""), *own[1:]]
    return rows


def _row(label: str, entry: Json, scale: int, figure: str, signed: str) -> OddsRow:
    before, after, change = (float(Fraction(entry[key]) * scale) for key in ("before", "after", "change"))
    return OddsRow("", label, figure.format(before), figure.format(after), signed.format(change) if change else "")
