"""A procedure as a flow chart's parts: lines, branches, loops and groups, with its helpers written in."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..book import Book
from .outline import Steps

Json = dict[str, Any]

_INPUTS = ("choose", "roll", "draw")
_PLAIN_TEST = re.compile(r"(not )?(\w+)(?:\(.*\))?")
_WITHIN = re.compile(r"(not )?within (\w+)")
_ANY = re.compile(r"(?:count\()?(\w+)\)? (>|==) 0")
_SIGNS = {" == ": " is ", " != ": " is not ", " >= ": " ≥ ", " <= ": " ≤ ", "_": " ", '"': ""}


class Line(NamedTuple):
    kind: str  # manual, computed, input or call
    text: str
    rule: str | None
    aids: tuple[str, ...] = ()  # the procedures that it calls which have a play aid of their own


class Exit(NamedTuple):
    text: str | None  # None leaves the loop


class Branch(NamedTuple):
    question: str
    taken: "list[Part]"
    otherwise: "list[Part]"
    labels: tuple[str, str] = ("yes", "no")


class Loop(NamedTuple):
    text: str
    body: "list[Part]"
    runs_out: bool  # else only an exit ends it


class Group(NamedTuple):
    title: str
    body: "list[Part]"


Part = Line | Exit | Branch | Loop | Group


class Detail(NamedTuple):
    inputs: bool  # whether to show the rolls and choices that stand outside a step
    folded: frozenset[str] = frozenset()  # the helpers that are only named


class Chart:
    def __init__(self, book: Book, steps: Steps, titles: Mapping[str, str], detail: Detail) -> None:
        """`titles` are those of the play aids, by procedure."""
        self.book, self.steps, self.titles, self.detail = book, steps, titles, detail
        self.path: list[str] = []
        self.calls: Counter[str] = Counter()
        self.shared: set[str] = set()
        self.drawn: dict[str, list[Part]] = {}
        self.written_in: dict[str, tuple[bool, int, int]] = {}  # whether it is another section's; depth; size
        self.prompts: dict[tuple[str, str], str] = {}

    def of(self, procedure: str) -> list[Part]:
        """Twice, since a helper is framed and named only if the chart comes back to it."""
        self.body(procedure)
        self.shared, self.drawn = {name for name, count in self.calls.items() if count > 1}, {}
        return self.body(procedure)

    def body(self, procedure: str) -> list[Part]:
        self.path.append(procedure)
        parts = _without_last_exit(self.block(self.steps.steps(procedure)))
        self.path.pop()
        return parts

    def block(self, entries: list[Json]) -> list[Part]:
        parts: list[Part] = []
        for entry, following in zip(entries, [*entries[1:], None], strict=False):
            if entry["kind"] in ("if", "moved"):
                others = following["steps"] if following and following["kind"] == "else" else []
                fork = self.fork(entry["when"], self.block(entry["steps"]), self.block(others))
                question, _ = self.question(entry["when"])
                if fork and parts and isinstance(parts[-1], Line) and parts[-1].text == question:
                    parts.pop()  # the prompt, which the branch repeats
                parts += fork
            elif entry["kind"] != "else":
                parts += self.parts(entry)
        return parts

    def parts(self, entry: Json) -> list[Part]:
        kind = entry["kind"]
        if kind == "step":
            return self.step(entry)
        if kind == "do":
            return self.call(entry["name"])
        if kind in _INPUTS:
            prompt = entry["prompt"]
            text = re.sub(r"(?<=\?) .*", "", prompt) if prompt else f"{kind.capitalize()} {_spaced(entry['name'])}."
            self.prompts |= {(self.path[-1], entry["name"]): text} if prompt else {}
            return [Line("input", text, entry["rule"])] if self.detail.inputs else []
        if kind in ("break", "return"):
            return [Exit(self.ending(entry["text"]) if kind == "return" else None)]
        if kind == "replace":
            return self.replacement(entry["steps"])
        body = self.block(entry["steps"])
        if kind == "repeat":
            each = re.match(r"for each \w+", entry["text"])
            return [Loop(_sentence(each[0]) if each else "Repeat", body, bool(each))] if _acts(body) else []
        return self.fork(entry["when"], body, []) if entry["when"] else body

    def replacement(self, alternatives: list[Json]) -> list[Part]:
        """The first whose condition holds. The last is the original."""
        if not alternatives:
            return []
        first, *others = alternatives
        body = self.block(first["steps"])
        return self.fork(first["when"], body, self.replacement(others)) if first["when"] else body

    def step(self, entry: Json) -> list[Part]:
        """One that only computes, or only hands over to other aids, is one line."""
        title, body = entry["title"] or _sentence(entry["name"]), self.block(entry["steps"])
        inner = list(walk(body))
        kind = "manual" if entry["manual"] else "computed"
        if all(each.kind == "input" or each.aids for each in inner if isinstance(each, Line)) and not any(
            isinstance(each, Exit | Group) for each in inner
        ):
            aids = tuple(dict.fromkeys(aid for each in inner if isinstance(each, Line) for aid in each.aids))
            return [Line("call" if aids and kind != "manual" else kind, title, entry["rule"], aids)]
        return [Line(kind, title, entry["rule"]), *body] if entry["manual"] else [Group(title, body)]

    def call(self, name: str) -> list[Part]:
        rule, title = self.rule_of(name), self.title_of(name)
        if name in self.titles:
            return [Line("call", "", rule, (name,))]
        self.calls[name] += 1
        if name in self.path:
            return [Line("call", f"{title}, again from its start.", rule)]
        if name in self.detail.folded:
            return [Line("call", title, rule, self.steps.reached(name, self.titles))]
        if name in self.drawn:
            return self.drawn[name]
        body = self.body(name)
        inner = list(walk(body))
        if not any(isinstance(each, Group) or (isinstance(each, Line) and each.kind != "input") for each in inner):
            body = inner = []
        if len(inner) > 1:
            self.written_in[name] = (self.section_of(name) != self.section_of(self.path[0]), len(self.path), len(inner))
        self.drawn[name] = [Line("call", f"{title}, as above.", rule)] if len(inner) > 1 else body
        is_named = name in self.shared or any(map(_is_return, inner))
        return [Group(title, body)] if len(inner) > 1 and is_named else body

    def fork(self, condition: str, taken: list[Part], otherwise: list[Part]) -> list[Part]:
        question, labels = self.question(condition)
        if not _acts(taken):
            taken, otherwise, labels = otherwise, taken, (labels[1], labels[0])
        return [Branch(question, taken, otherwise, labels)] if _acts(taken) else []

    def question(self, condition: str) -> tuple[str, tuple[str, str]]:
        """A test of a choice is worded as its prompt, and one of a bare name or a term by that name."""
        if counted := _ANY.fullmatch(condition):
            prompt = self.prompts.get((self.path[-1], counted[1]))
            some, none = ("some", "none") if prompt else ("yes", "no")
            return prompt or f"Any {_spaced(counted[1])}?", (some, none) if counted[2] == ">" else (none, some)
        if (within := _WITHIN.fullmatch(condition)) and within[2] in self.book["procedures"]:
            title = self.titles.get(within[2]) or self.title_of(within[2])
            return f"During “{title}”?", ("no", "yes") if within[1] else ("yes", "no")
        plain = _PLAIN_TEST.fullmatch(condition)
        if plain and not re.search(r"\) (and|or|in|not|[<>=!]=?) ", condition):
            question = self.prompts.get((self.path[-1], plain[2]), f"{_sentence(plain[2])}?")
            return question, ("no", "yes") if plain[1] else ("yes", "no")
        return f"{_sentence(condition)}?", ("yes", "no")

    def ending(self, text: str) -> str:
        if len(self.path) > 1:
            return end_of(self.title_of(self.path[-1]))
        value = re.fullmatch(r"return (\w+)(\(.*)?", text)
        is_named = value and value[1] not in self.book["kinds"]
        return f"End: {_spaced(value[1])}" if value and is_named else "End"

    def rule_of(self, name: str) -> str | None:
        return self.book["origins"][self.book["procedures"][name]["origin"]]["rule"]

    def section_of(self, name: str) -> str | None:
        piece = self.book["pieces"].get(self.rule_of(name) or "")
        return piece["section"] if piece else None

    def title_of(self, name: str) -> str:
        """A rule's title stands for the first procedure that it declares."""
        book, rule = self.book, self.rule_of(name)
        siblings = [each for each in book["procedures"] if self.rule_of(each) == rule]
        is_first = name == min(siblings, key=lambda each: book["origins"][book["procedures"][each]["origin"]]["line"])
        piece = book["pieces"].get(rule or "")
        return (is_first and piece and piece["title"]) or _sentence(name)


def end_of(title: str) -> str:
    return f"End of “{title}”"


def walk(parts: Sequence[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        if isinstance(part, Branch):
            yield from walk([*part.taken, *part.otherwise])
        elif isinstance(part, Loop | Group):
            yield from walk(part.body)


def _acts(parts: Sequence[Part]) -> bool:
    return any(not isinstance(part, Line) or part.kind != "input" for part in parts)


def _is_return(part: Part) -> bool:
    return isinstance(part, Exit) and part.text is not None


def _without_last_exit(parts: list[Part]) -> list[Part]:
    """A return with nothing after it is only the end."""
    while parts and _is_return(parts[-1]):
        parts = parts[:-1]
    if parts and isinstance(last := parts[-1], Branch) and not last.otherwise and not _without_last_exit(last.taken):
        return _without_last_exit(parts[:-1])
    return parts


def _spaced(text: str) -> str:
    for sign, words in _SIGNS.items():
        text = text.replace(sign, words)
    return text


def _sentence(text: str) -> str:
    return _spaced(text[:1].upper() + text[1:])
