"""The manual steps that play has reached, for a referee to read out."""

from typing import Any, NamedTuple

from .wording import flattened

Json = dict[str, Any]

_INPUTS = ("roll", "draw", "choice")


class Task(NamedTuple):
    rule: str | None
    text: str
    inputs: int  # how many rolls, draws, choices and given cells came before it


def tasks_in(trace: list[Json]) -> tuple[list[Task], int]:
    """In the order of play, with the count of all inputs. A step in a loop comes once each time round."""
    tasks, inputs, cells = [], 0, set()
    for node in flattened(trace):
        if node["kind"] in _INPUTS or (node.get("source") == "given" and node["cell"] not in cells):
            inputs += 1
            cells.add(node.get("cell"))
        elif node.get("manual"):
            tasks.append(Task(node["rule"], node.get("text") or node["name"].replace("_", " ").capitalize(), inputs))
    return tasks, inputs


def without_tasks(trace: list[Json]) -> list[Json]:
    """For a trace that is told beside its tasks."""
    return [
        node | {"manual": False, "children": without_tasks(node["children"])}
        for node in trace
        if node["children"] or not node.get("manual")
    ]
