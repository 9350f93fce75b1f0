"""Looking up a table's cells."""

from typing import Any, NamedTuple

from ..compiler import book
from ..compiler.values.model import known
from ..compiler.values.phrases import phrase
from ..compiler.values.reader import Reader
from ..compiler.values.writer import Writer
from .signals import Fault

_MOST_REMEMBERED = 10_000


class Cell(NamedTuple):
    name: str  # such as results[6,0]
    value: Any
    source: str
    basis: str | None
    origin: int


class Table:
    def __init__(self, name: str, table: book.Table, kinds: book.Kinds) -> None:
        self.name, self.table, self.kinds = name, table, kinds
        self.axes = [table["rows"], table["columns"]][: len(table["parameters"])]
        self.found: dict[tuple[Any, ...], Cell] = {}

    def cell(self, arguments: tuple[Any, ...]) -> Cell:
        if cell := self.found.get(arguments):
            return cell
        cell = self.cell_at(*(self.position(axis, known(argument)) for axis, argument in enumerate(arguments)))
        if len(self.found) < _MOST_REMEMBERED:
            self.found[arguments] = cell
        return cell

    def cells(self) -> list[Cell]:
        return [
            self.cell_at(row, column) for row, line in enumerate(self.table["cells"]) for column in range(len(line))
        ]

    def cell_at(self, row: int, column: int = 0) -> Cell:
        cell = self.table["cells"][row][column]
        labels = ",".join(axis[index]["label"] for axis, index in zip(self.axes, (row, column), strict=False))
        value = None if cell["source"] == "unknown" else Reader(self.kinds).read(cell["value"], self.table["type"])
        return Cell(f"{self.name}[{labels}]", value, cell["source"], cell["basis"], cell["origin"])

    def position(self, axis: int, argument: int) -> int:
        for index, heading in enumerate(self.axes[axis]):
            for low, high in heading["ranges"]:
                if (low is None or low <= argument) and (high is None or argument <= high):
                    return index
        parameter = self.table["parameters"][axis]
        written = phrase(Writer(self.kinds).write(argument, parameter["type"]))
        message = f"The table `{self.name}` has no {('row', 'column')[axis]} for {parameter['name']} {written}."
        raise Fault("outside-table", message)
