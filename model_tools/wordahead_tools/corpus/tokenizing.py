"""Batches of a corpus as arrays of token ids, tokenized in worker processes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice

import numpy as np

from wordahead.arrays import Ints
from wordahead.text.passages import split_passages
from wordahead.text.token_ids import BREAK_ID, TokenIds
from wordahead.text.token_table import TokenTable
from wordahead_tools.corpus.reading import Batch
from wordahead_tools.workers import in_order, worker_processes

_WORKER_TOKENS = 300_000
_SLICE = 20_000  # In characters: its chunks stay in the processor's cache.
_BATCHES_WORTH_WORKERS = 4


@dataclass
class Tokens:
    """Paragraphs of one source. None is empty, and each ends with one BREAK_ID."""

    source: str
    ids: Ints


def most_spellings(memory: int) -> int:
    """As many as an token_table may hold, given that the workers need their share too."""
    return min(memory // 1000, (memory - 300_000_000) // 700)


def tokenize_batches(
    batches: Iterable[Batch], token_table: TokenTable, workers: int
) -> Iterator[Tokens]:
    """The ids are those of `token_table`."""
    for tokens, spellings in _tokenize_all(iter(batches), workers):
        ids = np.array(list(map(token_table.number, spellings.split("\n"))), np.int32)
        token_table.describe_new_tokens()
        yield Tokens(tokens.source, ids.take(tokens.ids))


def _tokenize_all(batches: Iterator[Batch], workers: int) -> Iterator[tuple[Tokens, str]]:
    first = list(islice(batches, _BATCHES_WORTH_WORKERS))
    if len(first) < _BATCHES_WORTH_WORKERS:
        yield from map(_tokenize, first)
        return
    with worker_processes(workers) as pool:
        yield from in_order(pool, _tokenize, chain(first, batches), 2 * workers)


@cache
def _worker_ids() -> TokenIds:
    """Kept between batches for its cache of chunks."""
    return TokenIds(limit=2**31, cached_chunks=_WORKER_TOKENS)


def _tokenize(batch: Batch) -> tuple[Tokens, str]:
    """Ids that index the batch's own spellings, which come one a line."""
    if len(_worker_ids()) > _WORKER_TOKENS:
        _worker_ids.cache_clear()
    token_ids = _worker_ids()
    text = "\n".join(["", *batch.documents(), ""])
    ids = np.concatenate(list(map(token_ids.encode, split_passages(text, _SLICE, _SLICE))))
    ids = ids[1:][(ids[1:] != BREAK_ID) | (ids[:-1] != BREAK_ID)]

    # Sorted, so that nothing depends on which batches this worker happened to get before.
    present = sorted(
        np.bincount(ids, minlength=1).nonzero()[0].tolist(), key=token_ids.tokens.__getitem__
    )
    local = np.zeros(len(token_ids), np.int32)
    local[present] = np.arange(len(present))
    spellings = "\n".join(map(token_ids.tokens.__getitem__, present))
    return Tokens(batch.source, local.take(ids)), spellings
