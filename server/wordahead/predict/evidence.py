"""Candidates for the next word, and all that speaks for each, as the ranker reads it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordahead.arrays import Floats, Ints, run_starts
from wordahead.learned.document import Surroundings
from wordahead.learned.memory import Memory
from wordahead.learned.phrases import LONGEST_CONTEXT
from wordahead.model.ngrams import HIGHEST_ORDER
from wordahead.model.vectors import REACH
from wordahead.predict import link as column
from wordahead.predict import nearby, recall
from wordahead.predict.link import Link
from wordahead.predict.nearby import Nearby
from wordahead.predict.recall import Recall
from wordahead.text.casing import position_after
from wordahead.text.numbering import BREAK_ID, UNKNOWN_ID
from wordahead.text.tokens import HYPHEN

# Counts come first, and are given as logarithms.
_COUNTS = (*nearby.FEATURES, *recall.FEATURES, "letters left")
_OF_WORD = (
    *("1-gram", "2-gram", "3-gram", "n-gram", "n-gram share"),
    *("vector share", "vector prior", "unknown", "capital share", "capital share after name"),
)
_OF_PREFIX = ("letters typed", "none typed", "capital typed", "capitals typed", "n-gram mass")
_OF_CONTEXT = (
    *nearby.TOTALS,
    *recall.TOTALS,
    *("matched", "backoff", "last backoff", "last word's 1-gram", "model size", "has vectors"),
    *("sentence start", "paragraph start", "after name", "after hyphen", "after unknown"),
)
FEATURES = (*_COUNTS, *_OF_WORD, *_OF_PREFIX, *_OF_CONTEXT)
ROW = {name: row for row, name in enumerate(FEATURES)}

_NEAR = slice(0, len(nearby.FEATURES))
_FAR = slice(_NEAR.stop, _NEAR.stop + len(recall.FEATURES))
_WORD, _SHARED = len(_COUNTS), len(_COUNTS) + len(_OF_WORD)

# How many candidates each source may put forward.
_FROM_EACH_ORDER = 20
_FROM_EACH_ORDER_IN_MID_WORD = 40
_FROM_NEARBY = 16
_FROM_FOLLOWERS = 10
_FROM_USES = 6


class Candidates(NamedTuple):
    codes: Ints
    features: Floats  # A row for each of FEATURES.

    def whole_count(self, name: str, index: int) -> int:
        """The whole number behind a feature that the ranker reads as a logarithm."""
        return round(math.expm1(self.features.item(ROW[name], index)))


class Evidence:
    """What is known at the start of a word. It serves every key typed within that word."""

    def __init__(
        self, link: Link, around: Surroundings, memories: Sequence[Memory], learn: bool
    ) -> None:
        link.update()
        self.link, lexicon, model = link, link.lexicon, link.model
        recent = around.before[-REACH:]
        if BREAK_ID in (listed := recent.tolist()):
            recent = recent[-1 - listed[::-1].index(BREAK_ID) :]
        words = lexicon.word.take(recent)
        known = link.table.take(link.codes.take(words), 0)
        history = known[1 - HIGHEST_ORDER :, column.MODEL_ID].tolist()

        self.distribution = model.ngrams.after(history)
        self._expectation = None
        if model.vectors:
            self._expectation = model.vectors.expectation(known[:, column.VECTOR_ROW])
        self.nearby = Nearby(around if learn else Surroundings(recent[:0], recent[:0]), lexicon)
        self.recall = Recall(memories, words[-LONGEST_CONTEXT:])
        tokens = [lexicon.tokens[number] for number in recent[-6:].tolist()]
        self.position = position_after(tokens)

        backoffs = self.distribution.backoffs
        self._of_context = [
            *map(math.log1p, self.nearby.totals + self.recall.totals),
            *(
                min(len(backoffs), 4),
                sum(backoffs),
                sum(backoffs[-1:]),
                model.ngrams.unigrams.item(history[-1]),
            ),
            *(math.log(sum(model.ngrams.counts)), model.vectors is not None),
            *(self.position.starts_sentence, history[-1] == BREAK_ID),
            *(lexicon.names(recent[-2:])[-1], tokens[-1] == HYPHEN, history[-1] == UNKNOWN_ID),
        ]

    def candidates(self, prefix: str, typed: str) -> Candidates | None:
        """For a folded `prefix`, which the writer has as `typed`."""
        start, stop = self.link.model.vocabulary.starting_with(prefix)
        count = _FROM_EACH_ORDER_IN_MID_WORD if prefix else _FROM_EACH_ORDER
        parts = self.distribution.likeliest(start, stop, count) if start < stop else []
        codes = np.concatenate([*parts, self.link.codes.take(self._writers_words(prefix))])
        if not len(codes):
            return None
        codes.sort()
        return self.describe(codes[run_starts(codes)], typed)

    def in_use(self, words: Ints) -> Ints:
        """Those of the lexicon's words that this document may be offered."""
        return words[(self.recall.uses(words) | self.nearby.has(words)) > 0]

    def _writers_words(self, prefix: str) -> Ints:
        near, followers = self.nearby.promising, self.recall.promising
        if not prefix:
            return np.concatenate([near[:_FROM_NEARBY], self.in_use(followers[:_FROM_FOLLOWERS])])
        self.link.update()
        words = self.link.lexicon.starting_with(prefix)
        uses = self.recall.uses(words)
        in_use = (uses | self.nearby.has(words)) > 0
        if np.count_nonzero(in_use) <= _FROM_NEARBY + _FROM_USES:
            return words[in_use]
        eligible = np.zeros(len(self.link.lexicon), np.bool_)
        eligible[words] = in_use
        commonest = words.take((-uses).argpartition(_FROM_USES)[:_FROM_USES])
        return np.concatenate([
            near[eligible.take(near)][:_FROM_NEARBY],
            followers[eligible.take(followers)][:_FROM_FOLLOWERS],
            commonest[eligible.take(commonest)],
        ])  # fmt: skip

    def describe(self, codes: Ints, typed: str) -> Candidates:
        known = self.link.table.take(codes, 0).T
        model_ids, words, vector_rows, stems, lengths = known[: column.CAPITAL_SHARES]
        features = np.empty((len(FEATURES), len(codes)), np.float32)
        self.nearby.describe(words, stems, features[_NEAR])
        self.recall.describe(words, features[_FAR])
        np.maximum(lengths - len(typed), 0, out=features[_FAR.stop])
        np.log1p(features[:_WORD], out=features[:_WORD])

        by_order = self.distribution.by_order(model_ids)
        by_order.take((0, 1, 2, HIGHEST_ORDER), 0, features[_WORD : _WORD + 4], "clip")
        mass = _normalise(by_order[-1], out=features[ROW["n-gram share"]])
        vectors = self.link.model.vectors
        if vectors and self._expectation is not None:
            priors = vectors.priors.take(model_ids, out=features[ROW["vector prior"]], mode="clip")
            fit = vectors.fit(self._expectation, vector_rows)
            fit += priors
            _normalise(fit, out=features[ROW["vector share"]])
        else:
            features[ROW["vector share"]] = features[ROW["n-gram share"]]
            features[ROW["vector prior"]] = by_order[0]
        features[ROW["unknown"]] = model_ids == UNKNOWN_ID
        features[ROW["capital share"] : _SHARED] = known[column.CAPITAL_SHARES :]

        capitals = len(typed) > 1 and typed.isupper()
        of_prefix = [math.log1p(len(typed)), not typed, typed[:1].isupper(), capitals, mass]
        features[_SHARED:] = np.array(of_prefix + self._of_context, np.float32)[:, None]
        return Candidates(codes, features)


def _normalise(logarithms: Floats, out: Floats) -> float:
    """Makes them shares of their sum, whose logarithm is returned."""
    total = float(np.logaddexp.reduce(logarithms))
    np.subtract(logarithms, total, out=out)
    return total
