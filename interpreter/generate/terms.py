"""Terms, actions and tables, each as one function of the run and its parameters."""

from collections.abc import Sequence
from functools import partial

from ...compiler.book import Action, Callable, Code, Define, Effect, Forbid, Table, Term
from ...compiler.types import INT, NUMBER, bare
from .expressions import Expressions
from .guards import Guards
from .quote import Body, Identifier, Py
from .unit import Unit

_FREE_STEPS = 300  # a dearer function pays for itself, so that no tower of calls escapes the step limit

_RECALL = """
kept = run.memo.get(KEY)
if kept and kept.facts is run.facts and kept.told is run.fired: return kept.value
return run.recall(KEY, COMPUTE, READS)
"""
_DERIVE = """
kept = (run.board or run.open_board()).derived.get(KEY)
if not kept: return run.derive(KEY, COMPUTE)
run.fired |= kept[1]
return kept[0]
"""


class _Function:
    def __init__(self, unit: Unit, name: str, head: Callable) -> None:
        self.unit, self.name, self.head, self.emit = unit, name, head, unit.statements
        self.expressions = Expressions(unit)
        self.guards = Guards(self.expressions)
        self.parameters = [self.expressions.write(each["name"]) for each in head["parameters"]]
        self.value = Identifier("value")
        self.memory = unit.board_terms.memory(name)
        self.reads = tuple(sorted(unit.facts[each] for each in self.memory.facts)) if self.memory else ()

    def define(self, body: Body, working: Py = None) -> None:
        unit, cost = self.unit, self.expressions.cost
        unit.origin = self.head["origin"]
        unit.costs[self.name] = 1 if cost > _FREE_STEPS else cost
        start = self.expressions.spend(cost) if cost > _FREE_STEPS else []
        start += self.emit("run.fire(ORIGIN)", ORIGIN=unit.origin)
        start += unit.traced("run.trace.call(NAME, (ARGUMENTS,))", NAME=self.name, ARGUMENTS=self.parameters)
        end = unit.traced("run.trace.answer(value, WORKING)", WORKING=working) + self.emit("return value")
        if self.memory and self.memory.is_lasting and unit.is_plain:
            self.remember(self.expressions.spend(cost) + start + body + end, _DERIVE)
        elif self.memory and self.memory.is_remembered and not unit.tracing:
            self.remember(self.expressions.spend(cost) + start + body + end, _RECALL)
        else:
            unit.body += unit.function(unit.entries[self.name], self.parameters, start + body + end)

    def remember(self, body: Body, template: str) -> None:
        unit, compute = self.unit, self.unit.fresh("compute")
        unit.costs[self.name] = 1
        unit.body += unit.function(compute, self.parameters, body)
        recall = self.emit(
            template, KEY=unit.tuple_of([self.name, *self.parameters]), COMPUTE=compute, READS=self.reads
        )
        unit.body += unit.function(unit.entries[self.name], self.parameters, recall)


def generate_table(unit: Unit, name: str, table: Table) -> None:
    function = _Function(unit, name, table)
    unit.origin = table["origin"]
    cell = unit.expression("run.look_up(NAME, ARGUMENTS)", NAME=name, ARGUMENTS=function.parameters)
    function.define(unit.statements("value = CELL", CELL=function.expressions.placed(cell, table["type"])))


def generate_action(unit: Unit, name: str, action: Action) -> None:
    """Its value is the list of bans. One that is certain beats a lack of input."""
    function, lack = _Function(unit, name, action), unit.fresh("lack")
    expressions, guards = function.expressions, function.guards

    def ban(forbid: Forbid, out: Body) -> None:
        inner = expressions.bans_behind(forbid["when"])

        def effect(body: Body) -> None:
            if inner:
                body += unit.statements("value += INNER", INNER=inner)
            local, _, type = forbid["offenders"] or (None, None, None)
            offender = unit.tuple_of([expressions.read(local), type]) if local else None
            body += unit.statements("value.append(Ban(FIELDS))", FIELDS=[forbid["origin"], offender, forbid["reason"]])
            body += guards.fire(forbid["origin"], offender)

        out += guards.patiently(guards.guarded("forbid", forbid, effect), lack)

    body = unit.statements("value, LACK = [], None", LACK=lack)
    for forbid in action["forbids"]:
        unit.origin, loop = forbid["origin"], Body()
        if forbid["offenders"]:
            expressions.loops([("for", *forbid["offenders"][:2])], partial(ban, forbid), loop, [])
            body += guards.patiently(loop, lack)
        else:
            ban(forbid, body)
    function.define(body + unit.statements("if LACK and not value: raise LACK", LACK=lack))


def generate_term(unit: Unit, name: str, term: Term) -> None:
    if unit.tracing and (memory := unit.board_terms.memory(name)) and memory.is_untraced:
        function, unit.origin = _Function(unit, name, term), term["origin"]
        template = "value = run.untraced(NAME, READS, ARGUMENTS)"
        function.define(unit.statements(template, NAME=name, READS=function.reads, ARGUMENTS=function.parameters))
    else:
        _Term(unit, name, term).generate()


class _Term(_Function):
    def __init__(self, unit: Unit, name: str, term: Term) -> None:
        super().__init__(unit, name, term)
        self.term, self.working = term, Identifier("working")
        self.normals: dict[int, Identifier] = {}

    def generate(self) -> None:
        body = self.defined(self.term["defines"])
        for add in self.term["adds"]:
            body += self.guards.guarded("add", add, partial(self.add, add))
        self.define(body + self.limited(), self.working)

    def computed(self, code: Code, out: Body) -> tuple[Py, Py]:
        if bare(self.term["type"]) in (INT, NUMBER):
            return self.expressions.worked(code, out)
        return self.expressions.saved(self.expressions.value(code, out), out), None

    def defined(self, defines: Sequence[Define]) -> Body:
        """Sets `value` to the winning definition, or else the default."""
        body, default = self.unit.traced("working = None"), Body()
        found = defines and self.guards.contest("define", defines, lambda each: each["overrides"], self.outcome, body)
        self.unit.origin = self.term["origin"]
        if self.term["default"]:
            value, working = self.computed(self.term["default"], default)
            default += self.emit("value = VALUE", VALUE=value)
            default += self.unit.traced("working = WORKING\nrun.trace.default(value)", WORKING=working)
        else:
            default = self.emit("undefined(NAME)", NAME=self.name)
        if not defines:
            return body + default
        template = "if FOUND: value = agreed(FOUND, NAME)\nelse: DEFAULT"
        return body + self.emit(template, FOUND=Identifier(found), NAME=self.name, DEFAULT=default)

    def outcome(self, define: Define, out: Body) -> Py:
        self.expressions.normal = partial(self.normal, define)
        value, working = self.computed(define["value"], out)
        out += self.guards.fire(define["origin"], value, working)
        return value

    def normal(self, define: Define) -> Py:
        """The value among the definitions that this one overrides."""
        unit, origin = self.unit, define["origin"]
        if origin not in self.normals:
            self.normals[origin] = unit.fresh("normal")
            body = self.defined([each for each in self.term["defines"] if each["origin"] in define["overrides"]])
            body = self.expressions.spend(1) + body + self.emit("return value")
            unit.body += unit.function(self.normals[origin], self.parameters, body)
            self.expressions.normal, unit.origin = partial(self.normal, define), origin
        return unit.expression("NORMAL(run, ARGUMENTS)", NORMAL=self.normals[origin], ARGUMENTS=self.parameters)

    def add(self, add: Effect, out: Body) -> None:
        """Adding nothing is no effect."""
        amount, working = self.computed(add["value"], out)
        fire = self.guards.fire(add["origin"], amount, working)
        out += self.emit("if AMOUNT:\n value += AMOUNT\n FIRE", AMOUNT=amount, FIRE=fire)

    def limited(self) -> Body:
        limits = [(side, limit) for side in ("least", "most") for limit in self.term[side]]
        body = self.emit("bounds, breached = (), False") if limits else []
        for side, limit in limits:
            body += self.guards.guarded(f"at {side}", limit, partial(self.bound, side, limit))
        return body + (
            self.emit("if breached: value = run.limited(bounds, value, NAME)", NAME=self.name) if limits else []
        )

    def bound(self, side: str, limit: Effect, out: Body) -> None:
        bound, _ = self.computed(limit["value"], out)
        template = (
            f"bounds += ((ORIGIN, FLOOR, BOUND),)\nif value {'<' if side == 'least' else '>'} BOUND: breached = True"
        )
        out += self.emit(template, ORIGIN=limit["origin"], FLOOR=side == "least", BOUND=bound)
