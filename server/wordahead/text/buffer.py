"""The text of an open document, held in passages so that an edit costs the same at any size."""

import re
from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from wordahead.arrays import Ints
from wordahead.text.passages import LONGEST, ends_whatever_follows, find_cut, split_passages

_LINE_END = re.compile(r"\r\n?|\n")
# Among rows of one length, a moved cut moves every later one. Past this many the old ones stay,
# which miscounts no word, and only the phrases that run across a cut.
_MOST_MOVED_CUTS = 24


class Splice(NamedTuple):
    """The passages from `start` to `stop` gave way to `added` new ones."""

    start: int
    stop: int
    added: int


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
        index = bisect_right(self._offsets.data, offset, 0, len(self.passages)) - 1
        return index, offset - self._offsets.item(index)

    def slice(self, start: int, end: int) -> str:
        start = max(start, 0)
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

    def replace(self, start: int, end: int, text: str) -> Splice:
        """Leaves the passages that a new Buffer would have, short of _MOST_MOVED_CUTS."""
        first, stop = self._first_affected(start), self.locate(end)[0] + 1
        origin, old = self._offsets.item(first), "".join(self.passages[first:stop])
        new, stop = self._cut_again(old[: start - origin] + text + old[end - origin :], stop)

        # A passage before the edit often comes out as it was.
        while len(new) > 1 and stop - first > 1 and new[0] == self.passages[first]:
            first, new = first + 1, new[1:]
        self.passages[first:stop] = new
        self._offsets = _spliced(self._offsets, first, stop, list(map(len, new)))
        self._lines = _spliced(self._lines, first, stop, list(map(_count_lines, new)))
        return Splice(first, stop, len(new))

    def _first_affected(self, offset: int) -> int:
        """The first passage whose end an edit at `offset` could move."""
        index, distance = self.locate(offset)
        while index:
            previous = self.passages[index - 1]
            may_become_crlf = distance == 0 and previous.endswith("\r")
            distance += len(previous)
            if (distance > LONGEST + 1 or ends_whatever_follows(previous)) and not may_become_crlf:
                break
            index -= 1
        return index

    def _cut_again(self, edited: str, first_unedited: int) -> tuple[list[str], int]:
        """Cuts the edited text, and the passages after it until a cut falls where an old one did.

        Gives the new passages, and the index of the first old one that stays.
        """
        new, uncut = [], edited
        for stop in range(first_unedited, first_unedited + _MOST_MOVED_CUTS):
            *whole, uncut = split_passages(uncut)
            new += whole
            if (kept := self._passage_starting(len(uncut), stop, first_unedited)) is not None:
                return new, kept
            if stop == len(self.passages) or self._is_whole_before(stop, uncut):
                return [*new, uncut], stop
            uncut += self.passages[stop]
        return list(filter(None, split_passages(edited))), first_unedited

    def _passage_starting(self, distance: int, before: int, earliest: int) -> int | None:
        """The passage, if any, that starts `distance` characters before the one at `before`."""
        index = before
        while distance > 0 and index > earliest:
            index -= 1
            distance -= len(self.passages[index])
        return index if distance == 0 and index < len(self.passages) else None

    def _is_whole_before(self, index: int, text: str) -> bool:
        """It looks at only the start of the passage at `index`, which may be a huge image."""
        start = self._offsets.item(index)
        return find_cut(text + self.slice(start, start + LONGEST + 1), 0) == len(text)


def _count_lines(text: str) -> int:
    if "\r" in text:
        return text.count("\n") + text.count("\r") - text.count("\r\n")
    return text.count("\n")


def _spliced(starts: Ints, first: int, stop: int, sizes: list[int]) -> Ints:
    """Running totals, with new sizes in place of those from `first` to `stop`."""
    if growth := starts.item(first) + sum(sizes) - starts.item(stop):
        starts[stop:] += growth
    if len(sizes) == stop - first == 1:
        return starts
    inner = starts[first] + np.cumsum(sizes[:-1], dtype=starts.dtype)
    return np.concatenate([starts[: first + 1], inner, starts[stop:]])
