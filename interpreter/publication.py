"""Runs all that the published pages show, and hands it to them as data."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from ..compiler.changes import changes_between
from ..compiler.publish.site import Results, render_site
from ..compiler.values.situation import INPUT_KEYS, situation_slots
from ..compiler.values.spelling import fold
from ..grammar import limits
from ..grammar.diagnostics import RulewrightError
from .answer import Answer, Json
from .compare import compare
from .editions import Editions, Layers
from .evaluation import Evaluation
from .examples import examples_of, run_example
from .odds_shift import compare_odds
from .program import Program
from .rulebook import Rulebook
from .situation import BadInput, reader_for
from .situation_files import read_situation

_PLAYS = 5  # to see whether a layer touches a situation at all
_MOST_STEPS = 3_000  # a longer play is not repeated
_MOST_CALLABLES = 600  # a procedure that reaches more plays a turn or a war, whose odds are out of reach


def site_pages(editions: Editions, layers: Layers, printed: Mapping[str, list[str]] | None = None) -> dict[str, str]:
    """Each page by its file name. `printed` is an owner's wording of each rule."""
    selected = editions.selected(layers)
    book = editions.program(selected).compiled.book
    examples = {
        (found.node.place.file, found.node.place.line): [
            each.text for each in run_example(editions, found, selected).failures
        ]
        for found in examples_of(editions, selected)
    }
    chosen = {each["name"]: each["kind"] for each in book["layers"]}
    others = [name for name in editions.sources.layers if chosen.get(name) != "errata"]
    results = Results(
        compare(editions, (), selected),
        examples,
        dict(_years(editions, [each["selected_as"] for each in book["layers"] if each["kind"] == "errata"])),
        [_layer(editions, selected, name) for name in others],
        printed or {},
    )
    return render_site(book, results)


def _years(editions: Editions, errata: list[str]) -> Iterator[tuple[str, Json]]:
    """What the errata had changed by the end of each year, against the year before."""
    whole, before = editions.compiled(errata).book, editions.compiled(()).book
    years = sorted({each["date"][:4] for each in whole["rulings"].values() if each["date"]})
    for year in years:
        dated = [
            each if "@" in each and each.partition("@")[2][:4] <= year else f"{each.partition('@')[0]}@{year}"
            for each in errata
        ]
        after = whole if year == years[-1] else editions.compiled(dated).book
        yield year, changes_between(before, after)
        before = after


def _layer(editions: Editions, selected: Sequence[str], name: str) -> Json:
    """The published edition without the layer, against the same with it."""
    layer = editions.sources.layers[name]
    described: Json = {
        "name": name,
        "title": layer.title,
        "kind": layer.kind,
        "comparison": None,
        "odds": [],
        "errors": [],
    }
    try:
        present = [each.partition("@")[0] for each in selected]
        before = [each for each, plain in zip(selected, present, strict=True) if name not in editions.with_bases(plain)]
        before += [each for each in editions.with_bases(name)[:-1] if each not in present]
        after = [*before, name]
        return described | {
            "comparison": compare(editions, before, after),
            "odds": list(_odds(editions, before, after)),
        }
    except RulewrightError as error:
        return described | {"errors": [each.text for each in error.diagnostics]}


def _odds(editions: Editions, *layers: Sequence[str]) -> Iterator[Json]:
    """For each shipped situation, the procedures that it suits and whose odds move."""
    programs = [editions.program(each) for each in layers]
    books = [Rulebook(program) for program in programs]
    old, new = (editions.sharing.checked(each).digests for each in layers)
    procedures = [
        name
        for name in books[0].questions
        if programs[0].signatures[name]["form"] == "procedure" and name in books[1].questions
        if old.reach(name) != new.reach(name) and len(old.reached([name])) <= _MOST_CALLABLES
    ]
    for name, path in editions.folder.situations().items():
        with suppress(RulewrightError):
            situation = read_situation(path)
            keys = set(map(fold, situation.data if isinstance(situation.data, dict) else ()))
            for question in procedures:
                slots = situation_slots(programs[0].signatures[question]["parameters"], programs[0].facts)
                if not keys <= {*INPUT_KEYS, *(fold(slot["name"]) for slot in slots)}:  # a failed reading is slow
                    continue
                if effect := _effect(programs, question, situation.data or {}):
                    (point,) = compare_odds(books[0], books[1], question, situation)["points"]
                    outcomes = point.get("outcomes", [])
                    if any(each["change"] != "0" for each in outcomes) if outcomes else effect == "differs":
                        yield {"question": question, "situation": name, "outcomes": outcomes}


def _effect(programs: list[Program], question: str, situation: Json) -> str | None:
    """Whether some play `differs`, or else a short one `fires` other rules."""
    try:
        read = [reader_for(each, each.signatures[question]["parameters"]).read(situation) for each in programs]
    except (BadInput, RulewrightError):
        return None
    effect = None
    for seed in range(_PLAYS):
        plays = [Evaluation(program, question, given, seed) for program, given in zip(programs, read, strict=True)]
        old, new = answers = [Answer("", [], question) for _ in plays]
        for play, answer in zip(plays, answers, strict=True):
            play.report(answer)
        is_answered = old.status == new.status == "answered"
        if is_answered and old.value != new.value:
            return "differs"
        if limits.STEPS - plays[0].run.fuel > _MOST_STEPS:
            break
        effect = "fires" if is_answered and old.fired != new.fired else effect
        if not any(play.inputs and any(map(play.inputs.used.get, ("dice", "draws"))) for play in plays):
            break
    return effect
