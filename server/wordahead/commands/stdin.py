"""The text on standard input, in the encoding that the shell gave it."""

import codecs
import os
import stat
import sys
from contextlib import suppress

from wordahead.text.decoding import decode


def read_stdin() -> str:
    data = sys.stdin.buffer.read()
    if sys.platform == "win32" and not (_is_unicode(data) or _is_from_file()):
        # What `echo` and other console programs write is in the console's code page, such as 850.
        import win32console

        with suppress(UnicodeError, LookupError):
            page = win32console.GetConsoleOutputCP()  # type: ignore[no-untyped-call]
            return data.decode(f"cp{page}" if page else "oem")
    return decode(data)


def _is_unicode(data: bytes) -> bool:
    is_utf_16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data
    return is_utf_16 or data.decode(errors="ignore").encode() == data


def _is_from_file() -> bool:
    return stat.S_ISREG(os.fstat(sys.stdin.fileno()).st_mode)
