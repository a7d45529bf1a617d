"""Turning bytes into text, however the file was saved."""

from wordahead.errors import WordaheadError

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def encoding_of(data: bytes) -> str | None:
    """The name of the codec that reads `data`, or None if it is not text."""
    import chardet  # Its tables take 60 ms to load.

    # All of it is examined: the first accent of a long file may be on its last line.
    found = chardet.detect(
        data, include_encodings=ENCODINGS, max_bytes=len(data) + 1, compat_names=False
    )
    return found["encoding"]


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, without its byte order mark."""
    encoding = encoding or encoding_of(data)
    if encoding is None:
        raise WordaheadError("it is binary data, not text in UTF-8, UTF-16 or Windows-1252")
    return data.decode(encoding, "replace")
