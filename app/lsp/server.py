"""The requests that the server answers, and when it checks the open files."""

import asyncio
import gc
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from itertools import chain
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from ...compiler import cache
from ...compiler.navigation.completion import complete
from ...compiler.navigation.mentions import Mention
from ...compiler.navigation.navigator import Navigator
from ...grammar.diagnostics import Place, RulewrightError
from ...grammar.files import decode
from ...grammar.formatter import format_rules
from . import messages
from .documents import Documents, path_of
from .open_book import STAGES, Stage
from .workspace import Workspace, is_rules

_T = TypeVar("_T")
_Cursor = types.HoverParams | types.DefinitionParams | types.ReferenceParams
_PAUSE = 0.2  # seconds without a keystroke before a check starts


class Server(LanguageServer):
    def __init__(self, books: Workspace) -> None:
        # Whole texts, because pygls counts lines by `splitlines`, which breaks where editors do not.
        super().__init__("rulewright", version("rulewright"), types.TextDocumentSyncKind.Full)
        self.books = books
        self.compiler = ThreadPoolExecutor(1)  # compiling never holds up completion or formatting
        self.checking: asyncio.Task[None] | None = None
        self.found: dict[Stage, list[tuple[str, types.Diagnostic]]] = {}
        self.flagged: set[str] = set()  # the URIs that show problems

    async def work(self, job: Callable[[], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self.compiler, job)

    async def check(self) -> None:
        """What a stage found stays on show until it has run again. Only the last word carries a version."""
        await asyncio.sleep(_PAUSE)
        documents = Documents(self.workspace)
        seen: set[tuple[Place, str]] = set()
        for stage in STAGES:
            found, steps = [], self.books.problems(stage, documents.buffers)
            while (step := await self.work(partial(next, steps, None))) is not None:
                for each in step:
                    if each.place and (each.place, each.message) not in seen:
                        seen.add((each.place, each.message))
                        found.append((documents.uri(each.place.file), messages.diagnostic(each, each.place, documents)))
            differs, self.found[stage] = found != self.found.get(stage, []), found
            if differs or stage is STAGES[-1]:
                self.publish(documents, documents.versions if stage is STAGES[-1] else {})

    def publish(self, documents: Documents, versions: dict[str, int | None]) -> None:
        by_uri: dict[str, list[types.Diagnostic]] = defaultdict(list)
        for uri, problem in chain(*self.found.values()):
            by_uri[uri].append(problem)
        cleared, self.flagged = self.flagged - set(by_uri), set(by_uri)
        for uri in dict.fromkeys([*cleared, *by_uri, *map(documents.uri, filter(is_rules, documents.buffers))]):
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, by_uri[uri], versions.get(path_of(uri)))
            )

    async def under_cursor(
        self, params: _Cursor, answer: Callable[[Navigator, list[Mention], Documents], _T], every_layer: bool = False
    ) -> _T | None:
        documents, path = Documents(self.workspace), path_of(params.text_document.uri)

        def job() -> _T | None:
            try:
                navigator = self.books.book(path, documents.buffers).navigator(path, every_layer)
            except RulewrightError:  # the diagnostics say why
                return None
            mentions = navigator.at(documents.place(path, params.position))
            return answer(navigator, mentions, documents) if mentions else None

        return await self.work(job) if path in documents.buffers and is_rules(path) else None


def changed(ls: Server, _params: object) -> None:
    if ls.checking:
        ls.checking.cancel()
    ls.checking = asyncio.create_task(ls.check())


async def hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    def answer(navigator: Navigator, mentions: list[Mention], documents: Documents) -> types.Hover | None:
        descriptions = list(filter(None, map(navigator.describe, mentions)))
        word = documents.range(mentions[0].place, mentions[0].length)
        return types.Hover(messages.markdown(descriptions), word) if descriptions else None

    return await ls.under_cursor(params, answer)


async def definition(ls: Server, params: types.DefinitionParams) -> list[types.Location] | None:
    def answer(navigator: Navigator, mentions: list[Mention], documents: Documents) -> list[types.Location]:
        found = filter(None, (navigator.definition(each.symbol) for each in mentions))
        return [documents.location(each.place, each.length) for each in found]

    return await ls.under_cursor(params, answer)


async def references(ls: Server, params: types.ReferenceParams) -> list[types.Location] | None:
    def answer(navigator: Navigator, mentions: list[Mention], documents: Documents) -> list[types.Location]:
        found = (each for mention in mentions for each in navigator.references(mention.symbol))
        wanted = (each for each in found if params.context.include_declaration or not each.declares)
        return [documents.location(each.place, each.length) for each in wanted]

    return await ls.under_cursor(params, answer, every_layer=True)


async def completion(ls: Server, params: types.CompletionParams) -> list[types.CompletionItem]:
    """From the names as they were last checked, so that typing never waits for the compiler."""
    documents, path = Documents(ls.workspace), path_of(params.text_document.uri)
    if path not in documents.buffers or not is_rules(path):
        return []
    try:
        lines = _text(documents, path).split("\n")
        symbols = ls.books.symbols.get(path) or await ls.work(
            lambda: ls.books.book(path, documents.buffers).compiled(path).symbols
        )
    except RulewrightError:
        return []
    cursor = documents.place(path, params.position)
    return messages.completion_items(complete(lines, cursor, symbols), cursor, documents)


def formatting(ls: Server, params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    documents, path = Documents(ls.workspace), path_of(params.text_document.uri)
    if path not in documents.buffers or not is_rules(path):
        return None
    try:
        formatted = format_rules(_text(documents, path), path, cache.parser_tables())
    except RulewrightError as error:
        ls.window_show_message(types.ShowMessageParams(types.MessageType.Warning, f"Not formatted. {error}"))
        return None
    if "\r\n" in documents.buffers[path]:
        formatted = formatted.replace("\n", "\r\n")
    return [types.TextEdit(documents.whole(path), formatted)] * (formatted != documents.buffers[path])


def _text(documents: Documents, path: str) -> str:
    return decode(documents.buffers[path].encode("utf-8", "replace"), path)


def serve(books: Workspace) -> None:
    gc.set_threshold(100_000)  # by default, compiling spends much of its time searching the syntax trees for garbage
    server = Server(books)
    for event in (
        types.TEXT_DOCUMENT_DID_OPEN,
        types.TEXT_DOCUMENT_DID_CHANGE,
        types.TEXT_DOCUMENT_DID_SAVE,
        types.TEXT_DOCUMENT_DID_CLOSE,
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
    ):
        server.feature(event)(changed)
    server.feature(types.TEXT_DOCUMENT_HOVER)(hover)
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(definition)
    server.feature(types.TEXT_DOCUMENT_REFERENCES)(references)
    server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=["."]))(completion)
    server.feature(types.TEXT_DOCUMENT_FORMATTING)(formatting)
    server.start_io()
