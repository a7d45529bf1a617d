"""The editor's open buffers, kept in step by its notifications."""

from dataclasses import dataclass
from typing import Any

from pygls.exceptions import JsonRpcInvalidParams

from wordahead.engine import Engine
from wordahead.errors import WordaheadError
from wordahead.learned.document import Document
from wordahead.lsp.positions import Positions
from wordahead.lsp.uris import name_of, origin_of
from wordahead.text.buffer import Buffer
from wordahead.text.difference import difference
from wordahead.text.formats import format_for, source_language

MAX_DOCUMENT_CHARACTERS = 32_000_000
MAX_SOURCE_CHARACTERS = 4_000_000


@dataclass
class OpenDocument:
    language_id: str
    buffer: Buffer
    positions: Positions
    # None for source code while `comments` is off. Its text is kept for when that is turned on.
    document: Document | None


class Documents:
    """Holds nothing of a buffer that can have no prose, and never reads one from disk."""

    def __init__(self, engine: Engine) -> None:
        self.encoding = "utf-16"
        self._engine = engine
        self._open: dict[str, OpenDocument] = {}

    def get(self, uri: str) -> OpenDocument | None:
        return self._open.get(uri)

    def did_open(self, params: Any) -> None:
        match params:
            case {"textDocument": {"uri": str(uri), "text": str(text)} as item}:
                self.drop(uri)
                self._add(uri, str(item.get("languageId") or ""), text)
            case _:
                raise JsonRpcInvalidParams

    def did_change(self, params: Any) -> None:
        match params:
            case {"textDocument": {"uri": str(uri)}, "contentChanges": list(changes)}:
                if opened := self._open.get(uri):
                    for change in changes:
                        self._apply(uri, opened, change)
            case _:
                raise JsonRpcInvalidParams

    def did_close(self, params: Any) -> None:
        match params:
            case {"textDocument": {"uri": str(uri)}}:
                self.drop(uri)
            case _:
                raise JsonRpcInvalidParams

    def drop(self, uri: str) -> None:
        if (opened := self._open.pop(uri, None)) and opened.document:
            self._engine.close(opened.document)

    def follow_settings(self) -> None:
        """Opens source files again if `comments` has been turned on or off."""
        for uri, opened in list(self._open.items()):
            if self._is_served(opened.language_id) != bool(opened.document):
                self.drop(uri)
                self._add(uri, opened.language_id, opened.buffer.slice(0, len(opened.buffer)))

    def _is_served(self, language_id: str) -> bool:
        return self._engine.settings.comments or not source_language(language_id)

    def _add(self, uri: str, language_id: str, text: str) -> None:
        positions = Positions(self.encoding)
        if not self._is_served(language_id):
            if self._fits(uri, language_id, len(text)):
                self._open[uri] = OpenDocument(language_id, Buffer(text), positions, None)
            return
        text_format = format_for(language_id, name_of(uri))
        if text_format and self._fits(uri, language_id, len(text)):
            document = self._engine.open(text, text_format, origin_of(uri))
            self._open[uri] = OpenDocument(language_id, document.buffer, positions, document)

    def _apply(self, uri: str, opened: OpenDocument, change: Any) -> None:
        buffer = opened.buffer
        match change:
            case {"text": str(text), "range": {"start": first, "end": last}}:
                start, end = opened.positions.span(buffer, position(first), position(last))
            case {"text": str(text)} if change.get("range") is None:
                # Some clients send the whole text with every key.
                opened.positions = Positions(self.encoding)
                start, end, text = difference(buffer.slice(0, len(buffer)), text)
            case _:
                raise JsonRpcInvalidParams
        if not self._fits(uri, opened.language_id, len(buffer) - (end - start) + len(text)):
            return
        if opened.document:
            self._engine.edit(opened.document, start, end, text)
        else:
            buffer.replace(start, end, text)

    def _fits(self, uri: str, language_id: str, characters: int) -> bool:
        """If not, it is dropped, and the writer is told unless they expect nothing there."""
        limit = MAX_SOURCE_CHARACTERS if source_language(language_id) else MAX_DOCUMENT_CHARACTERS
        if characters <= limit:
            return True
        self.drop(uri)
        if self._is_served(language_id):
            raise WordaheadError(
                f"{name_of(uri)} has more than {limit:,} characters, so it gets no suggestions"
            )
        return False


def position(value: Any) -> tuple[int, int]:
    match value:
        case {"line": int(line), "character": int(column)}:
            return line, column
    raise JsonRpcInvalidParams
