"""Type-checks an expression and resolves its names, giving the Book's code for it."""

from collections.abc import Sequence
from itertools import count

from ..grammar import nodes as n
from ..grammar.diagnostics import Place, listing
from .book import Code, Slot
from .functions import FUNCTIONS, call_function
from .geography import ground_of, search
from .growth import made
from .operators import binary
from .symbols import Symbols
from .typed import FAILED, NONE, TRUE, Inferred, Scope, Typed, builtin
from .types import ANY, BOOL, COLLECTIONS, HEX, INT, NUMBER, TEXT, Type, bare, describe, fits, join, required

_CONSTANTS = {"true": Typed(TRUE, BOOL), "false": Typed(("const", False, BOOL), BOOL), "none": NONE}


class Expressions:
    """`hint` is the type that the context would like. It picks enum values and types `[]`, but is not enforced."""

    def __init__(self, symbols: Symbols, caller: str | None) -> None:
        self.symbols, self.report, self.caller = symbols, symbols.report, caller
        self._serials = count(1)

    def fresh(self, name: str) -> str:
        return f"{name}#{next(self._serials)}"

    def check(self, node: n.Expression, wanted: Type, scope: Scope) -> Code:
        wanted = bare(wanted)
        return self.convert(self.infer(node, scope, wanted), wanted, node.place)

    def condition(self, node: n.Expression | None, scope: Scope) -> Code:
        return self.check(node, BOOL, scope) if node else TRUE

    def convert(self, value: Typed, wanted: Type, place: Place) -> Code:
        code, type = value
        if fits(type, wanted):
            return code
        if type[0] == "optional" and type[1] != ANY and wanted[0] != "optional":
            return self.convert(Typed(builtin("present", code), type[1]), wanted, place)
        shape, *item = required(wanted)
        if type[0] in COLLECTIONS and shape in COLLECTIONS and fits(type[1], item[0]):
            return builtin(f"as_{shape}", code)
        if type[0] in COLLECTIONS and shape in COLLECTIONS and type[1][0] in COLLECTIONS and item[0][0] in COLLECTIONS:
            local = self.fresh("item")
            inner = self.convert(Typed(("local", local), type[1]), item[0], place)
            return self.convert(
                Typed(("fold", "list", inner, [("for", local, code)]), ("list", item[0])), wanted, place
            )
        return self.fail("type-mismatch", f"Expected {describe(wanted)}, but this is {describe(type)}.", place).code

    def fail(self, name: str, message: str, place: Place) -> Typed:
        self.report.add(name, message, place)
        return FAILED

    def untyped(self, place: Place) -> Typed:
        """For a use of a value of no known type, which is usually the wake of an error that is already reported."""
        if self.report.failed or self.report.lost_words:
            return FAILED
        return self.fail("type-mismatch", "The type of this cannot be told. Declare it with a term or a `let`.", place)

    def present(self, node: n.Expression, scope: Scope, hint: Type = ANY) -> Typed:
        """A value that is about to be used, so that an optional one must be there."""
        code, type = self.infer(node, scope, hint)
        return Typed(builtin("present", code), type[1]) if type[0] == "optional" else Typed(code, type)

    def number(self, node: n.Expression, scope: Scope) -> Typed:
        value = self.present(node, scope)
        return Typed(self.convert(value, NUMBER, node.place), value.type if fits(value.type, NUMBER) else ANY)

    def items(self, node: n.Expression, scope: Scope, hint: Type = ANY) -> Typed:
        """A collection, or a map's keys."""
        code, type = self.present(node, scope, ("list", hint))
        if type[0] == "map":
            return Typed(builtin("keys", code), ("set", type[1]))
        if type[0] not in COLLECTIONS and type != ANY:
            self.fail("type-mismatch", f"Expected a list, set, bag or map, but this is {describe(type)}.", node.place)
        return Typed(code, type if type[0] in COLLECTIONS else ("list", ANY))

    def infer(self, node: n.Expression, scope: Scope, hint: Type = ANY) -> Typed:
        value = made(node, self.by_form(node, scope, hint), self.symbols.kinds)
        self.symbols.inferred[node] = Inferred(value, scope, hint)
        return value

    def by_form(self, node: n.Expression, scope: Scope, hint: Type) -> Typed:
        match node:
            case n.Number(value=value):
                return Typed(("const", value, INT), INT) if isinstance(value, int) else self.constant(node, NUMBER)
            case n.String():
                spelt = required(hint)[0] in ("enum", "record", "hex")
                return self.constant(node, required(hint) if spelt else TEXT)
            case n.Name():
                return self.name(node, scope, hint)
            case n.Call():
                return self.call(node, scope, hint)
            case n.Field():
                return self.field(node, scope)
            case n.Index():
                return self.index(node, scope)
            case n.Update():
                return self.update(node, scope, hint)
            case n.Unary(operator="not"):
                return Typed(("not", self.check(node.operand, BOOL, scope)), BOOL)
            case n.Unary(operand=n.Number(value=int(value))):
                return Typed(("const", -value if node.operator == "-" else value, INT), INT)
            case n.Unary():
                code, type = self.number(node.operand, scope)
                return Typed(("negate", code) if node.operator == "-" else code, type)
            case n.Binary():
                return binary(self, node, scope, hint)
            case n.Conditional():
                condition = self.check(node.condition, BOOL, scope)
                (then, otherwise), type = self.alike([node.then, node.otherwise], scope, hint)
                return Typed(("if", condition, then, otherwise), type)
            case n.Within():
                self.symbols.target(node.procedure, "procedure")
                return Typed(("within", node.procedure.text), BOOL)
            case n.Where():
                return self.where(node, scope, hint)
            case n.Search():
                return search(self, node, scope, hint)
            case n.ListOf():
                codes, type = self.alike(node.items, scope, _part(hint, 1, COLLECTIONS))
                return Typed(("list", codes), ("list", type))
            case n.MapOf():
                keys, key_type = self.alike([key for key, _ in node.pairs], scope, _part(hint, 1, ("map",)))
                values, value_type = self.alike([value for _, value in node.pairs], scope, _part(hint, 2, ("map",)))
                pairs = [("list", list(pair)) for pair in zip(keys, values, strict=True)]
                return Typed(builtin("as_map", ("list", pairs)), ("map", key_type, value_type))
            case n.Comprehension():
                return self.comprehension(node, scope, hint)
        return self.fail("misplaced", "A `name: value` argument cannot stand here.", node.place)

    def constant(self, node: n.Expression, type: Type) -> Typed:
        return Typed(("const", self.symbols.constant(node, type), type), type)

    def alike(self, nodes: Sequence[n.Expression], scope: Scope, hint: Type = ANY) -> tuple[list[Code], Type]:
        """Values that must share a type. Those that take their meaning from context go last."""
        values: dict[int, Typed] = {}
        shared = ANY
        for index in sorted(range(len(nodes)), key=lambda index: self.leaning(nodes[index], scope)):
            value = values[index] = self.infer(nodes[index], scope, shared if hint == ANY else hint)
            shared = join(shared, value.type) or shared
        if hint[0] in COLLECTIONS and shared[0] in COLLECTIONS and fits(shared[1], hint[1]):
            shared = hint[0], join(shared[1], hint[1])
        return [self.convert(values[index], shared, node.place) for index, node in enumerate(nodes)], shared

    def leaning(self, node: n.Expression, scope: Scope) -> int:
        """How much an expression depends on its context for a type."""
        match node:
            case n.Name(text=name) if name in self.symbols.enums_with or name == "none":
                declared = name in scope or name in self.symbols.facts or name in self.symbols.signatures
                return 1 if declared else 2
            case n.Name(text=name) if not (name in scope or self.is_declared(name)):
                return 2
            case n.String() | n.MapOf():
                return 2
            case n.ListOf():
                return max((self.leaning(item, scope) for item in node.items), default=2)
        return 0

    def is_declared(self, name: str) -> bool:
        symbols = self.symbols
        return name in symbols.facts or name in symbols.signatures or name in symbols.kinds or name in _CONSTANTS

    def names(self) -> set[str]:
        return {*self.symbols.facts, *self.symbols.signatures, *self.symbols.kinds, *_CONSTANTS}

    def name(self, node: n.Name, scope: Scope, hint: Type) -> Typed:
        name, symbols = node.text, self.symbols
        enums = symbols.enums_with.get(name, [])
        wanted = required(hint)
        if wanted[0] == "enum" and wanted[1] in enums:
            return self.constant(node, wanted)
        if name in scope:
            return scope[name]
        if name in symbols.facts:
            return Typed(("fact", name), bare(symbols.facts[name]["type"]))
        if name in symbols.signatures:
            return self.bare_callable(node, scope)
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        if name in symbols.kinds and symbols.kinds[name]["values"]:
            every: Type = ("set", ("enum", name))
            return Typed(("const", [value["name"] for value in symbols.kinds[name]["values"]], every), every)
        if len(enums) == 1:
            return self.constant(node, ("enum", enums[0]))
        if enums and wanted[0] != "enum":
            message = f"`{name}` is a value of {listing(enums, 'and')}. Write `{enums[0]}.{name}` to say which."
            return self.fail("ambiguous-name", message, node.place)
        if wanted[0] == "enum":
            valid = [value["name"] for value in symbols.kinds[wanted[1]]["values"]]
            message = f"`{name}` is not a value of {wanted[1]}, nor any other name in reach."
        else:
            valid, message = [*self.names(), *symbols.enums_with], f"Nothing in reach is named `{name}`."
        self.report.unknown("unknown-name", message, name, node.place, [*valid, *scope])
        return FAILED

    def bare_callable(self, node: n.Name, scope: Scope) -> Typed:
        return self.call(n.Call(node.place, n.Word(node.place, node.text), ()), scope, ANY)

    def call(self, node: n.Call, scope: Scope, hint: Type) -> Typed:
        name = node.name.text
        if signature := self.symbols.signatures.get(name):
            if signature.form == "procedure":
                message = f"`{name}` is a procedure. Only another procedure can run it, with `do {name}(…)`."
                return self.fail("wrong-target", message, node.place)
            code = ("call", name, self.call_arguments(node, scope))
            return Typed(("not", code) if signature.form == "action" else code, bare(signature.type))
        if name in self.symbols.kinds and self.symbols.kinds[name]["fields"]:
            return Typed(("list", self.arguments(node, self.symbols.kinds[name]["fields"], scope)), ("record", name))
        if name in FUNCTIONS:
            return call_function(self, node, scope, hint)
        valid = [*self.symbols.signatures, *self.symbols.kinds, *FUNCTIONS]
        self.report.unknown("unknown-name", f"There is no term, action or table `{name}`.", name, node.place, valid)
        return FAILED

    def call_arguments(self, node: n.Call | n.Do, scope: Scope) -> list[Code]:
        self.symbols.calls.setdefault((self.caller, node.name.text, self.report.owner), node.place)
        return self.arguments(node, self.symbols.signatures[node.name.text].parameters, scope)

    def arguments(self, node: n.Call | n.Do, slots: list[Slot], scope: Scope) -> list[Code]:
        name, names = node.name.text, [slot["name"] for slot in slots]
        given: dict[str, n.Expression] = {}
        misnamed = False
        for position, argument in enumerate(node.arguments):
            if not isinstance(argument, n.Named):
                if position >= len(names):
                    self.fail(
                        "wrong-arguments",
                        f"`{name}` takes only {listing(names, 'and') or 'no arguments'}.",
                        argument.place,
                    )
                    break
                argument = n.Named(argument.place, n.Word(argument.place, names[position]), argument)
            key = argument.name.text
            if key not in names:
                misnamed = True
                self.report.unknown("wrong-arguments", f"`{name}` takes no `{key}`.", key, argument.place, names)
            elif given.setdefault(key, argument.value) is not argument.value:
                self.fail("wrong-arguments", f"`{key}` is given twice.", argument.place)
        lacking = [slot["name"] for slot in slots if slot["name"] not in given and "default" not in slot]
        if lacking and not misnamed and not self.report.lost_words.intersection(lacking):
            self.fail("wrong-arguments", f"`{name}` needs {listing(lacking, 'and')}.", node.place)
        return [
            self.check(given[slot["name"]], slot["type"], scope)
            if slot["name"] in given
            else ("const", slot.get("default"), slot["type"])
            for slot in slots
        ]

    def field_of(self, type: Type, word: n.Word) -> tuple[int, Type]:
        fields = self.symbols.kinds[type[1]]["fields"] if type[0] == "record" else []
        names = [field["name"] for field in fields]
        if word.text in names:
            return names.index(word.text), bare(fields[names.index(word.text)]["type"])
        if type != ANY:
            self.report.unknown(
                "unknown-field", f"{describe(type)} has no field `{word.text}`.", word.text, word.place, names
            )
        self.untyped(word.place)
        return 0, ANY

    def field(self, node: n.Field, scope: Scope) -> Typed:
        if (
            isinstance(node.record, n.Name)
            and node.record.text in self.symbols.kinds
            and self.symbols.kinds[node.record.text]["values"]
        ):
            return self.constant(n.Name(node.name.place, node.name.text), ("enum", node.record.text))
        record = self.present(node.record, scope)
        if record.type == HEX:
            record = ground_of(self, record.code, node.place)
        index, type = self.field_of(record.type, node.name)
        return Typed(("field", record.code, index), type)

    def index(self, node: n.Index, scope: Scope) -> Typed:
        code, type = self.present(node.collection, scope)
        if type[0] == "map":
            key = self.check(node.key, type[1], scope)
            keyed = code[0] == "fact" and self.symbols.facts[code[1]]["keyed"]
            return Typed(("entry", code[1], key) if keyed else builtin("entry", code, key), type[2])
        if type[0] in COLLECTIONS:
            return Typed(builtin("item", code, self.check(node.key, INT, scope)), type[1])
        return (
            self.untyped(node.place)
            if type == ANY
            else self.fail("type-mismatch", f"{describe(type)} cannot be indexed.", node.place)
        )

    def update(self, node: n.Update, scope: Scope, hint: Type) -> Typed:
        code, type = self.present(node.record, scope, hint)
        for change in node.fields:
            index, field_type = self.field_of(type, change.name)
            code = builtin("with_field", code, ("const", index, INT), self.check(change.value, field_type, scope))
        return Typed(code, type)

    def where(self, node: n.Where, scope: Scope, hint: Type) -> Typed:
        bindings = []
        for binding in node.bindings:
            local, value = self.fresh(binding.name.text), self.infer(binding.value, scope)
            bindings.append((local, value.code))
            scope = scope | {binding.name.text: Typed(("local", local), value.type)}
        body = self.infer(node.body, scope, hint)
        return Typed(("where", bindings, body.code), body.type)

    def bind(self, generator: n.Generator, scope: Scope) -> tuple[str, Typed, Scope]:
        """The loop's local, what it runs over, and the scope inside it."""
        local, source = self.fresh(generator.name.text), self.items(generator.source, scope)
        return local, source, scope | {generator.name.text: Typed(("local", local), source.type[1])}

    def comprehension(self, node: n.Comprehension, scope: Scope, hint: Type) -> Typed:
        loops: list[Code] = []
        for loop in node.loops:
            if isinstance(loop, n.Generator):
                local, source, scope = self.bind(loop, scope)
                loops.append(("for", local, source.code))
            else:
                loops.append(("if", self.check(loop, BOOL, scope)))
        if node.key:
            key = self.infer(node.key, scope, _part(hint, 1, ("map",)))
            value = self.element(node.element, scope, _part(hint, 2, ("map",)))
            pairs = ("fold", "list", ("list", [key.code, value.code]), loops)
            return Typed(builtin("as_map", pairs), ("map", key.type, value.type))
        element = self.element(node.element, scope, _part(hint, 1, COLLECTIONS))
        if not node.ordering:
            return Typed(("fold", "list", element.code, loops), ("list", element.type))
        keys = ("list", [self.comparable(key, scope).code for key in node.ordering])
        return Typed(
            builtin("ordered", ("fold", "list", ("list", [keys, element.code]), loops)), ("list", element.type)
        )

    def element(self, node: n.Expression, scope: Scope, hint: Type) -> Typed:
        (code,), type = self.alike([node], scope, hint)
        return Typed(code, type)

    def comparable(self, node: n.Expression, scope: Scope) -> Typed:
        value = self.present(node, scope)
        self.require_order(value.type, node.place)
        return value

    def require_order(self, type: Type, place: Place) -> None:
        if type[0] not in ("int", "number", "enum", "bool", "text", "hex", "any"):
            self.fail("type-mismatch", f"{describe(type)} has no order.", place)


def _part(type: Type, position: int, shapes: tuple[str, ...]) -> Type:
    type = required(type)
    return tuple(type[position]) if type[0] in shapes else ANY
