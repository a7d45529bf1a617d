"""The learned model that weighs all evidence for a word. One ranker serves every language model."""

from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from wordahead.arrays import Array, Floats
from wordahead.model import container
from wordahead.model.feed_forward import FeedForward

# The network's outputs: the word's odds against none of the candidates, and those of a capital.
SCORE, CAPITAL = range(2)


class FeatureNames(NamedTuple):
    of_each: tuple[str, ...]
    shared: tuple[str, ...]


class Features(NamedTuple):
    """By name, so that their order is the ranker's business alone."""

    of_each: dict[str, Floats]  # A value for each candidate.
    shared: dict[str, float]

    def arrays(self, names: FeatureNames) -> tuple[Floats, Floats]:
        """The named features in that order: a row for each candidate, and the shared ones."""
        columns = itemgetter(*names.of_each)(self.of_each)
        of_each = np.concatenate(columns, dtype=np.float32, casting="unsafe")
        shared = np.array(itemgetter(*names.shared)(self.shared), np.float32)
        return of_each.reshape(len(columns), -1).T, shared


class Ranking(NamedTuple):
    probabilities: Floats  # Less than 1 in sum, by the chance that the word is no candidate.
    capital_odds: Floats

    def best_first(self, least: float = 0) -> list[int]:
        """The candidates with at least this probability."""
        order = self.probabilities.argsort()
        likely: list[int] = order[self.probabilities.searchsorted(least, sorter=order) :].tolist()
        return likely[::-1]


@dataclass
class Ranker:
    network: FeedForward
    inputs: FeatureNames

    def rank(self, features: Features) -> Ranking:
        return self.rank_arrays(*features.arrays(self.inputs))

    def rank_arrays(self, of_each: Floats, shared: Floats) -> Ranking:
        outputs = self.network(of_each, shared)
        odds = np.exp(outputs[:, SCORE], dtype=np.float64)
        odds /= 1 + np.add.reduce(odds)
        return Ranking(odds, outputs[:, CAPITAL])

    def save(self, path: Path) -> None:
        container.write(path, "ranker", {"inputs": self.inputs}, self.network.to_arrays())

    @classmethod
    def load(cls, path: Path) -> Self:
        return container.read(path, "ranker", cls._from_parts)

    @classmethod
    def _from_parts(cls, header: container.Header, arrays: dict[str, Array]) -> Self:
        inputs = FeatureNames(*map(tuple, header["inputs"]))
        return cls(FeedForward.from_arrays(arrays, sum(map(len, inputs)), outputs=2), inputs)
