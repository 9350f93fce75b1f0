"""Answers in the terminal's words, as data for the page to lay out."""

from collections import Counter
from fractions import Fraction
from typing import Any

from ...compiler.types import bare, required
from ...compiler.values.phrases import phrase
from ...compiler.values.writer import Spelt
from ...interpreter import Answer, Odds
from ...interpreter.program import Program
from ..by_hand import tasks_in
from ..replies import is_for_another
from ..trace_tree import TraceTree
from ..verdict_lines import LONGEST_VERDICT, is_outlined, outline
from ..wording import (
    answer_notes,
    describe_request,
    grouped_warnings,
    headline_label,
    hint_at,
    is_trace_told,
    mean_label,
    policy_text,
    reason_lines,
    shown_trace,
    stated_value,
    value_text,
)
from .forms import Shapes, counted
from .queries import Json

_INDENT = "\N{EM SPACE}"
_MOST_OUTCOMES = 200
_AWAITED = {"roll": "Waiting for the dice", "draw": "Waiting for a draw", "choice": "Waiting for a choice"}


def ruling_view(answer: Answer, program: Program, detail: str) -> Json:
    trace = shown_trace(answer, detail) if is_trace_told(answer, detail) and answer.status != "error" else []
    verdict, parts = _verdict(answer, program)
    return {
        "verdict": verdict,
        "parts": parts_view(parts),
        "facts": [f"{name.replace('_', ' ')} is now {phrase(item)}" for name, item in answer.facts.items()],
        "reasons": reason_lines(answer),
        "trace": TraceTree().nested(trace),
        "notes": answer_notes(answer, program, trace),
        "tasks": _tasks(answer),
        "prompt": prompt_view(answer, program) if answer.status == "needs" else None,
    }


def _tasks(answer: Answer) -> Json:
    tasks, inputs = tasks_in(answer.trace if answer.status != "error" else [])
    return {
        when: [{"rule": task.rule, "text": task.text} for task in tasks if (task.inputs == inputs) == is_now]
        for when, is_now in (("earlier", False), ("now", True))
    }


def _verdict(answer: Answer, program: Program) -> tuple[str, Json]:
    """A few words, and the parts of a value that is too long for them."""
    value = stated_value(answer, program)
    if answer.withheld:
        ending = {"answered": "Decided", "needs": "Waiting for the referee"}.get(answer.status, answer.status)
        return f"{ending} (the rest is hidden from {answer.side})", {}
    match answer.status:
        case "answered" if isinstance(value, dict) and is_outlined(value):
            first, *rest = value
            if isinstance(value[first], str):
                return f"{first}: {value[first]}".replace("_", " "), {key: value[key] for key in rest}
            return "Decided", value
        case "answered" if is_outlined(value):
            return "Decided", {answer.question: value}
        case "answered":
            return value_text(value, program.signatures[answer.question]["form"]), {}
        case "forbidden":
            what = f"The choice `{answer.refused_choice}` is forbidden" if answer.refused_choice else "Forbidden"
            return f"{what} by {', '.join(answer.forbidden_by)}", {}
        case "conflict":
            return f"{' and '.join(answer.between)} conflict over `{answer.over}`", {}
        case "needs" if answer.request:
            return _AWAITED[answer.request["kind"]], {}
        case "needs":
            return f"Needs {', '.join(mean_label(each) for each in answer.needs)}", {}
    return "This cannot be ruled on yet", {}


def parts_view(parts: Json) -> list[list[Any]]:
    return [[key.replace("_", " "), value_lines(item)] for key, item in parts.items()]


def value_lines(data: Any) -> list[str]:
    """A long value, a field or an item to a line."""
    if len(text := phrase(data)) <= LONGEST_VERDICT or isinstance(data, Spelt) or not isinstance(data, dict | list):
        return [text]
    rows = outline(data, depth=1)
    lines = [_INDENT * (depth - 1) + f"{label} {text}".rstrip() for depth, label, text in rows]
    return lines if any(line.startswith(_INDENT) for line in lines) else [line.removeprefix("- ") for line in lines]


def prompt_view(answer: Answer, program: Program) -> Json:
    request, type = answer.request, answer.request_type
    if is_for_another(answer):
        return {"text": describe_request(request) if request else "", "elsewhere": True}
    if not request:
        return {"text": "" if answer.needs[0].startswith("choice:") else hint_at(program, answer)}
    if request["kind"] == "roll" or not type:
        return {"text": describe_request(request)}
    shapes = Shapes(program)
    prompt: Json = {"text": describe_request(request), "shape": shapes.shape(type)}
    prompt["records"] = shapes.records
    if "default" in request:
        prompt |= {"default": counted(program, request["default"], type), "usual": value_lines(request["default"])}
    among = request.get("among", [True, False] if required(bare(type)) == ("bool",) else None)
    if among is not None:
        labels = Counter(map(phrase, among))
        taken = request.get("default")
        usual = Counter(map(phrase, taken if isinstance(taken, list) else [taken] * ("default" in request)))
        prompt["options"] = [
            {"value": value, "label": label, "most": labels[label], "usual": usual[label]}
            for label, value in {phrase(each): each for each in among}.items()
        ]
    return prompt


def odds_view(odds: Odds) -> Json:
    unknown = [_bar(f"unknown: {each['cell']}", each) | {"unknown": True} for each in odds.unknown_cells]
    likeliest = sorted(odds.outcomes, key=lambda each: -Fraction(each["probability"]))
    is_ranked = bool(odds.headline) or len(likeliest) > _MOST_OUTCOMES
    outcomes = [
        _bar(phrase(each["value"]), each) for each in (likeliest[:_MOST_OUTCOMES] if is_ranked else odds.outcomes)
    ]
    if rare := likeliest[_MOST_OUTCOMES:]:
        rest = sum(Fraction(each["probability"]) for each in rare)
        outcomes.append(_bar(f"{len(rare):,} rarer outcomes", {"probability": str(rest)}))
    headline = [_bar(headline_label(each).replace("_", " "), each) for each in odds.headline]
    return {
        "subject": odds.headline[0]["field"].replace("_", " ") if headline else "result",
        "bars": (headline or outcomes) + unknown,
        "outcomes": outcomes if headline and len(outcomes) > len(headline) else [],
        "means": [_mean(each) for each in odds.expected if Fraction(each["mean"])],
        "notes": [policy_text(each) for each in odds.policy],
        "warnings": grouped_warnings(odds.warnings),
    }


def _mean(entry: Json) -> Json:
    group, within, label = mean_label(entry["of"]).partition(": ")
    figures = {"mean": float(Fraction(entry["mean"])), "interval": entry.get("interval")}
    return figures | ({"group": group, "label": label} if within else {"label": group})


def _bar(label: str, entry: Json) -> Json:
    exact = entry["probability"]
    return {"label": label, "share": float(Fraction(exact)), "exact": exact, "interval": entry.get("interval")}
