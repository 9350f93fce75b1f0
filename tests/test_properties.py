"""What must hold for any input. The examples are the same on every run."""

import json
import re
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from rulewright.compiler.folder import read_folder
from rulewright.compiler.redline import redline
from rulewright.compiler.values.model import rank
from rulewright.compiler.values.schema import situation_schema
from rulewright.interpreter import Rulebook, load
from rulewright.interpreter.program import Program
from rulewright.interpreter.quick_reader import UNTIDY
from rulewright.interpreter.situation import BadInput, SituationReader

TESTS = Path(__file__).parent


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )


@pytest.fixture(scope="module")
def program():
    return Program(read_folder(TESTS / "books" / "every_type"), None)


@pytest.fixture(scope="module")
def reader(program):
    return SituationReader(program, program.signatures["echo"]["parameters"])


@pytest.fixture(scope="module")
def schema(program, reader):
    return situation_schema("echo", reader.parameters, program.facts, program.kinds)


arms = st.sampled_from(["foot", "light_horse"])
spelt_units = st.builds("{}-{} {}".format, st.integers(1, 9), st.integers(-3, 3), arms)
units = spelt_units | st.fixed_dictionaries(
    {},
    optional={"unit": spelt_units, "arm": arms, "factors": st.integers(1, 9), "name": st.none() | st.text(max_size=4)},
)
columns = st.sampled_from(["1-2", "3:1"])
armies = st.fixed_dictionaries(
    {},
    optional={
        "units": st.lists(units | spelt_units.map("2 x {}".format), max_size=3),
        "pool": st.lists(units, max_size=3),
        "columns": st.lists(columns, max_size=3),
        "share": st.integers() | st.fractions().map(str) | st.sampled_from([0.5, 1e-7, 2e20]),
        "ready": st.booleans(),
        "names": st.lists(st.sampled_from(["none", "2 x a", "", "Ney"]), max_size=2),
        "stores": st.dictionaries(arms, st.integers()),
        "rows": st.dictionaries(st.integers().map(str), arms, max_size=2),
        "posts": st.lists(st.fixed_dictionaries({"key": spelt_units, "value": st.booleans()}), max_size=1),
        "reserve": st.none() | st.fixed_dictionaries({"units": st.lists(units, max_size=2)}),
    },
)
situations = st.fixed_dictionaries(
    {"army": armies}, optional={"column": columns, "gold": st.dictionaries(arms, st.integers())}
)
junk = st.recursive(
    st.sampled_from([None, True, 0, 1, 10, 1.0, 1.5, "", "1", "yes", "none", "foot", "Foot"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["unit", "arm", "Arm", "foot", "key", "="]), inner)
    ),
    max_leaves=3,
)


@st.composite
def spoilt(draw, values):
    """One part of a good value is replaced."""

    def spoil(data):
        if not isinstance(data, dict | list) or not data or draw(st.integers(0, 5)) == 5:
            return draw(junk)
        copy, key = data.copy(), draw(st.sampled_from(list(data) if isinstance(data, dict) else range(len(data))))
        copy[key] = spoil(data[key])
        return copy

    return spoil(draw(values))


@seeded(250)
@given(earlier=st.lists(situations, max_size=1), situation=situations | spoilt(situations))
def test_quick_reader_gives_what_the_full_one_does_or_gives_up(program, earlier, situation):
    reader = SituationReader(program, program.signatures["echo"]["parameters"])
    for each in [*earlier, situation]:
        reader.learn(each)
    reader.quick = reader.quick_reader()
    for each in [*earlier, situation]:
        try:
            quick = reader.quickly(each)
        except UNTIDY:
            continue
        full = reader.fully(each)
        assert rank((quick.arguments, quick.facts)) == rank((full.arguments, full.facts))


@seeded(100)
@given(situation=situations)
def test_tidy_situations_fit_the_schema_and_are_read(program, schema, situation):
    Draft202012Validator(schema).validate(situation)
    assert Rulebook(program).ask("echo", situation).status == "answered"


@seeded(200)
@given(situation=spoilt(situations))
def test_reader_refuses_only_what_the_schema_does(reader, schema, situation):
    try:
        reader.fully(situation)
    except BadInput:
        assert not Draft202012Validator(schema).is_valid(situation)


@seeded(150)
@given(situation=situations)
def test_reader_and_schema_take_what_the_writer_writes(program, schema, situation):
    book = Rulebook(program)
    written = {"army": json.loads(json.dumps(book.ask("echo", situation).value))}
    Draft202012Validator(schema).validate(written)
    assert sorted_lists(book.ask("echo", written).value) == sorted_lists(written["army"])


def sorted_lists(army):
    """Items of a bag that lack a field have no fixed order."""
    return army | {"pool": sorted(army["pool"], key=repr)}


def face_by_face(book, question, situation, dice=()):
    answer = book.ask(question, situation, dice=list(dice), defaults=True)
    if answer.status == "answered":
        return Counter({answer.value: Fraction(1)})
    chances, sides = Counter(), answer.request["sides"]
    for face in range(1, sides + 1):
        for value, chance in face_by_face(book, question, situation, (*dice, face)).items():
            chances[value] += chance / sides
    return chances


@st.composite
def procedures(draw):
    """Random statements over two locals and a fact, with few enough rolls to ask every face."""
    names, rolls, serials = st.sampled_from(["a", "b", "gold"]), iter(range(2)), iter(range(99))
    values = st.builds("({} {} {}) mod 4".format, names, st.sampled_from("+-*"), names | st.sampled_from("123"))

    def block(depth):
        lines = []
        for _ in range(draw(st.integers(1, 3))):
            target, value, local = draw(names), draw(values), f"x{next(serials)}"
            match draw(st.sampled_from(["roll", "set", "choose", "do", *["if", "for", "step"] * (depth < 2)])):
                case "roll" if next(rolls, None) is not None:
                    lines += [f"roll {local} = {'d2' if depth else '2d2'}", f"set {target} = {local} + {value}"]
                case "do" if next(rolls, None) is not None:
                    lines += [f"set {target} = do flip({value})"]
                case "choose":
                    lines += [f"choose {local}: int default {value}", f"set {target} = {local}"]
                case "if":
                    lines += [f"if {value} > 1", *block(depth + 1), "else", "  return " + target]
                case "for" if depth == 0:
                    lines += [f"for each {local} in 1..2", *block(2), f"  if {value} == 0", "    break"]
                case "step":
                    lines += [f"step {local}", *block(depth + 1)]
                case _:
                    lines += [f"set {target} = {value}"]
        return [f"  {line}" for line in lines]

    body = ["  roll a = d3", "  let b = 1", *block(0), "  return a + 10 * b + 100 * gold"]
    flip = ["procedure flip(x: int): int", "  roll coin = d2", "  set gold = gold + coin", "  return x * coin"]
    return "\n  ".join(["rule 1.1", "fact gold: int = 0", *flip, "question procedure play: int", *body])


@seeded(60)
@given(rules=procedures())
def test_odds_equal_asking_face_by_face(make_book, rules):
    book = load(make_book(rules))
    odds = {each["value"]: Fraction(each["probability"]) for each in book.odds("play").outcomes}
    assert odds == face_by_face(book, "play", {})


texts = st.lists(st.sampled_from(["a", "b", "1.2", "it's", " ", "  ", "\n", ".", "é", "\f"])).map("".join)


@seeded(300)
@given(before=texts, after=texts)
def test_redline_holds_both_texts(before, after):
    spans = redline(before, after)
    assert "".join(span["text"] for span in spans if span["change"] != "added") == before
    assert "".join(span["text"] for span in spans if span["change"] != "removed") == after


def mangled(text, random):
    """Words are dropped, doubled or swapped for others, and lines are dropped or indented."""
    for _ in range(random.randint(1, 2)):
        parts = text.splitlines(keepends=True) if random.random() < 0.25 else re.findall(r"[\w.]+\s*|\S\s*", text)
        index = random.randrange(len(parts))
        like = random.choice([part for part in parts if part[0].isalpha() == parts[index][0].isalpha()])
        swapped = like.strip() + parts[index][len(parts[index].rstrip()) :]
        stray = random.choice(["none ", "[] ", "{} ", "0 ", '"" ', "? ", "- ", "  "])
        parts[index] = random.choice(["", parts[index] * 2, stray, stray + parts[index], swapped, swapped, swapped])
        text = "".join(parts)
    return text


def assert_orderly(outcome):
    assert outcome.code in (0, 1, 2, 3)
    assert outcome.out or outcome.err


@seeded(100)
@given(path=st.sampled_from(sorted(TESTS.glob("conformance/**/*.rules"))), random=st.randoms(use_true_random=True))
def test_mangled_rules_never_give_a_traceback(cli, make_book, path, random):
    name = path.stem if path.parent.name == "conformance" else path.parent.name
    files = [TESTS / "conformance" / f"{name}.rules", *TESTS.glob(f"conformance/{name}/*.rules")]
    texts = {file.stem: file.read_text("utf-8") for file in files}
    texts[path.stem] = mangled(texts[path.stem], random)
    book = make_book(texts.pop(name), texts)
    assert_orderly(cli("check", "--book", book))
    assert_orderly(cli("test", "--book", book))


@seeded(150)
@given(command=st.sampled_from(["ask", "odds"]), random=st.randoms(use_true_random=True))
def test_mangled_situations_never_give_a_traceback(cli, command, random):
    text = """\
season: summer
battle:
  attackers: [2 x 3 infantry, {unit: 1 guns, supplied: yes}]
  defenders:
    - {arm: cavalry, factors: 4}
cells: {}
dice: {die: [4, 6]}
choices: [true]
"""
    assert_orderly(cli(command, "fight", "-", "--book", "skirmish", stdin=mangled(text, random)))
