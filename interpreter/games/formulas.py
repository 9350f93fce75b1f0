"""An expression in the rule language, about the facts of a game: a condition to play until, or an invariant."""

from typing import Any

from ...compiler.types import BOOL, Type
from ...compiler.values.phrases import summary_text
from ...grammar.diagnostics import Diagnostic, RulewrightError
from ..answer import Answer
from ..evaluation import report_stop
from ..program import Program
from ..run import STOPS, Run
from .engine import Engine
from .state import State

_LEAD = "term formula: bool = "


class Formula:
    def __init__(self, engine: Engine, text: str, is_condition: bool) -> None:
        self.engine, self.text, program = engine, " ".join(text.split()), engine.program
        key = f"formula {is_condition} {self.text}"
        code, called, self.type = program.cached(key, lambda: _compiled(program, self.text, is_condition))
        (self.function,) = program.entries.link(code, called)

    def value(self, state: State) -> Any:
        program = self.engine.program
        run = Run(program, state.facts, state.cells, self.engine.strict)
        run.within = state.pause.within if state.pause else ()
        try:
            return program.writer.write(self.function(run), self.type)
        except STOPS as stop:
            report_stop(program, stop, answer := Answer("", [], ""))
            message = f"`{self.text}` cannot be told here: {summary_text(answer.summary(), 'term').rstrip('.')}."
            raise RulewrightError(Diagnostic("no-value", message)) from None


def _compiled(program: Program, text: str, is_condition: bool) -> tuple[Any, list[str], Type]:
    from ...compiler import cache
    from ...compiler.expressions import Expressions
    from ...compiler.logic import callees
    from ...compiler.report import Report
    from ...grammar import nodes
    from ...grammar.parser import parse

    syntax, symbols = parse(_LEAD + text, "<formula>", cache.parser_tables()), program.compiled.symbols
    problems, term = list(syntax.errors), next(iter(syntax.nodes), None)
    if isinstance(term, nodes.Term) and term.default:
        book_report, symbols.report = symbols.report, Report(symbols.edition.sources)
        try:
            checker = Expressions(symbols, None)
            code, type = (
                (checker.check(term.default, BOOL, {}), BOOL) if is_condition else checker.infer(term.default, {})
            )
            problems += [each for each in symbols.report.diagnostics() if each.severity == "error"]
        finally:
            symbols.report = book_report
    if problems:
        raise RulewrightError(*(each._replace(place=None, excerpt=None, path=f"`{text}`") for each in problems))
    return program.generator(tracing=False).formulas([], [code]), callees([code]), type
