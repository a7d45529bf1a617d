"""A list of tokens in a sixth of the memory that a string for each would take."""

import re
from bisect import bisect_left
from collections.abc import Iterator

_BLOCK_SIZE = 16
_BLOCK = re.compile(rf"((?:.*\n){{0,{_BLOCK_SIZE - 1}}}.*)\n")


class PackedTokens:
    def __init__(self, lines: str) -> None:
        """Each token is followed by a line feed."""
        self._blocks: list[str] = _BLOCK.findall(lines, 0, lines.rfind("\n") + 1)
        self._length = lines.count("\n")

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, number: int) -> str:
        return self._blocks[number // _BLOCK_SIZE].split("\n")[number % _BLOCK_SIZE]

    def __iter__(self) -> Iterator[str]:
        return (token for block in self._blocks for token in block.split("\n"))

    def place_of(self, text: str, first: int) -> int:
        """As `bisect_left` would find it, if all tokens from `first` on are sorted."""
        if first >= self._length:
            return first
        # A block sorts as its first token does, since a line feed comes before any letter.
        block = bisect_left(self._blocks, text, first // _BLOCK_SIZE + 1) - 1
        start = block * _BLOCK_SIZE
        return start + bisect_left(self._blocks[block].split("\n"), text, max(first - start, 0))
