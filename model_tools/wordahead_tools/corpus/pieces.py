"""A stretch of one file, still in bytes, and the documents that it holds."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from wordahead.errors import WordaheadError, reading
from wordahead.text.decoding import BYTE_ORDER_MARK, decode
from wordahead.text.formats import State, plain
from wordahead.text.line_ends import with_newlines
from wordahead.text.mail import messages
from wordahead_tools.corpus.layouts import JSON, LINES, MAIL, format_of
from wordahead_tools.progress import listed, warn

_STRETCH = 2000  # characters
# A line of words that ends in a full stop. It is no label, list item or table row, so no secret
# goes on after it.
_PLAIN_SENTENCE = re.compile(r"\n[^\W\d_]{2}[^\s:|]*+(?: [^\s:|]++)*+(?<=\.)(?=\n)")


def without_stray_bytes(data: bytes) -> bytes:
    """NUL and Ctrl-Z stand in mid-file in real corpora, where a character was lost."""
    return data.replace(b"\0", b" ").replace(b"\x1a", b" ")


@dataclass(frozen=True)
class Piece:
    name: str
    data: bytes  # never UTF-16
    layout: str
    whole: bool = True
    first_line: int = 1
    state: State = None

    def documents(self) -> list[str]:
        """Each has been through one of the server's formats, all of which hide secrets."""
        return ["\n".join(paragraphs) for paragraphs in self._documents() if paragraphs]

    def state_after(self) -> State:
        """What the next piece must know, such as that a label is waiting for its secret."""
        if self.layout in (JSON, MAIL):  # Each record or message is read by itself.
            return None
        text, _ = self._text()
        if self.layout == LINES:
            *earlier, last = _stretches(text)
            return plain.ENTRIES.skip(last, None if earlier else self.state)
        return format_of(self.name).skip(text, self.state)

    def _documents(self) -> Iterator[list[str]]:
        if self.layout == MAIL:
            yield from (_paragraphs(plain.MAIL.read(text, None)[0]) for text in messages(self.data))
            return
        text, lost_lines = self._text()
        if lost_lines:
            warn(f"skipped lines with a stray byte in {self.name}: {listed(lost_lines)}")
        if self.layout == JSON:
            lines = enumerate(text.split("\n"), self.first_line)
            yield from (_entries(self._record(line, n)) for n, line in lines if line.strip())
        elif self.layout == LINES:
            yield from ([entry] for entry in _entries(text, self.state))
        else:
            paragraphs = _paragraphs(format_of(self.name).read(text, self.state)[0])
            # Pieces end wherever their bytes ran out, so a piece is no document; a paragraph is.
            yield from [paragraphs] if self.whole else ([paragraph] for paragraph in paragraphs)

    def _text(self) -> tuple[str, list[int]]:
        """Along with the numbers of the lines that could not be read."""
        lost: list[int] = []
        with reading(self.name):
            text = decode(without_stray_bytes(self.data), lost.append)
        return tidied(text), [self.first_line - 1 + number for number in lost]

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
                return tidied(encoded.decode())
            cause = 'expected an object with a string in its "text" field'
        if line.lstrip().startswith("["):
            cause = "it starts a JSON array; `jq -c '.[]'` turns one into JSON Lines"
        raise WordaheadError(f"{self.name}, line {number}: {cause}")


def tidied(text: str) -> str:
    """Without byte order marks, which files joined with `cat` have in the middle, or any CR."""
    return with_newlines(text.replace(BYTE_ORDER_MARK, ""))


def _entries(text: str, state: State = None) -> list[str]:
    """Read in short stretches, most of which hold no label and so cost next to nothing."""
    entries = []
    for stretch in _stretches(text):
        entries += _paragraphs(plain.ENTRIES.read(stretch, state)[0])
        state = None
    return entries


def _stretches(text: str) -> Iterator[str]:
    """One at least. Each after the first reads the same without the text before it."""
    start = 0
    while sentence := _PLAIN_SENTENCE.search(text, start + _STRETCH):
        yield text[start : sentence.end()]
        start = sentence.end()
    yield text[start:]


def _paragraphs(prose: str) -> list[str]:
    return list(filter(None, map(str.strip, prose.split("\n"))))
