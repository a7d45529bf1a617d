"""Prose as arrays of token ids."""

import struct
from collections.abc import Callable

import numpy as np

from wordahead.arrays import Ints
from wordahead.text.tokens import BREAK, UNKNOWN, chunks, tokenize_chunk

# The same in every TokenIds and every model.
BREAK_ID = 0
UNKNOWN_ID = 1
LONE_BREAK = np.array([BREAK_ID], np.int32)  # For joining encoded texts.


class TokenIds:
    """Numbers tokens as they are first seen. Past `limit` tokens, new ones are unknown."""

    def __init__(self, limit: int, cached_chunks: int = 60_000) -> None:
        self.tokens = [BREAK, UNKNOWN]
        self.ids = {BREAK: BREAK_ID, UNKNOWN: UNKNOWN_ID}
        self._limit = limit
        self._chunks = _ChunkCache(self.number, cached_chunks)

    def __len__(self) -> int:
        return len(self.tokens)

    def number(self, token: str) -> int:
        known = self.ids.get(token)
        if known is not None:
            return known
        if len(self.tokens) >= self._limit:
            return UNKNOWN_ID
        self.ids[token] = new = len(self.tokens)
        self.tokens.append(token)
        return new

    def encode(self, prose: str) -> Ints:
        return np.frombuffer(b"".join(map(self._chunks.__getitem__, chunks(prose))), np.int32)


class _ChunkCache(dict[str, bytes]):
    """Packed ids by chunk. A hit runs no Python code, which is what makes encoding fast."""

    def __init__(self, number: Callable[[str], int], size: int) -> None:
        self._number, self._size = number, size

    def __missing__(self, chunk: str) -> bytes:
        ids = list(map(self._number, tokenize_chunk(chunk)))
        packed = struct.pack(f"{len(ids)}i", *ids)
        if len(self) >= self._size:
            self.clear()
        if len(chunk) < 32:
            self[chunk] = packed
        return packed
