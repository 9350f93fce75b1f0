"""What the Book records of each rule and ruling: its words, its logic as written, its links and its state."""

from collections.abc import Iterator

from ..grammar import nodes as n
from ..grammar.layout import indent_of, passage
from . import book
from .checks.references import ids_cited, misprints
from .edition import Owner, Piece, RulingPiece
from .symbols import Symbols

LOGIC = (n.Callable, n.Modifier, n.Patch, n.Move, n.Fill)
_DECLARATIONS = (n.Kind, n.Fact, n.Period, n.Map, n.Extend)
_STATES = ("executable", "manual", "restates", "missing", "prose")  # a rule takes the first that any piece has


class Describer:
    def __init__(self, symbols: Symbols) -> None:
        self.symbols, self.edition, self.report = symbols, symbols.edition, symbols.report
        self.children: dict[str | None, list[Piece]] = {}
        self.uses: dict[str | None, list[str]] = {}
        for piece in self.edition.pieces.values():
            self.children.setdefault(piece.parent, []).append(piece)
        for _, callee, owner in symbols.calls:
            self.uses.setdefault(owner.rule, []).append(callee)

    def sections(self) -> list[book.Section]:
        """The manifest's, with each rule that it does not list after the encoded rule before it."""
        sections = {
            each["id"]: book.Section(id=each["id"], title=each["title"], rules=list(each["rules"]))
            for each in self.edition.sources.manifest.sections
        }
        layers = {selected.layer.name: selected.layer.title for selected in self.edition.selection}
        placed, previous = {id for each in sections.values() for id in each["rules"]}, ""
        for piece in self.children.get(None, []):
            if piece.id not in placed:
                id = piece.section or piece.owner.layer or "rules"
                title = self.edition.sections.get(id) or layers.get(id) or "Rules"
                rules = sections.setdefault(id, book.Section(id=id, title=title, rules=[]))["rules"]
                rules.insert(rules.index(previous) + 1 if previous in rules else len(rules), piece.id)
            previous = piece.id
        return list(sections.values())

    def pieces(self, sections: list[book.Section]) -> dict[str, book.Piece]:
        found: dict[str, book.Piece] = {}

        def add(piece: Piece, section: str) -> None:
            found[piece.id] = self.piece(piece, section)
            for child in self.children.get(piece.id, []):
                add(child, section)

        for section in sections:
            for id in section["rules"]:
                if id in self.edition.pieces:
                    add(self.edition.pieces[id], section["id"])
        return found

    def piece(self, piece: Piece, section: str | None) -> book.Piece:
        self.report.owner = piece.owner
        resolve = self.edition.resolve
        return book.Piece(
            id=piece.id,
            form=piece.form,
            title=piece.title,
            parent=piece.parent,
            section=section,
            origin=self.report.origin(piece.place),
            state=self.state(piece),
            says=notes(piece, "says"),
            assumes=notes(piece, "assumes"),
            missing=notes(piece, "missing"),
            restates=[resolve(word.text) for node in piece.body if isinstance(node, n.Restates) for word in node.rules],
            prose=next((node.reason.text for node in piece.body if isinstance(node, n.Prose)), None),
            unnumbered=piece.unnumbered,
            logic=[
                self.passage(piece.owner, node) for node in piece.body if isinstance(node, (*LOGIC, *_DECLARATIONS))
            ],
            examples=[self.passage(piece.owner, node) for node in piece.body if isinstance(node, n.Example)],
            discrepancies=list(discrepancies(piece, self.symbols)),
            cites=[id for id in dict.fromkeys(ids_cited(piece, self.edition)) if id != piece.id],
            uses=self.declarers(self.uses.get(piece.id, []), piece),
            affects=self.declarers([word.text for node in piece.body for word in targets(node)], piece),
        )

    def ruling(self, ruling: RulingPiece) -> book.Ruling:
        node = ruling.node
        described = self.piece(ruling.piece, None)
        amends = any(isinstance(each, n.Rule | n.Replace | n.Repeal) for each in node.body)
        if amends or (described["examples"] and not described["missing"]):
            described["state"] = "executable"
        elif (
            described["state"] == "missing"
            and node.effect.text == "confirms"
            and described["says"]
            and not described["missing"]
        ):
            described["state"] = "restates"
        return book.Ruling(
            **described,
            asks=notes(ruling.piece, "asks"),
            on=[self.edition.resolve(word.text) for word in node.on],
            date=ruling.date,
            effect=node.effect.text,
            supersedes=[word.text for word in node.supersedes],
            superseded_by=ruling.superseded_by,
        )

    def declarers(self, names: list[str], piece: Piece) -> list[str]:
        owners = [self.symbols.signatures[name].owner.rule for name in names if name in self.symbols.signatures]
        return [rule for rule in dict.fromkeys(owners) if rule and rule != piece.id]

    def state(self, piece: Piece) -> str:
        states = {self.state(child) for child in self.children.get(piece.id, [])}
        for node in piece.body:
            if isinstance(node, n.Procedure | n.Patch) and node.body and _is_manual(node.body):
                states.add("manual")
            elif isinstance(node, LOGIC):
                states.add("executable")
            elif isinstance(node, n.Restates | n.Prose):
                states.add("restates" if isinstance(node, n.Restates) else "prose")
            elif isinstance(node, n.Note) and node.keyword == "missing":
                states.add("missing")
        return next((state for state in _STATES if state in states), "missing")

    def passage(self, owner: Owner, node: n.Node) -> book.Passage:
        self.report.owner = owner
        source = self.edition.sources.by_path[node.place.file]
        text = source.once(node, lambda: _dedented(source.lines, node.place.line - 1))
        return book.Passage(keyword=type(node).__name__.lower(), text=text, origin=self.report.origin(node.place))


def discrepancies(piece: Piece, symbols: Symbols) -> Iterator[book.Discrepancy]:
    """The computed value is the one that the example expects, so its passing vouches for it."""
    for example, line, misprint in misprints(piece):
        expected = symbols.report.wording(line.place).removeprefix("expect").partition(" but printed ")[0]
        subject, _, computed = expected.rpartition("==")
        yield book.Discrepancy(
            example=example.title,
            subject=(subject or computed).strip(),
            printed=misprint.printed,
            computed=computed.strip() if subject else "true",
            rule=symbols.edition.resolve(misprint.rule.text),
            reason=misprint.reason,
            origin=symbols.report.origin(line.place),
        )


def targets(node: n.Node) -> list[n.Word]:
    """The names of what a statement modifies."""
    match node:
        case n.Modifier(target=word) | n.Fill(table=word) | n.Move(point=n.Point(procedure=word)):
            return [word]
        case n.Patch():
            return [point.procedure for point in node.points]
    return []


def _dedented(lines: list[str], start: int) -> str:
    margin = indent_of(lines[start])
    return "\n".join(lines[index][min(margin, indent_of(lines[index])) :].rstrip() for index in passage(lines, start))


def notes(piece: Piece, keyword: str) -> list[str]:
    return [node.text for node in piece.body if isinstance(node, n.Note) and node.keyword == keyword]


def _is_manual(body: n.Steps) -> bool:
    return all(isinstance(node, n.Step) and (node.manual or bool(node.body)) and _is_manual(node.body) for node in body)
