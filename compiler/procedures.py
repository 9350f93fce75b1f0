"""Weaves other rules' patches into a procedure: `before`, `after`, `instead of`, `skip` and `move`."""

from collections.abc import Callable as Function
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from ..grammar import nodes as n
from .book import Callable, Code, Procedure
from .edition import Owner
from .guards import Contender, Guards, by_rule
from .layers import report_clash
from .statements import Flow, Statements, merge
from .symbols import Signature
from .typed import TRUE, Scope, Typed, parameter_scope
from .types import ANY, NOTHING, bare, describe

Patches = list[tuple[Owner, n.Patch | n.Move, n.Point]]


@dataclass(frozen=True)
class _Hook:
    """The hook being compiled."""

    origin: int
    host: Scope
    claims: str | None  # a local that records what the hooks at this point have set, if any two are unordered
    follows: list[int]


@n.node
class _Decide(n.Node):
    """Decides a `move`, ahead of both of the places where its step may run."""

    owner: Owner
    move: n.Move
    local: str


@n.node
class _Placed(n.Node):
    step: n.Node
    local: str
    moved: bool


def compile_procedure(head: Callable, signature: Signature, patches: Patches, guards: Guards) -> Procedure:
    node = signature.node
    assert isinstance(node, n.Procedure)
    weaver = _Weaver(signature, guards, patches)
    report, type = guards.report, bare(signature.type)
    scope = parameter_scope(signature.parameters)
    report.owner = signature.owner
    before = weaver.hooks("before", None, scope)
    body, end = weaver.replaceable(None, scope, lambda: weaver.body(node, node.body, scope))
    if end is not None and type not in (NOTHING, ANY) and node.body:
        report.add("missing-return", f"`{node.name.text}` can end without returning {describe(type)}.", node.place)
    if "result" in scope:
        report.add("duplicate-name", "A procedure keeps the name `result` for what it returns.", node.place)
    weaver.may_return = False
    after = weaver.hooks(
        "after", None, scope if type == NOTHING else scope | {"result": Typed(("local", "result"), type)}
    )
    weaver.report_strays()
    return Procedure(**head, body=before + body, after=after)


class _Weaver(Statements):
    def __init__(self, signature: Signature, guards: Guards, patches: Patches) -> None:
        super().__init__(signature, guards)
        self.patches = sorted(patches, key=by_rule)
        self.steps: dict[tuple[str, Owner], n.Step] = {}
        self.open_steps: list[str] = []
        self.moved: set[n.Move] = set()
        self.hook: _Hook | None = None

    def aimed(self, step: str | None, *verbs: str) -> list[Contender]:
        return [
            Contender(owner, patch, patch.outranks)
            for owner, patch, point in self.patches
            if isinstance(patch, n.Patch) and patch.verb in verbs and (point.step and point.step.text) == step
        ]

    def step(self, node: n.Step, scope: Scope) -> Flow:
        name = node.name.text
        first = self.steps.setdefault((name, self.report.owner), node)
        if first is not node or name in self.open_steps:
            self.report.add(
                "duplicate-name",
                f"There is already a step `{name}` here.",
                node.name.place,
                related=[first.place] * (first is not node),
            )
            return super().step(node, scope)
        self.open_steps.append(name)
        before = self.hooks("before", name, scope)
        code, end = self.replaceable(name, scope, lambda: Statements.step(self, node, scope))
        after = self.hooks("after", name, scope if end is None else end)
        self.open_steps.pop()
        if end is None:
            self.report_unreached(name)
        return before + code + ([] if end is None else after), end

    def report_unreached(self, step: str) -> None:
        host = self.report.owner
        for self.report.owner, patch, _ in self.aimed(step, "after"):
            message = f"The step `{step}` always ends in `return` or `break`, so nothing runs after it."
            self.report.add("unreachable", message, patch.place, severity="warning")
        self.report.owner = host

    def hooks(self, verb: str, step: str | None, scope: Scope) -> list[Code]:
        host = self.report.owner, self.hook, self.breaks
        hooks = self.aimed(step, verb)
        ranks = sorted(self.guards.ranked(hooks), key=lambda rank: (len(rank[1]), rank[0]))
        origins = []
        for self.report.owner, patch, _ in hooks:
            origins.append(self.report.origin(patch.place))
        claims = self.checker.fresh("claims") if len(hooks) > 1 else None
        code: list[Code] = [("let", origins[0], claims, ("list", []))] if claims else []
        for index, followed in ranks:
            owner, patch, _ = hooks[index]
            assert isinstance(patch, n.Patch)
            ordered = [origins[other] for other, each in enumerate(hooks) if other in followed or each.owner == owner]
            guard = self.guards.guard(owner, patch, patch.when, scope)
            self.hook, self.breaks = _Hook(origins[index], scope, claims, ordered), None
            code.append(("hook", origins[index], guard, verb, self.body(patch, patch.body, scope)[0]))
        self.report.owner, self.hook, self.breaks = host
        return code

    def effect(self, code: Code, changed: str | None = None, key: Code | None = None) -> list[Code]:
        """A hook fires when it does something, and claims what it sets, so that a rival hook is a conflict."""
        hook = self.hook
        if not hook or (code[0] == "assign" and changed not in hook.host):
            return [code]
        fire = ("fire", hook.origin)
        if hook.claims and changed:
            return [fire, ("claim", hook.origin, hook.claims, hook.follows, changed, key), code]
        if hook.claims and code[0] == "do":
            earlier = self.checker.fresh("facts")
            return [
                fire,
                ("let", hook.origin, earlier, ("facts",)),
                code,
                ("claim_changes", hook.origin, hook.claims, hook.follows, earlier),
            ]
        return [fire, code]

    def replaceable(self, step: str | None, scope: Scope, original: Function[[], Flow]) -> Flow:
        code, end = original()
        patches = self.aimed(step, "instead", "skip")
        if not patches:
            return code, end
        host = self.report.owner, self.hook
        alternatives, ends = [], []
        for owner, patch, _ in patches:
            assert isinstance(patch, n.Patch)
            guard, self.hook = self.guards.guard(owner, patch, patch.when, scope), None
            body, after = self.body(patch, patch.body, scope) if patch.verb == "instead" else ([], scope)
            alternatives.append({**guard, "verb": patch.verb, "body": body})
            ends.append(after)
        ranks = self.guards.ranked(patches)
        certain = [index for index, each in enumerate(alternatives) if each["when"] == TRUE and not each["exceptions"]]
        beaten = {other for index, others in ranks if index in certain for other in others}
        overrides = {index: set(others) for index, others in ranks}
        for one, other in combinations([index for index in certain if index not in beaten], 2):
            old, new = patches[one], patches[other]
            if self.symbols.edition.supplants(old.owner, new.owner) and old.owner.layer:
                old, new, one, other = new, old, other, one
            if new.owner.layer and self.symbols.edition.supplants(new.owner, old.owner):
                overrides[other] |= {one, *overrides[one]}
            elif "instead" in (alternatives[one]["verb"], alternatives[other]["verb"]):
                self.report.owner = new.owner
                report_clash(self.report, f"the step `{step}`", new.owner, old.owner, new.node.place, old.node.place)
        self.report.owner, self.hook = host
        ordered = [
            alternatives[index] | {"overrides": [alternatives[other]["origin"] for other in sorted(overrides[index])]}
            for index in sorted(overrides, key=lambda index: -len(overrides[index]))
        ]
        return [("replace", alternatives[0]["origin"], step, ordered, None if certain else code)], merge(
            ends if certain else [end, *ends]
        )

    def block(self, nodes: Sequence[n.Node], scope: Scope) -> Flow:
        nodes = list(nodes)
        for owner, move, _ in self.patches:
            places = {node.name.text: index for index, node in enumerate(nodes) if isinstance(node, n.Step)}
            if not (isinstance(move, n.Move) and move.point.step and move.anchor.step):
                continue
            old, anchor = places.get(move.point.step.text), places.get(move.anchor.step.text)
            if old is not None and anchor is not None and old != anchor:
                self.moved.add(move)
                step, new, local = nodes[old], anchor + (move.side == "after"), self.checker.fresh("moved")
                nodes[old] = _Placed(step.place, step, local, moved=False)
                nodes.insert(new, _Placed(step.place, step, local, moved=True))
                nodes.insert(min(old, new), _Decide(move.place, owner, move, local))
        return super().block(nodes, scope)

    def statement(self, node: n.Node, scope: Scope) -> Flow:
        if isinstance(node, _Decide):
            host = self.report.owner
            guard = self.guards.guard(node.owner, node.move, node.move.when, scope)
            self.report.owner = host
            assert node.move.point.step and node.move.anchor.step
            wording = f"{node.move.point.step.text} {node.move.side} {node.move.anchor.step.text}"
            certain = guard["when"] == TRUE and not guard["exceptions"]
            return [("move", guard["origin"], guard, node.local, wording)], scope | (
                {node.local: Typed(TRUE, ANY)} if certain else {}
            )
        if isinstance(node, _Placed):
            if node.local in scope:  # the move always happens
                return self.statement(node.step, scope) if node.moved else ([], scope)
            code, _ = self.statement(node.step, scope)
            branches = (code, []) if node.moved else ([], code)
            return [("if", self.report.origin(node.place), ("local", node.local), *branches)], scope
        return super().statement(node, scope)

    def report_strays(self) -> None:
        names = {name for name, _ in self.steps}
        for self.report.owner, patch, point in self.patches:
            words = [point.step, patch.anchor.step] if isinstance(patch, n.Move) else [point.step]
            unknown = [word for word in words if word and word.text not in names]
            for word in unknown:
                message = f"`{point.procedure.text}` has no step `{word.text}`."
                self.report.unknown("unknown-step", message, word.text, word.place, names)
            if (
                isinstance(patch, n.Move)
                and not unknown
                and (patch not in self.moved or patch.anchor.procedure.text != point.procedure.text)
            ):
                message = "A step moves next to another step of the same block, and no other `move` may concern either."
                self.report.add("bad-move", message, patch.place)
