"""The one way in. The server, the Python API, evaluation and the tests all drive an Engine."""

from collections.abc import Callable
from dataclasses import replace

from wordahead.errors import Warn, WordaheadError
from wordahead.filters.blocklist import BlockList
from wordahead.filters.word_filter import WordFilter
from wordahead.learned.document import Document
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.model.catalog import Catalog
from wordahead.predict.cursor import Cursor
from wordahead.predict.ghost import ghost_text
from wordahead.predict.listing import list_suggestions
from wordahead.predict.predictor import Predictor
from wordahead.predict.query import Query
from wordahead.predict.suggestion import Completion
from wordahead.predict.trigger import Trigger
from wordahead.settings import Settings
from wordahead.text.formats import Format
from wordahead.text.tab_key import tab_indents, tab_separates_columns
from wordahead.text.typed import typed_at
from wordahead.workspace.origin import UNTITLED, Origin
from wordahead.workspace.workspace import Workspace

LoadModels = Callable[[Settings], Catalog]


def load_models(settings: Settings) -> Catalog:
    return Catalog.load(**settings.choice_of_models)


class Engine:
    """Open documents, what they and the workspace have taught, and the models. Not thread-safe."""

    def __init__(
        self,
        settings: Settings,
        load: LoadModels = load_models,
        blocked: BlockList | None = None,
        warn: Warn = lambda message: None,
    ) -> None:
        """`warn` may be given the same message many times, and should show it once."""
        self._load, self._blocked = load, blocked
        self._vocabulary = WriterVocabulary()
        self._being_written: set[Document] = set()
        self.workspace = Workspace(self._vocabulary, warn)
        self._apply(settings, load(settings))

    def configure(self, settings: Settings) -> None:
        """If the models that it names cannot be loaded, all else applies, and that is raised."""
        old, catalog = self.settings, self._catalog
        if old.choice_of_models != settings.choice_of_models:
            try:
                catalog = self._load(settings)
            except WordaheadError:
                self._apply(replace(settings, **old.choice_of_models), catalog)
                raise
        self._apply(settings, catalog)

    def open(self, text: str, text_format: Format, origin: Origin = UNTITLED) -> Document:
        document = Document(text, text_format, self._vocabulary)
        self.workspace.add(document, origin)
        return document

    def edit(self, document: Document, start: int, end: int, text: str) -> None:
        document.replace(start, end, text)
        self._being_written.add(document)
        self.workspace.edited(document, end - start + len(text))

    def close(self, document: Document) -> None:
        self._being_written.discard(document)
        self.workspace.remove(document)

    def step(self) -> bool:
        """Does a few milliseconds of background work. False if there is none."""
        return self.workspace.step()

    def catch_up(self) -> None:
        """Does all background work, for a caller that has no keys to answer meanwhile."""
        while self.step():
            pass

    def complete(
        self,
        document: Document,
        offset: int,
        trigger: Trigger = Trigger.UNKNOWN,
        limit: int | None = None,
    ) -> Completion:
        """The likeliest words, best first. Unless asked for by key, only those worth showing."""
        query = None if _is_in_the_way(document, offset, trigger) else self.query(document, offset)
        if query is None:
            return Completion("", [])
        limit = limit or self.settings.max_suggestions
        suggestions = list_suggestions(query, limit, always=trigger is Trigger.EXPLICIT)
        return Completion(query.typed.text, suggestions)

    def ghost(self, document: Document, offset: int) -> Completion:
        """One way to go on, if it is likely enough."""
        is_in_the_way = _is_in_the_way(document, offset, Trigger.AUTOMATIC)
        query = None if is_in_the_way else self.query(document, offset)
        if query is None or not (suggestion := ghost_text(query, self.settings.ghost_confidence)):
            return Completion("", [])
        return Completion(query.typed.text, [suggestion])

    def is_in_prose(self, document: Document, offset: int) -> bool:
        """So that an editor can stay out of the code around comments."""
        is_prose = document.is_prose_at(offset)
        self.workspace.resume(document)
        return is_prose

    def query(self, document: Document, offset: int) -> Query | None:
        """None where we cannot help: in mid-word, or outside prose."""
        cursor = self._move_cursor(document, offset)
        return cursor and self._predictor.query(cursor)

    def _move_cursor(self, document: Document, offset: int) -> Cursor | None:
        """All that a request changes, it changes here. What follows only reads the Cursor."""
        if self._blocked:
            self._blocked.refresh()
        self.workspace.prepare_for_request(document)
        index, inside = document.buffer.locate(offset)
        passage = document.buffer.passages[index]
        if (typed := typed_at(passage, inside)) is None:
            return None

        for other in self._being_written - {document}:
            other.stop_writing()
        self._being_written = {document}
        before, after = passage[: inside - len(typed.prefix)], passage[inside:]
        if typed.after_slash:  # Or the two words would be read as one address.
            before = before[:-1] + " "
        if (surroundings := document.write_in(index, before, after)) is None:
            self.workspace.resume(document)
            return None
        memories = self.workspace.memories_for(document)
        for memory in memories:
            memory.apply_small_changes()
        return Cursor(typed, before, after, surroundings, document.number, memories)

    def _apply(self, settings: Settings, catalog: Catalog) -> None:
        self.settings, self._catalog = settings, catalog
        word_filter = WordFilter(self._blocked, settings.filter_offensive)
        self._predictor = Predictor(catalog, self._vocabulary, settings, word_filter)
        self.workspace.configure(settings)


def _is_in_the_way(document: Document, offset: int, trigger: Trigger) -> bool:
    """Whether a suggestion would take a Tab that is meant for something else."""
    if trigger is Trigger.AUTOMATIC and tab_indents(document.buffer, offset):
        return True
    return trigger is not Trigger.EXPLICIT and tab_separates_columns(document.buffer, offset)
