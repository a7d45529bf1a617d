"""Runs the stages from sharding to packing over all shards, within the memory budget."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

import numpy as np

from wordahead.arrays import Floats, Ints
from wordahead.model.ngrams import Ngrams
from wordahead_tools.progress import progress
from wordahead_tools.training import counting, estimating, pruning
from wordahead_tools.training.options import KNESER_NEY, Options
from wordahead_tools.training.packing import Links, Packed, join, pack
from wordahead_tools.training.sharding import Shards
from wordahead_tools.training.spill import Spilled
from wordahead_tools.training.tables import Table, select
from wordahead_tools.workers import in_order, worker_count

_Result = TypeVar("_Result")
_Stored = list[list[Spilled]]

_RESERVED_MEMORY = 150_000_000
_BYTES_FOR_EACH_ROW_AND_ORDER = 32


def rows_in_memory(options: Options) -> int:
    """How many of the shards' rows may be worked on at once."""
    # The other half is for the corpus's spellings, and for gaps that the allocator leaves.
    spare = (options.memory - _RESERVED_MEMORY) // 2
    return spare // (_BYTES_FOR_EACH_ROW_AND_ORDER * options.order)


def min_counts(options: Options, tokens: int) -> list[int]:
    """Unless told, drop what was seen once where the size limit would prune nearly all of it."""
    given = options.min_counts or (
        2 if tokens > options.max_size else 1,
        2 if tokens > options.max_size // 8 else 1,
    )
    return [given[min(level, len(given) - 1)] for level in range(options.order - 1)]


@dataclass
class NgramStages:
    shards: Shards
    seen: Floats  # Each token's count, and each token's mass.
    blend: Callable[[Floats], Floats]  # Makes the model's unigrams of the text's.
    options: Options
    threads: Executor

    def run(self, budget: int) -> Ngrams:
        stored, smoothing, lost = self._count()
        unigrams = self.blend(smoothing.unigrams(self.seen, lost))
        stored, lost = self._prune(stored, smoothing, unigrams, budget)
        unigrams = self.blend(smoothing.unigrams(self.seen, lost))

        def pack_shard(shard: int) -> list[Packed]:
            tables = self._load(stored[shard])
            estimates = smoothing.estimate(tables, unigrams)
            return pack([
                (
                    Links(table.parent, table.oldest, np.log(estimate.backoff)),
                    Links(table.context, table.word, np.log(estimate.probability)),
                )
                for table, estimate in zip(tables, estimates, strict=True)
            ])  # fmt: skip

        levels = join(list(self._each_shard("packing", pack_shard)))
        return Ngrams(np.log(unigrams).astype(np.float32), levels)

    def _count(self) -> tuple[list[_Stored], estimating.Smoothing, Floats]:
        tokens = self.seen.shape[1]
        least = min_counts(self.options, int(self.shards.sizes.sum()))

        def count_shard(shard: int) -> tuple[_Stored, Ints, Floats]:
            rows = self.shards.rows(shard, rows_in_memory(self.options))
            tables, spectrum = counting.count(rows, tokens, least)
            return self._store(tables), spectrum, estimating.surplus(tables[0], tokens)

        stored, spectra, lost = [], np.zeros((len(least), 4), np.int64), np.zeros_like(self.seen)
        for tables, spectrum, surplus in self._each_shard("counting", count_shard):
            stored.append(tables)
            spectra += spectrum
            lost += surplus
        if self.options.smoothing != KNESER_NEY:
            return stored, estimating.StupidBackoff(), lost
        return stored, estimating.kneser_ney(self.seen[0] - lost[0], spectra), lost

    def _prune(
        self, stored: list[_Stored], smoothing: estimating.Smoothing, unigrams: Floats, budget: int
    ) -> tuple[list[_Stored], Floats]:
        spill = self.shards.spill

        def grade_shard(shard: int) -> tuple[list[Spilled], Floats]:
            tables = self._load(stored[shard])
            grades = pruning.grade(tables, smoothing.estimate(tables, unigrams))
            return list(map(spill.put, grades)), pruning.bytes_by_grade(tables, grades)

        grades, sizes = zip(*self._each_shard("grading", grade_shard), strict=True)
        lowest = pruning.lowest_affordable_grade(np.sum(sizes, axis=0), budget)

        def prune_shard(shard: int) -> tuple[_Stored, Floats]:
            keeps = [spill.get(spilled) >= lowest for spilled in grades[shard]]
            tables = select(self._load(stored[shard]), keeps)
            return self._store(tables), estimating.surplus(tables[0], len(unigrams))

        pruned, lost = [], np.zeros_like(self.seen)
        for tables, surplus in self._each_shard("pruning", prune_shard):
            pruned.append(tables)
            lost += surplus
        return pruned, lost

    def _each_shard(self, stage: str, work: Callable[[int], _Result]) -> Iterator[_Result]:
        """In order. Shards run side by side only as far as memory allows."""
        workers = worker_count(self.options.memory)
        share = rows_in_memory(self.options) // workers
        with progress(stage, int(self.shards.sizes.sum()), " tokens") as bar:
            for is_large, shards in groupby(enumerate(self.shards.sizes), lambda s: s[1] > share):
                numbers = [number for number, _ in shards]
                results = in_order(self.threads, work, numbers, 0 if is_large else 4 * workers)
                for number, result in zip(numbers, results, strict=True):
                    bar.update(int(self.shards.sizes[number]))
                    yield result

    def _store(self, tables: list[Table]) -> _Stored:
        return [list(map(self.shards.spill.put, vars(table).values())) for table in tables]

    def _load(self, stored: _Stored) -> list[Table]:
        return [Table(*map(self.shards.spill.get, columns)) for columns in stored]
