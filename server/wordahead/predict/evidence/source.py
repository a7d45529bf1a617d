"""What a source of evidence is."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from wordahead.arrays import Floats, Ints
from wordahead.model.ranker import Features
from wordahead.predict.context import Context
from wordahead.predict.joint_vocabulary import Words


class Candidates(NamedTuple):
    prefix: str  # As typed.
    joint_ids: Ints
    words: Words
    features: Features


class Source(ABC):
    """It is made once, at the start of a word, and asked again after each of the word's letters."""

    def __init__(self, context: Context) -> None:
        self.context = context
        # Features that are the same for every candidate, whatever is typed.
        self.shared: dict[str, float] = {}

    def propose(self, prefix: str) -> list[Ints]:
        """The joint ids of words worth ranking. `prefix` is folded."""
        return []

    @abstractmethod
    def describe(self, candidates: Candidates) -> None:
        """Adds to their features, which has those of the sources before this one."""


def log_shares(logarithms: Floats) -> tuple[Floats, float]:
    """Each one's share of their sum, and that sum, still as logarithms."""
    total = float(np.logaddexp.reduce(logarithms))
    return logarithms - total, total
