"""The file of a saved game: JSON with one entry a line, which grammar/schemas/game.json describes."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from hashlib import blake2b
from typing import Any

from ...compiler import cache
from ...compiler.values.reader import Path, path_text, shown
from ...grammar import limits
from ...grammar.diagnostics import Diagnostic, Place, RulewrightError, excerpt, listing, nearest
from ...grammar.files import decode, locked, read_bytes, rewrite, within_limit, write_atomically
from .state import Entry, Json

FORMAT = 1


class GameFile:
    """It is only ever replaced whole, and only if it still holds what was last read from it or written to it."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.content: bytes | None = None

    def read(self) -> tuple[Json, list[Entry]]:
        """The head and the log. Only their shape is checked here, since `validate` is slow."""
        self.content = read_bytes(self.path, limits.GAME_BYTES)
        text = decode(self.content, self.path)
        try:
            data = json.loads(text, object_pairs_hook=self._unique, parse_float=str, parse_constant=str)
        except json.JSONDecodeError as error:
            message = f"This is not a saved game, which is JSON: {error.msg.lower().replace(' at', ' here')}."
            place = Place(self.path, error.lineno, error.colno)
            raise RulewrightError(Diagnostic("bad-game", message, place, excerpt=excerpt(text, error.lineno))) from None
        except (RecursionError, ValueError):
            message = "This is not a saved game: it is nested too deeply, or a number in it is too long."
            raise RulewrightError(Diagnostic("bad-game", message, Place(self.path))) from None
        log = data.get("log") if isinstance(data, dict) else None
        if not (isinstance(log, list) and log and all(isinstance(entry, dict) for entry in log)):
            self._reject(data, 0)
        return {key: value for key, value in data.items() if key != "log"}, data["log"]

    def validate_head(self, head: Json) -> None:
        """The cache remembers a head that has passed, so that a warm game does without jsonschema."""
        if not cache.fetch(key := cache.digest("game head", line_of(head))):
            self.validate(head, [], 0)
            cache.store(key, b"valid")

    def validate(self, head: Json, log: Sequence[Entry], first: int) -> None:
        """The head, and the entries from `first` on."""
        self._reject(head | {"log": log[first:] or [{"kind": "start"}]}, first)

    def _reject(self, data: Any, first: int) -> None:
        from ...grammar.schemas import violations

        problems = []
        for violation in violations(data, "game"):
            path, schema, value = tuple(violation.absolute_path), violation.schema, violation.instance
            assert isinstance(schema, dict)
            if path[:1] == ("log",) and path[1:]:
                path = ("log", first + int(path[1]), *path[2:])
            problems.append(_explained(str(violation.validator), path, schema, value))
        if problems := [each for each in problems if each[0] == ("format",)] or problems[:10]:
            raise RulewrightError(*dict.fromkeys(self.located(problem, path) for path, problem in problems))

    def located(self, problem: Diagnostic, path: Path) -> Diagnostic:
        from ...grammar.data import parse_data

        with suppress(RulewrightError):
            problem = parse_data(decode(self.content or b"", self.path), self.path).locate(problem, path)
        return problem._replace(place=problem.place or Place(self.path))

    def _unique(self, pairs: list[tuple[str, Any]]) -> Json:
        if len(found := dict(pairs)) < len(pairs):
            twice = next(key for key in found if sum(key == other for other, _ in pairs) > 1)
            raise RulewrightError(Diagnostic("duplicate-key", f"`{twice}` is given twice.", Place(self.path)))
        return found

    def write(self, head: Json, lines: Sequence[str]) -> None:
        content = within_limit(_text(head, lines).encode(), self.path, limits.GAME_BYTES)
        with locked(os.path.dirname(os.path.realpath(self.path))):
            if self.content is None:
                if os.path.lexists(self.path):
                    message = "This is already there, and is left alone. Give another name, or move it away."
                    raise RulewrightError(Diagnostic("file-exists", message, Place(self.path)))
                write_atomically(self.path, content, durable=True)
            elif read_bytes(self.path, limits.GAME_BYTES) == self.content:
                rewrite(self.path, content)
            else:
                raise moved_on(self.path)
        self.content = content

    def keep_copy(self) -> str:
        assert self.content is not None
        stem, ending = os.path.splitext(self.path)
        serial = 1
        while os.path.lexists(copy := f"{stem}.before-{serial}{ending}"):
            serial += 1
        write_atomically(copy, self.content, durable=True)
        return copy


def revision_of(content: bytes) -> str:
    return blake2b(content, digest_size=8).hexdigest()


def moved_on(path: str) -> RulewrightError:
    message = "Someone else has just changed this game, so nothing was done. See where it stands, and try again."
    return RulewrightError(Diagnostic("game-moved-on", message, Place(path)))


def line_of(data: Any) -> str:
    """Letters stay readable, unless reading the file as text would change them."""
    line = json.dumps(data, ensure_ascii=False)
    is_safe = line.isascii() or (line.isprintable() and decode(line.encode(), "") == line)
    return line if is_safe else json.dumps(data)


def _text(head: Json, lines: Sequence[str]) -> str:
    fields = [f"  {line_of(key)}: {line_of(value)},\n" for key, value in head.items() if key != "situation"]
    situation = ",".join(f"\n    {line_of(key)}: {line_of(value)}" for key, value in head["situation"].items())
    log = ",\n    ".join(lines)
    return f'{{\n{"".join(fields)}  "situation": {{{situation}\n  }},\n  "log": [\n    {log}\n  ]\n}}\n'


def _explained(validator: str, path: Path, schema: Json, value: Any) -> tuple[Path, Diagnostic]:
    if validator == "additionalProperties":
        key = next(key for key in value if key not in schema["properties"])
        guess, path = nearest(key, schema["properties"]), (*path, key)
        return path, Diagnostic("unknown-key", "There is no such key.", path=path_text(path), suggestion=guess)
    if validator == "required":
        message = (
            f"A saved game must give {listing([key for key in schema['required'] if key not in value], 'and')} here."
        )
    else:
        message = f"{shown(value)} cannot stand here: expected {schema['description']}."
    return path, Diagnostic("bad-game", message, path=path_text(path) or None)
