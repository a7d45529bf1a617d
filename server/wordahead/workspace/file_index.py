"""A Memory that is kept true to a set of files."""

from abc import ABC, abstractmethod
from collections import OrderedDict
from collections.abc import Callable
from pathlib import Path

from wordahead.errors import reading
from wordahead.learned.memory import Memory, Steps
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.text.decoding import decode
from wordahead.workspace.disk import read_regular_file
from wordahead.workspace.limits import Limits

Warn = Callable[[str], None]
Stamp = tuple[int, int, int]


def stamp_of(path: Path) -> Stamp | None:
    """Differs whenever the file may have; None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


class FileIndex(ABC):
    """`work` does what has been asked for since it last ended. Only one may run at a time."""

    def __init__(self, name: str, vocabulary: WriterVocabulary, limits: Limits, warn: Warn) -> None:
        self.memory = Memory(vocabulary)
        self.name = name
        self._limits = limits
        self._warn = warn
        self._stamps: dict[Path, Stamp | None] = {}
        self._queue: OrderedDict[Path, None] = OrderedDict()
        self._scan_wanted = True
        self._unsettled = False

    @abstractmethod
    def _scan(self) -> Steps:
        """Finds the files: gives each to `_check`, and those that are gone to `_forget`."""

    @abstractmethod
    def _learn(self, path: Path) -> Steps:
        """Teaches the memory one file, with the path as its key."""

    def rescan(self) -> None:
        self._scan_wanted = True

    def work(self) -> Steps:
        while self._scan_wanted or self._queue or self._unsettled:
            if self._scan_wanted:
                self._scan_wanted = False
                yield from self._scan()
            while self._queue:
                yield from self._refresh(self._queue.popitem(last=False)[0])
                yield
            if self._unsettled:
                self._unsettled = False
                yield from self.memory.settle()

    def _check(self, path: Path) -> None:
        if path not in self._stamps or self._stamps[path] != stamp_of(path):
            self._queue[path] = None

    def _forget(self, path: Path) -> None:
        self._queue.pop(path, None)
        if path in self._stamps:
            del self._stamps[path]
            self.memory.forget(path)
            self._unsettled = True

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
            self._unsettled = True
            if path not in self._stamps:  # It was forgotten while being learned.
                self.memory.forget(path)

    def _read(self, path: Path) -> str:
        with reading(path):
            return decode(read_regular_file(path, self._limits.file_bytes))
