"""The learned model that weighs all evidence for a word. One ranker serves every language model."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from wordahead.arrays import Array, Floats
from wordahead.model import container
from wordahead.model.network import Network
from wordahead.predict.evidence import FEATURES, Candidates

# The network's outputs: the word's odds against none of the candidates, and those of a capital.
SCORE, CAPITAL = range(2)


class Ranking(NamedTuple):
    candidates: Candidates
    best_first: list[int]
    probabilities: Floats  # Less than 1 in sum, by the chance that the word is no candidate.
    capital_odds: Floats


class Ranker(NamedTuple):
    network: Network

    def rank(self, candidates: Candidates) -> Ranking:
        outputs = self.network(candidates.features.T)
        odds = np.exp(outputs[:, SCORE], dtype=np.float64)
        odds /= 1 + np.add.reduce(odds)
        return Ranking(candidates, odds.argsort()[::-1].tolist(), odds, outputs[:, CAPITAL])

    def save(self, path: Path) -> None:
        container.write(path, "ranker", {"features": FEATURES}, self.network.to_arrays())

    @classmethod
    def load(cls, path: Path) -> Self:
        return container.read(path, "ranker", cls._from_parts)

    @classmethod
    def _from_parts(cls, header: container.Header, arrays: dict[str, Array]) -> Self:
        container.require(tuple(header["features"]) == FEATURES, "it weighs other evidence")
        return cls(Network.from_arrays(arrays, len(FEATURES), outputs=2))
