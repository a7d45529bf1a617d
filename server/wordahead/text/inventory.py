"""What we know of each numbered token, in columns that whole texts can be looked up in."""

import numpy as np

from wordahead.arrays import Flags, Floats, Ints, grown
from wordahead.languages.detection import LANGUAGES, votes
from wordahead.text.numbering import Numbering
from wordahead.text.tokens import HYPHEN, fold, is_word


class Inventory(Numbering):
    """Each spelling has an id. That of the folded spelling also stands for the word as such."""

    def __init__(self, limit: int) -> None:
        super().__init__(limit)
        self.word: Ints = np.zeros(0, np.int32)
        self.is_word: Flags = np.zeros(0, np.bool_)
        self.has_capital: Flags = np.zeros(0, np.bool_)
        self._continues_sentence: Flags = np.zeros(0, np.bool_)
        # Few words vote alike for their language, so each only has the number of its ballot.
        self.ballot: Ints = np.zeros(0, np.uint16)
        self.ballots: Floats = np.zeros((1, len(LANGUAGES)), np.float32)
        self._ballot_numbers: dict[tuple[tuple[int, float], ...], int] = {(): 0}
        self._described = 0
        self.describe_new_tokens()

    def encode(self, prose: str) -> Ints:
        ids = super().encode(prose)
        self.describe_new_tokens()
        return ids

    def mid_sentence(self, ids: Ints) -> Flags:
        """Marks the words of a text whose case says something about the word itself."""
        marks = self.is_word.take(ids)
        marks[:1] = False
        marks[1:] &= self._continues_sentence.take(ids[:-1])
        return marks

    def names(self, ids: Ints) -> Flags:
        """Marks the words of a text that have a capital in mid-sentence."""
        return self.mid_sentence(ids) & self.has_capital.take(ids)

    def describe_new_tokens(self) -> None:
        while (start := self._described) < len(self):
            self._described = len(self)
            self._describe(slice(start, len(self)), self.tokens[start:])

    def _describe(self, ids: slice, tokens: list[str]) -> None:
        self.word = grown(self.word, ids.stop)
        self.is_word = grown(self.is_word, ids.stop)
        self.has_capital = grown(self.has_capital, ids.stop)
        self._continues_sentence = grown(self._continues_sentence, ids.stop)
        self.ballot = grown(self.ballot, ids.stop)

        words = list(map(fold, tokens))
        self.word[ids] = list(map(self.number, words))
        self.is_word[ids] = list(map(is_word, tokens))
        self.has_capital[ids] = [token != token.lower() for token in tokens]
        self._continues_sentence[ids] = [is_word(word) or word in (",", HYPHEN) for word in words]
        self.ballot[ids] = [self._ballot_of(word) if is_word(word) else 0 for word in words]

    def _ballot_of(self, word: str) -> int:
        ballot = votes(word)
        if ballot not in self._ballot_numbers:
            self._ballot_numbers[ballot] = number = len(self._ballot_numbers)
            self.ballots = grown(self.ballots, number + 1)
            for language, weight in ballot:
                self.ballots[number, language] += weight
        return self._ballot_numbers[ballot]
