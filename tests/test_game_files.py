"""A saved game: its file, its snapshots, its edition, and the command line."""

import errno
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from rulewright.grammar.schemas import violations
from rulewright.interpreter import RulewrightError, load
from rulewright.interpreter.games import Game
from rulewright.interpreter.games.engine import Engine

FILE = Path("war.json")


@pytest.fixture(autouse=True)
def book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEWRIGHT_DATA", str(tmp_path / "data"))
    return shutil.copytree(Path(__file__).parent / "books" / "march", tmp_path / "march")


@pytest.fixture
def game(book):
    """Entry 4 is a battle that red loses on a total of 6."""
    game = Game.start(load(book), "border", FILE, seed=1, values={"last_year": 40})
    game.act(0)
    game.override({"armies": ["red 2 at 3", "blue 1 at 4", "red 1 at 1"]}, "Skip the approach: é\u00a0\x1b")
    game.act({"army": "red 2 at 3", "to": 4})
    game.act([2, 3])
    return game


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def warnings(game):
    return [each["name"] for each in game.view()["warnings"]]


def test_the_file_is_a_valid_log_that_replays_to_the_same_state(game, monkeypatch):
    game.play(150, "random")
    data = json.loads(FILE.read_text("utf-8"))
    assert list(violations(data, "game")) == []
    assert data["edition"]["layers"] == [{"layer": "errata", "date": "2001"}]
    assert len([line for line in FILE.read_text("utf-8").splitlines() if '"kind"' in line]) == 155
    assert Game.open(FILE).view() == game.view()
    monkeypatch.setenv("RULEWRIGHT_CACHE", "off")
    edit(FILE, '"seed": 1', '"seed": 2')  # the faces are in the log
    again = Game.open(FILE)
    assert again.view() == game.view() | {"seed": 2}
    assert [each.to_json() for each in again.log()] == [each.to_json() for each in game.log()]


def test_play_from_snapshots_is_play_from_the_start(game, book):
    twin = Game.open(shutil.copy(FILE, "twin.json"))
    twin.play(40, "random")
    for _ in range(40):
        Game.open(FILE).play(1, "random")
    assert FILE.read_bytes() == Path("twin.json").read_bytes()


def test_neither_a_snapshot_nor_an_override_makes_a_hook_claim_what_it_left_alone(make_book):
    rules = """
        fact gold: int = 0
        fact grain[year: int]: int = 0
        rule 1 "Play"
          question procedure play
            set gold = gold + 1000
            step market
              let open = true
          procedure haggle
            roll die = d6
        rule 2 "Haggling"
          after play.market
            do haggle
        rule 3 "Tax"
          after play.market
            set gold = gold - 1
            set grain[1] = 0
        """
    Game.start(load(make_book(rules)), {}, FILE, question="play")
    assert Game.open(FILE).act(1).status == "answered"
    game = Game.open(FILE)
    game.undo()
    game.override({"gold": 500, "grain.1": 700}, "A gift")
    assert Game.open(FILE).act(1).status == "answered"


def test_acting_and_undoing_do_not_replay_the_log(game, monkeypatch):
    game.play(400, "random")
    applied, apply = [], Engine.apply
    monkeypatch.setattr(Engine, "apply", lambda *given, **more: applied.append(1) or apply(*given, **more))
    assert Game.open(FILE).act().trace
    assert len(applied) == 2
    Game.open(FILE).undo(3)
    assert len(applied) < 60


def test_an_edited_log_is_not_served_from_a_snapshot(game):
    edit(FILE, '"value": [2, 3]', '"value": [6, 6]')
    edited = Game.open(FILE)
    assert (warnings(edited), "red 2 at 4" in edited.facts()["armies"]) == (["changed-result"], True)


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_full_disk_loses_nothing(game, monkeypatch, step):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    content, view = FILE.read_bytes(), game.view()
    with monkeypatch.context() as patch:
        patch.setattr(os, step, fail)
        for call in (game.act, game.undo, game.play):
            with pytest.raises(RulewrightError, match="no space left"):
                call()
    assert (FILE.read_bytes(), game.view(), list(Path().glob("*.tmp"))) == (content, view, [])
    assert game.act().logged


def test_a_process_that_dies_while_saving_loses_nothing(game):
    dying = "import os; from rulewright.interpreter.games import Game; os.fsync = lambda _: os._exit(9)"
    assert subprocess.run([sys.executable, "-c", f"{dying}; Game.open('{FILE}').act()"], check=False).returncode == 9
    assert Game.open(FILE).view() == game.view()
    assert game.act().logged


def test_of_several_who_act_at_once_one_is_logged_and_the_rest_are_told(game):
    def override(rival):
        try:
            return rival.override({"year": 2}, "A race").number
        except RulewrightError as error:
            return error.diagnostics[0].name

    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(override, [Game.open(FILE) for _ in range(6)]))
    assert sorted(results, key=str) == [5, *["game-moved-on"] * 5]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_opens(game, encoding):
    FILE.write_text(
        json.dumps(json.loads(FILE.read_text("utf-8")), indent="\t", sort_keys=True), encoding, newline="\r\n"
    )
    assert Game.open(FILE).view() == game.view()


@pytest.mark.parametrize(
    ("old", "new", "name", "line"),
    [
        ('"format": 1', '"format": 2', "bad-game", 2),
        ('"kind": "roll"', '"kind": "toss"', "bad-game", 16),
        ('"reason"', '"raeson"', "unknown-key", 14),
        ('"last_year": 40', '"last_year": "soon"', "bad-value", 8),
        ("\n  ]\n}", "", "bad-game", 17),
    ],
)
def test_a_damaged_file_is_reported_at_its_line(game, old, new, name, line):
    edit(FILE, old, new)
    with pytest.raises(RulewrightError) as caught:
        Game.open(FILE)
    assert (name, line) in [(each.name, each.place.line) for each in caught.value.diagnostics]


def test_wording_and_later_rulings_leave_a_game_alone(game, book):
    edit(book / "rules/1.rules", 'rule 1.4 "Ambush"', '# A comment\nrule 1.4 "Ambushes"\n  says "They cost 2."')
    with (book / "layers/errata.rules").open("a") as errata:
        errata.write('\nruling Q2 on 1.3 dated 2005 changes\n  says "More."\n  add 4 to bonus\n')
    again = Game.open(FILE)
    assert (warnings(again), again.view()["layers"], again.facts()) == ([], ["errata@2001"], game.facts())
    assert again.replay(load(book))["difference"]["by"] == [{"by": "Q2", "rule": "Q2"}]


def test_a_change_that_alters_no_entry_only_warns(game, book):
    edit(book / "rules/1.rules", "income: int = 1", "income: int = 2")
    again = Game.open(FILE)
    assert (warnings(again), again.act().changes[0]["after"]) == (["changed-edition"], 6)
    assert (again.repin()["kept"], warnings(again)) == (None, [])


@pytest.mark.parametrize("cached", [True, False])
def test_a_change_that_alters_an_entry_is_shown_and_can_be_accepted(game, book, monkeypatch, cached):
    edit(book / "rules/1.rules", "attacker.size - defender.size", "attacker.size - defender.size + 2")
    if not cached:
        monkeypatch.setenv("RULEWRIGHT_CACHE", "off")
    again, content = Game.open(FILE), FILE.read_bytes()
    assert warnings(again) == ["changed-edition", "changed-result"]
    with pytest.raises(RulewrightError, match="repin"):
        again.act()
    difference = again.replay()["difference"]
    assert (difference["number"], difference["after"]["changes"][0]["removed"]) == (4, ["blue 1 at 4"])
    assert [each["rule"] for each in difference["by"]] == ["1.3"] * cached
    assert Path(again.repin()["kept"]).read_bytes() == content
    assert Game.open(FILE).act().logged


def test_entries_that_no_longer_stand_lock_nobody_out(game, book):
    edit(book / "rules/1.rules", "order.army.town) != 1", "order.army.town) != 2")
    again = Game.open(FILE)
    assert (again.view()["entries"], warnings(again)[-1]) == (2, "stranded-entries")
    again.undo(2)
    assert again.act({"army": "red 1 at 1", "to": 3}).logged


def test_a_loaded_table_rules_the_future_and_not_the_past(game, cli, book):
    game.undo()
    game.act([3, 3])
    game.act(False)
    Path("wins.csv").write_text("total,wins\n..6,false\n7,true\n8+,true\n")
    assert cli("tables", "wins", "--load", "wins.csv", "--book", book).code == 0
    again = Game.open(FILE)
    assert (warnings(again), again.facts()) == (["changed-edition"], game.facts())
    assert again.replay()["difference"]["cells"] == ["wins[7]"]
    again.override({"armies": ["red 2 at 3", "blue 1 at 4"]}, "Once more")
    again.act({"army": "red 2 at 3", "to": 4})
    assert again.act([3, 3]).changes[0]["removed"] == ["blue 1 at 4"]


def test_another_edition_shows_the_first_difference_and_only_its_cause(game, book):
    game.undo(4)
    game.play(6)  # past two levies, in which H2 fires to no effect
    assert game.replay(load(book, "errata,bold"))["difference"] is None
    game.act(0)
    game.override({"armies": ["red 2 at 3", "blue 1 at 4"]}, "Skip the approach")
    game.act({"army": "red 2 at 3", "to": 4})
    game.act([2, 3])
    difference = game.replay(load(book, "errata,bold"))["difference"]
    assert (difference["number"], difference["by"]) == (10, [{"by": "bold", "rule": "H1"}])
    assert [difference[end]["changes"][0]["removed"] for end in ("before", "after")] == [
        ["red 2 at 4"],
        ["blue 1 at 4"],
    ]


def test_a_game_moves_with_its_book_and_its_own_layer(cli, book, tmp_path):
    Path("rich.rules").write_text('rule R1 "Riches"\n  add 5 to income\n')
    assert cli("game", "start", "border", FILE, "--book", book, "--with", "rich.rules").code == 0
    Path("away").mkdir()
    for name in (FILE, "rich.rules", "march"):
        shutil.move(name, "away")
    assert cli("game", "play", "away/war.json", "--entries", "2").code == 0
    shutil.move("away/march", "elsewhere")
    assert "--book" in cli("game", "show", "away/war.json").err
    shown = cli("game", "show", "away/war.json", "gold", "--book", "elsewhere", "--json").json
    assert (shown["facts"], shown["warnings"]) == ({"gold": {"red": 10, "blue": 4}}, [])
    assert cli("game", "repin", "away/war.json", "--book", "elsewhere").code == 0
    assert cli("game", "show", "away/war.json").code == 0


def test_every_action_has_text_and_json_with_one_exit_code(cli, book):
    script = [
        (0, "list", "--book", book),
        (0, "start", book / "situations/border.yaml", "@", "--book", book, "--seed", "1", "--as", "blue"),
        (2, "start", "border", "@", "--book", book),
        (0, "act", "@", "--as", "red", "3"),
        (1, "act", "@", "{army: red 2 at 2, to: 5}"),
        (0, "override", "@", "armies[0].town=3", "--reason", "A slip \x1b[2J"),
        (0, "act", "@", "{army: red 2 at 3, to: 4}", "--roll", "--trace", "short"),
        (0, "undo", "@"),
        (0, "act", "@", "2,", "3"),
        (0, "show", "@", "--facts", "--as", "blue"),
        (2, "show", "@", "--layers", "printed"),
        (0, "log", "@", "--entry", "4", "--trace", "full"),
        (1, "play", "@", "--invariant", "year == 1"),
        (0, "replay", "@"),
        (1, "replay", "@", "--layers", "errata,bold"),
        (0, "repin", "@", "--layers", "errata,bold"),
        (0, "play", "@", "--by", "random"),
        (2, "act", "@"),
    ]
    for code, *words in script:
        text = cli("game", *("a.json" if each == "@" else each for each in words))
        data = cli("game", *("b.json" if each == "@" else each for each in words), "--json")
        assert (text.code, data.code) == (code, code), (words, text)
        assert isinstance(data.json, dict)
        assert text.out + text.err
        assert "\x1b" not in text.out
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes()


def test_check_warns_of_a_listed_game_that_cannot_start(cli, book):
    edit(book / "rulebook.yaml", "question: war", "question: wart")
    (warning,) = cli("check", "--book", book, "--effort", "0", "--json").json["warnings"]
    assert (warning["name"], warning["line"], warning["suggestion"]) == ("unknown-question", 6, "war")


def test_a_game_whose_layer_is_lost_can_be_moved(game, cli, book):
    (book / "layers/errata.rules").unlink()
    assert cli("game", "show", FILE).code == 2
    assert cli("game", "repin", FILE, "--layers", "printed").code == 0
    assert Game.open(FILE).facts() == game.facts()
