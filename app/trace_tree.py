"""A trace as a tree of rule numbers, titles and each one's part in the arithmetic."""

from collections.abc import Iterator
from typing import Any

from ..compiler.values.phrases import phrase
from ..compiler.values.writer import Spelt
from .spans import Span
from .trace_pruning import CALLS, LONGEST_VALUE

Json = dict[str, Any]
Line = tuple[list[Span], str, str]  # and what starts its first row, and its other rows

_LONGEST_ARGUMENT = 45


class TraceTree:
    """A rule's title stands for the first thing that it declares. Any other goes by its own name."""

    def __init__(self, branches: bool = True) -> None:
        self.branches = branches

    def lines(self, nodes: list[Json], margin: str | None = None, around: Json | None = None) -> Iterator[Line]:
        for index, node in enumerate(nodes):
            branch, stem = ("└─ ", "   ") if index == len(nodes) - 1 else ("├─ ", "│  ")
            branch, stem = (branch, stem) if self.branches else ("  ", "  ")
            first, rest = ("", "") if margin is None else (margin + branch, margin + stem)
            excepting, children = _parted(node)
            yield self.line(node, around, excepting), first, rest + ("│  " if children and self.branches else "   ")
            yield from self.lines(children, rest, node)

    def nested(self, nodes: list[Json], around: Json | None = None) -> list[Json]:
        """The same lines, each with those under it."""
        return [
            {"line": self.line(node, around, excepting), "says": node.get("says"), "under": self.nested(children, node)}
            for node in nodes
            for excepting, children in [_parted(node)]
        ]

    def line(self, node: Json, around: Json | None, excepting: list[Json]) -> list[Span]:
        kind, name = node["kind"], node.get("name", "").replace("_", " ")
        if kind == "cut":
            return [(node["text"], "dim")]
        is_own = around is not None and around["rule"] == node["rule"]
        if kind in CALLS:
            is_titled = node.get("principal", False) and not is_own
            return [*cited(node, is_titled), "" if is_titled else f" {name}" if node["rule"] else name, *_call(node)]
        head: list[Span] = [*cited(node, titled=not is_own), " " if is_own else ": "]
        if kind in ("step", "roll", "draw", "choice", "reveal", "set", "assign", "end"):
            return [*([] if is_own else head), *_happening(node, name)]
        if node["effect"] == "idle":
            return [(span if isinstance(span, str) else span[0], "dim") for span in [*head, "does not apply"]]
        if node["effect"] == "excepted":
            causes = [span for each in excepting for span in [", and ", *cited(each)]]
            return [*head, ("cancelled by ", "yellow"), *causes[1:]]
        if node["effect"] == "overridden":
            return [*head, *_effect(node, name, "struck"), (f", overridden by {', '.join(node['by'])}", "yellow")]
        effect = _effect(node, name, "bold")
        return [*head, *effect] if effect else head[:-1]


def _parted(node: Json) -> tuple[list[Json], list[Json]]:
    """The exceptions that cancel a node share its line, and leave their own reasons among its children."""
    excepting = [each for each in node["children"] if (each["kind"], each["effect"]) == ("except", "applied")]
    return excepting, [
        part for each in node["children"] for part in (each["children"] if each in excepting else [each])
    ]


def cited(node: Json, titled: bool = True) -> list[Span]:
    """A rule's number and title, and the ruling or layer that wrote it."""
    title = node.get("title") or node.get("says") or ""
    author = node.get("ruling") if node.get("ruling") != node["rule"] else None
    source = ", ".join(filter(None, [author, node.get("layer")]))
    return [
        (node["rule"] or "", "cyan"),
        (f" [{source}]" if source and titled else "", "yellow"),
        f" {_clipped(title.rstrip('.'), 90)}" if title and titled else "",
    ]


def _call(node: Json) -> list[Span]:
    shown = [
        (key, value)
        for key, whole in node.get("arguments", {}).items()
        if len(phrase(value := _shortened(whole, node))) <= _LONGEST_ARGUMENT
        and not (node["kind"] == "procedure" and isinstance(value, dict | list))
    ]
    texts = [
        _argument(key.replace("_", " "), value)
        for key, value in shown
        if value not in (None, []) and value is not False
    ]
    spans: list[Span] = [f" for {', '.join(texts)}" if texts else ""]
    if "value" in node:
        value = ("permitted" if node["value"] else "forbidden") if node["kind"] == "action" else phrase(node["value"])
        is_summary = node["kind"] == "procedure" and isinstance(node["value"], dict) and node["children"]
        spans += [":", (f" {value}", "bold")] if len(value) <= LONGEST_VALUE and not is_summary else []
    spans.append(_arithmetic(node))
    if node.get("source") not in (None, "printed"):
        spans.append((f" ({node['source']}{' by ' + node['basis'] if node['source'] == 'attested' else ''})", "yellow"))
    if "filled_by" in node:
        spans.append((f" (filled by {node['filled_by']})", "yellow"))
    return [*spans, (" (as above)" if node.get("repeated") else "", "dim")]


def _shortened(argument: Any, node: Json) -> Any:
    """Of a record that is too long to show, its spelling still tells one call from the next."""
    is_long = isinstance(argument, Spelt) and len(phrase(argument)) > _LONGEST_ARGUMENT
    return next(iter(argument.values())) if is_long and node["kind"] != "procedure" else argument


def _arithmetic(node: Json) -> str:
    """The term's own working, and then what each other rule adds."""
    if node.get("repeated") and ("base" in node or node.get("modified")):  # what they add is not shown again
        return ""
    applied = [each for each in node["children"] if each["effect"] == "applied" and "value" in each]
    amounts = [str(each["value"]) for each in applied if each["kind"] == "add"]
    own = node.get("working", str(node.get("base", "")))
    own = next((str(each["value"]) for each in applied if each["kind"] == "define"), own) if amounts else own
    parts = [f"({own})" if amounts and " " in own else own, *amounts]
    text = " + ".join(part for part in parts if part not in ("", "0")).replace("+ -", "− ")
    if any(each["kind"] in ("at least", "at most") for each in applied) and text:
        return f", from {_clipped(text, 200)}"
    return f" = {_clipped(text, 200)}" if " " in text and (amounts or "working" in node) else ""


def _argument(name: str, value: Any) -> str:
    return name if value is True else f"{name} {value}" if isinstance(value, int) else phrase(value)


def _happening(node: Json, name: str) -> list[Span]:
    kind, value = node["kind"], (phrase(node.get("value", "?")), "bold")
    who = f"{phrase(node['actor'])} " if "actor" in node else ""
    who += "secretly " if "known_to" in node else ""
    if kind == "reveal":
        return [f"{node['known_to']} learns {name}: " if "known_to" in node else f"{name}: ", value]
    if kind == "step":
        return [
            node.get("text") or name.capitalize(),
            (" (left to the players)" if node.get("manual") else "", "yellow"),
        ]
    if kind == "roll":
        faces = node.get("faces", [])
        return [f"{who}rolls {name}: ", value, f" = {' + '.join(map(str, faces))}" if len(faces) > 1 else ""]
    if kind in ("draw", "choice"):
        verb = "draws" if kind == "draw" else "chooses"
        return [f"{who}{verb} {name}: ", value, (" (default)" if node.get("is_default") else "", "dim")]
    return [f"the {name} ends"] if kind == "end" else [f"{name} is now ", (_clipped(value[0], LONGEST_VALUE), "bold")]


def _effect(node: Json, name: str, style: str) -> list[Span]:
    kind, value = node["kind"], phrase(node.get("value", "?"))
    offender = f" {phrase(node['offender'])}" if "offender" in node else ""
    words = {
        "add": value.replace("-", "−") if value.startswith("-") else f"+{value}",
        "define": f"makes it {value}" if len(value) <= LONGEST_VALUE else "applies",
        "at least": f"raises it to {value}",
        "at most": f"lowers it to {value}",
        "forbid": f"forbids{offender or ' it'}",
        "require": "refuses" + (f": {node['value']}" if node.get("value") else ""),
        "skip": f"skips {name}",
        "instead": f"replaces {name}",
        "move": f"moves {node.get('text')}",
    }
    working = f" = {_clipped(node['working'], 200)}" if "working" in node else ""
    return [(words[kind], style), working] if kind in words else []


def _clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rsplit(" ", 1)[0] + "…"
