"""`diff`: a redline of each changed rule, the situations whose answer changes, and how the odds move."""

import os
import re
from argparse import Namespace
from typing import Any

from ...compiler.diff_view import DiffView
from ...compiler.folder import MANIFEST, read_folder
from ...compiler.selection import select
from ...grammar.diagnostics import Diagnostic, RulewrightError
from ...interpreter.answer import Json
from ...interpreter.compare import compare
from ...interpreter.editions import Editions
from ...interpreter.odds_shift import compare_odds, odds_of_witnesses
from ...interpreter.rulebook import Rulebook, layer_names
from ...interpreter.situation_edits import parse_value
from .diff_text import print_diff
from .opening import open_editions
from .situations import situation_of
from .terminal import print_json, say

_MOST_POINTS = 200


def run(arguments: Namespace) -> int:
    sweep = _sweep(arguments)
    (old_book, old_layers), (book, layers) = (
        _edition(each, arguments.book) for each in (arguments.before, arguments.after)
    )
    editions = open_editions(Namespace(**vars(arguments) | {"book": book}))
    old_folder = editions.folder if old_book == book else read_folder(old_book)
    earlier = None if old_folder.path == editions.folder.path else Editions(old_folder)
    before = [each.written for each in select((earlier or editions).sources, old_layers, with_extras=False)]
    after = editions.selected(layers)
    books = Rulebook((earlier or editions).program(before)), Rulebook(editions.program(after))
    odds = [_odds(books, editions, arguments, sweep)] if arguments.odds else None
    result = compare(editions, before, after, earlier=earlier, effort=arguments.effort, seed=arguments.seed)
    if arguments.odds is not None:
        result["odds"] = odds or odds_of_witnesses(*books, result["witnesses"])
    if arguments.json or arguments.format == "json":
        print_json(result)
    elif arguments.format == "text":
        print_diff(DiffView(result))
    else:
        from ...compiler.publish.diff import render_diff

        say(render_diff(DiffView(result), arguments.format), end="")
    return 0


def _edition(written: str, book: str | None) -> tuple[str | None, list[str] | None]:
    """A book and its layers, from LAYERS, FOLDER or FOLDER:LAYERS."""
    folder, colon, layers = written.rpartition(":")
    if os.path.isfile(os.path.join(written, MANIFEST)):
        return written, None
    if colon and os.path.isdir(folder):
        return folder, layer_names(layers)
    return (written, None) if "/" in written or os.sep in written else (book, layer_names(written))


def _sweep(arguments: Namespace) -> tuple[str, list[Any]] | None:
    if (arguments.sweep or arguments.set or arguments.choices) and not arguments.odds:
        raise RulewrightError(Diagnostic("usage", "--sweep, --set and --choices need --odds QUESTION [SITUATION]."))
    if len(arguments.odds or ()) > 2:
        raise RulewrightError(Diagnostic("usage", "--odds takes one question and one situation."))
    if arguments.sweep is None:
        return None
    path, _, text = (part.strip() for part in arguments.sweep.partition("="))
    span = re.fullmatch(r"(-?[0-9]{1,9}) *\.\. *(-?[0-9]{1,9})", text)
    values = range(int(span[1]), int(span[2]) + 1) if span else parse_value(f"[{text}]", "--sweep")
    if not path or not 1 <= len(values) <= _MOST_POINTS:
        message = f"Write `--sweep {arguments.sweep}` as PATH=1..6 or PATH=a,b, with 1 to {_MOST_POINTS} values."
        raise RulewrightError(Diagnostic("usage", message))
    return path, list(values)


def _odds(
    books: tuple[Rulebook, Rulebook], editions: Editions, arguments: Namespace, sweep: tuple[str, list[Any]] | None
) -> Json:
    """It is the user's mistake if neither edition can start on the situation."""
    question, name = arguments.odds[0], next(iter(arguments.odds[1:]), None)
    situation = situation_of(editions.folder, Namespace(**vars(arguments), situation=name))
    shift = compare_odds(*books, question, situation, sweep)
    endings = [point.get(key, {}) for point in shift["points"] for key in ("after", "before")]
    if all(each.get("status") == "error" for each in endings):
        raise RulewrightError(*(Diagnostic(each["name"], each["message"]) for each in endings[0]["errors"]))
    return shift
