"""Statements that certainly never take effect, and terms that no question reaches."""

from collections.abc import Collection, Iterator
from typing import Any

from ...grammar.diagnostics import Diagnostic, listing
from ..book import Code, Guard
from ..domains import Domains, Scope
from ..findings import finding
from ..logic import CallGraph, inventory, tagged
from ..satisfy import is_impossible, is_live
from ..sources import Sources

_Verdict = tuple[str, list[int]] | None  # why a statement is dead, and the statements that make it so


def dead_statements(sources: Sources, domains: Domains, names: Collection[str]) -> Iterator[Diagnostic]:
    """Of the callables named. An amendment that puts an end to a statement means to, so that is only a note."""
    book, verdicts = domains.book, dict[int, list[_Verdict]]()
    for name in names:
        whole: Any = domains.graph.callables[name]
        guards: list[Any] = inventory(whole).guards
        scope = domains.scope(name) if guards else {}
        premises: dict[int, list[Code]] = {}
        for guard in guards:  # each before its exceptions
            if guard.get("offenders"):
                scope[guard["offenders"][0]] = domains.item_of(guard["offenders"][1], scope)
            own = premises.get(id(guard), [])
            premises |= {id(each): [*own, guard["when"]] for each in guard["exceptions"]}
            rivals = [each for each in guards if guard["origin"] in each.get("overrides", ())]
            verdicts.setdefault(guard["origin"], []).append(_verdict(domains, scope, guard, own, rivals))
    for origin, found in verdicts.items():  # an exception stands once under each statement that it covers
        if all(found) and found[0]:
            (cause, culprits), at = found[0], book["origins"][origin]
            others = [book["origins"][each] for each in culprits]
            is_amended = any(
                each["layer"] and (each["layer"], each["ruling"]) != (at["layer"], at["ruling"]) for each in others
            )
            rules = listing(dict.fromkeys(str(each["rule"]) for each in others), "or").replace("`", "")
            message = f"This statement of {at['rule']} can never take effect: {cause.format(rules)}."
            yield finding(
                sources,
                book,
                Diagnostic("dead-rule", message, severity="note" if is_amended else "warning"),
                origin,
                culprits,
            )


def _verdict(domains: Domains, scope: Scope, guard: Guard, premises: list[Code], rivals: list[Any]) -> _Verdict:
    if is_impossible(domains, scope, guard["when"]):
        return "its condition cannot hold for any valid input", []
    if (
        premises
        and not is_impossible(domains, scope, *premises)
        and is_impossible(domains, scope, *premises, guard["when"])
    ):
        return "its condition never holds together with that of the statement that it excepts", []
    if guard["exceptions"] and is_impossible(domains, scope, is_live(guard)):
        return "whenever its condition holds, {} excepts it", [each["origin"] for each in guard["exceptions"]]
    if any(True for each in rivals for _ in tagged(each.get("value"), "normal")):
        return None
    if rivals and is_impossible(domains, scope, is_live(guard), *(("not", is_live(each)) for each in rivals)):
        return "whenever its condition holds, {} overrides it", [each["origin"] for each in rivals]
    return None


def unreached(
    sources: Sources, graph: CallGraph, reached: Collection[str], tested: Collection[str]
) -> Iterator[Diagnostic]:
    """`reached` are the names that a question leads to in some edition, and `tested` those that an example does."""
    called = {callee for name, callees in graph.callees.items() for callee in callees if callee != name}
    for name, whole in graph.callables.items() if graph.questions else ():
        if name not in reached and name not in called:
            advice = "Only examples use it." if name in tested else "Use it, or mark it `question`."
            message = f"No question reaches the {whole['form']} `{name}`, so it decides no answer. {advice}"
            diagnostic = Diagnostic("unreached-rule", message, severity="note" if name in tested else "warning")
            yield finding(sources, graph.book, diagnostic, whole["origin"])
