"""One numbering for a model's words and the writer's, with what ranking needs to know of each.

A word's code is its id in the model or, if the model lacks it, its id in the lexicon counted on
from the model's last.
"""

from itertools import repeat

import numpy as np

from wordahead.arrays import Ints, grown
from wordahead.learned import lexicon as traits
from wordahead.learned.lexicon import Lexicon
from wordahead.model.model import Model
from wordahead.text.numbering import UNKNOWN_ID

MODEL_ID, LEXICON_ID, VECTOR_ROW, STEM, LENGTH, CAPITAL_SHARES = range(6)  # The last is two wide.

_FEW = 5_000


class Link:
    def __init__(self, model: Model, lexicon: Lexicon) -> None:
        self.model, self.lexicon = model, lexicon
        vocabulary = model.vocabulary
        self._size = size = len(vocabulary)
        self.codes: Ints = np.zeros(0, np.int32)  # By lexicon id.
        self.table: Ints = np.zeros((size + 20_000, 7), np.int32)  # By code.
        own = self.table[:size]
        own[:, MODEL_ID], own[:, LEXICON_ID] = np.arange(size), UNKNOWN_ID
        own[:, VECTOR_ROW] = model.vectors.rows if model.vectors else 0
        own[:, STEM], own[:, LENGTH] = vocabulary.stems, vocabulary.lengths
        own[:, CAPITAL_SHARES:] = vocabulary.capital_shares
        self._linked = 0

    def word(self, code: int) -> str:
        if code < self._size:
            return self.model.vocabulary.tokens[code]
        return self.lexicon.tokens[code - self._size]

    def update(self) -> None:
        """Takes in the lexicon's new tokens."""
        start, stop = self._linked, len(self.lexicon)
        if start == stop:
            return
        self._linked = stop
        self.codes = grown(self.codes, stop)
        if len(self.table) < self._size + stop:
            self.table = np.pad(
                self.table, ((0, stop + stop // 4 + self._size - len(self.table)), (0, 0))
            )
        new, model_ids = np.arange(start, stop), self._model_ids(start, stop)
        codes = self.codes[start:stop] = np.where(
            model_ids == UNKNOWN_ID, self._size + new, model_ids
        )
        self.table[codes, LEXICON_ID] = new

        unknown = self.table[self._size + start : self._size + stop]
        unknown[:, MODEL_ID] = UNKNOWN_ID
        columns = [traits.ENDING, traits.STEM, traits.LENGTH]
        unknown[:, VECTOR_ROW : LENGTH + 1] = self.lexicon.traits[start:stop, columns]

    def _model_ids(self, start: int, stop: int) -> Ints:
        vocabulary = self.model.vocabulary
        if stop - start <= _FEW:
            return np.array(list(map(vocabulary.id_of, self.lexicon.tokens[start:stop])))
        # After indexing, looking from the model's side takes a bounded time.
        found = map(self.lexicon.ids.get, vocabulary.tokens, repeat(stop))
        model_ids = np.full(stop + 1, UNKNOWN_ID)
        model_ids[np.fromiter(found, np.int64, self._size)] = np.arange(self._size)
        return model_ids[start:stop]
