"""The mistakes in a map: in how it is written, by the book's own test of a hex, and against the book's gazetteer."""

from collections.abc import Iterator
from itertools import pairwise

from ..compiler.maps.board import UNJOINED, Board
from ..compiler.maps.drawing import Drawing
from ..compiler.values.model import Absent, Ambiguous, Needs
from ..compiler.values.phrases import phrase
from ..grammar.diagnostics import Diagnostic, Place, RulewrightError, listing, nearest
from .library import with_field
from .program import Program
from .run import STOPS, Run

_MOST_OF_A_KIND = 30


def check_map(program: Program, name: str) -> list[Diagnostic]:
    try:
        drawing = program.atlas.sources.drawing(name)
        if drawing.problems:
            return sorted(dict.fromkeys(drawing.problems), key=lambda each: (each.place or Place(""))[:2])
        if drawing.board.heading.partial:
            kinds = [_left_partial(program, drawing), _contradictions(program, drawing)]
        else:
            kinds = [_seams(program, drawing), _gaps(drawing), _slips(program, name, drawing)]
            kinds.append(_contradictions(program, drawing))
        return [each for found in kinds for each in _some(list(found))]
    except RulewrightError as error:
        return list(error.diagnostics)


def _some(found: list[Diagnostic]) -> list[Diagnostic]:
    if len(found) <= _MOST_OF_A_KIND:
        return found
    last = found[_MOST_OF_A_KIND]
    more = f" There are {len(found) - _MOST_OF_A_KIND - 1} more like it."
    return [*found[:_MOST_OF_A_KIND], last._replace(message=last.message + more)]


def complain(name: str, message: str, drawing: Drawing, hex: str, *path: str) -> Diagnostic:
    line, amendment = drawing.lines[hex], drawing.amendments.get(hex)
    message += " Give that in your own map, which wins over this one." * line.sketch
    problem = Diagnostic(name, message, severity="warning")
    if amendment and amendment is not line and (place := amendment.locate(problem, ()).place):
        problem = problem._replace(related=(place,))
    return line.locate(problem, path)._replace(path=None)


def _gap_in_whole(message: str, program: Program, drawing: Drawing, *path: str) -> Diagnostic:
    problem = Diagnostic("map-gap", message, severity="warning")
    return program.atlas.sources.at_heading(drawing.board.heading.name, problem, *path)


def _left_partial(program: Program, drawing: Drawing) -> Iterator[Diagnostic]:
    """`partial` comes with a base or an export, and is easily left on a map that has been filled in."""
    board, defaults = drawing.board, drawing.defaults(drawing.ground)
    required = {index for index, default in enumerate(defaults) if default.__class__ is Absent}
    filled = sum(required <= drawing.grounds[hex].keys() for hex in board.spots)
    if required and 2 * filled > len(board.listed):
        message = "This map is partial: a blank is unknown rather than the default, and its hexes are not checked."
        yield _gap_in_whole(f"{message} When it is all entered, write `partial: false`.", program, drawing, "partial")


def _seams(program: Program, drawing: Drawing) -> Iterator[Diagnostic]:
    """Where the map falls into parts, with no distance or no way between them."""
    board = drawing.board
    firsts = {spot[0]: hex for hex, spot in reversed(board.spots.items())}
    for above, below in pairwise(sorted(firsts)):
        pair = f"{firsts[above]} and {firsts[below]}"
        if below - above > UNJOINED // 2:
            message = f"The sheets of {pair} are not joined. Give one a `join`, such as {{hex: A1, at: A25 west}}."
            yield _gap_in_whole(message, program, drawing, "sheets")
        elif below - above > 1:
            message = f"No hex is given in the {board.grid.lines} between {pair}."
            yield complain("map-gap", message, drawing, firsts[below])


def _gaps(drawing: Drawing) -> Iterator[Diagnostic]:
    board, fields = drawing.board, drawing.kinds[drawing.ground]["fields"]
    for hex in board.spots:
        if holes := [each for each in board.neighbours[hex] if each not in board.grounds]:
            first_beside = [
                hole for hole in holes if hex == next(filter(board.spots.__contains__, board.neighbours[hole]))
            ]
            for hole in first_beside:
                yield complain(
                    "map-gap", f"{hole} is left out, though it lies among others such as {hex}.", drawing, hex
                )
        elif not board.neighbours[hex] and len(board.spots) > 1:
            yield complain("map-gap", f"{hex} touches no other hex. Is its number right?", drawing, hex)
    for hex, ground in board.grounds.items():
        if lacking := [field["name"] for field, value in zip(fields, ground, strict=True) if value.__class__ is Absent]:
            yield complain("map-gap", f"{hex} has no {listing(lacking, 'and')}.", drawing, hex)


def _slips(program: Program, name: str, drawing: Drawing) -> Iterator[Diagnostic]:
    assert program.outline.map and program.map_index is not None
    if not (action := program.outline.map["checked_by"]):
        return
    facts = with_field(program.default_facts, program.map_index, name)
    for hex in drawing.board.listed:
        run = Run(program, facts, {}, strict=False)
        run.board = drawing.board
        try:
            bans = run.entries[action](run, hex)
        except Needs:
            continue  # a gap, which is reported as one
        except STOPS:
            yield complain("map-slip", f"`{action}` fails on {hex}. Ask it about that hex to see why.", drawing, hex)
            continue
        for ban in {ban.origin: ban for ban in reversed(bans)}.values():
            beside = f" and {phrase(program.writer.write(*ban.offender))}" if ban.offender else ""
            rule = program.citation(ban.origin)
            message = f"{hex}{beside}: {ban.reason or rule.get('says') or 'This breaks a rule.'}"
            yield complain("map-slip", message, drawing, hex)._replace(rule=rule["rule"])


def _contradictions(program: Program, drawing: Drawing) -> Iterator[Diagnostic]:
    """A copy of the printed map must agree with all that the book knows of it."""
    assert program.outline.map
    board, default = drawing.board, program.outline.map["default"]
    if board.heading.invented or default in (None, board.heading.name) or not board.listed:
        return
    known = program.atlas.board(str(default))
    if not known.heading.partial:
        return
    fields, lacking = program.kinds[drawing.ground]["fields"], []
    for place in known.listed:
        if (hex := _same_place(known, place, board)) is None:
            lacking.append(known.label(place))
            continue
        for field, said, drawn in zip(fields, known.grounds[place], board.grounds[hex], strict=True):
            if Absent not in (said.__class__, drawn.__class__) and said != drawn:
                ours, theirs = (phrase(program.writer.write(each, field["type"])) for each in (drawn, said))
                message = f"{known.label(place)} has {field['name']} {ours} here, but {theirs} in `{default}`."
                yield complain("map-slip", message, drawing, hex, field["name"])
    for place in lacking:
        if guess := nearest(place, [each for each in board.names if known.named[each] not in known.grounds]):
            problem = complain("map-slip", f"The rules know no {guess}.", drawing, board.named[guess], "name")
            yield problem._replace(suggestion=place)
    if lacking and not board.heading.partial:
        message = f"The rules name places that this map lacks: {listing(lacking, 'and')}."
        yield _gap_in_whole(message, program, drawing)


def _same_place(known: Board, place: str, board: Board) -> str | None:
    try:
        found = (board.named[name] for name in [*known.place_names.get(place, ()), place])
        return next((hex for hex in found if hex in board.grounds), None)
    except Ambiguous:
        return None
