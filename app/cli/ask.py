"""`ask`: a ruling, or one a line for a batch."""

import sys
from argparse import Namespace
from collections.abc import Callable

from ...grammar.data import Document
from ...grammar.diagnostics import Diagnostic, RulewrightError
from ...interpreter import Answer, Rulebook
from ...interpreter.program import Program
from ...interpreter.rulebook import question_name
from .opening import open_program
from .ruling import print_ruling
from .situations import batch_of, is_batch, situation_of
from .terminal import print_json

EXIT_CODES = {"answered": 0, "forbidden": 1, "conflict": 1, "error": 2, "needs": 3}

Ask = Callable[[Document], Answer]


def run(arguments: Namespace) -> int:
    program = open_program(arguments)
    book, question = Rulebook(program), question_name(program, arguments.question)

    def ask(situation: Document, side: str | None = arguments.side) -> Answer:
        return book.ask(
            question,
            situation,
            seed=arguments.seed,
            defaults=arguments.defaults,
            strict=arguments.strict,
            side=side,
            why_not=arguments.why_not,
        )

    saving = arguments.save_example is not None
    if saving and (arguments.side or arguments.strict or is_batch(program.folder, arguments)):
        raise RulewrightError(Diagnostic("usage", "An example is one situation, asked without --as or --strict."))
    if is_batch(program.folder, arguments):
        return run_batch(program, question, ask, arguments)
    situation = situation_of(program.folder, arguments)
    answer = ask(situation)
    if prompting := answer.status == "needs" and not arguments.json and sys.stdin.isatty() and sys.stdout.isatty():
        from .interview import Interview

        situation, answer = Interview(program, question, ask, situation, arguments.side, arguments.trace).run()
    example = None
    if saving and answer.status != "error":
        from .save_example import print_saved, save_example

        example = save_example(program, answer, situation, arguments)
    if arguments.json:
        print_json(answer.to_json() | ({"example": example} if example else {}))
    else:
        print_ruling(answer, program, arguments.trace, narrated=prompting)
        if example:
            print_saved(example)
    return EXIT_CODES[answer.status]


def run_batch(program: Program, question: str, ask: Ask, arguments: Namespace) -> int:
    """Exits as its worst line would: an error, else a lack of input, else a refusal."""
    codes = {0}
    for line in batch_of(program.folder, arguments):
        if isinstance(line, RulewrightError):
            answer = Answer(program.outline.name, program.outline.layers, question)
            answer.status, answer.diagnostics = "error", line.diagnostics
        else:
            answer = ask(line)
        if getattr(arguments, "trace", None) == "none":
            answer.trace = []
        print_json(answer.to_json(), compact=True)
        codes.add(EXIT_CODES[answer.status])
    return 2 if 2 in codes else max(codes)
