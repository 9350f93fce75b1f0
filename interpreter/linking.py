"""Generated functions, loaded as they are wanted. One question reaches little of a large book."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from types import CodeType
from typing import Any

from .library import namespace

Function = Callable[..., Any]
Codes = Mapping[str, CodeType]  # by the name of the term, action, table or procedure that each defines
Generated = dict[Hashable, Any]  # what the generators of several editions have made, for each other

_LIBRARY = namespace()


class Entries(dict[str, Function]):
    """The function of each callable. `codes` gives the code of one, and of all that it can reach."""

    def __init__(self, codes: Callable[[str], Codes], extras: Iterable[Function] = ()) -> None:
        self.codes, self.names = codes, _LIBRARY | {each.__name__: each for each in extras}

    def __missing__(self, wanted: str) -> Function:
        for name, code in self.codes(wanted).items():
            if name not in self:
                exec(code, self.names)
                self[name] = self.names["entry"]
        return self[wanted]

    def link(self, code: CodeType, callees: Iterable[str]) -> Any:
        """The `entry` of code that stands outside the Book."""
        names = _LIBRARY | {self[name].__name__: self[name] for name in callees}
        exec(code, names)
        return names["entry"]
