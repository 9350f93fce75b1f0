"""Written values as short lines of text."""

import re
from itertools import groupby
from typing import Any

from .writer import Spelt, word


def phrase(data: Any, nested: bool = False) -> str:
    """Written data as a short line for people. Empty and zero fields are left out, and equal items are counted."""
    if isinstance(data, Spelt):
        (_, spelling), *rest = data.items()
        return f"{spelling} ({', '.join(_field(key, item) for key, item in rest)})"
    if isinstance(data, dict):
        fields = [_field(key, item) for key, item in data.items() if not _is_empty(item)]
        text = ", ".join(fields) or "nothing"
        return f"({text})" if nested and fields else text
    if isinstance(data, list):
        runs: list[list[Any]] = []
        for item in data:
            if runs and runs[-1][1] == item and not isinstance(item, int):
                runs[-1][0] += 1
            else:
                runs.append([1, item])
        text = ", ".join(f"{count} × " * (count > 1) + phrase(item, nested=True) for count, item in runs) or "nothing"
        return f"[{text}]" if nested and len(runs) > 1 else text
    return "none" if data is None else word(data)


def _field(key: str, item: Any) -> str:
    return key.replace("_", " ") + ("" if item is True else f": {phrase(item, nested=True)}")


def _is_empty(data: Any) -> bool:
    return all(map(_is_empty, data.values())) if isinstance(data, dict) else not data


def flow_text(data: Any) -> str:
    """One line of YAML that a situation may hold. Values are read by declared type, so few need quotes."""
    if isinstance(data, dict):
        return "{" + ", ".join(f"{flow_text(key)}: {flow_text(item)}" for key, item in data.items()) + "}"
    if isinstance(data, list):
        return f"[{', '.join(map(flow_text, data))}]"
    is_plain = isinstance(data, str) and re.fullmatch(r"-?\w([\w ./+×-]*\w)?", data) and data.lower() != "null"
    if is_plain:
        return str(data)
    import json

    return json.dumps(data, ensure_ascii=False)


def typed_text(data: Any, nested: bool = False) -> str:
    """As one would type it at a prompt: like items are counted, and an outer list has no brackets."""
    if isinstance(data, dict):
        return "{" + ", ".join(f"{flow_text(key)}: {typed_text(item, True)}" for key, item in data.items()) + "}"
    if not isinstance(data, list):
        return flow_text(data)
    texts = []
    for item, run in groupby(data):
        times, text = len(list(run)), typed_text(item, True)
        texts += [f"{times} x {text}"] if times > 1 and text == item else [text] * times
    return f"[{', '.join(texts)}]" if nested or not texts or texts[0].startswith("[") else ", ".join(texts)


def summary_text(summary: dict[str, Any], form: str) -> str:
    """An answer's summary in a few words."""
    match summary:
        case {"status": "answered"} if form == "action":
            return "permitted"
        case {"status": "answered", "value": value, "facts": facts}:
            return "; ".join([phrase(value), *(f"{name} is now {phrase(item)}" for name, item in facts.items())])
        case {"forbidden_by": ids}:
            return f"forbidden by {', '.join(ids)}"
        case {"between": ids}:
            return f"a conflict between {' and '.join(ids)}"
        case {"needs": needs}:
            return f"needs {', '.join(needs)}"
    return " ".join(error["message"] for error in summary["errors"])
