"""Gradient descent for the networks of the word vectors and the ranker."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from wordahead.arrays import Floats
from wordahead.model.feed_forward import FeedForward


def new_network(widths: Sequence[int], random: np.random.Generator) -> FeedForward:
    """Its last layer starts small, so that its first outputs are near zero."""
    weights: list[Floats] = [
        random.standard_normal(shape, np.float32) * (2 / shape[0]) ** 0.5
        for shape in pairwise(widths)
    ]
    weights[-1] *= 0.2
    return FeedForward(weights, [np.zeros(width, np.float32) for width in widths[1:]])


def schedule(step: int, steps: int) -> float:
    """The share of the full learning rate: a short warm-up, then a straight line to zero."""
    return min(1.0, (step + 1) / min(200, steps / 10 + 1)) * (1 - step / steps)


class Adam:
    """Kingma and Ba (2015), with the decoupled weight decay of Loshchilov and Hutter (2019)."""

    def __init__(self, network: FeedForward, decay: float) -> None:
        self._network, self._decay, self._steps = network, decay, 0
        self._parameters = network.weights + network.biases
        self._means = [np.zeros_like(values) for values in self._parameters]
        self._squares = [np.zeros_like(values) for values in self._parameters]

    def step(self, activations: list[Floats], gradient: Floats, rate: float) -> Floats:
        """Takes the loss's gradient at the outputs, and gives that at the first layer's outputs."""
        of_weights: list[Floats] = []
        of_biases: list[Floats] = []
        for layer in reversed(range(len(self._network.weights))):
            of_weights.insert(0, activations[layer].T @ gradient)
            of_biases.insert(0, np.ones(len(gradient), np.float32) @ gradient)
            if layer:
                gradient = gradient @ self._network.weights[layer].T
                gradient *= activations[layer] > 0

        self._steps += 1
        unbiased_rate = rate * (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        state = zip(
            self._parameters, of_weights + of_biases, self._means, self._squares, strict=True
        )
        for values, slope, mean, square in state:
            # The small constants keep idle units clear of denormal numbers, which are slow.
            mean += 0.1 * (slope - mean) + 1e-20
            square += 0.01 * (slope * slope - square) + 1e-20
            values *= 1 - rate * self._decay
            values -= unbiased_rate * mean / np.sqrt(square)
        return gradient
