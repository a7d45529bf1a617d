"""The fifth stage: probabilities from counts.

Interpolated modified Kneser-Ney follows Chen and Goodman (1998), section 3. Pruning follows
revised Kneser pruning (Siivola, Hirsimäki and Virpioja, 2007): what a pruned n-gram had goes to
its context's backoff weight, and its occurrences count in full for its suffix again.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordahead.arrays import Floats, Ints
from wordahead_tools.training.tables import Table

_FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)
_STUPID_BACKOFF = 0.4


class Estimate(NamedTuple):
    probability: Floats  # For each n-gram.
    own: Floats  # The part of that which does not come from lower orders.
    lower: Floats  # Its suffix's probability.
    backoff: Floats  # For each context.


def surplus(table: Table, suffixes: int) -> Floats:
    """The count and the mass that each suffix loses: a longer n-gram counts for it only once."""
    repeats = table.count - 1
    lost = (repeats, table.mass * repeats / table.count)
    return np.array([np.bincount(table.suffix, amount, suffixes) for amount in lost])


def adjusted_counts(tables: list[Table]) -> list[Ints]:
    """How many different tokens precede each n-gram, if no n-gram was pruned."""
    shorter = [
        table.count
        - np.bincount(longer.suffix, longer.count - 1, len(table.count)).astype(np.int32)
        for table, longer in pairwise(tables)
    ]
    return [*shorter, tables[-1].count]


def counts_of_counts(counts: Floats) -> Ints:
    """How many of them are 1, 2, 3 and 4."""
    return np.bincount(np.minimum(counts, 5).astype(np.intp), minlength=5)[1:5]


def discounts(spectrum: Ints) -> Floats:
    """What is taken from counts of 0, 1, 2 and more, given how many there are of 1 to 4."""
    if spectrum[:3].all():
        counts = np.arange(1, 4)
        y = spectrum[0] / (spectrum[0] + 2 * spectrum[1])
        amounts = counts - (counts + 1) * y * spectrum[1:] / spectrum[:3]
        if ((amounts > 0) & (amounts < counts)).all():
            return np.append(0, amounts)
    return np.append(0, _FALLBACK_DISCOUNTS)


def _discounted(counts: Floats, masses: Floats, amounts: Floats) -> Floats:
    """Discounts are in occurrences, each of which has the n-gram's mean weight."""
    taken = amounts.take(np.minimum(counts, 3).astype(np.intp))
    return masses * (1 - taken / np.maximum(counts, 1))


@dataclass
class KneserNey:
    discounts: list[Floats]  # For each order, from unigrams up.

    def unigrams(self, seen: Floats, lost: Floats) -> Floats:
        """Both have a row of counts and one of masses. The rest is spread evenly."""
        counts, masses = seen - lost
        own = _discounted(counts, masses, self.discounts[0]) / masses.sum()
        probabilities: Floats = own + (1 - own.sum()) / len(own)
        return probabilities

    def estimate(self, tables: list[Table], unigrams: Floats) -> list[Estimate]:
        estimates, shorter = [], unigrams
        for level, table in enumerate(tables):
            counts, masses, totals = table.count.astype(np.float64), table.mass, table.total
            if level + 1 < len(tables):
                lost_count, lost_mass = surplus(tables[level + 1], len(counts))
                counts, masses = counts - lost_count, masses - lost_mass
                totals = totals - np.bincount(table.context, lost_mass, len(totals))
            own = _discounted(counts, masses, self.discounts[level + 1]) / totals.take(
                table.context
            )
            backoff = 1 - np.bincount(table.context, own, len(totals))
            lower = shorter.take(table.suffix)
            shorter = own + backoff.take(table.context) * lower
            estimates.append(Estimate(shorter, own, lower, backoff))
        return estimates


class StupidBackoff:
    """Relative frequencies and one fixed backoff weight (Brants et al., 2007). Not normalised."""

    def unigrams(self, seen: Floats, lost: Floats) -> Floats:
        masses = np.maximum(seen[1], seen[1][seen[1] > 0].min() / 2)
        frequencies: Floats = masses / masses.sum()
        return frequencies

    def estimate(self, tables: list[Table], unigrams: Floats) -> list[Estimate]:
        estimates, shorter = [], unigrams
        for table in tables:
            lower = shorter.take(table.suffix)
            shorter = table.mass / table.total.take(table.context)
            backoff = np.full(len(table.total), _STUPID_BACKOFF)
            estimates.append(Estimate(shorter, np.zeros(len(shorter)), lower, backoff))
        return estimates


Smoothing = KneserNey | StupidBackoff


def kneser_ney(unigram_counts: Floats, spectra: Ints) -> KneserNey:
    """With the discounts that suit these adjusted unigram counts and higher orders' spectra."""
    unigram_spectrum = counts_of_counts(unigram_counts)
    return KneserNey([discounts(spectrum) for spectrum in (unigram_spectrum, *spectra)])
