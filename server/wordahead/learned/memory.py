"""What a set of the writer's texts has taught us. It lives in this process and nowhere else."""

from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from wordahead.arrays import Ints, grown
from wordahead.learned.phrases import Phrases
from wordahead.learned.vocabulary import TRAITS, WriterVocabulary
from wordahead.text.formats import Format, State
from wordahead.text.passages import split_passages
from wordahead.text.token_ids import LONE_BREAK

# Background work. A step takes a few milliseconds, and the work may be dropped after any.
Steps = Iterator[None]

# The columns of the tallies, by word. SUM_OF_DOCUMENTS adds up each use's document number, so of a
# word with one use it tells whose that is. SPELLED_SO alone is by exact spelling.
TALLIES = 6
USES, MID_SENTENCE, MID_SENTENCE_CAPITALS, AS_NAME, SUM_OF_DOCUMENTS, SPELLED_SO = range(TALLIES)

_ONE = np.int32(1)
_PIECE = 12_000
_MOST_QUEUED = 75_000


class Memory:
    def __init__(self, vocabulary: WriterVocabulary, all_are_names: bool = False) -> None:
        """`all_are_names` is for words that the user has listed in order to be offered them."""
        self.vocabulary, self._all_are_names = vocabulary, all_are_names
        self.phrases = Phrases()
        self.words = 0
        self.trait_sums: Ints = np.zeros(TRAITS, np.int64)  # Over all its tokens.
        self.version = 0
        self._tallies: Ints = np.zeros((0, TALLIES), np.int32)
        self._texts: dict[Hashable, list[Ints]] = {}

    @property
    def tallies(self) -> Ints:
        self._tallies = grown(self._tallies, len(self.vocabulary.tokens))
        return self._tallies

    @property
    def is_backlogged(self) -> bool:
        """Whether enough phrases are waiting to be worth a `settle` before learning more."""
        return self.phrases.queued > _MOST_QUEUED

    def learn(self, key: Hashable, text: str, format: Format) -> Steps:
        """Replaces whatever `key` taught before."""
        self.forget(key)
        pieces = self._texts[key] = []
        state: State = None
        for piece in split_passages(text, _PIECE, 2 * _PIECE):
            prose, state = format.read(piece, state)
            pieces.append(self.vocabulary.encode(prose))
            self.change(pieces[-1:], +1)
            yield
            if self.is_backlogged:
                yield from self.settle()
            if self._texts.get(key) is not pieces:
                return

    def forget(self, key: Hashable) -> None:
        self.change(self._texts.pop(key, []), -1)

    def apply_small_changes(self) -> None:
        """Makes the phrases of a few paragraphs count, without waiting for `settle`."""
        self.phrases.merge_if_few_are_queued()

    def settle(self) -> Steps:
        """Words count at once, but the phrases of a large change only after this."""
        while self.phrases.behind:
            self.phrases.work()
            self.version += 1
            yield

    def change(self, texts: Sequence[Ints], sign: int, document: int = 0) -> None:
        """Counts these encoded texts once more, or with a `sign` of -1 once less."""
        if not texts:
            return
        vocabulary, tallies, step = self.vocabulary, self.tallies, sign * _ONE
        ids = np.concatenate([part for text in texts for part in (LONE_BREAK, text)])
        words = vocabulary.word.take(ids)
        (places,) = vocabulary.is_word.take(ids).nonzero()
        mid_sentence = ids[vocabulary.mid_sentence(ids)]
        capitals = mid_sentence[vocabulary.has_capital.take(mid_sentence)]
        used = words.take(places)
        names = used if self._all_are_names else words[vocabulary.may_be_names(ids)]
        np.add.at(tallies[:, USES], used, step)
        np.add.at(tallies[:, AS_NAME], names, step)
        if document:
            np.add.at(tallies[:, SUM_OF_DOCUMENTS], used, step * document)
        np.add.at(tallies[:, MID_SENTENCE], vocabulary.word.take(mid_sentence), step)
        np.add.at(tallies[:, MID_SENTENCE_CAPITALS], vocabulary.word.take(capitals), step)
        np.add.at(tallies[:, SPELLED_SO], ids, step)
        self.trait_sums += sign * np.einsum("ij->j", vocabulary.traits.take(ids, 0), dtype=np.int64)
        self.words += sign * len(places)
        self.phrases.change(words, places, sign)
        self.version += 1
