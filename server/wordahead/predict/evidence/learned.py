"""Counts from all the writer's text that a document may draw on, however far from the cursor."""

import math

import numpy as np

from wordahead.arrays import Flags, Ints, best_of
from wordahead.learned.counts import NO_COUNTS, Counts
from wordahead.learned.memory import (
    AS_NAME,
    MID_SENTENCE,
    MID_SENTENCE_CAPITALS,
    SPELLED_SO,
    SUM_OF_DOCUMENTS,
    TALLIES,
    USES,
)
from wordahead.learned.phrases import LONGEST_CONTEXT, WORD_BITS, context_keys
from wordahead.predict.context import Context
from wordahead.predict.evidence.source import Candidates, Source

_FOLLOWERS_PROPOSED = 10
_COMMONEST_PROPOSED = 6
_FEW_ENOUGH_TO_PROPOSE_ALL = 22
_MOST_FOLLOWERS = 256
_LARGEST_FITTED = 400_000  # The ranker has seen no more words than this.


class LearnedCounts(Source):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._memories = [memory for memory in context.cursor.memories if memory.words]
        size = min(sum(memory.words for memory in self._memories), _LARGEST_FITTED)
        self.shared = {"far size": math.log1p(size), "far 2-gram total": 0, "far 3-gram total": 0}
        self._followers, self._likeliest_followers = NO_COUNTS, NO_COUNTS.keys
        if self._memories:
            last_words = context.recent_words.writer_ids[-LONGEST_CONTEXT:]
            self._context_keys = context_keys(last_words)[:, -1:]
            self._gather_followers()

    def propose(self, prefix: str) -> list[Ints]:
        if not self._memories:
            return []
        writer, followers = self.context.writer, self._likeliest_followers
        if not prefix:
            followers = followers[:_FOLLOWERS_PROPOSED]
            return [self.context.joint.joint_ids(followers[self.has(followers)])]
        words = writer.starting_with(prefix)
        if not len(words):
            return []
        words = words[self.has(words)]
        if len(words) > _FEW_ENOUGH_TO_PROPOSE_ALL:
            is_eligible = np.zeros(len(writer), np.bool_)
            is_eligible[words] = True
            followers = followers[is_eligible.take(followers)][:_FOLLOWERS_PROPOSED]
            commonest = best_of(self._tallies(words)[:, USES], _COMMONEST_PROPOSED)
            words = np.concatenate([followers, words.take(commonest)])
        return [self.context.joint.joint_ids(words)]

    def describe(self, candidates: Candidates) -> None:
        words, of_each = candidates.words.writer_ids, candidates.features.of_each
        tallies = np.log1p(self._tallies(words).T, dtype=np.float32)
        of_each["far uses"] = tallies[USES]
        of_each["far mid-sentence"] = tallies[MID_SENTENCE]
        of_each["far mid-sentence capitals"] = tallies[MID_SENTENCE_CAPITALS]
        if len(self._followers.keys):
            counts = self._followers.get(self._context_keys | words)
            of_each["far 2-grams"], of_each["far 3-grams"] = np.log1p(counts, dtype=np.float32)
        else:
            of_each["far 2-grams"] = of_each["far 3-grams"] = np.zeros(len(words), np.float32)

    def has(self, words: Ints) -> Flags:
        """Whether each is in use, and may be offered in this document.

        A strange word that stands once, in another document, may be a password or a typo.
        """
        tallies = self._tallies(words).T
        is_harmless = self.context.joint.model_knows(words)
        is_harmless |= tallies[AS_NAME] > 0
        is_harmless |= tallies[SUM_OF_DOCUMENTS] == self.context.cursor.document
        may_be_offered: Flags = tallies[USES] + is_harmless > 1
        return may_be_offered

    def is_habit(self, word: int) -> bool:
        """Whether it has followed the last two tokens twice or more, and no other word has."""
        if not len(self._followers.keys):
            return False
        longest = self._context_keys[-1]
        uses = self._followers.values[self._followers.keys >= longest].sum()
        return bool(2 <= self._followers.get(longest | word).item() == uses)

    def mid_sentence_uses(self, word: int) -> tuple[int, int]:
        """All of them, and those with a capital."""
        uses = capitals = 0
        for memory in self._memories:
            tallies = memory.tallies
            uses += tallies.item(word, MID_SENTENCE)
            capitals += tallies.item(word, MID_SENTENCE_CAPITALS)
        return uses, capitals

    def uses_of_spellings(self, ids: Ints) -> Ints:
        return self._tallies(ids)[:, SPELLED_SO]

    def lead(self, trait: int) -> int:
        """The sum of a trait that is 1, -1 or 0."""
        return sum(memory.trait_sums.item(trait) for memory in self._memories)

    def _tallies(self, ids: Ints) -> Ints:
        if not self._memories:
            return np.zeros((len(ids), TALLIES), np.int32)
        tallies = self._memories[0].tallies.take(ids, 0)
        for memory in self._memories[1:]:
            tallies += memory.tallies.take(ids, 0)
        return tallies

    def _gather_followers(self) -> None:
        contexts, followers = self._context_keys[:, 0], NO_COUNTS
        for memory in self._memories:
            followers = followers.plus(memory.phrases.followers(contexts))
        if not len(followers.keys):
            return
        # A count is below zero while a removal has got ahead of the addition that it undoes.
        self._followers = keys, counts = Counts(followers.keys, np.maximum(followers.values, 0))

        # A follower's share of its context, doubled for the longer context.
        promise = counts.astype(np.float32)
        edges = [*keys.searchsorted(contexts).tolist(), len(keys)]
        for length in range(LONGEST_CONTEXT):
            of_length = promise[edges[length] : edges[length + 1]]
            if len(of_length):
                total = of_length.sum()
                self.shared[f"far {length + 2}-gram total"] = math.log1p(total)
                of_length *= 2**length / (total + 1)
        best = best_of(promise, _MOST_FOLLOWERS)
        keys, promise = keys.take(best), promise.take(best)
        self._likeliest_followers = keys.take(promise.argsort()[::-1]) & (1 << WORD_BITS) - 1
