"""Our records as the protocol's."""

from lsprotocol import types

from ...compiler.navigation.completion import Completion
from ...compiler.navigation.declarations import Description
from ...compiler.publish.markdown import escaped, fenced
from ...grammar.diagnostics import Diagnostic, Place
from .documents import Documents

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}
_KINDS = {
    "rule": types.CompletionItemKind.Reference,
    "keyword": types.CompletionItemKind.Keyword,
    "kind": types.CompletionItemKind.Struct,
    "field": types.CompletionItemKind.Field,
    "value": types.CompletionItemKind.EnumMember,
    "local": types.CompletionItemKind.Variable,
    "fact": types.CompletionItemKind.Property,
    "step": types.CompletionItemKind.Event,
}


def diagnostic(problem: Diagnostic, place: Place, documents: Documents) -> types.Diagnostic:
    related = [types.DiagnosticRelatedInformation(documents.location(each), "See also") for each in problem.related]
    return types.Diagnostic(
        range=documents.range(place),
        message=problem.text,
        severity=_SEVERITIES[problem.severity],
        code=problem.name,
        source="rulewright",
        related_information=related or None,
    )


def markdown(descriptions: list[Description]) -> types.MarkupContent:
    blocks: list[str] = []
    for heading, code, paragraphs in descriptions:
        blocks += [f"**{escaped(heading.strip())}**"] * bool(heading)
        blocks += [escaped(each.strip()) for each in paragraphs]
        blocks += [fenced(code, "rulewright")] * bool(code)
    return types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(blocks))


def completion_items(completion: Completion, cursor: Place, documents: Documents) -> list[types.CompletionItem]:
    """Each names the text that it replaces, since editors take the dot of `15.2` for the end of a word."""
    typed = documents.range(cursor._replace(column=completion.column), cursor.column - completion.column)
    return [
        types.CompletionItem(
            label=each.text,
            kind=_KINDS.get(each.form, types.CompletionItemKind.Function),
            detail=each.detail or None,
            sort_text=f"{rank:05}",
            text_edit=types.TextEdit(typed, each.text),
        )
        for rank, each in enumerate(completion.candidates)
    ]
