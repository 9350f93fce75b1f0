"""A reader written for the keys that a caller is in the habit of giving, so that its cost does not grow with the book.

It takes tidy data and gives up on anything else, and then the full Reader takes over. Its source holds no word of a
rulebook or of a situation: those are constants in its namespace.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import count
from typing import Any

from ..compiler.book import Kinds, Slot
from ..compiler.identity import by_identity
from ..compiler.types import COLLECTIONS, Type, bare, required
from ..compiler.values.model import Needs, as_bag, as_map, as_set, has_absent
from ..compiler.values.reader import Path, Reader
from ..compiler.values.spelling import own_key

UNTIDY = (LookupError, TypeError, RecursionError, Needs)
_MOST_REMEMBERED = 10_000
_MOST_ITEMS = 1_000
_DEEPEST = 8
_LARGE = 10**9


class Habit:
    """The keys that the maps at one place in a situation have had. The items of a list share the list's."""

    def __init__(self) -> None:
        self.keys: dict[str, Habit] = {}
        self.always: set[str] | None = None

    def learn(self, data: Any, names: Collection[str], depth: int = 0) -> bool:
        """Whether the data showed anything new. Only keys among `names` count, so a habit cannot grow without end."""
        if data.__class__ is list and depth < _DEEPEST:
            return sum(self.learn(item, names, depth + 1) for item in data[:_MOST_ITEMS]) > 0
        if data.__class__ is not dict or depth >= _DEEPEST:
            return False
        keys = {key for key in data if key in names}
        is_new = self.always is None or not self.always <= keys <= self.keys.keys()
        self.always = keys if self.always is None else self.always & keys
        return sum(self.keys.setdefault(key, Habit()).learn(data[key], names, depth + 1) for key in keys) > 0 or is_new


@by_identity
def field_names(kinds: Kinds) -> frozenset[str]:
    return frozenset([*map(own_key, kinds), *(field["name"] for kind in kinds.values() for field in kind["fields"])])


class _Words:
    """What each word reads as, from the first time that it is seen."""

    def __init__(self, kinds: Kinds, type: Type, path: Path | None) -> None:
        self.kinds, self.type, self.path = kinds, type, path
        self.known: dict[str, Any] = {}  # a plain dict, in which Python looks up twice as fast as in a subclass

    def learn(self, word: Any) -> Any:
        value = self.read(word)
        if word.__class__ is str and len(self.known) < _MOST_REMEMBERED:  # 1 and True are one key
            self.known[word] = value
        return value

    def read(self, data: Any) -> Any:
        reader = Reader(self.kinds)
        value = reader.read(data, self.type, self.path or ())
        if reader.problems or (self.path is None and has_absent(value)):
            raise LookupError
        return value


class Script:
    """The source of one function of `data`. Each method adds lines that leave a variable's value in place of its data.

    `path` is None inside a collection. Nothing there may be absent, since its path would need the position."""

    def __init__(self, kinds: Kinds) -> None:
        self.kinds, self.serials = kinds, count()
        self.lines, self.indent = ["def read(data):"], 1
        self.names: dict[str, Any] = {"as_set": as_set, "as_bag": as_bag, "as_map": as_map}

    def function(self) -> Callable[[Any], Any]:
        exec("\n".join(self.lines), self.names)
        read: Callable[[Any], Any] = self.names["read"]
        return read

    def line(self, text: str) -> None:
        self.lines.append(" " * self.indent + text)

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        self.line(f"{head}:")
        self.indent += 1
        yield
        self.indent -= 1

    def variable(self) -> str:
        return f"v{next(self.serials)}"

    def constant(self, value: Any) -> str:
        if value is None or value.__class__ in (int, bool):
            return repr(value)
        self.names[name := f"c{next(self.serials)}"] = value
        return name

    def value(self, name: str, type: Type, path: Path | None, habit: Habit) -> None:
        words = _Words(self.kinds, type, path)
        match type:
            case ("int",) | ("bounded", ("int",), _, _):
                low, high = (None, None) if len(type) == 1 else type[2:]
                least, most = -_LARGE if low is None else int(low), _LARGE if high is None else int(high)
                with self.block(f"if {name}.__class__ is not int or {name} < {least} or {name} > {most}"):
                    self.word(name, words)
            case ("bool",):
                with self.block(f"if {name} is not False and {name} is not True"):
                    self.word(name, words)
            case ("record", kind) | ("optional", ("record", kind)) if habit.always is not None:
                with self.block(f"if {name}.__class__ is dict"):
                    self.record(name, kind, path, habit)
                with self.block("else"):
                    self.word(name, words)
            case ("list" | "set" | "bag" as shape, item):
                self.collection(name, shape, item, habit)
            case ("map", ("enum" | "text" | "hex", *_) as key, ("enum" | "bool" | "int", *_) as item):
                with self.block(f"if {name}.__class__ is dict"):
                    self.map(name, key, item)
                self.line(f"else: {name} = {self.constant(words.read)}({name})")
            case ("enum" | "text" | "hex" | "record", *_):
                self.word(name, words)
            case _:
                with self.block(f"if {name}.__class__ is str"):
                    self.word(name, words)
                self.line(f"else: {name} = {self.constant(words.read)}({name})")

    def word(self, name: str, words: _Words) -> None:
        self.line(f"try: {name} = {self.constant(words.known)}[{name}]")
        self.line(f"except KeyError: {name} = {self.constant(words.learn)}({name})")

    def collection(self, name: str, shape: str, type: Type, habit: Habit) -> None:
        items, item = self.variable(), self.variable()
        self.line(f"if {name}.__class__ is not list or len({name}) > {_MOST_ITEMS}: raise LookupError")
        self.line(f"{items} = []")
        with self.block(f"for {item} in {name}"):
            self.value(item, type, None, habit)
            self.line(f"{items}.append({item})")
        ordered = "" if shape == "list" else f"as_{shape}({items}) if len({items}) > 1 else "
        self.line(f"{name} = {ordered}tuple({items})")

    def map(self, name: str, key_type: Type, item_type: Type) -> None:
        entries, key, item = self.variable(), self.variable(), self.variable()
        self.line(f"if len({name}) > {_MOST_ITEMS}: raise LookupError")
        self.line(f"{entries} = {{}}")
        with self.block(f"for {key}, {item} in {name}.items()"):
            self.value(key, key_type, None, Habit())
            self.value(item, item_type, None, Habit())
            self.line(f"{entries}[{key}] = {item}")
        self.line(f"if len({entries}) < len({name}): raise LookupError")  # two spellings of one key
        self.line(f"{name} = as_map({entries})")

    def record(self, name: str, kind: str, path: Path | None, habit: Habit) -> None:
        slots, own = self.kinds[kind]["fields"], own_key(kind)
        blank = Reader(self.kinds).slots({}, slots, path or ())
        read, fallbacks = list[str](), [self.constant(each) for each in blank]
        if own in habit.keys and self.kinds[kind]["spellings"] and all(each["name"] != own for each in slots):
            base = self.field(name, read, Slot(name=own, type=("record", kind)), self.constant(blank), path, habit)
            fallbacks = [f"{base}[{index}]" for index in range(len(slots))]
        values = [self.field(name, read, *each, path, habit) for each in zip(slots, fallbacks, strict=True)]
        for slot, value, default in zip(slots, values, blank, strict=True):
            if path is None and has_absent(default) and slot["name"] not in (habit.always or ()):
                self.line(f"if {value} is {self.constant(default)}: raise LookupError")
        self.refuse_other_keys(name, read)
        self.line(f"{name} = {tuple_of(values)}")

    def field(self, name: str, read: list[str], slot: Slot, fallback: str, path: Path | None, habit: Habit) -> str:
        """An expression for its value. `read` gains one for whether its key is there."""
        if (key := slot["name"]) not in habit.keys:
            return fallback
        value, word, is_sure = self.variable(), self.constant(key), key in (habit.always or ())
        read.append("1" if is_sure else self.variable())
        with nullcontext() if is_sure else self.block(f"if {word} in {name}"):
            self.line(f"{value} = {name}[{word}]" + ("" if is_sure else f"; {read[-1]} = 1"))
            self.value(value, slot["type"], None if path is None else (*path, key), habit.keys[key])
        if not is_sure:
            self.line(f"else: {value} = {fallback}; {read[-1]} = 0")
        return value

    def refuse_other_keys(self, name: str, read: list[str]) -> None:
        self.line(f"if len({name}) != {' + '.join(sorted(read, key=lambda each: each != '1')) or 0}: raise LookupError")


def tuple_of(expressions: Sequence[str]) -> str:
    return f"({''.join(f'{each}, ' for each in expressions)})"


def is_small(type: Type, kinds: Kinds) -> bool:
    """Whether its values are quick to hash and cheap to keep."""
    shape, *parts = required(bare(type))
    return bool(kinds[parts[0]]["spellings"]) if shape == "record" else shape not in (*COLLECTIONS, "map", "board")
