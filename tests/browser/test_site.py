"""The published pages, opened from disk."""

import pytest
from playwright.sync_api import expect

from rulewright.app.cli import main


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert main(["docs", "--book", "skirmish", "--out", str(folder)]) == 0
    return folder


def test_search_by_words_with_the_keyboard_alone(page, site):
    page.goto((site / "index.html").as_uri())
    page.keyboard.press("/")
    page.keyboard.type("TOWN")
    expect(page.get_by_role("option")).to_have_text(
        ["2.31 Cavalry in townsCavalry gains nothing from a town.", "2.3A Woods and towns add 1."]
    )
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(":target")).to_have_id("2.3A")


def test_a_number_finds_its_own_rule_first(page, site):
    page.goto((site / "errata.html").as_uri())
    page.get_by_role("combobox").fill("1.2")
    expect(page.get_by_role("option").first).to_contain_text("1.2 Unit prices")
    page.keyboard.press("Escape")
    expect(page.get_by_role("listbox")).to_be_hidden()


def test_a_reference_has_a_preview_and_a_link_back(page, site):
    page.goto((site / "section-2.html").as_uri())
    link = page.locator('[id="2.2"] > p').get_by_role("link", name="2.3")
    link.focus()
    expect(page.get_by_role("tooltip")).to_contain_text("The multiplier starts at 1")
    page.keyboard.press("Enter")
    expect(page.locator(":target > .relations")).to_contain_text("Referred to by 2.2")


def test_a_diagram_links_a_patched_step_to_its_rule(page, site):
    page.goto((site / "section-2.html").as_uri())
    page.locator('[id="2.6"] .flow .patch .source a').click()
    expect(page.locator(":target")).to_have_id("2.61")


def test_a_year_shows_only_what_changed_in_it(page, site):
    page.goto((site / "errata.html").as_uri())
    page.get_by_role("link", name="1998").click()
    expect(page.locator(".redline ins").last).to_have_text(" and battle.terrain == swamp")
    expect(page.locator("main")).not_to_contain_text("Q2")


def test_a_house_rule_has_a_chart_of_its_odds(page, site):
    page.goto((site / "layer-veterans.html").as_uri())
    taken = page.locator(".chart tbody", has_text="taken")
    expect(taken).to_contain_text("33.3%")
    without, with_it = (bar.bounding_box()["width"] for bar in taken.locator("rect").all())
    assert with_it / without == pytest.approx(3, rel=0.02)


def test_no_page_fetches_from_elsewhere_or_overflows_a_phone(page, site):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 340, "height": 700})
    wide = []
    for file in sorted(site.glob("*.html")):
        page.goto(file.as_uri())
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            wide.append(file.name)
    assert (wide, [url for url in requests if not url.startswith(site.as_uri())]) == ([], [])


def test_it_is_dark_in_the_dark_but_never_on_paper(page, site):
    page.goto((site / "print.html").as_uri())
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(26, 26, 28)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(252, 251, 248)")
    expect(page.get_by_role("navigation")).to_be_hidden()


def test_a_rules_text_stays_text_in_search_and_in_markdown(page, cli, make_book, tmp_path):
    hostile = "</script><img src=x onerror=alert(1)> *[a](b)*"
    cli("docs", "--book", make_book(f'rule 1.1 "{hostile}"\n  says "# {hostile}"\n'), "--out", tmp_path / "site")
    page.goto((tmp_path / "site" / "index.html").as_uri())
    page.get_by_role("combobox").fill("script")
    expect(page.get_by_role("option")).to_contain_text(hostile)
    assert page.locator("img").count() == 0
    assert (
        r"\# &lt;/script\>&lt;img src=x onerror=alert(1)\> \*\[a\](b)\*"
        in (tmp_path / "site" / "rulebook.md").read_text()
    )
