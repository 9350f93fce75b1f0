"""What the rules do, read off the Book's code: a procedure's steps in their effective order, and each rule's facts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from .book import Book, Code, Guard, callables
from .logic import inventory

Json = dict[str, Any]

_SHOWN = ("roll", "draw", "choose", "do", "set", "require", "permit", "return", "break", "end", "reveal", "move")


class Flow:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.lines: dict[tuple[str, int], list[str]] = {}  # each line of logic, and those after it
        for piece in [*book["pieces"].values(), *book["rulings"].values()]:
            for passage in piece["logic"]:
                at, lines = book["origins"][passage["origin"]], passage["text"].split("\n")
                self.lines |= {(at["file"], at["line"] + index): lines[index:] for index in range(len(lines))}

    def steps(self, procedure: str) -> list[Json]:
        """Each entry has a `kind`, its `rule`, its first line as `text`, and `steps` under it."""
        found = self.book["procedures"][procedure]
        return [*self.block(found["body"]), *self.block(found["after"])]

    def block(self, statements: Sequence[Code]) -> list[Json]:
        """`return do …` is two statements, and one line."""
        entries = [entry for statement in statements for entry in self.statement(statement)]
        return [
            one
            for one, other in zip(entries, [*entries[1:], None], strict=False)
            if not (other and one["kind"] == "do" and other["kind"] != "do" and one["text"] == other["text"])
        ]

    def statement(self, statement: Code) -> Iterator[Json]:
        match statement:
            case ("step", origin, name, title, manual, body):
                yield self.entry("step", origin, self.block(body)) | {"name": name, "title": title, "manual": manual}
            case ("hook", origin, _, verb, body):
                yield self.entry(verb, origin, self.block(body))
            case ("replace", _, _, alternatives, original):
                yield from (self.entry(each["verb"], each["origin"], self.block(each["body"])) for each in alternatives)
                yield from self.block(original or [])
            case ("if", origin, ("local", flag), then, otherwise) if flag.startswith("moved#"):
                yield self.entry("moved", origin, self.block(then or otherwise)) | {
                    "text": "if moved" if then else "unless moved"
                }
            case ("if", _, ("local", flag), _, _) if flag.startswith("left#"):  # the end of a `for each`
                pass
            case ("if", origin, _, then, otherwise):
                if (steps := self.block(then), others := self.block(otherwise)) != ([], []):
                    yield self.entry("if", origin, steps)
                    yield from [self.entry("else", origin, others) | {"text": "else"}] if others else []
            case ("repeat" | "openly" as kind, origin, body):
                yield self.entry(kind, origin, self.block(body))
            case ("do", origin, _, name, _):
                yield self.entry("do", origin, []) | {"name": name}
            case ("let", origin, local, ("call", *_)) if "#" not in local:
                yield self.entry("let", origin, [])
            case (kind, origin, *_) if kind in _SHOWN:
                yield self.entry("require" if kind == "permit" else kind, origin, [])

    def entry(self, kind: str, origin: int, steps: list[Json]) -> Json:
        at = self.book["origins"][origin]
        text = self.lines.get((at["file"], at["line"]), [kind])[0].strip()
        return {
            "kind": kind,
            "rule": at["rule"],
            "ruling": at["ruling"],
            "layer": at["layer"],
            "text": text,
            "steps": steps,
        }


def facts_used(book: Book) -> dict[str | None, dict[str, set[str]]]:
    """By rule: the facts that it `reads`, and those that it `sets`."""
    used: dict[str | None, dict[str, set[str]]] = defaultdict(lambda: {"reads": set(), "sets": set()})

    def walk(part: Any, origin: int) -> None:
        match part:
            case ("const", *_):
                return
            case ("fact" | "entry", str(name), *_) if isinstance(part, tuple):
                used[book["origins"][origin]["rule"]]["reads"].add(name)
            case ("set", int(own), str(name), *_):
                used[book["origins"][origin := own]["rule"]]["sets"].add(name)
            case {"origin": own} | (str(), int(own), *_):
                origin = own
        for each in part.values() if isinstance(part, dict) else part if isinstance(part, list | tuple) else ():
            walk(each, origin)

    walk([book["terms"], book["actions"], book["procedures"]], 0)
    return used


def guards_of(book: Book) -> Iterator[tuple[str, Guard]]:
    """Every statement that has a `when`, with the name of what it modifies. An `except` comes once for each
    statement that it covers."""
    return ((name, guard) for name, each in callables(book).items() for guard in inventory(each).guards)
