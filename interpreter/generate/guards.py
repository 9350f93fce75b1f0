"""Statements that take effect when their condition holds, no exception does, and nothing overrides them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from ...compiler.book import Guard
from ...compiler.conditions import Conjunct
from .expressions import Expressions
from .quote import Body, Identifier, Py

Contender = TypeVar("Contender", bound=Guard)


class Guards:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions, self.unit, self.emit = expressions, expressions.unit, expressions.emit

    def guarded(self, kind: str, guard: Guard, effect: Callable[[Body], object]) -> Body:
        body = self.unit.traced("run.trace.open(KIND, ORIGIN)", KIND=kind, ORIGIN=guard["origin"])
        test, then = self.holds(guard, body), Body()
        effect(then)
        body += then if test is True else self.emit("if TEST: THEN", TEST=test, THEN=then)
        return body + self.unit.traced("run.trace.close()")

    def fire(self, origin: int, value: Py = None, working: Py = None) -> Body:
        applied = self.unit.traced(
            "run.trace.apply(ORIGIN, VALUE, WORKING)", ORIGIN=origin, VALUE=value, WORKING=working
        )
        return self.emit("run.fire(ORIGIN)", ORIGIN=origin) + applied

    def holds(self, guard: Guard, out: Body) -> Py:
        """An exception that is certain settles the matter, whatever input the rest lacks."""
        self.unit.origin = guard["origin"]
        when = ("and", guard["when"], ("switch", guard["origin"])) if self.unit.switched else guard["when"]
        if conjuncts := self.unit.probes.get(id(guard["when"])):
            out += self.probe(conjuncts)
        if not guard["exceptions"]:
            return self.expressions.value(when, out)
        live, lack = self.unit.fresh("live"), self.unit.fresh("lack")
        out += self.emit("LIVE, LACK = True, None", LIVE=live, LACK=lack)
        out += self.patiently(self.expressions.stored(live, when, tested=True), lack)

        def cancel(origin: int, body: Body) -> None:
            body += self.emit("LIVE = False", LIVE=live) + self.fire(origin)

        checks: Body = []
        for each in guard["exceptions"]:
            checks += self.patiently(self.guarded("except", each, partial(cancel, each["origin"])), lack)
        self.unit.origin = guard["origin"]
        checks += self.emit("if LIVE and LACK: raise LACK", LIVE=live, LACK=lack)
        checks += self.unit.traced("if not LIVE: run.trace.excepted()", LIVE=live)
        out += self.emit("if LIVE: CHECKS", LIVE=live, CHECKS=checks)
        return live

    def probe(self, conjuncts: Sequence[Conjunct]) -> Body:
        """Tells the trace the first conjunct that is false, with the inputs that it names."""
        name, body, value = self.unit.fresh("probe"), Body(), self.expressions.value
        for text, code, inputs in conjuncts:
            test, named = value(code, body), Body()
            for path, each in inputs.items():
                reading = self.unit.tuple_of([path, value(each.code, body), each.type])
                named += self.expressions.attempt(self.emit("named.append(READING)", READING=reading), [])
            body += self.emit(
                "if not TEST:\n named = []\n NAMED\n return TEXT, named", TEST=test, TEXT=text, NAMED=named
            )
        return self.unit.function(name, [], body) + self.emit("run.probe(NAME)", NAME=name)

    def patiently(self, body: Body, lack: Identifier) -> Body:
        """Keeps the first lack of input for later, since another statement may settle the matter without it."""
        return self.expressions.attempt(body, self.emit("LACK = LACK or lack", LACK=lack))

    def contest(
        self,
        kind: str,
        contenders: Sequence[Contender],
        overrides: Callable[[Contender], Sequence[int]],
        outcome: Callable[[Contender, Body], Py],
        out: Body,
    ) -> Identifier:
        """Gives (origin, outcome) for each contender that is live. Overriders come first in `contenders`."""
        found, flags = self.unit.fresh("found"), dict[int, Identifier]()
        out += self.emit("FOUND = ()", FOUND=found)
        for contender in contenders:
            origin = contender["origin"]
            if overrides(contender):
                flags[origin] = self.unit.fresh("won")
                out += self.emit("FLAG = False", FLAG=flags[origin])

            def effect(body: Body, contender: Contender = contender, origin: int = origin) -> None:
                value = outcome(contender, body)
                body += self.emit("FOUND += ((ORIGIN, VALUE),)", FOUND=found, ORIGIN=origin, VALUE=value)
                body += self.emit("FLAG = True", FLAG=flags[origin]) if origin in flags else []

            body = self.guarded(kind, contender, effect)
            if rivals := [other["origin"] for other in contenders if origin in overrides(other)]:
                beaten: Any = [flags[rival] for rival in rivals]
                test = beaten[0] if len(rivals) == 1 else self.unit.expression("False or BEATEN", BEATEN=beaten)
                loss = self.loss(kind, contender, outcome, found, tuple(rivals)) if self.unit.tracing else []
                body = self.emit("if BEATEN: LOSS\nelse: BODY", BEATEN=test, LOSS=loss, BODY=body)
            out += body
        return found

    def loss(
        self,
        kind: str,
        contender: Contender,
        outcome: Callable[[Contender, Body], Py],
        found: Identifier,
        rivals: tuple[int, ...],
    ) -> Body:
        """Tries an overridden statement on a scratch run, so that the trace can say what it would have done."""
        probe = self.unit.fresh("probe")
        body = self.guarded(kind, contender, partial(outcome, contender))
        return self.unit.function(probe, [], body) + self.emit(
            "run.overridden(PROBE, FOUND, RIVALS)", PROBE=probe, FOUND=found, RIVALS=rivals
        )
