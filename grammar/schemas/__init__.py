"""The JSON Schemas of the stored and published formats: manifest, book, answer, game and loaded-tables."""

import json
import os
from collections.abc import Iterator
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError


@cache
def schema(name: str) -> dict[str, Any]:
    with open(os.path.join(os.path.dirname(__file__), f"{name}.json"), encoding="utf-8") as file:
        return dict(json.load(file))


def violations(data: Any, name: str) -> Iterator[ValidationError]:
    return Draft202012Validator(schema(name)).iter_errors(data)
