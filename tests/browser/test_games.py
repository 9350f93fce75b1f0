"""A saved game on the desk."""

import pytest
from playwright.sync_api import expect
from serving import serving

from rulewright.interpreter.games import Game

expect.set_options(timeout=30_000)

MARKUP = '<img src=x onerror="document.title=1">'


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with serving("tests/books/march", tmp_path_factory.mktemp("games")) as served:
        yield served


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def order(page, text):
    page.get_by_label("Typed choice").fill(text)
    press(page, "Send")


def test_a_game_is_started_played_overridden_and_replayed(page, desk):
    move, log = page.locator(".game-move"), page.locator(".log")
    page.goto(desk.url)
    page.get_by_role("link", name="Games").click()
    press(page, "Start")
    move.get_by_label("Town", exact=True).fill("5")
    press(page, "Choose")
    page.get_by_text("Type it").click()
    order(page, "{army: red 2 at 2, to: 4}")
    expect(move).to_contain_text("Forbidden by 1.2, 1.2B")
    page.get_by_text("Override a fact").click()
    page.get_by_label("Changes").fill("armies[0].town=3\nremove armies[1]")
    page.get_by_label("Reason").fill(MARKUP)
    press(page, "Override")
    expect(log).to_contain_text(MARKUP)
    order(page, "{army: red 2 at 3, to: 4}")
    page.get_by_label("Dice", exact=True).fill("3 3")
    press(page, "Use these dice")
    expect(move).to_contain_text("The referee must give cell:wins[7]")
    page.get_by_label("Value").fill("no")
    press(page, "Use this value")
    expect(log.locator("> li").first).to_contain_text("armies loses red 2 at 4")
    log.get_by_text("Why").first.click()
    expect(log.locator(".trace")).to_contain_text("rolls dice")
    page.get_by_text("Replay in another edition").click()
    page.get_by_label("bold").check()
    press(page, "Replay")
    expect(page.locator(".referee")).to_contain_text("Because of H1")
    press(page, "Undo")
    expect(move).to_contain_text("The referee must give")

    page.get_by_label("Seen by").select_option(label="Blue")
    expect(move).to_contain_text("Waiting for the referee")
    expect(page.locator("main")).not_to_contain_text("ambush.red")
    Game.open(desk.folder.parent / "border.json").act(True)
    expect(log).to_contain_text("armies loses blue 1 at 4")
    page.get_by_role("link", name="Hand over to red").click()
    expect(log).to_contain_text("ambush.red: 0 → 5")


def test_the_api_keeps_to_its_folder_and_refuses_a_stale_move(desk):
    started = desk.call("game_start", scenario="border", game="api", seed=1)
    assert "api.json" in [each["game"] for each in desk.call("games")["saved"]]
    move = {"game": "api.json", "at": started["revision"]}
    assert desk.call("game_act", **move, items=[2])["entries"] == 1
    failures = [
        desk.call("game_act", **move),
        desk.call("game_start", scenario="border", game="api"),
        desk.call("game_start", scenario="border", game="book/inside"),
        desk.call("game_start", scenario="book/situations/border.yaml", game="other"),
        desk.call("game_play", game="api.json", side="blue", by="random"),
    ]
    names = [each["errors"][0]["name"] for each in failures]
    assert names == ["game-moved-on", "file-exists", "usage", "unknown-situation", "usage"]
