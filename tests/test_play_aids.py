"""Play aids: what a procedure's chart holds, and what the manifest may say."""

import re
from xml.etree import ElementTree

import pytest

SVG = "{http://www.w3.org/2000/svg}"
RULES = """
    rule 1.1 "The turn"
      question procedure turn
        step deal "Deal <b>five</b> & wait." manual
        repeat
          choose again: bool "Another battle? Say so." default false
          if not again
            break
          do battle
          do tidy
        do tidy
    rule 1.2 "Battle"
      says "High roll wins <always>."
      procedure battle
        step fight "Roll off."
          roll die = d6
    rule 1.3 "Tidying"
      procedure tidy
        step sweep "Sweep." manual
        step stack "Stack." manual
    rule 1.4 "Winter"
      fact winter: bool = false
      after turn.deal when winter
        step freeze "Freeze." manual
    """
AIDS = "play_aids:\n  - {procedure: turn, notes: [1.2]}\n  - {procedure: battle, title: Fighting}\n"


@pytest.fixture
def publish(cli, tmp_path):
    def publish(book, *more):
        assert cli("docs", "--book", book, "--out", tmp_path / "site", *more).code == 0
        return {path.name: path.read_text(encoding="utf-8") for path in (tmp_path / "site").iterdir()}

    return publish


def chart(page):
    return ElementTree.fromstring(re.search(r"<svg.*</svg>", page, re.DOTALL)[0])


def words(page):
    return [each.text for each in chart(page).iter(f"{SVG}text") if each.get("class") != "as-rule"]


def test_a_chart_has_the_steps_patches_branches_loops_and_calls_in_order(make_book, publish):
    pages = publish(make_book(RULES, manifest=AIDS))
    assert words(pages["aid-turn.html"]) == [
        *["Start", "Deal <b>five</b> & wait.", "Winter?", "yes", "no", "Freeze."],
        *["Repeat", "Another battle?", "no", "yes", "▸ Fighting", "Tidying", "Sweep.", "Stack."],
        *["Tidying, as above.", "End"],
    ]
    assert "aid-battle.html" in [each.get("href") for each in chart(pages["aid-turn.html"]).iter(f"{SVG}a")]
    assert "High roll wins &lt;always&gt;." in pages["aid-turn.html"]
    assert 'href="aid-turn.html"' in pages["index.html"]


def test_a_loop_has_a_wire_that_runs_back_up(make_book, publish):
    def rising(page):
        wires = (re.findall(r",(\S+)", each.get("points")) for each in chart(page).iter(f"{SVG}polyline"))
        return sum(float(heights[-1]) < float(heights[0]) for heights in wires)

    pages = publish(make_book(RULES, manifest=AIDS))
    assert (rising(pages["aid-turn.html"]), rising(pages["aid-battle.html"])) == (1, 0)


def test_a_replaced_or_skipped_step_is_a_branch(make_book, publish):
    patches = """  instead of battle.fight
        when winter
        step snow "Throw snow." manual
      skip tidy.stack when winter
    """
    pages = publish(make_book(RULES + patches, manifest=AIDS))
    assert words(pages["aid-battle.html"]) == ["Start", "Winter?", "yes", "no", "Throw snow.", "Roll off.", "End"]
    assert words(pages["aid-turn.html"])[12:17] == ["Sweep.", "Winter?", "no", "yes", "Stack."]


def test_a_test_of_the_running_procedure_gives_its_title(make_book, publish):
    pages = publish(make_book(RULES + "  skip battle.fight when within turn\n", manifest=AIDS))
    assert words(pages["aid-battle.html"]) == ["Start", "During “The turn”?", "no", "yes", "Roll off.", "End"]


def test_a_note_that_rests_on_an_assumption_is_marked(make_book, publish):
    assert "†" not in publish(make_book(RULES, manifest=AIDS))["aid-turn.html"]
    rules = RULES.replace("      procedure battle", '      assumes "Ties are rolled again."\n      procedure battle')
    page = publish(make_book(rules, manifest=AIDS))["aid-turn.html"]
    assert ("1.2</a>†" in page, "† takes a doubtful reading" in page) == (True, True)


def test_a_helper_that_overflows_the_page_is_only_named(make_book, publish):
    many = "".join(f'        step s{number} "Step {number}." manual\n' for number in range(90))
    rules = RULES.replace('        step stack "Stack." manual\n', many)
    told = words(publish(make_book(rules, manifest=AIDS))["aid-turn.html"])
    assert (told.count("Tidying"), "Step 1." in told, "Freeze." in told) == (2, False, True)


def test_an_edition_has_the_aids_of_its_own_procedures(make_book, publish):
    extra = 'layer extra "Extra" house\nrule H1 "Siege"\n  procedure siege\n    step wait manual\n'
    book = make_book(RULES, layers={"extra": extra}, manifest="play_aids: [{procedure: siege, notes: [H1]}]")
    assert not [name for name in publish(book) if name.startswith("aid")]
    assert words(publish(book, "--layers", "extra")["aid-siege.html"]) == ["Start", "Wait", "End"]


@pytest.mark.parametrize(
    ("aid", "name", "message"),
    [
        ("{procedure: trun}", "unknown-name", "There is no procedure `trun`. Did you mean `turn`?"),
        ("{procedure: turn, notes: [1.9]}", "dangling-reference", "There is no rule 1.9."),
        ("{title: Turn}", "bad-manifest", "procedure"),
    ],
)
def test_a_bad_aid_is_reported_at_its_line(make_book, cli, aid, name, message):
    (error,) = cli("questions", "--book", make_book(RULES, manifest=f"play_aids:\n  - {aid}\n"), "--json").json[
        "errors"
    ]
    assert (error["name"], error["line"], error["file"].endswith("rulebook.yaml")) == (name, 4, True)
    assert message in error["message"]
