"""The compiler's front door: sources and a choice of layers in, a Book out."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from ..grammar import nodes as n
from ..grammar.diagnostics import Diagnostic, RulewrightError
from .book import FORMAT, Book, Callable, Layer, Repeal
from .checks.claims import check_claims
from .checks.cycles import check_cycles
from .checks.play_aids import check_play_aids
from .checks.references import check_references
from .digests import Digests, Statement
from .garbage import uncollected
from .guards import Guards, by_rule
from .layers import link
from .owned.overlay import lay_over
from .pieces import Describer
from .procedures import Patches, compile_procedure
from .progress import counting
from .report import Report
from .selection import Selected, select
from .sharing import Shared
from .sources import Sources
from .symbols import Symbols
from .tables import compile_table
from .terms import Modifiers, compile_action, compile_term

_TARGETS: dict[type, list[str]] = {n.Forbid: ["action"], n.Except: ["term", "action", "procedure"]}


class Compiled(NamedTuple):
    book: Book
    symbols: Symbols
    diagnostics: list[Diagnostic]
    digests: Digests  # those of the callables are there only if editions share their work

    @property
    def errors(self) -> list[Diagnostic]:
        return [each for each in self.diagnostics if each.severity == "error"]

    def sound(self) -> "Compiled":
        """Only a Book without errors may be run or published."""
        if self.errors:
            raise RulewrightError(*self.errors)
        return self


@uncollected()
def compile_book(sources: Sources, layers: Sequence[str] | None, with_extras: bool = True) -> Compiled:
    return with_wording(compile_logic(sources, layers, with_extras))


@uncollected()
def compile_logic(
    sources: Sources, layers: Sequence[str] | None, with_extras: bool = True, shared: Shared | None = None
) -> Compiled:
    """With every diagnostic, but a Book that does not yet describe its rules or list its sides."""
    report = Report(sources, shared.origins if shared else None)
    selection = select(sources, layers, with_extras)
    edition = link(sources, selection, report)
    earlier = shared.nearest(selection) if shared else None
    symbols = Symbols(edition, report, earlier.symbols if earlier else None)
    manifest = sources.manifest
    book = Book(
        format=FORMAT,
        name=manifest.name,
        title=manifest.title,
        credit=manifest.credit,
        layers=list(map(layer_of, selection)),
        sections=[],
        listed_rulings=manifest.rulings,
        play_aids=manifest.play_aids,
        aliases=manifest.aliases,
        pieces={},
        rulings={},
        repealed={},
        declarations=[],
        origins=report.origins,
        kinds=symbols.kinds,
        facts=symbols.fact_list,
        map=symbols.map,
        terms={},
        actions={},
        tables={},
        procedures={},
        sides=[],
        secretive=[],
    )
    digests = Digests(symbols, earlier)
    _add_logic(book, symbols, digests, shared)
    if not (earlier and symbols.calls.keys() <= earlier.symbols.calls.keys()):
        check_cycles(symbols)
    for check in (check_references, check_claims, check_play_aids):
        check(symbols)
    if shared and not report.failed:
        shared.sound.append(digests)
    if sources.folder.tables:
        book["tables"] = deepcopy(book["tables"])  # other editions may share them
    loaded = lay_over(book, sources.folder.tables) if sources.folder.tables else []
    return Compiled(book, symbols, [*report.diagnostics(), *loaded], digests)


def layer_of(selected: Selected) -> Layer:
    layer = selected.layer
    return Layer(name=layer.name, title=layer.title, kind=layer.kind, selected_as=selected.written)


def _add_logic(book: Book, symbols: Symbols, digests: Digests, shared: Shared | None) -> None:
    shelves: Any = book
    for name, statements in counting("Compiling", _gather(symbols).items()):
        if shared:
            whole = shared.compiled(digests.callable(name, statements), statements, symbols, _compile_callable)
        else:
            whole = _compile_callable(symbols, statements)
        shelves[whole["form"] + "s"][name] = whole


def _gather(symbols: Symbols) -> dict[str, list[Statement]]:
    """Each callable's declaration, and then all that is aimed at it."""
    report = symbols.report
    gathered: dict[str, list[Statement]] = {
        name: [(each.owner, each.node)] for name, each in symbols.signatures.items()
    }
    for statement in symbols.edition.statements(n.Modifier, n.Fill, n.Patch, n.Move):
        report.owner, node = statement
        if isinstance(node, n.Modifier):
            if symbols.target(node.target, *_TARGETS.get(type(node), ["term"])):
                gathered[node.target.text].append(statement)
        elif isinstance(node, n.Fill):
            if not (symbols.map and node.table.text == "map") and symbols.target(node.table, "table"):
                gathered[node.table.text].append(statement)
        elif isinstance(node, n.Patch | n.Move):
            for point in node.points if isinstance(node, n.Patch) else [node.point]:
                if symbols.target(point.procedure, "procedure"):
                    gathered[point.procedure.text].append((*statement, point))
    return gathered


def _compile_callable(symbols: Symbols, statements: list[Any]) -> Callable:
    signature = symbols.signatures[statements[0][1].name.text]
    aimed: Modifiers = sorted((each for each in statements if isinstance(each[1], n.Modifier)), key=by_rule)
    patches: Patches = [each for each in statements if isinstance(each[1], n.Patch | n.Move)]
    fills = [each for each in statements if isinstance(each[1], n.Fill)]
    symbols.report.owner = signature.owner
    head = Callable(
        form=signature.form,
        question=signature.node.question,
        origin=symbols.report.origin(signature.node.place),
        parameters=signature.parameters,
        type=signature.type,
    )
    exceptions = [(owner, node) for owner, node in aimed if isinstance(node, n.Except)]
    guards = Guards(symbols, signature.node.name.text, exceptions)
    whole: Callable
    match signature.form:
        case "term":
            whole = compile_term(head, signature, aimed, guards)
        case "action":
            whole = compile_action(head, signature, aimed, guards)
        case "table":
            whole = compile_table(head, signature, fills, symbols)
        case _:
            whole = compile_procedure(head, signature, patches, guards)
    guards.report_idle()
    return whole


@uncollected()
def with_wording(compiled: Compiled) -> Compiled:
    book, symbols = compiled.book, compiled.symbols
    edition, report, describer = symbols.edition, symbols.report, Describer(symbols)
    book["sides"] = sorted(symbols.secrets.sides)
    book["secretive"] = symbols.secrets.secretive(call[:2] for call in symbols.calls)
    book["sections"] = describer.sections()
    book["pieces"] = describer.pieces(book["sections"])
    book["rulings"] = {id: describer.ruling(ruling) for id, ruling in edition.rulings.items()}
    book["declarations"] = [describer.passage(owner, node) for owner, node in edition.loose]
    for id, repeal in edition.repealed.items():
        report.owner = repeal.owner
        book["repealed"][id] = Repeal(reason=repeal.reason, origin=report.origin(repeal.place))
    return compiled
