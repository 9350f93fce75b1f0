"""The desk's JSON API, its guards and its workers."""

import json
import re

import pytest
from serving import ROOT, serving

from rulewright.app.desk import jobs
from rulewright.app.desk.guard import REQUEST_BYTES
from rulewright.app.desk.queries import Query
from rulewright.app.desk.server import Desk
from rulewright.app.desk.shelf import Shelf
from rulewright.app.desk.workers import OutOfTime, Workers
from rulewright.compiler.folder import locate

EVEN = {"battle": {"attackers": ["4 infantry"], "defenders": ["3 infantry"]}}
WANDER = """
    rule 1 "Wandering"
      question procedure wander: bool
        repeat
          roll die = d6
          if die == 1
            return far > 500
          set far = (far * 5 + die) mod 1009
    fact far: int = 0
"""


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with serving("rulebook/skirmish", tmp_path_factory.mktemp("desk")) as served:
        yield served


def published(desk, name):
    while (reply := desk.send(f"/site/errata/{name}")).status == 503:
        pass
    return reply


def names(answer):
    return [each["name"] for each in answer["errors"]]


@pytest.mark.parametrize(
    ("words", "query"),
    [
        ("ask defense ford", {"question": "defense", "situation": "ford"}),
        (
            "ask odds ford --layers errata@1996,veterans",
            {"question": "odds", "situation": "ford", "layers": ["errata@1996", "veterans"]},
        ),
        ("ask defense ford --why-not 2.31", {"question": "defense", "situation": "ford", "why_not": "2.31"}),
        (
            "ask fight - --dice 4,6 --choices yes",
            {"question": "fight", "situation": EVEN, "dice": [4, 6], "choices": [True]},
        ),
        ("ask fight - --seed 7", {"question": "fight", "situation": EVEN, "seed": 7}),
        ("ask fight -", {"question": "fight", "situation": EVEN}),
        ("odds fight -", {"question": "fight", "situation": EVEN}),
        ("odds fight - --samples 60 --seed 3", {"question": "fight", "situation": EVEN, "samples": 60, "seed": 3}),
        ("ask defence", {"question": "defence"}),
        ("schema fight", {"question": "fight"}),
        ("questions", {}),
    ],
)
def test_the_api_gives_the_command_lines_answers(desk, cli, words, query):
    expected = cli(*words.split(), "--book", desk.folder, "--json", stdin=json.dumps(EVEN)).json
    assert desk.call(words.split()[0], **query) == expected


def test_the_manuals_request_gives_the_manuals_answer(desk):
    page = (ROOT / "docs/desk.md").read_text("utf-8")
    path, body, shown = re.search(r"(/api/\w+) .*?-d '(.*?)'\n```\s*```json\n(.*?)```", page, re.DOTALL).groups()
    assert json.loads(shown).items() <= desk.send(path, body).json.items()


def test_replies_play_a_procedure_to_its_end(desk):
    situation = EVEN
    for reply in ({"text": "4"}, {"items": [True]}, {"text": "6"}):
        answer = desk.call("reply", question="fight", situation=situation, **reply)
        situation = answer["situation"]
    assert (answer["value"], answer["dice"], answer["choices"]) == ("taken", [4, 6], [True])
    assert desk.call("ask", question="fight", situation=situation)["trace"] == answer["trace"]
    assert names(desk.call("reply", question="fight", situation=situation, text="1")) == ["usage"]
    assert names(desk.call("reply", question="fight", situation=EVEN, text="7")) == ["bad-dice"]


def test_finishing_records_the_dice_that_it_rolled(desk):
    answer = desk.call("reply", question="fight", situation=EVEN, finish=True)
    again = desk.call("ask", question="fight", situation=answer["situation"])
    assert (again["status"], again["trace"][0]["value"]) == ("answered", answer["value"])


def test_a_house_rule_counts_for_its_own_request_alone(desk):
    rule = 'rule H2 "Mud"\n  says "All defend better."\n  add 1 to multiplier\n'
    assert desk.call("ask", question="defense", situation="ford", house_rule=rule)["value"] == 9
    assert desk.call("ask", question="defense", situation="ford")["value"] == 6
    (error,) = desk.call("check", house_rule=rule.replace("multiplier", "multipler"))["errors"]
    assert (error["file"], error["line"], error["suggestion"]) == ("scratch-pad.rules", 3, "multiplier")


def test_a_form_offers_only_the_facts_that_its_question_can_read(desk):
    def offered(question):
        return [each["name"] for each in desk.call("form", question=question)["fields"] if not each.get("idle")]

    assert offered("defense") == ["battle"]
    assert offered("fight") == ["battle", "season", "treasury"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_shipped_situation_is_tidied_however_it_was_saved(desk, encoding):
    text = "# Café\r\nBattle:\r\n  Attackers: [2 Guns, {arm: guns, factors: 2}]\r\n  Across River: Yes\r\n"
    (desk.folder / "situations/untidy.yaml").write_bytes(text.encode(encoding))
    try:
        tidy = desk.call("situation", question="defense", situation="untidy")["situation"]
        assert tidy == {"battle": {"attackers": ["2 x 2 guns"], "across_river": True}}
        assert "Café" in [each["about"] for each in desk.call("book")["situations"]]
    finally:
        (desk.folder / "situations/untidy.yaml").unlink()


def test_a_situation_is_never_a_path(desk):
    private = desk.folder.parent / "private.yaml"
    private.write_text("password: swordfish\n")
    (link := desk.folder / "situations/linked.yaml").symlink_to(private)
    try:
        for name in (str(private), "private.yaml", "../private.yaml", "../../private", "linked"):
            for call in ("ask", "odds", "reply", "situation"):
                assert names(desk.call(call, question="fight", situation=name)) == ["unknown-situation"]
    finally:
        link.unlink()


@pytest.mark.parametrize(
    "path", ["/static/../server.py", "/static/..%2Fserver.py", "/static/%2e%2e", "/private.yaml", "/book/rulebook.yaml"]
)
def test_no_other_file_is_served(desk, path):
    assert desk.send(path).status == 404


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "rules.example:{port}"}, 403),
        ({"Host": "127.0.0.1.example:{port}"}, 403),
        ({"Origin": "http://rules.example"}, 403),
        ({"Origin": "http://127.0.0.1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Host": "localhost:{port}", "Origin": "http://localhost:{port}"}, 200),
    ],
)
def test_only_the_desks_own_pages_are_answered(desk, headers, status):
    reply = desk.send("/api/questions", "{}", {key: value.format(port=desk.port) for key, value in headers.items()})
    assert reply.status == status
    assert reply.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")


def test_a_link_from_another_site_opens_the_page(desk):
    assert desk.send("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}).status == 200


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("{", "bad-yaml"),
        (b"\xff\xfe\xfd", "bad-yaml"),
        ('{"seed": ' + "9" * 5000 + "}", "bad-yaml"),
        ("[]", "bad-value"),
        ("{}", "usage"),
        ('{"questoin": "odds"}', "unknown-key"),
        ('{"question": "odds", "question": "odds"}', "duplicate-key"),
        ('{"question": 3}', "bad-value"),
        ('{"question": "odds", "seed": true}', "bad-value"),
        ('{"question": "odds", "layers": [1]}', "bad-value"),
        ('{"question": "odds", "view": "all"}', "bad-value"),
        ('{"situation": ' + "[" * 100 + "]" * 100 + "}", "too-deep"),
        ("[" * 100_000, "too-deep"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_a_malformed_request_is_told_why(desk, body, name):
    reply = desk.send("/api/ask", body)
    assert (reply.status, names(reply.json)) == (400, [name])


def test_half_a_character_gets_an_answer(desk):
    for key in ("question", "situation", "layers", "house_rule", "side", "why_not"):
        reply = desk.send("/api/ask", json.dumps({"question": "defense", "situation": "ford", key: "\ud83d"}))
        assert (reply.status, reply.json["status"]) == (200, "error")


def test_a_request_has_a_greatest_size_even_if_it_declares_none(desk):
    assert desk.send("/api/questions", "{}".ljust(REQUEST_BYTES)).status == 200
    assert desk.send("/api/questions", "{}".ljust(REQUEST_BYTES + 1)).status == 413
    assert desk.send("/api/questions", iter([b"{}", b" " * (REQUEST_BYTES - 1)])).status == 413


def test_a_saved_file_changes_the_revision_the_answers_and_the_site(desk):
    before = desk.call("revision")
    assert "A river adds 1." in published(desk, "section-2.html").text
    with desk.editing(
        "rules/2-combat.rules",
        '1."\n    add 1 to multiplier when battle.across',
        '2."\n    add 2 to multiplier when battle.across',
    ):
        assert desk.call("revision") != before
        assert desk.call("ask", question="defense", situation="ford")["value"] == 9
        assert "A river adds 2." in published(desk, "section-2.html").text
    assert desk.call("revision") == before


def test_the_whole_site_is_served_and_nothing_beside_it(desk):
    assert "differs from the printed book" in published(desk, "errata.html").text
    assert desk.send("/rule/errata/Q3").headers["Location"] == "/site/errata/errata.html#Q3"
    assert published(desk, "..%2F..%2Frulebook.yaml").status == 404
    assert "no rule &lt;b&gt;" in desk.send("/rule/errata/%3Cb%3E").text


def test_the_time_limit_ends_the_process_and_the_next_job_gets_another():
    workers, query = Workers(Shelf(locate("skirmish"), [], None), 1), Query(question="fight", situation=EVEN)
    try:
        exact, process = workers.run(jobs.odds, query, 120), workers.all[0].process
        with pytest.raises(OutOfTime):
            workers.run(jobs.odds, query._replace(samples=100_000_000), 0.2)
        assert not process.is_alive()
        assert workers.run(jobs.odds, query, 120) == exact
    finally:
        workers.close()


def test_odds_that_are_too_large_are_estimated_on_request(make_book):
    desk = Desk(Shelf(str(make_book(WANDER)), [], None), 120)
    try:
        odds = desk.odds(Query(question="wander", estimate=True))
        assert odds["samples"] >= 50
        assert "interval" in odds["outcomes"][0]
    finally:
        desk.close()


def test_a_port_that_is_taken_is_reported(desk, cli):
    code, _, err = cli("serve", "--book", "skirmish", "--port", desk.port)
    assert (code, "Choose another with --port" in err) == (2, True)


@pytest.mark.parametrize("option", ["--port=65536", "--time-limit=0", "--time-limit=nan"])
def test_bad_options_are_refused(cli, option):
    assert names(cli("serve", "--book", "skirmish", "--port=0", option, "--json").json) == ["usage"]
