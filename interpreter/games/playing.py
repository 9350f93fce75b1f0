"""Lets a game play on by itself, and says why it stopped."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ...compiler.values.spelling import fold
from ...grammar.diagnostics import Diagnostic, RulewrightError, listing
from .autoplay import WAYS, Player
from .moves import as_given
from .rulings import Ruling
from .state import Json

if TYPE_CHECKING:
    from .game import Condition, Game


def play_on(
    game: "Game",
    entries: int,
    by: str,
    until: "Condition | None",
    invariants: "Sequence[Condition]",
    each: Callable[[Ruling], object] | None,
    answers: Mapping[str, Any],
    seed: int | None,
    tries: int,
) -> Json:
    """It `stopped` at the `limit`, at the condition (`until`), with the game `over`, at a `choice` or at what the
    referee `needs` to give, or with a `ruling` at a `dead_end`, a `conflict`, an `error` or an `invariant`."""
    if by not in WAYS:
        raise RulewrightError(Diagnostic("usage", f"A game plays on by {listing(WAYS)}."))
    engine, head = game._engine, game._history.head
    player = Player(engine, by, head["seed"], head["seed"] if seed is None else seed, tries)
    is_reached = _test(game, until) if until is not None else lambda: False
    tests = [(_test(game, one), one if isinstance(one, str) else getattr(one, "__name__", "")) for one in invariants]
    start, fixed = len(game._history), {fold(name): value for name, value in answers.items()}

    def stopped(why: str, **details: object) -> Json:
        return {"played": len(game._history) - start, "stopped": why, **details}

    while not (state := game._state).ending:
        if is_reached():
            return stopped("until")
        if (number := len(game._history)) - start >= entries:
            return stopped("limit")
        name = fold(state.held.need if state.held else state.request.name if state.request else "")
        if not (outcome := as_given(engine, state, fixed[name]) if name in fixed else player.move(state, number)):
            return stopped("dead_end" if by == "random" else "needs" if state.held else "choice")
        if not outcome.after:
            ruling = Ruling(engine, outcome, number)
            return stopped("dead_end" if ruling.status == "forbidden" else ruling.status, ruling=ruling)
        outcome = game._history.append(outcome)
        if each:
            each(Ruling(engine, outcome, number))
        for holds, text in tests:
            if not holds():
                return stopped("invariant", invariant=text, ruling=Ruling(engine, outcome, number))
    return stopped("over")


def _test(game: "Game", condition: "Condition") -> Callable[[], object]:
    if not isinstance(condition, str):
        return lambda: condition(game)
    formula = game._formula(condition, is_condition=True)
    return lambda: formula.value(game._state)
