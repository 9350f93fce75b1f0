"""The ids that a book already has, for whoever adds to it."""

from ..grammar import nodes as n
from .checks.references import Catalogue
from .layers import link
from .report import Report
from .selection import bases, select
from .sources import Sources


class KnownRules:
    """Those that a ruling in `layer` may name. The book need not be free of errors."""

    def __init__(self, sources: Sources, layer: str) -> None:
        self.sources, report = sources, Report(sources)
        layers = [*bases(sources.layers[layer], sources), layer] if layer in sources.layers else []
        self.edition = edition = link(sources, select(sources, layers, with_extras=False), report)
        self.catalogue = Catalogue(edition, report)
        listed = [id for section in sources.manifest.sections for id in section["rules"]]
        self.order = list(dict.fromkeys([*listed, *(id for id, piece in edition.pieces.items() if not piece.parent)]))
        nodes = (node for file in sources.by_path.values() for node in file.syntax.nodes)
        self.encoded = {node.id.text for node in nodes if isinstance(node, n.Rule | n.Ruling)}  # in any layer
        self.taken = self.encoded | edition.listed | set(sources.manifest.aliases)

    def knows(self, id: str) -> bool:
        return self.catalogue.knows(self.edition.resolve(id))
