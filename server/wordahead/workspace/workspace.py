"""The engine's way into this package."""

from collections.abc import Sequence
from pathlib import Path

from wordahead.errors import Warn
from wordahead.learned.document import Document
from wordahead.learned.memory import Memory
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.settings import Settings
from wordahead.workspace.indexes import Indexes
from wordahead.workspace.jobs import Jobs, steps_to_learn
from wordahead.workspace.limits import Limits
from wordahead.workspace.open_buffers import OpenBuffers
from wordahead.workspace.origin import Origin
from wordahead.workspace.polling import Poller

# In characters. What a smaller edit leaves to count, the next request counts by itself.
_LARGE_EDIT = 1_000


class Workspace:
    """Keeps memories filled from open buffers and from disk, and says which each may use."""

    def __init__(
        self, vocabulary: WriterVocabulary, warn: Warn, limits: Limits | None = None
    ) -> None:
        self._settings = Settings()
        self._jobs = Jobs()
        self._indexes = Indexes(vocabulary, limits or Limits(), warn, self._jobs, self._reconnect)
        self._buffers = OpenBuffers(vocabulary, self._indexes, self._jobs)
        self._poller = Poller(self._indexes)

    def configure(self, settings: Settings) -> None:
        if settings != self._settings:
            self._settings = settings
            self._indexes.configure(settings)
            self._buffers.configure(settings)

    def rely_on_events(self) -> None:
        """From now on `notice` is told of every change below the roots."""
        self._poller.editor_watches_roots = True

    def notice(self, paths: Sequence[Path]) -> None:
        """Something at each path was made, changed or removed."""
        self._indexes.notice(paths)

    def add(self, document: Document, origin: Origin) -> None:
        self._buffers.add(document, origin)
        self.resume(document)

    def resume(self, document: Document) -> None:
        """Sees to it that what is left to read of a document is read in the background."""
        if document.behind:
            self._jobs.start(document, document.catch_up)

    def edited(self, document: Document, size: int) -> None:
        """`size` is how many characters came and went."""
        if document.behind:
            urgent = steps_to_learn(size) if size > _LARGE_EDIT else 0
            self._jobs.start(document, document.catch_up, urgent)

    def remove(self, document: Document) -> None:
        self._buffers.remove(document)

    def prepare_for_request(self, document: Document) -> None:
        """A request is also the sign that someone is typing, so that files are worth a look."""
        self._poller.poll_if_due()
        self._jobs.do_urgent_steps(first=document)

    def memories_for(self, document: Document) -> tuple[Memory, ...]:
        return self._buffers.memories_for(document)

    def step(self) -> bool:
        """Does a few milliseconds of background work. False if there is none."""
        return self._jobs.step()

    @property
    def percentage_indexed(self) -> int | None:
        """None unless many files are being indexed."""
        return self._indexes.percentage_indexed

    def _reconnect(self) -> None:
        self._buffers.connect_all()
