"""Candidates for the next word, and all that speaks for each.

To add a source, write its file, list it in SOURCES and fit the ranker again.
"""

from typing import TypeVar, cast

import numpy as np

from wordahead.arrays import Ints, run_starts
from wordahead.model.ranker import Features
from wordahead.predict.context import Context
from wordahead.predict.evidence.endings import WordEndings
from wordahead.predict.evidence.following import FollowingWords
from wordahead.predict.evidence.learned import LearnedCounts
from wordahead.predict.evidence.nearby import NearbyText
from wordahead.predict.evidence.network import NetworkFit
from wordahead.predict.evidence.ngrams import ModelNgrams
from wordahead.predict.evidence.shape import WordShape
from wordahead.predict.evidence.source import Candidates, Source
from wordahead.text.tokens import fold

SOURCES = (
    ModelNgrams,
    NetworkFit,
    FollowingWords,
    NearbyText,
    LearnedCounts,
    WordEndings,
    WordShape,
)

_Source = TypeVar("_Source", bound=Source)


class Evidence:
    """All sources at the start of one word. It serves every key typed within that word."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._sources: dict[type[Source], Source] = {kind: kind(context) for kind in SOURCES}
        self._shared = {
            name: value
            for source in self._sources.values()
            for name, value in source.shared.items()
        }
        self._after: dict[str, Evidence] = {}

    def __getitem__(self, kind: type[_Source]) -> _Source:
        return cast(_Source, self._sources[kind])

    def candidates(self, prefix: str) -> Candidates | None:
        folded = fold(prefix)
        proposed = [ids for source in self._sources.values() for ids in source.propose(folded)]
        joint_ids = np.concatenate(proposed)
        joint_ids.sort()
        return self.describe(joint_ids[run_starts(joint_ids)], prefix) if len(joint_ids) else None

    def describe(self, joint_ids: Ints, prefix: str) -> Candidates:
        words = self.context.joint.words(joint_ids)
        candidates = Candidates(prefix, joint_ids, words, Features({}, self._shared.copy()))
        for source in self._sources.values():
            source.describe(candidates)
        return candidates

    def in_use(self, writer_ids: Ints) -> Ints:
        """Those of the writer's words that this document may be offered."""
        return writer_ids[self[NearbyText].has(writer_ids) | self[LearnedCounts].has(writer_ids)]

    def after(self, word: str) -> "Evidence":
        """For the word after `word`. Ghost text asks for the same one key after key."""
        if word not in self._after:
            self._after = {word: Evidence(self.context.after(word))}
        return self._after[word]
