"""Loading the models that the settings name, with a head start for the default ones."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread

from wordahead.errors import WordaheadError
from wordahead.predict.models import Models


class ModelLoader:
    """Starts on the bundled model at once, before any settings are known."""

    def __init__(self) -> None:
        self._choice: tuple[Path | None, tuple[str, ...]] = (None, ())
        self.models = Models()
        self._head_start = Thread(target=self._preload_quietly, daemon=True)
        self._head_start.start()

    def _preload_quietly(self) -> None:
        # `load` meets the same error again, when there is a client to tell.
        with suppress(WordaheadError):
            self.models.preload()

    def load(self, path: Path | None, languages: Sequence[str]) -> None:
        """Makes `models` those named. If they cannot be loaded, it stays as it was."""
        self._head_start.join()
        choice = (path, tuple(languages))
        models = self.models if choice == self._choice else Models(*choice)
        models.preload()
        self._choice, self.models = choice, models
