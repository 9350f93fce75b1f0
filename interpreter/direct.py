"""The short way to the usual answer: a tidy situation, a question that rolls no dice, and nothing to warn of."""

from collections.abc import Callable
from typing import Any

from ..compiler.types import bare
from .answer import Answer, Json
from .evaluation import Evaluation, written_value
from .program import Program
from .quick_reader import UNTIDY
from .run import STOPS, Run
from .situation import Situation, SituationReader

Direct = Callable[[Any], Answer | None]

_DETOURS = (*UNTIDY, *STOPS)
_MOST_REMEMBERED = 1_000


def direct_way(program: Program, question: str, reader: SituationReader) -> Direct:
    """It gives None for anything unusual, which is then asked again in the general way."""
    name, layers, entry = program.outline.name, program.outline.layers, program.entries[question]
    is_plain = bare(program.signatures[question]["type"])[0] in ("int", "bool", "enum")
    no_cells: Json = {}
    written: dict[Any, Any] = {}

    def ask(data: Any) -> Answer | None:
        try:
            arguments, facts, is_special = reader.quick(data)
            if is_special:
                return None
            run = Run(program, facts, no_cells, False)
            value = entry(run, *arguments)
            if run.doubts:  # which also covers all that `strict` changes
                return None
            if value.__class__ is list:  # an action's bans
                if value:
                    return None
                value = True
            elif not is_plain:
                value = written_value(program, question, value)
            elif value in written:
                value = written[value]
            else:
                value = written_value(program, question, raw := value)
                if len(written) < _MOST_REMEMBERED:
                    written[raw] = value
        except _DETOURS:
            return None
        answer = Answer(name, layers, question)
        answer.value, answer.fired = value, program.fired(run.fired)
        answer._explain = lambda: Evaluation(program, question, Situation(arguments, facts, {}, {})).trace()
        return answer

    return ask
