"""A model's tokens: marks first, then the words in order, so that a prefix is a range of ids."""

import zlib
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import Self

import numpy as np

from wordahead.arrays import Array, Floats, Ints
from wordahead.model.container import require
from wordahead.model.packed_tokens import PackedTokens
from wordahead.text.token_ids import UNKNOWN_ID
from wordahead.text.tokens import BREAK, LONGEST_WORD, UNKNOWN, is_word

LARGEST_VOCABULARY = 2_000_000
STEMS = 1 << 14
ENDINGS = 2048
LAST_CHARACTER = "\U0010ffff"  # After a prefix, it sorts behind every word with that prefix.


def stem_of(word: str) -> int:
    """A number that most inflections of a word share."""
    return zlib.crc32(word[:5].encode()) % STEMS


def ending_of(word: str) -> int:
    """A number that most words with the same inflection share."""
    return zlib.crc32(word[-3:].encode()) % ENDINGS


def in_model_order(tokens: set[str]) -> list[str]:
    """Folded tokens as a vocabulary holds them."""
    others = tokens - {BREAK, UNKNOWN}
    return [BREAK, UNKNOWN, *sorted(others, key=lambda token: (is_word(token), token))]


@dataclass
class Vocabulary:
    tokens: PackedTokens
    capital_shares: Ints  # Of 255: how often it has a capital in mid-sentence, and after a name.
    stems: Ints
    lengths: Ints
    shapes: dict[str, str]  # How a word looks with capitals, if not as at a sentence's start.

    def __post_init__(self) -> None:
        self.first_word = bisect_left(self.tokens, True, key=is_word)
        # Each source of evidence asks for the same range in turn.
        self.starting_with = lru_cache(1024)(partial(_prefix_range, self.tokens, self.first_word))

    @classmethod
    def build(cls, tokens: list[str], capital_shares: Floats, shapes: dict[str, str]) -> Self:
        """`tokens` come from `in_model_order`, and each has two shares between 0 and 1."""
        return cls(
            PackedTokens(_as_lines(tokens)),
            np.rint(capital_shares * 255).astype(np.uint8),
            np.array(list(map(stem_of, tokens)), np.uint16),
            np.array([min(len(token), LONGEST_WORD) for token in tokens], np.uint8),
            shapes,
        )

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def _marks(self) -> dict[str, int]:
        return {mark: number for number, mark in enumerate(islice(self.tokens, self.first_word))}

    def id_of(self, token: str) -> int:
        """The id of a folded token, or UNKNOWN_ID."""
        if token in self._marks:
            return self._marks[token]
        place, found = self.tokens.search(token, self.first_word)
        return place if found == token else UNKNOWN_ID

    def first_word_from(self, text: str) -> str:
        """The first that does not sort before `text`, or "" if there is none."""
        return self.tokens.search(text, self.first_word)[1]

    def to_arrays(self) -> dict[str, Array]:
        return {
            "tokens": _deflate(self.tokens),
            "capital_shares": self.capital_shares,
            "stems": self.stems,
            "lengths": self.lengths,
            "shapes": _deflate([text for pair in sorted(self.shapes.items()) for text in pair]),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        share, stems, lengths = arrays["capital_shares"], arrays["stems"], arrays["lengths"]
        require(len(share) <= LARGEST_VOCABULARY, "its vocabulary is too large")
        tokens = PackedTokens(_inflate(arrays["tokens"], len(share)))
        shapes = _inflate(arrays["shapes"], 2 * len(share)).split("\n", 2 * len(share))[:-1]
        require(
            list(islice(tokens, 2)) == [BREAK, UNKNOWN]
            and share.shape == (len(tokens), 2)
            and stems.shape == lengths.shape == (len(tokens),)
            and share.dtype == lengths.dtype == np.uint8
            and stems.dtype == np.uint16
            and stems.max() < STEMS,
            "its vocabulary does not add up",
        )
        return cls(tokens, share, stems, lengths, dict(zip(shapes[::2], shapes[1::2], strict=True)))


def _prefix_range(tokens: PackedTokens, first_word: int, prefix: str) -> tuple[int, int]:
    """The ids of the words that start with `prefix`."""
    start, _ = tokens.search(prefix, first_word)
    return start, tokens.search(prefix + LAST_CHARACTER, start)[0]


def _as_lines(texts: Iterable[str]) -> str:
    return "".join(f"{text}\n" for text in texts)


def _deflate(texts: Iterable[str]) -> Array:
    return np.frombuffer(zlib.compress(_as_lines(texts).encode()), np.uint8)


def _inflate(packed: Array, most_lines: int) -> str:
    return zlib.decompressobj().decompress(packed.data, 4 * LONGEST_WORD * most_lines + 1).decode()
