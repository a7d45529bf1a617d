"""Which model serves a paragraph. Each is loaded when it is first needed."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from wordahead.arrays import Floats, Ints
from wordahead.errors import WordaheadError
from wordahead.languages.detection import LANGUAGES
from wordahead.learned.document import Surroundings
from wordahead.learned.lexicon import Lexicon
from wordahead.model.model import Model
from wordahead.model.ngrams import Ngrams
from wordahead.model.vocabulary import Vocabulary, in_model_order
from wordahead.predict.ranker import Ranker
from wordahead.text.numbering import BREAK_ID

DATA = Path(__file__).parent.parent / "data"
BUNDLED = LANGUAGES[:4]

_REACH = 60
# Earlier paragraphs weigh less than one telling word in this one.
_EARLIER_WEIGHT = 0.9
# Leaving English takes more than one name's ending, and doing without a model a clear lead.
_HANDICAP = np.array([0.0, 0.35, 0.35, 0.35] + [0.75] * (len(LANGUAGES) - len(BUNDLED)))


def language_votes(around: Surroundings, lexicon: Lexicon) -> Floats:
    def total(ids: Ints) -> Floats:
        sums: Floats = np.add.reduce(lexicon.ballots.take(lexicon.ballot.take(ids), 0))
        return sums

    before, after = around.before[-_REACH:], around.after[:_REACH]
    start = len(before) - [*before[::-1].tolist(), BREAK_ID].index(BREAK_ID)
    stop = [*after.tolist(), BREAK_ID].index(BREAK_ID)
    votes = total(np.concatenate([before[start:], after[:stop]]))
    if start:
        earlier = total(before[:start])
        votes += earlier * (_EARLIER_WEIGHT / max(earlier.max(), 1))
    return votes


def empty_model(language: str) -> Model:
    """It knows no words, which leaves the writer's own."""
    vocabulary = Vocabulary.build(in_model_order(set()), np.zeros((2, 2)), {})
    return Model(language, vocabulary, Ngrams(np.log([0.5, 0.5], dtype=np.float32), []))


class Models:
    """The model at `path` if there is one, or else the bundled ones for `languages` or for all."""

    def __init__(self, path: Path | None = None, languages: Sequence[str] = ()) -> None:
        self._path, self._pinned = path, tuple(languages)
        self._loaded: dict[str, Model] = {}

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker.load(DATA / "ranker.msgpack")

    def preload(self) -> None:
        for language in self._pinned:
            if language not in BUNDLED:
                raise WordaheadError(
                    f"there is no bundled model for {language!r}, only for {', '.join(BUNDLED)}"
                )
        self.choose(np.zeros(len(LANGUAGES)))
        self.ranker  # noqa: B018

    def choose(self, votes: Floats) -> Model:
        if self._path:
            language = ""
        elif self._pinned:
            language = max(self._pinned, key=lambda pinned: votes.item(LANGUAGES.index(pinned)))
        else:
            language = LANGUAGES[(votes - _HANDICAP).argmax()]
        if language not in self._loaded:
            path = self.path_of(language)
            self._loaded[language] = Model.load(path) if path else empty_model(language)
        return self._loaded[language]

    def path_of(self, language: str) -> Path | None:
        """The file that serves a language, if any does."""
        return self._path or (DATA / f"{language}.msgpack" if language in BUNDLED else None)
