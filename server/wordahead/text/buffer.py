"""The text of an open document, held in passages so that an edit costs the same at any size.

Where passages are cut depends on the text alone, never on the edits that led to it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wordahead.arrays import Ints

_SHORTEST = 200
_LONGEST = 2000
_BLANK_LINE = re.compile(r"(?:\n|\r(?!\n))[ \t]*[\r\n]")
_LINE_END = re.compile(r"\r\n?|\n")
_SPACE = re.compile(r"[ \t\r\n]")
_MARKERS = re.compile(r"(?:[\W_]|\d+[.)]|\[[xX]\]|\\item)*")
_LONGEST_INDENTATION = 80


class Splice(NamedTuple):
    """The passages from `start` to `stop` gave way to `added` new ones."""

    start: int
    stop: int
    added: int


def split_passages(text: str, shortest: int = _SHORTEST, longest: int = _LONGEST) -> Iterator[str]:
    """The last passage is what remains after the last cut, and may be empty."""
    start = 0
    while (cut := _find_cut(text, start, shortest, longest)) is not None:
        yield text[start:cut]
        start = cut
    yield text[start:]


def _find_cut(text: str, start: int, shortest: int, longest: int) -> int | None:
    """After a blank line, or else a line, a sentence or a word. None if that takes more text."""
    limit = start + longest
    if blank := _BLANK_LINE.search(text, start + shortest, limit):
        cut = blank.end()
    elif len(text) <= limit:
        return None
    else:
        cut = 1 + max(text.rfind("\n", start, limit), text.rfind("\r", start, limit))
        if not cut and (sentence_end := text.rfind(". ", start, limit)) >= 0:
            cut = sentence_end + 2
        cut = cut or 1 + text.rfind(" ", start, limit)
        if not cut:
            if not (space := _SPACE.search(text, limit)):
                return None
            cut = space.end()
    if text[cut - 1] != "\r":
        return cut
    return None if cut == len(text) else cut + (text[cut] == "\n")


def _count_lines(text: str) -> int:
    if "\r" in text:
        return text.count("\n") + text.count("\r") - text.count("\r\n")
    return text.count("\n")


class Buffer:
    """Offsets are in code points. Lines end at LF, CRLF or CR, as LSP has it."""

    def __init__(self, text: str) -> None:
        self.passages = list(split_passages(text))
        # The offset and the line at which each passage starts, and at which the text ends.
        self._offsets = np.cumsum([0, *map(len, self.passages)])
        self._lines = np.cumsum([0, *map(_count_lines, self.passages)])

    def __len__(self) -> int:
        return int(self._offsets.item(-1))

    def locate(self, offset: int) -> tuple[int, int]:
        """The index of the passage at `offset`, and the offset within it."""
        index = min(int(self._offsets.searchsorted(offset, "right")), len(self.passages)) - 1
        return index, offset - self._offsets.item(index)

    def slice(self, start: int, end: int) -> str:
        index, inside = self.locate(start)
        parts, missing = [], end - start
        while missing > 0 and index < len(self.passages):
            parts.append(self.passages[index][inside : inside + missing])
            index, inside, missing = index + 1, 0, missing - len(parts[-1])
        return "".join(parts)

    def line_start(self, line: int) -> int:
        if line > self._lines.item(-1):
            return len(self)
        if line <= 0:
            return 0
        index = int(self._lines.searchsorted(line)) - 1
        ends = [match.end() for match in _LINE_END.finditer(self.passages[index])]
        return int(self._offsets[index] + ends[line - self._lines[index] - 1])

    def is_before_first_word(self, offset: int) -> bool:
        """After nothing but indentation or a list item's marker, where Tab is for indenting."""
        before = self.slice(max(0, offset - _LONGEST_INDENTATION), offset)
        return bool(_MARKERS.fullmatch(before.rpartition("\n")[2].rpartition("\r")[2]))

    def replace(self, start: int, end: int, text: str) -> Splice:
        first = self._first_affected(start)
        stop = self.locate(end)[0] + 1
        origin = self._offsets.item(first)
        old = "".join(self.passages[first:stop])
        rest = old[: start - origin] + text + old[end - origin :]

        # Cut anew, taking in later passages as needed, until a cut falls where an old one did.
        new: list[str] = []
        edited_stop = stop
        while True:
            *whole, rest = split_passages(rest)
            new += whole
            if (rejoin := self._rejoins(stop, len(rest), edited_stop)) is not None:
                stop = rejoin
                break
            if stop == len(self.passages) or self._is_cut_before(stop, rest):
                new.append(rest)
                break
            rest += self.passages[stop]
            stop += 1

        while len(new) > 1 and stop - first > 1 and new[0] == self.passages[first]:
            first, new = first + 1, new[1:]
        self._splice(first, stop, new)
        return Splice(first, stop, len(new))

    def _first_affected(self, offset: int) -> int:
        """A cut that is not at a blank line was chosen by looking at the text after it."""
        index, inside = self.locate(offset)
        while index:
            previous = self.passages[index - 1]
            may_become_crlf = inside == 0 and previous.endswith("\r")
            inside += len(previous)
            settled = inside > _LONGEST + 1 or previous.endswith(("\n\n", "\n\r\n"), _SHORTEST)
            if settled and not may_become_crlf:
                break
            index -= 1
        return index

    def _rejoins(self, stop: int, uncut: int, earliest: int) -> int | None:
        """The unedited passage, if any, that starts `uncut` characters before that at `stop`."""
        while uncut > 0 and stop > earliest:
            stop -= 1
            uncut -= len(self.passages[stop])
        return stop if uncut == 0 and stop < len(self.passages) else None

    def _is_cut_before(self, index: int, text: str) -> bool:
        """Whether `text` is whole, without taking in the next passage: that may be a huge image."""
        start = self._offsets.item(index)
        following = self.slice(start, start + _LONGEST + 1)
        return _find_cut(text + following, 0, _SHORTEST, _LONGEST) == len(text)

    def _splice(self, first: int, stop: int, new: list[str]) -> None:
        self.passages[first:stop] = new
        self._offsets = _spliced(self._offsets, first, stop, list(map(len, new)))
        self._lines = _spliced(self._lines, first, stop, list(map(_count_lines, new)))


def _spliced(starts: Ints, first: int, stop: int, sizes: list[int]) -> Ints:
    """Running totals, with new sizes in place of those from `first` to `stop`."""
    if growth := starts.item(first) + sum(sizes) - starts.item(stop):
        starts[stop:] += growth
    if len(sizes) == stop - first == 1:
        return starts
    inner = starts[first] + np.cumsum(sizes[:-1], dtype=starts.dtype)
    return np.concatenate([starts[: first + 1], inner, starts[stop:]])
