"""The fourth stage: counting one shard's n-grams by sorting, one order after another."""

from collections.abc import Sequence

import numpy as np

from wordahead.arrays import Ints, run_starts
from wordahead.text.token_ids import BREAK_ID
from wordahead_tools.training.estimating import adjusted_counts, counts_of_counts
from wordahead_tools.training.tables import Table, select


def count(rows: Ints, tokens: int, min_counts: Sequence[int]) -> tuple[list[Table], Ints]:
    """The n-grams seen often enough; and for each order, how many had an adjusted count of 1-4."""
    *history, words, weight_bits = rows.T
    history.reverse()
    weights, bits = weight_bits.view(np.float32), tokens.bit_length()

    tables: list[Table] = []
    # The rows that may yet make a longer n-gram.
    live: Ints = np.arange(len(words), dtype=np.int32)
    context, suffix = np.zeros(len(words), np.int32), words
    for length, oldest in enumerate(history, 1):
        order, context, _, parent, older = _group(context, oldest.take(live), bits)
        live, suffix = live.take(order), suffix.take(order)
        order, gram, firsts, gram_context, word = _group(context, words.take(live), bits)
        live = live.take(order)
        counts = np.diff(firsts, append=len(live)).astype(np.int32)
        mass = np.bincount(gram, weights.take(live), len(firsts))
        total = np.bincount(gram_context, mass, len(parent))
        suffix = suffix.take(order.take(firsts))
        tables.append(Table(parent, older, total, gram_context, word, suffix, counts, mass))

        extensible = older != BREAK_ID
        if min(min_counts[length:], default=1) > 1:
            # Where nothing has followed twice, nothing will after a longer context either.
            extensible &= np.bincount(gram_context[counts > 1], minlength=len(parent)) > 0
        (going_on,) = extensible.take(context).nonzero()
        live, context, suffix = live.take(going_on), context.take(going_on), gram.take(going_on)

    spectrum = _spectrum(tables, history)
    keeps = [table.count >= least for table, least in zip(tables, min_counts, strict=True)]
    return select(tables, keeps), spectrum


def _group(major: Ints, minor: Ints, minor_bits: int) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    """Sorts pairs. Gives the order, each pair's group, and each group's start and two values."""
    keys = major.astype(np.int64)
    keys <<= minor_bits
    keys |= minor
    index_bits = len(keys).bit_length()
    if int(major.max(initial=0)).bit_length() + minor_bits + index_bits < 64:
        # Sorting keys with their index packed in is several times faster than argsort.
        keys <<= index_bits
        keys |= np.arange(len(keys), dtype=np.int32)
        keys.sort()
        order = keys & (1 << index_bits) - 1
        keys >>= index_bits
    else:
        order = keys.argsort(kind="stable")
        keys = keys.take(order)
    starts = run_starts(keys)
    (firsts,) = starts.nonzero()
    keys = keys.take(firsts)
    groups = starts.cumsum(dtype=np.int32)
    groups -= 1
    majors, minors = keys >> minor_bits, keys & (1 << minor_bits) - 1
    return order, groups, firsts, majors.astype(np.int32), minors.astype(np.int32)


def _spectrum(tables: list[Table], history: list[Ints]) -> Ints:
    spectrum = np.zeros((len(tables), 4), np.int64)
    reaches = np.ones(len(history[0]), np.bool_)
    for level, (table, adjusted) in enumerate(zip(tables, adjusted_counts(tables), strict=True)):
        spectrum[level] = counts_of_counts(adjusted)
        # Each row that was dropped on the way would have made an n-gram of its own.
        spectrum[level, 0] += np.count_nonzero(reaches) - table.count.sum()
        reaches &= history[level] != BREAK_ID
    return spectrum
