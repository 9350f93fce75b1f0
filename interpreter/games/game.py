"""A game in play: its log, the edition that it is pinned to, and perhaps its file."""

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from functools import cached_property
from typing import Any

from ...compiler.types import Type
from ...compiler.values.spelling import fold
from ...grammar.diagnostics import Diagnostic, RulewrightError
from ..placing import place_names
from ..program import Program
from ..rulebook import Location, Rulebook, load, located
from ..secrecy import side_named
from ..situation import BadInput
from ..situation_edits import changed, path_of
from . import pins
from .engine import Engine, Outcome, awaited
from .formulas import Formula
from .history import History, why_not
from .moves import as_given, left_to_itself
from .moving import moved, replayed, warnings_of
from .record import FORMAT, GameFile, revision_of
from .rulings import Ruling
from .scenarios import find_scenario, playable
from .state import Json, State
from .views import Facts, standing

Condition = str | Callable[["Game"], object]


class Game:
    """Use `Game.start` or `Game.open`. A game with a file is saved by every call that changes it. What the rules
    refuse comes back as a Ruling; input that cannot be read raises RulewrightError. Neither changes anything."""

    def __init__(self, history: History, file: GameFile | None) -> None:
        self._history, self._file = history, file

    @classmethod
    def start(
        cls,
        book: Rulebook,
        scenario: Location | Mapping[str, Any],
        file: Location | None = None,
        *,
        question: str | None = None,
        seed: int | None = None,
        values: Mapping[str, Any] | None = None,
        strict: bool = False,
    ) -> "Game":
        """`scenario` is one that the book lists, or a situation. `values` change it, by path."""
        program = book._program
        name, question, document = find_scenario(program, scenario, question)
        document = changed(document, [(path_of(key), value) for key, value in (values or {}).items()])
        engine, data = Engine(program, question, strict), {} if document.data is None else _plain(document.data)
        try:
            engine.opening(data)
        except BadInput as error:
            raise RulewrightError(*located(error, document)) from None
        if unused := [key for key in engine.reader.input_keys if key != "cells" and key in map(fold, data)]:
            message = f"A game takes its {' and '.join(unused)} as it is played. Take them out of the situation."
            raise RulewrightError(*located(BadInput(((unused[0],), Diagnostic("usage", message))), document))
        head = {"format": FORMAT, "edition": pins.pin_of(program, None), "scenario": name, "question": question}
        head |= {"seed": int.from_bytes(os.urandom(6)) if seed is None else seed} | ({"strict": True} if strict else {})
        game = cls(History(engine, head | {"situation": data}, []), None)
        if not (ruling := game._enter(engine.apply(game._state, {"kind": "start"}), None)).logged:
            message = f"`{name}` cannot start. {why_not(engine, ruling._outcome)}"
            raise RulewrightError(*ruling.diagnostics or [Diagnostic("cannot-start", message)])
        if file is not None:
            game.save(file)
        return game

    @classmethod
    def open(
        cls, file: Location, book: Location | None = None, *, layers: Sequence[str] | None = None, afresh: bool = False
    ) -> "Game":
        """In its own edition. `book` is where the book lies if it has moved, and `layers` stand in for any that are
        lost. `afresh` trusts no snapshot."""
        saved = GameFile(os.fspath(file))
        head, log = saved.read()
        saved.validate_head(head)
        pin = head["edition"] | ({} if layers is None else {"layers": [{"layer": each} for each in layers], "with": []})
        program = pins.pinned_program(pin, saved.path, None if book is None else os.fspath(book))
        history = History(Engine(program, playable(program, head["question"]), head.get("strict", False)), head, log)
        try:
            history.load(lambda first: saved.validate(head, log, first), afresh)
        except BadInput as error:
            problems = [saved.located(problem, ("situation", *path)) for path, problem in error.problems]
            raise RulewrightError(*problems) from None
        return cls(history, saved)

    def save(self, file: Location) -> None:
        """In a new file, which is the game's from then on."""
        saved, history = GameFile(os.fspath(file)), self._history.until(len(self._history.log))
        digests = {key: value for key, value in history.head["edition"].items() if key in ("layers", *pins.DIGESTS)}
        history.head = history.head | {"edition": pins.pin_of(self.program, saved.path) | digests}
        saved.write(history.head, history.lines)
        self._history, self._file = history, saved
        history.store()
        pins.remember(self.program)

    def view(self, side: str | None = None, facts: bool = True) -> Json:
        """`status` is waiting, needs (the referee) or over. `prompt` says who may do what, and `where` the step."""
        side, head, outline = self._side(side), self._history.head, self.program.outline
        view = standing(self._engine, self._state, side) if len(self._history) else _UNSTARTED
        view = view | {
            "book": outline.name,
            "layers": outline.layers,
            "warnings": warnings_of(self._history, side is None),
        }
        view |= {key: head[key] for key in ("scenario", "question")}
        view |= {"side": side} if side else {"entries": max(len(self._history) - 1, 0), "seed": head["seed"]}
        return view | ({"facts": self.facts(side)} if facts else {})

    def facts(self, side: str | None = None, notable: bool = False) -> Json:
        """As a situation would give them. `notable` leaves out what holds its default."""
        write = self._facts.notable if notable else self._facts.written
        return deepcopy(write(self._state, self._side(side)))

    def value(self, formula: str) -> Any:
        """Of an expression in the rule language, such as `count(counters)`. It sees every secret."""
        return self._formula(formula, is_condition=False).value(self._state)

    def act(self, value: Any = ..., side: str | None = None) -> Ruling:
        """Answers the prompt. With no value it rolls, draws or takes the default. A `side` may only act in its turn."""
        side, state = self._side(side), self._playable()
        if side and (prompt := standing(self._engine, state, side)["prompt"]) and prompt.get("waiting"):
            raise RulewrightError(Diagnostic("out-of-turn", f"The game waits for {prompt.get('by', 'the referee')}."))
        with _reading():
            if value is not ...:
                return self._enter(as_given(self._engine, state, _plain(value)), side)
            if outcome := left_to_itself(self._engine, state, self._history.head["seed"]):
                return self._enter(outcome, side)
        message = awaited(state) + " It has no default, so give a value." * (not state.ending)
        raise RulewrightError(Diagnostic("out-of-turn" if state.ending else "usage", message))

    def roll(self, side: str | None = None) -> list[Ruling]:
        """Rolls and draws, for whichever side, until someone must choose. Gives the rulings that `side` may see."""
        side, rulings = self._side(side), list[Ruling]()
        report = self.play(by="dice", each=rulings.append)
        rulings += [report["ruling"]] if "ruling" in report else []
        seen = (Ruling(self._engine, each._outcome, each.number or 0, side) for each in rulings)
        return [each for each in seen if each.is_noticed]

    def override(self, values: Mapping[str, Any], reason: str, remove: Sequence[str] = ()) -> Ruling:
        """The referee sets facts by path, or removes items and keys from them. The prompt is then put again."""
        if not reason.strip() or not (values or remove):
            raise RulewrightError(Diagnostic("usage", "An override needs something to change, and a reason."))
        entry = {"kind": "override", "value": _plain(values)} | ({"remove": list(remove)} if remove else {})
        with _reading():
            return self._enter(self._engine.apply(self._playable(), entry | {"reason": reason}), None)

    def undo(self, count: int = 1, side: str | None = None) -> list[Json]:
        """Takes the last entries out of the log, and gives them. A side may take back only its own last choice."""
        history, side = self._history, self._side(side)
        if side and (count, history.log[-1]["kind"], history.log[-1].get("by")) != (1, "choice", side):
            raise RulewrightError(
                Diagnostic("out-of-turn", f"Only the referee may undo more than a choice that {side} has just made.")
            )
        if not 0 < count < len(history.log):
            message = (
                f"From 1 to {len(history.log) - 1} entries can be undone."
                if history.log[1:]
                else "There is nothing to undo."
            )
            raise RulewrightError(Diagnostic("out-of-range", message))
        self._save(history.until(len(history.log) - count))
        hidden = ("check", "cells", *(("n",) if side else ()))
        return [{key: each[key] for key in each if key not in hidden} for each in history.log[-count:]]

    def log(self, last: int | None = None, side: str | None = None) -> list[Ruling]:
        """The rulings on the last entries, or on all. A side gets those that it can have noticed."""
        side, end, found = self._side(side), len(self._history), list[Ruling]()
        while end and (last is None or len(found) < last):
            start = 0 if last is None else max(end - last, 0)
            rulings = (Ruling(self._engine, each, number, side) for number, each in self._history.replay(start, end))
            found, end = [*(each for each in rulings if each.is_noticed), *found], start
        return found if last is None else found[max(len(found) - last, 0) :]

    def ruling(self, number: int) -> Ruling:
        if not 0 <= number < len(self._history):
            message = f"There is no entry {number}: they run from 0 to {len(self._history) - 1}."
            raise RulewrightError(Diagnostic("out-of-range", message))
        ((_, outcome),) = self._history.replay(number, number + 1)
        return Ruling(self._engine, outcome, number)

    def play(
        self,
        entries: int = 1000,
        by: str = "defaults",
        *,
        until: Condition | None = None,
        invariants: Sequence[Condition] = (),
        each: Callable[[Ruling], object] | None = None,
        answers: Mapping[str, Any] | None = None,
        seed: int | None = None,
        tries: int = 30,
    ) -> Json:
        """Plays on by `dice`, `defaults` or `random` legal choices, and calls `each` after every entry. A condition is
        a formula or a function of the game. `answers` are fixed replies, by the name of the prompt. Gives the count
        `played`, and why it `stopped`."""
        from .playing import play_on

        self._playable()
        earlier = self._history
        self._history = earlier.until(len(earlier))
        try:
            with _reading():
                return play_on(self, entries, by, until, invariants, each, _plain(answers or {}), seed, tries)
        finally:
            later, self._history = self._history, earlier
            if later.lines != earlier.lines:
                self._save(later)

    def edition(
        self, book: Location | None = None, layers: str | Sequence[str] | None = None, extra: Sequence[Location] = ()
    ) -> Rulebook:
        """The game's own, but for what is given."""
        own = self.program
        if book is None and layers is None and not extra:
            return Rulebook(own)
        own_layers = [file.path for file in own.folder.extras]
        kept = [path for path in pins.outside_files(own.folder) if layers is None or path not in own_layers]
        return load(book or own.folder.path, own.outline.layers if layers is None else layers, [*kept, *extra])

    def replay(self, book: Rulebook | None = None) -> Json:
        """Under another edition, or its own as it is today. Gives the first `difference` from play, or None."""
        return replayed(self._history, book._program if book else self.program)

    def repin(self, book: Rulebook | None = None) -> Json:
        """Moves the game to that edition. If that changes or drops any entry, the old file is `kept` beside it."""
        program, file = book._program if book else self.program, self._file
        history, report = moved(self._history, program, file.path if file else None)
        kept = file.keep_copy() if file and (report["dropped"] or report["first_changed"] is not None) else None
        self._save(history)
        pins.remember(program)
        for name in ("_facts", "_formulas"):
            vars(self).pop(name, None)
        return report | {"kept": kept}

    @property
    def sides(self) -> list[str]:
        """Those that can hold a secret, and any other that has had a move."""
        actors = [str(each["by"]) for each in self._history.log if "by" in each]
        if (request := self._state.request) and request.by:
            actors.append(self._engine.run_at(self._state).side(*request.by[:2]))
        return list(dict.fromkeys([*self.program.outline.sides, *actors]))

    @property
    def places(self) -> dict[str, str]:
        """The names of hexes on the map in use."""
        return place_names(self.program, self._state.facts)

    @property
    def program(self) -> Program:
        return self._engine.program

    @property
    def revision(self) -> str:
        """Of the file, as this game last read or wrote it."""
        return revision_of(self._file.content or b"") if self._file else ""

    @property
    def request_type(self) -> Type | None:
        """Of the draw or choice that is due, for a form to be made from."""
        return getattr(self._state.request, "type", None)

    @property
    def _engine(self) -> Engine:
        return self._history.engine

    @property
    def _state(self) -> State:
        return self._history.latest.state

    @cached_property
    def _facts(self) -> Facts:
        return Facts(self.program)

    @cached_property
    def _formulas(self) -> dict[tuple[str, bool], Formula]:
        return {}

    def _formula(self, text: str, is_condition: bool) -> Formula:
        if (text, is_condition) not in self._formulas:
            self._formulas[text, is_condition] = Formula(self._engine, text, is_condition)
        return self._formulas[text, is_condition]

    def _side(self, side: str | None) -> str | None:
        if side is None:
            return None
        known = next((each for each in self.sides if fold(each) == fold(side)), None)
        return known or side_named(self.program, side, self._engine.question)

    def _playable(self) -> State:
        """Play does not go on from a past that is not the one that was played."""
        if self._history.misfit or self._history.latest.first_changed is not None:
            message = (
                "The log no longer replays as played. See how with `game replay`, and accept it with `game repin`."
            )
            raise RulewrightError(Diagnostic("changed-result", message))
        return self._state

    def _enter(self, outcome: Outcome, side: str | None) -> Ruling:
        number = len(self._history)
        if outcome.after:
            later = self._history.until(number)
            outcome = later.append(outcome)
            self._save(later)
        return Ruling(self._engine, outcome, number, side)

    def _save(self, history: History) -> None:
        if self._file:
            self._file.write(history.head, history.lines)
            history.store()
        self._history = history


_UNSTARTED: Json = {"status": "waiting", "prompt": None, "where": []}


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise RulewrightError(*(problem for _, problem in error.problems)) from None


def _plain(data: Any) -> Any:
    """As it will come back from the file."""
    try:
        return json.loads(
            json.dumps(data, default=lambda each: dict(each) if isinstance(each, Mapping) else str(each)),
            parse_float=str,
            parse_constant=str,
        )
    except (TypeError, ValueError, RecursionError):
        raise RulewrightError(
            Diagnostic("bad-value", "This cannot be saved: give maps, lists, text and numbers.")
        ) from None
