"""What is wrong with a file by its JSON Schema, in the user's words."""

from collections.abc import Iterator
from typing import Any

from ..grammar.diagnostics import Diagnostic, listing, nearest
from .values.reader import Path, shown


def problems_with(data: Any, schema_name: str, diagnostic: str) -> Iterator[tuple[Path, Diagnostic]]:
    from ..grammar.schemas import violations  # jsonschema is slow to import, and a cached file does without

    for violation in violations(data, schema_name):
        path = tuple(violation.absolute_path)
        schema: Any = violation.schema
        given: Any = violation.instance
        if violation.validator == "additionalProperties":
            for key in given:
                if key not in schema["properties"]:
                    guess = nearest(key, schema["properties"])
                    yield (*path, key), Diagnostic("unknown-key", "There is no such key.", suggestion=guess)
        elif violation.validator == "required":
            absent = [key for key in schema["required"] if key not in given]
            yield path, Diagnostic(diagnostic, f"The {schema_name} must give {listing(absent, 'and')} here.")
        else:
            wanted = schema.get("description", "a map with `format` and `name`")
            yield path, Diagnostic(diagnostic, f"{shown(given)} cannot stand here: expected {wanted}.")
