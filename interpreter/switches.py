"""An edition whose guarded statements can be switched off, to see what each of them decides."""

from .generate.module import Generator
from .linking import Entries
from .program import Program


class Switchable(Program):
    def __init__(self, program: Program) -> None:
        super().__init__(program.folder, program.selection, program.compiled)
        self.off: frozenset[int] = frozenset()  # origins
        self.entries = Entries(Generator(self.book, tracing=False, switched=True).codes, [self.is_on])

    def is_on(self, origin: int) -> bool:
        return origin not in self.off
