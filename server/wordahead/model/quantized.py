"""A matrix as signed bytes, with a scale for each row. It stays so in memory."""

from typing import NamedTuple, Self

import numpy as np

from wordahead.arrays import Floats, Ints

_FEW_ROWS = 6


class Quantized(NamedTuple):
    steps: Ints
    scales: Floats

    @classmethod
    def of(cls, matrix: Floats) -> Self:
        scales = (np.abs(matrix).max(axis=1) / 127 + 1e-12).astype(np.float32)
        return cls(np.rint(matrix / scales[:, None]).astype(np.int8), scales)

    @property
    def is_sound(self) -> bool:
        has_shape = self.steps.ndim == 2 and self.scales.shape == (len(self.steps),)
        has_types = self.steps.dtype == np.int8 and self.scales.dtype == np.float32
        return bool(has_shape and has_types and np.isfinite(self.scales).all())

    def whole(self) -> Floats:
        return self.steps * self.scales[:, None]

    def rows(self, numbers: Ints) -> "Quantized":
        return Quantized(self.steps.take(numbers, 0), self.scales.take(numbers))

    def products(self, vectors: Floats) -> Floats:
        """For each vector, its product with each row."""
        products: Floats = vectors.dot(self.steps.astype(np.float32).T)
        products *= self.scales
        return products

    def apply(self, inputs: Floats) -> Floats:
        """`inputs` times the matrix. Converting bytes takes no longer than fetching floats."""
        scaled, steps = inputs * self.scales, self.steps.astype(np.float32)
        # For several rows at once BLAS first repacks the matrix, which a few rows do not repay.
        is_few = 1 < len(inputs) <= _FEW_ROWS
        outputs: Floats = (scaled[:, None] @ steps)[:, 0] if is_few else scaled.dot(steps)
        return outputs
