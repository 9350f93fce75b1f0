"""Sequence-of-play cards, on paper and at the desk."""

import re

import pytest
from playwright.sync_api import expect
from serving import serving

from rulewright.app.cli import main

MEASURE = """() => {
  const chart = document.querySelector("svg.chart"), sheet = document.querySelector(".sheet").getBoundingClientRect();
  const shapes = [...chart.querySelectorAll("rect:not(.tick), .question")].map((each) => each.getBBox());
  const holds = (shape, text) => shape.x <= text.x && text.x + text.width <= shape.x + shape.width
    && shape.y <= text.y + text.height / 2 && text.y + text.height / 2 <= shape.y + shape.height;
  const texts = [...chart.querySelectorAll("text:not(.as-label)")];
  return {
    points: 8.5 * 0.75 * chart.getScreenCTM().a,
    spilt: texts.filter((text) => !shapes.some((box) => holds(box, text.getBBox()))).map((text) => text.textContent),
    notesFit: document.querySelector("aside").getBoundingClientRect().bottom <= sheet.bottom,
  };
}"""


def test_each_card_prints_legibly_on_one_page(page, tmp_path):
    assert main(["docs", "--book", "world-at-war", "--out", str(tmp_path)]) == 0
    cards = list(tmp_path.glob("aid-*.html"))
    assert len(cards) == 7
    page.emulate_media(media="print")
    for card in cards:
        page.goto(card.as_uri())
        measured = page.evaluate(MEASURE)
        assert (measured["points"] >= 7, measured["spilt"], measured["notesFit"]) == (True, [], True), card.name
        assert "See the rulebook" not in page.locator("aside").inner_text()
        assert [len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")] == [1, 1]


@pytest.fixture
def desk(tmp_path):
    with serving("rulebook/world_at_war", tmp_path) as served:
        yield served


def test_the_desk_lists_the_manual_steps_that_are_due(page, desk):
    page.goto(desk.url)
    page.get_by_role("link", name="Naval combat", exact=True).click()
    due = page.locator(".tasks .now li")
    expect(due.first).to_contain_text("Form the combat groups.")
    expect(due.last).to_contain_text("Reveal the groups that were found.")
    page.get_by_role("button", name="Yes", exact=True).click()
    expect(due.first).to_contain_text("Find the surprise level.")
    expect(page.locator(".tasks summary")).to_have_text("By hand, earlier (6)")
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(due.first).to_contain_text("Form the combat groups.")


def test_a_choice_with_no_field_filled_in_shows_them_all(page, desk):
    page.goto(desk.url)
    page.get_by_role("link", name="Year 1941", exact=True).click()
    page.get_by_text("Choose otherwise").click()
    page.get_by_label("Turkey").fill("1")
    page.get_by_role("button", name="Choose", exact=True).click()
    expect(page.get_by_text("chooses dps placed: turkey: 1")).to_be_attached()
