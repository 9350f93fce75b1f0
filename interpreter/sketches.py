"""What `check` and `test` know of an example before it runs, remembered until something that it names changes."""

from typing import Any, NamedTuple

from ..compiler.digests import digest_of
from ..compiler.examples import Found
from ..compiler.logic import callees
from .editions import Editions


class Sketch(NamedTuple):
    rule: str | None
    situation: dict[str, Any]
    subjects: list[str]
    uses: list[str]  # all the callables that it names
    conflicts: list[str | None]  # the rules that it expects to conflict
    digest: str = ""


def sketch_of(editions: Editions, found: Found) -> Sketch:
    """Raises RulewrightError if the example makes no sense in its home edition."""
    compiled, memory = editions.checked(found.home), editions.memory
    digests, is_sound = compiled.digests, not compiled.errors
    own = digests.example(found.owner, found.node)
    if is_sound and (known := memory.recall(own)):
        sketch = Sketch(*known)
        if sketch.digest == digest_of(own, digests.given(sketch.situation)):
            return sketch
    example = editions.example(found)
    lines = example.expectations
    expected = [each.words[1:] for each in lines if each.form == "status" and each.words[0] == "conflict"]
    sketch = Sketch(
        found.owner.rule,
        example.situation,
        example.subjects,
        [*example.subjects, *example.chances, *callees([each.condition for each in lines])],
        [id for ids in expected for id in (found.owner.rule, *ids)],
        digest_of(own, digests.given(example.situation)),
    )
    if is_sound:
        memory.note(own, tuple(sketch))
    return sketch


def run_digest(editions: Editions, found: Found) -> str:
    """Covers all that decides whether an example passes."""
    sketch, compiled = sketch_of(editions, found), editions.checked(found.home).sound()
    gives_cells = any(key.lower() == "cells" for key in sketch.situation)  # which may be of any table
    return digest_of(
        sketch.digest, *map(compiled.digests.reach, [*sketch.uses, *(compiled.book["tables"] if gives_cells else ())])
    )
