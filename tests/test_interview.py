"""`ask` on a real terminal."""

import os
import pty
import re
import subprocess
import sys
from pathlib import Path

import pytest

BLIND = Path(__file__).parent / "books" / "blind"
BATTLE = ["fight", "--book", "skirmish", "--set", "battle={attackers: [4 infantry], defenders: [3 infantry]}"]
WEAK = ["--set", "battle.attackers=[1 infantry]"]


def converse(arguments, *replies, cwd=None):
    """Types each reply at the next prompt. Gives the exit code and all that the terminal showed."""
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "rulewright.app.cli", "ask", *map(str, arguments)]
    environment = os.environ | {"NO_COLOR": "1", "TERM": "dumb"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, cwd=cwd, env=environment) as process:
        os.close(theirs)
        shown, waiting = b"", list(replies)
        while chunk := read(ours):
            shown += chunk
            if shown.endswith(b"> "):
                os.write(ours, (waiting.pop(0) if waiting else "quit").encode() + b"\n")
        os.close(ours)
    assert waiting == []
    return process.returncode, shown.decode().replace("\r\n", "\n")


def read(terminal):
    try:
        return os.read(terminal, 4096)
    except OSError:  # how Linux says that the other end has closed
        return b""


def test_it_asks_for_each_die_and_choice_and_then_rules():
    code, shown = converse(BATTLE, "4", "yes", "6")
    assert code == 0
    assert "Fight: taken\n  treasury is now 11" in shown


def test_it_tells_what_each_reply_led_to():
    _, shown = converse(BATTLE, "4")
    assert shown.index("Results table for die 4, odds 1: stalled") < shown.index("again> ")


def test_it_shows_the_roll_before_it_asks_for_the_cell_that_the_roll_picked():
    _, shown = converse(["fight", "ford", "--book", "skirmish", "--layers", "printed", *WEAK], "6", "taken")
    assert shown.index("rolls die: 6") < shown.index("cell:results[6,0]> ") < shown.index("odds 0: taken")


def test_it_asks_for_a_missing_fact_and_says_what_it_may_be():
    code, shown = converse(["price", "--book", "skirmish", "--set", "unit=2 guns"], "wintr", "winter")
    assert (code, "one of spring, summer, fall, winter" in shown, "`wintr` is not a value" in shown) == (0, True, True)
    assert "Price: 4" in shown


def test_a_bad_die_is_asked_again_and_undo_takes_back_a_reply():
    _, shown = converse(BATTLE, "undo", "7", "4", "undo", "1")
    assert "There is nothing to undo." in shown
    assert "\n  `7` is not a face of the d6" in shown
    assert "Fight: repulsed" in shown


def test_a_saved_battle_goes_on_where_it_stopped_and_overwrites_nothing(tmp_path):
    (tmp_path / "notes.yaml").write_text("mine")
    code, shown = converse(BATTLE, "4", "save notes.yaml", "save battle.yaml", "quit", cwd=tmp_path)
    assert (code, "exists" in shown, (tmp_path / "notes.yaml").read_text()) == (3, True, "mine")
    assert (tmp_path / "battle.yaml").read_text().startswith("# ask fight, in skirmish: errata\nformat: 1\n")
    code, shown = converse(["fight", "battle.yaml", "--book", "skirmish"], "no", cwd=tmp_path)
    assert (code, "Fight: stalled" in shown) == (0, True)


def test_a_situation_of_a_later_format_is_refused(cli):
    code, _, error = cli("ask", *BATTLE, "--set", "format=2")
    assert (code, "`2` is not a format that this release reads: use 1." in error) == (2, True)


def test_a_refused_choice_gives_its_rule_and_is_asked_again():
    code, shown = converse(["raid", "--book", BLIND], "2", "776", "", "41", "1")
    assert (code, "The strength must be odd." in shown, "Raid: 0" in shown) == (0, True, True)


def test_a_side_is_prompted_only_for_its_own_part():
    code, shown = converse(
        ["raid", "--book", BLIND, "--as", "blue", "--choices", "camp=2,strength=777"], "41", "2", "5"
    )
    assert (code, "Raid: 10" in shown, "777" in shown) == (0, True, False)
    code, shown = converse(["raid", "--book", BLIND, "--as", "red"], "2", "")
    assert (code, "waits for blue" in shown, "41" in shown) == (3, True, False)


def test_a_side_saves_the_other_sides_earlier_inputs_too(tmp_path):
    converse(["raid", "--book", BLIND, "--as", "red"], "2", "501", "save game.yaml", cwd=tmp_path)
    code, shown = converse(["raid", "game.yaml", "--book", BLIND, "--as", "blue"], "42", "2", "3", cwd=tmp_path)
    assert (code, "Raid: 6" in shown, "501" in shown) == (0, True, False)


CHORES = """
    rule 1.1 "Chores"
      table yields(die: int): int
        | die | crop |
        | 1-6 | ?    |
      question procedure farm: int
        step plough "Plough." manual
        repeat
          step sow "Sow." manual
          roll die = d6
          step weed "Weed." manual
          let crop = yields(die)
          choose again: bool default false
          if not again
            break
        step rest "Rest." manual
        return crop
    """


def chores(shown):
    return re.findall(r"(?<=☐ )\w+|^\w+(?=\S*> )|earlier", shown, re.MULTILINE)


@pytest.mark.parametrize("detail", ["none", "short"])
def test_manual_steps_are_told_just_before_the_prompt_that_follows_them(make_book, detail):
    arguments = ["farm", "--book", make_book(CHORES), "--trace", detail]
    code, shown = converse(arguments, "9", "2", "5", "yes", "3", "undo", "3", "no")
    assert (code, "Warning" in shown) == (0, False)
    assert " ".join(chores(shown)) == "Plough Sow die die Weed cell again Sow die Weed again Sow die Weed again Rest"


def test_a_resumed_game_sets_apart_the_manual_steps_that_are_behind_it(make_book):
    _, shown = converse(["farm", "--book", make_book(CHORES), "--dice", "2"])
    assert chores(shown) == ["earlier", "Plough", "Sow", "Weed", "cell"]
    assert shown.index("Sow.") < shown.index("By hand, now") < shown.index("Weed.")
