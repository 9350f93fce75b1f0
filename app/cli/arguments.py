"""The command line's grammar."""

import re
from argparse import SUPPRESS, Action, ArgumentParser, ArgumentTypeError, HelpFormatter, Namespace
from contextlib import suppress
from functools import cache, partial
from typing import Any, NoReturn

from ...grammar.diagnostics import Diagnostic, RulewrightError, nearest

_DEFAULTS: dict[str, Any] = {"book": None, "layers": None, "extra": [], "json": False}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        typed = re.search(r"invalid choice: '([^']*)'|unrecognized argument: (--[\w-]+)", message)
        guess = typed and nearest(typed[1] or typed[2], _words(self))
        message = f"There is no command `{typed[1]}`" if typed and typed[1] else message[0].upper() + message[1:]
        hint = "" if guess else f" See `{self.prog} --help`."
        raise RulewrightError(Diagnostic("usage", f"{message}.{hint}", suggestion=guess))


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> NoReturn:
        from importlib.metadata import version

        print(f"rulewright {version('rulewright')}")
        parser.exit()


def _words(parser: ArgumentParser) -> list[str]:
    commands = [
        each for action in parser._actions if isinstance(action.choices, dict) for each in action.choices.items()
    ]
    return [*parser._option_string_actions, *(word for name, command in commands for word in [name, *_words(command)])]


def parse_arguments(words: list[str]) -> Namespace:
    if words[:1] == ["ask"] and {"-h", "--help"}.isdisjoint(words):
        with suppress(RulewrightError):  # the whole grammar gives the better advice
            return _parsed(build_parser(only_ask=True), words)
    return _parsed(build_parser(), words)


def _parsed(parser: ArgumentParser, words: list[str]) -> Namespace:
    arguments, rest = parser.parse_known_args(words or ["--help"])
    if rest and not rest[0].startswith("-") and getattr(arguments, "situation", "") is None:
        arguments.situation = rest.pop(0)  # argparse loses an optional word that follows an option
    while rest and not rest[0].startswith("--") and hasattr(arguments, "values"):
        arguments.values = [*arguments.values, rest.pop(0)]
    if rest:
        parser.error(f"unrecognized argument: {rest[0]}")
    return Namespace(**_DEFAULTS | vars(arguments))


@cache
def build_parser(only_ask: bool = False) -> ArgumentParser:
    """The other commands, and finding the terminal's width for help, would take a tenth of a ruling's time."""
    style: Any = {"allow_abbrev": False, "formatter_class": partial(HelpFormatter, width=80 if only_ask else None)}
    common = _Parser(add_help=False, argument_default=SUPPRESS, **style)
    common.add_argument("--book", metavar="NAME|DIR", help="default: the book in this folder, else the shipped one")
    common.add_argument(
        "--layers",
        metavar="A,B",
        action="append",
        help="in place of the default layers: `printed`, or such as errata@1996",
    )
    common.add_argument("--with", dest="extra", metavar="FILE", action="append", help="one more layer, or a map")
    common.add_argument("--json", action="store_true", help="print JSON")
    parser = _Parser(prog="rulewright", description="Makes a numbered rulebook run.", parents=[common], **style)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str) -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, parents=[common], **style)

    ask = _on_a_situation(command("ask", "rule on a situation, and show which rules decided"))
    ask.add_argument("--dice", metavar="4,6", help="single faces, in order or as name=face")
    ask.add_argument("--seed", metavar="N", type=int, help="roll the dice that are not given, and take default choices")
    ask.add_argument("--as", dest="side", metavar="SIDE", help="show only what that side may know")
    ask.add_argument("--why-not", metavar="RULE", help="say why this rule played no part")
    ask.add_argument(
        "--save-example", metavar="TITLE", nargs="?", const="", help="add this ruling to the book as an example"
    )
    ask.add_argument("--under", metavar="RULE", help="the rule that takes the example")
    ask.add_argument("--defaults", action="store_true", help="take the default of each choice that is not given")
    ask.add_argument(
        "--trace", choices=["none", "short", "full"], default="short", help="how much of the trace to show"
    )
    if only_ask:
        return parser
    from .game_arguments import add_game_commands
    from .writing_arguments import add_writing_commands

    odds = _on_a_situation(command("odds", "the exact chance of each outcome"))
    odds.add_argument("--samples", metavar="N", type=int, help="simulate this many plays instead, on all cores")
    odds.add_argument("--seed", metavar="N", type=int, default=0, help="of the simulation")
    odds.add_argument("--all", action="store_true", help="list even the rarest outcomes")
    _with_text(command("show", "a rule or a ruling, with its links")).add_argument("rule", metavar="RULE")
    search = command("search", "find rules and rulings by their words")
    search.add_argument("words", metavar="WORD", nargs="+")
    search.add_argument("--all", action="store_true", help="list every match")
    command("questions", "what the book can be asked")
    command("schema", "the JSON Schema of a question's situation").add_argument("question", metavar="QUESTION")
    _with_effort(command("check", "find the book's errors"), "conflicts").add_argument(
        "--notes", action="store_true", help="list its open questions too"
    )
    test = command("test", "run the book's examples")
    test.add_argument("rules", metavar="RULE", nargs="*", help="only those of these rules or sections")
    test.add_argument("--mutate", action="store_true", help="list the rules whose effect no example notices")
    command("coverage", "which rules run, and which are missing").add_argument(
        "sections", metavar="SECTION", nargs="*", help="list these rule by rule"
    )
    _on_two_editions(command("diff", "what changes from one edition to another, in words and in play"))
    _with_text(command("docs", "publish the book as web pages")).add_argument(
        "--out", metavar="DIR", default="site", help="default: site"
    )
    serve = command("serve", "open the desk: rulings, odds and house rules in a browser")
    serve.add_argument("--port", metavar="N", type=int, default=8642, help="default: 8642; 0 takes any free port")
    serve.add_argument("--time-limit", metavar="SECONDS", type=float, default=60, help="for one request; default: 60")
    serve.add_argument("--games", metavar="DIR", default=".", help="the folder of saved games; default: this one")
    serve.add_argument("--open", action="store_true", help="open it in the default browser")
    maps = command("map", "list the maps, show a hex, or enter your own")
    maps.add_argument("name", metavar="MAP", nargs="?")
    maps.add_argument("hex", metavar="HEX", nargs="?", help="by its number or a place's name")
    maps.add_argument("--export", metavar="FILE", help="write the map as FILE.yaml and FILE.csv, to edit")
    maps.add_argument("--load", metavar="FILE", help="check this map, and keep it under its file's name")
    maps.add_argument("--unload", action="store_true", help="forget a map that was loaded")
    fmt = command("fmt", "lay rule files out in the standard way")
    fmt.add_argument("files", metavar="FILE", nargs="*", help="files, folders or -; default: the whole book")
    fmt.add_argument("--check", action="store_true", help="change nothing, and exit 1 if a file would change")
    command("lsp", "serve an editor as a language server").add_argument(
        "--stdio", action="store_true", help="the only way that it talks; some editors pass this"
    )
    add_game_commands(command("game", "play a scenario, and keep its log"), common)
    add_writing_commands(command)
    return parser


def _with_text(parser: ArgumentParser) -> ArgumentParser:
    parser.add_argument("--text", metavar="FILE", help="your own copy of the rules, to show its wording beside ours")
    return parser


def _on_two_editions(parser: ArgumentParser) -> None:
    parser.add_argument("before", metavar="FROM", help="written like --layers; or a book's folder, or FOLDER:LAYERS")
    parser.add_argument("after", metavar="TO", help="likewise; --with adds to this one")
    _with_effort(parser, "witnesses")
    parser.add_argument(
        "--odds", metavar=("QUESTION", "SITUATION"), nargs="*", help="how its odds move; alone, those of the witnesses"
    )
    parser.add_argument("--sweep", metavar="PATH=1..6|A,B", help="with --odds: for each of these values of one field")
    parser.add_argument("--set", metavar="PATH=VALUE", action="append", default=[], help="with --odds: as for `odds`")
    parser.add_argument("--choices", metavar="A,B", help="with --odds: as for `odds`")
    parser.add_argument("--format", choices=["text", "json", "markdown", "html"], default="text")


def _with_effort(parser: ArgumentParser, sought: str) -> ArgumentParser:
    parser.add_argument(
        "--effort",
        metavar="N",
        type=_count,
        default=1,
        help=f"how hard to search for {sought}: 0 not at all, default 1",
    )
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="of the search")
    return parser


def _count(word: str) -> int:
    if not re.fullmatch("[0-9]{1,4}", word):
        raise ArgumentTypeError(f"`{word}` is not a whole number from 0 to 9999")
    return int(word)


def _on_a_situation(parser: ArgumentParser) -> ArgumentParser:
    parser.add_argument("question", metavar="QUESTION")
    parser.add_argument(
        "situation",
        metavar="SITUATION",
        nargs="?",
        help="a YAML, JSON or .jsonl file, a shipped name, or - for standard input",
    )
    parser.add_argument(
        "--set", metavar="PATH=VALUE", action="append", default=[], help="change one value of the situation"
    )
    parser.add_argument("--choices", metavar="A,B", help="in order or as name=value")
    parser.add_argument("--strict", action="store_true", help="treat reconstructed table cells as unknown")
    return parser
