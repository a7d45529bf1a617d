"""Word vectors, which the models of release 0.1.0 have in place of a context network.

A network turns the last words into one vector. Its product with a word's own vector estimates
log P(word | context) - log P(word). Rare words share vectors by their endings.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from wordahead.arrays import Array, Floats, Ints
from wordahead.model.container import require
from wordahead.model.feed_forward import FeedForward
from wordahead.model.vocabulary import ENDINGS

REACH = 32


def _blends() -> Floats:
    """The network's inputs by distance back: the last four tokens, the clause and the topic."""
    distance = np.arange(REACH)
    clause = np.where(distance >= 4, 0.6 * 0.7 ** (distance - 4.0), 0)
    return np.vstack([np.eye(4, REACH), clause, 0.25 * 0.97**distance]).astype(np.float32)


BLENDS = _blends()


@dataclass
class Vectors:
    rows: Ints  # For each token of the vocabulary.
    priors: Floats  # Likewise: log P(word).
    inputs: Ints  # For each row, as bytes to be multiplied by the row's first scale.
    outputs: Ints  # Likewise, with the second scale.
    scales: Floats
    network: FeedForward

    def expectation(self, rows: Ints) -> Floats:
        """The vector for what follows the tokens with these rows."""
        recent = rows[: -REACH - 1 : -1]
        blends = BLENDS[:, : len(recent)] * self.scales[0].take(recent)
        return self.network(blends.dot(self.inputs.take(recent, 0).astype(np.float32)).ravel())

    def fit(self, expectation: Floats, rows: Ints) -> Floats:
        products: Floats = self.outputs.take(rows, 0).astype(np.float32).dot(expectation)
        products *= self.scales[1].take(rows)
        return products

    def to_arrays(self) -> dict[str, Array]:
        return {
            "vector_rows": self.rows,
            "vector_priors": self.priors,
            "vector_inputs": self.inputs,
            "vector_outputs": self.outputs,
            "vector_scales": self.scales,
        } | self.network.to_arrays()

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], tokens: int) -> Self:
        rows, priors, inputs, outputs, scales = (
            arrays[f"vector_{name}"] for name in ("rows", "priors", "inputs", "outputs", "scales")
        )
        count, width = inputs.shape
        require(
            rows.shape == priors.shape == (tokens,)
            and (outputs.shape, scales.shape) == (inputs.shape, (2, count))
            and rows.dtype == np.uint16
            and scales.dtype == priors.dtype == np.float32
            and max(rows.max(), ENDINGS - 1) < count
            and np.isfinite(scales).all()
            and np.isfinite(priors).all(),
            "its word vectors do not add up",
        )
        network = FeedForward.from_arrays(arrays, len(BLENDS) * width, width)
        return cls(rows, priors, inputs, outputs, scales, network)
