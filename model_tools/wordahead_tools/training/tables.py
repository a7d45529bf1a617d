"""Counted n-grams, as the stages after counting pass them on."""

from dataclasses import dataclass

import numpy as np

from wordahead.arrays import Flags, Floats, Ints


@dataclass
class Table:
    """The contexts of one length and their n-grams, in the order that the model file has them."""

    # For each context:
    parent: Ints  # The context without its oldest token, in the table before; 0 in the first.
    oldest: Ints
    total: Floats  # The weight of all that ever followed it, listed below or not.
    # For each n-gram:
    context: Ints
    word: Ints
    suffix: Ints  # The n-gram without its oldest token, in the table before; its word in the first.
    count: Ints
    mass: Floats  # The sum of its occurrences' weights.


def select(tables: list[Table], keeps: list[Flags]) -> list[Table]:
    """Only the marked n-grams and their contexts. With an n-gram, its suffix must be marked."""
    selected = []
    parents = suffixes = None
    for table, keep in zip(tables, keeps, strict=True):
        (grams,) = keep.nonzero()
        context = table.context.take(grams)
        in_use = np.zeros(len(table.parent), np.bool_)
        in_use[context] = True
        (contexts,) = in_use.nonzero()
        parent, suffix = table.parent.take(contexts), table.suffix.take(grams)
        if parents is not None and suffixes is not None:
            parent, suffix = parents.take(parent), suffixes.take(suffix)
        parents, suffixes = in_use.cumsum(dtype=np.int32) - 1, keep.cumsum(dtype=np.int32) - 1
        selected.append(
            Table(
                parent,
                table.oldest.take(contexts),
                table.total.take(contexts),
                parents.take(context),
                table.word.take(grams),
                suffix,
                table.count.take(grams),
                table.mass.take(grams),
            )
        )
    return selected
