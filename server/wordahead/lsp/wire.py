"""LSP's base protocol on stdio: headers, bodies and JSON."""

import json
import os
import re
import sys
from dataclasses import dataclass
from typing import Any

import orjson

MAX_MESSAGE_BYTES = 128 * 2**20
_CHUNK = 2**16
_LENGTH = re.compile(rb"content-length:[ \t]*(\d{1,18})", re.IGNORECASE)

if sys.platform == "win32":
    import msvcrt
    import time

    import win32pipe

    def _readable(descriptor: int, within: float) -> bool:
        if within and not _readable(descriptor, 0):
            time.sleep(within)  # select() takes no pipes here.
        try:
            return win32pipe.PeekNamedPipe(msvcrt.get_osfhandle(descriptor), 0)[1] > 0
        except win32pipe.error:
            return True  # The pipe has closed, as a read will show.

    def _use_binary_mode(descriptor: int) -> None:
        msvcrt.setmode(descriptor, os.O_BINARY)

else:
    import select

    def _readable(descriptor: int, within: float) -> bool:
        return bool(select.select([descriptor], [], [], within)[0])

    def _use_binary_mode(descriptor: int) -> None:
        """There is no other."""


@dataclass
class OversizedMessageError(Exception):
    """A message was skipped. Its two ends still say what it was about."""

    request_id: int | str | None
    uri: str | None


class Wire:
    """The process's stdin and stdout, which nothing else can use from now on."""

    def __init__(self) -> None:
        self._input = os.dup(0)
        self._output = os.dup(1)
        _use_binary_mode(self._input)
        _use_binary_mode(self._output)
        os.dup2(2, 1)  # A library's stray print() must not reach the client.
        self._unread = bytearray()

    def has_input(self, within: float = 0) -> bool:
        """Waits for it `within` seconds at most."""
        return bool(self._unread) or _readable(self._input, within)

    def wait(self) -> None:
        """Sleeps until there is input. Raises EOFError."""
        if not self._unread:
            self._read_more()

    def receive(self) -> Any:
        """The next message. Raises EOFError, OversizedMessageError, or ValueError for bad JSON."""
        length = self._read_header()
        if length > MAX_MESSAGE_BYTES:
            raise self._skip(length)
        body = self._take(length)
        try:
            return orjson.loads(body)
        except orjson.JSONDecodeError:
            return _parse_damaged_text(body)

    def send(self, message: dict[str, Any]) -> None:
        body = orjson.dumps(message)
        self.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    def write(self, data: bytes) -> None:
        while data:
            data = data[os.write(self._output, data) :]

    def close(self) -> None:
        os.close(self._output)

    def _read_header(self) -> int:
        """The length of the next body. Whatever comes before a header that gives one is dropped."""
        unread = self._unread
        while True:
            end = unread.find(b"\r\n\r\n")
            if end < 0:
                del unread[:-_CHUNK]
                self._read_more()
            elif match := _LENGTH.search(self._take(end + 4)):
                return int(match[1])

    def _read_more(self) -> None:
        chunk = os.read(self._input, _CHUNK)
        if not chunk:
            raise EOFError
        self._unread += chunk

    def _take(self, length: int) -> bytearray:
        unread = self._unread
        while len(unread) < length:
            self._read_more()
        taken = unread[:length]
        del unread[:length]
        return taken

    def _skip(self, length: int) -> OversizedMessageError:
        head = self._take(_CHUNK)
        for left in range(length - 2 * _CHUNK, 0, -_CHUNK):
            self._take(min(left, _CHUNK))
        ends = head + self._take(_CHUNK)
        request_id = re.search(rb'"id"\s*:\s*(\d{1,18}|"[^"\\]*")', ends)
        uri = re.search(rb'"uri"\s*:\s*("(?:[^"\\]|\\.)*")', ends)
        return OversizedMessageError(
            _parse_damaged_text(request_id[1]) if request_id else None,
            _parse_damaged_text(uri[1]) if uri else None,
        )


def _parse_damaged_text(body: bytes | bytearray) -> Any:
    """Editors can hold invalid UTF-8 and lone surrogates, which orjson refuses.

    Each gives way to a character of the same width, so that later positions stay true.
    """
    text = re.sub("[\udc80-\udcff]", "\x1a", body.decode("utf-8", "surrogateescape"))
    try:
        text = json.dumps(json.loads(text, strict=False), ensure_ascii=False)
    except RecursionError:
        raise ValueError("nested too deeply") from None
    return orjson.loads(re.sub("[\ud800-\udfff]", "\ufffd", text))
