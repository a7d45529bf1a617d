"""An editing session with untitled buffers, as the server would hold it, without the protocol."""

from array import array
from time import perf_counter

from wordahead.engine import Engine
from wordahead.model.catalog import Catalog
from wordahead.settings import Settings
from wordahead.text.formats import PLAIN
from wordahead_tools.evaluation.typist import LIST_SIZE


class Session:
    """Earlier documents stay open, so with `learn` they go on teaching."""

    def __init__(self, catalog: Catalog, learn: bool) -> None:
        self._engine = Engine(Settings(learn=learn, max_suggestions=LIST_SIZE), lambda _: catalog)
        self.seconds = array("d")  # From each edit to its suggestions.

    def new_document(self) -> None:
        self._document = self._engine.open("", PLAIN)

    def type(self, keys: str) -> None:
        if keys:
            end = len(self._document.buffer)
            self._engine.edit(self._document, end, end, keys.replace("\n", "\n\n"))

    def suggest(self, keys: str, prefix: str) -> list[str]:
        started = perf_counter()
        self.type(keys)
        completion = self._engine.complete(self._document, len(self._document.buffer))
        self.seconds.append(perf_counter() - started)
        self._engine.catch_up()  # A person leaves ample time between keys.
        return [_left_by(each.word, completion.typed, prefix) for each in completion.suggestions]


def _left_by(suggestion: str, replaced: str, prefix: str) -> str:
    """What stands where `prefix` began, once `suggestion` has taken the place of `replaced`."""
    earlier = len(replaced) - len(prefix)
    if earlier <= 0:
        return prefix[:-earlier] + suggestion
    return suggestion[earlier:] if suggestion.startswith(replaced[:earlier]) else ""
