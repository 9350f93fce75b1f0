"""`questions`: what the book can be asked, and the situations that it ships."""

from argparse import Namespace

from ...compiler.types import describe
from .opening import edition_of, open_program
from .terminal import print_json, say, say_wrapped


def run(arguments: Namespace) -> int:
    program = open_program(arguments)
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
    situations = list(program.folder.situations())
    if arguments.json:
        print_json({"questions": questions, "situations": situations} | edition_of(program))
        return 0
    for each in questions:
        parameters = ", ".join(f"{slot['name']}: {slot['type']}" for slot in each["parameters"])
        gives = "permitted or forbidden" if each["form"] == "action" else each["type"]
        say_wrapped([(each["name"], "bold"), f"({parameters}) → {gives}"], rest="    ")
        say_wrapped([(each["rule"] or "", "cyan"), f" {each['title'] or ''}".rstrip()], "  ")
    if situations:
        say()
        say_wrapped([("Situations:", "bold"), f" {', '.join(situations)}"], rest="  ")
    return 0
