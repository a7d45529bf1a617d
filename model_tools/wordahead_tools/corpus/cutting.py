"""Cutting one file into pieces that can be read apart, touching its bytes as little as we can."""

import bz2
import codecs
import gzip
import io
import lzma
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, cast

from wordahead.errors import WordaheadError
from wordahead.text.decoding import NotTextError, decode, encoding_of
from wordahead.text.mail import ENVELOPE
from wordahead_tools.corpus.inputs import Input, inner_name, reporting_damage
from wordahead_tools.corpus.layouts import JSON, LINES, MAIL, MARKUP, WRAPPED, layout_of
from wordahead_tools.corpus.pieces import Piece, tidied, without_stray_bytes

PIECE_BYTES = 2_000_000
MAX_UNBROKEN_BYTES = 64_000_000
HEAD_BYTES = 65_536

# A CR at the very end of what has been read may be half of a CRLF.
_BREAK = rb"(?:\r?\n|\r(?=[^\n]))"
_BLANK_LINE = _BREAK + rb"[ \t]*" + _BREAK
# What a piece may not end within, and the pattern for where that ends.
_UNITS = {
    JSON: ("line", _BREAK),
    LINES: ("line", _BREAK),
    MAIL: ("message", rb"%s(?=%s)" % (_BREAK, ENVELOPE)),
    MARKUP: ("paragraph", _BLANK_LINE),
    WRAPPED: ("paragraph (if each line is one, use --layout lines)", _BLANK_LINE),
}

_NOT_ASCII = bytes(range(128, 256))

_PANDOC = "convert it first, as with `pandoc FILE -o FILE.md`"
_CONVERSIONS = {
    **dict.fromkeys((".docx", ".epub", ".odt"), _PANDOC),
    ".doc": "save it as plain text first",
    ".pdf": "convert it first, as with `pdftotext FILE`",
}


def cut(file: Input, layout: str) -> Iterator[tuple[Piece, int]]:
    """The pieces of a file, each with the number of stored bytes that were read for it."""
    try:
        with reporting_damage(file.name), file.open() as stored:
            done = 0
            for piece in _pieces(file.name, _decompressed(stored), layout):
                position = 0 if file.size is None else stored.tell()
                yield piece, position - done
                done = position
    except NotTextError as error:
        raise NotTextError(f"{file.name}: {error}") from error


def head_of(path: Path) -> bytes:
    with reporting_damage(path), path.open("rb") as stored:
        return _decompressed(stored).read(HEAD_BYTES)


def _decompressed(stored: IO[bytes]) -> IO[bytes]:
    """Goes by content, not by name, since a pipe has none."""
    magic = cast(io.BufferedReader, stored).peek(10)
    if magic.startswith(b"\x1f\x8b"):
        return cast(IO[bytes], gzip.open(stored))
    if magic.startswith(b"\xfd7zXZ"):
        return lzma.open(stored)
    if re.match(rb"BZh\d(?:1AY&SY|\x17rE8P)", magic):
        return bz2.open(stored)
    return stored


def _pieces(name: str, stream: IO[bytes], layout: str) -> Iterator[Piece]:
    chunks = _without_utf16(name, iter(partial(stream.read, PIECE_BYTES), b""))
    opening = b""
    for chunk in chunks:
        opening += chunk
        if len(opening) >= PIECE_BYTES:
            break
    content = without_stray_bytes(opening).removeprefix(codecs.BOM_UTF8).lstrip()
    whole = len(opening) < PIECE_BYTES
    if whole and not content:
        raise NotTextError("it is empty")
    head = tidied(decode(_head(content)))
    piece = Piece(name, opening, layout_of(name, head, layout), whole)
    yield from [piece] if whole else _long_file(piece, chain([opening], chunks))


def _without_utf16(name: str, chunks: Iterator[bytes]) -> Iterator[bytes]:
    """A stream is cut before it is decoded, so its line ends must be those of ASCII."""
    first = next(chunks, b"")
    head = _head(first)
    _refuse_unconverted(name, head)
    # A few NULs are strays. Many belong to UTF-16 or to binary data.
    encoding = encoding_of(without_stray_bytes(head) if head.count(0) < len(head) / 16 else head)
    chunks = chain([first], chunks)
    if encoding.startswith("utf_16"):
        return (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))
    return chunks


def _refuse_unconverted(name: str, head: bytes) -> None:
    """Formats that hold text, but only another program can get it out."""
    suffix = inner_name(name).suffix.lower()
    if advice := _CONVERSIONS.get(suffix):
        raise NotTextError(f"we do not read {suffix} files; {advice}")
    if head[257:263] in (b"ustar\0", b"ustar "):
        raise NotTextError("it is a tar archive; unpack it with `tar xf`, and name the folder")


def _head(data: bytes) -> bytes:
    """It does not end in half a character, which would pass for a stray byte."""
    return data if len(data) <= HEAD_BYTES else data[:HEAD_BYTES].rstrip(_NOT_ASCII) or data


def _long_file(piece: Piece, chunks: Iterable[bytes]) -> Iterator[Piece]:
    unit, end = _UNITS[piece.layout]
    pending = b""
    for chunk in chunks:
        pending += chunk
        if complete := re.match(rb".*" + end, pending, re.DOTALL):
            data, pending = pending[: complete.end()], pending[complete.end() :]
            piece = replace(piece, data=data)
            yield piece
            lines = data.count(b"\n") or data.count(b"\r")
            piece = replace(piece, first_line=piece.first_line + lines)
        elif len(pending) > MAX_UNBROKEN_BYTES:
            raise WordaheadError(
                f"{piece.name}, line {piece.first_line}: "
                f"more than {MAX_UNBROKEN_BYTES // 10**6} MB in one {unit}"
            )
    if pending:
        yield replace(piece, data=pending)
