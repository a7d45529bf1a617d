"""Which Memory each open buffer teaches, and which it draws on. docs/learning.md has the table."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from wordahead.learned.document import Document
from wordahead.learned.memory import Memory
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.settings import Settings
from wordahead.text.formats import COMMIT, format_of_file
from wordahead.workspace.disk import real
from wordahead.workspace.git.repository import enclosing_git_directory
from wordahead.workspace.indexes import Indexes
from wordahead.workspace.jobs import Jobs, steps_to_learn
from wordahead.workspace.origin import Origin

if TYPE_CHECKING:
    from wordahead.workspace.folder import Folder


@dataclass
class _Buffer:
    origin: Origin
    git_dir: Path | None  # Only a commit message has one.
    own_memory: Memory  # What it teaches when private. A notebook's cells share one.
    teaches: Memory | None = None
    draws_on: tuple[Memory, ...] = ()
    # The file that is left out of its folder's index, because the buffer's text is newer.
    replaces: "tuple[Folder, Path] | None" = None


class OpenBuffers:
    def __init__(self, vocabulary: WriterVocabulary, indexes: Indexes, jobs: Jobs) -> None:
        self._vocabulary = vocabulary
        self._indexes = indexes
        self._jobs = jobs
        self._settings = Settings()
        self._buffers: dict[Document, _Buffer] = {}
        self._untitled_memory = Memory(vocabulary)

    def configure(self, settings: Settings) -> None:
        self._settings = settings
        self._keep_histories()
        self.connect_all()

    def add(self, document: Document, origin: Origin) -> None:
        git_dir = self._git_dir_of(origin) if document.format is COMMIT else None
        self._buffers[document] = _Buffer(origin, git_dir, self._own_memory_for(origin))
        if (file := self._file_of(origin)) and (folder := self._indexes.folder_of(file)):
            folder.read_rules()  # Whether it is private must not depend on the last walk.
        self._keep_histories()
        self._connect(document)

    def remove(self, document: Document) -> None:
        buffer = self._buffers.pop(document)
        self._jobs.cancel(document)
        # A memory that no other buffer has is dropped whole, which is quicker than emptying it.
        if buffer.teaches is not buffer.own_memory or buffer.origin.notebook:
            self._teach(document, buffer, None)
        self._replace_file(buffer, None)
        self._keep_histories()

    def memories_for(self, document: Document) -> tuple[Memory, ...]:
        return self._buffers[document].draws_on

    def connect_all(self) -> None:
        """Decides again for every buffer, after a change of folders or of their rules."""
        for document in self._buffers:
            self._connect(document)

    def _connect(self, document: Document) -> None:
        buffer, indexes = self._buffers[document], self._indexes
        origin = buffer.origin
        file = self._file_of(origin)
        place = file or origin.repository
        folder = indexes.folder_of(place) if place else self._only_root()

        if document.format.is_source:
            memory = buffer.own_memory
        elif folder and file and _is_named_as_prose(file, origin) and folder.tree.admits(file):
            self._replace_file(buffer, (folder, file))
            memory = folder.memory
        else:
            self._replace_file(buffer, None)
            if origin.untitled:
                memory = folder.memory if folder else self._untitled_memory
            else:
                memory = buffer.own_memory
        self._teach(document, buffer, memory if self._settings.learn else None)

        history = indexes.histories.get(buffer.git_dir) if buffer.git_dir else None
        sources = filter(None, (history, folder, *indexes.learn_from, indexes.word_lists))
        memories = (buffer.teaches, *(source.memory for source in sources))
        buffer.draws_on = tuple(filter(None, dict.fromkeys(memories)))

    def _only_root(self) -> "Folder | None":
        roots = self._indexes.roots
        return roots[0] if len(roots) == 1 else None

    def _file_of(self, origin: Origin) -> Path | None:
        if origin.file is None or origin.file.is_absolute():
            return origin.file
        root = self._only_root()
        return real(root.top / origin.file) if root else None

    def _git_dir_of(self, origin: Origin) -> Path | None:
        file, roots = self._file_of(origin), self._settings.roots
        folder = file.parent if file else origin.repository
        if folder is None and len(roots) == 1:
            folder = roots[0]
        return folder and enclosing_git_directory(folder)

    def _own_memory_for(self, origin: Origin) -> Memory:
        if origin.notebook:
            for other in self._buffers.values():
                if other.origin.notebook == origin.notebook:
                    return other.own_memory
        return Memory(self._vocabulary)

    def _keep_histories(self) -> None:
        """A repository's messages are held while a message for it is open."""
        buffers = self._buffers.values() if self._settings.learn else ()
        self._indexes.keep_histories({buffer.git_dir for buffer in buffers if buffer.git_dir})

    def _replace_file(self, buffer: _Buffer, replaces: "tuple[Folder, Path] | None") -> None:
        before, buffer.replaces = buffer.replaces, replaces
        if before == replaces:
            return
        if before and before[0] in self._indexes.folders.values():
            folder, file = before
            folder.file_closed(file)
            self._indexes.start(folder)
        if replaces:
            folder, file = replaces
            folder.file_opened(file)
            self._indexes.start(folder)

    def _teach(self, document: Document, buffer: _Buffer, memory: Memory | None) -> None:
        before, buffer.teaches = buffer.teaches, memory
        if before is memory:
            return
        document.teach(memory)
        urgent = steps_to_learn(len(document.buffer))
        if before:
            self._jobs.start(before, before.settle, urgent)
        if memory:
            self._jobs.start(document, document.catch_up, urgent)


def _is_named_as_prose(file: Path, origin: Origin) -> bool:
    """The editor may call a buffer prose when its file is, say, a decrypted diary.md.gpg."""
    is_notebook = origin.notebook is not None and file.suffix.lower() == ".ipynb"
    return is_notebook or format_of_file(file.name) is not None
