"""Fitting the ranker by a softmax over the candidates and "none of them", which calibrates it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Self

import numpy as np

from wordahead.arrays import Flags, Floats, Ints
from wordahead.model.ranker import CAPITAL, SCORE, Ranker
from wordahead_tools.progress import progress
from wordahead_tools.ranking.examples import Example
from wordahead_tools.training.descent import Adam, new_network, schedule

_HIDDEN = (96, 48)
_BATCH = 128
_RATE = 0.004
_DECAY = 0.02
_PASSES = 4


class Minibatch(NamedTuple):
    features: Floats
    sizes: Ints
    starts: Ints
    right: Ints  # The rows of the words that were written, where those are candidates.
    capital: Flags  # For each of those.

    @classmethod
    def of(cls, examples: Sequence[Example]) -> Self:
        features, _, right, capital = zip(*examples, strict=True)
        sizes, found = np.array(list(map(len, features))), np.array(right) >= 0
        starts = sizes.cumsum() - sizes
        rows = np.concatenate(features, dtype=np.float32)
        return cls(rows, sizes, starts, (starts + right)[found], np.array(capital)[found])


def fit_ranker(examples: Sequence[Example], seed: int = 0, without: Collection[str] = ()) -> Ranker:
    """The features named in `without` get no weight, which shows what they are worth."""
    names, columns = examples[0].names, [*examples[0].names.of_each, *examples[0].names.shared]
    random = np.random.default_rng(seed)
    sample = Minibatch.of(examples[:: len(examples) // 5000 + 1]).features
    mean = sample.mean(axis=0, dtype=np.float64).astype(np.float32)
    scale = (1 / np.maximum(sample.std(axis=0, dtype=np.float64), 0.3)).astype(np.float32)
    scale[[columns.index(name) for name in without]] = 0

    network = new_network([len(columns), *_HIDDEN, 2], random)
    network.biases[-1][SCORE] = -3
    adam = Adam(network, _DECAY)
    order = np.concatenate([random.permutation(len(examples)) for _ in range(_PASSES)])
    batches = np.array_split(order, len(order) // _BATCH + 1)
    with progress("fitting", len(order), " examples") as bar:
        for step, chosen in enumerate(batches):
            batch = Minibatch.of([examples[index] for index in chosen.tolist()])
            untyped = batch.features[batch.right, columns.index("none typed")] > 0
            inputs = batch.features
            inputs -= mean
            inputs *= scale
            activations = network.activations(inputs)
            adam.step(
                activations,
                _gradient(activations[-1], batch, untyped),
                _RATE * schedule(step, len(batches)),
            )
            bar.update(len(chosen))

    # The first layer takes over the scaling, so that the server need not do it.
    network.weights[0] *= scale[:, None]
    network.biases[0] -= mean @ network.weights[0]
    return Ranker(network, names)


def _gradient(outputs: Floats, batch: Minibatch, untyped: Flags) -> Floats:
    gradient = np.zeros_like(outputs)
    odds = np.exp(outputs[:, SCORE].clip(-40, 40))
    gradient[:, SCORE] = odds / (1 + np.add.reduceat(odds, batch.starts)).repeat(batch.sizes)
    gradient[batch.right, SCORE] -= 1
    # Case is only asked of the ranker before the first letter is typed.
    capital = (1 + np.tanh(outputs[batch.right, CAPITAL] / 2)) / 2
    gradient[batch.right, CAPITAL] = (capital - batch.capital) * untyped
    return gradient
