"""A book's text in Markdown, where it must stay text: no markup, link, mention or list."""

import re

_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~#!$@]|(?<=:)/|(?<=www)\.|^[-+=](?![\d.]+%?$)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _SPECIAL.sub(r"\\\g<0>", text.replace("\n", " ")))


def fenced(code: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"
