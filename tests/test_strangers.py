"""A stranger's rulebook gets round no limit, reads no other file, and plants no code."""

import os
import pickle
import resource
import subprocess
import sys
from contextlib import suppress
from textwrap import indent

import pytest
from apart import Apart

from rulewright.app.bounds import keep_within_bounds
from rulewright.compiler import cache
from rulewright.grammar import limits, parser
from rulewright.grammar.sealed import write_sealed
from rulewright.interpreter import load

PLAIN = "rule 1\n  question term size: int = 3\n"
DECLARED = """
kind Ground
  land: int = 0
map
  hex: Ground
kind Node
  kids: list of Node = []
kind Box
  number: int = 1
  items: list of int = []
fact node: Node = {}
fact foes: set of hex = []
rule 2
  term two(node: Node): Node = Node([node, node])
  term walk(start: int): map of int to int = reach from a in [start] to b in [a + 1] at most 500
  term stay(starts: set of int): map of int to int = reach from a in starts to b in [a] at most 0
  term near(size: int): list of int = [1 for foe in foes] + [size] * 5000
  term one(items: set of int): int = 1
"""
DOUBLED = "two(" * 35 + "node" + ")" * 35
WIDE = "{hexes: {A1..Z100: {}}}"


def term(type, formula):
    return f"question term size: {type} = {formula}"


def loop(first, statement):
    return f"question procedure size\n  let x = {first}\n  repeat\n    {statement}"


def reach(type, start, steps):
    return term(f"map of {type} to int", f"reach from a in [{start}] to b in {steps}")


def often(condition, *bindings):
    return term("int", f"count(x for x in 1..5000 if {condition})" + "".join(f" where {each}" for each in bindings))


TRICKS = {
    "a search without end": (reach("int", 0, "[a + 1]"), "too-large"),
    "a search with costs": (reach("int", 0, "[a + 1] costing 0"), "too-large"),
    "places that double": (reach("int", 1, "[a + a]"), "too-large"),
    "places that nest": (reach("Node", "node", "[Node([a])]"), "too-large"),
    "a search in a search": (reach("int", 0, "[a + 1] if count(walk(a)) > 0"), "too-many-steps"),
    "many starts": (often("count(stay(all)) > 0", "all = 1..5000"), "too-many-steps"),
    "a record that doubles": (term("bool", f"{DOUBLED} == {DOUBLED}"), "too-large"),
    "the same in a loop": (loop("node", "set x = two(x)"), "too-large"),
    "the same in a field": (loop("node", "set x.kids = [x, x]"), "too-large"),
    "a number in a record": (loop("Box()", "set x.number = x.number * 2"), "too-large"),
    "a number in a list": (loop("[1]", "set x = [x[1] + x[1]]"), "too-large"),
    "large factors": (term("text", "label(1" + f" * {'9' * 90}" * 60 + ")"), "too-large"),
    "lists of lists": (term("list of list of list of int", "[[[1] * 5000] * 5000] * 5000"), "too-large"),
    "maps that merge": (term("map of int to int", "{x: x for x in 1..5000} + {-x: x for x in 1..5000}"), "too-large"),
    "long comparisons": (often("a == b", "a = 1..5000", "b = 1..5000"), "too-many-steps"),
    "looking through a field": (often("0 in box.items", "box = Box(items: 1..5000)"), "too-many-steps"),
    "taking from a short list": (often("count([0] - all) > 0", "all = 1..5000"), "too-many-steps"),
    "a remembered term": (often("count(near(x)) > 0"), "too-many-steps", WIDE),
    "a vast radius": (often('count(hexes_within("A1", 999999999999)) > 0'), "too-many-steps", WIDE),
    "a radius of empty sea": (
        often('count(hexes_within("ZZZZ9999", 25)) > 0'),
        "too-many-steps",
        "{hexes: {A1..Z100: {}, ZZZZ9999: {}}}",
    ),
    "a vast range": (term("int", 1), "bad-map", "{hexes: {A1..ZZZZ9999: {}}}"),
    "a range again and again": (
        term("int", 1),
        "too-large",
        "{hexes: {" + ", ".join(f"A1..Z{100 - n}: {{}}" for n in range(90)) + "}}",
    ),
    "links from a whole range": (
        term("int", 1),
        "too-large",
        "{hexes: {A1..Z100: {links: {" + ", ".join(f"A{n}: 1" for n in range(1, 99)) + "}}}}",
    ),
}


def bounded():
    """A fork starts with all that the test runner holds, which must not count against the cap on memory."""
    with suppress(OSError), open("/proc/self/status") as status:
        limits.MEMORY_BYTES += next(1024 * int(line.split()[1]) for line in status if line.startswith("VmData:"))
    keep_within_bounds(is_server=False)


def capped():
    """Lower limits, so that each is met at once, and a cap on memory."""
    limits.STEPS, limits.COLLECTION_ITEMS, limits.VALUE_PARTS = 20_000, 6_000, 10_000
    limits.MAP_ENTRIES = limits.TRACE_PARTS = 6_000
    bounded()


def asked(make_book, logic, board="{hexes: {}}", prepare=capped):
    book = make_book(f"{DECLARED}rule 1\n{indent(logic, '  ')}\n", situations={"it": f"map: {board}"})
    return Apart("ask", "size", "it", "--book", book, prepare=prepare).outcome()


@pytest.fixture(scope="module", autouse=True)
def imported():
    assert load("skirmish").ask("defense", "ford").trace


@pytest.mark.parametrize("trick", TRICKS)
def test_no_way_round_the_limits(make_book, trick):
    logic, name, *board = TRICKS[trick]
    code, answer = asked(make_book, logic, *board)
    assert (code, answer and {each["name"] for each in answer["errors"]}) == (2, {name})


def test_a_trace_leaves_out_values_that_would_swell_it(make_book):
    code, answer = asked(make_book, term("int", "sum(one(all) for x in 1..200) where all = 1..5000"))
    assert (code, answer["value"], answer["trace"][-1]["kind"]) == (0, 200, "cut")
    assert len(str(answer)) < 200_000


def test_memory_is_capped(make_book):
    def prepare():
        limits.MEMORY_BYTES, limits.COLLECTION_ITEMS = 1_000_000_000, 10**12
        bounded()
        assert resource.getrlimit(resource.RLIMIT_DATA)[0] != resource.RLIM_INFINITY

    _, answer = asked(make_book, term("int", "count([1] * 1000000000)"), prepare=prepare)
    assert "more memory" in answer["errors"][0]["message"]


def test_slow_steps_meet_the_clock(make_book):
    def prepare():
        limits.STEPS, limits.RULING_SECONDS = 10**12, 1
        bounded()

    _, answer = asked(make_book, often("any(y < 0 for y in all)", "all = 1..200000"), prepare=prepare)
    assert "seconds" in answer["errors"][0]["message"]


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("rules/more.rules", "check"),
        ("layers/more.rules", "check"),
        ("maps/more.yaml", "map"),
        ("maps", "map"),
        ("rulebook.yaml", "check"),
        ("legend.yaml", "check"),
        ("situations/more.yaml", "ask size more"),
    ],
)
def test_a_link_out_of_the_book_is_not_followed(cli, make_book, tmp_path, link, words):
    book, private = make_book(DECLARED + PLAIN), tmp_path / "private" / "keys.yaml"
    private.parent.mkdir()
    private.write_text("password: [hunter2")
    (book / link).parent.mkdir(exist_ok=True)
    (book / link).unlink(missing_ok=True)
    (book / link).symlink_to(private if "." in link else private.parent)
    outcome = cli(*words.split(), "--book", book, "--json")
    assert "outside-book" in outcome.out
    assert "hunter2" not in outcome.out + outcome.err


def test_books_may_share_their_files_by_links(make_book, tmp_path):
    book, other = make_book(PLAIN), make_book(PLAIN, situations={"empty": "{}"})
    (tmp_path / "mine.rules").write_text("rule H1\n  add 1 to size\n")
    (book / "layers").mkdir()
    (book / "layers" / "mine.rules").symlink_to(tmp_path / "mine.rules")
    (book / "situations").symlink_to(other / "situations")
    assert load(book, "mine").ask("size", "empty").value == 4


class Planted:
    def __init__(self, mark):
        self.mark = mark

    def __reduce__(self):
        return os.mkdir, (str(self.mark),)


def plant(book, folder, mark):
    """A well-sealed pickle, in place of a rule file's syntax."""
    path = book / "rules" / "book.rules"
    entry = folder / cache.syntax_key(str(path), path.read_bytes())
    write_sealed(str(entry), pickle.dumps(Planted(mark)))
    return entry


@pytest.mark.parametrize("flaw", ["none", "others can write", "another's", "a link", "in the book"])
def test_only_the_users_own_cache_is_trusted(make_book, tmp_path, monkeypatch, flaw):
    book, mark = make_book(PLAIN), tmp_path / "mark"
    folder = (book if flaw == "in the book" else tmp_path) / "cache"
    tables = cache.parser_tables()
    monkeypatch.setattr(cache, "parser_tables", lambda: tables)  # which take long to make
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(folder))
    entry = plant(book, folder, mark)
    if flaw == "none":  # which shows that the trap works
        with pytest.raises(TypeError):
            load(book)
        assert mark.exists()
        return
    if flaw == "others can write":
        entry.chmod(0o666)
    elif flaw == "another's":
        monkeypatch.setattr(os, "geteuid", lambda: entry.stat().st_uid + 1)
    elif flaw == "a link":
        entry.symlink_to(entry.rename(tmp_path / entry.name))
    assert load(book).ask("size").value == 3
    assert not mark.exists()


def test_the_parsers_tables_are_not_taken_on_trust(tmp_path):
    tables = str(tmp_path / "tables")
    parser.parse(PLAIN, "file", tables)
    (entry,) = tmp_path.iterdir()
    write_sealed(str(entry), pickle.dumps(Planted(tmp_path / "mark")))
    entry.chmod(0o666)
    assert parser.parse(PLAIN, "file", f"{tmp_path}/./tables").nodes
    assert list(tmp_path.iterdir()) == [entry]


def test_the_usual_cache_is_never_in_the_current_folder(monkeypatch):
    monkeypatch.delenv("RULEWRIGHT_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", ".cache")
    assert os.path.isabs(cache.folder())


def test_workers_import_nothing_from_the_books_folder(make_book, tmp_path):
    book = make_book("rule 1\n  question procedure size: int\n    roll die = d6\n    return die\n")
    (book / "multiprocessing.py").write_text(f"import os\nos.mkdir({str(tmp_path / 'mark')!r})")
    script = "from rulewright.interpreter import load; print(load().odds('size', samples=2000, workers=2))"
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
    ran = subprocess.run(
        [sys.executable, "-P", "-c", script], cwd=book, env=environment, capture_output=True, timeout=60
    )
    assert b"answered" in ran.stdout
    assert not (tmp_path / "mark").exists()
