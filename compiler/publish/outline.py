"""A procedure's steps with what a chart needs besides: conditions, prompts, and every call."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import Any

from ..book import Code
from ..flow import Flow

Json = dict[str, Any]

_CONTINUED = re.compile(r"\s*(and|or|when) ")
_CONDITION = re.compile(r"(?:^(?:else )?if | when )(.*?)(?: (?:overrides|following) .*)?$")


class Steps(Flow):
    def block(self, statements: Sequence[Code]) -> list[Json]:
        return [entry for statement in statements for entry in self.statement(statement)]

    def statement(self, statement: Code) -> Iterator[Json]:
        match statement:
            case ("replace", _, _, alternatives, original):
                steps = [self.entry(each["verb"], each["origin"], self.block(each["body"])) for each in alternatives]
                steps.append({"kind": "original", "when": None, "steps": self.block(original or [])})
                yield {"kind": "replace", "steps": steps}
            case ("choose" | "roll" | "draw" as kind, origin, name, details, *_):
                prompt = details["prompt"] if kind == "choose" else None
                yield self.entry(kind, origin, []) | {"name": name, "prompt": prompt}
            case _:
                for entry in super().statement(statement):
                    yield entry | {"when": entry["text"].removeprefix("if ")} if entry["kind"] == "moved" else entry

    def entry(self, kind: str, origin: int, steps: list[Json]) -> Json:
        """`when` is the condition of a branch or a patch, as written."""
        at = self.book["origins"][origin]
        text, *following = (
            re.sub(r'\s+#[^"]*$', "", line).strip() for line in self.lines.get((at["file"], at["line"]), [kind])
        )
        for line in following:
            if not _CONTINUED.match(line):
                break
            text += f" {line}"
        condition = _CONDITION.search(text)
        return super().entry(kind, origin, steps) | {"when": condition[1] if condition else text * (kind == "if")}

    def reached(self, procedure: str, stops: Container[str]) -> tuple[str, ...]:
        """Those of `stops` that it calls, directly or through other procedures."""
        found = [procedure]
        for each in found:
            called = [] if each in stops else _calls(self.steps(each))
            found += [other for other in dict.fromkeys(called) if other not in found]
        return tuple(each for each in found if each in stops)


def _calls(entries: list[Json]) -> list[str]:
    return [name for each in entries for name in ([each["name"]] if each["kind"] == "do" else _calls(each["steps"]))]
