"""`serve`: the desk, in a browser on this computer."""

import os
import sys
import webbrowser
from argparse import Namespace
from threading import Thread

from ...grammar.diagnostics import Diagnostic, RulewrightError
from ..desk.server import Desk, listen, serve
from ..desk.shelf import Shelf
from .opening import edition_of, layers_of, open_program
from .terminal import print_json, say

_LONGEST_LIMIT = 86_400


def run(arguments: Namespace) -> int:
    if not 0 <= arguments.port <= 65535:
        raise RulewrightError(Diagnostic("usage", "A port is a number from 0 to 65535."))
    if not 0 < arguments.time_limit <= _LONGEST_LIMIT:
        raise RulewrightError(Diagnostic("usage", f"A time limit is above 0 and at most {_LONGEST_LIMIT:,} seconds."))
    with listen(arguments.port) as listener:
        program = open_program(arguments)
        shelf = Shelf(program.folder.path, [os.path.abspath(each) for each in arguments.extra], layers_of(arguments))
        shelf.games = os.path.abspath(arguments.games)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        if arguments.json:
            print_json({"url": url} | edition_of(program), compact=True)
        else:
            say(f"The desk for {program.outline.title} is at ", (url, "bold"), (" (Ctrl+C closes it)", "dim"))
        sys.stdout.flush()
        if arguments.open:
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        serve(Desk(shelf, arguments.time_limit), listener)
    return 0
