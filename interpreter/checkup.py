"""Everything that can be found wrong with a book."""

import os
import re
from collections.abc import Iterator, Sequence

from ..compiler.book import place_of
from ..compiler.compile import Compiled
from ..compiler.confinement import confined
from ..compiler.digests import digest_of
from ..compiler.index import discrepancy_text
from ..compiler.owned.cells import cell_name, cells_of
from ..compiler.pieces import discrepancies, notes
from ..compiler.progress import counting
from ..compiler.values.spelling import fold
from ..grammar.diagnostics import Diagnostic, Place, RulewrightError
from ..grammar.files import read_bytes
from .analysis import Analysis
from .editions import Editions, Layers
from .examples import examples_of
from .games.scenarios import check_games
from .legend import check_legend
from .legend.reading import LEGEND
from .map_checks import check_map
from .program import Program
from .search.hunt import Effort
from .situation import BadInput, reader_for
from .situation_files import read_situation
from .sketches import sketch_of


def check_book(editions: Editions, layers: Layers, effort: int = 1, seed: int = 0) -> list[Diagnostic]:
    """The selected edition, and each edition in which one of its examples runs. With no layers selected, that
    takes in every layer of the book."""
    editions = editions.sharing
    try:
        return _findings(editions, layers, Effort(effort, seed))
    finally:
        editions.save()


def _findings(editions: Editions, layers: Layers, effort: Effort) -> list[Diagnostic]:
    main = editions.selected(layers)
    found = list(editions.checked(main).diagnostics)
    try:
        examples = examples_of(editions, layers)
    except RulewrightError as error:  # some other layer cannot be stacked
        return [*error.diagnostics, *found]
    others = [
        (),
        *(each.home for each in examples),
        *(editions.with_bases(name) for name in editions.sources.layers if layers is None),
    ]
    for selection in dict.fromkeys(others):
        found += editions.checked(selection).errors
    sound = []
    for example in counting("Checking examples", examples):
        compiled = editions.checked(example.home)
        try:
            sound.append(sketch_of(editions, example))
        except RulewrightError as error:
            found += [] if compiled.errors else error.diagnostics
    if not editions.checked(main).errors:
        found += _runnable(editions, main)
        found += open_questions(editions.checked(main))
    if all(each.severity != "error" for each in found):
        found += Analysis(editions, layers, sound, effort).findings()
    unique = {(each.name, each.place, each.message): each for each in reversed(found)}
    return sorted(unique.values(), key=lambda each: (each.place or Place(""), each.name))


def _runnable(editions: Editions, layers: Sequence[str]) -> Iterator[Diagnostic]:
    try:
        program = editions.unworded(layers)
        for name, digest in counting("Generating code", program.compiled.digests.callables.items()):
            if not editions.memory.recall(digest):
                program.generator(tracing=False).generate(name)
                editions.memory.note(digest)
    except RulewrightError as error:
        yield from error.diagnostics
        return
    for name in program.atlas.files if program.outline.map else ():
        if not editions.memory.recall(digest := digest_of(name, program.compiled.digests.maps())):
            yield from (problems := check_map(editions.program(layers), name))
            if not problems:
                editions.memory.note(digest)
    yield from check_games(program)
    if not editions.memory.recall(digest := _inputs_digest(program)):
        yield from (problems := list(_check_inputs(program)))
        if not problems:
            editions.memory.note(digest)


def _inputs_digest(program: Program) -> str:
    """Of the legend and the situations, and of all the declarations that they are held to."""
    folder, digests, contents = program.folder, program.compiled.digests, []
    for path in [os.path.join(folder.path, LEGEND), *folder.situations().values()]:
        try:
            contents.append((path, b"" if path.endswith(".jsonl") else read_bytes(confined(path))))
        except RulewrightError as error:
            contents.append((path, str(error).encode()))
    questions = program.outline.questions
    named = re.findall(r"\w+", contents[0][1].decode(errors="replace"))
    meanings = digests.meanings([*questions, *named, *(fact["name"] for fact in program.facts)])
    return digest_of(contents, questions, meanings, program.outline.map and digests.maps())


def _check_inputs(program: Program) -> Iterator[Diagnostic]:
    yield from check_legend(program)
    for path in program.folder.situations().values():
        try:
            yield from () if path.endswith(".jsonl") else _misfits(program, path)
        except RulewrightError as error:
            yield from error.diagnostics


def _misfits(program: Program, path: str) -> list[Diagnostic]:
    """A shipped situation must suit some question. It is only a warning, since it may be meant for another layer."""
    document, attempts = read_situation(path), []
    keys = set(map(fold, document.data if isinstance(document.data, dict) else ()))
    questions = [each["parameters"] for each in program.signatures.values() if each["question"]]
    # A failed reading is slow, so the questions that take most of its keys go first.
    for parameters in sorted(questions, key=lambda each: -sum(fold(slot["name"]) in keys for slot in each)):
        try:
            reader_for(program, parameters).read(document.data or {})
        except BadInput as error:
            attempts.append(error.problems)
        else:
            return []
    closest = min(attempts, key=lambda problems: (sum(len(at) < 2 for at, _ in problems), len(problems)), default=())
    return [document.locate(problem._replace(severity="warning"), at) for at, problem in closest]


def open_questions(compiled: Compiled) -> Iterator[Diagnostic]:
    book, edition, report = compiled.book, compiled.symbols.edition, compiled.symbols.report

    def note(name: str, message: str, origin: int) -> Diagnostic:
        at = book["origins"][origin]
        place = place_of(at)
        return Diagnostic(name, message, place, "note", at["rule"], at["layer"])

    for piece in [*edition.pieces.values(), *(ruling.piece for ruling in edition.rulings.values())]:
        report.owner = piece.owner
        for text in notes(piece, "assumes"):
            yield note("assumption", f"{piece.id} assumes: {text}", report.origin(piece.place))
        for each in discrepancies(piece, compiled.symbols):
            yield note("known-discrepancy", discrepancy_text(each), each["origin"])._replace(rule=each["rule"])
    for name, table in book["tables"].items():
        for source in ("unknown", "reconstructed"):
            cells = [
                cell_name(name, headings) for headings, cell in cells_of(table).items() if cell["source"] == source
            ]
            if cells:
                yield note(f"{source}-cell", f"{source.capitalize()} cells: {', '.join(cells)}.", table["origin"])
