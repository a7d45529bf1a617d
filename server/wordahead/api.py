"""Prediction for Python programs."""

import os
from functools import partial
from pathlib import Path

from wordahead.errors import WordaheadError
from wordahead.filters.blocklist import BlockList, is_unwanted
from wordahead.learned.document import Document
from wordahead.learned.lexicon import Lexicon
from wordahead.learned.memory import Memory
from wordahead.predict.models import Models
from wordahead.predict.predictor import Predictor
from wordahead.predict.suggestion import Completion, Suggestion
from wordahead.text.difference import difference
from wordahead.text.formats import format_for


class Wordahead:
    """Suggests words for the end of a text, learning from that text alone. Not thread-safe.

    `model` is the path of a model file. Without it the bundled model for `language` is used, or
    for the language of the last paragraph. `format` is a language id such as "markdown".
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | None = None,
        language: str | None = None,
        format: str = "plaintext",
        filter_offensive: bool = True,
    ) -> None:
        if (reader := format_for(format)) is None:
            raise WordaheadError(f"{format!r} is not a prose format that we know")
        models = Models(
            None if model is None else Path(model), [language.lower()] if language else []
        )
        models.preload()
        lexicon, self._blocked = Lexicon(), BlockList()
        self._predictor = Predictor(models, lexicon)
        self._predictor.unwanted = partial(is_unwanted, self._blocked, filter_offensive)
        self._text, self._memory = "", Memory(lexicon)
        self._document = Document("", reader, lexicon)
        self._document.teach(self._memory)

    def predict(self, text: str, n: int = 5) -> list[Suggestion]:
        """The `n` likeliest words, best first: next words, or completions of the last one."""
        return self.complete(text, n).suggestions

    def complete(self, text: str, n: int = 5, after: str = "") -> Completion:
        """Like `predict`, along with the end of `text` that a suggestion replaces.

        `after` is the text that follows the cursor.
        """
        if n < 1:
            raise WordaheadError(f"cannot list {n} suggestions: ask for 1 or more")
        self._document.replace(*difference(self._text, text + after))
        self._text = text + after
        for _ in self._document.catch_up():
            pass
        self._blocked.refresh()
        return self._predictor.complete(self._document, len(text), [self._memory], n)
