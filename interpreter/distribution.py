"""A distribution of outcomes as an Odds answer: each outcome, the headline, and the mean of every number in it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import lcm, sqrt
from typing import Any

from ..compiler.types import COLLECTIONS, INT, NUMBER, Type, bare, required
from ..compiler.values.model import Absent, rank
from ..compiler.values.phrases import phrase
from .answer import Json, Odds
from .evaluation import written_value
from .program import Program

_Z = 1.959964  # a 95% interval


def report_distribution(
    program: Program, values: dict[Any, Fraction], unknown: dict[str, Fraction], odds: Odds
) -> None:
    def chance(probability: Fraction) -> Json:
        return {"probability": str(probability)} | (
            {"interval": _wilson(probability, odds.samples)} if odds.samples else {}
        )

    type, ranked = bare(program.signatures[odds.question]["type"]), sorted(values, key=rank)
    odds.outcomes = [{"value": written_value(program, odds.question, each)} | chance(values[each]) for each in ranked]
    odds.unknown = str(sum(unknown.values(), Fraction()))
    odds.unknown_cells = [{"cell": cell} | chance(unknown[cell]) for cell in sorted(unknown)]
    fields = program.kinds[type[1]]["fields"] if type[0] == "record" else []
    if len(fields) > 1 and required(bare(fields[0]["type"]))[0] in ("enum", "bool"):
        firsts: dict[Any, Fraction] = defaultdict(Fraction)
        for value in ranked:
            firsts[value[0]] += values[value]
        write, first = program.writer.write_if_known, fields[0]
        odds.headline = [
            {"field": first["name"], "value": write(each, first["type"])} | chance(firsts[each]) for each in firsts
        ]
    odds.expected = _means(program, {each: values[each] for each in ranked}, type, odds.samples)


def _means(program: Program, values: dict[Any, Fraction], type: Type, samples: int | None) -> list[Json]:
    """Over the outcomes that are known."""
    # Whole weights, since adding fractions would take longer than finding the odds did.
    scale = lcm(*(chance.denominator for chance in values.values()))
    weights = {value: chance.numerator * (scale // chance.denominator) for value, chance in values.items()}
    sums: dict[tuple[Any, ...], list[Any]] = defaultdict(lambda: [0, 0])
    total, signed = sum(weights.values()), set()
    for value, weight in weights.items():
        for key, number in _numbers(program, value, type, (), ""):
            signed |= {key} if number < 0 else set()
            sums[key][0] += number * weight
            sums[key][1] += number * number * weight if samples else 0
    means, known = [], Fraction(total, scale)
    for key in sorted(sums):
        mean, square = (Fraction(each, total) for each in sums[key])
        means.append({"of": key[1] or "value", "mean": str(mean)})
        if samples and samples * known > 1:
            margin = _Z * sqrt((square - mean * mean) / (samples * known - 1))
            low = float(mean) - margin
            means[-1]["interval"] = [round(low if key in signed else max(low, 0), 4), round(float(mean) + margin, 4)]
    return means


def _numbers(
    program: Program, value: Any, type: Type, order: tuple[Any, ...], path: str
) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """A bag or a set counts each of its items. A list is a sequence, not a quantity."""
    type, write = required(bare(type)), program.writer.write_if_known
    if value is None or isinstance(value, Absent):
        return
    if type in (INT, NUMBER):
        yield (order, path), value
    elif type[0] == "record" and not program.kinds[type[1]]["spellings"]:
        for index, field in enumerate(program.kinds[type[1]]["fields"]):
            yield from _numbers(
                program, value[index], field["type"], (*order, index), f"{path}.{field['name']}".lstrip(".")
            )
    elif type[0] == "map":
        for key, item in value.items():
            yield from _numbers(program, item, type[2], (*order, rank(key)), f"{path}[{phrase(write(key, type[1]))}]")
    elif type[0] in COLLECTIONS[1:]:
        for item, count in Counter(value).items():
            yield ((*order, rank(item)), f"{path}[{phrase(write(item, type[1]))}]"), count


def _wilson(share: Fraction, samples: int) -> list[float]:
    """Wilson's score interval, which stays honest for rare outcomes."""
    p, pull = float(share), _Z * _Z / samples
    centre, margin = p + pull / 2, _Z * sqrt((p * (1 - p) + pull / 4) / samples)
    return [round(max((centre - margin) / (1 + pull), 0), 6), round(min((centre + margin) / (1 + pull), 1), 6)]
