"""The LALR tables of rules.lark, as plain data. Lark makes them once, and is not imported again."""

import marshal
import os
from functools import cache
from typing import Any, NamedTuple

from .sealed import read_sealed, write_sealed

END = "$END"
_ALWAYS_READ = {"_NL", "NAME"}  # the layout drops a line break that the parser could not take

# What a rule keeps of its parts: an index, or None for an optional part that is absent, and whether it is spliced in.
Picks = tuple[tuple[int | None, bool], ...]
# Its symbol, how many parts it has, its tree's name or None if it is spliced, and whether a lone child stands for it.
# One with no picks only renames its one part.
Rule = tuple[str, int, str | None, bool, Picks | None]


class Tables(NamedTuple):
    start: int
    end: int
    actions: dict[int, dict[str, int | Rule]]  # by state and symbol: the next state, or the rule to reduce by
    patterns: dict[int, str]  # by state: a group for each terminal that is read there, and an empty one for no terminal
    literals: dict[str, str]  # the text of each keyword and sign, by terminal
    keywords: dict[str, str]  # the terminal of each, by its text


@cache
def tables_at(path: str | None) -> Tables:
    """`path` is a file in which to keep them."""
    if path and (content := read_sealed(path)):
        return Tables(*marshal.loads(content))
    tables = _made()
    if path:
        write_sealed(path, marshal.dumps(tuple(tables)))
    return tables


def _made() -> Tables:
    from lark import Lark

    with open(os.path.join(os.path.dirname(__file__), "rules.lark"), encoding="utf-8") as grammar:
        lark = Lark(grammar.read(), parser="lalr", lexer="basic")
    made: Any = lark.parse_interactive("").parser_state.parse_conf
    rules = {rule: _rule(rule) for rule in lark.rules}
    actions = {
        state: {str(symbol): rules.get(target, target) for symbol, (_, target) in row.items()}
        for state, row in made.states.items()
    }
    literals = {str(each.name): each.pattern.value for each in lark.terminals if each.pattern.type == "str"}
    keywords = {text: name for name, text in literals.items() if text.isidentifier()}
    ranked = sorted(lark.terminals, key=lambda each: (-each.priority, -each.pattern.max_width, each.name))
    regexes = {each.name: each.pattern.to_regexp() for each in ranked if each.name not in keywords.values()}
    ignored = "|".join(regexes[name] for name in lark.ignore_tokens)
    patterns, distinct = {}, dict[str, str]()
    for state, row in actions.items():
        groups = [f"(?P<{name}>{regex})|" for name, regex in regexes.items() if name in row or name in _ALWAYS_READ]
        pattern = f"(?:{ignored})*(?:{''.join(groups)}())"
        patterns[state] = distinct.setdefault(pattern, pattern)
    return Tables(made.start_state, made.end_state, actions, patterns, literals, keywords)


def _rule(rule: Any) -> Rule:
    picks: list[tuple[int | None, bool]] = []
    parts = iter(enumerate(rule.expansion))
    for is_absent in rule.options.empty_indices or [False] * len(rule.expansion):
        if is_absent:
            picks.append((None, False))
            continue
        index, part = next(parts)
        if not (part.is_term and part.filter_out):
            picks.append((index, not part.is_term and part.name.startswith("_")))
    symbol, size, collapses = str(rule.origin.name), len(rule.expansion), rule.options.expand1 and not rule.alias
    name = None if symbol.startswith("_") else str(rule.alias or symbol)
    renames = size == 1 and (picks == [(0, True)] if name is None else collapses and picks == [(0, False)])
    return symbol, size, name, collapses, None if renames else tuple(picks)
