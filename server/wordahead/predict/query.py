"""One request: the evidence at the start of a word, and the letters that have been typed since."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from wordahead.model.ranker import Ranker, Ranking
from wordahead.predict.evidence import Evidence
from wordahead.predict.evidence.source import Candidates
from wordahead.predict.spelling import spelled
from wordahead.text.tokens import fold
from wordahead.text.typed import Typed

IsUnwanted = Callable[[str, str], bool]  # Takes a folded word and its language.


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
    is_unwanted: IsUnwanted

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
        context, head = self.evidence.context, fold(self.typed.head)
        language = context.model.language
        for index in order:
            word = context.joint.token(candidates.joint_ids.item(index))
            if self.is_unwanted(word, language) or (
                head and self.is_unwanted(head + word, language)
            ):
                continue
            capital_is_likely = ranking.capital_odds.item(index) > 0
            word = spelled(self.evidence, candidates, index, capital_is_likely)
            yield Choice(index, word, ranking.probabilities.item(index))

    def after(self, word: str) -> "Query":
        """The query for the next word, once `word` and a space have been written."""
        return replace(self, evidence=self.evidence.after(word), typed=Typed("", ""))
