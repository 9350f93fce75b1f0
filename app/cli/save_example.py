"""`ask --save-example`."""

import os
from argparse import Namespace
from typing import Any

from ...compiler.folder import is_shipped
from ...grammar.data import Document
from ...grammar.files import rewrite, still_holding
from ...interpreter import Answer
from ...interpreter.filing import place_example
from ...interpreter.program import Program
from ...interpreter.recording import example_text
from .terminal import say, short_path


def save_example(program: Program, answer: Answer, situation: Document, arguments: Namespace) -> dict[str, Any]:
    """A shipped book is changed only if --book gave its folder."""
    text = example_text(program, answer, situation.data or {}, arguments.save_example or f"{answer.question} as asked")
    rule, file = place_example(program, answer, text, arguments.under)
    named = os.path.isdir(arguments.book or "") or os.path.samefile(program.folder.path, ".")
    is_extra = any(each.path == file.path for each in program.folder.extras)
    if saved := named or is_extra or not is_shipped(program.folder.path):
        folder = program.folder
        before = next(each for each in [*folder.rules, *folder.layers, *folder.extras] if each.path == file.path)
        with still_holding(*before):
            rewrite(file.path, file.content)
    return {"rule": rule, "file": file.path, "saved": saved, "text": text}


def print_saved(example: dict[str, Any]) -> None:
    say()
    if example["saved"]:
        say((f"Saved under {example['rule']} in {short_path(example['file'])}.", "bold"), " Check it against the book:")
    else:
        say(("The shipped book is left as it is.", "bold"), f" This example would go under {example['rule']}:")
    say(example["text"].rstrip())
