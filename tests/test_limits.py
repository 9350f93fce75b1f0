"""Input past the limits is refused by name, and input far above real use is not."""

import pytest

from rulewright.grammar import limits
from rulewright.interpreter import load


def refusals(outcome):
    return {each["name"] for each in outcome.json["errors"]}


@pytest.mark.parametrize(
    ("formula", "name"),
    [
        ("count(1..1000000000000)", "too-large"),
        ("count([1] * 1000000000000)", "too-large"),
        ("count(subsets(1..60))", "too-large"),
        ("last([x for x in 1..500 for y in 1..500])", "too-large"),
        ("sum(1 for x in 1..100000 for y in 1..100000)", "too-many-steps"),
        (f"{'9' * 90} * {'9' * 90} * x * x where x = {'9' * 90}", "too-large"),
        ("(" * 3000 + "1" + " + 1)" * 3000, "too-deep"),
        ("-" * 3000 + "1", "too-deep"),
        ("sum(1 " + " ".join(f"for x{depth} in [1]" for depth in range(30)) + ")", "too-deep"),
        ("9" * 5000, "syntax"),
    ],
    ids=lambda text: text[:30],
)
def test_formulas(cli, make_book, formula, name):
    book = make_book(f"rule 1.1\n  question term size: int = {formula}")
    assert refusals(cli("ask", "size", "--book", book, "--json")) == {name}


def test_tower_of_terms_that_doubles_its_work(cli, make_book):
    terms = "".join(f"  term t{level}: int = t{level + 1} + t{level + 1}\n" for level in range(60))
    book = make_book(f"rule 1.1\n  question term size: int = t0\n{terms}  term t60: int = 1")
    assert refusals(cli("odds", "size", "--book", book, "--json")) == {"too-many-steps"}


@pytest.mark.parametrize(
    ("command", "body", "name"),
    [
        ("ask", "set items = items + items", "too-large"),
        ("ask", "set gold = gold + gold", "too-large"),
        ("ask", "set gold = 1", "too-many-steps"),
        ("odds", "set gold = 1", "too-many-steps"),
        ("odds", "roll die = d6\n              set gold = gold + die", "too-many-states"),
    ],
)
def test_loops_without_end(cli, make_book, monkeypatch, command, body, name):
    monkeypatch.setattr(limits, "STEPS", 200_000)
    monkeypatch.setattr(limits, "ODDS_STATES", 2_000)
    book = make_book(f"""
        fact items: list of int = [1]
        fact gold: int = 1
        rule 1.1
          question procedure play
            repeat
              {body}
        """)
    assert refusals(cli(command, "play", "--book", book, "--json")) == {name}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 10}]\n" for n in range(12)), "too-large"),
        ("a: &a [*a]", "bad-yaml"),
        ("[" * 500, "too-deep"),
        ("treasury: " + "9" * 10_000, "too-large"),
        ("unit: 2 guns\n" + "#" * limits.FILE_BYTES, "too-large"),
        ("unit: !!python/name:os.getcwd ''", "bad-value"),
    ],
    ids=["aliases", "alias of itself", "nesting", "digits", "bytes", "python tag"],
)
@pytest.mark.parametrize("piped", [False, True])
def test_situations(cli, tmp_path, text, name, piped):
    (tmp_path / "big.yaml").write_text(text)
    source = "-" if piped else tmp_path / "big.yaml"
    assert refusals(cli("ask", "price", source, "--book", "skirmish", "--json", stdin=text)) == {name}


def test_situation_from_python_that_holds_itself(make_book):
    book = make_book("kind Link\n  rest: list of Link\nrule 1.1\n  question term size(link: Link): int = 1")
    link = {"rest": []}
    link["rest"].append(link)
    assert {each["name"] for each in load(book).ask("size", {"link": link}).errors} == {"too-large"}


def test_huge_battle_is_answered():
    assert load("skirmish").ask("defense", {"battle": {"defenders": ["50000 x 2 infantry"]}}).value == 100_000


def test_long_chain_of_terms_is_answered(cli, make_book):
    terms = "".join(f"  term t{level}: int = t{level + 1} + 1\n" for level in range(100))
    book = make_book(f"rule 1.1\n  question term size: int = t0\n{terms}  term t100: int = 0")
    assert cli("ask", "size", "--book", book).out.startswith("Size: 100\n")


def test_chain_of_terms_too_long_to_trace(cli, make_book):
    terms = "".join(f"  term t{level}: int = t{level + 1} + 1\n" for level in range(600))
    book = make_book(f"rule 1.1\n  question term size: int = t0\n{terms}  term t600: int = 0")
    assert cli("ask", "size", "--book", book).out.startswith("Size: 600\n")
    assert "too deep to trace" in cli("ask", "size", "--book", book, "--json").out


def test_deepest_recursion_is_traced(cli, make_book):
    book = make_book("""
        rule 1.1
          question procedure descend(depth: int): int
            step outer
              step inner
                if depth == 0
                  return 0
                let below = do descend(depth - 1)
            return below + 1
        """)
    words = ["ask", "descend", "--set", f"depth={limits.CALL_DEPTH}", "--book", book]
    assert cli(*words).out.startswith(f"Descend: {limits.CALL_DEPTH}\n")
    assert cli(*words, "--json").json["value"] == limits.CALL_DEPTH
