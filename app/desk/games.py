"""The desk's calls for saved games. They reach only plain files in the folder of games."""

import os
import re
from contextlib import suppress

from ...grammar import limits
from ...grammar.diagnostics import Diagnostic, RulewrightError
from ...grammar.files import read_bytes
from ...interpreter import Rulebook
from ...interpreter.games import Game, Ruling
from ...interpreter.games.record import GameFile, moved_on, revision_of
from ...interpreter.games.scenarios import listed_games
from ...interpreter.situation_edits import parse_setting
from ..game_wording import reply_value, stop_text
from ..replies import complaint
from .game_views import entry_view, game_view, replay_view
from .queries import Json, Query
from .shelf import Shelf
from .workers import Calls

_NAME = re.compile(r"\w[\w .,()+-]{0,99}")
_SHOWN_ENTRIES = 30
_MOST_ENTRIES = 2000


def games(shelf: Shelf, query: Query) -> Json:
    program, saved = shelf.program(query), []
    with suppress(OSError):
        files = [
            each
            for each in os.scandir(shelf.games)
            if _NAME.fullmatch(each.name) and each.is_file(follow_symlinks=False)
        ]
        for file in sorted(files, key=lambda each: -each.stat().st_mtime):
            with suppress(RulewrightError, LookupError, TypeError, OSError):
                head, log = GameFile(file.path).read() if _looks_like_a_game(file.path) else ({}, [])
                if head["edition"]["book"] == program.outline.name:
                    saved.append({"game": file.name, "scenario": str(head["scenario"]), "entries": len(log) - 1})
    return {"scenarios": listed_games(program), "saved": saved, "folder": shelf.games}


def start(shelf: Shelf, query: Query) -> Json:
    program = shelf.program(query)
    if query.scenario not in [each["name"] for each in listed_games(program)]:
        raise RulewrightError(Diagnostic("unknown-situation", "Name a `scenario` that the book lists."))
    name = query.game if query.game.lower().endswith(".json") else f"{query.game}.json"
    game = Game.start(Rulebook(program), query.scenario, _path(shelf, name), seed=query.seed, strict=query.strict)
    return _shown(game, query._replace(game=name))


def show(shelf: Shelf, query: Query) -> Json:
    return _shown(_open(shelf, query), query)


def act(shelf: Shelf, query: Query) -> Json:
    game = _open(shelf, query)
    prompt = game.view(query.side, facts=False)["prompt"]
    value = reply_value(prompt, query.text)
    if query.items:
        value = query.items if prompt and prompt["kind"] == "roll" else query.items[0]
    return _after(game.act(value, query.side), game, query)


def override(shelf: Shelf, query: Query) -> Json:
    """`text` has one PATH=VALUE a line, or `remove PATH`."""
    game, lines = _open(shelf, query), [line.strip() for line in query.text.splitlines() if line.strip()]
    removals = {line: found[1] for line in lines if (found := re.fullmatch("remove +([^=]+)", line))}
    values = dict(parse_setting(line, "") for line in lines if line not in removals)
    return _after(game.override(values, query.reason, list(removals.values())), game, query)


def undo(shelf: Shelf, query: Query) -> Json:
    game = _open(shelf, query)
    game.undo(1, query.side)
    return _shown(game, query)


def play(shelf: Shelf, query: Query) -> Json:
    game = _open(shelf, query)
    if query.side and query.by != "dice":
        raise complaint("Only the referee may play for both sides.")
    if query.by == "dice":
        rulings = game.roll(query.side)
        return _after(rulings[-1], game, query) if rulings else _shown(game, query)
    report = game.play(min(query.entries or 1, _MOST_ENTRIES), query.by)
    fault = {"fault": entry_view(report["ruling"], None)} if "ruling" in report else {}
    return _shown(game, query) | {"note": stop_text(report)} | fault


def trace(shelf: Shelf, query: Query) -> Json:
    """`entry` counts back from the last that the side can see, which is 1."""
    rulings = _open(shelf, query).log(max(query.entry or 1, 1), query.side)
    return {"ruling": entry_view(rulings[0], query.view or "short") if rulings else None}


def replay(shelf: Shelf, query: Query) -> Json:
    game = _open(shelf, query)
    return replay_view(game.replay(game.edition(layers=query.layers)), game.places)


def repin(shelf: Shelf, query: Query) -> Json:
    game = _open(shelf, query)
    kept = game.repin(game.edition(layers=query.layers))["kept"]
    return _shown(game, query) | ({"note": f"The game as it was is kept in {os.path.basename(kept)}."} if kept else {})


def revision(shelf: Shelf, query: Query) -> str:
    """Changes whenever the file does."""
    try:
        return revision_of(read_bytes(_path(shelf, query.game), limits.GAME_BYTES))
    except RulewrightError:
        return ""


def _path(shelf: Shelf, name: str) -> str:
    path = os.path.join(shelf.games, name)
    if not _NAME.fullmatch(name) or os.path.islink(path):
        raise complaint("A `game` is a plain file's name in the desk's folder of games, such as midway.json.")
    return path


def _looks_like_a_game(path: str) -> bool:
    with open(path, "rb") as file:
        return b"edition" in file.read(1000).replace(b"\0", b"")


def _open(shelf: Shelf, query: Query) -> Game:
    """A move that was meant for an earlier prompt must not answer a later one."""
    game = Game.open(path := _path(shelf, query.game), shelf.path)
    if query.at not in (None, game.revision):
        raise moved_on(path)
    return game


def _after(ruling: Ruling, game: Game, query: Query) -> Json:
    return _shown(game, query) if ruling.logged else ruling.to_json() | {"refusal": entry_view(ruling, None)}


def _shown(game: Game, query: Query) -> Json:
    count = min(query.last or _SHOWN_ENTRIES, _MOST_ENTRIES)
    head = {"game": query.game, "revision": game.revision}
    return game.view(query.side) | head | {"view": game_view(game, query.side, count)}


_ON_GAME = ("game", "at", "side")
CALLS: Calls = {
    "games": (games, ()),
    "game_start": (start, ("game", "scenario", "layers", "seed", "strict", "side")),
    "game": (show, ("game", "side", "last")),
    "game_act": (act, (*_ON_GAME, "text", "items")),
    "game_undo": (undo, _ON_GAME),
    "game_play": (play, (*_ON_GAME, "by", "entries")),
    "game_trace": (trace, (*_ON_GAME, "entry", "view")),
    "game_override": (override, ("game", "at", "text", "reason")),
    "game_replay": (replay, ("game", "layers")),
    "game_repin": (repin, ("game", "at", "layers")),
}
