"""Which Memory each open buffer teaches, which ones it consults, and keeping them filled."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from wordahead.learned.document import Document
from wordahead.learned.lexicon import Lexicon
from wordahead.learned.memory import Memory
from wordahead.text.formats import COMMIT, Format
from wordahead.workspace.disk import real
from wordahead.workspace.jobs import Jobs, steps_to_learn
from wordahead.workspace.origin import Origin
from wordahead.workspace.plan import Limits, Plan
from wordahead.workspace.repository import enclosing_git_directory
from wordahead.workspace.shelf import Warn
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
    consults: list[Memory] = field(default_factory=list)


class Sources:
    def __init__(self, lexicon: Lexicon, warn: Warn, limits: Limits | None = None) -> None:
        """`warn` may be given the same message many times, and should show it once."""
        self._lexicon = lexicon
        self._warn = warn
        self._limits = limits or Limits()
        self._plan = Plan()
        self._jobs = Jobs()
        self._buffers: dict[Document, _Buffer] = {}
        self._folders: dict[Path, Folder] = {}
        self._roots: list[Folder] = []
        self._shared: list[Folder] = []
        self._histories: dict[Path, History] = {}
        self._word_lists: WordLists | None = None
        self._untitled = Memory(lexicon)
        self._roots_watched = False
        self._next_poll = monotonic() + POLL_SECONDS

    def follow(self, plan: Plan) -> None:
        if plan == self._plan:
            return
        if plan.word_lists != self._plan.word_lists:
            self._load_word_lists(plan.word_lists)
        self._plan = plan
        roots = self._indexable(plan.roots, named=False)
        shared = self._indexable(plan.shared, named=True)
        kept = {top: self._folders.get(top) or self._new_folder(top) for top in (*roots, *shared)}
        for top in self._folders.keys() - kept.keys():
            self._jobs.cancel(self._folders[top])
        self._folders = kept
        self._roots = [kept[top] for top in roots]
        self._shared = [kept[top] for top in shared]
        for folder in kept.values():
            folder.restrict(plan.exclude, set(kept))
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

    def open(self, text: str, text_format: Format, origin: Origin) -> Document:
        document = Document(text, text_format, self._lexicon)
        near = origin.near or (self._plan.roots[0] if len(self._plan.roots) == 1 else None)
        git_dir = enclosing_git_directory(near) if near and text_format is COMMIT else None
        self._buffers[document] = _Buffer(origin, git_dir)
        if origin.file and (folder := self._folder_of(origin.file)):
            folder.read_rules()  # Whether it is private must not depend on the last walk.
        self._update_histories()
        self._place(document)
        return document

    def edit(self, document: Document, start: int, end: int, text: str) -> None:
        document.replace(start, end, text)
        if document.behind:
            # The predictor itself sees to what a keystroke leaves over.
            size = end - start + len(text)
            owed = steps_to_learn(size) if size > _LARGE_EDIT else 0
            self._jobs.start(document, document.catch_up, owed)

    def close(self, document: Document) -> None:
        buffer = self._buffers.pop(document)
        self._jobs.cancel(document)
        if buffer.teaches is not buffer.private:
            self._teach(document, buffer, None)
        self._stand_in(buffer, None)
        self._update_histories()

    def memories_for(self, document: Document) -> list[Memory]:
        """What a request consults. Asking is also the sign that someone is typing."""
        self._jobs.do_what_is_owed(first=document)
        if monotonic() >= self._next_poll:
            self._poll()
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
        for top in dict.fromkeys(map(real, folders if self._plan.learn else ())):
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

        return Folder(top, self._lexicon, self._limits, self._warn, self._place_all)

    def _load_word_lists(self, paths: Sequence[Path]) -> None:
        self._jobs.cancel(self._word_lists)
        self._word_lists = None
        if paths:
            lists = self._word_lists = WordLists(paths, self._lexicon, self._limits, self._warn)
            self._jobs.start(lists, lists.work, sum(map(steps_to_learn, lists.sizes())))

    def _update_histories(self) -> None:
        """A repository's messages are held while a message for it is open."""
        buffers = self._buffers.values() if self._plan.learn else ()
        wanted = {buffer.git_dir for buffer in buffers if buffer.git_dir}
        for git_dir in self._histories.keys() - wanted:
            self._jobs.cancel(self._histories.pop(git_dir))
        for git_dir in wanted - self._histories.keys():
            from wordahead.workspace.history import History

            self._histories[git_dir] = History(git_dir, self._lexicon, self._warn)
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

        if not self._plan.learn:
            teaches = None
        elif folder and (public or origin.untitled):
            teaches = folder.memory
        elif origin.untitled:
            teaches = self._untitled
        else:
            teaches = buffer.private = buffer.private or Memory(self._lexicon)
        if teaches is not buffer.teaches:
            self._teach(document, buffer, teaches)

        history = self._histories.get(buffer.git_dir) if buffer.git_dir else None
        others = filter(None, (history, folder, *self._shared, self._word_lists))
        memories = (teaches, *(source.memory for source in others))
        buffer.consults = [memory for memory in dict.fromkeys(memories) if memory is not None]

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
        owed = steps_to_learn(len(document.buffer))
        if before:
            self._jobs.start(before, before.settle, owed)
        if memory:
            self._jobs.start(document, document.catch_up, owed)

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
