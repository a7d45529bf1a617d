"""The text around the cursor, where it matters how recent a use is: a cache language model."""

import math

import numpy as np

from wordahead.arrays import Flags, Floats, Ints, best_of
from wordahead.learned.surroundings import TOKENS_AFTER, TOKENS_BEFORE
from wordahead.learned.vocabulary import STEM
from wordahead.model.vocabulary import STEMS
from wordahead.predict.context import Context
from wordahead.predict.evidence.source import Candidates, Source
from wordahead.text.token_ids import BREAK_ID, LONE_BREAK, UNKNOWN_ID

_MOST_PROPOSED = 16
_LONGEST_CONTEXT = 4
_LONGEST_MATCH = 12
_PADDING = np.full(_LONGEST_CONTEXT, UNKNOWN_ID, np.int32)

# What a use counts for, by its distance from the cursor in tokens.
_DISTANCES = np.arange(1, TOKENS_BEFORE + TOKENS_AFTER + 8)
_WEIGHTS = np.array(
    [4 * np.exp(-_DISTANCES / 400), 4 * np.exp(-_DISTANCES / 40), len(_DISTANCES) / _DISTANCES]
)
_WEIGHTS_BEFORE = _WEIGHTS[:, ::-1].copy()
_WEIGHTS_AFTER = _WEIGHTS[:, 20:]  # Writers repeat what follows less than what came before.
_POSITIONS = np.arange(len(_DISTANCES), dtype=np.int16)

# The statistics of a word, and how much each speaks for proposing it. Only the ranker ranks.
_PROMISE = {
    "near uses": 0.1,
    "near recent uses": 0.2,
    "near latest uses": 0.1,
    "near closeness": 0,
    "near mid-sentence": 0,
    "near mid-sentence capitals": 0,
    "near 2-grams": 2,
    "near recent 2-grams": 1,
    "near 2-grams with capital": 0,
    "near 3-grams": 8,
    "near 4-grams": 16,
    "near 5-grams": 16,
    "near match length": 4,
    "near skip-grams": 0.5,
    "near before next": 2,
    "near between": 16,
}
_PROMISE_WEIGHTS = np.array(list(_PROMISE.values()), np.float32)


class NearbyText(Source):
    """Its table has a column for each position in the text.

    A word's statistics stand in the column of its last use, so that nothing here is as large as
    the vocabulary but the index of columns. Column 0, all zeros, is that of any absent word.
    """

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        writer, before, after = (
            context.writer,
            context.surroundings.before,
            context.surroundings.after,
        )
        if not context.settings.learn:
            before = after = before[:0]
        # What follows the cursor goes first, so that the text ends with the context.
        self._ids = np.concatenate([_PADDING, after, LONE_BREAK, before])
        self._words = writer.word.take(self._ids)
        size = len(self._ids)

        # The spare last entry stands for all words that are numbered later.
        self._column_of_word = np.zeros(len(writer) + 1, np.int16)
        self._column_of_word[self._words] = _POSITIONS[:size]
        self._column_of_word[UNKNOWN_ID] = 0
        self._columns = self._column_of_word.take(self._words).astype(np.intp)
        self._table = np.zeros((len(_PROMISE), size), np.float32)
        self._rows = dict(zip(_PROMISE, self._table, strict=True))

        before_weights = _WEIGHTS_BEFORE[:, len(_DISTANCES) - len(before) :]
        weights = np.concatenate([_WEIGHTS_AFTER[:, : size - len(before)], before_weights], axis=1)
        recent, latest, self._rows["near closeness"][:] = weights
        self._count_uses(recent, latest)
        # What followed the longest earlier match of the last tokens, and that match's length.
        self.continuations: Ints = self._ids[:0]
        self.match_length = 0
        self._count_followers(recent)
        self._count_skip_grams()
        self._count_predecessors(after)
        self.shared["near longest match"] = math.log1p(self.match_length)
        self._table[:, 0] = 0
        self.shared["near size"] = math.log1p(size)

        (used,) = self._rows["near uses"].nonzero()
        used = used[writer.is_word.take(self._words.take(used))]
        self._used_words = self._words.take(used)
        stems = writer.traits[self._used_words, STEM]
        self._uses_of_stem = np.bincount(stems, self._rows["near uses"].take(used), STEMS)

    def propose(self, prefix: str) -> list[Ints]:
        words = self._used_words
        if prefix:
            words = self.context.writer.starting_with(prefix)
            words = words[self.has(words)]
        if len(words) > _MOST_PROPOSED:
            promise = _PROMISE_WEIGHTS.dot(self._table.take(self._columns_of(words), 1))
            words = words.take(best_of(promise, _MOST_PROPOSED))
        return [self.context.joint.joint_ids(words)]

    def describe(self, candidates: Candidates) -> None:
        words, of_each = candidates.words, candidates.features.of_each
        statistics = self._table.take(self._columns_of(words.writer_ids), 1)
        of_each.update(zip(_PROMISE, np.log1p(statistics), strict=True))
        of_each["near stem"] = np.log1p(self._uses_of_stem.take(words.stems))

    def has(self, words: Ints) -> Flags:
        return self._columns_of(words) > 0

    def is_habit(self, word: int) -> bool:
        """Whether it has followed the last two tokens twice or more, and nothing else has."""
        uses = self._rows["near 3-grams"]
        return bool(2 <= uses.take(self._columns_of(np.array(word))) == uses.sum())

    def mid_sentence_uses(self, word: int) -> tuple[float, float]:
        """All of them, and those with a capital."""
        column = self._column_of_word.item(min(word, len(self._column_of_word) - 1))
        uses, capitals = self._rows["near mid-sentence"], self._rows["near mid-sentence capitals"]
        return uses.item(column), capitals.item(column)

    def uses_of_spellings(self, ids: Ints) -> Ints:
        uses: Ints = (self._ids == ids[:, None]).sum(axis=1)
        return uses

    def lead(self, trait: int) -> int:
        """The sum of a trait that is 1, -1 or 0."""
        return int(self.context.writer.traits[self._ids, trait].sum())

    def _columns_of(self, words: Ints) -> Ints:
        return self._column_of_word.take(words, mode="clip")

    def _tally(self, name: str, columns: Ints, weights: Floats | None = None) -> None:
        self._rows[name][:] = np.bincount(columns, weights, len(self._ids))

    def _count_uses(self, recent: Floats, latest: Floats) -> None:
        writer, columns = self.context.writer, self._columns
        self._tally("near uses", columns)
        self._tally("near recent uses", columns, recent)
        self._tally("near latest uses", columns, latest)
        mid_sentence = writer.mid_sentence(self._ids)
        self._tally("near mid-sentence", columns, mid_sentence)
        capitals = mid_sentence & writer.has_capital.take(self._ids)
        self._tally("near mid-sentence capitals", columns[capitals])

    def _count_followers(self, recent: Floats) -> None:
        """Counts what followed earlier uses of the last one to four tokens."""
        words, columns, start = self._words, self._columns, len(_PADDING)
        for name in ("2-gram", "3-gram", "4-gram", "5-gram", "skip"):
            self.shared[f"near {name} total"] = 0

        positions = (words[start - 1 : -1] == words[-1]).nonzero()[0] + start
        if len(positions):
            followers = columns.take(positions)
            capitals = self.context.writer.has_capital.take(self._ids.take(positions))
            self._tally("near recent 2-grams", followers, recent.take(positions))
            self._tally("near 2-grams with capital", followers, capitals)
        while len(positions) and self.match_length < _LONGEST_MATCH:
            length = self.match_length = self.match_length + 1
            self.continuations = self._ids.take(positions)
            self._rows["near match length"][columns.take(positions)] = length
            if length <= _LONGEST_CONTEXT:
                self._tally(f"near {length + 1}-grams", columns.take(positions))
                self.shared[f"near {length + 1}-gram total"] = math.log1p(len(positions))
            if words[-length] == BREAK_ID:  # Context ends at the start of its paragraph.
                break
            earlier = words.take(positions - length - 1, mode="clip")
            positions = positions[earlier == words[-length - 1]]

    def _count_skip_grams(self) -> None:
        """Counts what followed the last token but one, with any token in between."""
        words, start = self._words, len(_PADDING)
        if words[-1] != BREAK_ID:
            skips = self._columns[start:][words[start - 2 : -2] == words[-2]]
            self._tally("near skip-grams", skips)
            self.shared["near skip total"] = math.log1p(len(skips))

    def _count_predecessors(self, after: Ints) -> None:
        """Counts what came before other uses of the token after the cursor."""
        if not len(after) or after.item(0) == BREAK_ID:
            return
        words, start = self._words, len(_PADDING)
        positions = (words[start + 1 :] == words[start]).nonzero()[0] + start
        self._tally("near before next", self._columns.take(positions))
        between = positions[words.take(positions - 1) == words[-1]]
        self._tally("near between", self._columns.take(between))
