"""Runs commands in processes of their own, which can be capped, killed or raced. Forking spares the imports."""

import json
import os
import resource
import shutil
import sys
import traceback
import warnings
from pathlib import Path

from rulewright.app.cli import main

SAMPLES = Path(__file__).parent / "compatibility" / "format-1"
CRASHED = 70


class Apart:
    """One command with --json. `prepare` runs first, in its process."""

    def __init__(self, *words, prepare=lambda: None, seconds=20):
        self.reading, writing = os.pipe()
        with warnings.catch_warnings(action="ignore"):  # of the test runner's threads, which the child never uses
            self.id = os.fork()
        if self.id:
            os.close(writing)
            return
        code = CRASHED
        try:
            sys.stdout = sys.stderr = os.fdopen(writing, "w")
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
            prepare()
            code = main([*map(str, words), "--json"])
        except BaseException:
            traceback.print_exc()
            sys.stdout.flush()
        finally:
            os._exit(code)

    def outcome(self):
        """The exit code, negative for a signal, and the JSON if it ended in good order."""
        with os.fdopen(self.reading) as pipe:
            text = pipe.read()
        code = os.waitstatus_to_exitcode(os.waitpid(self.id, 0)[1])
        assert code != CRASHED, text[-3000:]
        return code, json.loads(text) if code >= 0 else None


def in_samples(folder, monkeypatch):
    """Works in a fresh copy of the stored samples."""
    monkeypatch.chdir(folder.parent)
    shutil.rmtree(folder, ignore_errors=True)
    monkeypatch.chdir(shutil.copytree(SAMPLES, folder))
    monkeypatch.setenv("RULEWRIGHT_DATA", str(folder / "data"))
    return folder
