"""Which model serves which language. A bundled one is loaded when it is needed."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Self
from weakref import WeakValueDictionary

import numpy as np

from wordahead.arrays import Floats
from wordahead.errors import WordaheadError
from wordahead.languages.detection import LANGUAGES
from wordahead.languages.registry import detected_as, language_of
from wordahead.model.model import Model
from wordahead.model.ngrams import Ngrams
from wordahead.model.ranker import Ranker
from wordahead.model.vocabulary import Vocabulary, in_model_order

DATA = Path(__file__).parent.parent / "data"
BUNDLED = tuple(code for code in LANGUAGES if language_of(code).model_path)


def empty_model(language: str) -> Model:
    """It knows no words, which leaves the writer's own."""
    vocabulary = Vocabulary.build(in_model_order(set()), np.zeros((2, 2)), {})
    return Model(language, vocabulary, Ngrams(np.log([0.5, 0.5], dtype=np.float32), []))


class Catalog:
    """One model for all text, or else one for each of the `pinned` languages or for every one."""

    def __init__(self, only: Model | None = None, pinned: Sequence[str] = ()) -> None:
        self._only, self._pinned = only, [detected_as(code).code for code in pinned]
        # Only these stay for good. Any other model is in memory for as long as someone uses it.
        self._kept: list[Model] = []
        self._loaded: WeakValueDictionary[str, Model] = WeakValueDictionary()

    @classmethod
    def load(
        cls, model: Path | None = None, languages: Sequence[str] = (), models: Sequence[Path] = ()
    ) -> Self:
        """By the settings of these names. It reads all that a first suggestion needs, so that any
        fault shows now."""
        if model and models:
            raise WordaheadError("the setting model serves every language: clear it, or models")
        catalog, own = cls(Model.load(model) if model else None, languages), _by_language(models)
        served = dict.fromkeys([*BUNDLED, *(each.language for each in own.values())])
        for language in languages:
            if language not in served:
                raise WordaheadError(
                    f"there is no bundled model for {language!r}, only for {', '.join(served)}"
                )
        catalog._loaded.update(own)
        catalog._kept = [*own.values(), catalog.choose(np.zeros(len(LANGUAGES)))]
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
        if (model := self._loaded.get(language)) is None:
            path = language_of(language).model_path
            model = self._loaded[language] = Model.load(path) if path else empty_model(language)
        return model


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
