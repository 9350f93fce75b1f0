"""A syntax tree without its layout, to tell whether two texts say the same."""

from dataclasses import fields

from .. import nodes as n
from ..data import parse_data
from ..diagnostics import RulewrightError
from ..example_data import as_yaml
from ..words import is_divider


def meaning(part: object) -> object:
    match part:
        case n.Data():
            try:
                return part.keyword, repr(parse_data(as_yaml(part), part.place.file).data)
            except RulewrightError:
                return part.keyword, part.text.split()
        case n.Grid():
            rows = [[cell.text for cell in row] for row in part.rows]
            return [row for row in rows if not is_divider(row)], part.reconstructed_from
        case n.Node():
            return type(part), [meaning(getattr(part, each.name)) for each in fields(part) if each.name != "place"]
        case tuple():
            return list(map(meaning, part))
    return part
