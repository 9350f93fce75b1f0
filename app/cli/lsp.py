"""`lsp`: the language server, on standard input and output."""

from argparse import Namespace
from importlib.util import find_spec

from ...compiler.folder import read_folder
from ...grammar.diagnostics import Diagnostic, RulewrightError
from .opening import layers_of


def run(arguments: Namespace) -> int:
    if not find_spec("pygls"):
        message = "The language server needs the `lsp` extra. Install it with: pip install 'rulewright[lsp]'"
        raise RulewrightError(Diagnostic("missing-extra", message))
    from ..lsp.server import serve
    from ..lsp.workspace import Workspace

    serve(Workspace(read_folder(arguments.book, arguments.extra), layers_of(arguments)))
    return 0
