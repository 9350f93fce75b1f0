"""What a rule or a ruling says about itself must be true."""

from ...grammar import nodes as n
from ...grammar.diagnostics import listing, nearest
from ..pieces import LOGIC
from ..symbols import Symbols

PROSE_REASONS = ("heading", "components", "commentary", "pointer", "etiquette", "other_game")


def check_claims(symbols: Symbols) -> None:
    edition, report = symbols.edition, symbols.report
    for report.owner, node in edition.statements(n.Prose, n.Restates):
        if not (piece := edition.pieces.get(report.owner.rule or "")) or piece.owner != report.owner:
            continue
        if isinstance(node, n.Prose) and node.reason.text not in PROSE_REASONS:
            message = f"`{node.reason.text}` is no reason for `prose`: use {listing(PROSE_REASONS)}."
            report.add("unknown-word", message, node.reason.place, suggestion=nearest(node.reason.text, PROSE_REASONS))
        elif isinstance(node, n.Prose) and any(isinstance(each, LOGIC) for each in piece.body):
            report.add("false-claim", "A rule that runs is not `prose`.", node.place)
        elif isinstance(node, n.Restates) and piece.id in [edition.resolve(word.text) for word in node.rules]:
            report.add("false-claim", "A rule cannot restate itself.", node.place)
    for id in edition.pieces.keys() - edition.listed if edition.sources.manifest.sections else ():
        piece = edition.pieces[id]
        if piece.form == "rule" and not piece.unnumbered and not piece.owner.layer:
            report.owner = piece.owner
            message = f"The manifest does not list {id}. Add it there, or mark the rule `unnumbered`."
            report.add("unlisted-rule", message, piece.place, severity="warning")
    for ruling in edition.rulings.values():
        report.owner = ruling.piece.owner
        changes = [
            node
            for node in ruling.node.body
            if isinstance(node, n.Modifier | n.Patch | n.Move | n.Fill | n.Replace | n.Repeal)
        ]
        if changes and ruling.node.effect.text == "confirms":
            message = "A ruling that `confirms` changes nothing. Say `changes` or `fills`."
            report.add("false-claim", message, changes[0].place, severity="warning")
