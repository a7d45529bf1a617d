"""Loading the models that the settings name, with a head start for the default ones."""

from contextlib import suppress
from threading import Thread

from wordahead.errors import WordaheadError
from wordahead.model.catalog import Catalog
from wordahead.settings import Settings


class HeadStart:
    """Starts on the bundled models at once, before any settings are known."""

    def __init__(self) -> None:
        self._bundled: Catalog | None = None
        self._thread = Thread(target=self._load_bundled, daemon=True)
        self._thread.start()

    def load(self, settings: Settings) -> Catalog:
        self._thread.join()
        bundled, self._bundled = self._bundled, None
        if bundled and not any(settings.choice_of_models.values()):
            return bundled
        return Catalog.load(**settings.choice_of_models)

    def _load_bundled(self) -> None:
        # `load` meets the same error again, when there is a client to tell.
        with suppress(WordaheadError):
            self._bundled = Catalog.load()
