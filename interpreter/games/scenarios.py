"""What a game starts from: a scenario that the manifest lists, or a situation and a procedure to play it."""

import os
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ...compiler.confinement import confined
from ...compiler.values.spelling import fold
from ...grammar.data import Document, parse_data
from ...grammar.diagnostics import Diagnostic, RulewrightError, listing, nearest
from ...grammar.files import decode
from ..program import Program
from ..rulebook import question_name
from ..situation_files import find_situation, read_situation
from .state import Json


class Scenario(NamedTuple):
    name: str
    question: str
    situation: Document


def listed_games(program: Program) -> list[Json]:
    def read() -> list[Json]:
        from ...compiler.manifest import read_manifest

        games = read_manifest(program.folder.manifest).games
        return [{"name": name, "title": name, "situation": name} | game for name, game in games.items()]

    games: list[Json] = program.cached("games", read)
    return games


def find_scenario(program: Program, wanted: Any, question: str | None) -> Scenario:
    """`wanted` is a listed name, a situation's name or path, or a situation itself."""
    games = listed_games(program)
    if isinstance(wanted, Mapping):
        name = "game"
        document = Document(dict(wanted), "", {})
    elif game := next((each for each in games if fold(each["name"]) == fold(os.fspath(wanted))), None):
        name, question = game["name"], question or game["question"]
        shipped = {fold(key): path for key, path in program.folder.situations().items()}
        path = shipped.get(fold(game["situation"])) or confined(find_situation(program.folder, game["situation"]))
        document = read_situation(path)
    else:
        path = _situation_path(program, os.fspath(wanted), [each["name"] for each in games])
        name, document = os.path.splitext(os.path.basename(path))[0], read_situation(path)
    return Scenario(name, playable(program, question or _fitting(program, games, document.data)), document)


def check_games(program: Program) -> Iterator[Diagnostic]:
    """Only warnings, since a game may be meant for another layer."""
    manifest = program.folder.manifest
    for game in listed_games(program):
        try:
            find_scenario(program, game["name"], None)
        except RulewrightError as error:
            problem = error.diagnostics[0]._replace(severity="warning", path=f"games.{game['name']}")
            yield parse_data(decode(manifest.content, manifest.path), manifest.path).locate(
                problem, ("games", game["name"])
            )


def playable(program: Program, question: str) -> str:
    name = question_name(program, question)
    if (form := program.signatures[name]["form"]) != "procedure":
        raise RulewrightError(
            Diagnostic("usage", f"Only a procedure can be played, and `{name}` is a {form}. Use `ask`.")
        )
    return name


def _situation_path(program: Program, wanted: str, names: list[str]) -> str:
    try:
        return find_situation(program.folder, wanted)
    except RulewrightError:
        known = f" The book has {listing(names, 'and')}." if names else ""
        message = f"There is no scenario or situation file `{wanted}`.{known}"
        raise RulewrightError(Diagnostic("unknown-situation", message, suggestion=nearest(wanted, names))) from None


def _fitting(program: Program, games: list[Json], data: Any) -> str:
    """Of the procedures that the book lists as games, the one whose parameters the situation gives."""
    keys = {fold(str(key)) for key in data} if isinstance(data, Mapping) else set()
    questions = list(dict.fromkeys(question_name(program, each["question"]) for each in games))
    wanted = {name: program.signatures[name]["parameters"] for name in questions}
    given = [name for name in questions if any(fold(each["name"]) in keys for each in wanted[name])]
    fitting = given or [name for name in questions if all("default" in each for each in wanted[name])]
    if len(fitting) == 1:
        return fitting[0]
    hint = f", such as {listing(questions)}" if questions else ""
    raise RulewrightError(Diagnostic("usage", f"Say with --question which procedure plays this situation{hint}."))
