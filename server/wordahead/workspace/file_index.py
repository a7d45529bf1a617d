"""A Memory that is kept true to a set of files."""

from abc import ABC, abstractmethod
from collections import OrderedDict
from pathlib import Path

from wordahead.errors import Warn, reading
from wordahead.learned.memory import Memory, Steps
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.text.decoding import decode
from wordahead.workspace.disk import Stamp, read_regular_file, stamp_of
from wordahead.workspace.limits import Limits


class FileIndex(ABC):
    """The other methods only note what is to be done. `work` does it, one run at a time."""

    def __init__(self, name: str, vocabulary: WriterVocabulary, limits: Limits, warn: Warn) -> None:
        self.memory = Memory(vocabulary)
        self.name = name
        self._limits = limits
        self._warn = warn
        self._stamps: dict[Path, Stamp | None] = {}  # Of each file when it was last read.
        self._queue: OrderedDict[Path, None] = OrderedDict()  # The files still to be read.
        self._scan_wanted = True
        self._needs_settling = False

    @abstractmethod
    def _scan(self) -> Steps:
        """Gives each file to `_queue_if_changed`, or to `_forget` if it is gone."""

    @abstractmethod
    def _learn(self, path: Path) -> Steps:
        """Teaches the memory one file, with the path as its key."""

    def rescan(self) -> None:
        self._scan_wanted = True

    def work(self) -> Steps:
        while self._scan_wanted or self._queue or self._needs_settling:
            if self._scan_wanted:
                self._scan_wanted = False
                yield from self._scan()
            while self._queue:
                yield from self._refresh(self._queue.popitem(last=False)[0])
                yield
            if self._needs_settling:
                self._needs_settling = False
                yield from self.memory.settle()

    def _queue_if_changed(self, path: Path) -> None:
        if path not in self._stamps or self._stamps[path] != stamp_of(path):
            self._queue[path] = None

    def _forget(self, path: Path) -> None:
        self._queue.pop(path, None)
        if path in self._stamps:
            del self._stamps[path]
            self.memory.forget(path)
            self._needs_settling = True

    def _refresh(self, path: Path) -> Steps:
        self._forget(path)
        stamp = self._stamps[path] = stamp_of(path)
        if self.memory.words >= self._limits.words:
            self._warn(f"only the first {self._limits.words:,} words of {self.name} are learned")
        elif stamp and stamp[0] > self._limits.file_bytes:
            megabytes = self._limits.file_bytes / 1e6
            self._warn(f"files of more than {megabytes:g} MB in {self.name} are not learned")
        else:
            yield from self._learn(path)
            self._needs_settling = True
            if path not in self._stamps:  # It was forgotten while being learned.
                self.memory.forget(path)

    def _read(self, path: Path) -> str:
        with reading(path):
            return decode(read_regular_file(path, self._limits.file_bytes))
