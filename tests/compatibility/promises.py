"""What this engine offers and answers, as lines of text. A line that is frozen must go on being among them."""

import inspect
import json
import os
import shlex
import shutil
from argparse import _SubParsersAction
from contextlib import redirect_stdout
from importlib import import_module
from io import StringIO
from pathlib import Path

from rulewright.app.cli import main
from rulewright.app.cli.arguments import build_parser
from rulewright.app.desk.queries import read_query
from rulewright.app.desk.server import Desk
from rulewright.app.desk.shelf import Shelf
from rulewright.compiler.folder import loaded_tables_path

HERE = Path(__file__).parent
CALLS = [line for line in (HERE / "calls.txt").read_text("utf-8").splitlines() if not line.startswith("#")]
# Their values are promised. Of any other key only the name is, since wording may improve.
ANSWERS = {"status", "value", "facts", "fired", "needs", "forbidden_by", "outcomes", "unknown", "dice", "layers"}
ANSWERS |= {"csv", "fields", "neighbours", "changes", "survivors", "loaded_cells"}
# Not looked into: they are the book's own data, or they serve only the desk's page.
OPAQUE = {"value", "facts", "before", "after", "situation", "properties", "$defs", "arguments", "view", "default"}


def python_interface(module):
    for name in (package := import_module(module)).__all__:
        yield f"{module}.{name}"
        if not inspect.isclass(item := getattr(package, name)):
            yield from signature(name, item)
            continue
        declared = [member for each in item.__mro__ for member in inspect.get_annotations(each)]
        for member in {*dir(item), *declared} - set(dir(Exception)):
            if not member.startswith("_"):
                yield f"{name}.{member}"
                if inspect.isroutine(method := getattr(item, member, None)) and callable(method):
                    yield from signature(f"{name}.{member}", method)


def signature(name, function):
    """A new parameter is a break only if it is required, or moves another."""
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    yield f"{name} requires at most {sum(each.default is each.empty for each in parameters)}"
    for position, each in enumerate(parameters, 1):
        yield f"{name} takes {each.name}" + ("" if each.default is each.empty else f"={each.default!r}")
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{name} takes {each.name} at {position}"


def commands(parser=None, name="rulewright"):
    words = 0
    for action in (parser or build_parser())._actions:
        if isinstance(action, _SubParsersAction):
            for word, command in action.choices.items():
                yield from commands(command, f"{name} {word}")
            continue
        words += not action.option_strings
        for option in action.option_strings or [f"word {words}"]:
            yield f"{name} {option}" + " VALUE" * (bool(action.option_strings) and action.nargs != 0)
            yield from (f"{name} {option} {choice}" for choice in action.choices or ())


class _Desk(Desk):
    def __init__(self, book):
        super().__init__(Shelf(os.path.abspath(book), [], None), 60)

    def run(self, job, query):
        return job(self.shelf, query)

    def routes(self):
        """With what each call of the API runs, and the keys that it takes."""
        for route in self.app(0).routes:
            is_call = route.path.startswith("/api/")
            yield route, inspect.getclosurevars(route.endpoint).nonlocals if is_call else {}


def routes():
    for route, call in _Desk(".").routes():
        yield from (f"{method} {route.path}" for method in route.methods or ["GET"])
        yield from (f"{route.path} takes {key}" for key in call.get("keys", ()))


def answer(calls):
    """In the current folder."""
    for call in calls.split("; "):
        code, documents = _run(call)
    yield f"exits with {code}"
    for number, document in enumerate(documents, 1):
        yield from (f"has {path}" for path in _paths(document, ""))
        for key in ANSWERS & document.keys() - ({"changes"} if calls.startswith("diff") else set()):
            yield f"line {number}: " * (len(documents) > 1) + f"{key} = {json.dumps(document[key], sort_keys=True)}"


def _run(call):
    if call.startswith("keep "):  # a file of loaded tables, put where its book looks for it
        book = call.split()[1].partition("-")[0]
        os.makedirs(os.path.dirname(path := loaded_tables_path(book)))
        return shutil.copy(call.split()[1], path), []
    if call.startswith("/api/"):
        path, book, body = call.split(" ", 2)
        found = next(found for route, found in _Desk(book).routes() if route.path == path)
        return 0, [json.loads(json.dumps(found["call"](read_query(body.encode(), found["keys"]))))]
    with redirect_stdout(StringIO()) as out:
        code = main([*shlex.split(call), "--json"])
    return code, [json.loads(each) for each in (out.getvalue().splitlines() if ".jsonl" in call else [out.getvalue()])]


def _paths(data, path):
    if isinstance(data, list):
        for item in data:
            yield from _paths(item, f"{path}[]")
    for key, value in data.items() if isinstance(data, dict) else ():
        yield f"{path}.{key}"
        if key not in OPAQUE:
            yield from _paths(value, path.removesuffix("[]") if key == "children" else f"{path}.{key}")
