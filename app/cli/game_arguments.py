"""The command line's grammar for `game`."""

from argparse import ArgumentParser


def add_game_commands(game: ArgumentParser, common: ArgumentParser) -> None:
    actions = game.add_subparsers(dest="action", metavar="ACTION", required=True)

    def action(name: str, summary: str, on_file: bool = True, sided: bool = False) -> ArgumentParser:
        parser = actions.add_parser(name, help=summary, description=summary, parents=[common], allow_abbrev=False)
        if on_file:
            parser.add_argument("file", metavar="FILE", help="the saved game")
        if sided:
            parser.add_argument("--as", dest="side", metavar="SIDE", help="only what that side may know and do")
        return parser

    action("list", "the scenarios that the book can start", on_file=False)
    start = action("start", "start a scenario in a new file", on_file=False, sided=True)
    start.add_argument("scenario", metavar="SCENARIO", help="one that `game list` names, or a situation")
    start.add_argument("file", metavar="FILE", help="such as midway.json")
    start.add_argument("--question", metavar="NAME", help="the procedure that plays a situation of your own")
    start.add_argument("--seed", metavar="N", type=int, help="of the dice that the game rolls; default: a random one")
    start.add_argument("--set", metavar="PATH=VALUE", action="append", default=[], help="change the situation")
    start.add_argument("--strict", action="store_true", help="ask the referee for reconstructed table cells too")
    show = action("show", "whose move it is, and what they may do", sided=True)
    show.add_argument("values", metavar="FACT", nargs="*", help="show these facts")
    show.add_argument("--facts", action="store_true", help="show every fact that does not hold its default")
    show.add_argument("--forms", action="store_true", help="spell out every kind that the answer can hold")
    act = _traced(action("act", "answer the prompt: a choice, the dice, or what the referee must give", sided=True))
    act.add_argument("values", metavar="VALUE", nargs="*", help="none: roll, draw, or take the default")
    act.add_argument("--roll", action="store_true", help="then roll and draw until someone must choose")
    act.add_argument("--at", metavar="N", type=int, help="only if the log still has this many entries")
    undo = action("undo", "take back the last entries", sided=True)
    undo.add_argument("count", metavar="COUNT", nargs="?", type=int, default=1)
    override = _traced(action("override", "as the referee, change facts"))
    override.add_argument("values", metavar="PATH=VALUE", nargs="*")
    override.add_argument("--set", metavar="PATH=VALUE", action="append", default=[], help="the same")
    override.add_argument("--remove", metavar="PATH", action="append", default=[], help="an item, or a key of a map")
    override.add_argument("--reason", metavar="TEXT", required=True, help="for the log")
    log = _traced(action("log", "the entries, each with its ruling", sided=True)).add_mutually_exclusive_group()
    log.add_argument("--last", metavar="N", type=int, default=20, help="default: 20")
    log.add_argument("--all", action="store_true", help="every entry")
    log.add_argument("--entry", metavar="N", type=int, help="that one alone")
    play = action("play", "let the game play on by itself")
    play.add_argument("--by", choices=["dice", "defaults", "random"], default="defaults", help="default: defaults")
    play.add_argument("--entries", metavar="N", type=int, default=1000, help="at most; default: 1000")
    play.add_argument("--until", metavar="CONDITION", help="in the rule language, about the facts")
    play.add_argument("--invariant", metavar="CONDITION", action="append", default=[], help="stop if it ever fails")
    play.add_argument("--answer", metavar="NAME=VALUE", action="append", default=[], help="to each prompt of that name")
    play.add_argument("--tries", metavar="N", type=int, default=30, help="candidates for a random choice; default: 30")
    play.add_argument("--seed", metavar="N", type=int, help="of the random choices; default: the game's")
    action("replay", "play the log again, under --layers, --with or --book, and show the first ruling that differs")
    action("repin", "move the game to another edition, or accept the changes to its own")


def _traced(parser: ArgumentParser) -> ArgumentParser:
    parser.add_argument("--trace", choices=["none", "short", "full"], default="none", help="default: none")
    return parser
