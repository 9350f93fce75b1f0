"""Procedures, as blocks that the machine runs one after another."""

from collections.abc import Sequence
from typing import Any

from ...compiler.book import Code, Guard, Procedure
from ...compiler.types import INT, NOTHING, NUMBER, Type, bare
from .blocks import Block, Flow
from .guards import Guards
from .quote import Body, Hole, Py
from .unit import Unit


def generate_procedure(unit: Unit, name: str, procedure: Procedure) -> None:
    unit.body += _Procedure(unit, name, procedure).generate()


class _Procedure:
    def __init__(self, unit: Unit, name: str, procedure: Procedure) -> None:
        self.unit, self.name, self.procedure = unit, name, procedure
        self.parameters = [each["name"] for each in procedure["parameters"]]
        self.flow = Flow(unit, unit.entries[name], self.parameters)
        self.guards = Guards(self.flow)
        self.ending = self.flow.new_block()
        self.depth = 0  # of the trace's open nodes, which a jump must close
        self.loop: tuple[Block, int] | None = None  # where `break` goes, and the depth there
        self.choice: str | None = None  # whose conditions are being checked

    def generate(self) -> Body:
        flow, procedure = self.flow, self.procedure
        self.unit.origin = procedure["origin"]
        self.emit("run.fire(ORIGIN)", ORIGIN=procedure["origin"])
        self.trace(
            "run.trace.call(NAME, (ARGUMENTS,))", NAME=self.name, ARGUMENTS=list(map(flow.read, self.parameters))
        )
        self.run(procedure["body"])
        flow.jump(self.ending)
        flow.block = self.ending
        self.run(procedure["after"])
        result = None if procedure["type"] == NOTHING else flow.read("result")
        self.trace("run.trace.answer(RESULT, None)", RESULT=result)
        self.emit("return None, (), Return(RESULT)", RESULT=result)
        return flow.functions()

    def emit(self, template: str, **holes: Hole) -> None:
        self.flow.block.body += self.unit.statements(template, **holes)

    def trace(self, template: str, **holes: Hole) -> None:
        self.flow.block.body += self.unit.traced(template, **holes)

    def value(self, code: Code | None) -> Py:
        body = self.flow.block.body
        return self.flow.saved(self.flow.value(code, body), body) if code else None

    def let(self, local: str, value: Py) -> None:
        self.emit("LOCAL = VALUE", LOCAL=self.flow.write(local), VALUE=value)

    def run(self, statements: Sequence[Code]) -> None:
        for tag, origin, *parts in statements:
            self.unit.origin = origin
            getattr(self, f"on_{tag}")(origin, *parts)

    def branch(self, cases: Sequence[tuple[Py, Sequence[Code]]]) -> None:
        """Runs the statements of the first case whose test holds. The last test is True."""
        flow, fork, join = self.flow, self.flow.block, self.flow.new_block()
        for test, statements in cases:
            flow.block, target = fork, flow.new_block() if statements else join
            flow.jump(target, test)
            if statements:
                flow.block = target
                self.run(statements)
                flow.jump(join)
        flow.block = join

    def leave(self, target: Block, depth: int) -> None:
        if self.depth > depth:
            self.trace("run.trace.close(COUNT)", COUNT=self.depth - depth)
        self.flow.jump(target)
        self.flow.block = self.flow.new_block()

    def on_let(self, origin: int, local: str, code: Code) -> None:
        self.let(local, self.value(code))

    def on_assign(self, origin: int, local: str, code: Code, type: Type) -> None:
        self.let(local, self.storable(code, type))
        template = "run.trace.note('assign', ORIGIN, NAME, VALUE, TYPE)"
        self.trace(template, ORIGIN=origin, NAME=local, VALUE=self.flow.read(local), TYPE=type)

    def on_set(self, origin: int, fact: str, key: Code | None, code: Code) -> None:
        index = self.unit.facts[fact]
        type = self.unit.book["facts"][index]["type"]
        keys, value = [self.value(key)] if key else [], self.storable(code, type[2] if key else type)
        self.emit("run.set_fact(ORIGIN, INDEX, VALUE, KEYS)", ORIGIN=origin, INDEX=index, VALUE=value, KEYS=keys)

    def storable(self, code: Code, type: Type) -> Py:
        """A loop could otherwise grow a number without end."""
        value = self.value(code)
        return self.flow.sane(value) if bare(type) in (INT, NUMBER) else value

    def on_end(self, origin: int, period: str, facts: list[str]) -> None:
        indexes = tuple(self.unit.facts[fact] for fact in facts)
        self.emit("run.expire(ORIGIN, INDEXES)", ORIGIN=origin, INDEXES=indexes)
        self.trace("run.trace.note('end', ORIGIN, NAME, None, None)", ORIGIN=origin, NAME=period)

    def on_do(self, origin: int, local: str | None, name: str, arguments: list[Code]) -> None:
        values = self.flow.values(arguments, self.flow.block.body)
        template = "Call(NAME, ENTRY, (ARGUMENTS,))"
        self.flow.pause(
            self.unit.expression(template, NAME=name, ENTRY=self.unit.entries[name], ARGUMENTS=values), local or ""
        )

    def on_return(self, origin: int, code: Code) -> None:
        if self.procedure["type"] != NOTHING:
            self.let("result", self.value(code))
        self.leave(self.ending, 0)

    def actor(self, by: Code | None) -> Py:
        return by and self.unit.tuple_of([self.value(by[0]), *by[1:]])

    def on_reveal(self, origin: int, name: str, code: Code, type: Type, to: Code | None) -> None:
        fields: list[Py] = [origin, name, self.value(code), type, self.actor(to)]
        self.trace("run.reveal(FIELDS)", FIELDS=fields)

    def on_openly(self, origin: int, body: list[Code]) -> None:
        self.trace("run.trace.open('openly', ORIGIN, 'applied')", ORIGIN=origin)
        self.on_nested(origin, body)

    def on_roll(self, origin: int, name: str, count: Code, sides: int, by: Code | None) -> None:
        self.flow.begin_prompt()
        fields: list[Py] = [name, origin, self.value(count), sides, self.actor(by)]
        self.flow.pause(self.unit.expression("roll(FIELDS)", FIELDS=fields), name)

    def on_draw(self, origin: int, name: str, count: Code, pool: Code, type: Type, by: Code | None) -> None:
        self.flow.begin_prompt()
        fields: list[Py] = [name, origin, self.value(count), self.value(pool), type, self.actor(by)]
        self.flow.pause(self.unit.expression("draw(FIELDS)", FIELDS=fields), name)

    def on_choose(self, origin: int, name: str, details: dict[str, Any], conditions: list[Code]) -> None:
        self.flow.begin_prompt()
        unit, default = self.unit, None
        if details["default"]:
            default, body = unit.fresh("default"), Body()
            value = self.flow.value(details["default"], body)
            self.flow.block.body += unit.function(default, [], body + unit.statements("return VALUE", VALUE=value))
        fields: list[Py] = [
            name,
            origin,
            details["type"],
            *(self.value(details[key]) for key in ("low", "high", "among")),
        ]
        fields += [self.actor(details["by"]), details["prompt"], default, details["policy"]]
        self.flow.pause(unit.expression("Choice(FIELDS)", FIELDS=fields), name)
        self.choice = name
        self.run(conditions)
        self.choice = None

    def on_require(self, origin: int, condition: Code, reason: str | None) -> None:
        bans = self.flow.bans_behind(("not", condition))
        template = "if not TEST: run.refuse(ORIGIN, REASON, CHOICE, BANS)"
        self.emit(template, TEST=self.value(condition), ORIGIN=origin, REASON=reason, CHOICE=self.choice, BANS=bans)

    def on_permit(self, origin: int, call: Code) -> None:
        self.emit("if BANS: raise Forbidden(BANS, CHOICE)", BANS=self.value(call), CHOICE=self.choice)

    def on_if(self, origin: int, condition: Code, then: list[Code], otherwise: list[Code]) -> None:
        self.branch([(self.value(condition), then), (True, otherwise)])

    def on_repeat(self, origin: int, body: list[Code]) -> None:
        flow, outer, start, end = self.flow, self.loop, self.flow.new_block(), self.flow.new_block()
        flow.jump(start)
        flow.block, self.loop = start, (end, self.depth)
        self.run(body)
        flow.jump(start)
        flow.block, self.loop = end, outer

    def on_break(self, origin: int) -> None:
        assert self.loop
        self.leave(*self.loop)

    def on_step(self, origin: int, name: str, title: str | None, manual: bool, body: list[Code]) -> None:
        if manual:
            self.emit("run.manual[ORIGIN] = TITLE", ORIGIN=origin, TITLE=title or name)
        self.trace("run.trace.step(ORIGIN, NAME, TITLE, MANUAL)", ORIGIN=origin, NAME=name, TITLE=title, MANUAL=manual)
        self.on_nested(origin, body)

    def on_nested(self, origin: int, body: list[Code]) -> None:
        """Runs statements under the trace node that has just been opened."""
        self.depth += 1
        self.run(body)
        self.depth -= 1
        self.trace("run.trace.close()")

    def on_hook(self, origin: int, guard: Guard, verb: str, body: list[Code]) -> None:
        self.trace("run.trace.open(VERB, ORIGIN)", VERB=verb, ORIGIN=origin)
        test = self.guards.holds(guard, self.flow.block.body)
        self.depth += 1
        self.branch([(test, body), (True, [])])
        self.depth -= 1
        self.trace("run.trace.close()")

    def on_fire(self, origin: int) -> None:
        self.flow.block.body += self.guards.fire(origin)

    def on_claim(self, origin: int, claims: str, follows: list[int], target: str, key: Code | None) -> None:
        fields: list[Py] = [self.flow.read(claims), origin, tuple(follows), target, self.value(key)]
        self.let(claims, self.unit.expression("claim(FIELDS)", FIELDS=fields))

    def on_claim_changes(self, origin: int, claims: str, follows: list[int], earlier: str) -> None:
        fields: list[Py] = [self.flow.read(claims), origin, tuple(follows), self.flow.read(earlier)]
        self.let(claims, self.unit.expression("run.claim_changes(FIELDS)", FIELDS=fields))

    def on_replace(self, origin: int, step: str | None, alternatives: list[Any], original: list[Code] | None) -> None:
        """Any two skips agree. A step that is both skipped and replaced, or replaced twice, is a conflict."""
        unit, subject = self.unit, step or self.name
        outcomes = {each["origin"]: each["origin"] if each["verb"] == "instead" else -1 for each in alternatives}

        def outcome(alternative: Any, out: Body) -> Py:
            out += self.guards.fire(alternative["origin"], (alternative["verb"], subject))
            return int(outcomes[alternative["origin"]])

        found = self.guards.contest(
            "replace", alternatives, lambda each: each["overrides"], outcome, self.flow.block.body
        )
        winner = unit.fresh("winner")
        self.emit("WINNER = agreed(FOUND, SUBJECT) if FOUND else None", WINNER=winner, FOUND=found, SUBJECT=subject)
        if unit.switched and original is None:  # there is no step left to fall back on
            self.emit("if not FOUND: undefined(SUBJECT)", FOUND=found, SUBJECT=subject)
        cases: list[tuple[Py, Sequence[Code]]] = [
            (
                unit.expression("WINNER == OUTCOME", WINNER=winner, OUTCOME=outcomes[each["origin"]]),
                [("instead", each["origin"], each["body"])] if each["verb"] == "instead" else [],
            )
            for each in alternatives
        ]
        self.branch([*cases, (True, original)] if original is not None else [*cases[:-1], (True, cases[-1][1])])

    def on_instead(self, origin: int, body: list[Code]) -> None:
        self.trace("run.trace.reopen(ORIGIN)", ORIGIN=origin)
        self.on_nested(origin, body)

    def on_move(self, origin: int, guard: Guard, flag: str, wording: str) -> None:
        self.let(flag, False)

        def effect(out: Body) -> None:
            out += self.unit.statements("FLAG = True", FLAG=self.flow.write(flag)) + self.guards.fire(origin, wording)

        self.flow.block.body += self.guards.guarded("move", guard, effect)
