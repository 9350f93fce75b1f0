"""Gathers a term's or an action's statements from all over the book."""

from ..grammar import nodes as n
from .book import Action, Callable, Define, Effect, Forbid, Term
from .edition import Owner
from .guards import Contender, Guards
from .symbols import Signature
from .typed import Typed, parameter_scope
from .types import ANY, INT, NUMBER, bare, describe

Modifiers = list[tuple[Owner, n.Modifier]]


def compile_term(head: Callable, signature: Signature, modifiers: Modifiers, guards: Guards) -> Term:
    assert isinstance(signature.node, n.Term)
    checker, report = guards.checker, guards.report
    scope, type = parameter_scope(signature.parameters), bare(signature.type)
    report.owner = signature.owner
    default = checker.check(signature.node.default, type, scope) if signature.node.default else None
    term = Term(**head, default=default, defines=[], adds=[], least=[], most=[])
    for owner, node in modifiers:
        if isinstance(node, n.Add | n.Limit):
            guard = guards.guard(owner, node, node.when, scope)
            if type not in (INT, NUMBER, ANY) and not (isinstance(node, n.Limit) and type[0] == "enum"):
                message = f"`{node.target.text}` is {describe(type)}, and only a number can be added to or limited."
                report.add("type-mismatch", message, node.target.place)
                continue
            effects = (
                term["adds"] if isinstance(node, n.Add) else term["least"] if node.side == "least" else term["most"]
            )
            effects.append(Effect(**guard, value=checker.check(node.value, type, scope)))
    written = [(owner, node) for owner, node in modifiers if isinstance(node, n.Define)]
    with_normal = {"normal": Typed(("normal",), type)} | scope
    defines = [
        Define(
            **guards.guard(owner, node, node.when, scope),
            value=checker.check(node.value, type, with_normal),
            overrides=[],
        )
        for owner, node in written
    ]
    contenders = [Contender(owner, node, node.overrides) for owner, node in written]
    for index, beaten in guards.ranked(contenders, default=signature.owner):
        defines[index]["overrides"] = [defines[other]["origin"] for other in beaten]
        term["defines"].append(defines[index])
    return term


def compile_action(head: Callable, signature: Signature, modifiers: Modifiers, guards: Guards) -> Action:
    action = Action(**head, forbids=[])
    for guards.report.owner, node in modifiers:
        if isinstance(node, n.Forbid):
            scope, offenders = parameter_scope(signature.parameters), None
            if node.offenders:
                local, source, scope = guards.checker.bind(node.offenders, scope)
                offenders = local, source.code, source.type[1]
            action["forbids"].append(
                Forbid(
                    **guards.guard(guards.report.owner, node, node.when, scope), offenders=offenders, reason=node.reason
                )
            )
    return action
