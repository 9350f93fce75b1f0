"""Opens the edition that the command line names."""

import gc
import os
from argparse import Namespace
from typing import TYPE_CHECKING

from ...compiler.folder import Folder, read_folder
from ...interpreter.program import Program
from ...interpreter.rulebook import layer_names
from .first_run import COMPILING, parse_ahead

if TYPE_CHECKING:
    from ...compiler.book import Book
    from ...interpreter.editions import Editions


def open_program(arguments: Namespace) -> Program:
    return Program(_folder(arguments), layers_of(arguments))


def open_editions(arguments: Namespace, sharing: bool = False) -> "Editions":
    from ...interpreter.editions import Editions  # the compiler, which a warm `ask` does without

    gc.set_threshold(*COMPILING)
    return Editions(_folder(arguments), sharing=sharing)


def _folder(arguments: Namespace) -> Folder:
    folder = read_folder(arguments.book, arguments.extra)
    parse_ahead(folder, cores())
    return folder


def printed_text(arguments: Namespace, book: "Book") -> dict[str, list[str]]:
    """The paragraphs of --text, by the id of the rule that they belong to."""
    if not arguments.text:
        return {}
    from ...compiler.importing.wording import printed_wording

    return printed_wording(arguments.text, book)


def layers_of(arguments: Namespace) -> list[str] | None:
    return layer_names(arguments.layers)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def edition_of(program: Program) -> dict[str, object]:
    return {"book": program.outline.name, "layers": program.outline.layers}
