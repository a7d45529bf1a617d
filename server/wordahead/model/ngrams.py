"""Backoff scoring over a trie of contexts, which is read from the last word backwards.

An entry is 32 bits: 3 for its level, 21 for a word and 8 for a quantized logarithm. Entries with
one parent stand together, sorted by word. All logarithms are natural.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache, partial
from typing import Self

import numpy as np

from wordahead.arrays import Array, Floats, Ints, best_of
from wordahead.model.container import require
from wordahead.text.token_ids import BREAK_ID

HIGHEST_ORDER = 8
WORD_MASK = (1 << 21) - 1

_STEP = 1 / 14
_BACKOFF_OF_ONE = 48  # Other tools' models have backoff weights above 1.
LOG_PROBABILITIES = (np.arange(256) * -_STEP).astype(np.float32)
LOG_BACKOFFS = ((_BACKOFF_OF_ONE - np.arange(256)) * _STEP).astype(np.float32)

_LEVEL_TAGS = (np.arange(HIGHEST_ORDER - 1, dtype=np.uint32) << 29)[:, None]
_SCANNED_AT_ONCE = 1 << 16  # So that temporary arrays stay in the processor's cache.
_END = np.array([0xFFFFFFFF], np.uint32)


def gram_entries(level: int, words: Ints, log_probabilities: Floats) -> Ints:
    """`level` is 0 for the followers of one word, 1 for those of two, and so on."""
    return _entries(words, log_probabilities / -_STEP) | np.uint32(level << 29)


def context_entries(words: Ints, log_backoffs: Floats) -> Ints:
    return _entries(words, _BACKOFF_OF_ONE - log_backoffs / _STEP)


def words_of(entries: Ints) -> Ints:
    return entries >> 8 & WORD_MASK


def _entries(words: Ints, steps: Floats) -> Ints:
    entries: Ints = np.rint(steps).clip(0, 255).astype(np.uint32) | words.astype(np.uint32) << 8
    return entries


@dataclass
class Level:
    """All contexts of one length, and the n-grams that continue them."""

    context_starts: Ints  # For each context one word shorter, where its extensions begin.
    contexts: Ints  # The word furthest back, and the backoff weight.
    gram_starts: Ints  # For each context, where its followers begin.
    grams: Ints  # The following word, and its probability.


class Ngrams:
    def __init__(self, unigrams: Floats, levels: list[Level]) -> None:
        self.unigrams, self.levels = unigrams, levels
        # Python reads single values from a memoryview several times faster than from an array.
        self._views = [
            (
                level.context_starts.data,
                level.contexts.data,
                level.gram_starts.data,
                level.grams.data,
            )
            for level in levels
        ]
        self._commonest = lru_cache(1024)(partial(_highest, unigrams))

    @property
    def order(self) -> int:
        return len(self.levels) + 1

    @property
    def counts(self) -> list[int]:
        """How many n-grams each order has."""
        return [len(self.unigrams), *(len(level.grams) for level in self.levels)]

    def after(self, context: Sequence[int]) -> "Distribution":
        """What follows these token ids. Nothing before a paragraph break counts."""
        matches = self._matches(context)
        followers = [
            level.grams[start:stop]
            for level, (start, stop, _) in zip(self.levels, matches, strict=False)
        ]
        return Distribution(self, followers, [backoff for _, _, backoff in matches])

    def log_probability(self, context: Sequence[int], word: int) -> float:
        """For one word, this is several times quicker than `after`."""
        matches, backoffs = self._matches(context), 0.0
        for level in range(len(matches) - 1, -1, -1):
            start, stop, backoff = matches[level]
            grams, key = self._views[level][-1], level << 29 | word << 8
            at = bisect_left(grams, key, start, stop)
            if at < stop and (steps := grams[at] - key) < 256:
                return backoffs - steps * _STEP
            backoffs += backoff
        return backoffs + float(self.unigrams.item(word))

    def before(self, word: int) -> tuple[Ints, Floats]:
        """The tokens that have a 2-gram to `word`, in order, and its log probability after each."""
        if not self.levels:
            return np.zeros(0, np.uint32), np.zeros(0, np.float32)
        level, found = self.levels[0], []
        for start in range(0, len(level.grams) + 1, _SCANNED_AT_ONCE):
            part = level.grams[start : start + _SCANNED_AT_ONCE]
            found.append((part >> 8 == word).nonzero()[0] + start)
        places = np.concatenate(found).astype(np.uint32)
        contexts = level.contexts.take(
            level.gram_starts.searchsorted(places, "right") - 1, mode="clip"
        )
        return contexts >> 8, LOG_PROBABILITIES.take(level.grams.take(places) & 255)

    def _matches(self, context: Sequence[int]) -> list[tuple[int, int, float]]:
        """For each known ending of the context: where its followers lie, and its backoff weight."""
        matches, node = [], 0
        for word, views in zip(reversed(context), self._views, strict=False):
            context_starts, contexts, gram_starts, _ = views
            end = context_starts[node + 1]
            node = bisect_left(contexts, word << 8, context_starts[node], end)
            if node == end or contexts[node] >> 8 != word:
                break
            backoff = (_BACKOFF_OF_ONE - (contexts[node] & 255)) * _STEP
            matches.append((gram_starts[node], gram_starts[node + 1], backoff))
            if word == BREAK_ID:
                break
        return matches

    def commonest(self, start: int, stop: int, count: int) -> Ints:
        """With no context, the likeliest `count` ids from `start` to `stop`."""
        if stop - start <= count:
            return np.arange(start, stop)
        return self._commonest(start, stop, count)

    def to_arrays(self) -> dict[str, Array]:
        return {"unigrams": self.unigrams} | {
            f"{name}.{length}": array
            for length, level in enumerate(self.levels, 1)
            for name, array in vars(level).items()
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], order: int, tokens: int) -> Self:
        unigrams = arrays["unigrams"]
        require(1 <= order <= HIGHEST_ORDER, "its order is out of range")
        require(
            unigrams.shape == (tokens,)
            and unigrams.dtype == np.float32
            and ((unigrams <= 0) & (unigrams > -1000)).all(),
            "its unigrams do not match its vocabulary",
        )
        levels, parents = [], 1
        for length in range(1, order):
            level = Level(*(arrays[f"{field.name}.{length}"] for field in fields(Level)))
            require(
                _is_sound(level, length - 1, parents, tokens),
                f"its {length + 1}-grams do not add up",
            )
            levels.append(level)
            parents = len(level.contexts)
        return cls(unigrams, levels)


def _highest(values: Floats, start: int, stop: int, count: int) -> Ints:
    return best_of(values[start:stop], count) + start


def _is_sound(level: Level, number: int, parents: int, tokens: int) -> bool:
    """Whether every look-up stays within the arrays."""
    tag = number << 29
    return (
        all(array.dtype == np.uint32 and array.ndim == 1 for array in vars(level).values())
        and len(level.context_starts) == parents + 1
        and len(level.gram_starts) == len(level.contexts) + 1
        and level.context_starts.max() == len(level.contexts)
        and level.gram_starts.max() == len(level.grams)
        and level.grams.min(initial=tag) == tag
        and level.grams.max(initial=tag) < tag + (tokens << 8)
    )


class Distribution:
    """The probabilities of all tokens after one context."""

    def __init__(self, ngrams: Ngrams, followers: list[Ints], backoffs: list[float]) -> None:
        self._ngrams, self.backoffs = ngrams, backoffs
        self._tags = _LEVEL_TAGS[: len(followers)]
        # The level tags keep the joined entries sorted, so one search serves all levels.
        self._entries = np.concatenate([*followers, _END])

    def by_order(self, words: Ints) -> Floats:
        """Log probabilities: a row for no context, then one for each word of it that matched."""
        rows = np.empty((len(self.backoffs) + 1, len(words)), np.float32)
        rows[0] = self._ngrams.unigrams.take(words)
        keys = words.astype(np.uint32) << 8 | self._tags
        steps = self._entries.take(self._entries.searchsorted(keys), mode="clip") - keys
        LOG_PROBABILITIES.take(steps, mode="clip", out=rows[1:])
        missing = steps > 255
        for level, backoff in enumerate(self.backoffs):
            np.add(rows[level], backoff, out=rows[level + 1], where=missing[level])
        return rows

    def log_probabilities(self, words: Ints) -> Floats:
        longest: Floats = self.by_order(words)[-1]
        return longest

    def likeliest(self, start: int, stop: int, count: int) -> list[Ints]:
        """For each order, its best `count` of the ids from `start` to `stop`."""
        edges = self._entries.searchsorted(
            np.array([start << 8, stop << 8], np.uint32) | self._tags
        )
        best = [self._ngrams.commonest(start, stop, count)]
        for first, last in edges.tolist():
            entries = self._entries[first:last]
            if last - first > count:
                by_probability = entries << 24 | entries >> 8
                by_probability.partition(count)
                best.append(by_probability[:count] & WORD_MASK)
            elif last > first:
                best.append(words_of(entries))
        return best
