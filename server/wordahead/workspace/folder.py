"""The prose files below one folder, and the buffers that stand in for them while they are open."""

from collections import Counter
from collections.abc import Callable, Collection, Generator, Sequence
from pathlib import Path

from wordahead.errors import WordaheadError, reading
from wordahead.heap import release_free_memory
from wordahead.learned.memory import Steps
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.text.formats import format_of_file
from wordahead.text.formats.plain import MAIL
from wordahead.workspace.disk import read_regular_file
from wordahead.workspace.file_index import FileIndex, Warn
from wordahead.workspace.limits import Limits
from wordahead.workspace.tree import Tree

# Fewer changed files than this are learned without a progress bar.
_BULK = 20


class Folder(FileIndex):
    def __init__(
        self,
        top: Path,
        vocabulary: WriterVocabulary,
        limits: Limits,
        warn: Warn,
        on_scan: Callable[[], None],
    ) -> None:
        """`on_scan` is called when the ignore files have been read again."""
        super().__init__(str(top), vocabulary, limits, warn)
        self.top = top
        self.entries = 0  # How many the last walk saw.
        self._on_scan = on_scan
        self._exclude: Sequence[str] = ()
        self._others: Collection[Path] = ()
        self._subfolders: set[Path] = set()
        self._open: Counter[Path] = Counter()
        # How many files the present spell of indexing began with; 0 until they are counted.
        self._bulk: int | None = 0

    def restrict(self, exclude: Sequence[str], others: Collection[Path]) -> None:
        self._exclude, self._others = exclude, others
        self.read_rules()
        self.rescan()

    def read_rules(self) -> None:
        self.tree = Tree(self.top, self._exclude, self._others)

    @property
    def progress(self) -> tuple[int, int] | None:
        """Files done and files to do in all, or None if little or nothing is being indexed."""
        if self._bulk is None:
            return None
        return max(self._bulk - len(self._queue), 0), self._bulk

    def hold(self, path: Path) -> None:
        """A buffer stands in for the file, until `release`."""
        self._open[path] += 1
        self._forget(path)

    def release(self, path: Path) -> None:
        self._open -= Counter([path])
        self.notice(path)

    def notice(self, path: Path) -> None:
        """Something at `path`, below the top, was made, changed or removed."""
        if path.name == ".gitignore" or path.parts[-2:] == ("info", "exclude"):
            if path.name == "exclude" or self.tree.admits(path.parent, is_folder=True):
                self.rescan()
        elif not self.tree.admits(path, is_folder := _is_folder(path)):
            self._forget(path)
        elif is_folder or path in self._subfolders:
            self.rescan()
        elif format_of_file(path.name):
            self._offer(path, len(self._stamps) + len(self._queue))

    def work(self) -> Steps:
        try:
            yield from super().work()
            if self._bulk:
                release_free_memory()
        finally:
            self._bulk = None

    def _scan(self) -> Steps:
        self.read_rules()
        self._on_scan()
        gone = {*self._stamps, *self._queue}
        subfolders, files, effort = {self.top}, 0, 0
        for number, found in enumerate(self.tree.walk()):
            self.entries = number
            if number >= self._limits.entries:
                self._warn(f"only the first {number:,} entries of {self.name} are searched")
                break
            if found and found[1]:
                subfolders.add(found[0])
            elif found:
                if not self._offer(found[0], files):
                    break
                gone.discard(found[0])
                files += 1
            effort += 10 if found else 1
            if effort >= 100:
                effort = 0
                yield
        self._subfolders = subfolders
        for path in gone:
            self._forget(path)
            yield
        if self._bulk is not None or len(self._queue) >= _BULK:
            self._bulk = len(self._queue)

    def _offer(self, path: Path, files_so_far: int) -> bool:
        """False if there is no room for the file."""
        if files_so_far >= self._limits.files and path not in self._stamps:
            self._warn(f"only the first {self._limits.files:,} files of {self.name} are learned")
            return False
        if path not in self._open:
            self._check(path)
        return True

    def _learn(self, path: Path) -> Steps:
        text_format = format_of_file(path.name)
        # Since the walk it may have gone, become a link, or been ignored.
        if text_format is None or self._stamps[path] is None or not self.tree.admits(path):
            self._forget(path)
            return
        try:
            text = (yield from self._read_mail(path)) if text_format is MAIL else self._read(path)
        except WordaheadError:
            return  # Unreadable and binary files are common, and no fault of the user's.
        yield from self.memory.learn(path, text, text_format)

    def _read_mail(self, path: Path) -> Generator[None, None, str]:
        from wordahead.text.mail import messages  # Few folders have any.

        with reading(path):
            data = read_regular_file(path, self._limits.file_bytes)
        texts = []
        for text in messages(data):
            texts.append(text)
            yield
        return "\n\n".join(texts)


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False
