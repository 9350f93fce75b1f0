"""The YAML that an example gives."""

from . import nodes as n


def as_yaml(line: n.Data) -> str:
    """What follows the keyword on its own line is a list or a map without its brackets."""
    text, column = line.text, line.start.column - 1
    if line.start.line != line.place.line:
        return text
    first = text[column:].split(",")[0].split("\n")[0]
    is_named = first.partition(":")[0].strip().isidentifier() and ":" in first
    if line.keyword == "given" and not is_named:
        return text
    opener, closer = "{}" if is_named else "[]"
    return f"{text[: column - 1]}{opener}{text[column:]}\n {closer}"
