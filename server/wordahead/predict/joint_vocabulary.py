"""A model's words and the writer's under one set of ids, so that they can be ranked together.

A word's joint id is its id in the model or, if the model lacks it, its id in the writer's
vocabulary counted on from the model's last.
"""

from itertools import repeat
from typing import NamedTuple

import numpy as np

from wordahead.arrays import Flags, Ints, grown
from wordahead.learned.vocabulary import ENDING, LENGTH, STEM, WriterVocabulary
from wordahead.model.model import Model
from wordahead.model.network import stem_rows
from wordahead.text.token_ids import UNKNOWN_ID

_SPARE_ROWS = 20_000
_FEW = 4_000


class Words(NamedTuple):
    """Columns of facts about some words. An id is UNKNOWN_ID where that side lacks the word."""

    model_ids: Ints
    writer_ids: Ints
    vector_rows: Ints  # Among the network's embeddings its ending's row, or its word vector's.
    own_rows: Ints  # Among those embeddings, its own row or its stem's.
    stems: Ints
    lengths: Ints
    capital_shares: (
        Ints  # Of 255: how often the model's text has it with a capital in mid-sentence,
    )
    capital_shares_after_name: Ints  # and how often straight after a name.


class JointVocabulary:
    def __init__(self, model: Model, writer: WriterVocabulary) -> None:
        self.model, self.writer = model, writer
        vocabulary = model.vocabulary
        self._model_size = size = len(vocabulary)
        self._writer_size = 0
        self._joint_ids: Ints = np.zeros(0, np.int32)  # By the writer's id.
        # A row for each joint id, since one look-up of rows is quicker than one for each column.
        self._table: Ints = np.zeros((size + _SPARE_ROWS, len(Words._fields)), np.int32)
        words = Words(*self._table[:size].T)
        words.model_ids[:], words.writer_ids[:] = np.arange(size), UNKNOWN_ID
        if model.network:
            words.vector_rows[:], words.own_rows[:] = model.network.rows.T
        elif model.vectors:
            words.vector_rows[:] = model.vectors.rows
        words.stems[:], words.lengths[:] = vocabulary.stems, vocabulary.lengths
        words.capital_shares[:], words.capital_shares_after_name[:] = vocabulary.capital_shares.T

    def token(self, joint_id: int) -> str:
        if joint_id < self._model_size:
            return self.model.vocabulary.tokens[joint_id]
        return self.writer.tokens[joint_id - self._model_size]

    def words(self, joint_ids: Ints) -> Words:
        return Words(*self._table.take(joint_ids, 0).T)

    def joint_ids(self, writer_ids: Ints) -> Ints:
        return self._joint_ids.take(writer_ids)

    def model_knows(self, writer_ids: Ints) -> Flags:
        return self._joint_ids.take(writer_ids) < self._model_size

    def of_writer(self, spellings: Ints) -> Words:
        """The words that these ids of the writer's vocabulary spell, in whatever case."""
        return self.words(self.joint_ids(self.writer.word.take(spellings)))

    def update(self) -> None:
        """Takes in the writer's new tokens."""
        start, stop = self._writer_size, len(self.writer)
        if start == stop:
            return
        self._writer_size = stop
        self._joint_ids = grown(self._joint_ids, stop)
        if (missing := self._model_size + stop - len(self._table)) > 0:
            self._table = np.pad(self._table, ((0, missing + stop // 4), (0, 0)))

        new, model_ids = np.arange(start, stop), self._model_ids(start, stop)
        joint_ids = np.where(model_ids == UNKNOWN_ID, self._model_size + new, model_ids)
        self._joint_ids[start:stop] = joint_ids
        Words(*self._table.T).writer_ids[joint_ids] = new

        unknown = Words(*self._table[self._model_size + start : self._model_size + stop].T)
        traits = self.writer.traits[start:stop].T
        unknown.model_ids[:], unknown.vector_rows[:] = UNKNOWN_ID, traits[ENDING]
        unknown.own_rows[:] = stem_rows(traits[STEM])
        unknown.stems[:], unknown.lengths[:] = traits[STEM], traits[LENGTH]

    def _model_ids(self, start: int, stop: int) -> Ints:
        vocabulary = self.model.vocabulary
        if stop - start <= _FEW:
            return np.array(list(map(vocabulary.id_of, self.writer.tokens[start:stop])))
        # After indexing, looking from the model's side takes a bounded time.
        found = map(self.writer.ids.get, vocabulary.tokens, repeat(stop))
        model_ids = np.full(stop + 1, UNKNOWN_ID)
        model_ids[np.fromiter(found, np.int64, self._model_size)] = np.arange(self._model_size)
        return model_ids[start:stop]
