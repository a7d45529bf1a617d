"""Agreement, as far as words' last letters show it: "las casas blancas".

A network knows this better, so only a model without one pays for it.
"""

import math

import numpy as np

from wordahead.learned.vocabulary import SHORT_ENDING, SHORT_ENDINGS, short_ending_of
from wordahead.predict.context import Context
from wordahead.predict.evidence.source import Candidates, Source
from wordahead.text.tokens import fold

_OF_EACH = ("ending uses", "ending 2-grams", "ending skip-grams", "ending in common")
_LONGEST_IN_COMMON = 3  # With the last word, in letters.


class WordEndings(Source):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.shared = {"ending 2-gram total": 0}
        if context.model.network:
            return
        writer = context.writer
        endings = writer.traits[writer.word.take(context.earlier_ids), SHORT_ENDING]
        followers = endings[1:][endings[:-1] == endings[-1]]
        skipping = endings[2:][endings[:-2] == endings[-2:][0]]
        kinds = endings, followers, skipping
        counts = [np.bincount(kind, minlength=SHORT_ENDINGS) for kind in kinds]
        self._counts = np.array(counts, np.float32)
        self._last_word = fold(context.last_tokens[-1])
        self.shared["ending 2-gram total"] = math.log1p(len(followers))

    def describe(self, candidates: Candidates) -> None:
        joint_ids, of_each = candidates.joint_ids, candidates.features.of_each
        if self.context.model.network:
            of_each.update(dict.fromkeys(_OF_EACH, np.zeros(len(joint_ids), np.float32)))
            return
        words = list(map(self.context.joint.token, joint_ids.tolist()))
        counts = np.log1p(self._counts.take(list(map(short_ending_of, words)), 1))
        in_common = np.zeros(len(words), np.float32)
        for length in range(1, _LONGEST_IN_COMMON + 1):
            ending = self._last_word[-length:]
            in_common += [word.endswith(ending) for word in words]
        of_each.update(zip(_OF_EACH, [*counts, in_common], strict=True))
