"""How large a network to train."""

from typing import NamedTuple


class Shape(NamedTuple):
    layers: int
    width: int
    embedding_width: int
    own_rows: int  # How many of the commonest tokens have an embedding of their own.


# By the least --max-size that leaves the n-grams at least half of the file.
_SHAPES = {
    20_000_000: Shape(4, 256, 160, 24_000),
    7_000_000: Shape(3, 192, 96, 12_000),
    0: Shape(2, 64, 32, 4_000),
}


def shape_for(max_size: int) -> Shape:
    return next(shape for least, shape in _SHAPES.items() if max_size >= least)
