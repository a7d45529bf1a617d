"""Prediction for Python programs."""

import os
from pathlib import Path

from wordahead.engine import Engine
from wordahead.errors import WordaheadError
from wordahead.filters.blocklist import BlockList
from wordahead.predict.suggestion import Completion, Suggestion
from wordahead.predict.trigger import Trigger
from wordahead.settings import Settings
from wordahead.text.difference import difference
from wordahead.text.formats import format_for


class Wordahead:
    """Suggests words for the end of a text, learning from that text alone. Not thread-safe.

    `model` is the path of a model file. Without it the bundled model for `language` is used, or
    for the language of the last paragraph. `format` is a language id such as "markdown",
    or such as "python" for the comments of source code.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | None = None,
        language: str | None = None,
        format: str = "plaintext",
        filter_offensive: bool = True,
    ) -> None:
        if (reader := format_for(format)) is None:
            raise WordaheadError(f"{format!r} is not a format or programming language that we know")
        settings = Settings(
            model=None if model is None else Path(model),
            languages=(language.lower(),) if language else (),
            filter_offensive=filter_offensive,
        )
        self._engine = Engine(settings, blocked=BlockList())
        self._text, self._document = "", self._engine.open("", reader)

    def predict(self, text: str, n: int = 5) -> list[Suggestion]:
        """The `n` likeliest words, best first: next words, or completions of the last one."""
        return self.complete(text, n).suggestions

    def complete(self, text: str, n: int = 5, after: str = "", explicit: bool = True) -> Completion:
        """Like `predict`, along with the end of `text` that a suggestion replaces.

        `after` is the text that follows the cursor. Turn `explicit` off for a list that opens by
        itself: it then stays empty where it would be in the way, as after a finished word.
        """
        if n < 1:
            raise WordaheadError(f"cannot list {n} suggestions: ask for 1 or more")
        self._engine.edit(self._document, *difference(self._text, text + after))
        self._text = text + after
        self._engine.catch_up()
        trigger = Trigger.EXPLICIT if explicit else Trigger.UNKNOWN
        return self._engine.complete(self._document, len(text), trigger, n)
