"""Counts of the writer's 2- and 3-grams, which can change quickly at any size.

A key has, from the top: a shard, chosen by the word before; the context's length; a hash of the
context; and the word. So the followers of a context stand together, in one shard.
"""

from collections import deque

import numpy as np

from wordahead.arrays import Ints
from wordahead.learned.counts import NO_COUNTS, Counts
from wordahead.text.token_ids import BREAK_ID

LONGEST_CONTEXT = 2  # 4-grams would nearly double the memory, and add no accuracy.
WORD_BITS = 21

_SHARDS = 128
_SHARD_SHIFT = 56
_SHARD_EDGES = np.arange(1, _SHARDS) << _SHARD_SHIFT
_LENGTHS = (np.arange(LONGEST_CONTEXT) << 54)[:, None]
_HASH_MASK = (1 << 54) - (1 << WORD_BITS)
_MULTIPLIER = 0x2545F4914F6CDD1D

# In tokens: what a request may count before it answers, and what one background step counts.
_AT_ONCE = 6_000
_BATCH = 80_000
_MOST_RECENT_KEYS = 24_000


def context_keys(words: Ints) -> Ints:
    """For each context length, the key bits of the context that ends with each of the words."""
    keys = np.empty((LONGEST_CONTEXT, len(words)), np.int64)
    keys[:] = words
    within_paragraph = words != BREAK_ID
    for length in range(LONGEST_CONTEXT):
        if length:
            keys[length, 1:] += (keys[length - 1, :-1] >> 13) * within_paragraph[1:]
        keys[length] *= _MULTIPLIER
    keys &= _HASH_MASK
    keys |= _LENGTHS
    keys |= (words & _SHARDS - 1).astype(np.int64) << _SHARD_SHIFT
    return keys


class Phrases:
    """Small changes go to one small table. Large ones are merged in, a shard at a time."""

    def __init__(self) -> None:
        self._queue: deque[tuple[Ints, Ints, int]] = deque()
        self.queued = 0
        self._recent = NO_COUNTS
        self._unmerged: dict[int, Counts] = {}
        self._shards = [NO_COUNTS] * _SHARDS

    @property
    def behind(self) -> bool:
        crowded = len(self._recent.keys) > _MOST_RECENT_KEYS
        return crowded or self.queued > _AT_ONCE or bool(self._unmerged)

    def change(self, words: Ints, counted: Ints, sign: int) -> None:
        """Adds or takes away the n-grams that end at the `counted` places, none of them 0."""
        for start in range(0, len(counted), _BATCH):
            places = counted[start : start + _BATCH]
            first = max(0, places.item(0) - LONGEST_CONTEXT)
            self._queue.append((words[first : places.item(-1) + 1], places - first, sign))
        self.queued += len(counted)

    def merge_if_few_are_queued(self) -> None:
        if 0 < self.queued <= _AT_ONCE:
            self._recent = self._recent.plus(self._dequeue())

    def followers(self, contexts: Ints) -> Counts:
        """The merged n-grams with these context keys, which are one column of `context_keys`."""
        shard = contexts.item(0) >> _SHARD_SHIFT
        edges = contexts[:, None] + (0, 1 << WORD_BITS)
        found = NO_COUNTS
        for table in (self._shards[shard], self._unmerged.get(shard, NO_COUNTS), self._recent):
            if len(table.keys):
                found = found.plus(table.between(edges))
        return found

    def work(self) -> None:
        """A few milliseconds of catching up."""
        if self._unmerged:
            merged = 0
            while self._unmerged and merged < 300_000:
                shard, counts = self._unmerged.popitem()
                self._shards[shard] = self._shards[shard].plus(counts).compact()
                merged += len(self._shards[shard].keys) + 5_000
            return
        if self.queued > _AT_ONCE:
            counts = self._dequeue()
        else:
            counts, self._recent = self._recent, NO_COUNTS
        edges = [0, *counts.keys.searchsorted(_SHARD_EDGES).tolist(), len(counts.keys)]
        self._unmerged = {
            shard: counts.part(edges[shard], edges[shard + 1])
            for shard in range(_SHARDS)
            if edges[shard] < edges[shard + 1]
        }

    def _dequeue(self) -> Counts:
        keys: dict[int, list[Ints]] = {}
        goal = max(0, self.queued - _BATCH)
        while self.queued > goal:
            words, places, sign = self._queue.popleft()
            self.queued -= len(places)
            ngrams = context_keys(words).take(places - 1, axis=1) | words.take(places)
            keys.setdefault(sign, []).append(ngrams.ravel())
        counts = NO_COUNTS
        for sign, parts in keys.items():
            counts = counts.plus(Counts.of(np.concatenate(parts), sign))
        return counts
