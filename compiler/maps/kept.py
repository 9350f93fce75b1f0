"""The maps that an owner has loaded. One may be two files, so each loading gets a folder, which appears whole."""

import os
import shutil
from collections.abc import Mapping

from ...grammar.diagnostics import Diagnostic, RulewrightError
from ...grammar.files import file_error, locked, write_atomically


def keep_map(folder: str, name: str, contents: Mapping[str, bytes]) -> None:
    """`contents` go by their files' endings. The latest loading hides any that a crash has left."""
    if not name or name.startswith("."):
        raise RulewrightError(Diagnostic("usage", "A map takes its file's name, which cannot start with a dot."))
    home, draft = os.path.join(folder, name), os.path.join(folder, ".draft")
    try:
        os.makedirs(home, exist_ok=True)
        with locked(folder):
            shutil.rmtree(draft, ignore_errors=True)
            for ending, content in contents.items():
                write_atomically(os.path.join(draft, name + ending), content, durable=True)
            earlier = sorted(filter(str.isdecimal, os.listdir(home)))
            os.rename(draft, os.path.join(home, f"{max(map(int, earlier), default=0) + 1:06}"))
            for serial in earlier:
                shutil.rmtree(os.path.join(home, serial))
    except OSError as error:
        raise file_error("written", home, error) from None


def forget_map(folder: str, name: str) -> bool:
    """Whether there was one."""
    home, hidden = os.path.join(folder, name), os.path.join(folder, ".draft")
    try:
        with locked(folder):
            if is_kept := os.path.isdir(folder) and name in os.listdir(folder):
                shutil.rmtree(hidden, ignore_errors=True)
                os.rename(home, hidden)
                shutil.rmtree(hidden)
    except OSError as error:
        raise file_error("removed", home, error) from None
    return is_kept
