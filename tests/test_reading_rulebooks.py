"""The reader behind `import` and `--text`, on small invented texts in the forms that real ones take."""

import textwrap

import pytest

from rulewright.compiler.importing.transcript import read_transcript
from rulewright.grammar.diagnostics import RulewrightError


@pytest.fixture
def read(tmp_path):
    def run(text, **options):
        (tmp_path / "text.txt").write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return read_transcript(str(tmp_path / "text.txt"), **options)

    return run


def ids(transcript):
    return [rule.id for rule in transcript.rules]


def texts(transcript):
    return {rule.id: [each.text for each in rule.paragraphs] for rule in transcript.rules}


def skipped(transcript):
    return {line.number: line.skipped for line in transcript.lines if line.skipped}


def test_contents_page_headers_wrapped_lines_and_clauses(read):
    found = read("""
        5.4 Rail movement ........ 7
        5.4 Rail movement
        5.41 Trains move 20 hexes, except as stated in
        5.5 and on the map.
        Rules of Play   page 7
        5.411 Ferries count as five hexes:
        (a) in summer;
        b) in winter.
        5.5 Rails may be cut.
    """)
    assert texts(found) == {
        "5.4": [],
        "5.41": ["Trains move 20 hexes, except as stated in 5.5 and on the map."],
        "5.411": ["Ferries count as five hexes:", "in summer;", "in winter."],
        "5.5": ["Rails may be cut."],
    }
    assert [each.clause for each in found.rules[2].paragraphs] == [None, "a", "b"]
    assert (found.rules[0].title, found.warnings) == ("Rail movement", [])
    assert skipped(found) == {1: "contents list", 5: "page header or number"}


def test_every_form_of_id_in_the_order_of_the_file(read):
    printed = ["5.41", "5.411", "5.5", "6.9", "6.10", "8.5.4", "9.4b", "508.1a", "500.1.", "13.7(A)", "HR-5", "A7.31"]
    printed += ["6.A.1", "B.2", "15.70", "15.7"]
    found = read("".join(f"{id} Units may move.\n" for id in printed))
    assert sorted(found.rules, key=lambda rule: rule.line) == found.rules
    assert ids(found) == [id.rstrip(".") for id in printed]


@pytest.mark.parametrize(
    "line",
    [
        "**3.1** Guns fire.",
        "- **3.1** Guns fire.",
        "1. **3.1** Guns fire.",
        "### 3.1 Fire\n\nGuns fire.",
        "3.1 Fire\n---\nGuns fire.",
        "**3.1 Fire.** Guns *fire*.",
        "**3.1** **Fire:** Guns fire.",
        "> __3.1.__ Guns [fire](#fire).",
        '<a name="r31"></a>3\\.1 Guns fire.',
        "[3.1] Guns fire.",
        "Rule 3.1: Guns fire.",
        "§ 3.1\tGuns fire.",
        "3.1 FIRE: Guns fire.",
        "3.1\nGuns fire.",
    ],
)
def test_markup_around_the_id(line, read):
    found = read(f"{line}\n\n3.2 Horses run.\n")
    assert texts(found) == {"3.1": ["Guns fire."], "3.2": ["Horses run."]}
    assert (found.rules[0].title or "").lower() == ("fire" if "Fire" in line or "FIRE" in line else "")


@pytest.mark.parametrize(
    "contents",
    [
        "1. Moving . . . . 2\n1.1 Roads . . . . 2\n2. Fighting . . . . 3\n",
        "Contents\n1. Moving\n1.1 Roads\n2. Fighting\n2.1 Odds\n",
        "1.1 Roads\t2\n",
        "- [1. Moving](#moving)\n  - [1.1 Roads](#roads)\n",
    ],
)
def test_a_contents_list(contents, read):
    found = read(f"{contents}\n1. Moving\n1.1 Roads\nRoads are quick.\n2. Fighting\n2.1 Odds\nDivide.\n")
    assert texts(found) == {"1.1": ["Roads are quick."], "2.1": ["Divide."]}
    assert [chapter.title for chapter in found.chapters] == ["Moving", "Fighting"]
    assert list(skipped(found).values()) == ["contents list"] * contents.count("\n")


@pytest.mark.parametrize("header", ["Page 4 of 9", "- 4 -", "4", "\fIron Roads 4", "Iron Roads | p. 4", "1.1 Roads"])
def test_a_sentence_goes_on_over_a_page_break(header, read):
    found = read(f"Iron Roads\n1.1 Roads\nWagons pay half, but see\n\n{header}\n\n1.2. They never fly.\n1.2 Mud stops.")
    assert texts(found) == {"1.1": ["Wagons pay half, but see 1.2. They never fly."], "1.2": ["Mud stops."]}


@pytest.mark.parametrize(
    "lines",
    [
        "as is laid down in rule\n2.2. The owner chooses.",
        "as far as a scout could (see\n2.2) before the fight.",
        "unless they are tired (scouts\n- 2.2). Then they rest.",
        "and they have a range equal to\n1.5 times their speed.",
        "whenever they are allowed to.\n2.2 and 2.3 also apply.",
        "with the limits that are set by\n**2.2** on the map.",
        "at odds of\n4:1 Or better.\n3-2 Infantry may join.\n1204 Is the town.\nB-17 Bombers stay.",
        "in this order:\n1. Declare\n2. Roll\n3. Retreat\nAnd then:\n1. Advance\n2. Rest",
        "at these costs:\n1.5 2.0 2.5\n| 2.3 | Road |\n```\n2.4 Not a rule\n```",
        "from this day:\n12.03.2020 Was the day.",
    ],
)
def test_numbers_that_start_no_rule(lines, read):
    found = read(f"2.1 Mounted units move and fight {lines}\n2.2 Scouts ride ahead.\n")
    assert texts(found)["2.2"] == ["Scouts ride ahead."]
    assert ids(found) == ["2.1", "2.2"]
    assert set(skipped(found).values()) <= {"markup"}


def test_one_id_twice_keeps_both(read):
    found = read("1.1 First.\n1.2 Second.\n1.3 Third.\n1.2 Another.\n1.4 Last.\n")
    assert ids(found) == ["1.1", "1.2", "1.3", "1.2bis", "1.4"]
    assert [(each.name, each.place.line) for each in found.warnings] == [("duplicate-rule", 4)]


def test_the_twin_that_owns_the_rules_under_it_keeps_the_number(read):
    assert ids(read("1.1 Steps.\n1.2 Early.\n1.2 Real.\n1.21 Under it.\n")) == ["1.1", "1.2bis", "1.2", "1.21"]


def test_text_under_a_chapter_without_rules_joins_no_other_rule(read):
    found = read("""
        1. Moving
        1.1 Units move.
        Example: A scout moves 3.
        2. Weather
        It never rains.
        3. Fighting
        3.1 Units fight.
        Designer's Notes
        I like trains.
    """)
    assert texts(found) == {
        "1.1": ["Units move.", "Example: A scout moves 3."],
        "2": ["It never rains."],
        "3.1": ["Units fight."],
    }
    assert skipped(found) == dict.fromkeys([8, 9], "text under a heading that has no number")


def test_markdown_headings_name_sections_and_end_rules(read):
    found = read("""
        ---
        author: Nobody
        ---
        # Iron Roads
        ## Moving
        ### 1.1 Roads
        Roads are quick. <!-- 1.2 Not yet. -->
        #### In mud
        Less so.
        ## Credits
        thanks to all.
    """)
    assert (found.title, found.chapters[0].title) == ("Iron Roads", "Moving")
    assert texts(found) == {"1.1": ["Roads are quick.", "In mud", "Less so."]}


def test_words_split_by_hyphens(read):
    found = read("1.1 A counter-attack ends all move-\nment, and a counter-\nattack by a 3-\n2 is ﬁ\u00ad\nnal.\n")
    assert texts(found) == {"1.1": ["A counter-attack ends all movement, and a counter-attack by a 3-2 is final."]}


def test_a_book_that_only_counts_its_rules(read):
    found = read("1. Deal.\n2. Play in order:\n1. north;\n2. south.\nThat is a trick.\n\n   3. Indented.\n4. Score.\n")
    assert ids(found) == ["1", "2", "4"]


@pytest.mark.parametrize(
    "text", ["", "Just a letter.\nNo rules here.\n", "Buy:\n1. Eggs\n2. Milk\nDo:\n1. Wash\n2. Dry\n"]
)
def test_a_text_without_rules_says_so(text, read):
    with pytest.raises(RulewrightError, match="No rules were found"):
        read(text)


EDITS = """\
3.2 ~ delete the second sentence.
[3.3] (Clarification): Guns may pivot.
3.4 & 3.5 Change "two" to "three".
Rule 9.9: "hex" should read
"hexside".
"""


@pytest.mark.parametrize(
    "before", ["", "Errata\n", "3.2 A.\n3.3 B.\n3.4 C.\n3.5 D.\n", "3.2 A.\n3.3 B.\n\n## Errata\n"]
)
def test_an_instruction_never_becomes_a_rule(before, read):
    found = read(before + EDITS)
    assert [(entry.targets, entry.effect, entry.says) for entry in found.entries] == [
        (["3.2"], "changes", ["delete the second sentence."]),
        (["3.3"], "confirms", ["(Clarification): Guns may pivot."]),
        (["3.4", "3.5"], "changes", ['Change "two" to "three".']),
        (["9.9"], "changes", ['"hex" should read "hexside".']),
    ]
    assert all(text in (["A."], ["B."], ["C."], ["D."]) for text in texts(found).values())
    assert len(found.rules) == before.count("3.")


def test_rules_that_only_sound_like_edits(read):
    found = read("""
        3.1 Change of control
        3.2 Add the factors.
        3.3 Replace the following units each winter.
        3.4 What is a hex?
        3.5 (Exception) Guns stay.
    """)
    assert (len(found.rules), found.entries) == (5, [])


def test_new_wording_stays_in_its_erratum(read):
    found = read("Errata of 3 June 2020\n3.2 Change to read:\n3.2 Guns fire twice.\n3.3 Cavalry may swim.\n")
    assert [(each.targets, each.date) for each in found.entries] == [(["3.2"], "2020-06-03"), (["3.3"], "2020-06-03")]
    assert "3.2 Guns fire twice." in " ".join(found.entries[0].says)


@pytest.mark.parametrize(
    "text",
    [
        "4.1: May guns swim? A: No. (Winter 1996)",
        "4.1 May guns swim?\nA: No. (Winter 1996)",
        "**Q (4.1):** May guns swim?\n\n**A:** No. (Winter 1996)",
        "Q7. [4.1] May guns\nswim?\nA7. No. (Winter 1996)",
        "FAQ\n4.1 Rivers\nQuestion: May guns swim?\nAnswer: No. (Winter 1996)",
        "4.1 Rivers stop guns.\nQ: May guns swim?\nA: No. (Winter 1996)\n4.2 Bridges help.",
    ],
)
def test_questions_and_answers(text, read):
    (entry,) = read(text).entries
    assert (entry.targets, entry.asks, entry.date) == (["4.1"], ["May guns swim?"], "1996")
    assert entry.says == ["No. (Winter 1996)"]


def test_questions_without_a_rule_number(read):
    found = read("Questions and Answers\nMap\nMap: Is Ulm a town? A: Yes.\nIt has walls.\nMay I resign?\nA: No.\n")
    assert [(each.asks, each.says) for each in found.entries] == [
        (["Map: Is Ulm a town?"], ["Yes. It has walls."]),
        (["May I resign?"], ["No."]),
    ]


def test_rules_go_on_after_a_chapters_clarifications(read):
    found = read("1.1 Move.\nClarifications\n1.1 Slowly.\n2. Fighting\n2.1 Fight.\n2.2 Retreat.\n")
    assert (ids(found), [each.says for each in found.entries]) == (["1.1", "2.1", "2.2"], [["Slowly."]])
    assert found.chapters[1].title == "Fighting"
