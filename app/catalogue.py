"""What an edition can be asked, in book order."""

from typing import Any

from ..compiler.types import describe
from ..interpreter.program import Program


def questions_of(program: Program) -> list[dict[str, Any]]:
    questions = [
        {
            "name": name,
            "form": signature["form"],
            "rule": citation["rule"],
            "title": citation["title"],
            "parameters": [slot | {"type": describe(slot["type"])} for slot in signature["parameters"]],
            "type": describe(signature["type"]),
        }
        for name, signature in program.signatures.items()
        if signature["question"]
        for citation in [program.citation(signature["origin"])]
    ]
    order = program.ids(program.signatures[each["name"]]["origin"] for each in questions)
    questions.sort(key=lambda each: order.index(each["rule"]) if each["rule"] else -1)
    return questions
