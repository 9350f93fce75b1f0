"""A game in the terminal's words, as data for the page to lay out."""

from ...compiler.values.phrases import phrase
from ...interpreter import Answer
from ...interpreter.games import Game, Ruling
from .. import game_wording as words
from ..trace_tree import TraceTree
from ..wording import reason_lines
from .board.games import game_board
from .queries import Json
from .views import parts_view, prompt_view, value_lines


def game_view(game: Game, side: str | None, count: int) -> Json:
    view, rulings = game.view(side, facts=False), game.log(count + 1, side)
    prompt, value, places = view["prompt"], view.get("value"), game.places
    ending = "The game is over" + ("; its result is hidden from this side" if view.get("withheld") else "")
    parts = value if isinstance(value, dict) else {} if value is None else {"result": value}
    return {
        "verdict": words.prompt_text(prompt).rstrip(".") if prompt else ending if view["status"] == "over" else "",
        "parts": parts_view(parts),
        "where": [each for each in view["where"] if each["kind"] == "step" or each is view["where"][-1]],
        "told": [words.with_names(each, places) for each in words.last_told(rulings)] if prompt else [],
        "prompt": _controls(game, prompt) if prompt and not prompt.get("waiting") else None,
        "log": [entry_view(each, None) for each in reversed(rulings[-count:])],
        "has_earlier": len(rulings) > count,
        "facts": [
            [name, [words.with_names(line, places) for line in _fact_lines(item)]]
            for name, item in sorted(game.facts(side, notable=True).items(), key=_reading_order)
        ],
        "sides": game.sides,
        "board": game_board(game, side, prompt),
    }


def _controls(game: Game, prompt: Json) -> Json:
    if prompt["kind"] == "give":
        lack = "The book lacks this table cell. " if prompt["name"].startswith("cell:") else ""
        return {"text": f"{lack}It is {prompt['spelling'][0]}."}
    answer = Answer("", [], "")
    answer.request, answer.request_type = prompt, game.request_type
    return prompt_view(answer, game.program) | {"text": ""}


def _reading_order(fact: tuple[str, object]) -> tuple[bool, str]:
    """Single values, such as the turn, come before the long lists."""
    return isinstance(fact[1], dict | list), fact[0]


def _fact_lines(data: object) -> list[str]:
    """A zero is worth showing here."""
    if type(data) is dict:
        return [f"{key}: {phrase(item)}" for key, item in data.items()]
    return value_lines(data)


def entry_view(ruling: Ruling, detail: str | None) -> Json:
    view = {
        "number": ruling.number,
        "text": words.with_names(words.entry_text(ruling.entry), ruling.places),
        "is_referees": ruling.entry["kind"] in ("give", "override"),
        "refusal": words.refusal_text(ruling),
        "reasons": reason_lines(ruling),
        "errors": ruling.errors,
        "revealed": [words.with_names(words.revelation_text(each), ruling.places) for each in ruling.revealed],
        "changes": [
            {"text": words.with_names(words.change_text(each), ruling.places), "rules": each["rules"]}
            for each in ruling.changes
        ],
        "warnings": words.entry_warnings(ruling),
    }
    return view | (
        {"trace": TraceTree().nested(words.entry_trace(ruling, detail)), "fired": ruling.fired} if detail else {}
    )


def replay_view(report: Json, places: words.Places) -> Json:
    view: Json = {
        "verdict": words.with_names(words.replay_text(report), places),
        "editions": words.edition_labels(report),
    }
    if difference := report["difference"]:
        view["ends"] = [
            [words.with_names(line, places) for line in words.difference_lines(difference, end)]
            for end in ("before", "after")
        ]
        view["causes"] = words.causes_text(difference)
    return report | {"view": view}
