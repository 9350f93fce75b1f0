"""Several editions of one rulebook, each compiled once, for the work that compares or tests them."""

from collections.abc import Callable, Sequence
from functools import cached_property

from ..compiler.compile import Compiled, compile_logic, layer_of, with_wording
from ..compiler.examples import Example, Found, compile_example
from ..compiler.folder import File, Folder
from ..compiler.selection import bases, select
from ..compiler.sharing import Shared
from ..compiler.sources import Source, Sources
from .linking import Generated
from .memory import Memory, lasting_key
from .program import Program

Layers = Sequence[str] | None


class Editions:
    def __init__(self, folder: Folder, parsed: Callable[[File], Source] | None = None, sharing: bool = False) -> None:
        """With `sharing`, the editions share all that they agree on, and have digests. That suits running examples and
        checks, but not comparing Books, whose origins then take in each other's."""
        self.folder, self.sources = folder, Sources(folder, parsed)
        self._parsed = parsed
        self._shared = Shared(lasting_key(folder, "compiled")) if sharing else None
        self.generated: Generated = {}
        self._examples: dict[Found, Example] = {}
        self._checked: dict[tuple[str, ...], Compiled] = {}
        self._compiled: dict[tuple[str, ...], Compiled] = {}
        self._programs: dict[tuple[str, ...], Program] = {}

    @cached_property
    def own(self) -> "Editions":
        """Without an owner's tables and choice of map. The book's examples are about its own."""
        bare = self.folder._replace(tables=None, chosen_map=None)
        return self if bare == self.folder else Editions(bare, self._parsed, self._shared is not None)

    @cached_property
    def sharing(self) -> "Editions":
        """The same book, for work that needs digests."""
        return self if self._shared else Editions(self.folder, self._parsed, sharing=True)

    @cached_property
    def memory(self) -> Memory:
        return Memory(self.folder)

    def save(self) -> None:
        """What this run has found out, for the next."""
        self.memory.save()
        if self._shared:
            self._shared.save()

    def selected(self, layers: Layers) -> tuple[str, ...]:
        """The layers that a user means: the defaults for None, and those from outside the book on top."""
        return tuple(each.written for each in select(self.sources, layers))

    def with_bases(self, layer: str) -> tuple[str, ...]:
        return (*reversed([name for name in bases(self.sources.layers[layer], self.sources) if name != layer]), layer)

    def checked(self, layers: Sequence[str]) -> Compiled:
        """Of exactly these layers. Its Book may lack the rules' wording."""
        key = tuple(layers)
        if key not in self._checked:
            self._checked[key] = self._twin(key) or compile_logic(self.sources, key, False, self._shared)
        return self._checked[key]

    def _twin(self, layers: tuple[str, ...]) -> Compiled | None:
        """The same edition under other dates, as when no ruling lies between them."""
        selection = select(self.sources, layers, with_extras=False)
        for other in self._checked.values() if self._shared else ():
            if [each.contents for each in other.symbols.edition.selection] == [each.contents for each in selection]:
                book = other.book.copy()
                book["layers"] = list(map(layer_of, selection))
                return other._replace(book=book)
        return None

    def compiled(self, layers: Sequence[str]) -> Compiled:
        """Of exactly these layers."""
        key = tuple(layers)
        if key not in self._compiled:
            self._compiled[key] = with_wording(self.checked(key))
        return self._compiled[key]

    def program(self, layers: Sequence[str]) -> Program:
        key = tuple(layers)
        if key not in self._programs:
            self._programs[key] = Program(self.folder, key, self.compiled(key), self.generated)
        return self._programs[key]

    def unworded(self, layers: Sequence[str]) -> Program:
        """Quicker to make, for running only: it knows no titles, no sides and no order of the rules."""
        return Program(self.folder, tuple(layers), self.checked(layers), self.generated)

    def example(self, found: Found) -> Example:
        """In its home edition. Raises RulewrightError if it makes no sense there."""
        if found not in self._examples:
            self._examples[found] = compile_example(found, self.checked(found.home).symbols)
        return self._examples[found]
