"""Turning bytes into text, however the file was saved."""

import codecs
import re

from wordahead.errors import WordaheadError

# Tried in this order, after any byte order mark. The last reads whatever the others cannot.
_ENCODINGS = ("utf-8", "windows-1252", "latin-1")
_EMPTY_FILES = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_SAMPLE = 4096


def decode(data: bytes) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, without its byte order mark."""
    text = _as_text(data)
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > 2 + len(sample) / 20:
        raise WordaheadError("it is binary data, not text in UTF-8, UTF-16 or Windows-1252")
    return text


def decode_lines(data: bytes) -> str:
    """For a corpus, which has many writers: a line that is not UTF-8 garbles no other."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return "".join(map(_as_text, data.splitlines(keepends=True)))


def _as_text(data: bytes) -> str:
    if data in _EMPTY_FILES:  # The library takes an empty result for a failure.
        return ""
    from bs4 import UnicodeDammit  # Most launches decode nothing, and it takes 45 ms to import.

    return UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""
