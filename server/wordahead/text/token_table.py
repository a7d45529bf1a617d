"""Token ids with facts about each token, in columns that whole texts can be looked up in."""

import numpy as np

from wordahead.arrays import Flags, Floats, Ints, grown
from wordahead.languages.detection import LANGUAGES, votes
from wordahead.text.token_ids import TokenIds
from wordahead.text.tokens import HYPHEN, fold, is_elision, is_word


class TokenTable(TokenIds):
    """Each spelling has an id. That of the folded spelling also stands for the word as such."""

    def __init__(self, limit: int) -> None:
        super().__init__(limit)
        self.word: Ints = np.zeros(0, np.int32)
        self.is_word: Flags = np.zeros(0, np.bool_)
        self.has_capital: Flags = np.zeros(0, np.bool_)
        self._continues_sentence: Flags = np.zeros(0, np.bool_)
        self._votes_row: Ints = np.zeros(0, np.uint16)
        self._votes: Floats = np.zeros((1, len(LANGUAGES)), np.float32)
        self._votes_rows: dict[tuple[tuple[int, float], ...], int] = {(): 0}
        self._described = self._voted = 0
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

    def may_be_names(self, ids: Ints) -> Flags:
        """Like `names`, but a sentence's first word counts too if the sentence goes on."""
        marks = self.mid_sentence(ids)
        marks[:-1] |= self._continues_sentence.take(ids[1:])
        return marks & self.has_capital.take(ids)

    def language_votes(self) -> tuple[Ints, Floats]:
        """Each token's row, and rows of votes for LANGUAGES. Many words vote alike."""
        self._votes_row = grown(self._votes_row, self._described)
        new = slice(self._voted, self._described)
        self._votes_row[new] = [
            self._votes_row_of(fold(token)) if is_word(token) else 0 for token in self.tokens[new]
        ]
        self._voted = self._described
        return self._votes_row, self._votes

    def describe_new_tokens(self) -> None:
        while (start := self._described) < len(self):
            self._described = len(self)
            self._describe(slice(start, len(self)), self.tokens[start:])

    def _describe(self, ids: slice, tokens: list[str]) -> None:
        self.word = grown(self.word, ids.stop)
        self.is_word = grown(self.is_word, ids.stop)
        self.has_capital = grown(self.has_capital, ids.stop)
        self._continues_sentence = grown(self._continues_sentence, ids.stop)

        words = list(map(fold, tokens))
        self.word[ids] = list(map(self.number, words))
        self.is_word[ids] = list(map(is_word, tokens))
        self.has_capital[ids] = [token != token.lower() for token in tokens]
        self._continues_sentence[ids] = [
            is_word(word) or word in (",", HYPHEN) or is_elision(word) for word in words
        ]

    def _votes_row_of(self, word: str) -> int:
        cast = votes(word)
        if cast not in self._votes_rows:
            self._votes_rows[cast] = number = len(self._votes_rows)
            self._votes = grown(self._votes, number + 1)
            for language, weight in cast:
                self._votes[number, language] += weight
        return self._votes_rows[cast]
