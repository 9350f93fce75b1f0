"""`fmt`: lays rule files out in the standard way."""

import os
import sys
from argparse import Namespace

from ...compiler import cache
from ...compiler.folder import files_under, locate
from ...grammar.diagnostics import Diagnostic, Place, RulewrightError, counted
from ...grammar.files import decode, encoding_of, read_bytes, rewrite, still_holding
from ...grammar.formatter import format_rules
from .terminal import print_diagnostics, print_json, say, short_path


def run(arguments: Namespace) -> int:
    if arguments.files == ["-"]:
        return _filter(arguments)
    changed, unchanged, refused = list[str](), list[str](), list[str]()
    errors: list[Diagnostic] = []
    for path in _paths(arguments):
        try:
            content = read_bytes(path)
            formatted = _formatted(content, path)
            if formatted != content and not arguments.check:
                with still_holding(path, content):
                    rewrite(path, formatted)
        except RulewrightError as error:
            refused.append(path)
            errors += error.diagnostics
        else:
            (unchanged if formatted == content else changed).append(path)
    code = 2 if errors else int(arguments.check and bool(changed))
    if arguments.json:
        head = {"status": ["ok", "unformatted", "error"][code], "changed": changed, "unchanged": unchanged}
        print_json(head | {"errors": [each.to_json() for each in errors]})
        return code
    print_diagnostics(errors)
    verb = "would be formatted" if arguments.check else "formatted"
    for path in changed:
        say((short_path(path), "bold"), f": {verb}")
    left = f", {len(refused):,} left alone because of errors" if refused else ""
    say(f"{counted(len(changed), 'file')} {verb}, {len(unchanged):,} already in order{left}")
    return code


def _filter(arguments: Namespace) -> int:
    content = sys.stdin.buffer.read()
    formatted = _formatted(content, "<stdin>")
    code = int(arguments.check and formatted != content)
    if arguments.json:
        print_json({"status": "unformatted" if code else "ok", "text": decode(formatted, "<stdin>")})
    elif not arguments.check:
        sys.stdout.buffer.write(formatted)
    return code


def _paths(arguments: Namespace) -> list[str]:
    if "-" in arguments.files:
        raise RulewrightError(Diagnostic("usage", "Give `-` alone, or else files and folders."))
    paths: list[str] = []
    for name in [*(arguments.files or _book_folders(arguments.book)), *arguments.extra]:
        paths += files_under(name, (".rules",)) if os.path.isdir(name) else [name]
    return list(dict.fromkeys(map(os.path.abspath, paths)))


def _book_folders(book: str | None) -> list[str]:
    return list(filter(os.path.isdir, (os.path.join(locate(book), name) for name in ("rules", "layers"))))


def _formatted(content: bytes, path: str) -> bytes:
    """In the encoding and with the line ends that the file came with."""
    text = format_rules(decode(content, path), path, cache.parser_tables())
    encoding = encoding_of(content)
    original = content.decode(encoding, "replace")
    if 2 * original.count("\r\n") > original.count("\n"):
        text = text.replace("\n", "\r\n")
    try:
        return ("\ufeff" * original.startswith("\ufeff") + text).encode(encoding)
    except UnicodeEncodeError:
        message = (
            "The file is not in UTF-8, UTF-16 or Windows-1252, so writing it would lose letters. Save it as UTF-8."
        )
        raise RulewrightError(Diagnostic("unformattable", message, Place(path))) from None
