"""`game`: start a scenario, play it, and replay its log."""

from argparse import Namespace
from typing import Any

from ...compiler.values.spelling import fold
from ...grammar.diagnostics import Diagnostic, RulewrightError, nearest
from ...interpreter import Rulebook
from ...interpreter.games import Game, Ruling
from ...interpreter.games.record import moved_on
from ...interpreter.games.scenarios import listed_games
from ...interpreter.situation_edits import parse_setting
from .. import game_wording as words
from .game_text import print_entry, print_replay, print_view
from .opening import edition_of, layers_of, open_program
from .ruling import print_warnings
from .terminal import print_json, say, say_wrapped

Json = dict[str, Any]

_EXIT_CODES = {"forbidden": 1, "conflict": 1, "dead_end": 1, "invariant": 1, "error": 2, "needs": 3}


def run(arguments: Namespace) -> int:
    if arguments.action in ("list", "start", "replay", "repin"):
        return {"list": _list, "start": _start, "replay": _replay, "repin": _repin}[arguments.action](arguments)
    if arguments.layers or arguments.extra:
        message = "A game is pinned to its edition. Try another with `game replay`, or move to it with `game repin`."
        raise RulewrightError(Diagnostic("usage", message))
    actions = {"show": _show, "act": _act, "undo": _undo, "override": _override, "log": _log, "play": _play}
    return actions[arguments.action](Game.open(arguments.file, arguments.book), arguments)


def _list(arguments: Namespace) -> int:
    program = open_program(arguments)
    games = listed_games(program)
    if arguments.json:
        print_json({"games": games} | edition_of(program))
    elif not games:
        say("The book lists no games. Any procedure can be played: `game start SITUATION FILE --question NAME`.")
    for game in [] if arguments.json else games:
        margin = max(len(each["name"]) for each in games)
        say((f"{game['name']:<{margin}}", "bold"), f"  {game['title']}", (f" ({game['question']})", "dim"))
    return 0


def _start(arguments: Namespace) -> int:
    options = {"question": arguments.question, "seed": arguments.seed, "strict": arguments.strict}
    values = dict(map(parse_setting, arguments.set))
    game = Game.start(Rulebook(open_program(arguments)), arguments.scenario, values=values, **options)
    rulings = game.log(side=arguments.side)
    game.save(arguments.file)
    return _report(game, rulings, arguments)


def _show(game: Game, arguments: Namespace) -> int:
    view = game.view(arguments.side, facts=arguments.json or bool(arguments.values))
    if arguments.values:
        view["facts"] = dict(_fact(view["facts"], name) for name in arguments.values)
    if arguments.json:
        print_json(view)
    else:
        facts = view.get("facts") or (game.facts(arguments.side, notable=True) if arguments.facts else None)
        print_view(game, view, facts, forms=arguments.forms)
    return 0


def _fact(facts: Json, wanted: str) -> tuple[str, Any]:
    for name, value in facts.items():
        if fold(name) == fold(wanted):
            return name, value
    message = f"No fact `{wanted}` is given and can be seen."
    raise RulewrightError(Diagnostic("unknown-key", message, suggestion=nearest(wanted, facts)))


def _act(game: Game, arguments: Namespace) -> int:
    side, reply = arguments.side, " ".join(arguments.values)
    if arguments.at is not None and arguments.at != game.view(facts=False)["entries"]:
        raise moved_on(arguments.file)
    value = words.reply_value(game.view(side, facts=False)["prompt"], reply) if reply else ...
    rulings = [game.act(value, side)]
    if arguments.roll and rulings[0].logged:
        rulings += game.roll(side)
    return _report(game, rulings, arguments)


def _override(game: Game, arguments: Namespace) -> int:
    values = dict(parse_setting(each, "") for each in [*arguments.values, *arguments.set])
    return _report(game, [game.override(values, arguments.reason, arguments.remove)], arguments)


def _report(game: Game, rulings: list[Ruling], arguments: Namespace) -> int:
    detail = getattr(arguments, "trace", "none")
    view = game.view(getattr(arguments, "side", None), facts=False)
    if arguments.json:
        rulings_json = [each.to_json(detail != "none") for each in rulings]
        print_json({"status": rulings[-1].status, "rulings": rulings_json, "game": view})
    else:
        for ruling in rulings:
            print_entry(ruling, detail)
        say()
        print_view(game, view, recap=not rulings[-1].revealed)
    return _EXIT_CODES.get(rulings[-1].status, 0)


def _undo(game: Game, arguments: Namespace) -> int:
    undone, view = game.undo(arguments.count, arguments.side), game.view(arguments.side, facts=False)
    if arguments.json:
        print_json({"undone": undone, "game": view})
        return 0
    for entry in reversed(undone):
        say_wrapped([("Undone:", "bold"), f" {words.with_names(words.entry_text(entry), game.places)}"], rest="    ")
    say()
    print_view(game, view)
    return 0


def _log(game: Game, arguments: Namespace) -> int:
    if arguments.entry is None:
        rulings = game.log(None if arguments.all else arguments.last, arguments.side)
    elif arguments.side:
        raise RulewrightError(Diagnostic("usage", "Only the referee has the entries' numbers, which count secrets."))
    else:
        rulings = [game.ruling(arguments.entry)]
    warnings = game.view(arguments.side, facts=False)["warnings"]
    if arguments.json:
        print_json({"rulings": [each.to_json(arguments.trace != "none") for each in rulings], "warnings": warnings})
        return 0
    for ruling in rulings:
        print_entry(ruling, arguments.trace, with_rules=arguments.entry is not None)
    print_warnings(warnings)
    return 0


def _play(game: Game, arguments: Namespace) -> int:
    options = {"until": arguments.until, "invariants": arguments.invariant, "seed": arguments.seed}
    answers = dict(parse_setting(each, "--answer ") for each in arguments.answer)
    report = game.play(arguments.entries, arguments.by, answers=answers, tries=arguments.tries, **options)
    view, ruling = game.view(facts=False), report.get("ruling")
    if arguments.json:
        print_json(report | ({"ruling": ruling.to_json()} if ruling else {}) | {"game": view})
    else:
        say_wrapped([(words.stop_text(report), "bold")])
        if ruling:
            print_entry(ruling)
        say()
        print_view(game, view)
    return _EXIT_CODES.get(report["stopped"], 0)


def _in_two_editions(arguments: Namespace) -> tuple[Game, Rulebook | None]:
    """The game in its own, and the other that the options name. Without --layers, that has the game's."""
    try:
        game = Game.open(arguments.file, afresh=True)
    except RulewrightError:  # its own edition is lost
        game = Game.open(arguments.file, arguments.book, layers=layers_of(arguments), afresh=True)
    return game, game.edition(arguments.book, layers_of(arguments), arguments.extra)


def _replay(arguments: Namespace) -> int:
    game, other = _in_two_editions(arguments)
    report = game.replay(other)
    if arguments.json:
        print_json(report)
    else:
        print_replay(report, game.places)
    return int(report["difference"] is not None)


def _repin(arguments: Namespace) -> int:
    game, other = _in_two_editions(arguments)
    report, view = game.repin(other), game.view(facts=False)
    if arguments.json:
        print_json(report | {"game": view})
        return 0
    say(f"Pinned to {report['book']}: {', '.join(report['layers']) or 'printed'}.")
    if report["first_changed"] is not None:
        say(f"Results differ from entry {report['first_changed']} on.")
    if report["dropped"]:
        say_wrapped([f"Dropped {words.entries_text(report['dropped'])} that no longer stood. {report['cause']}"])
    if report["kept"]:
        say(f"The game as it was is kept in {report['kept']}.")
    say()
    print_view(game, view)
    return 0
