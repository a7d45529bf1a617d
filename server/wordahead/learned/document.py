"""An open buffer, and keeping what it teaches true under any edit.

Each passage is counted into the memory on its own, so an edit undoes only the passages that it
touched. The passage being written is left out until the writer moves on, so that half-typed words
never count.
"""

import itertools
import sys
from typing import NamedTuple

import numpy as np

from wordahead.arrays import Ints
from wordahead.learned.memory import Memory, Steps
from wordahead.learned.passage_tokens import PassageTokens
from wordahead.learned.surroundings import TOKENS_AFTER, TOKENS_BEFORE, Surroundings
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.text.buffer import Buffer, Splice
from wordahead.text.formats import Format
from wordahead.text.token_ids import LONE_BREAK
from wordahead.text.typed import word_start


class _Pace(NamedTuple):
    """How many passages are worked on at a time."""

    scanned_a_step: int
    counted_a_step: int
    scanned_for_request: int  # A request further down than that gets no answer yet.
    neighbours: int


_PROSE_PACE = _Pace(400, 24, sys.maxsize, 200)
_SOURCE_PACE = _Pace(6, 4, 32, 24)  # Lexing is far slower than a scan of prose.
_NUMBERS = itertools.count(1)


class Document:
    def __init__(self, text: str, text_format: Format, vocabulary: WriterVocabulary) -> None:
        self.number = next(_NUMBERS)
        self.buffer, self.format = Buffer(text), text_format
        self._pace = _SOURCE_PACE if text_format.is_source else _PROSE_PACE
        self._tokens = PassageTokens(self.buffer, text_format, vocabulary)
        self._memory: Memory | None = None
        # For each passage: the ids that the memory has from it, and whether it is yet to get them.
        self._counted: list[Ints | None] = [None] * len(self.buffer.passages)
        self._needs_count = bytearray(b"\1" * len(self.buffer.passages))
        self._being_written: int | None = None
        # Kept from key to key: the other passages' tokens, and the last answer of `write_in`.
        self._neighbours: Surroundings | None = None
        self._last_gap: tuple[str, str] | None = None
        self._last_surroundings: Surroundings | None = None

    def replace(self, start: int, end: int, text: str) -> None:
        splice = self.buffer.replace(start, end, text)
        self._tokens.splice(splice)
        self._uncount(splice.start, splice.stop)
        self._counted[splice.start : splice.stop] = [None] * splice.added
        self._needs_count[splice.start : splice.stop] = b"\1" * splice.added
        index = self._being_written
        if index is None or splice != Splice(index, index + 1, added=1):
            self._start_writing(self.buffer.locate(start + len(text))[0])

    def write_in(self, index: int, before: str, after: str) -> Surroundings | None:
        """Puts the cursor in a passage, which has this text on either side of the typed word.

        Gives the same object as long as only that word changes, and None outside prose.
        """
        if index != self._being_written:
            self._start_writing(index)
        if (before, after) != self._last_gap:
            if not self._reach(index):
                return None
            self._last_surroundings = self._surroundings(index, before, after)
            self._last_gap = before, after
        return self._last_surroundings

    def is_prose_at(self, offset: int) -> bool:
        """Whether the word there, or one that began there, would be prose."""
        index, inside = self.buffer.locate(offset)
        passage = self.buffer.passages[index]
        before, after = passage[: word_start(passage, inside)], passage[inside:]
        return self._reach(index) and self._tokens.is_prose_at_gap(index, before, after)

    def stop_writing(self) -> None:
        """The writer has gone to another document, so all of this one can count."""
        self._being_written = None
        self._count_if_little_is_left()

    def teach(self, memory: Memory | None) -> None:
        """Moves this document's counts to `memory`. They arrive there during `catch_up`."""
        if memory is not self._memory:
            self._uncount(0, len(self._counted))
            self._memory, self._being_written = memory, None

    @property
    def behind(self) -> bool:
        """Whether `catch_up` has work."""
        return self._first_flagged(self._tokens.needs_scan) >= 0 or (
            self._memory is not None
            and (self._first_flagged(self._needs_count) >= 0 or self._memory.phrases.behind)
        )

    def catch_up(self) -> Steps:
        while self.behind:
            if self._first_flagged(self._tokens.needs_scan) >= 0 or self._memory is None:
                self._scan(len(self._counted), self._pace.scanned_a_step)
            elif self._first_flagged(self._needs_count) >= 0 and not self._memory.is_backlogged:
                self._count_some()
            else:
                yield from self._memory.settle()
            yield

    def _start_writing(self, index: int) -> None:
        self._being_written = index
        self._neighbours = self._last_gap = None
        self._uncount(index, index + 1)

    def _surroundings(self, index: int, before: str, after: str) -> Surroundings | None:
        if (own := self._tokens.ids_beside_gap(index, before, after)) is None:
            return None
        self._count_if_little_is_left()
        if self._neighbours is None:
            self._neighbours = self._read_neighbours(index)
        return Surroundings(
            np.concatenate([self._neighbours.before, own[0]])[-TOKENS_BEFORE:],
            np.concatenate([own[1], self._neighbours.after])[:TOKENS_AFTER],
        )

    def _read_neighbours(self, index: int) -> Surroundings:
        later = self._read_until(range(index + 1, len(self._counted)), TOKENS_AFTER)
        earlier = self._read_until(range(index - 1, -1, -1), TOKENS_BEFORE)
        return Surroundings(
            np.concatenate([LONE_BREAK, *reversed(earlier)]), np.concatenate([*later, LONE_BREAK])
        )

    def _read_until(self, indices: range, tokens_wanted: int) -> list[Ints]:
        parts = []
        for index in indices[: self._pace.neighbours]:
            self._reach(index)  # It is no further than the next to be scanned.
            parts.append(self._tokens.ids(index))
            tokens_wanted -= len(parts[-1])
            if tokens_wanted <= 0:
                break
        return parts

    def _reach(self, index: int) -> bool:
        """Scans down to a passage. False if that is too far for now."""
        self._scan(index + 1, self._pace.scanned_for_request)
        return self._tokens.needs_scan.find(1, 0, index + 1) < 0

    def _scan(self, stop: int, most: int) -> None:
        for changed in self._tokens.scan(stop, most):
            self._uncount(changed, changed + 1)
            self._neighbours = self._last_gap = None

    def _first_flagged(self, flags: bytearray) -> int:
        """Other than the passage being written, or -1."""
        index = flags.find(1)
        return flags.find(1, index + 1) if index == self._being_written else index

    def _count_if_little_is_left(self) -> None:
        """So that in ordinary writing no result depends on when background work gets its turn."""
        has_work = self._first_flagged(self._needs_count) >= 0
        if has_work and self._needs_count.count(1) <= self._pace.counted_a_step:
            self._count_some()

    def _count_some(self) -> None:
        if not self._memory:
            return
        texts: list[Ints] = []
        while len(texts) < self._pace.counted_a_step:
            if (index := self._first_flagged(self._needs_count)) < 0 or not self._reach(index):
                break
            texts.append(self._tokens.ids(index))
            self._counted[index], self._needs_count[index] = texts[-1], 0
        self._memory.change(texts, +1, self.number)

    def _uncount(self, start: int, stop: int) -> None:
        """Takes these passages out of the memory, until they are counted again."""
        texts = [ids for ids in self._counted[start:stop] if ids is not None]
        self._counted[start:stop] = [None] * (stop - start)
        self._needs_count[start:stop] = b"\1" * (stop - start)
        if self._memory:
            self._memory.change(texts, -1, self.number)
