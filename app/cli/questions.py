"""`questions`: what the book can be asked, and the situations that it ships."""

from argparse import Namespace

from ..catalogue import questions_of
from .opening import edition_of, open_program
from .terminal import print_json, say, say_wrapped


def run(arguments: Namespace) -> int:
    program = open_program(arguments)
    questions = questions_of(program)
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
