"""The prose files below one folder, less those that are private or open in the editor."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Generator, Sequence
from pathlib import Path

from wordahead.errors import Warn, WordaheadError, reading
from wordahead.heap import release_free_memory
from wordahead.learned.memory import Steps
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.text.formats import format_of_file
from wordahead.text.formats.plain import MAIL
from wordahead.workspace.disk import read_regular_file
from wordahead.workspace.file_index import FileIndex
from wordahead.workspace.limits import Limits
from wordahead.workspace.tree import Tree

# Fewer changed files than this are learned without a progress bar.
_MANY_FILES = 20
# A step of a walk passes this many entries. A folder or a prose file counts as several.
_ENTRIES_A_STEP = 100
_ENTRIES_A_FIND = 10
_FILES_CHECKED_A_STEP = 50


class Folder(FileIndex):
    def __init__(
        self,
        top: Path,
        vocabulary: WriterVocabulary,
        limits: Limits,
        warn: Warn,
        on_new_rules: Callable[[], None],
    ) -> None:
        """`on_new_rules` is called when the ignore files have been read again."""
        super().__init__(str(top), vocabulary, limits, warn)
        self.top = top
        self.entries_walked = 0
        self._on_new_rules = on_new_rules
        self._exclude: Sequence[str] = ()
        self._others: Collection[Path] = ()
        self._subfolders: set[Path] = set()
        self._open: Counter[Path] = Counter()
        self._walked_tree: Tree | None = None  # The one that chose the files in the index.
        # The progress bar's number of files: 0 during the first walk, and None with no bar.
        self._progress_total: int | None = 0

    def restrict(self, exclude: Sequence[str], others: Collection[Path]) -> bool:
        """Takes the arguments of a Tree. False if they are those that it had."""
        if (exclude, others) == (self._exclude, self._others):
            return False
        self._exclude, self._others = exclude, others
        self.read_rules()
        return True

    def read_rules(self) -> None:
        self.tree = Tree(self.top, self._exclude, self._others, self._warn)

    def has_outdated_rules(self) -> bool:
        return any(tree.is_outdated() for tree in {self.tree, self._walked_tree} if tree)

    def takes_rules_from(self, path: Path) -> bool:
        if path.name == ".gitignore":
            return path != self.top and self.tree.admits(path.parent, is_folder=True)
        return path.parts[-2:] == ("info", "exclude")

    def forget_private_files(self) -> Steps:
        for number, path in enumerate(list(self._stamps), 1):
            if not self.tree.admits(path):
                self._forget(path)
            if number % _FILES_CHECKED_A_STEP == 0:
                yield
        yield from self.memory.settle()

    @property
    def progress(self) -> tuple[int, int] | None:
        """Files done and files to do in all, or None if little or nothing is being indexed."""
        if self._progress_total is None:
            return None
        return max(self._progress_total - len(self._queue), 0), self._progress_total

    def file_opened(self, path: Path) -> None:
        """Its buffer teaches the memory in its place, until `file_closed`."""
        self._open[path] += 1
        self._forget(path)

    def file_closed(self, path: Path) -> None:
        self._open -= Counter([path])
        self.notice(path)

    def notice(self, path: Path) -> None:
        """Something at `path`, below the top, was made, changed or removed."""
        is_folder = os.path.isdir(path)  # noqa: PTH112
        if path in self._subfolders:  # It may be gone, and its files with it.
            self.rescan()
        elif not self.tree.admits(path, is_folder):
            self._forget(path)
        elif is_folder:
            self.rescan()
        elif format_of_file(path.name):
            self._queue_if_room(path, len(self._stamps) + len(self._queue))

    def work(self) -> Steps:
        try:
            yield from super().work()
            if self._progress_total:
                release_free_memory()
        finally:
            self._progress_total = None

    def _scan(self) -> Steps:
        self.read_rules()
        self._walked_tree = self.tree
        self._on_new_rules()
        gone = {*self._stamps, *self._queue}
        subfolders, files, effort = {self.top}, 0, 0
        for number, found in enumerate(self.tree.walk()):
            self.entries_walked = number
            if number >= self._limits.entries:
                self._warn(f"only the first {number:,} entries of {self.name} are searched")
                break
            if found and found.is_folder:
                subfolders.add(found.path)
            elif found:
                if not self._queue_if_room(found.path, files):
                    break
                gone.discard(found.path)
                files += 1
            effort += _ENTRIES_A_FIND if found else 1
            if effort >= _ENTRIES_A_STEP:
                effort = 0
                yield
        self._subfolders = subfolders
        for path in gone:
            self._forget(path)
            yield
        if self._progress_total is not None or len(self._queue) >= _MANY_FILES:
            self._progress_total = len(self._queue)

    def _queue_if_room(self, path: Path, files_so_far: int) -> bool:
        """False if there is no room for the file."""
        if files_so_far >= self._limits.files and path not in self._stamps:
            self._warn(f"only the first {self._limits.files:,} files of {self.name} are learned")
            return False
        if path not in self._open:
            self._queue_if_changed(path)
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
            return  # Unreadable, cloud-only and binary files are common, and not worth a message.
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
