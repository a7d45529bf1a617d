"""The text of saved mail: an .eml file, or a mailbox in the mbox format."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message

from wordahead.text.decoding import BYTE_ORDER_MARK, NotTextError, decode, encoding_of

# The line that opens each message of a mailbox. The `mailbox` module looks for it only in a file
# that it opens itself, and ours may come from a pipe or an archive.
ENVELOPE = rb"From \S+ +[A-Z][a-z]{2},? [^\r\n]*\d:\d\d"


def messages(data: bytes) -> Iterator[str]:
    """Each message's subject line and plain text, without HTML versions and attachments."""
    with suppress(NotTextError):  # Each part may have an encoding of its own.
        if encoding_of(data).startswith("utf_16"):
            data = decode(data).encode()
    data = data.removeprefix(BYTE_ORDER_MARK.encode())
    for source in re.split(rb"[\r\n](?=%s)" % ENVELOPE, data):
        with suppress(RecursionError):  # Parts within parts, hundreds deep.
            message = message_from_bytes(source)
            yield "\n\n".join([f"Subject: {_subject(message)}", *_plain_texts(message)])


def _subject(message: Message) -> str:
    try:
        parts = decode_header(message.get("Subject", ""))
    except HeaderParseError:
        return ""
    subject = "".join(p if isinstance(p, str) else _text(p, charset) for p, charset in parts)
    return " ".join(subject.split())


def _plain_texts(part: Message) -> Iterator[str]:
    if part.get_content_disposition() == "attachment":
        return
    if part.is_multipart():
        for inner in part.get_payload():
            if isinstance(inner, Message):
                yield from _plain_texts(inner)
    elif part.get_content_type() == "text/plain":
        body = part.get_payload(decode=True)
        if isinstance(body, bytes):
            yield _text(body, part.get_content_charset())


def _text(data: bytes, charset: str | None) -> str:
    """Mail programs leave the charset out, misspell it, or declare one that they did not use."""
    with suppress(LookupError, ValueError):
        return data.decode(charset or "utf-8")
    with suppress(NotTextError):
        return decode(data)
    return ""
