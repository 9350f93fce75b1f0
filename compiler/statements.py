"""Type-checks the statements of a procedure.

A block gives its code and the scope after it, or None for a scope if control never leaves by its end. A local is
in reach only where every path has set it.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..grammar import limits
from ..grammar import nodes as n
from .book import Code
from .growth import changed
from .guards import Guards
from .symbols import Signature
from .typed import FAILED, Scope, Typed, builtin
from .types import ANY, COLLECTIONS, INT, NOTHING, TEXT, Type, bare, describe, fits, join, required

Flow = tuple[list[Code], Scope | None]


def merge(scopes: Sequence[Scope | None]) -> Scope | None:
    """The locals that every path which arrives has set, to values of one type."""
    arriving = [scope for scope in scopes if scope is not None]
    if not arriving:
        return None
    merged = arriving[0]
    for scope in arriving[1:]:
        types = {name: join(local.type, scope[name].type) for name, local in merged.items() if name in scope}
        merged = {
            name: Typed(scope[name].code, type)
            for name, type in types.items()
            if type and fits(merged[name].type, type) and fits(scope[name].type, type)
        }
    return merged


class Statements:
    def __init__(self, signature: Signature, guards: Guards) -> None:
        self.signature, self.guards = signature, guards
        self.checker, self.symbols, self.report = guards.checker, guards.symbols, guards.report
        self.breaks: list[Scope] | None = None  # of the innermost loop
        self.may_return = True

    def block(self, nodes: Sequence[n.Node], scope: Scope) -> Flow:
        code: list[Code] = []
        after: Scope | None = scope
        for node in nodes:
            if after is None:
                self.report.add("unreachable", "Nothing can reach this statement.", node.place, severity="warning")
            more, scope_after = self.statement(node, scope)
            if after is not None:
                code += more
                after = scope_after
            scope = scope if scope_after is None else scope_after
        return code, after

    def body(self, node: n.Node, nodes: Sequence[n.Node], scope: Scope) -> Flow:
        if not nodes:
            self.report.add("empty-block", "Indented statements must follow this line.", node.place)
        return self.block(nodes, scope)

    def statement(self, node: n.Node, scope: Scope) -> Flow:
        origin = self.report.origin(node.place)
        match node:
            case n.Let():
                return self.let(node, origin, scope)
            case n.Set():
                return self.assignment(node, origin, scope), scope
            case n.Do():
                return self.run(node, None, scope), scope
            case n.Return():
                return self.finish(node, origin, scope), None
            case n.Roll():
                return self.roll(node, origin, scope)
            case n.Draw():
                return self.draw(node, origin, scope)
            case n.Choose():
                return self.choice(node, origin, scope)
            case n.Require():
                return [self.requirement(node, origin, scope)], scope
            case n.Reveal():
                return self.effect(self.revelation(node, origin, scope)), scope
            case n.Openly():
                self.symbols.secrets.procedures.add(self.signature.node.name.text)
                body, after = self.body(node, node.body, scope)
                return [("openly", origin, body)], after
            case n.If():
                condition = self.checker.condition(node.condition, scope)
                then, after_then = self.body(node, node.then, scope)
                otherwise, after_otherwise = (
                    ([], scope) if node.otherwise is None else self.body(node, node.otherwise, scope)
                )
                return [("if", origin, condition, then, otherwise)], merge([after_then, after_otherwise])
            case n.Repeat():
                body, breaks = self.loop(node, node.body, scope)
                return [("repeat", origin, body)], merge(breaks)
            case n.ForEach():
                return self.for_each(node, origin, scope), scope
            case n.Break():
                if self.breaks is None:
                    self.report.add("misplaced", "`break` belongs in a loop of the same rule.", node.place)
                else:
                    self.breaks.append(scope)
                return [("break", origin)], None
            case n.End():
                expiring = self.symbols.expiring[node.period.text] if self.symbols.is_period(node.period) else []
                return self.effect(("end", origin, node.period.text, expiring)), scope
        assert isinstance(node, n.Step)
        return self.step(node, scope)

    def let(self, node: n.Let, origin: int, scope: Scope) -> Flow:
        declared = bare(self.symbols.type(node.type)) if node.type else ANY
        code, value = self.value(node.value, declared, scope)
        if not node.type and ANY in value.type[1:]:
            self.report.add("type-mismatch", f"Say what this holds: `let {node.name.text}: TYPE = …`.", node.place)
        type = declared if node.type else value.type
        return [*code, ("let", origin, node.name.text, value.code)], self.declare(node.name, type, scope)

    def roll(self, node: n.Roll, origin: int, scope: Scope) -> Flow:
        if not 2 <= node.sides <= limits.DIE_SIDES:
            self.report.add("bad-dice", f"A die has from 2 to {limits.DIE_SIDES} sides.", node.place)
        if isinstance(node.count, n.Number) and not 1 <= node.count.value <= limits.DICE_IN_A_ROLL:
            self.report.add("bad-dice", f"A roll has from 1 to {limits.DICE_IN_A_ROLL} dice.", node.place)
        count = self.checker.check(node.count, INT, scope)
        code = ("roll", origin, node.name.text, count, node.sides, self.actor(node.by, scope))
        return self.effect(code), self.declare(node.name, INT, scope)

    def draw(self, node: n.Draw, origin: int, scope: Scope) -> Flow:
        count, pool = self.checker.check(node.count, INT, scope), self.checker.items(node.pool, scope)
        drawn: Type = ("bag", pool.type[1])
        code = ("draw", origin, node.name.text, count, builtin("as_bag", pool.code), drawn, self.actor(node.by, scope))
        return self.effect(code), self.declare(node.name, drawn, scope)

    def step(self, node: n.Step, scope: Scope) -> Flow:
        origin = self.report.origin(node.place)
        may_be_empty = node.manual or node.title  # a place for other rules to fill
        body, after = self.block(node.body, scope) if may_be_empty else self.body(node, node.body, scope)
        step = ("step", origin, node.name.text, node.title, node.manual, body)
        return self.effect(step) if node.manual else [step], after

    def effect(self, code: Code, changed: str | None = None, key: Code | None = None) -> list[Code]:
        """A statement that does something. Hooks add their bookkeeping here."""
        return [code]

    def declare(self, word: n.Word, type: Type, scope: Scope) -> Scope:
        if word.text in scope:
            self.report.add(
                "duplicate-name", f"`{word.text}` is already a local here. Change it with `set`.", word.place
            )
        return scope | {word.text: Typed(("local", word.text), type)}

    def value(self, node: n.Expression, wanted: Type, scope: Scope) -> tuple[list[Code], Typed]:
        """The statements that must run first, and the value."""
        if isinstance(node, n.Do):
            local = self.checker.fresh("done")
            callee = self.symbols.signatures.get(node.name.text)
            code, value = self.run(node, local, scope), Typed(("local", local), bare(callee.type)) if callee else FAILED
            if value.type == NOTHING:
                value = self.checker.fail("type-mismatch", f"`{node.name.text}` gives no result.", node.place)
        else:
            code, value = [], self.checker.infer(node, scope, wanted)
        return code, Typed(self.checker.convert(value, wanted, node.place), value.type)

    def run(self, node: n.Do, local: str | None, scope: Scope) -> list[Code]:
        if not self.symbols.target(node.name, "procedure"):
            return []
        return self.effect(
            ("do", self.report.origin(node.place), local, node.name.text, self.checker.call_arguments(node, scope))
        )

    def finish(self, node: n.Return, origin: int, scope: Scope) -> list[Code]:
        type = bare(self.signature.type)
        if not self.may_return:
            self.report.add("misplaced", "The procedure has already returned. Write `set result = …`.", node.place)
        elif bool(node.value) == (type == NOTHING):
            gives = "no result" if node.value else describe(type)
            self.report.add("type-mismatch", f"`{self.signature.node.name.text}` gives {gives}.", node.place)
        code, value = self.value(node.value, type, scope) if node.value and type != NOTHING else ([], FAILED)
        return code + self.effect(("return", origin, value.code))

    def assignment(self, node: n.Set, origin: int, scope: Scope) -> list[Code]:
        path, root = [], node.target
        while isinstance(root, n.Field | n.Index):
            path.append(root)
            root = root.record if isinstance(root, n.Field) else root.collection
        if not isinstance(root, n.Name) or (root.text not in scope and root.text not in self.symbols.facts):
            word = root.text if isinstance(root, n.Name) else ""
            self.report.unknown(
                "unknown-name", "Only a local or a fact can be set.", word, root.place, [*scope, *self.symbols.facts]
            )
            return []
        code, (value, _) = self.value(node.value, self.checker.infer(node.target, scope).type, scope)
        fact = None if root.text in scope else self.symbols.facts[root.text]
        key = None
        if fact and fact["keyed"] and path and isinstance(entry := path[-1], n.Index):
            key = self.checker.check(entry.key, fact["type"][1], scope)
            path.pop()
        for part in path:
            value = self.replaced(part, value, scope)
        return code + self.effect(
            ("set", origin, root.text, key, value)
            if fact
            else ("assign", origin, root.text, value, scope[root.text].type),
            root.text,
            key,
        )

    def replaced(self, part: n.Field | n.Index, value: Code, scope: Scope) -> Code:
        """What holds `part`, with `value` in its place."""
        whole = self.checker.present(part.record if isinstance(part, n.Field) else part.collection, scope)
        if isinstance(part, n.Field):
            index = self.checker.field_of(whole.type, part.name)[0]
            code = builtin("with_field", whole.code, ("const", index, INT), value)
        elif whole.type[0] == "map":
            code = builtin("with_entry", whole.code, self.checker.check(part.key, whole.type[1], scope), value)
        else:
            items = builtin("with_item", whole.code, self.checker.check(part.key, INT, scope), value)
            wanted = whole.type if whole.type[0] in COLLECTIONS else ANY
            code = self.checker.convert(Typed(items, ("list", ANY)), wanted, part.place)
        return changed(Typed(code, whole.type), self.symbols.kinds)

    def actor(self, node: n.Actor | None, scope: Scope) -> tuple[Code, Type, bool] | None:
        return (*self.side(node.side, scope, node.secretly), node.secretly) if node else None

    def side(self, node: n.Expression, scope: Scope, holds_secrets: bool) -> Typed:
        """Any value, or just a word."""
        is_word = isinstance(node, n.Name) and node.text not in scope and not self.checker.is_declared(node.text)
        if isinstance(node, n.Name) and is_word and len(self.symbols.enums_with.get(node.text, [])) != 1:
            side = Typed(("const", node.text, TEXT), TEXT)
        else:
            side = self.checker.present(node, scope)
        if holds_secrets:
            secrets = self.symbols.secrets
            secrets.procedures.add(self.signature.node.name.text)
            secrets.add_sides(side.type, self.symbols.kinds)
            if side.code[0] == "const" and side.type == TEXT:
                secrets.sides.add(side.code[1])
            elif side.type[0] not in ("enum", "any"):
                self.checker.fail(
                    "type-mismatch", f"A side is a value of a kind, not {describe(side.type)}.", node.place
                )
        return side

    def revelation(self, node: n.Reveal, origin: int, scope: Scope) -> Code:
        name, secrets = node.name.text, self.symbols.secrets
        secrets.procedures.add(self.signature.node.name.text)
        value = self.checker.infer(node.value or n.Name(node.name.place, name), scope)
        secrets.reveals.setdefault(name, []).append(value.type)
        return ("reveal", origin, name, *value, (*self.side(node.to, scope, True),) if node.to else None)

    def choice(self, node: n.Choose, origin: int, scope: Scope) -> Flow:
        checker, written = self.checker, node.type
        low = high = among = None
        if isinstance(written, n.NamedType) and written.name.text == "int":
            low, high = (bound and checker.check(bound, INT, scope) for bound in (written.low, written.high))
            written = replace(written, low=None, high=None)
        type = self.symbols.type(written)
        plain = bare(type)
        if node.among:
            item = required(plain)[1] if required(plain)[0] in COLLECTIONS else required(plain)
            among = checker.convert(checker.items(node.among, scope, item), ("list", item), node.among.place)
        default = node.default and checker.check(node.default, type, scope)
        details: dict[str, object] = {
            "type": type,
            "low": low,
            "high": high,
            "among": among,
            "by": self.actor(node.by, scope),
        }
        details |= {
            "prompt": node.prompt,
            "default": default,
            "policy": node.default and self.report.wording(node.default.place),
        }
        scope = self.declare(node.name, plain, scope)
        conditions, _ = self.block(node.conditions, scope)
        return self.effect(("choose", origin, node.name.text, details, conditions)), scope

    def requirement(self, node: n.Require, origin: int, scope: Scope) -> Code:
        match self.checker.condition(node.condition, scope):
            case ("not", ("call", name, _) as bans) if self.symbols.signatures[name].form == "action":
                return ("permit", origin, bans)
            case condition:
                return ("require", origin, condition, node.reason)

    def loop(self, node: n.Node, body: n.Steps, scope: Scope) -> tuple[list[Code], list[Scope]]:
        outer, breaks = self.breaks, list[Scope]()
        self.breaks = breaks
        code, _ = self.body(node, body, scope)
        self.breaks = outer
        return code, breaks

    def for_each(self, node: n.ForEach, origin: int, scope: Scope) -> list[Code]:
        """A `repeat` over the items that are left, which are all that a paused state need hold."""
        source, name = self.checker.items(node.source, scope), self.checker.fresh("left")
        left: Code = ("local", name)
        body, _ = self.loop(node, node.body, self.declare(node.name, source.type[1], scope))
        advance: list[Code] = [
            ("if", origin, left, [], [("break", origin)]),
            ("let", origin, node.name.text, builtin("first", left)),
            ("let", origin, name, builtin("drop", left, ("const", 1, INT))),
        ]
        return [("let", origin, name, source.code), ("repeat", origin, advance + body)]
