"""Cutting one file into pieces that can be read apart, touching its bytes as little as we can."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import IO, cast

import chardet

from wordahead.errors import WordaheadError
from wordahead_tools.corpus.inputs import Input
from wordahead_tools.corpus.layouts import WRAPPED
from wordahead_tools.corpus.pieces import Piece, without_stray_bytes

PIECE_BYTES = 2_000_000
MAX_UNBROKEN_BYTES = 32_000_000
HEAD_BYTES = 65_536

# A CR at the very end of what has been read may be half of a CRLF.
_BREAK = rb"(?:\r?\n|\r(?=[^\n]))"
_WHOLE_LINES = re.compile(rb".*" + _BREAK, re.DOTALL)
_WHOLE_PARAGRAPHS = re.compile(rb".*" + _BREAK + rb"[ \t]*" + _BREAK, re.DOTALL)

# zipfile raises RuntimeError for a password, or for a compression method that it lacks.
_DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, RuntimeError)

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


class NoTextError(WordaheadError):
    """An empty or binary file."""


def cut(file: Input, layout: str) -> Iterator[tuple[Piece, int]]:
    """The pieces of a file, each with the number of stored bytes that were read for it."""
    try:
        with file.open() as stored:
            done = 0
            for piece in _pieces(file.name, _decompressed(stored), layout):
                position = 0 if file.size is None else stored.tell()
                yield piece, position - done
                done = position
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or error
        raise WordaheadError(f"cannot read {file.name}: {cause}") from error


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


def _encoding_of(head: bytes) -> str | None:
    """A stream is cut before it is decoded, so its start must tell. None if it is not text."""
    return chardet.detect(head, include_encodings=_ENCODINGS, compat_names=False)["encoding"]


def _pieces(name: str, stream: IO[bytes], layout: str) -> Iterator[Piece]:
    chunks: Iterator[bytes] = iter(partial(stream.read, PIECE_BYTES), b"")
    first = next(chunks, b"")
    head = first[:HEAD_BYTES]
    # A few NULs are strays. Many belong to UTF-16 or to binary data.
    encoding = _encoding_of(without_stray_bytes(head) if head.count(0) < len(head) / 16 else head)
    if encoding is None:
        raise NoTextError(f"{name}: it is binary data, not text")
    chunks = chain([first], chunks)
    if encoding.startswith("utf-16"):
        chunks = (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))

    opening = b""
    for chunk in chunks:
        opening += chunk
        if len(opening) >= PIECE_BYTES:
            break
    piece = Piece(name, opening, layout)
    if len(opening) >= PIECE_BYTES:
        piece = replace(piece, layout=piece.layout_of(piece.text()), whole=False)
        yield from _long_file(piece, chain([opening], chunks))
    elif without_stray_bytes(opening).removeprefix(codecs.BOM_UTF8).strip():
        yield piece
    else:
        raise NoTextError(f"{name}: it is empty")


def _long_file(piece: Piece, chunks: Iterable[bytes]) -> Iterator[Piece]:
    wrapped = piece.layout == WRAPPED
    pending = b""
    for chunk in chunks:
        pending += chunk
        if complete := (_WHOLE_PARAGRAPHS if wrapped else _WHOLE_LINES).match(pending):
            data, pending = pending[: complete.end()], pending[complete.end() :]
            piece = replace(piece, data=data)
            yield piece
            piece = replace(
                piece,
                first_line=piece.first_line + (data.count(b"\n") or data.count(b"\r")),
                state=piece.format.skip(piece.text(), piece.state) if wrapped else None,
            )
        elif len(pending) > MAX_UNBROKEN_BYTES:
            unit = "paragraph (if each line is one, use --layout lines)" if wrapped else "line"
            raise WordaheadError(
                f"{piece.name}, line {piece.first_line}: "
                f"more than {MAX_UNBROKEN_BYTES // 10**6} MB in one {unit}"
            )
    if pending:
        yield replace(piece, data=pending)
