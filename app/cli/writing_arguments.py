"""The command line's grammar for `tables`, `new` and `import`."""

from argparse import ArgumentParser
from collections.abc import Callable


def add_writing_commands(command: Callable[[str, str], ArgumentParser]) -> None:
    new = command("new", "start a book, a layer or a ruling")
    new.add_argument("what", metavar="book|layer|ruling")
    new.add_argument("name", metavar="NAME", nargs="?", help="the book's folder, the layer's name or the ruling's id")
    new.add_argument("--title", metavar="TEXT", help="of a book or a layer")
    new.add_argument("--kind", choices=["errata", "variant", "house"], help="of a layer; default: house")
    new.add_argument("--on", metavar="RULE,RULE", help="the rules that a ruling concerns")
    new.add_argument("--asks", metavar="TEXT", help="a ruling's question")
    new.add_argument("--says", metavar="TEXT", help="its answer")
    new.add_argument("--dated", metavar="DATE", help="such as 1996 or 1996-06-01; default: today")
    new.add_argument("--effect", choices=["changes", "fills", "confirms"], help="of a ruling; default: changes")
    new.add_argument("--into", metavar="LAYER", help="the layer that takes a ruling; default: the book's errata")
    importing = command("import", "make a book of stubs from a numbered text, or from errata")
    importing.add_argument("text", metavar="TEXT", help="a text or Markdown file")
    importing.add_argument("--out", metavar="DIR", required=True, help="a new folder; for errata, also a book's")
    importing.add_argument("--title", metavar="TEXT", help="default: the file's first line")
    importing.add_argument("--errata", action="store_true", help="take every numbered line for an erratum")
    importing.add_argument("--numbers-only", action="store_true", help="copy numbers and titles, but no wording")
    tables = command("tables", "list the tables, export them to CSV, or load those of your own copy")
    tables.add_argument("table", metavar="TABLE", nargs="?", help="its name, or its rule's number")
    action = tables.add_mutually_exclusive_group()
    action.add_argument("--export", metavar="FILE|DIR", help="write CSV; - for standard output")
    action.add_argument("--load", metavar="FILE", nargs="+", help="keep these cells, and use them from now on")
    action.add_argument("--unload", action="store_true", help="go back to the book's own cells")
    tables.add_argument("--dry-run", action="store_true", help="with --load: only compare")
    tables.add_argument(
        "--dates", choices=["month-first", "day-first"], help="with --load: how the spreadsheet took 1-2 for a date"
    )
