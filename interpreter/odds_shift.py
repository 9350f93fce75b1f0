"""How the odds of one question move from one edition to another."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from ..compiler.values.phrases import phrase
from ..grammar.data import Document
from .answer import Json, Odds
from .rulebook import Rulebook
from .situation_edits import changed, path_of

_MOST_FROM_WITNESSES = 8


def compare_odds(
    before: Rulebook,
    after: Rulebook,
    question: str,
    situation: Json | Document,
    sweep: tuple[str, Sequence[Any]] | None = None,
) -> Json:
    """Plain data. `points` has an entry for each value of the swept field, or else just one. Every point that could be
    computed has the same `outcomes`, in the same order, so that each makes a line of a chart."""
    document = situation if isinstance(situation, Document) else Document(situation, "", {})
    field, values = sweep or (None, [None])
    results = [
        [book.odds(question, changed(document, [(path_of(field), value)] if field else [])) for book in (before, after)]
        for value in values
    ]
    outcomes = {label: value for pair in results for odds in pair for label, value, _ in _chances(odds)}
    points = [
        {"value": value} | _point(pair, dict(sorted(outcomes.items(), key=_rank)))
        for value, pair in zip(values, results, strict=True)
    ]
    return {"question": results[0][1].question, "situation": document.data, "sweep": field, "points": points}


def odds_of_witnesses(before: Rulebook, after: Rulebook, witnesses: Sequence[Json]) -> list[Json]:
    """For the first witness of each amendment that has one with dice, if the odds of its situation move."""
    firsts = {each["by"]: each for each in reversed(witnesses) if {"dice", "draws"} & each["situation"].keys()}
    shifts = []
    for witness in list(reversed(firsts.values()))[:_MOST_FROM_WITNESSES]:
        bare = {key: item for key, item in witness["situation"].items() if key not in ("dice", "draws", "choices")}
        shift = compare_odds(before, after, witness["question"], bare)
        shifts += [shift | {"by": witness["by"]}] if shift["points"][0].get("moved") else []
    return shifts


def _rank(outcome: tuple[str, Any]) -> tuple[bool, Any]:
    label, value = outcome
    return label == "unknown", value if isinstance(value, int) else 0


def _chances(odds: Odds) -> Iterator[tuple[str, Any, str]]:
    """By the headline, where there is one."""
    for each in odds.headline or odds.outcomes:
        named = f"{each['field']}: " if "field" in each and not isinstance(each["value"], str) else ""
        yield named + phrase(each["value"]), each["value"], each["probability"]
    if Fraction(odds.unknown):
        yield "unknown", None, odds.unknown


def _point(pair: list[Odds], outcomes: dict[str, Any]) -> Json:
    if any(odds.status != "answered" for odds in pair):
        return {"before": pair[0].summary(), "after": pair[1].summary()}
    chances = [{label: chance for label, _, chance in _chances(odds)} for odds in pair]
    means = [{each["of"]: each["mean"] for each in odds.expected} for odds in pair]
    return {
        "moved": pair[0].summary() != pair[1].summary(),
        "outcomes": [{"label": label, "value": value} | _shift(label, *chances) for label, value in outcomes.items()],
        "expected": [{"of": path} | _shift(path, *means) for path in means[0] | means[1]],
        "warnings": list({each["name"]: None for odds in pair for each in odds.warnings}),
    }


def _shift(key: str, before: dict[str, str], after: dict[str, str]) -> Json:
    old, new = before.get(key, "0"), after.get(key, "0")
    return {"before": old, "after": new, "change": str(Fraction(new) - Fraction(old))}
