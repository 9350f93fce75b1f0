"""The file that keeps one book's loaded cells. grammar/schemas/loaded-tables.json describes it."""

import json
import os
from typing import Any, TypedDict

from ...grammar.diagnostics import Diagnostic, Place, RulewrightError
from ...grammar.files import decode, file_error, still_holding, write_atomically
from ..folder import File, Folder, loaded_tables_path

FORMAT = 1


class LoadedCell(TypedDict):
    headings: list[str]  # our labels of its row, and of its column if there are any
    value: Any
    file: str


class LoadedTable(TypedDict):
    layer: str | None  # the variant or house layer that declares it, if one does
    cells: list[LoadedCell]


def read_store(file: File | None) -> dict[str, LoadedTable]:
    if file is None:
        return {}
    from ...grammar.schemas import violations  # jsonschema is slow to import, and most books have no such file

    try:
        data = json.loads(decode(file.content, file.path))
    except (ValueError, RecursionError, RulewrightError):
        data = None
    if next(violations(data, "loaded-tables"), None) is None:
        return dict(data["tables"])
    version = data.get("format", FORMAT) if isinstance(data, dict) else FORMAT
    cause = "are damaged" if version == FORMAT else f"are in another format than {FORMAT}, which this release reads"
    message = f"The loaded tables kept here {cause}. Move the file away, and load them again with `tables --load`."
    raise RulewrightError(Diagnostic("bad-loaded-tables", message, Place(file.path)))


def write_store(folder: Folder, tables: dict[str, LoadedTable]) -> str:
    """Gives the file's path."""
    path = loaded_tables_path(folder.path)
    if path is None:
        raise RulewrightError(Diagnostic("usage", "RULEWRIGHT_DATA is `off`, so no table can be kept."))
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with still_holding(path, folder.tables.content if folder.tables else None):
            if tables:
                data = {"format": FORMAT, "book": folder.path, "tables": tables}
                write_atomically(path, json.dumps(data, indent=1).encode(), durable=True)
            else:
                os.remove(path)
    except OSError as error:
        raise file_error("written" if tables else "removed", path, error) from None
    return path
