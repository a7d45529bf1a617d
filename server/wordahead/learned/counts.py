"""Counts by 64-bit key, in two sorted arrays."""

from typing import NamedTuple, Self

import numpy as np

from wordahead.arrays import Ints, run_starts


class Counts(NamedTuple):
    keys: Ints
    values: Ints

    @classmethod
    def of(cls, keys: Ints, sign: int = 1) -> Self:
        """How often each key occurs, negated if `sign` is -1."""
        keys = np.sort(keys)
        (starts,) = run_starts(keys).nonzero()
        ends = np.append(starts[1:], len(keys))[: len(starts)]
        return cls(keys[starts], ((ends - starts) * sign).astype(np.int32))

    def plus(self, other: "Counts") -> "Counts":
        """The sum, without keys that come to zero. It is quickest if `other` is the smaller."""
        if not len(self.keys) or not len(other.keys):
            return self if len(self.keys) else other
        places = self.keys.searchsorted(other.keys)
        new = self.keys.take(places, mode="clip") != other.keys
        places += new.cumsum() - new
        old = np.ones(len(self.keys) + np.count_nonzero(new), np.bool_)
        old[places[new]] = False
        keys, values = np.empty(len(old), np.int64), np.zeros(len(old), np.int32)
        keys[old], values[old] = self.keys, self.values
        keys[places] = other.keys
        values[places] += other.values
        if values.take(places).all():
            return Counts(keys, values)
        remaining = values != 0
        return Counts(keys[remaining], values[remaining])

    def part(self, start: int, stop: int) -> "Counts":
        return Counts(self.keys[start:stop], self.values[start:stop])

    def between(self, edges: Ints) -> "Counts":
        """Those within any of these ascending pairs of keys."""
        spans = [slice(*span) for span in self.keys.searchsorted(edges).tolist()]
        keys = np.concatenate([self.keys[span] for span in spans])
        return Counts(keys, np.concatenate([self.values[span] for span in spans]))

    def compact(self) -> "Counts":
        """In as little memory as the values allow, and sharing none."""
        small = max(self.values.max(initial=0), -self.values.min(initial=0)) < 2**15
        keys = self.keys if self.keys.base is None else self.keys.copy()
        return Counts(keys, self.values.astype(np.int16 if small else np.int32))

    def get(self, keys: Ints) -> Ints:
        """The count of each key. There must be some counts."""
        places = self.keys.searchsorted(keys)
        found: Ints = self.values.take(places, mode="clip")
        found *= self.keys.take(places, mode="clip") == keys
        return found


NO_COUNTS = Counts(np.zeros(0, np.int64), np.zeros(0, np.int32))
