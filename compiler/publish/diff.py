"""A comparison as one Markdown or HTML document that needs no other file."""

import os
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..diff_view import DiffView, change_text, has_marks
from ..redline import Span, redline_lines
from .markdown import escaped, fenced


class _Marked(str):
    """Markdown that is not to be escaped again."""


def render_diff(view: DiffView, format: str) -> str:
    is_html = format == "html"
    environment = Environment(
        loader=FileSystemLoader(os.path.join(os.path.dirname(__file__), "templates")),
        undefined=StrictUndefined,
        autoescape=is_html,
        finalize=None if is_html else _escaped,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"lines": redline_lines, "change": change_text, "has_marks": has_marks}
    environment.filters |= {"marked": _marked_line, "fenced": _fenced}
    return environment.get_template("diff.html" if is_html else "diff.md").render(view=view)


def _escaped(value: Any) -> str:
    return value if isinstance(value, _Marked) else escaped(str(value))


def _marked_line(line: list[Span]) -> _Marked:
    """Tags, since `**` and `~~` fail next to punctuation."""
    tags = {"same": "{}", "removed": "<del>{}</del>", "added": "<ins>{}</ins>"}
    first, *others = line
    text = first["text"].lstrip(" ")
    spans = [Span(change=first["change"], text=text), *others]
    marked = "".join(tags[span["change"]].format(_escaped(span["text"])) for span in spans if span["text"])
    return _Marked("&nbsp;" * (len(first["text"]) - len(text)) + marked)


def _fenced(text: str) -> _Marked:
    return _Marked(fenced(text, "yaml"))
