"""The third stage: each token and its context go to a shard on disk, by the token before it.

An n-gram shares that token with its context and with every n-gram that it backs off to. So a
shard can be counted, estimated and pruned on its own, in memory, whatever the corpus size.
"""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wordahead.arrays import Ints
from wordahead.text.token_ids import BREAK_ID
from wordahead_tools.training.spill import Spill, Spilled
from wordahead_tools.workers import in_order

_BLOCK = 1 << 20
_MOST_SHARDS = 256
_SMALLEST_SHARD = 1 << 18


@dataclass
class Shards:
    """A row has a token's context, then the token, then its weight as the bits of a float32."""

    spill: Spill
    blocks: list[tuple[Spilled, Ints]]  # Rows by shard, and where each shard starts in them.
    sizes: Ints

    def rows(self, shard: int, most: int) -> Ints:
        """All the shard's rows or, past `most`, an even sample."""
        stride = -(-int(self.sizes[shard]) // most) or 1
        parts = (
            self.spill.get(block.rows(*starts[shard : shard + 2].tolist()))[::stride].T.copy()
            for block, starts in self.blocks
        )
        return np.concatenate(list(parts), axis=1).T


def shard(
    blocks: Iterable[tuple[Ints, float]],
    frequencies: Ints,
    order: int,
    largest: int,
    spill: Spill,
    threads: Executor,
) -> Shards:
    shard_of = _plan(frequencies, largest)
    sort = partial(_sort_block, shard_of, order)
    stored = [
        (spill.put(rows), starts) for rows, starts in in_order(threads, sort, _regrouped(blocks), 2)
    ]
    return Shards(spill, stored, np.diff(np.sum([starts for _, starts in stored], axis=0)))


def _plan(frequencies: Ints, largest: int) -> Ints:
    """Ranges of ids with about equal shares of the text. A very common token is alone."""
    size = min(max(frequencies.sum() // _MOST_SHARDS, _SMALLEST_SHARD), largest // 4)
    opens_shard = np.diff(frequencies.cumsum() // size, prepend=0) > 0
    opens_shard[1:] |= frequencies[:-1] >= size
    opens_shard[0] = False
    shard_of: Ints = opens_shard.cumsum(dtype=np.uint16)
    return shard_of


def _regrouped(blocks: Iterable[tuple[Ints, float]]) -> Iterator[list[tuple[Ints, float]]]:
    group: list[tuple[Ints, float]] = []
    size = 0
    for block in blocks:
        group.append(block)
        if (size := size + len(block[0])) >= _BLOCK:
            yield group
            group, size = [], 0
    if group:
        yield group


def _sort_block(shard_of: Ints, order: int, group: list[tuple[Ints, float]]) -> tuple[Ints, Ints]:
    texts, weights = zip(*group, strict=True)
    ids = np.concatenate([np.full(order - 1, BREAK_ID, np.int32), *texts, [0]], dtype=np.int32)
    shards = shard_of.take(ids[order - 2 : -2])
    by_shard = shards.argsort(kind="stable")
    # Each window has one token too many, whose place the weight takes.
    rows = sliding_window_view(ids, order + 1)[by_shard]
    by_token = np.repeat(np.array(weights, np.float32), list(map(len, texts)))
    rows[:, -1] = by_token.view(np.int32).take(by_shard)
    return rows, np.append(0, np.bincount(shards, minlength=int(shard_of[-1]) + 1).cumsum())
