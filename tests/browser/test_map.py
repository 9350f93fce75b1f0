"""The desk's map."""

import pytest
from playwright.sync_api import expect
from serving import serving

from rulewright.interpreter import load
from rulewright.interpreter.games import Game

expect.set_options(timeout=30_000)

MARKUP = "<img src=x onerror=document.title=1>"
UNTIL_A_ROUTE_CROSSES_THE_MIDDLE = """async (canvas) => {
  for (let frame = 0; frame < 600; frame++) {
    const [, green, blue] = canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data;
    if (blue > 150 && green < 60) return;
    await new Promise(requestAnimationFrame);
  }
  throw new Error("No route is drawn.");
}"""


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with serving("tests/books/valley", tmp_path_factory.mktemp("map")) as served:
        yield served


@pytest.fixture
def raid(page, desk):
    page.goto(f"{desk.url}map#situation=raid")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go_to(page, place):
    """Picks the place, and brings it to the middle of the window."""
    page.get_by_label("Go to a hex or place").fill(place)
    page.keyboard.press("Enter")


def middle(page):
    box = page.get_by_role("application").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def saved(page, folder):
    with page.expect_download() as download:
        press(page, "Save")
    download.value.save_as(folder / "saved.yaml")
    return folder / "saved.yaml"


def test_a_clicked_counter_is_asked_about_and_the_answer_drawn(raid):
    answer, canvas = raid.get_by_role("region", name="Answer"), raid.get_by_role("application")
    expect(raid.locator(".board-title")).to_have_text("InventedThe valley <b>of</b> wells")
    go_to(raid, "C2")
    raid.mouse.click(*middle(raid))
    press(raid, "May it march to…")
    go_to(raid, "C4")
    expect(answer).to_contain_text("Forbidden by 1.1")
    expect(answer).to_contain_text("At fault under 1.1 C4")
    press(raid, "Has it water?")
    expect(answer).to_contain_text(f"Line C2 → C3 → C4 → C5 → {MARKUP}")
    raid.reload()
    expect(answer).to_contain_text("Cuts C4")
    go_to(raid, "C3")
    canvas.evaluate(UNTIL_A_ROUTE_CROSSES_THE_MIDDLE)
    assert raid.title() != "1"


def test_counters_are_dragged_placed_and_removed_with_undo_and_saved(raid, desk, tmp_path):
    card = raid.get_by_role("region", name="Place")
    go_to(raid, "C2")
    x, y = middle(raid)
    raid.mouse.move(x, y)
    raid.mouse.down()
    raid.mouse.move(x + 60, y, steps=3)
    raid.mouse.up()
    expect(card).to_contain_text("Red 3 at C3")
    go_to(raid, "Reserve")
    press(raid, "Place a counter")
    card.get_by_label("Side").select_option("blue")
    card.get_by_label("Size").fill("12")
    press(raid, "Place")
    expect(card).to_contain_text("must be from 1 to 9")
    card.get_by_label("Size").fill("4")
    press(raid, "Place")
    expect(card).to_contain_text("Blue 4 at Reserve")
    press(raid, "Remove")
    expect(card.get_by_role("group", name="Stack")).to_have_count(0)
    press(raid, "Undo")
    expect(card.get_by_role("button", name="blue 4 at Reserve")).to_be_visible()
    card.get_by_label("Held by").select_option("red")
    expect(card.get_by_label("Held by")).to_contain_text("as the rest says")
    file = saved(raid, tmp_path)
    text = file.read_text()
    assert "flags: {Reserve: red}" in text
    file.write_text(f"{text}side: red\n", "utf-16")
    assert load(desk.folder).ask("held_by", file).value == ["C2", "C3"]
    raid.goto(f"{desk.url}map#")
    expect(card).to_contain_text("Click a hex")
    raid.locator("[type=file]").set_input_files(file)
    go_to(raid, "Reserve")
    expect(card.get_by_role("button", name="blue 4 at Reserve")).to_be_visible()


def test_the_keyboard_moves_a_counter_and_the_answer_follows_it(raid):
    answer = raid.get_by_role("region", name="Answer")
    go_to(raid, "C3")
    for key in ("ArrowLeft", "Enter", "Enter"):
        raid.keyboard.press(key)
    raid.get_by_role("button", name="Has it water?").press("Enter")
    expect(answer).to_contain_text("Cuts C4")
    for key in ("m", *["ArrowRight"] * 3, "Enter"):
        raid.get_by_role("application").press(key)
    expect(answer).to_contain_text(f"Line C5 → {MARKUP}")
    expect(answer).not_to_contain_text("Cuts")
    raid.keyboard.press("Control+z")
    expect(raid.get_by_role("group", name="Stack")).to_have_count(0)


def test_a_missing_fact_and_a_partial_map_are_explained_on_a_phone(page, desk):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.goto(f"{desk.url}map")
    page.locator("#map").select_option("Rumour")
    expect(page.locator(".board-title")).to_contain_text("Partial")
    page.locator("[type=file]").set_input_files(
        {"name": "a.yaml", "mimeType": "text/yaml", "buffer": b"map: rumour\ntroops: [red 1 at 0303, red 2 at Nowhere]"}
    )
    go_to(page, "0303")
    press(page, "red 1 at 0303")
    press(page, "Where can it go?")
    press(page, "Go to the field")
    page.keyboard.type("2")
    expect(page.get_by_role("region", name="Answer")).to_contain_text("This map does not say")
    go_to(page, "Nowhere")
    expect(page.get_by_role("button", name="red 2 at Nowhere")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_clicks_fill_in_a_games_order(page, desk):
    game = Game.start(load(desk.folder), "raid", desk.folder.parent / "raid.json")
    seen = {side: desk.call("game", game="raid.json", side=side)["view"]["board"] for side in ("red", "blue")}
    assert [any(each["fact"] == "scouts" for each in board["counters"]) for board in seen.values()] == [False, True]
    page.goto(f"{desk.url}games#game=raid.json")
    go_to(page, "C2")
    page.mouse.click(*middle(page))
    go_to(page, "C4")
    press(page, "Give this order")
    expect(page.locator(".board-order")).to_contain_text("Forbidden by 1.1")
    go_to(page, "B2")
    press(page, "Give this order")
    expect(page.locator(".board-order")).to_contain_text("To choose from C4")
    assert "red 3 at B2" in Game.open(desk.folder.parent / "raid.json").facts()["troops"] != game.facts()["troops"]


def test_a_book_without_a_map_offers_none(page, tmp_path):
    with serving("rulebook/skirmish", tmp_path) as served:
        page.goto(f"{served.url}map")
        expect(page.get_by_role("main")).to_contain_text("use no map")
        expect(page.get_by_role("link", name="Map", exact=True)).to_be_hidden()


def test_supply_is_traced_on_the_training_map(page, tmp_path):
    with serving("rising-sun", tmp_path) as served:
        page.set_default_timeout(240_000)  # the book may have to be compiled
        page.goto(f"{served.url}map#situation=southern-advance")
        go_to(page, "Singapore")
        expect(page.locator(".board-title")).to_contain_text("Invented")
        page.get_by_role("group", name="Stack").get_by_role("button").first.click()
        press(page, "Is it in supply?")
        page.locator(".board-marks").wait_for()
        expect(page.locator(".board-marks")).to_contain_text("→ Singapore")
