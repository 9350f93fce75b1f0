"""How an answer reads, in the terminal and at the desk."""

import pytest

from rulewright.app.desk.views import ruling_view
from rulewright.interpreter import load

RULES = """
    kind Ground
      wet: bool = false
    map
      hex: Ground
    kind Convoy
      delivered: int
      fled: bool
      lost: int = 0
    kind Raid
      target: text
      convoys: list of Convoy
      escorts: list of text
    rule 1 "Answers"
      question term convoy: Convoy = Convoy(0, false)
      question term raids: list of Raid =
        [Raid("the northern docks", [Convoy(n, true, 20) for n in 1..2], ["Achates", "Bramble", "Onslow"])]
      question term squares: map of int to int = {n: n * n for n in 1..30}
      question action land(hex: hex)
      forbid land when not wade(hex)
      forbid land for place in [hex] when hex.wet because "See A1 west."
    rule 3 "Search"
      question procedure dry: set of hex
        return [hex for hex in hexes() if land(hex)]
      question procedure order: bool
        choose sails: bool "Do you sail?" default false
        choose ships: optional int "How many?" default none
        return sails
      question term fleet: int = tonnage(Ship("Onslow", "the seventeenth destroyer flotilla, at Scapa")) + 1
    kind Ship written "{name}"
      name: text
      station: text = ""
    rule 4 "Tonnage"
      term tonnage(ship: Ship): int = 7
    rule 2 "Wading"
      action wade(hex: hex)
      forbid wade when hex.wet
"""
MAP = (
    "map={sheets: {west: {numbers: 1..6}, east: {numbers: 1..6}},"
    " hexes: {A2..A6 west: {wet: false}, A1 west: {name: Dover, wet: true}}}"
)


@pytest.fixture
def book(make_book):
    return make_book(RULES)


@pytest.fixture
def ask(book, cli):
    return lambda *words: cli("ask", *words, "--book", book).out


def test_a_nought_that_was_worked_out_is_said_and_a_default_is_not(ask):
    assert ask("convoy").splitlines()[0] == "Convoy: delivered: 0, fled: false"


def test_nested_records_are_an_outline(ask, book):
    assert ask("raids").splitlines()[:6] == [
        "Raids:",
        "  - target: the northern docks",
        "    convoys:",
        "      - delivered: 1, fled, lost: 20",
        "      - delivered: 2, fled, lost: 20",
        "    escorts: Achates, Bramble, Onslow",
    ]
    rules = load(book)
    ((_, lines),) = ruling_view(rules.ask("raids"), rules._program, "none")["parts"]
    assert [line.count("\N{EM SPACE}") for line in lines] == [0, 1, 2, 2, 1]


def test_a_ban_names_the_place_at_fault_once_and_keeps_its_own_words(ask):
    lines = ask("land", "--set", MAP, "--set", "hex=A1 west", "--trace", "none").splitlines()
    assert [line for line in lines if line.startswith("  1 ")] == ["  1 Answers (Dover): See A1 west."]


def test_a_search_does_not_list_all_that_it_permits(ask):
    short, full = (ask("dry", "--set", MAP, "--trace", detail) for detail in ("short", "full"))
    assert "… and 2 more permitted" in short
    assert ["A6 west: permitted" in each for each in (short, full)] == [False, True]


def test_a_long_map_of_numbers_is_wrapped(ask):
    assert len(ask("squares", "--trace", "none").splitlines()) < 8


def test_a_record_too_long_for_the_trace_is_shown_by_its_spelling(ask):
    assert "4 Tonnage for Onslow: 7" in ask("fleet")


def test_a_gap_in_the_map_is_asked_for_as_a_shell_takes_it(ask):
    assert "--set 'map.B1 west=VALUE'" in " ".join(ask("land", "--set", MAP, "--set", "hex=B1 west").split())


@pytest.mark.parametrize(
    ("given", "words"),
    [((), "Answer yes or no. Default: no."), (("--choices", "yes"), "a whole number, or none. Default: none.")],
)
def test_a_choice_says_what_to_type(ask, given, words):
    assert words in " ".join(ask("order", *given).split())
