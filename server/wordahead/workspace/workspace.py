"""Which Memory each open buffer teaches, which ones it consults, and keeping them filled."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from wordahead.learned.document import Document
from wordahead.learned.memory import Memory
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.settings import Settings
from wordahead.text.formats import COMMIT
from wordahead.workspace.disk import real
from wordahead.workspace.file_index import Warn
from wordahead.workspace.jobs import Jobs, steps_to_learn
from wordahead.workspace.limits import Limits
from wordahead.workspace.origin import Origin
from wordahead.workspace.repository import enclosing_git_directory
from wordahead.workspace.word_lists import WordLists

# These two import dulwich, which a launch with no workspace need not wait for.
if TYPE_CHECKING:
    from wordahead.workspace.folder import Folder
    from wordahead.workspace.history import History

# Seconds between looks at files that nobody watches. We look only while someone is typing.
POLL_SECONDS = 5.0
# Large folders are looked at less often, so that walking them takes a few percent of the time.
_ENTRIES_A_SECOND = 500
# Past this many changes at once, a walk is cheaper than a look at each.
_MANY_CHANGES = 100
_LARGE_EDIT = 1_000


@dataclass
class _Buffer:
    origin: Origin
    git_dir: Path | None
    teaches: Memory | None = None
    private: Memory | None = None
    stands_in: "Folder | None" = None
    consults: tuple[Memory, ...] = ()


class Workspace:
    def __init__(
        self, vocabulary: WriterVocabulary, warn: Warn, limits: Limits | None = None
    ) -> None:
        self._vocabulary = vocabulary
        self._warn = warn
        self._limits = limits or Limits()
        self._settings = Settings()
        self._jobs = Jobs()
        self._buffers: dict[Document, _Buffer] = {}
        self._folders: dict[Path, Folder] = {}
        self._roots: list[Folder] = []
        self._shared: list[Folder] = []
        self._histories: dict[Path, History] = {}
        self._word_lists: WordLists | None = None
        self._untitled = Memory(vocabulary)
        self._roots_watched = False
        self._next_poll = monotonic() + POLL_SECONDS

    def configure(self, settings: Settings) -> None:
        if settings == self._settings:
            return
        if settings.words != self._settings.words:
            self._load_word_lists(settings.words)
        self._settings = settings
        roots = self._indexable(settings.roots, named=False)
        shared = self._indexable(settings.learn_from, named=True)
        kept = {top: self._folders.get(top) or self._new_folder(top) for top in (*roots, *shared)}
        for top in self._folders.keys() - kept.keys():
            self._jobs.cancel(self._folders[top])
        self._folders = kept
        self._roots = [kept[top] for top in roots]
        self._shared = [kept[top] for top in shared]
        for folder in kept.values():
            folder.restrict(settings.exclude, set(kept))
            self._wake(folder)
        self._place_all()

    def rely_on_events(self) -> None:
        """From now on `notice` is told of every change below the roots."""
        self._roots_watched = True

    def notice(self, paths: Sequence[Path]) -> None:
        """Something at each path was made, changed or removed."""
        if len(paths) > _MANY_CHANGES:
            for folder in self._folders.values():
                self._rescan(folder)
            return
        for path in paths:
            path = real(path.parent) / path.name
            if home := self._folder_of(path):
                home.notice(path)
                self._wake(home)

    def add(self, document: Document, origin: Origin) -> None:
        near = origin.near or (self._settings.roots[0] if len(self._settings.roots) == 1 else None)
        git_dir = enclosing_git_directory(near) if near and document.format is COMMIT else None
        self._buffers[document] = _Buffer(origin, git_dir)
        if origin.file and (folder := self._folder_of(origin.file)):
            folder.read_rules()  # Whether it is private must not depend on the last walk.
        self._update_histories()
        self._place(document)

    def edited(self, document: Document, size: int) -> None:
        """`size` is how many characters came and went."""
        if document.behind:
            # The next request itself counts the little that a keystroke leaves over.
            urgent = steps_to_learn(size) if size > _LARGE_EDIT else 0
            self._jobs.start(document, document.catch_up, urgent)

    def remove(self, document: Document) -> None:
        buffer = self._buffers.pop(document)
        self._jobs.cancel(document)
        if buffer.teaches is not buffer.private:
            self._teach(document, buffer, None)
        self._stand_in(buffer, None)
        self._update_histories()

    def prepare_for_request(self, document: Document) -> None:
        """A request is also the sign that someone is typing, so that files are worth a look."""
        self._jobs.do_urgent_steps(first=document)
        if monotonic() >= self._next_poll:
            self._poll()

    def memories_for(self, document: Document) -> tuple[Memory, ...]:
        return self._buffers[document].consults

    def step(self) -> bool:
        """Does a few milliseconds of background work. False if there is none."""
        return self._jobs.step()

    @property
    def percentage_indexed(self) -> int | None:
        """None unless many files are being indexed."""
        counts = [count for folder in self._folders.values() if (count := folder.progress)]
        if not counts:
            return None
        return 100 * sum(done for done, _ in counts) // max(sum(total for _, total in counts), 1)

    def _indexable(self, folders: Sequence[Path], named: bool) -> list[Path]:
        """Only a folder that the user `named` in a setting is worth a message."""
        tops = []
        home = real(Path(os.path.expanduser("~")))  # noqa: PTH111
        for top in dict.fromkeys(map(real, folders if self._settings.learn else ())):
            if top == top.parent or home.is_relative_to(top):
                if named:
                    self._warn(f"{top} holds too much that is private to learn from")
                continue
            if named and not os.path.isdir(top):  # noqa: PTH112
                self._warn(f"cannot learn from {top}: there is no such folder")
            tops.append(top)
        return tops

    def _new_folder(self, top: Path) -> "Folder":
        from wordahead.workspace.folder import Folder

        return Folder(top, self._vocabulary, self._limits, self._warn, self._place_all)

    def _load_word_lists(self, paths: Sequence[Path]) -> None:
        self._jobs.cancel(self._word_lists)
        self._word_lists = None
        if paths:
            lists = self._word_lists = WordLists(paths, self._vocabulary, self._limits, self._warn)
            self._jobs.start(lists, lists.work, sum(map(steps_to_learn, lists.sizes())))

    def _update_histories(self) -> None:
        """A repository's messages are held while a message for it is open."""
        buffers = self._buffers.values() if self._settings.learn else ()
        wanted = {buffer.git_dir for buffer in buffers if buffer.git_dir}
        for git_dir in self._histories.keys() - wanted:
            self._jobs.cancel(self._histories.pop(git_dir))
        for git_dir in wanted - self._histories.keys():
            from wordahead.workspace.history import History

            self._histories[git_dir] = History(git_dir, self._vocabulary, self._warn)
            self._wake(self._histories[git_dir])

    def _folder_of(self, path: Path) -> "Folder | None":
        return next(filter(None, map(self._folders.get, (path, *path.parents))), None)

    def _place_all(self) -> None:
        self._update_histories()
        for document in self._buffers:
            self._place(document)

    def _place(self, document: Document) -> None:
        buffer = self._buffers[document]
        origin = buffer.origin
        if origin.near:
            folder = self._folder_of(origin.near)
        else:
            folder = self._roots[0] if len(self._roots) == 1 else None
        public = bool(folder and origin.file and folder.tree.admits(origin.file))
        self._stand_in(buffer, folder if public else None)

        if not self._settings.learn:
            teaches = None
        elif folder and (public or origin.untitled):
            teaches = folder.memory
        elif origin.untitled:
            teaches = self._untitled
        else:
            teaches = buffer.private = buffer.private or Memory(self._vocabulary)
        if teaches is not buffer.teaches:
            self._teach(document, buffer, teaches)

        history = self._histories.get(buffer.git_dir) if buffer.git_dir else None
        others = filter(None, (history, folder, *self._shared, self._word_lists))
        memories = (teaches, *(source.memory for source in others))
        buffer.consults = tuple(filter(None, dict.fromkeys(memories)))

    def _stand_in(self, buffer: _Buffer, folder: "Folder | None") -> None:
        file, before = buffer.origin.file, buffer.stands_in
        if file is None or folder is before:
            return
        buffer.stands_in = folder
        if before and before in self._folders.values():
            before.release(file)
            self._wake(before)
        if folder:
            folder.hold(file)
            self._wake(folder)

    def _teach(self, document: Document, buffer: _Buffer, memory: Memory | None) -> None:
        before, buffer.teaches = buffer.teaches, memory
        document.teach(memory)
        urgent = steps_to_learn(len(document.buffer))
        if before:
            self._jobs.start(before, before.settle, urgent)
        if memory:
            self._jobs.start(document, document.catch_up, urgent)

    def _wake(self, source: "Folder | WordLists | History") -> None:
        self._jobs.start(source, source.work)

    def _rescan(self, source: "Folder | WordLists") -> None:
        source.rescan()
        self._wake(source)

    def _poll(self) -> None:
        watched = self._roots if self._roots_watched else ()
        folders = [folder for folder in self._folders.values() if folder not in watched]
        entries = sum(folder.entries for folder in folders)
        self._next_poll = monotonic() + max(POLL_SECONDS, entries / _ENTRIES_A_SECOND)
        for source in (*folders, self._word_lists):
            if source:
                self._rescan(source)
        for history in self._histories.values():
            self._wake(history)
