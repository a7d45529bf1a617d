"""Which model serves which language. A bundled one is loaded when needed, and let go if unused."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from wordahead.arrays import Floats
from wordahead.errors import WordaheadError
from wordahead.languages.detection import LANGUAGES
from wordahead.languages.registry import detected_as, language_of, languages
from wordahead.model.model import Model
from wordahead.model.ngrams import Ngrams
from wordahead.model.ranker import Ranker
from wordahead.model.vocabulary import Vocabulary, in_model_order

DATA = Path(__file__).parent.parent / "data"
BUNDLED = tuple(code for code, language in languages().items() if language.model_path)
_CHOICES_TO_STAY = 500  # One is made for each key.


def empty_model(language: str) -> Model:
    """It knows no words, which leaves the writer's own."""
    vocabulary = Vocabulary.build(in_model_order(set()), np.zeros((2, 2)), {})
    return Model(language, vocabulary, Ngrams(np.log([0.5, 0.5], dtype=np.float32), []))


class Catalog:
    """One model for all text, or else one for each of the `pinned` languages or for every one."""

    def __init__(self, only: Model | None = None, pinned: Sequence[str] = ()) -> None:
        self._only, self._pinned = only, [detected_as(code).code for code in pinned]
        self._loaded: dict[str, Model] = {}
        self._choices = 0
        self._last_chosen: dict[str, int] = {}  # For the models that may be let go.

    @classmethod
    def load(
        cls, path: Path | None = None, pinned: Sequence[str] = (), own: Sequence[Path] = ()
    ) -> Self:
        """Reads all that a first suggestion needs, so that any fault shows now.

        Each of the user's `own` models serves the language that it was trained for.
        """
        if path and own:
            raise WordaheadError("the setting model serves every language: clear it, or models")
        catalog = cls(Model.load(path) if path else None, pinned)
        catalog._loaded = _by_language(own)
        served = dict.fromkeys([*BUNDLED, *(model.language for model in catalog._loaded.values())])
        for language in pinned:
            if language not in served:
                raise WordaheadError(
                    f"there is no bundled model for {language!r}, only for {', '.join(served)}"
                )
        catalog.choose(np.zeros(len(LANGUAGES)))
        catalog.ranker  # noqa: B018
        return catalog

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker.load(DATA / "ranker.msgpack")

    def choose(self, scores: Floats) -> Model:
        """By a score for each of LANGUAGES."""
        if self._only:
            return self._only
        if self._pinned:
            language = max(self._pinned, key=lambda code: scores.item(LANGUAGES.index(code)))
        else:
            language = LANGUAGES[scores.argmax()]
        if language not in self._loaded:
            path = language_of(language).model_path
            self._loaded[language] = Model.load(path) if path else empty_model(language)
            if language != LANGUAGES[0]:
                self._last_chosen[language] = self._choices
        if self._last_chosen:
            self._let_unused_go(language)
        return self._loaded[language]

    def holds(self, model: Model) -> bool:
        return model is self._only or model in self._loaded.values()

    def _let_unused_go(self, chosen: str) -> None:
        """One foreign name at a paragraph's start can load a model that is not needed again."""
        self._choices += 1
        for language, last in list(self._last_chosen.items()):
            if language == chosen:
                self._last_chosen[language] = self._choices
            elif self._choices - last > _CHOICES_TO_STAY:
                del self._last_chosen[language], self._loaded[language]


def _by_language(paths: Sequence[Path]) -> dict[str, Model]:
    models: dict[str, Model] = {}
    path_of: dict[str, Path] = {}
    for path in dict.fromkeys(paths):
        model = Model.load(path)
        language = detected_as(model.language).code
        if language in models:
            raise WordaheadError(
                f"{path_of[language]} and {path} would both serve {language!r} text: keep one in "
                "the setting models, or train each with its own --language"
            )
        models[language], path_of[language] = model, path
    return models
