"""The command line's grammar for `tables`, `new` and `import`."""

from argparse import ArgumentParser
from collections.abc import Callable


def add_writing_commands(command: Callable[[str, str], ArgumentParser]) -> None:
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
