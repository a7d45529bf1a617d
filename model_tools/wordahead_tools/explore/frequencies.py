"""How often each n-gram of one order occurs, in bounded memory however many there are.

An n-gram is known by a 64-bit hash. Each block's hashes go to disk sorted, so that any range of
hashes can be fetched from all blocks and counted on its own.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from wordahead.arrays import Floats, Ints
from wordahead_tools.training.spill import Spill, Spilled

GAP = 0  # Stands for every token that is no word. No n-gram contains it.

_RANGES = 256
_RANGE_STARTS = np.arange(_RANGES, dtype=np.uint64) << np.uint64(56)
_HASHES_AT_ONCE = 2_000_000


@dataclass
class Frequencies:
    top: list[tuple[str, int]]
    spectrum: Counter[int]  # For each count, how many n-grams have it.

    @property
    def distinct(self) -> int:
        return self.spectrum.total()

    @property
    def total(self) -> int:
        return sum(count * entries for count, entries in self.spectrum.items())

    def entries_for(self, percent: int) -> int:
        """How many of the commonest n-grams make up this much of the text."""
        missing, taken = -(-self.total * percent // 100), 0
        for count, entries in sorted(self.spectrum.items(), reverse=True):
            if count * entries >= missing:
                return taken - (-missing // count)
            missing, taken = missing - count * entries, taken + entries
        return taken

    def coverage(self, entries: Floats) -> Floats:
        """The share of the text that so many of the commonest n-grams make up."""
        counts, sizes = np.array([(0, 0), *sorted(self.spectrum.items(), reverse=True)]).T
        return np.asarray(
            np.interp(entries, sizes.cumsum(), (counts * sizes).cumsum() / self.total)
        )


def spectrum_of(counts: Ints) -> Counter[int]:
    values, sizes = np.unique(counts[counts > 0], return_counts=True)
    return Counter(dict(zip(values.tolist(), sizes.tolist(), strict=True)))


def hashes(words: Ints, order: int) -> tuple[Ints, Ints]:
    """The hash of each n-gram in a text, and where it starts."""
    length = max(len(words) - order + 1, 0)
    mixed, whole = np.zeros(length, np.uint64), np.ones(length, np.bool_)
    for offset in range(order):
        column = words[offset : offset + length]
        whole &= column != GAP
        mixed ^= column.astype(np.uint64)
        mixed *= np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    (starts,) = whole.nonzero()
    return mixed.take(starts), starts


class NgramCounter:
    def __init__(self, order: int, spill: Spill) -> None:
        self._order, self._spill = order, spill
        # Of each block: its distinct hashes; and rows of a hash and its further occurrences.
        self._seen: list[tuple[Spilled, Ints]] = []
        self._repeated: list[tuple[Spilled, Ints]] = []

    def add(self, words: Ints) -> None:
        keys, counts = np.unique(hashes(words, self._order)[0], return_counts=True)
        self._seen.append(self._store(keys, keys))
        keys, further = keys[counts > 1], counts[counts > 1].astype(np.uint64) - np.uint64(1)
        self._repeated.append(self._store(np.column_stack([keys, further]), keys))

    def finish(self, texts: Iterable[Ints], spellings: list[str], shown: int) -> Frequencies:
        """`texts` are those that were added, in which to find what the commonest hashes say."""
        spectrum: Counter[int] = Counter()
        best: Counter[int] = Counter()
        for keys, counts in self._ranges():
            spectrum += spectrum_of(counts)
            top = np.argpartition(-counts, shown)[:shown] if len(keys) > shown else slice(None)
            best.update(dict(zip(keys[top].tolist(), counts[top].tolist(), strict=True)))
        named = self._spelled(dict(best.most_common(shown)), texts, spellings)
        return Frequencies(sorted(named, key=lambda entry: (-entry[1], entry[0])), spectrum)

    def _store(self, array: Ints, keys: Ints) -> tuple[Spilled, Ints]:
        edges = np.append(keys.searchsorted(_RANGE_STARTS), len(keys)).astype(np.uint32)
        return self._spill.put(array), edges

    def _ranges(self) -> Iterator[tuple[Ints, Ints]]:
        stored = sum(int(edges[-1]) for _, edges in self._seen)
        step = max(1, _RANGES * _HASHES_AT_ONCE // (stored + 1))
        for first in range(0, _RANGES, step):
            last = min(first + step, _RANGES)
            keys, counts = np.unique(self._fetch(self._seen, first, last), return_counts=True)
            repeated, further = self._fetch(self._repeated, first, last).T
            np.add.at(counts, keys.searchsorted(repeated), further.astype(np.int64))
            yield keys, counts

    def _fetch(self, blocks: list[tuple[Spilled, Ints]], first: int, last: int) -> Ints:
        parts = (block.rows(int(edges[first]), int(edges[last])) for block, edges in blocks)
        return np.concatenate(list(map(self._spill.get, parts)))

    def _spelled(
        self, counts: dict[int, int], texts: Iterable[Ints], spellings: list[str]
    ) -> Iterator[tuple[str, int]]:
        for words in texts:
            if not counts:
                return
            keys, starts = hashes(words, self._order)
            wanted = np.isin(keys, np.array(list(counts), np.uint64))
            for key, start in dict(zip(keys[wanted].tolist(), starts[wanted], strict=True)).items():
                ngram = words[start : start + self._order]
                yield " ".join(spellings[word] for word in ngram), counts.pop(key)
