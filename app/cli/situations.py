"""The situation that the command line describes: a file, changed by --set, --dice and --choices."""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from ...compiler.folder import Folder
from ...compiler.values.reader import Path
from ...grammar import limits
from ...grammar.data import Document, parse_data
from ...grammar.diagnostics import RulewrightError
from ...grammar.files import decode, within_limit
from ...interpreter.situation_edits import changed, parse_setting, parse_value, path_of
from ...interpreter.situation_files import find_situation, read_batch, read_situation

_NAMED = r"(^|,) *([^\W\d]\w*) *(?:=|: )"


def is_batch(folder: Folder, arguments: Namespace) -> bool:
    return arguments.situation not in (None, "-") and find_situation(folder, arguments.situation).lower().endswith(
        ".jsonl"
    )


def batch_of(folder: Folder, arguments: Namespace) -> Iterator[Document | RulewrightError]:
    changes = _changes(arguments)
    for line in read_batch(find_situation(folder, arguments.situation)):
        try:
            yield line if isinstance(line, RulewrightError) else changed(line, changes)
        except RulewrightError as error:
            yield error


def situation_of(folder: Folder, arguments: Namespace) -> Document:
    if arguments.situation is None:
        document = Document({}, "", {})
    elif arguments.situation == "-":
        content = within_limit(sys.stdin.buffer.read(limits.FILE_BYTES + 1), "<input>")
        document = parse_data(decode(content, "<input>"), "<input>")
    else:
        document = read_situation(find_situation(folder, arguments.situation))
    return changed(document, _changes(arguments))


def _changes(arguments: Namespace) -> list[tuple[Path, Any]]:
    changes = [(path_of(path), value) for path, value in map(parse_setting, arguments.set)]
    for key in ("dice", "choices"):
        if (text := getattr(arguments, key, None)) is not None:
            changes.append(((key,), _inputs(text, key)))
    return changes


def _inputs(text: str, key: str) -> Any:
    if re.match(_NAMED, text):
        return parse_value("{" + re.sub(_NAMED, r"\1 \2: ", text) + "}", f"--{key}")
    return re.findall(r"[^\s,\[\]]+", text) if key == "dice" else parse_value(f"[{text}]", f"--{key}")
