"""Runs the subcommand that a command line names, and turns what goes wrong into a message and an exit code."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ...grammar.diagnostics import RulewrightError
from ..bounds import keep_within_bounds, refusing_excess
from .arguments import parse_arguments
from .meter import metered
from .terminal import print_diagnostics, print_json


def dispatch(argv: Sequence[str] | None) -> int:
    if argv is None:  # else the process is the caller's
        keep_within_bounds(is_server=not {"serve", "lsp"}.isdisjoint(sys.argv[1:2]))
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = _run(words)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return 141
    except KeyboardInterrupt:
        return 130
    return status


def _run(words: list[str]) -> int:
    try:
        arguments = parse_arguments(words)
        with metered(arguments.command not in ("serve", "lsp")), refusing_excess():
            return int(import_module(f".{arguments.command}", __package__).run(arguments))
    except RulewrightError as error:
        if "--json" in words:
            print_json({"status": "error", "errors": [each.to_json() for each in error.diagnostics]})
        else:
            print_diagnostics(error.diagnostics)
        return 2
