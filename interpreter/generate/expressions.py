"""Expressions. Each gives a Python expression, after adding to `out` any statements that must run first.

Comprehensions become plain loops, which run twice as fast as Python's own.
"""

import ast
from collections.abc import Callable, Sequence

from ...compiler.book import Code, is_guarded
from ...compiler.types import HEX, Type, holds_hex
from .quote import Body, Identifier, Py
from .routes import generate_search
from .unit import Unit

_ARITHMETIC = {
    "+": "A + B",
    "-": "A - B",
    "*": "A * B",
    "/": "quotient(A, B)",
    "mod": "A % B",
    "floor": "A // B",
    "ceil": "-(-A // B)",
}
_FOLDS = {  # the start, and what each element does
    "list": ("TOTAL = []", "TOTAL.append(ITEM)"),
    "sum": ("TOTAL = 0", "TOTAL += ITEM"),
    "count": ("TOTAL = 0", "TOTAL += 1"),
    "any": ("TOTAL = False", "if ITEM:\n TOTAL = True\n break"),
    "all": ("TOTAL = True", "if not ITEM:\n TOTAL = False\n break"),
}
_CONSTANT_TIME = {"present", "entry", "item", "with_field", "floor", "ceil", "abs", "count", "first", "last"}
_GROWING = [("arithmetic", operator) for operator in "+-*"]
_SMALL_FACTOR = 1000
_BOARD = "(run.board or run.open_board())"
_LOOKED_UP = {"ground": "grounds", "neighbours": "neighbours", "links": "links"}
_HAS_HEX = "A in (B if len(B) < 9 or A.__class__ is not str else run.indexes.get(id(B)) or run.index(B))"
_IN_FIELD = "A in (ITEMS if len(ITEMS := B) < 99 else run.sized(ITEMS))"
_SPEND = "run.fuel -= COST\nif run.fuel < 0: out_of_steps()"


class Expressions:
    """One Python function's worth."""

    def __init__(self, unit: Unit) -> None:
        self.unit, self.quote, self.emit = unit, unit.expression, unit.statements
        self.names: dict[str, Identifier] = {}
        self.normal: Callable[[], Py] | None = None
        self.kept: dict[int, Identifier] = {}  # where to leave the result of a call, by its identity
        self.cost = 1

    def read(self, local: str) -> Identifier:
        return self.identifier(local)

    def write(self, local: str) -> Identifier:
        return self.identifier(local)

    def identifier(self, local: str) -> Identifier:
        return self.names.setdefault(local, Identifier(f"local_{len(self.names)}"))

    def value(self, code: Code, out: Body) -> Py:
        unit, quote = self.unit, self.quote
        match code:
            case ("const", data, type):
                return self.placed(unit.constant(data, type), type) if data else unit.constant(data, type)
            case ("field", ("board", name, _, arguments), index) if (name, index) in unit.amended:
                places = [self.saved(each, out) for each in self.values(arguments, out)]
                template = f"run.amended(INDEX, PLACES) if A in {_BOARD}.amended_hexes else USUAL[INDEX]"
                return quote(template, INDEX=index, PLACES=places, A=places[0], USUAL=self.ask_board(name, places))
            case ("board", name, _, arguments):
                return self.ask_board(name, self.values(arguments, out))
            case ("search", *_):
                return generate_search(self, code, out)
            case ("local", name):
                return self.read(name)
            case ("fact" | "entry", name, *key) if unit.tracing and is_guarded(unit.book["facts"][unit.facts[name]]):
                return quote("run.secret(INDEX, KEY)", INDEX=unit.facts[name], KEY=self.values(key, out))
            case ("fact", name):
                return quote("run.facts[INDEX]", INDEX=unit.facts[name])
            case ("facts",):
                return quote("run.facts")
            case ("entry", name, key):
                return quote("run.entry(INDEX, KEY)", INDEX=unit.facts[name], KEY=self.value(key, out))
            case ("call", name, arguments):
                self.cost += unit.costs.get(name, 1)
                call = quote("CALLEE(run, ARGUMENTS)", CALLEE=unit.entries[name], ARGUMENTS=self.values(arguments, out))
                return quote("(KEPT := CALL)", KEPT=self.kept[id(code)], CALL=call) if id(code) in self.kept else call
            case ("field", record, index):
                return quote("RECORD[INDEX]", RECORD=self.value(record, out), INDEX=index)
            case ("list", items):
                return unit.tuple_of(self.parts(items, out))
            case ("not" | "negate" as operator, operand):
                return quote("not A" if operator == "not" else "-A", A=self.value(operand, out))
            case ("and" | "or" as operator, left, right):
                return self.junction(operator, left, right, out)
            case ("if", condition, then, otherwise):
                return self.conditional(condition, then, otherwise, out)
            case ("compare", "in", key, ("builtin", "keys", [mapping])) | ("builtin", "has_key", [mapping, key]):
                a, b = (self.saved(each, out) for each in self.values([key, mapping], out))
                slowly = "builtin_has_key(B, A)" if code[0] == "builtin" else "A in run.bulk(builtin_keys, B)"
                return quote(f"A in B if A.__class__ in simple_types else {slowly}", A=a, B=b)
            case ("builtin", "has_hex", [hexes, hex]):
                a, b = (self.saved(each, out) for each in self.values([hex, hexes], out))
                return quote(_HAS_HEX, A=a, B=b)
            case ("compare", operator, left, right):
                a, b = self.values([left, right], out)
                if operator == "in" and right[0] == "field":
                    return quote(_IN_FIELD, A=a, B=b, ITEMS=unit.fresh("items"))
                unbounded = operator == "in" and right[0] not in ("const", "list") and not self.is_short(right)
                return quote("A in run.sized(B)" if unbounded else f"A {operator} B", A=a, B=b)
            case ("arithmetic", operator, left, right):
                return self.arithmetic(operator, *self.values([left, right], out))
            case ("extreme", name, operands):
                return self.extreme(name, self.values(operands, out))
            case ("fold", name, element, loops):
                return self.fold(name, element, loops, out)
            case ("where", bindings, body):
                self.bind(bindings, out)
                return self.value(body, out)
            case ("stated", operand):
                name = unit.fresh("stated")
                body = self.stored(name, operand) + self.emit("NAME = NAME.__class__ is not Absent", NAME=name)
                out += self.attempt(body, self.emit("NAME = False", NAME=name))
                return name
            case ("switch", origin):
                return quote("is_on(ORIGIN)", ORIGIN=origin)
            case ("normal",) if self.normal:
                return self.normal()
            case ("within", procedure):
                return quote("NAME in run.within", NAME=procedure)
            case ("builtin", "weighed" | "without" as name, arguments):
                return quote(f"run.{name}(ARGUMENTS)", ARGUMENTS=self.values(arguments, out))
            case ("builtin", name, arguments):
                parts = self.parts(arguments, out) if name.startswith("with_") else self.values(arguments, out)
                template = "CALLEE(ARGUMENTS)" if name in _CONSTANT_TIME else "run.bulk(CALLEE, ARGUMENTS)"
                return quote(template, CALLEE=Identifier(f"builtin_{name}"), ARGUMENTS=parts)
        raise AssertionError(f"not an expression: {code}")

    def parts(self, codes: Sequence[Code], out: Body) -> list[Py]:
        """Of a record or a collection, in which a loop could otherwise grow a number without end."""
        values = zip(codes, self.values(codes, out), strict=True)
        return [self.sane(value) if code[:2] in _GROWING else value for code, value in values]

    def is_short(self, code: Code) -> bool:
        """A set of an enum's values, which costs no steps to look through."""
        if code[0] != "fact":
            return False
        shape, *parts = self.unit.book["facts"][self.unit.facts[code[1]]]["type"]
        return bool(shape == "set" and parts[0][0] == "enum")

    def ask_board(self, name: str, arguments: list[Py]) -> Py:
        if name in _LOOKED_UP:
            return self.quote(f"{_BOARD}.{_LOOKED_UP[name]}[HEX]", HEX=arguments[0])
        return self.quote(f"{'run' if name == 'hexes_within' else _BOARD}.{name}(ARGUMENTS)", ARGUMENTS=arguments)

    def bans_behind(self, condition: Code) -> Py:
        """Once a condition that ends with `not ACTION(…)` has held, that action's bans. They are the reason for it."""
        match condition:
            case ("and", _, last):
                return self.bans_behind(last)
            case ("not", ("or", _, last)):
                return self.bans_behind(("not", last))
            case ("not", ("not", ("call", name, _) as call)) if name in self.unit.book["actions"]:
                return self.kept.setdefault(id(call), self.unit.fresh("bans"))
        return ()

    def placed(self, value: Py, type: Type) -> Py:
        """A value that is written in the book, with its hexes as the map in use names them."""
        if not self.unit.book["map"] or not holds_hex(type, self.unit.book["kinds"]):
            return value
        return self.quote(
            f"{_BOARD}.named[VALUE]" if type == HEX else "run.placed(VALUE, TYPE)", VALUE=value, TYPE=type
        )

    def values(self, codes: Sequence[Code], out: Body) -> list[Py]:
        """Keeps the order of evaluation: earlier values are saved before a later one's statements run."""
        values: list[Py] = []
        for code in codes:
            first: Body = []
            value = self.value(code, first)
            if first:
                values = [self.saved(earlier, out) for earlier in values]
                out += first
            values.append(value)
        return values

    def saved(self, value: Py, out: Body) -> Py:
        """The value in a form that can be used twice."""
        if not isinstance(value, ast.AST):
            return value
        name = self.unit.fresh("saved")
        out += self.emit("NAME = VALUE", NAME=name, VALUE=value)
        return name

    def stored(self, name: Identifier, code: Code, tested: bool = False) -> Body:
        body: Body = []
        value = self.value(code, body)
        return body + self.emit("NAME = True if VALUE else False" if tested else "NAME = VALUE", NAME=name, VALUE=value)

    def arithmetic(self, operator: str, left: Py, right: Py) -> Py:
        by_constant = any(isinstance(each, int) and abs(each) <= _SMALL_FACTOR for each in (left, right))
        value = self.quote(_ARITHMETIC[operator], A=left, B=right)
        return self.sane(value) if operator == "*" and not by_constant else value

    def sane(self, number: Py) -> Py:
        """Small ints pass without a call."""
        template = "N if (N := NUMBER).__class__ is int and -999_999_999 < N < 999_999_999 else sane(N)"
        return self.quote(template, N=self.unit.fresh("number"), NUMBER=number)

    def extreme(self, name: str, operands: list[Py]) -> Py:
        """Against a constant, a comparison takes a quarter of the time of a call."""
        bounds = [each for each in operands if isinstance(each, int)]
        if len(operands) != 2 or len(bounds) != 1:
            return self.quote(f"{name}(OPERANDS)", OPERANDS=operands)
        template = f"BOUND if (N := NUMBER) {'<' if name == 'max' else '>'} BOUND else N"
        number = operands[operands[0] is bounds[0]]
        return self.quote(template, N=self.unit.fresh("number"), NUMBER=number, BOUND=bounds[0])

    def junction(self, operator: str, left: Code, right: Code, out: Body) -> Py:
        first: Body = []
        a, b = self.value(left, out), self.value(right, first)
        if not first:
            return self.quote(f"A {operator} B", A=a, B=b)
        result, test = self.unit.fresh("either"), "if" if operator == "and" else "if not"
        out += self.emit(f"RESULT = A\n{test} RESULT:\n FIRST\n RESULT = B", RESULT=result, A=a, FIRST=first, B=b)
        return result

    def conditional(self, condition: Code, then: Code, otherwise: Code, out: Body) -> Py:
        before_a: Body = []
        before_b: Body = []
        test, a, b = self.value(condition, out), self.value(then, before_a), self.value(otherwise, before_b)
        if not before_a and not before_b:
            return self.quote("A if TEST else B", A=a, TEST=test, B=b)
        result = self.unit.fresh("chosen")
        template = "if TEST:\n BEFORE_A\n RESULT = A\nelse:\n BEFORE_B\n RESULT = B"
        out += self.emit(template, TEST=test, BEFORE_A=before_a, A=a, BEFORE_B=before_b, B=b, RESULT=result)
        return result

    def bind(self, bindings: Sequence[tuple[str, Code]], out: Body) -> None:
        """A binding that lacks input is itself absent, so the input is asked for only if the binding gets used."""
        for local, code in bindings:
            name = self.write(local)
            out += self.attempt(self.stored(name, code), self.emit("NAME = Absent(lack.args[0])", NAME=name))

    def attempt(self, body: Body, if_lacking: Body) -> Body:
        depth = self.unit.fresh("depth")
        return self.unit.traced("DEPTH = run.trace.depth", DEPTH=depth) + self.emit(
            "try: BODY\nexcept Needs as lack: HANDLER",
            BODY=body,
            HANDLER=self.unit.traced("run.trace.unwind(DEPTH)", DEPTH=depth) + if_lacking,
        )

    def fold(self, name: str, element: Code, loops: Sequence[Code], out: Body) -> Py:
        total, (start, step) = self.unit.fresh("total"), _FOLDS[name]

        def each(body: Body) -> None:
            item = None if name == "count" else self.value(element, body)
            body += self.emit(step, TOTAL=total, ITEM=item)

        stop = {"any": "if TOTAL: break", "all": "if not TOTAL: break"}.get(name)
        out += self.emit(start, TOTAL=total)
        self.loops(loops, each, out, self.emit(stop, TOTAL=total) if stop else [])
        return self.quote("collected(TOTAL)", TOTAL=total) if name == "list" else total

    def loops(
        self, loops: Sequence[Code], each: Callable[[Body], None], out: Body, stop: Body, nested: bool = False
    ) -> None:
        """`stop` carries a `break` from an inner loop to the one around it."""
        body: Body = []
        match loops:
            case []:
                each(out)
            case [("if", condition), *rest]:
                test = self.value(condition, out)
                self.loops(rest, each, body, stop, nested)
                out += self.emit("if TEST: BODY", TEST=test, BODY=body)
            case [("for", local, source), *rest]:
                items, name = self.saved(self.value(source, out), out), self.write(local)
                outer, self.cost = self.cost, 1
                self.loops(rest, each, body, stop, nested=True)
                weight, self.cost = 1 + self.cost // 10, outer
                out += self.spend(self.quote("len(ITEMS) * N" if weight > 1 else "len(ITEMS)", ITEMS=items, N=weight))
                out += self.emit("for NAME in ITEMS: BODY", NAME=name, ITEMS=items, BODY=body) + (
                    stop if nested else []
                )

    def spend(self, cost: Py) -> Body:
        return self.emit(_SPEND, COST=cost)

    def worked(self, code: Code, out: Body) -> tuple[Py, Py]:
        """A number, and for the trace its working: a number, or an operator and the workings of its operands."""
        unit = self.unit
        match code if unit.tracing else None:
            case ("arithmetic", operator, left, right):
                (a, working_a), (b, working_b) = self.worked(left, out), self.worked(right, out)
                return self.saved(self.arithmetic(operator, a, b), out), unit.tuple_of([operator, working_a, working_b])
            case ("extreme", name, operands):
                values, workings = zip(*(self.worked(operand, out) for operand in operands), strict=True)
                extreme = self.quote(f"{name}(OPERANDS)", OPERANDS=list(values))
                return self.saved(extreme, out), unit.tuple_of([name, *workings])
            case ("where", bindings, body):
                self.bind(bindings, out)
                return self.worked(body, out)
            case ("if", condition, *branches):
                test, value, working = self.value(condition, out), unit.fresh("chosen"), unit.fresh("working")
                bodies: list[Body] = [[], []]
                for branch, body in zip(branches, bodies, strict=True):
                    a, b = self.worked(branch, body)
                    body += self.emit("VALUE, WORKING = A, B", VALUE=value, WORKING=working, A=a, B=b)
                out += self.emit("if TEST: A\nelse: B", TEST=test, A=bodies[0], B=bodies[1])
                return value, working
            case ("fold", "sum", element, loops):
                total, terms = unit.fresh("total"), unit.fresh("terms")

                def each(body: Body) -> None:
                    a, b = self.worked(element, body)
                    body += self.emit("TOTAL += A\nTERMS.append(B)", TOTAL=total, TERMS=terms, A=a, B=b)

                out += self.emit("TOTAL, TERMS = 0, []", TOTAL=total, TERMS=terms)
                self.loops(loops, each, out, [])
                return total, self.quote("('+', *TERMS)", TERMS=terms)
        plain = self.saved(self.value(code, out), out)
        return plain, plain
