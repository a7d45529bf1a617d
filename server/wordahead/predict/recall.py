"""Evidence from all the writer's text that a document may draw on."""

from collections.abc import Sequence

import numpy as np

from wordahead.arrays import Floats, Ints
from wordahead.learned.counts import NO_COUNTS
from wordahead.learned.memory import SPELLED_SO, USES, Memory
from wordahead.learned.phrases import LONGEST_CONTEXT, WORD_BITS, context_keys

FEATURES = (
    *("far uses", "far mid-sentence", "far mid-sentence capitals"),
    *("far 2-grams", "far 3-grams"),
)
TOTALS = ("far size", "far 2-gram total", "far 3-gram total")

_MOST_FOLLOWERS = 256
_LARGEST_FITTED = 400_000  # The ranker has seen no more words than this.


class Recall:
    def __init__(self, memories: Sequence[Memory], last_words: Ints) -> None:
        self._memories = [memory for memory in memories if memory.words]
        self._followers, self.promising = NO_COUNTS, NO_COUNTS.keys
        size = min(sum(memory.words for memory in memories), _LARGEST_FITTED)
        self.totals = [size, *[0] * LONGEST_CONTEXT]
        if not self._memories:
            return
        self._contexts = context_keys(last_words)[:, -1:]
        for memory in self._memories:
            self._followers = self._followers.plus(memory.phrases.followers(self._contexts[:, 0]))
        if len(self._followers.keys):
            self._survey_followers()

    def _survey_followers(self) -> None:
        # A count is below zero while a removal has got ahead of the addition that it undoes.
        keys, counts = self._followers.keys, np.maximum(self._followers.values, 0)
        self._followers = self._followers._replace(values=counts)
        promise = counts.astype(np.float32)
        edges = [*keys.searchsorted(self._contexts[:, 0]).tolist(), len(keys)]
        for length in range(LONGEST_CONTEXT):
            of_length = promise[edges[length] : edges[length + 1]]
            if len(of_length):
                self.totals[1 + length] = total = int(of_length.sum())
                of_length *= -(2**length) / (total + 1)
        if len(keys) > _MOST_FOLLOWERS:
            best = promise.argpartition(_MOST_FOLLOWERS)[:_MOST_FOLLOWERS]
            keys, promise = keys.take(best), promise.take(best)
        self.promising = keys.take(promise.argsort()) & (1 << WORD_BITS) - 1

    def uses(self, words: Ints) -> Ints:
        return self.tallies(words)[:, USES]

    def tallies(self, ids: Ints) -> Ints:
        if not self._memories:
            return np.zeros((len(ids), SPELLED_SO + 1), np.int32)
        tallies = self._memories[0].tallies.take(ids, 0)
        for memory in self._memories[1:]:
            tallies += memory.tallies.take(ids, 0)
        return tallies

    def describe(self, words: Ints, out: Floats) -> None:
        out[:SPELLED_SO] = self.tallies(words).T[:SPELLED_SO]
        out[SPELLED_SO:] = self._followers.get(self._contexts | words) if self.totals[1] else 0

    def curly_lead(self) -> int:
        return sum(memory.curly_lead for memory in self._memories)
