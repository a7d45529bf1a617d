"""An open buffer, and keeping what it teaches true under any edit.

Each passage is read and counted on its own, so an edit undoes only the passages that it touched.
The one being written in is kept back until the writer moves on: half-typed words never count.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordahead.arrays import Ints
from wordahead.learned.lexicon import Lexicon
from wordahead.learned.memory import Memory, Steps
from wordahead.text.buffer import Buffer
from wordahead.text.formats import Format, State
from wordahead.text.marks import CURSOR
from wordahead.text.numbering import LONE_BREAK
from wordahead.text.typed import word_start

# How many tokens on either side of the cursor's passage are near enough to be weighed one by one.
BEHIND, AHEAD = 2048, 384

_SCANNED_A_STEP = 400
_COUNTED_A_STEP = 24
_MOST_PASSAGES_NEAR = 200


@dataclass(slots=True)
class _Reading:
    """What the format made of a passage."""

    entry: State
    exit: State
    ids: Ints | None = None
    counted: bool = False


class Surroundings(NamedTuple):
    """The tokens on either side of the word being typed."""

    before: Ints
    after: Ints


class Document:
    def __init__(self, text: str, format: Format, lexicon: Lexicon) -> None:
        self.buffer = Buffer(text)
        # A new object whenever anything changes outside the passage being written in.
        self.revision = object()
        self._format, self._lexicon = format, lexicon
        self._memory: Memory | None = None
        self._held: int | None = None
        self._neighbours: tuple[object, Surroundings] | None = None
        # One entry for each passage. Flags are bytes, which `find` searches at no cost.
        count = len(self.buffer.passages)
        self._readings: list[_Reading | None] = [None] * count
        self._unscanned = bytearray(b"\1" * count)
        self._uncounted = bytearray(b"\1" * count)

    def replace(self, start: int, end: int, text: str) -> None:
        first, stop, count = self.buffer.replace(start, end, text)
        self._uncount(self._readings[first:stop])
        self._readings[first:stop] = [None] * count
        self._unscanned[first:stop] = self._uncounted[first:stop] = b"\1" * count
        if (first, stop, count) != (self._held, first + 1, 1):
            self._held = None
        self._hold(self.buffer.locate(start + len(text))[0] if self._held is None else first)

    def teach(self, memory: Memory | None) -> None:
        """Moves this document's counts to `memory`."""
        if memory is self._memory:
            return
        if self._memory:
            self._uncount(self._readings)
            self._memory.withholding.pop(self, None)
        self._memory, self._held = memory, None
        self._uncounted = bytearray(b"\1" * len(self._readings))

    @property
    def behind(self) -> bool:
        """Whether `catch_up` has work."""
        return self._memory is not None and (
            self._next(self._uncounted) >= 0
            or self._next(self._unscanned) >= 0
            or self._memory.phrases.behind
        )

    def catch_up(self) -> Steps:
        while self._memory and self.behind:
            if (unscanned := self._next(self._unscanned)) >= 0:
                self._scan(unscanned + _SCANNED_A_STEP)
            elif self._next(self._uncounted) >= 0 and not self._memory.is_backlogged:
                self._count_some()
            else:
                yield from self._memory.settle()
            yield

    def around(self, index: int, before: str, after: str) -> Surroundings | None:
        """With passage `index` split at the word being typed. None if that is not in prose."""
        self._hold(index)
        self._scan(index + 1)
        marked = CURSOR.join((before.replace(CURSOR, "x"), after.replace(CURSOR, "x")))
        ids = self._lexicon.encode(self._format.read(marked, self._reading(index).entry)[0])
        (places,) = (ids == self._lexicon.cursor).nonzero()
        if not len(places):
            return None
        self._count_if_little_is_left()
        far_before, far_after = self._neighbours_of(index)
        return Surroundings(
            np.concatenate([far_before, ids[: places[0]]])[-BEHIND:],
            np.concatenate([ids[places[0] + 1 :], far_after])[:AHEAD],
        )

    def _hold(self, index: int) -> None:
        if index != self._held:
            self._held, self.revision = index, object()
            self._uncount([self._readings[index]])
            self._uncounted[index] = 1
            if self._memory:
                self._memory.withholding[self] = self._hand_in

    def _hand_in(self) -> None:
        self._held, self.revision = None, object()
        self._count_if_little_is_left()

    def _next(self, flags: bytearray) -> int:
        """The first flagged passage other than the held one, or -1."""
        index = flags.find(1)
        return flags.find(1, index + 1) if index == self._held else index

    def _scan(self, stop: int) -> None:
        """Brings the format's state up to date for the passages before `stop`."""
        passages, readings, index = self.buffer.passages, self._readings, 0
        while (index := self._unscanned.find(1, index, stop)) >= 0:
            entry = self._reading(index - 1).exit if index else None
            reading = readings[index]
            if reading is None or reading.entry != entry:
                if reading:
                    self._uncount([reading])
                    self.revision = object()
                reading = readings[index] = _Reading(
                    entry, self._format.skip(passages[index], entry)
                )
                self._uncounted[index] = 1
            self._unscanned[index] = 0
            index += 1
            if index < len(readings) and (later := readings[index]) and later.entry != reading.exit:
                self._unscanned[index] = 1

    def _reading(self, index: int) -> _Reading:
        reading = self._readings[index]
        assert reading, "the passage has been scanned"
        return reading

    def _ids(self, index: int) -> Ints:
        self._scan(index + 1)
        reading = self._reading(index)
        if reading.ids is None:
            text = self.buffer.passages[index]
            # Only the last passage can end in a word, which may well be unfinished.
            finished = text[: word_start(text, len(text))]
            reading.ids = self._lexicon.encode(self._format.read(finished, reading.entry)[0])
        return reading.ids

    def _neighbours_of(self, index: int) -> Surroundings:
        if self._neighbours is None or self._neighbours[0] is not self.revision:
            later = self._gather(range(index + 1, len(self._readings)), AHEAD)
            earlier = self._gather(range(index - 1, -1, -1), BEHIND)
            before = np.concatenate([LONE_BREAK, *reversed(earlier)])
            after = np.concatenate([*later, LONE_BREAK])
            self._neighbours = self.revision, Surroundings(before, after)
        return self._neighbours[1]

    def _gather(self, indices: range, wanted: int) -> list[Ints]:
        parts = []
        for index in indices[:_MOST_PASSAGES_NEAR]:
            parts.append(self._ids(index))
            if (wanted := wanted - len(parts[-1])) <= 0:
                break
        return parts

    def _count_if_little_is_left(self) -> None:
        """So that in ordinary writing no result depends on when background work gets its turn."""
        if self._next(self._uncounted) >= 0 and self._uncounted.count(1) <= _COUNTED_A_STEP:
            self._count_some()

    def _count_some(self) -> None:
        if not self._memory:
            return
        texts: list[Ints] = []
        while len(texts) < _COUNTED_A_STEP and (index := self._next(self._uncounted)) >= 0:
            texts.append(self._ids(index))
            self._reading(index).counted, self._uncounted[index] = True, 0
        self._memory.change(texts, +1)

    def _uncount(self, readings: list[_Reading | None]) -> None:
        texts = []
        for reading in readings:
            if reading and reading.counted and reading.ids is not None:
                reading.counted = False
                texts.append(reading.ids)
        if self._memory:
            self._memory.change(texts, -1)
