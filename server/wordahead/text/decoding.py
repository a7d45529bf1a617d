"""Turning bytes into text, however the file was saved."""

import codecs
import math
import re
from collections.abc import Callable

from wordahead.errors import WordaheadError

BYTE_ORDER_MARK = "\ufeff"

_UTF_16 = {codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}
_LEGACY = ["cp1252", "latin_1", "cp1251", "koi8_r"]  # Latin-1 has the five bytes that 1252 lacks.
_SAMPLE = 4096
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1a\x1c-\x1f]")
_FAMILIAR = r"\xa0-žА-яЁё–-™\ufeff\U0001f300-\U0001faff"  # Our letters, punctuation and emoji.
# What a wrong reading is full of, and our languages are not: other scripts and controls, two
# scripts in one word, capitals inside a Russian word, and runs of accents.
_MOJIBAKE = rf"[^\t-\r\x1b -~{_FAMILIAR}]|[A-Za-z][А-яЁё]|[А-яЁё][A-Za-z]|[А-яЁё][А-ЯЁ]|[À-ÿ]{{3}}"


class NotTextError(WordaheadError):
    """Binary data, or text in an encoding that we do not read."""


def decode(data: bytes, on_lost_line: Callable[[int], object] = lambda _: None) -> str:
    """The text, without its byte order mark. A line with a stray byte is left empty."""
    encoding = encoding_of(data)
    try:
        return data.decode(encoding).removeprefix(BYTE_ORDER_MARK)
    except UnicodeDecodeError:
        text = data.decode(encoding, "replace").removeprefix(BYTE_ORDER_MARK)
    lines_and_ends = re.split(r"(\r\n?|\n)", text)
    for index, line in enumerate(lines_and_ends):
        if "\ufffd" in line:
            lines_and_ends[index] = ""
            on_lost_line(index // 2 + 1)
    return "".join(lines_and_ends)


def encoding_of(data: bytes) -> str:
    """A codec that leaves the byte order mark in the text. `data` may be the start of a file."""
    if marked := _UTF_16.get(data[:2]):
        return marked
    head = data[:_SAMPLE]
    if not _are_few(len(_CONTROL.findall(head)), head):
        return _likeliest(head[: len(head) // 2 * 2], list(_UTF_16.values()))
    if _is_utf8(data):
        return "utf_8"
    start = max(0, len(re.split(rb"[\x80-\xff]", data, maxsplit=1)[0]) - 100)
    return _likeliest(data[start : start + _SAMPLE], _LEGACY)


def _is_utf8(data: bytes) -> bool:
    """Even with stray bytes: other encodings seldom form a UTF-8 character by chance."""
    text = data.decode(errors="replace")
    if "\ufffd" not in text:
        return True
    strays = text.count("\ufffd") - data.count("\ufffd".encode())
    well_formed = len(text) - len(text.encode("ascii", "ignore")) - strays
    # Chance gives rare scripts: in Windows-1252, the end of „Spaß“ is a letter of N'Ko.
    return 2 * strays <= well_formed or strays <= 3 * len(re.findall(f"[{_FAMILIAR}]", text))


def _likeliest(sample: bytes, encodings: list[str]) -> str:
    from charset_normalizer import from_bytes  # Few launches get this far, and it takes 4 MB.

    # Its first choice is not enough: for a list of a few German words, that is mostly Cyrillic.
    readings = [
        (len(re.findall(_MOJIBAKE, str(reading))), reading.could_be_from_charset)
        for reading in from_bytes(sample, cp_isolation=encodings, threshold=math.inf)
    ]
    if readings:
        flaws, names = min(readings, key=lambda reading: (reading[0], "cp1252" not in reading[1]))
        if _are_few(flaws, sample):
            return min(names, key=encodings.index)
    raise NotTextError(
        "it is binary data, or not text in UTF-8, UTF-16, Windows-1252, Windows-1251 or KOI8-R"
    )


def _are_few(faults: int, sample: bytes) -> bool:
    return faults <= 2 + len(sample) / 20
