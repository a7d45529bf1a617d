"""The editor's open prose buffers, kept in step by its notifications."""

from dataclasses import dataclass
from typing import Any

from pygls.exceptions import JsonRpcInvalidParams

from wordahead.engine import Engine
from wordahead.errors import WordaheadError
from wordahead.learned.document import Document
from wordahead.lsp.positions import Positions
from wordahead.lsp.uris import name_of, origin_of
from wordahead.text.difference import difference
from wordahead.text.formats import format_for

MAX_DOCUMENT_CHARACTERS = 32_000_000


@dataclass
class OpenDocument:
    document: Document
    positions: Positions


class Documents:
    """Holds nothing of a buffer that is not prose, and never reads one from disk."""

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
                if text_format := format_for(str(item.get("languageId") or ""), name_of(uri)):
                    self._check_size(uri, len(text))
                    document = self._engine.open(text, text_format, origin_of(uri))
                    self._open[uri] = OpenDocument(document, Positions(self.encoding))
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
        if opened := self._open.pop(uri, None):
            self._engine.close(opened.document)

    def _apply(self, uri: str, opened: OpenDocument, change: Any) -> None:
        buffer = opened.document.buffer
        match change:
            case {"text": str(text), "range": {"start": first, "end": last}}:
                start, end = opened.positions.span(buffer, position(first), position(last))
            case {"text": str(text)} if change.get("range") is None:
                # Some clients send the whole text with every key.
                opened.positions = Positions(self.encoding)
                start, end, text = difference(buffer.slice(0, len(buffer)), text)
            case _:
                raise JsonRpcInvalidParams
        self._check_size(uri, len(buffer) - (end - start) + len(text))
        self._engine.edit(opened.document, start, end, text)

    def _check_size(self, uri: str, characters: int) -> None:
        if characters > MAX_DOCUMENT_CHARACTERS:
            self.drop(uri)
            raise WordaheadError(
                f"{name_of(uri)} has more than {MAX_DOCUMENT_CHARACTERS:,} characters, "
                "so it gets no suggestions"
            )


def position(value: Any) -> tuple[int, int]:
    match value:
        case {"line": int(line), "character": int(column)}:
            return line, column
    raise JsonRpcInvalidParams
