"""An open buffer, and keeping what it teaches true under any edit.

Each passage is counted into the memory on its own, so an edit undoes only the passages that it
touched. The passage being written is left out until the writer moves on, so that half-typed words
never count.
"""

import itertools

import numpy as np

from wordahead.arrays import Ints
from wordahead.learned.memory import Memory, Steps
from wordahead.learned.passage_tokens import PassageTokens
from wordahead.learned.surroundings import TOKENS_AFTER, TOKENS_BEFORE, Surroundings
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.text.buffer import Buffer, Splice
from wordahead.text.formats import Format
from wordahead.text.token_ids import LONE_BREAK

_SCANNED_A_STEP = 400
_COUNTED_A_STEP = 24
_MOST_NEIGHBOURS = 200
_NUMBERS = itertools.count(1)


class Document:
    def __init__(self, text: str, text_format: Format, vocabulary: WriterVocabulary) -> None:
        self.number = next(_NUMBERS)
        self.buffer, self.format = Buffer(text), text_format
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
            self._last_surroundings = self._surroundings(index, before, after)
            self._last_gap = before, after
        return self._last_surroundings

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
        return self._memory is not None and (
            self._first_flagged(self._needs_count) >= 0
            or self._first_flagged(self._tokens.needs_scan) >= 0
            or self._memory.phrases.behind
        )

    def catch_up(self) -> Steps:
        while self._memory and self.behind:
            if (unscanned := self._first_flagged(self._tokens.needs_scan)) >= 0:
                self._scan(unscanned + _SCANNED_A_STEP)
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
        self._scan(index + 1)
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
        for index in indices[:_MOST_NEIGHBOURS]:
            parts.append(self._ids(index))
            tokens_wanted -= len(parts[-1])
            if tokens_wanted <= 0:
                break
        return parts

    def _ids(self, index: int) -> Ints:
        self._scan(index + 1)
        return self._tokens.ids(index)

    def _scan(self, stop: int) -> None:
        for changed in self._tokens.scan(stop):
            self._uncount(changed, changed + 1)
            self._neighbours = self._last_gap = None

    def _first_flagged(self, flags: bytearray) -> int:
        """Other than the passage being written, or -1."""
        index = flags.find(1)
        return flags.find(1, index + 1) if index == self._being_written else index

    def _count_if_little_is_left(self) -> None:
        """So that in ordinary writing no result depends on when background work gets its turn."""
        has_work = self._first_flagged(self._needs_count) >= 0
        if has_work and self._needs_count.count(1) <= _COUNTED_A_STEP:
            self._count_some()

    def _count_some(self) -> None:
        if not self._memory:
            return
        texts: list[Ints] = []
        while len(texts) < _COUNTED_A_STEP:
            if (index := self._first_flagged(self._needs_count)) < 0:
                break
            texts.append(self._ids(index))
            self._counted[index], self._needs_count[index] = texts[-1], 0
        self._memory.change(texts, +1, self.number)

    def _uncount(self, start: int, stop: int) -> None:
        """Takes these passages out of the memory, until they are counted again."""
        texts = [ids for ids in self._counted[start:stop] if ids is not None]
        self._counted[start:stop] = [None] * (stop - start)
        self._needs_count[start:stop] = b"\1" * (stop - start)
        if self._memory:
            self._memory.change(texts, -1, self.number)
