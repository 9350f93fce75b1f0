"""The language server, in a process of its own, through pygls's client."""

import asyncio
import re
import shutil
import sys
from collections import defaultdict
from itertools import count
from pathlib import Path
from textwrap import dedent

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient

BOOKS = Path(__file__).parent.parent / "rulebook"
PIECES, COMBAT = "rules/1-pieces.rules", "rules/2-combat.rules"
ERRATA, VETERANS = "layers/errata.rules", "layers/veterans.rules"
CURSOR = "‸"


def units(text):
    return len(text.encode("utf-16-le")) // 2


class Editor:
    def __init__(self, folder):
        self.folder, self.texts, self.versions = folder, {}, count(1)
        self.loop, self.client = asyncio.new_event_loop(), LanguageClient("editor", "1")
        self.published, self.shown, self.news = {}, [], asyncio.Event()

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            self.published[params.uri] = params
            self.news.set()

        self.client.feature(types.WINDOW_SHOW_MESSAGE)(lambda params: self.shown.append(params.message))
        command = [sys.executable, "-m", "rulewright.app.cli", "lsp", "--stdio", "--book", str(folder)]
        self.wait(self.client.start_io(*command))
        self.wait(self.client.initialize_async(types.InitializeParams(types.ClientCapabilities())))
        self.client.initialized(types.InitializedParams())

    def wait(self, work):
        return self.loop.run_until_complete(asyncio.wait_for(work, 120))

    def quit(self):
        self.wait(self.client.shutdown_async(None))
        self.client.exit(None)
        self.wait(self.client.stop())
        self.loop.close()

    def uri(self, name):
        return name if ":" in str(name) else (self.folder / name).resolve().as_uri()

    def text(self, uri):
        return self.texts.get(uri) or Path(uri.removeprefix("file://")).read_text("utf-8")

    def write(self, name, text=None):
        """Into a buffer, never to the disk."""
        uri, self.version = self.uri(name), next(self.versions)
        text = self.text(uri) if text is None else text
        if uri in self.texts:
            change = types.TextDocumentContentChangeWholeDocument(text)
            document = types.VersionedTextDocumentIdentifier(self.version, uri)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        else:
            item = types.TextDocumentItem(uri, "rulewright", self.version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text
        return types.TextDocumentIdentifier(uri)

    def edit(self, name, old, new):
        text = self.text(self.uri(name))
        assert old in text
        return self.write(name, text.replace(old, new, 1))

    def close_all(self):
        for uri in self.texts:
            self.client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))
        self.texts.clear()

    def problems(self):
        """Once the last edit is checked: the name and the underlined text of each, by file."""
        while not any(each.version == self.version for each in self.published.values()):
            self.news.clear()
            self.wait(self.news.wait())
        self.request("formatting", types.DocumentFormattingParams, types.TextDocumentIdentifier("none:"), OPTIONS)
        found = defaultdict(list)
        for uri, params in self.published.items():
            for each in params.diagnostics:
                found[uri.rpartition("/")[2]].append((each.code, self.covered(uri, each.range)))
        return found

    def covered(self, uri, range):
        line = re.split("\r?\n", self.text(uri))[range.start.line]
        return line.encode("utf-16-le")[2 * range.start.character : 2 * range.end.character].decode("utf-16-le")

    def request(self, method, params, *arguments, **more):
        return self.wait(getattr(self.client, f"text_document_{method}_async")(params(*arguments, **more)))

    def at(self, name, marked):
        document = self.write(name)
        text, (before, after) = self.texts[document.uri], marked.split(CURSOR)
        lines = text[: text.index(before + after) + len(before)].split("\n")
        return {"text_document": document, "position": types.Position(len(lines) - 1, units(lines[-1]))}

    def hover(self, name, marked):
        found = self.request("hover", types.HoverParams, **self.at(name, marked))
        return found and found.contents.value

    def lines(self, locations):
        """Each line, with the place in «»."""
        found = []
        for each in locations or []:
            line, start, end = self.text(each.uri).split("\n")[each.range.start.line], each.range.start, each.range.end
            found.append(
                f"{line[: start.character]}«{self.covered(each.uri, each.range)}»{line[end.character :]}".strip()
            )
        return found

    def definition(self, name, marked):
        return self.lines(self.request("definition", types.DefinitionParams, **self.at(name, marked)))

    def references(self, name, marked, declarations=False):
        context = types.ReferenceContext(declarations)
        return self.lines(self.request("references", types.ReferenceParams, context=context, **self.at(name, marked)))

    def complete(self, name, marked):
        self.write(name, marked.replace(CURSOR, ""))
        return self.request("completion", types.CompletionParams, **self.at(name, marked))

    def format(self, name, text):
        return list(self.request("formatting", types.DocumentFormattingParams, self.write(name, text), OPTIONS) or [])


OPTIONS = types.FormattingOptions(4, True)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    editor = Editor(shutil.copytree(BOOKS / "skirmish", tmp_path_factory.mktemp("lsp") / "book"))
    yield editor
    editor.quit()


@pytest.fixture
def editor(running):
    yield running
    running.close_all()


def test_an_unsaved_edit_is_checked_in_every_file_that_it_breaks_until_it_is_mended(editor):
    editor.edit(PIECES, "across_river: bool", "over_river: bool")
    assert ("unknown-field", "across_river") in editor.problems()["2-combat.rules"]
    editor.edit(PIECES, "over_river: bool", "across_river: bool")
    assert editor.problems() == {}


def test_syntax_and_examples_are_checked(editor):
    editor.edit(PIECES, "int = 10", "int = = 10")
    assert editor.problems() == {"1-pieces.rules": [("syntax", "=")]}
    editor.edit(PIECES, "int = = 10", "int = 10")
    editor.edit(PIECES, "season: winter", "season: wintr")
    assert editor.problems() == {"1-pieces.rules": [("bad-value", "season")]}


def test_a_layer_that_is_not_a_default_is_checked_in_an_edition_that_holds_it(editor):
    editor.edit(VETERANS, "unit.veteran or", "unit.vetran or")
    assert editor.problems() == {"veterans.rules": [("unknown-field", "vetran")]}
    assert "Did you mean `veteran`?" in editor.published[editor.uri(VETERANS)].diagnostics[0].message


@pytest.mark.parametrize("name", ["rules/new.rules", "layers/new.rules", "../mine.rules", "untitled:Untitled-1"])
def test_a_file_that_was_never_saved_joins_the_book(editor, name):
    editor.write(name, 'rule H2 "Mine"\n  add 1 to multiplier when unit.arm == gnus\n')
    assert list(editor.problems().values()) == [[("unknown-name", "gnus")]]
    assert editor.definition(name, "multi‸plier") == ["term «multiplier»(unit: Unit, battle: Battle): int = 1"]


def test_a_book_that_cannot_be_opened_says_why_and_answers_nothing(editor):
    editor.write(PIECES)
    editor.edit("rulebook.yaml", "[errata]", "[erata]")
    editor.write(PIECES)
    assert [name for found in editor.problems().values() for name, _ in found] == ["unknown-layer"]
    assert editor.hover(PIECES, "kind Ar‸m") is None


@pytest.mark.parametrize("lead", ["  ", "\t"])
def test_columns_are_utf16_in_the_text_as_typed(editor, lead):
    text = f'\ufeffrule H2 "🎲 2.4"\r\n{lead}says "🎲\u200b\u2028e\u0301🎲 see 9.9 and 2.31"\r\n'
    editor.write("../mine.rules", text)
    assert editor.problems() == {"mine.rules": [("dangling-reference", "9.9")]}
    for marked, id in [("🎲 ‸2.4", "2.4"), ("and 2.31‸", "2.31")]:
        found = editor.request("hover", types.HoverParams, **editor.at("../mine.rules", marked))
        assert editor.covered(editor.uri("../mine.rules"), found.range) == id


@pytest.mark.parametrize(
    ("name", "marked", "line"),
    [
        (COMBAT, "multiplied (2.‸3)", 'rule «2.3» "Defensive multiplier"'),
        (COMBAT, "except 2.3‸A", 'clause «A» "Woods and towns add 1."'),
        (COMBAT, "fired 2.1A, ‸2.1B", 'clause «B» "Nobody attacks into a swamp in spring."'),
        (ERRATA, "supersedes Q‸1", "ruling «Q1» on 2.3B dated 1996 changes"),
        (VETERANS, "replace ‸2.4", 'replace «2.4» "Odds"'),
        (COMBAT, "* mul‸tiplier(", "term «multiplier»(unit: Unit, battle: Battle): int = 1"),
        (COMBAT, "(unit: Un‸it", 'kind «Unit» written "{factors} {arm}"'),
        (COMBAT, "and sea‸son", "fact «season»: Season"),
        (COMBAT, "set trea‸sury", "fact «treasury»: int = 10"),
        (COMBAT, "unit.‸supplied", "«supplied»: bool = true"),
        (COMBAT, "== sw‸amp", "kind Terrain = clear | woods | town | «swamp»"),
        (COMBAT, "| 1-2 | rep‸ulsed", "kind Result = «repulsed» | stalled | taken"),
        (COMBAT, "terrain: to‸wn", "kind Terrain = clear | woods | «town» | swamp"),
        (COMBAT, "{arm: infantry, fac‸tors", "«factors»: int from 1 to 9"),
        (COMBAT, "if out‸come", "let «outcome» = results(die, odds(battle))"),
        (PIECES, "Terrain = clear | woods | town | swamp‸", "kind Terrain = clear | woods | town | «swamp»"),
        (PIECES, "terrain: Terrain = cl‸ear", "kind Terrain = «clear» | woods | town | swamp"),
        (ERRATA, "when unit.a‸rm == guns\n", "«arm»: Arm"),
        (VETERANS, "== fort‸ress", "extend Terrain = «fortress»"),
        (VETERANS, "or bat‸tle", "term multiplier(unit: Unit, «battle»: Battle): int = 1"),
    ],
)
def test_go_to(editor, name, marked, line):
    assert editor.definition(name, marked) == [line]


def test_the_type_decides_between_names_that_are_spelt_alike(editor):
    rules = """
        kind Gun = light | swamp
        kind Fort
          factors: int
        term a(fort: Fort, gun: Gun): bool = gun == swamp and fort.factors > first(all_units).factors
        fact all_units: list of Unit
    """
    editor.write("rules/new.rules", dedent(rules))
    assert editor.definition("rules/new.rules", "== ‸swamp") == ["kind Gun = light | «swamp»"]
    assert editor.definition("rules/new.rules", "fort.‸factors") == ["«factors»: int"]
    assert editor.definition("rules/new.rules", ").‸factors") == ["«factors»: int from 1 to 9"]


@pytest.mark.parametrize(
    ("name", "marked", "parts"),
    [
        (COMBAT, "defense (‸2.2)", ["**2.2 Strength**", "Each side adds up", "Rulings: Q4", "term attack("]),
        (VETERANS, "repeal 2.‸1B", ["Repealed by veterans. Swamps may"]),
        (VETERANS, "term od‸ds", ["rounds up", "From the layer veterans."]),
        (ERRATA, "supersedes ‸Q1", ["Does a river help guns?", "Superseded by: Q3"]),
        (COMBAT, "limit mul‸tiplier", ["2.3 Defensive multiplier", "Changed by: 2.3, 2.3A, 2.3B, 2.3C, 2.31, Q3"]),
        (COMBAT, "battle: Bat‸tle", ["kind Battle\n  attackers: list of Unit"]),
        (COMBAT, "set trea‸sury", ["fact treasury: int = 10"]),
        (COMBAT, "battle.ter‸rain", ["A field of Battle", "terrain: Terrain = clear"]),
        (COMBAT, "== spr‸ing", ["A value of Season"]),
        (COMBAT, "for un‸it in", ["unit: Unit"]),
        (COMBAT, "if res‸ult", ["result: Result"]),
        (COMBAT, "flo‸or(", ["floor(number)"]),
    ],
)
def test_hover(editor, name, marked, parts):
    shown = editor.hover(name, marked)
    assert [part for part in parts if part not in shown] == []


def test_plain_words_and_numbers_mean_nothing(editor):
    assert [editor.hover(COMBAT, marked) for marked in ("pays ‸2 crowns", "the od‸ds (2.4)", "\n‸\n")] == [None] * 3


def test_a_books_text_stays_text_in_a_hover(editor):
    editor.write("../mine.rules", 'rule H2 "<b>*x*"\n  says "![a](b)"\n  term a: text = "```"\n')
    expected = (
        '**H2 \\<b\\>\\*x\\***\n\n\\!\\[a\\](b)\n\nFrom the layer mine.\n\n````rulewright\nterm a: text = "```"\n````'
    )
    assert editor.hover("../mine.rules", "H‸2") == expected


def test_references_take_in_texts_examples_and_every_layer(editor):
    assert editor.references(COMBAT, "rule 2.‸4", declarations=True) == [
        'rule «2.4» "Odds"',
        'says "One die is read against the odds («2.4»)."',
        "ruling Q4 on 2.2, «2.4» dated 1998 confirms",
        'replace «2.4» "Odds"',
    ]
    assert editor.references(PIECES, "across‸_river") == [
        "add 1 to multiplier when battle.«across_river»",
        *["«across_river»: true"] * 2,
    ]
    assert editor.references(COMBAT, "term att‸ack") == [
        "question term odds(battle: Battle): int = floor(«attack»(battle) / defense(battle))",
        "question term odds(battle: Battle): int = ceil(«attack»(battle) / defense(battle))",
    ]


UNIT, BATTLE = ["arm", "factors", "supplied"], ["attackers", "defenders", "terrain", "across_river"]
TERRAINS, RESULTS = ["clear", "woods", "town", "swamp"], ["repulsed", "stalled", "taken"]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("add 1 to multiplier when unit.‸", UNIT),
        ("add 1 to multiplier\n    when (battle.te‸", BATTLE),
        ("term a(b: Battle): int = sum(u.‸ for u in b.attackers)", UNIT),
        ("term a(b: Battle): int = sum(unit.‸", UNIT),
        ("term a(b: Battle): int = if first(b.attackers).‸", UNIT),
        ("term a(b: Battle): Battle = b with {‸}", BATTLE),
        ("procedure p(b: Battle)\n    for each u in b.defenders\n      if u.‸\n    return", UNIT),
        ("forbid assault when battle.terrain == ‸", [*TERRAINS, "battle", "season"]),
        ("forbid assault when battle.terrain in [woods, s‸", TERRAINS),
        ("term a: Result = Result.‸", RESULTS),
        ("after fight\n    if result == ‸", [*RESULTS, "battle", "result"]),
        ("term a(mine: int): int = 2 * m‸", ["mine", "season", "treasury", "price"]),
        ("procedure p\n    let mine = 1\n    set ‸", ["mine", "season", "treasury"]),
        ("term a(b: Battle): int = if b.terrain in [woods, ‸", TERRAINS),
        ("term a(b: ‸", ["Arm", "Terrain"]),
        ("define ‸", ["price", "attack"]),
        ("forbid ‸", ["assault"]),
        ("after ‸", ["fight"]),
        ("prose ‸", ["heading"]),
        ("except 2.‸", ["1.1", "1.2", "1.20"]),
        ("restates 1.1, ‸", ["1.1"]),
        ('says "As in 2.‸', ["1.1"]),
        ("‸", ["action", "add", "after"]),
        ("add 1 to multiplier w‸", ["when"]),
        ("fill results\n    | | 0 |\n    | 6 | s‸", RESULTS),
        ('example "x"\n    given\n      battle:\n        te‸\n    expect defense == 1', BATTLE),
        ('example "x"\n    given battle: {terrain: ‸}\n    expect defense == 1', TERRAINS),
        ('example "x"\n    expect fight == ‸', RESULTS),
    ],
)
def test_completion_in_a_statement_that_is_half_typed(editor, typed, first):
    items = editor.complete("../mine.rules", f'rule H2 "Mine"\n  {typed}\n  says "More."\n')
    assert [each.label for each in sorted(items, key=lambda each: each.sort_text)][: len(first)] == first


def test_completion_replaces_a_whole_rule_number_and_keeps_out_of_prose(editor):
    items = {each.label: each for each in editor.complete("../mine.rules", "rule H2\n  restates 2.3‸")}
    assert items["2.31"].detail == "Cavalry in towns"
    assert editor.covered(editor.uri("../mine.rules"), items["2.31"].text_edit.range) == "2.3"
    for typed in ['rule H2\n  says "The end.‸', "# unit.‸", "rule 2.‸"]:
        assert list(editor.complete("../mine.rules", typed)) == []


def test_formatting(editor):
    (edit,) = editor.format("../mine.rules", 'rule  H2\r\n     says   "🎲"')
    assert (edit.new_text, edit.range.end) == ('rule H2\r\n  says "🎲"\r\n', types.Position(1, 16))
    assert editor.format("../mine.rules", edit.new_text) == []
    assert editor.format("../mine.rules", "rule  H2\n  term =\n") == []
    assert "mine.rules:2:8" in editor.shown[-1]


def test_a_file_of_the_largest_book_is_clean_and_leads_to_its_rules(editor):
    path = max((BOOKS / "rising_sun/rules").rglob("*.rules"), key=lambda each: each.stat().st_size)
    id = re.search(r"(?m)^rule (\S+)", path.read_text("utf-8"))[1]
    assert editor.definition(path, f"\nrule ‸{id}")[0].startswith((f"rule «{id}»", f"replace «{id}»"))
    editor.problems()
    assert [each for each in editor.published[editor.uri(path)].diagnostics if each.severity == 1] == []
