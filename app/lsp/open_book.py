"""A book as it stands in the editor, and the editions in which each of its files is checked."""

from collections.abc import Callable, Iterator, Sequence

from ...compiler.compile import Compiled
from ...compiler.examples import compile_example, find_examples
from ...compiler.navigation.navigator import Navigator
from ...compiler.selection import select
from ...grammar.diagnostics import Diagnostic, RulewrightError
from ...interpreter.editions import Editions, Layers

Steps = Iterator[Sequence[Diagnostic]]  # none compiles more than one edition, so a keystroke can stop the work


class OpenBook:
    def __init__(self, editions: Editions, layers: Layers) -> None:
        self.editions, self.sources = editions, editions.sources
        self.usual = editions.selected(layers)
        self.layer_of = {file.path: name for name, layer in self.sources.layers.items() for file in layer.files}
        self._navigators: dict[tuple[tuple[str, ...], ...], Navigator] = {}

    def layers_for(self, path: str) -> tuple[str, ...]:
        """The usual edition, and for a file of a layer the whole of that layer, with what it builds on."""
        wanted = self.editions.with_bases(self.layer_of[path]) if path in self.layer_of else ()
        usual = (name if (name := each.partition("@")[0]) in wanted else each for each in self.usual)
        return tuple(dict.fromkeys([*usual, *wanted]))

    def compiled(self, path: str) -> Compiled:
        return self.editions.compiled(self.layers_for(path))

    def navigator(self, path: str, every_layer: bool = False) -> Navigator:
        others = [()] * (every_layer or path not in self.layer_of)
        selections = (self.layers_for(path), *others, *map(self.layers_for, self.layer_of if every_layer else ()))
        key = tuple(dict.fromkeys(selections))
        if key not in self._navigators:
            self._navigators[key] = Navigator(self.compiled(path), lambda: self._stackable(key[1:]))
        return self._navigators[key]

    def syntax_problems(self, path: str) -> Steps:
        yield self.sources.by_path[path].syntax.errors if path in self.sources.by_path else ()

    def edition_problems(self, path: str) -> Steps:
        yield self.compiled(path).diagnostics

    def example_problems(self, path: str) -> Steps:
        """Each in its home edition, which must be sound too."""
        if path not in self.layer_of:
            yield self.editions.compiled(()).errors
        for example in find_examples(self.sources, select(self.sources, self.layers_for(path), with_extras=False)):
            if example.node.place.file == path:
                home = self.editions.compiled(example.home)
                try:
                    compile_example(example, home.symbols)
                except RulewrightError as error:
                    yield home.errors or error.diagnostics
                else:
                    yield home.errors

    def _stackable(self, selections: Sequence[tuple[str, ...]]) -> Iterator[Compiled]:
        for layers in selections:
            try:
                yield self.editions.compiled(layers)
            except RulewrightError:  # it is reported when a file of that layer is open
                continue


Stage = Callable[[OpenBook, str], Steps]
STAGES: list[Stage] = [OpenBook.syntax_problems, OpenBook.edition_problems, OpenBook.example_problems]  # quickest first
