"""`schema`: the JSON Schema of a question's situation."""

from argparse import Namespace

from ...compiler.values.schema import situation_schema
from ...interpreter.rulebook import question_name
from .opening import open_program
from .terminal import print_json


def run(arguments: Namespace) -> int:
    program = open_program(arguments)
    question = question_name(program, arguments.question)
    print_json(situation_schema(question, program.signatures[question]["parameters"], program.facts, program.kinds))
    return 0
