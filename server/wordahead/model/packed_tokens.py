"""A list of tokens in a quarter of the memory that a string for each would take."""

import re
from bisect import bisect_left
from collections.abc import Iterator

_BLOCK_SIZE = 8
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

    def search(self, text: str, first: int) -> tuple[int, str]:
        """Where `text` belongs if all from `first` on are sorted, and the token there, or ""."""
        if first >= self._length:
            return first, ""
        # A block sorts as its first token does, since a line feed comes before any letter.
        block = bisect_left(self._blocks, text, first // _BLOCK_SIZE + 1) - 1
        start, tokens = block * _BLOCK_SIZE, self._blocks[block].split("\n")
        inside = bisect_left(tokens, text, first - start if first > start else 0)
        if inside < len(tokens):
            return start + inside, tokens[inside]
        return start + inside, self[start + inside] if start + inside < self._length else ""
