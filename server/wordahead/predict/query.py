"""One request: the evidence at the start of a word, and the letters that have been typed since."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from wordahead.languages.registry import language_of
from wordahead.model.ranker import Ranker, Ranking
from wordahead.predict.evidence import Evidence
from wordahead.predict.evidence.source import Candidates
from wordahead.predict.spelling.articles import article_before
from wordahead.predict.spelling.capitals import spelled
from wordahead.predict.spelling.variants import in_writers_variant
from wordahead.text.tokens import APOSTROPHES, fold, may_follow_elision
from wordahead.text.typed import Typed


class Filter(Protocol):
    """Its methods take a folded word and the language of its paragraph."""

    def is_unwanted(self, word: str, language: str) -> bool: ...

    def must_be_begun(self, word: str, language: str) -> bool:
        """Whether it is offered only after its first letter, unless it is the writer's own."""


class Choice(NamedTuple):
    candidate: int
    word: str  # Spelled for this place, without the typed head.
    probability: float


@dataclass(slots=True)
class Query:
    evidence: Evidence
    typed: Typed
    following: str  # The rest of the passage.
    ranker: Ranker
    filter: Filter
    only: frozenset[str] = frozenset()  # If there are any, no other word may be offered.

    @property
    def prefix(self) -> str:
        """The typed letters, with accents composed as they are in suggestions."""
        return unicodedata.normalize("NFC", self.typed.prefix)

    def candidates(self) -> Candidates | None:
        return self.evidence.candidates(self.prefix)

    def choices(
        self, candidates: Candidates, ranking: Ranking, order: Iterable[int]
    ) -> Iterator[Choice]:
        """The candidates in `order` that may be offered. The typed word may be among them."""
        context, prefix = self.evidence.context, fold(self.prefix)
        article, offered = article_before(context), set()
        for index in order:
            word = context.joint.token(candidates.joint_ids.item(index))
            word = in_writers_variant(self.evidence, word, prefix)
            if word in offered or self._is_withheld(word, candidates, index):
                continue
            offered.add(word)
            capital_is_likely = ranking.capital_odds.item(index) > 0
            word = spelled(self.evidence, candidates, index, word, capital_is_likely)
            if not (article and article.rules_out(word, candidates.words.model_ids.item(index))):
                yield Choice(index, word, ranking.probabilities.item(index))

    def _is_withheld(self, word: str, candidates: Candidates, index: int) -> bool:
        language, head = self.evidence.context.model.language, self.typed.head
        if self.filter.is_unwanted(word, language) or (self.only and word not in self.only):
            return True
        if head and self.filter.is_unwanted(fold(head) + word, language):
            return True
        if head and head[-1] in APOSTROPHES and not self._follows_elision(word, language):
            return True
        if self.typed.prefix or not self.filter.must_be_begun(word, language):
            return False
        return not len(self.evidence.in_use(candidates.words.writer_ids[index : index + 1]))

    def _follows_elision(self, word: str, language: str) -> bool:
        """Until a letter follows, "all'" is an elision in Italian, but ends a quote in English."""
        elided = fold(self.typed.head)[:-1].rpartition("-")[2]
        is_elision = self.typed.prefix or elided in language_of(language).tokens.elisions.split()
        return bool(is_elision) and may_follow_elision(word)

    def after(self, word: str) -> "Query":
        """The query for the next word, once `word` and a space have been written."""
        evidence = self.evidence.after(word)
        return Query(evidence, Typed("", ""), self.following, self.ranker, self.filter)
