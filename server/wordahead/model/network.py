"""The context network: how well a word fits the grammar and topic of the last few sentences.

A transformer turns the text into two vectors. Their products with a word's embedding estimate
log P(word | context) - log P(word), and the log odds that the word has a capital here. An embedding
is the sum of two rows: one for the word's ending, and one for the word itself or, if it is rare,
for its stem. So even a word that the model has never seen has one.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np
from cachetools import LRUCache

from wordahead.arrays import Array, Flags, Floats, Ints, best_of
from wordahead.model.container import require
from wordahead.model.quantized import Quantized
from wordahead.model.transformer import Layer, State, Transformer
from wordahead.model.vocabulary import ENDINGS
from wordahead.text.token_ids import UNKNOWN_ID

STEM_ROWS = 8192
SHARED_ROWS = ENDINGS + STEM_ROWS

_COMMONEST, _COMMON = 2048, 8192
_UNKNOWN_PRIOR = -17.0  # About that of a large model's rarest word.
_MOST_NEW_TOKENS = 8  # After more than these, a text is read afresh.
_STATES_KEPT = 6


def stem_rows(stems: Ints) -> Ints:
    rows: Ints = ENDINGS + stems % STEM_ROWS
    return rows


class Expectation(NamedTuple):
    """What the network expects after a text."""

    vectors: Floats  # That of the word, and that of its capital.
    of_commonest: Floats  # The log probability of each of the network's `commonest` tokens.
    log_total: float  # What to take from a score to make it a log probability.


class Fit(NamedTuple):
    """For each of some words."""

    lift: Floats  # log P(word | context) - log P(word)
    capital_odds: Floats  # As logarithms.


@dataclass(eq=False)
class ContextNetwork:
    rows: Ints  # Two rows of the embeddings for each token: its ending's, then its own or stem's.
    priors: Floats  # For each token, log P(token).
    matrices: dict[str, Quantized]  # A layer's weights have a row for each input.

    def __post_init__(self) -> None:
        self._embeddings = self.matrices["embeddings"]
        self._capital = self.matrices["capital"].whole()
        self._transformer = _transformer_of(self.matrices)
        self._states: LRUCache[bytes, State] = LRUCache(_STATES_KEPT)
        priors = self.priors.astype(np.float32)
        self.commonest = best_of(priors, _COMMONEST)
        self.common = np.sort(best_of(priors, _COMMON))
        self._commonest_embeddings = Quantized.of(self._embed(*self.rows[self.commonest].T))
        self._commonest_priors = priors[self.commonest]
        # For one word that the model lacks, and not for all of them together.
        priors[UNKNOWN_ID] = _UNKNOWN_PRIOR
        self.word_priors = priors

    @property
    def tokens_wanted(self) -> int:
        """`expect` looks at no more of a text than this."""
        return self._transformer.reach + _MOST_NEW_TOKENS

    def expect(self, ending_rows: Ints, own_rows: Ints, capitals: Flags) -> Expectation:
        """Takes a text of one token or more."""
        output = self._state_after(np.column_stack([ending_rows, own_rows, capitals])).output
        vectors = output.reshape(2, self._capital.size)
        scores = self._commonest_embeddings.products(vectors[0]) + self._commonest_priors
        highest = scores.max()
        log_total = float(highest + np.log(np.exp(scores - highest).sum()))
        return Expectation(vectors, scores - log_total, log_total)

    def fit(self, expectation: Expectation, ending_rows: Ints, own_rows: Ints) -> Fit:
        rows = np.concatenate([ending_rows, own_rows])
        products = self._embeddings.rows(rows).products(expectation.vectors)
        of_words = products[:, : len(own_rows)] + products[:, len(own_rows) :]
        return Fit(of_words[0] - expectation.log_total, of_words[1])

    def log_probabilities(self, expectation: Expectation, ids: Ints) -> Floats:
        """Of the model's own tokens."""
        logarithms: Floats = self.fit(expectation, *self.rows.take(ids, 0).T).lift
        logarithms += self.priors.take(ids)
        return logarithms

    def _state_after(self, tokens: Ints) -> State:
        reach = self._transformer.reach
        earlier, unread = None, tokens[-reach:]
        for end in range(len(tokens), max(len(tokens) - _MOST_NEW_TOKENS, 0), -1):
            if earlier := self._states.get(tokens[:end][-reach:].tobytes()):
                unread = tokens[end:]
                break
        if earlier and not len(unread):
            return earlier
        ending_rows, own_rows, capitals = unread.T
        embeddings = self._embed(ending_rows, own_rows)
        embeddings[capitals > 0] += self._capital
        state = self._states[tokens[-reach:].tobytes()] = self._transformer.read(
            embeddings, earlier
        )
        return state

    def _embed(self, ending_rows: Ints, own_rows: Ints) -> Floats:
        embeddings = self._embeddings.rows(ending_rows).whole()
        embeddings += self._embeddings.rows(own_rows).whole()
        return embeddings

    def to_arrays(self) -> dict[str, Array]:
        arrays = {"network.rows": self.rows, "network.priors": self.priors}
        for name, (steps, scales) in self.matrices.items():
            arrays |= {f"network.{name}.steps": steps, f"network.{name}.scales": scales}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], tokens: int) -> Self:
        """A layout that does not fit together raises ValueError or KeyError."""
        names = [name.removesuffix(".steps") for name in arrays if name.endswith(".steps")]
        matrices = {
            name.removeprefix("network."): Quantized(
                arrays[f"{name}.steps"], arrays[f"{name}.scales"]
            )
            for name in names
        }
        rows, priors = arrays["network.rows"], arrays["network.priors"]
        require(
            (rows.shape, priors.shape) == ((tokens, 2), (tokens,))
            and rows.dtype == np.uint16
            and max(rows.max(), SHARED_ROWS - 1) < len(matrices["embeddings"].steps)
            and np.isfinite(priors.astype(np.float32)).all()
            and all(matrix.is_sound for matrix in matrices.values()),
            "its network does not add up",
        )
        network = cls(rows, priors, matrices)
        network.expect(rows[:1, 0], rows[:1, 1], np.ones(1, np.bool_))
        return network


def _transformer_of(matrices: Mapping[str, Quantized]) -> Transformer:
    layers: list[Layer] = []
    while f"layers.{len(layers)}.expand" in matrices:
        shares, *weights = (matrices[f"layers.{len(layers)}.{f.name}"] for f in fields(Layer))
        layers.append(Layer(shares.whole(), *weights))
    return Transformer(matrices["entry"], layers, matrices["exit"])
