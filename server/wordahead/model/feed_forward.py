"""A small feed-forward network, which both the word vectors and the ranker are built on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from wordahead.arrays import Array, Floats
from wordahead.model.container import require


@dataclass
class FeedForward:
    """Rectified layers and a last linear one. Each row of the input is a case of its own."""

    weights: list[Floats]
    biases: list[Floats]

    def __call__(self, inputs: Floats, common: Floats | None = None) -> Floats:
        """`common` has the last inputs of every row, if those are the same for all."""
        own = inputs.shape[-1]
        weights, bias = self.weights[0], self.biases[0]
        values: Floats = inputs.dot(weights[:own])
        values += bias if common is None else bias + common.dot(weights[own:])
        for weights, bias in zip(self.weights[1:], self.biases[1:], strict=True):
            values = np.maximum(values, 0, out=values).dot(weights)
            values += bias
        return values

    def to_arrays(self) -> dict[str, Array]:
        return {
            f"layer.{number}": np.vstack(layer).astype(np.float32)
            for number, layer in enumerate(zip(self.weights, self.biases, strict=True))
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], inputs: int, outputs: int) -> Self:
        layers: list[Floats] = []
        while (stored := arrays.get(f"layer.{len(layers)}")) is not None:
            layer = stored.astype(np.float32, copy=False)
            fits = layer.ndim == 2 and len(layer) == inputs + 1 and np.isfinite(layer).all()
            require(fits, "the layers of its network do not fit together")
            layers.append(layer)
            inputs = layer.shape[1]
        require(layers and inputs == outputs, "its network has the wrong number of outputs")
        return cls([layer[:-1] for layer in layers], [layer[-1] for layer in layers])
