"""Dice, draws, choices and keyed facts for a run, made up where the situation does not give them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Any, cast

from ...compiler.types import COLLECTIONS, INT, Type, bare, required
from ...compiler.values.model import as_bag, known
from ...compiler.values.reader import Path
from .. import machine
from ..answer import Json
from ..evaluation import value_of
from ..events import Choice, Draw, Request, Return, Roll
from ..inputs import check_choice, default_of
from ..library import without
from ..run import Run
from ..signals import Forbidden

if TYPE_CHECKING:
    from .probe import Prober

FACES = "dice in order"  # a key of a situation, for the rolls that it does not give by name
FUEL = 30_000
_MOST_REQUESTS = 300


class Script:
    """A situation that grows while it is played, so that every edition gets the same dice, choices and entries.

    `given` leaves a choice out, or holds `...` for it, where the rule's default is to be taken."""

    def __init__(self, given: Json, random: Random) -> None:
        self.given, self.random = given, random
        self.taken: dict[str, dict[str, list[Any]]] = {"dice": {}, "choices": {}, "draws": {}}
        self.types: dict[Path, Type] = {}

    def stated(self, key: str, name: str, index: int) -> Any:
        stream = self.given.get(key, {}).get(name, ())
        return stream[index] if index < len(stream) else ...


class ScriptedRun(Run):
    def __init__(self, prober: Prober, script: Script, facts: tuple[Any, ...]) -> None:
        super().__init__(prober.program, facts, {}, strict=False)
        self.prober, self.script, self.space = prober, script, prober.space
        self.entries, self.fuel = cast(Any, prober.build.entries), FUEL
        self.counts: Counter[tuple[str, str]] = Counter()

    def outcome(self, question: str, arguments: tuple[Any, ...]) -> Any:
        signature, start = self.program.signatures[question], self.facts
        if signature["form"] != "procedure":
            return self.plain(known(value_of(self, question, arguments)), signature["type"]), {}
        stack, event = machine.start(self, question, arguments)
        while not isinstance(event, Return):
            self.fuel -= FUEL // _MOST_REQUESTS if self.counts.total() > _MOST_REQUESTS else 8
            stack, event = machine.resume(self, stack, self.answer(event))
        facts = zip(self.program.facts, start, self.facts, strict=True)
        changed = {
            each["name"]: data
            for each, old, new in facts
            if old is not new and (data := self.plain(new, each["type"])) != self.plain(old, each["type"])
        }
        return self.plain(known(event.value), signature["type"]), changed

    def plain(self, value: Any, type: Type) -> Any:
        return self.space.plain(value, type, self.program.kinds, self.script.random)

    def entry(self, index: int, key: Any) -> Any:
        """An entry that the situation lacks is added to it, so that the search can change it."""
        fact, script = self.program.facts[index], self.script
        name, (_, key_type, type) = fact["name"], fact["type"]
        if known(key) in self.facts[index] or name not in script.given:
            return super().entry(index, key)
        pairs, word = script.given[name], self.plain(key, key_type)
        position = next((at for at, pair in enumerate(pairs) if pair["key"] == word), len(pairs))
        default = self.program.entry_defaults.get(index, ...)
        if position == len(pairs):
            data = self.space.fresh(type, script.random) if default is ... else self.plain(default, type)
            pairs = [*pairs, {"key": word, "value": data}]
            script.given = script.given | {name: pairs}
        return self.prober.tainter.read(pairs[position]["value"], type, (name, position, "value"))

    def answer(self, request: Request) -> Any:
        if isinstance(request, Roll):
            face: Type = ("bounded", INT, 1, request.sides)
            return sum(
                self.take("dice", request.name, face, lambda _: None, self.die(request)) for _ in range(request.dice)
            )
        if isinstance(request, Draw):
            return self.take("draws", request.name, request.type, self.in_pool(request), lambda: self.hand(request))
        type = request.type
        if request.low is not None or request.high is not None:
            type = (
                "bounded",
                bare(type),
                *(None if each is None else int(each) for each in (request.low, request.high)),
            )
        return self.take(
            "choices",
            request.name,
            type,
            lambda value: check_choice(self, request, value),
            lambda: self.pick(request, type),
        )

    def take(self, key: str, name: str, type: Type, check: Callable[[Any], None], make: Callable[[], Any]) -> Any:
        """What an earlier edition took here, or else what is given if that will do, or else something new."""
        script, index = self.script, self.counts[key, name]
        self.counts[key, name] += 1
        taken, path = script.taken[key].setdefault(name, []), (key, name, index)
        script.types.setdefault(path, type)
        if index == len(taken):
            data = script.stated(key, name, index)
            try:
                check(self.read(data, type, path))
            except Forbidden:
                data = make()
            taken.append(data)
        value = self.read(taken[index], type, path)
        check(value)
        return value

    def read(self, data: Any, type: Type, path: Path) -> Any:
        try:
            value = self.prober.tainter.read(data, type, path)
        except (LookupError, TypeError, AttributeError):
            raise Forbidden([], str(path[1])) from None
        if path[0] == "dice" and value > type[3]:
            raise Forbidden([], str(path[1]))
        return value

    def die(self, roll: Roll) -> Callable[[], int]:
        def face() -> int:
            script = self.script
            rest = script.given.get(FACES, ())[sum(map(len, script.taken["dice"].values())) :]
            return int(rest[0]) if rest and 1 <= rest[0] <= roll.sides else script.random.randint(1, roll.sides)

        return face

    def in_pool(self, draw: Draw) -> Callable[[Any], None]:
        def check(hand: Any) -> None:
            if len(hand) != draw.size or without(hand, draw.pool):
                raise Forbidden([], draw.name)

        return check

    def hand(self, draw: Draw) -> Any:
        return self.plain(as_bag(self.script.random.sample(draw.pool, draw.size)), draw.type)

    def pick(self, choice: Choice, type: Type) -> Any:
        random = self.script.random
        if choice.default:
            seen = len(self.prober.play.readings)
            value = default_of(self, choice)
            del self.prober.play.readings[seen:]  # a policy is no rule
            return self.plain(value, type)
        if not choice.among:
            return self.space.fresh(type, random)
        if required(bare(type))[0] in COLLECTIONS:
            return self.plain(random.sample(choice.among, random.randint(0, len(choice.among))), type)
        return self.plain(random.choice(choice.among), type)

    def aside(self, compute: Callable[[Run], Any]) -> tuple[Any, Run]:
        scratch = ScriptedRun(self.prober, self.script, self.facts)
        scratch.within, scratch.fuel = self.within, self.fuel
        return compute(scratch), scratch
