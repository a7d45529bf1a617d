"""Which model serves which language. Each is loaded when it is first needed."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from wordahead.arrays import Floats
from wordahead.errors import WordaheadError
from wordahead.languages.detection import LANGUAGES, handicap
from wordahead.languages.registry import language_of, languages
from wordahead.model.model import Model
from wordahead.model.ngrams import Ngrams
from wordahead.model.ranker import Ranker
from wordahead.model.vocabulary import Vocabulary, in_model_order

DATA = Path(__file__).parent.parent / "data"
BUNDLED = tuple(code for code, language in languages().items() if language.model_path)

_HANDICAPS = np.array(list(map(handicap, languages().values())))


def empty_model(language: str) -> Model:
    """It knows no words, which leaves the writer's own."""
    vocabulary = Vocabulary.build(in_model_order(set()), np.zeros((2, 2)), {})
    return Model(language, vocabulary, Ngrams(np.log([0.5, 0.5], dtype=np.float32), []))


class Catalog:
    """One model for all text, or else the bundled ones for the `pinned` languages or for all."""

    def __init__(self, only: Model | None = None, pinned: Sequence[str] = ()) -> None:
        self._only, self._pinned = only, tuple(pinned)
        self._loaded: dict[str, Model] = {}

    @classmethod
    def load(cls, path: Path | None = None, pinned: Sequence[str] = ()) -> Self:
        """Reads all that a first suggestion needs, so that any fault shows now."""
        for language in pinned:
            if language not in BUNDLED:
                raise WordaheadError(
                    f"there is no bundled model for {language!r}, only for {', '.join(BUNDLED)}"
                )
        catalog = cls(Model.load(path) if path else None, pinned)
        catalog.choose(np.zeros(len(LANGUAGES)))
        catalog.ranker  # noqa: B018
        return catalog

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker.load(DATA / "ranker.msgpack")

    def choose(self, votes: Floats) -> Model:
        if self._only:
            return self._only
        if self._pinned:
            language = max(self._pinned, key=lambda code: votes.item(LANGUAGES.index(code)))
        else:
            language = LANGUAGES[(votes - _HANDICAPS).argmax()]
        if language not in self._loaded:
            path = language_of(language).model_path
            self._loaded[language] = Model.load(path) if path else empty_model(language)
        return self._loaded[language]
