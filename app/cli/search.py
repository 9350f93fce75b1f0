"""`search`: rules and rulings by their words."""

from argparse import Namespace

from ...compiler.search import search
from .opening import edition_of, open_program
from .terminal import print_json, say, say_wrapped

_MOST_SHOWN = 15


def run(arguments: Namespace) -> int:
    program = open_program(arguments)
    found = search(program.compiled.book, " ".join(arguments.words))
    if arguments.json:
        print_json({"results": found} | edition_of(program))
        return 0
    for each in found if arguments.all else found[:_MOST_SHOWN]:
        state = " [not encoded]" if each["state"] == "missing" else ""
        say_wrapped(
            [(each["id"], "bold cyan"), (f" {each['title'] or ''}".rstrip(), "bold"), (state, "dim")], rest="    "
        )
        if each["text"]:
            say_wrapped([each["text"]], "  ")
    if len(found) > _MOST_SHOWN and not arguments.all:
        say((f"… and {len(found) - _MOST_SHOWN} more (see --all)", "dim"))
    elif not found:
        say("No rule has all of these words.")
    return 0
