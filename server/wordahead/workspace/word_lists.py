"""The user's own word lists: a word or phrase a line, with # comments."""

from collections.abc import Sequence
from pathlib import Path

from wordahead.errors import Warn, WordaheadError
from wordahead.learned.memory import Memory, Steps
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.text.formats.plain import WORD_LIST
from wordahead.workspace.disk import stamp_of
from wordahead.workspace.file_index import FileIndex
from wordahead.workspace.limits import Limits


class WordLists(FileIndex):
    def __init__(
        self, paths: Sequence[Path], vocabulary: WriterVocabulary, limits: Limits, warn: Warn
    ) -> None:
        super().__init__("the word lists", vocabulary, limits, warn)
        self.memory = Memory(vocabulary, all_are_names=True)
        self._paths = paths

    def sizes(self) -> list[int]:
        return [stamp[0] if stamp else 0 for stamp in map(stamp_of, self._paths)]

    def _scan(self) -> Steps:
        for path in self._paths:
            self._queue_if_changed(path)
            yield

    def _learn(self, path: Path) -> Steps:
        try:
            lines = self._read(path).splitlines()
        except WordaheadError as error:
            self._warn(str(error))
            return
        entries = []
        for number, line in enumerate(lines, 1):
            entries.append(line.partition("#")[0].strip())
            if number % 10_000 == 0:
                yield
        # A paragraph each, so that no entry is taken to follow the one above.
        yield from self.memory.learn(path, "\n\n".join(entries), WORD_LIST)
