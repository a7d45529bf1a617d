"""Names for the kinds of array that we pass around, and what numpy lacks for them."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
# These two tell readers what an array holds. numpy's own types lose track of that too often.
Ints = NDArray[Any]
Floats = NDArray[Any]
Flags = NDArray[np.bool_]

_Scalar = TypeVar("_Scalar", bound=np.generic)


def grown(array: NDArray[_Scalar], length: int) -> NDArray[_Scalar]:
    """The array itself if it has `length` rows, else a copy with zeros and room to spare."""
    if len(array) >= length:
        return array
    larger = np.zeros((length + length // 2, *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger


def run_starts(values: Array) -> Flags:
    """Marks the first of each run of equal values."""
    starts = np.empty(len(values), np.bool_)
    starts[:1] = True
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def best_of(scores: Array, count: int) -> Ints:
    """The indices of the `count` highest scores, in no order."""
    return scores.argpartition(-count)[-count:] if len(scores) > count else np.arange(len(scores))
