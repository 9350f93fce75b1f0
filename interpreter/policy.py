"""How choices are taken when nobody is asked, for exact odds and for samples."""

from typing import Any

from ..compiler.values.model import Needs
from ..compiler.values.phrases import phrase
from .answer import Json
from .evaluation import unused_warnings
from .events import Choice
from .inputs import Supply, check_choice, default_of, read_given
from .run import Run


class Policy:
    """A choice given by name holds every time. Those in a list are used up, and then the rule's default holds."""

    def __init__(self, inputs: dict[str, Any]) -> None:
        self.inputs, self.given = inputs, Supply("choices", inputs.get("choices"))
        self.most_taken = 0
        self.used: dict[tuple[int, str], Json] = {}

    def choose(self, run: Run, choice: Choice, taken: int) -> tuple[Any, int]:
        """`taken` counts what this play has had from a list, before and after."""
        queue, wording = self.given.queue(choice.name, choice.type), ""
        if taken < len(queue):
            given = queue[-1 - taken]
            value, wording = read_given(run, given, choice.type), phrase(given[0])
            taken += not self.given.is_named
            self.most_taken = max(self.most_taken, taken)
        elif choice.default:
            value = default_of(run, choice)
        else:
            raise Needs(f"choice:{choice.name}")
        if (choice.origin, wording) not in self.used:
            self.used[choice.origin, wording] = {
                "choice": choice.name,
                "rule": run.program.citation(choice.origin)["rule"],
                "policy": wording or choice.policy,
                "source": "given" if wording else "default",
            }
        check_choice(run, choice, value)
        return value, taken

    def warnings(self) -> list[Json]:
        """Odds take no dice or draws: they are about all that could fall."""
        for queue in self.given.queues.values():
            del queue[max(len(queue) - (1 if self.given.is_named else self.most_taken), 0) :]
        supplies = [Supply("dice", self.inputs.get("dice")), Supply("draws", self.inputs.get("draws")), self.given]
        return [warning for supply in supplies for warning in unused_warnings(supply.key, supply.unused())]
