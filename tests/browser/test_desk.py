"""The desk as a player uses it."""

import re

import pytest
from playwright.sync_api import expect
from serving import serving

expect.set_options(timeout=30_000)

MARKUP = '<img src=x onerror="document.title=1">'
MUD = 'rule H2 "Mud"\n  says "All defend better."\n  add 1 to multiplier'


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with serving("rulebook/skirmish", tmp_path_factory.mktemp("desk")) as served:
        (served.folder / "situations/even.yaml").write_text(
            "battle: {attackers: [4 infantry], defenders: [3 infantry]}"
        )
        yield served


@pytest.fixture(autouse=True)
def nothing_is_blocked_or_fetched_from_elsewhere(page):
    strays = []
    page.on("console", lambda message: "Content Security Policy" in message.text and strays.append(message.text))
    page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or strays.append(request.url))
    yield
    assert strays == []


def verdict(page):
    return page.locator("#panel .words").first


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def roll(page, faces):
    page.get_by_label("Dice", exact=True).fill(faces)
    press(page, "Use these dice")


def test_a_form_is_filled_with_errors_beside_their_fields(page, desk):
    page.goto(desk.url)
    page.get_by_role("link", name="Defense", exact=True).click()
    defender = page.get_by_label("Defenders 1", exact=True)
    expect(defender).to_have_accessible_description("The ruling needs this.")
    defender.fill("2 infantyr")
    expect(defender).to_have_accessible_description(re.compile("Did you mean infantry"))
    expect(defender).to_have_attribute("aria-invalid", "true")
    press(page, "Go to the field")
    expect(defender).to_be_focused()
    defender.fill("3 x 2 infantry")
    expect(verdict(page)).to_have_text("6")
    expect(page.get_by_label("Terrain")).to_have_count(0)
    press(page, "2 more about battle")
    page.get_by_label("Terrain").select_option("woods")
    expect(verdict(page)).to_have_text("12")
    press(page, "Details of Defenders 1")
    page.get_by_label("Supplied").click()  # for one of the three
    expect(page.get_by_label("Defenders 2", exact=True)).to_have_value("2 x 2 infantry")
    expect(verdict(page)).to_have_text("10")
    press(page, "Remove Defenders 2")
    expect(verdict(page)).to_have_text("2")


def test_dice_choices_undo_and_a_link_for_the_other_player(page, desk):
    page.goto(desk.url + "#question=fight&situation=even")
    roll(page, "7")
    expect(page.get_by_role("alert")).to_contain_text("not a face of the d6")
    roll(page, "4")
    press(page, "No")
    expect(verdict(page)).to_have_text("Stalled")
    press(page, "Undo")
    press(page, "Yes")
    roll(page, "6")
    expect(verdict(page)).to_have_text("Taken")
    press(page, "Copy link")
    expect(page.locator(".sharing")).to_contain_text("both sides’ inputs")
    other = page.context.new_page()
    other.goto(page.get_by_label("Link").input_value())
    expect(other.get_by_label("Dice so far: 4, 6")).to_be_visible()
    assert other.locator(".trace").inner_text() == page.locator(".trace").inner_text()
    press(other, "Start again")
    press(other, "Roll for me")
    expect(other.locator(".die")).to_have_count(1)


def test_the_printed_edition_asks_for_the_cell_that_it_lacks(page, desk):
    page.goto(desk.url + "#question=fight&situation=even")
    page.get_by_label("Attackers 1", exact=True).fill("1 infantry")
    roll(page, "6")
    expect(verdict(page)).to_have_text("Waiting for a choice")
    page.get_by_role("checkbox", name="errata").click()
    page.get_by_label("Value", exact=True).fill("taken")
    press(page, "Use this value")
    expect(verdict(page)).to_have_text("Taken")


def test_a_trace_opens_level_by_level_and_links_to_the_site(page, desk):
    page.goto(desk.url + "#question=defense&situation=ford")
    river = page.locator(".trace").get_by_role("link", name="2.3B").first
    expect(river).to_be_visible()
    press(page, "Close a level")
    expect(river).to_be_hidden()
    press(page, "Open a level")
    with page.context.expect_page() as opened:
        river.click()
    expect(opened.value.locator(":target")).to_contain_text("A river adds 1.")


def test_odds_and_two_editions(page, desk):
    page.goto(desk.url + "#question=fight&situation=even&tab=odds")
    expect(page.get_by_role("row", name="Taken")).to_contain_text("33.3%1/3")
    bar, track = (page.locator(each).first.bounding_box()["width"] for each in (".filled", ".track"))
    assert bar / track == pytest.approx(2 / 3, abs=0.01)
    page.get_by_role("tab", name="Compare").click()
    page.get_by_role("group", name="Compare with").get_by_label("veterans").check()
    expect(page.locator(".finding")).to_contain_text("The odds differ.")
    expect(page.get_by_role("row", name="Taken")).to_contain_text("33.3%100.0%+66.7 points")


def test_a_house_rule_shows_its_errors_and_then_its_effect(page, desk):
    page.goto(desk.url + "#question=defense&situation=ford&tab=house")
    pad = page.get_by_label("Your house rule")
    pad.fill(MUD.replace("multiplier", "multipler"))
    press(page, "Line 3")
    page.keyboard.type("multiplier")  # over the word that the error selected
    expect(page.locator(".pair .words")).to_have_text(["6", "9"])
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.path().read_text() == MUD + "\n"
    press(page, "Play with this rule")
    expect(page.get_by_role("checkbox", name="your house rule")).to_be_checked()
    page.get_by_role("tab", name="Ruling").click()
    expect(verdict(page)).to_have_text("9")


def test_saving_a_rule_file_reloads_the_book_and_a_slip_loses_nothing(page, desk):
    page.goto(desk.url + "#question=price")
    page.get_by_label("Unit", exact=True).fill("2 guns")
    page.get_by_label("Season").select_option("summer")  # which appears once the ruling needs it
    expect(verdict(page)).to_have_text("6")
    with desk.editing("rules/1-pieces.rules", "3 * unit.factors", "3 * unit.fators"):
        expect(page.locator("#notice")).to_contain_text("Did you mean factors?")
    with desk.editing("rules/1-pieces.rules", "3 * unit.factors", "5 * unit.factors"):
        expect(verdict(page)).to_have_text("10")
        expect(page.locator("#notice")).to_be_empty()
        link = page.url
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator("#notice")).to_contain_text("another version of these rules")


def test_users_text_stays_text(page, desk):
    page.goto(desk.url + "#question=defense&situation=ford&tab=house")
    page.get_by_label("Your house rule").fill(MUD.replace("Mud", MARKUP.replace('"', "'")))
    expect(page.locator(".pair")).to_contain_text("<img src=x")
    assert page.locator("img").count() == 0
    page.get_by_label("Defenders 1", exact=True).fill(MARKUP)
    expect(page.locator(".mark")).to_contain_text(MARKUP)
    page.goto(f"{desk.url}#question={MARKUP}")
    expect(page.locator("#notice")).to_contain_text("<img src=x")
    assert page.locator("img").count() == 0
    page.goto(desk.url + "#question=defense&v=1&data=eyJnaXZ")
    expect(page.locator("#notice")).to_contain_text("This link is damaged")


def test_a_battle_is_fought_by_keyboard_alone(page, desk):
    def tab_to(target):
        element = target.element_handle()
        for _ in range(40):
            page.keyboard.press("Tab")
            if element.evaluate("each => each === document.activeElement"):
                return
        pytest.fail(f"Tab does not reach {target}")

    page.goto(desk.url)
    tab_to(page.get_by_label("Find a question"))
    page.keyboard.type("fight\n")
    tab_to(page.get_by_label("Attackers 1", exact=True))
    page.keyboard.type("3 infantry\n1 guns")
    tab_to(page.get_by_label("Defenders 1", exact=True))
    page.keyboard.type("3 infantry")
    tab_to(page.get_by_label("Dice", exact=True))
    page.keyboard.type("4\n")
    expect(page.get_by_role("button", name="Yes")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_label("Dice", exact=True)).to_be_focused()
    page.keyboard.type("1\n")
    expect(verdict(page)).to_have_text("Repulsed")
    expect(verdict(page)).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("row", name="Repulsed")).to_contain_text("2/3")


def test_every_page_fits_a_phone_in_the_dark_and_prints_without_buttons(page, desk):
    page.set_viewport_size({"width": 340, "height": 700})
    page.emulate_media(color_scheme="dark")
    for address, sign in [
        ("", ".cards"),
        ("#question=fight&situation=ford&tab=odds", ".bars"),
        ("#question=fight&situation=ford&tab=compare", ".pair"),
        ("#question=fight&situation=ford&tab=house", "#pad"),
        ("#question=fight&situation=ford", ".prompt"),
    ]:
        page.goto(desk.url + address)
        expect(page.locator(sign).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 340
    expect(page.locator(".glance")).to_be_in_viewport()
    dark = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != dark
    expect(page.locator("button:visible")).to_have_count(0)
    expect(page.locator(".trace")).to_be_visible()


def test_a_side_sees_only_its_own_secrets_and_hands_the_link_on(page, tmp_path):
    with serving("tests/books/blind", tmp_path) as blind:
        page.goto(blind.url + "#question=raid&side=red")
        press(page, "Choose")
        page.get_by_label("Strength").fill("444")
        press(page, "Choose")
        expect(page.get_by_role("alert")).to_contain_text("The strength must be odd.")
        page.get_by_label("Strength").fill("333")
        press(page, "Choose")
        expect(page.locator(".verdict")).to_contain_text("waits for blue")
        expect(page.locator(".trace")).to_contain_text("333")
        press(page, "Copy link for Blue")
        page.goto(page.get_by_label("Link").input_value())
        press(page, "Draw for me")
        expect(page.get_by_label("Guess")).to_be_visible()
        expect(page.locator("main")).not_to_contain_text("333")
        page.get_by_label("Seen by").select_option("the referee")
        expect(page.locator(".trace")).to_contain_text("333")
