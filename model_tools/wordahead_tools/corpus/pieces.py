"""A stretch of one file, still in bytes, and the documents that it holds."""

import json
from dataclasses import dataclass

from wordahead.errors import WordaheadError
from wordahead.text.decoding import decode_lines
from wordahead.text.formats import PLAIN, Format, State, format_of_file
from wordahead_tools.corpus.inputs import JSON_SUFFIXES, inner_name
from wordahead_tools.corpus.layouts import JSON, LINES, WRAPPED, layout_of


def without_stray_bytes(data: bytes) -> bytes:
    """NUL and Ctrl-Z stand in mid-file in real corpora, where a character was lost."""
    return data.replace(b"\0", b" ").replace(b"\x1a", b" ")


@dataclass(frozen=True)
class Piece:
    name: str
    data: bytes  # never UTF-16
    layout: str  # may be "auto" in a whole file
    whole: bool = True
    first_line: int = 1
    state: State = None

    @property
    def format(self) -> Format:
        return format_of_file(inner_name(self.name).name) or PLAIN

    def text(self) -> str:
        return _with_newlines(decode_lines(without_stray_bytes(self.data)))

    def layout_of(self, text: str) -> str:
        if inner_name(self.name).suffix.lower() in (".json", *JSON_SUFFIXES):
            return JSON
        if self.format is not PLAIN:
            return WRAPPED
        return layout_of(text, self.layout) if self.whole else self.layout

    def documents(self) -> list[str]:
        text = self.text()
        layout = self.layout_of(text)
        if layout == LINES:
            return _paragraphs(text)
        if layout == JSON:
            lines = enumerate(text.split("\n"), self.first_line)
            texts = (self._record(line, number) for number, line in lines if line.strip())
            return [document for text in texts if (document := "\n".join(_paragraphs(text)))]
        paragraphs = _paragraphs(self.format.read(text, self.state)[0])
        # Pieces end wherever their bytes ran out, so a piece is no document; a paragraph is.
        return ["\n".join(paragraphs)] if self.whole and paragraphs else paragraphs

    def _record(self, line: str, number: int) -> str:
        try:
            record = json.loads(line.strip())  # Unlike orjson, it reads NaN and half an emoji.
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", error)
            cause = f"it is not valid JSON ({reason}); JSON Lines has one object a line"
        else:
            text = record.get("text", 0) if isinstance(record, dict) else 0
            if isinstance(text, str | None):
                encoded = without_stray_bytes((text or "").encode(errors="ignore"))
                return _with_newlines(encoded.decode())
            cause = 'expected an object with a string in its "text" field'
        raise WordaheadError(f"{self.name}, line {number}: {cause}")


def _with_newlines(text: str) -> str:
    # Files that were joined with `cat` have byte order marks in the middle.
    text = text.replace("\ufeff", "")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _paragraphs(prose: str) -> list[str]:
    return list(filter(None, map(str.strip, prose.split("\n"))))
