"""A kill, a full disk, a damaged cache or a second process loses nothing and gives no wrong answer."""

import fcntl
import os
import resource
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from random import Random

import pytest
from apart import Apart, in_samples
from serving import serving

from rulewright.compiler.cache import parser_tables
from rulewright.interpreter import load

# Each command that changes a user's file, and one that shows the change.
WRITES = {
    "tables --load plunder.csv --book raid": "tables plunder --export - --book raid",
    "map --load new/reef.yaml --book raid": "map reef --book raid",
    "map reef --unload --book raid": "map reef --book raid",
    "game act landing.json Keep": "game show landing.json",
    "game repin landing.json --layers printed --with house.rules": "game show landing.json",
    "ask toll --set hex=A1 --save-example --book raid": "test --book raid",
    "fmt house.rules": "fmt --check house.rules",
}


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    """One path for every copy, so that they share a cache."""
    return tmp_path_factory.mktemp("mishaps") / "copy"


@pytest.fixture
def afresh(place, monkeypatch, cli):
    def copy():
        in_samples(place, monkeypatch)
        Path("house.rules").write_text("rule   H1\n  add  9 to toll\n")
        Path("new").mkdir()
        Path("new/reef.yaml").write_text("format: 1\ntitle: New\n")
        Path("new/reef.csv").write_text("hex,name,land\nA1,Bay,wood\n")
        assert cli("map", "--load", "reef.csv", "--book", "raid").code == 0

    return copy


def killed_before(step):
    """Counts the calls that change a user's folder, but not the cache's."""
    steps = count(1)

    def guard(change):
        def guarded(path, *more, **options):
            if not str(path).startswith(os.environ["RULEWRIGHT_CACHE"]) and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)
            return change(path, *more, **options)

        return guarded

    for name in ("replace", "rename", "remove", "unlink"):
        setattr(os, name, guard(getattr(os, name)))


def full_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))


@pytest.mark.parametrize("write", WRITES)
def test_a_kill_or_a_full_disk_leaves_the_old_state_or_the_new(afresh, cli, write):
    def state():
        return cli(*WRITES[write].split(), "--json")

    afresh()
    before = state()
    if "--unload" not in write:
        code, answer = Apart(*write.split(), prepare=full_disk).outcome()
        assert (code, answer["errors"][0]["name"], state()) == (2, "file-error", before)
    assert cli(*write.split()).code == 0
    assert (after := state()) != before
    for step in count(1):
        afresh()
        if Apart(*write.split(), prepare=lambda step=step: killed_before(step)).outcome()[0] == 0:
            break
        assert (left := state()) in (before, after)
        assert left == after or (cli(*write.split()).code, state()) == (0, after)
    assert step > 1


@pytest.mark.parametrize(
    ("write", "shown"),
    [
        ("tables --load {}.csv --book raid", "data/tables"),
        ("ask toll --set hex=A1 --save-example {} --book raid", "raid/rules"),
    ],
)
def test_of_two_who_write_at_once_neither_is_silently_undone(afresh, write, shown):
    afresh()
    Path("quince.csv").write_text(",1-2,3+\n1-3,,4\n4+,,\n")
    Path("medlar.csv").write_text(",1-2,3+\n1-3,,\n4+,,9\n")
    arrived, (waiting, gate) = os.pipe(), os.pipe()

    def wait_before_writing():
        lock = fcntl.flock
        fcntl.flock = lambda *arguments: (os.write(arrived[1], b"."), os.read(waiting, 1), lock(*arguments))

    racers = {name: Apart(*write.format(name).split(), prepare=wait_before_writing) for name in ("quince", "medlar")}
    os.close(arrived[1])
    assert os.read(arrived[0], 1) + os.read(arrived[0], 1) == b".."
    os.write(gate, b"..")
    codes = {name: each.outcome()[0] for name, each in racers.items()}
    for each in (arrived[0], waiting, gate):
        os.close(each)
    (text,) = (path.read_text() for path in Path(shown).iterdir())
    assert sorted(codes.values()) == [0, 2]
    assert {name: name in text for name in codes} == {name: code == 0 for name, code in codes.items()}


def test_no_state_of_the_cache_changes_an_answer(afresh, cli, monkeypatch, tmp_path):
    calls = ["ask range march.yaml --book raid", "test --book raid", "game show landing.json --facts"]

    def answers():
        return [cli(*each.split(), "--json").json for each in calls]

    afresh()
    expected, cache, random, tables = answers(), tmp_path / "cache", Random(1), parser_tables()
    monkeypatch.setattr("rulewright.compiler.cache.parser_tables", lambda: tables)  # which take long to make
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(cache))
    for prepare in (full_disk, lambda: None):  # several processes at once, on a cache that is cold
        racers = [Apart(*each.split(), prepare=prepare) for each in calls]
        assert [each.outcome()[1] for each in racers] == expected
    entries = sorted(cache.iterdir())
    contents = [each.read_bytes() for each in entries]
    for entry, content in zip(entries, contents, strict=True):
        at = random.randrange(len(content))
        flipped = content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]
        entry.write_bytes(random.choice([b"", content[:at], flipped, random.choice(contents)]))
    assert len(entries) > 5
    assert answers() == expected


def test_fifty_clients_each_get_their_own_answer(tmp_path):
    def query(client):
        battle = {"attackers": [f"{client % 9 + 1} infantry"], "defenders": [f"{client // 9 + 1} guns"]}
        return {"battle": battle, "treasury": client}, ["errata", "veterans"][: client % 3]

    def visit(client):
        situation, layers = query(client)
        ruling = desk.call("ask", question="fight", situation=situation, layers=layers or "printed", seed=client)
        moved = desk.call("game_act", game="ford.json", at=revision, text="4")
        return ruling, [each["name"] for each in moved.get("errors", [])]

    with serving("rulebook/skirmish", tmp_path) as desk, ThreadPoolExecutor(50) as clients:
        revision = desk.call("game_start", scenario="ford", game="ford.json", seed=1)["revision"]
        visits = list(clients.map(visit, range(50)))
        assert desk.call("game", game="ford.json")["entries"] == 1
    assert sorted(errors for _, errors in visits) == [[], *[["game-moved-on"]] * 49]
    for client, (ruling, _) in enumerate(visits):
        situation, layers = query(client)
        assert ruling == load(desk.folder, layers or "printed").ask("fight", situation, seed=client).to_json()
