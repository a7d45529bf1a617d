"""Every token that the writer's texts have held, searchable by prefix.

It only grows. Whether a word is still in use is for a Memory to say.
"""

import zlib
from array import array
from bisect import bisect_left

import numpy as np

from wordahead.arrays import Ints, grown
from wordahead.languages.variants import variant_of
from wordahead.model.vocabulary import LAST_CHARACTER, ending_of, stem_of
from wordahead.text.marks import CURSOR
from wordahead.text.token_table import TokenTable

MOST_SPELLINGS = 1_000_000
SHORT_ENDINGS = 1024
# The columns of `traits`. The last two are 1, -1 or 0: for a curly or straight apostrophe, and for
# a British or American spelling.
TRAITS = 6
STEM, ENDING, SHORT_ENDING, LENGTH, CURLY, VARIANT = range(TRAITS)


class WriterVocabulary(TokenTable):
    def __init__(self) -> None:
        self.traits: Ints = np.zeros((0, TRAITS), np.int16)
        self.odd_spellings: dict[int, list[int]] = {}  # Such as "GitHub", by word.
        # By first letter, which keeps insertion quick: the words in order, and their ids.
        self._sorted: dict[str, tuple[list[str], array[int]]] = {}
        super().__init__(MOST_SPELLINGS)
        self.cursor = self.number(CURSOR)

    def first_word_from(self, text: str) -> str:
        """Of the folded words with its initial, the first that does not sort before it, or ""."""
        words = self._sorted[text[0]][0] if text[0] in self._sorted else []
        place = bisect_left(words, text)
        return words[place] if place < len(words) else ""

    def starting_with(self, prefix: str) -> Ints:
        """The ids of words, in alphabetical order."""
        words, ids = self._sorted.get(prefix[0]) or ([], array("q"))
        start, stop = bisect_left(words, prefix), bisect_left(words, prefix + LAST_CHARACTER)
        return np.frombuffer(ids[start:stop], np.int64)

    def _describe(self, ids: slice, tokens: list[str]) -> None:
        super()._describe(ids, tokens)
        self.traits = grown(self.traits, ids.stop)
        self.traits[ids] = list(map(_traits_of, tokens))
        for number in (self.is_word[ids].nonzero()[0] + ids.start).tolist():
            spelling, word = self.tokens[number], self.word.item(number)
            if word == number:
                words, numbers = self._sorted.setdefault(spelling[0], ([], array("q")))
                place = bisect_left(words, spelling)
                words.insert(place, spelling)
                numbers.insert(place, number)
            elif spelling[1:] != spelling[1:].lower():
                self.odd_spellings.setdefault(word, []).append(number)


def short_ending_of(word: str) -> int:
    """A number that words with the same last two letters share."""
    return zlib.crc32(word[-2:].encode()) % SHORT_ENDINGS


def _traits_of(token: str) -> tuple[int, ...]:
    curly = ("’" in token) - ("'" in token)
    # Only lower-case words count for a variant, since names keep theirs: "Pearl Harbor".
    endings = ending_of(token), short_ending_of(token)
    return stem_of(token), *endings, len(token), curly, variant_of(token)
