"""The front door: an edition of a rulebook that can be asked questions."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ..compiler.folder import read_folder
from ..compiler.values.spelling import fold
from ..grammar import limits
from ..grammar.diagnostics import Diagnostic, Place, RulewrightError, listing, nearest
from .answer import Answer, Odds
from .direct import Direct, direct_way
from .evaluation import Evaluation
from .program import Program
from .situation import BadInput, Situation, SituationReader, reader_for
from .situation_files import find_situation, read_situation

if TYPE_CHECKING:
    from ..grammar.data import Document

Location = str | os.PathLike[str]


def load(
    book: Location | None = None, layers: str | Sequence[str] | None = None, extra: Iterable[Location] = ()
) -> "Rulebook":
    """`book` is a folder or a shipped book's name. `layers` stand in place of its default layers, and `extra` are
    layer files from elsewhere. Raises RulewrightError if the book has errors."""
    folder = read_folder(book, [extra] if isinstance(extra, str | os.PathLike) else extra)
    return Rulebook(Program(folder, layer_names(layers)))


def layer_names(layers: str | Sequence[str] | None) -> list[str] | None:
    if layers is None:
        return None
    written = layers if isinstance(layers, str) else ",".join(layers)
    return [name.strip() for name in written.split(",") if name.strip()]


class Rulebook:
    """A situation is a map of parameters and facts, a file's path, or the name of one that the book ships.
    Bad input gives an answer whose status is `error`."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._readers: dict[str, SituationReader] = {}
        self._direct: dict[str, Direct] = {}
        self.name, self.title, self.layers = program.outline.name, program.outline.title, program.outline.layers
        self.questions = program.outline.questions[:]

    def ask(
        self,
        question: str,
        situation: "Mapping[str, Any] | Location | Document | None" = None,
        *,
        dice: Any = None,
        choices: Any = None,
        seed: int | None = None,
        defaults: bool = False,
        strict: bool = False,
        side: str | None = None,
        why_not: str | None = None,
    ) -> Answer:
        """`dice` and `choices` stand in place of the situation's. With a `seed`, the rest are rolled and defaulted.
        With a `side`, the answer holds only what that side may know. `why_not` names a rule to account for."""
        is_usual = dice is None and choices is None and side is None and why_not is None
        if is_usual and question in self._direct and (answer := self._direct[question](situation)):
            return answer
        answer, document = Answer(self.name, self.layers, question), None
        try:
            document, read = self._read(answer, situation, dice, choices)
            evaluation = Evaluation(self._program, answer.question, read, seed, defaults, strict)
            evaluation.report(answer)
            if situation.__class__ is dict and not evaluation.inputs and answer.question not in self._direct:
                reader = self._readers[answer.question]
                if reader.board_keys.isdisjoint(situation):  # or it would be read twice
                    self._direct[answer.question] = direct_way(self._program, answer.question, reader)
            if why_not is not None:
                from .why_not import account_for

                if side is not None:
                    raise RulewrightError(
                        Diagnostic("usage", "Only the referee may ask why not: it could tell a secret.")
                    )
                answer.why_not = account_for(evaluation, why_not)
            if side is not None:
                from .secrecy import restrict, side_named

                restrict(answer, evaluation, side_named(self._program, side, answer.question))
        except (BadInput, RulewrightError) as error:
            _reject(answer, error, document)
        return answer

    def odds(
        self,
        question: str,
        situation: "Mapping[str, Any] | Location | Document | None" = None,
        *,
        choices: Any = None,
        strict: bool = False,
        samples: int | None = None,
        seed: int = 0,
        workers: int = 1,
        progress: Callable[[int], None] | None = None,
    ) -> Odds:
        """Exact, or with `samples` a seeded simulation. More than one worker starts other Python processes."""
        from .odds import Exploration
        from .sampling import Job, sample

        odds, document = Odds(self.name, self.layers, question), None
        try:
            document, read = self._read(odds, situation, None, choices)
            if samples is None:
                Exploration(self._program, odds.question, read, strict).report(odds)
            elif 1 <= samples <= limits.SAMPLES:
                sample(self._program, Job(odds.question, read, strict, seed, samples), odds, workers, progress)
            else:
                raise RulewrightError(Diagnostic("out-of-range", f"Ask for 1 to {limits.SAMPLES:,} samples."))
        except (BadInput, RulewrightError) as error:
            _reject(odds, error, document)
        return odds

    def _read(self, answer: Answer, situation: Any, dice: Any, choices: Any) -> "tuple[Document | None, Situation]":
        if not (reader := self._readers.get(answer.question)):
            answer.question = name = question_name(self._program, answer.question)
            reader = self._readers[name] = reader_for(self._program, self._program.signatures[name]["parameters"])
        document = None
        if situation.__class__ is not dict:
            if isinstance(situation, str | os.PathLike):
                situation = read_situation(find_situation(self._program.folder, situation))
            if hasattr(situation, "locate"):
                document, situation = situation, situation.data
        try:
            read = reader.read({} if situation is None else situation)
        except BadInput as error:
            raise RulewrightError(*located(error, document)) from None
        if read.inputs or dice is not None or choices is not None:
            given = {key: value for key, value in (("dice", dice), ("choices", choices)) if value is not None}
            read = read._replace(inputs=_copied(read.inputs | given))
            document = None if given else document
        return document, read

    def __repr__(self) -> str:
        return f"<Rulebook {self.name} {','.join(self.layers) or 'printed'}>"


def question_name(program: Program, written: str) -> str:
    questions = program.outline.questions
    if written in questions:
        return written
    if name := {fold(name): name for name in questions}.get(fold(str(written))):
        return name
    cause = (
        f"`{written}` is not marked `question`"
        if written in program.signatures
        else f"There is no question `{written}`"
    )
    guess = nearest(str(written), questions)
    hint = "" if guess or not questions else f" Ask {listing(questions)}."
    raise RulewrightError(Diagnostic("unknown-question", f"{cause}.{hint}", suggestion=guess))


def _copied(data: Any, depth: int = 0) -> Any:
    """The trace replays these later, whatever the caller has done to them by then."""
    if depth > limits.DATA_DEPTH:
        raise RulewrightError(Diagnostic("too-deep", "The dice or choices are nested too deeply."))
    if isinstance(data, Mapping):
        return {key: _copied(value, depth + 1) for key, value in data.items()}
    return [_copied(item, depth + 1) for item in data] if isinstance(data, list | tuple) else data


def located(error: BadInput, document: "Document | None") -> list[Diagnostic]:
    placed = [document.locate(problem, path) if document else problem for path, problem in error.problems]
    return sorted(placed, key=lambda each: each.place or Place(""))


def _reject(answer: Answer, error: BadInput | RulewrightError, document: "Document | None") -> None:
    blank = type(answer)(answer.book, answer.layers, answer.question)
    answer.__dict__ = blank.__dict__
    answer.status = "error"
    answer.diagnostics = located(error, document) if isinstance(error, BadInput) else error.diagnostics
