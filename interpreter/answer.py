"""What asking gives back. grammar/schemas/answer.json describes the JSON."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..compiler.types import Type
from ..grammar.diagnostics import Diagnostic

if TYPE_CHECKING:
    from .signals import Ban

Json = dict[str, Any]

_DETAILS = {
    "answered": ("dice", "choices", "draws"),
    "forbidden": ("forbidden_by", "reasons", "refused_choice", "dice", "choices", "draws"),
    "conflict": ("between", "over", "dice", "choices", "draws"),
    "error": ("errors",),
    "needs": ("needs", "request", "dice", "choices", "draws"),
}


class Answer:
    """`status` is answered, forbidden, conflict, error or needs. Values are plain data, as in the JSON."""

    value: Any = None
    forbidden_by: Sequence[str] = ()
    reasons: Sequence[Json] = ()  # one a ban: its rule, and perhaps an offender or a reason
    bans: Sequence["Ban"] = ()  # the same with their types, for the referee's map
    refused_choice: str | None = None
    between: Sequence[str] = ()
    over: str | None = None  # the term, step or fact in conflict
    needs: Sequence[str] = ()
    request: Json | None = None  # the roll, draw or choice that is needed
    request_type: Type | None = None  # of that draw or choice, for a form to be made from
    diagnostics: Sequence[Diagnostic] = ()
    dice: Sequence[int] = ()
    choices: Sequence[Any] = ()
    draws: Sequence[Any] = ()
    why_not: Json | None = None
    loaded_cells: Mapping[str, str] = {}  # the owner's cells that were read, and the file that each came from
    side: str | None = None  # whose view this is
    withheld: bool = False  # then that side is not told how it ended
    _name_places: Callable[[], Mapping[str, str]] = dict

    def __init__(self, book: str, layers: Sequence[str], question: str) -> None:
        self.book, self.layers, self.question = book, list(layers), question
        self.status = "answered"
        self.fired: list[str] = []
        self.warnings: list[Json] = []
        self.facts: Json = {}
        self._explain: Callable[[], list[Json]] = list

    @cached_property
    def trace(self) -> list[Json]:
        """Made on first use, by running the same inputs again through the tracing build."""
        return self._explain()

    @cached_property
    def places(self) -> Mapping[str, str]:
        """The names of the map's hexes, by their numbers."""
        return self._name_places()

    @property
    def errors(self) -> list[Json]:
        return [each.to_json() for each in self.diagnostics]

    def to_json(self) -> Json:
        always = ("status", "value", "fired", "trace", "warnings", "facts", "book", "layers", "question")
        return {key: getattr(self, key) for key in always} | self._details()

    def _details(self) -> Json:
        return {
            key: getattr(self, key)
            for key in (*_DETAILS[self.status], "loaded_cells", "side", "withheld", "why_not")
            if getattr(self, key)
        }

    def summary(self) -> Json:
        """What a player would notice: no trace, and no rules but those that refuse."""
        keys = {"answered": ("value", "facts"), "forbidden": ("forbidden_by",), "conflict": ("between",)}
        return {key: getattr(self, key) for key in ("status", *keys.get(self.status, _DETAILS[self.status][:1]))}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.summary()}>"


class Odds(Answer):
    """Probabilities are reduced fractions, as strings. Those of `outcomes`, and `unknown`, sum to 1."""

    def __init__(self, book: str, layers: Sequence[str], question: str) -> None:
        super().__init__(book, layers, question)
        self.outcomes: list[Json] = []
        self.unknown = "0"
        self.unknown_cells: list[Json] = []
        self.policy: list[Json] = []  # how each choice was taken
        self.headline: list[Json] = []  # the outcomes by their first field alone
        self.expected: list[Json] = []  # the mean of each number in the outcome
        self.samples: int | None = None  # then it is a simulation, and each figure has an `interval`
        self.seed: int | None = None

    def to_json(self) -> Json:
        if self.status != "answered":
            return super().to_json()
        keys = ("status", "outcomes", "unknown", "unknown_cells", "policy", "fired", "warnings", "book", "layers")
        sampled = ("samples", "seed") if self.samples else ()
        more = (*sampled, "loaded_cells") if self.loaded_cells else sampled
        return {key: getattr(self, key) for key in (*keys, "question", "headline", "expected", *more)}

    def summary(self) -> Json:
        if self.status != "answered":
            return super().summary()
        return {"status": self.status, "outcomes": self.outcomes, "unknown": self.unknown}
