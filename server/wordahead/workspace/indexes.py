"""All that is learned from disk: folders, word lists and commit messages."""

import os
from collections.abc import Callable, Collection, Sequence
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from wordahead.errors import Warn
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.settings import Settings
from wordahead.workspace.disk import real
from wordahead.workspace.jobs import MOST_URGENT_STEPS, Jobs, steps_to_learn
from wordahead.workspace.limits import Limits
from wordahead.workspace.word_lists import WordLists

# These import dulwich, which a launch with no workspace need not wait for.
if TYPE_CHECKING:
    from wordahead.workspace.folder import Folder
    from wordahead.workspace.git.history import History

# Past this many changes at once, a walk is cheaper than a look at each.
_MANY_CHANGES = 100


class Indexes:
    """Makes and drops an index for each source of text, and gives each its background work."""

    def __init__(
        self,
        vocabulary: WriterVocabulary,
        limits: Limits,
        warn: Warn,
        jobs: Jobs,
        on_new_rules: Callable[[], None],
    ) -> None:
        """`on_new_rules` is called when a file may have become private, or ceased to be."""
        self._vocabulary, self._limits, self._warn = vocabulary, limits, warn
        self._jobs = jobs
        self._on_new_rules = on_new_rules
        self._settings = Settings()
        self.folders: dict[Path, Folder] = {}
        self.roots: list[Folder] = []  # The folders that are open in the editor.
        self.learn_from: list[Folder] = []
        self.word_lists: WordLists | None = None
        self.histories: dict[Path, History] = {}  # By git directory.

    def configure(self, settings: Settings) -> None:
        if settings.words != self._settings.words:
            self._load_word_lists(settings.words)
        self._settings = settings
        roots = self._indexable(settings.roots, is_setting=False)
        learn_from = self._indexable(settings.learn_from, is_setting=True)
        self._keep_folders([*roots, *learn_from])
        self.roots = [self.folders[top] for top in roots]
        self.learn_from = [self.folders[top] for top in learn_from]

    def keep_histories(self, git_dirs: Collection[Path]) -> None:
        """Holds the commit messages of these repositories, and of no others."""
        for git_dir in self.histories.keys() - git_dirs:
            self._jobs.cancel(self.histories.pop(git_dir))
        for git_dir in git_dirs - self.histories.keys():
            from wordahead.workspace.git.history import History

            self.histories[git_dir] = History(git_dir, self._vocabulary, self._warn)
            self.start(self.histories[git_dir])

    def folder_of(self, path: Path) -> "Folder | None":
        """The innermost one that holds `path`."""
        return next(filter(None, map(self.folders.get, (path, *path.parents))), None)

    def notice(self, paths: Sequence[Path]) -> None:
        """Something at each path was made, changed or removed."""
        if len(paths) > _MANY_CHANGES:
            for folder in self.folders.values():
                self.rescan(folder)
        else:
            for path in paths:
                self._notice_one(real(path.parent) / path.name)

    def apply_new_rules(self, folder: "Folder") -> None:
        folder.read_rules()
        self._on_new_rules()
        self._forget_private_files(folder)
        self.rescan(folder)

    def rescan(self, index: "Folder | WordLists") -> None:
        index.rescan()
        self.start(index)

    def start(self, index: "Folder | WordLists | History") -> None:
        """Has it do, in the background, whatever it has been asked for."""
        self._jobs.start(index, index.work)

    @property
    def percentage_indexed(self) -> int | None:
        counts = [count for folder in self.folders.values() if (count := folder.progress)]
        if not counts:
            return None
        return 100 * sum(done for done, _ in counts) // max(sum(total for _, total in counts), 1)

    def _notice_one(self, path: Path) -> None:
        if not (folder := self.folder_of(path)):
            return
        if folder.takes_rules_from(path):
            self.apply_new_rules(folder)
        else:
            folder.notice(path)
            self.start(folder)

    def _indexable(self, folders: Sequence[Path], is_setting: bool) -> list[Path]:
        tops = []
        home = real(Path(os.path.expanduser("~")))  # noqa: PTH111
        for top in dict.fromkeys(map(real, folders if self._settings.learn else ())):
            holds_home = home.is_relative_to(top)
            if holds_home or is_whole_disk(top):
                # Editors often start in the home folder, which is not worth a message each time.
                if is_setting or not holds_home:
                    self._warn(f"{top} holds too much that is private to learn from")
                continue
            if is_setting and not os.path.isdir(top):  # noqa: PTH112
                self._warn(f"cannot learn from {top}: there is no such folder")
            tops.append(top)
        return tops

    def _keep_folders(self, tops: Sequence[Path]) -> None:
        for top in self.folders.keys() - tops:
            folder = self.folders.pop(top)
            self._jobs.cancel(folder)
            self._jobs.cancel(folder.forget_private_files)
        for top in dict.fromkeys(tops):
            self._keep_folder(top, others=frozenset(tops))

    def _keep_folder(self, top: Path, others: frozenset[Path]) -> None:
        from wordahead.workspace.exclude import useless_entries
        from wordahead.workspace.folder import Folder

        exclude = self._settings.exclude_in(top)
        for message in useless_entries(exclude, others):
            self._warn(message)
        if not (folder := self.folders.get(top)):
            folder = Folder(top, self._vocabulary, self._limits, self._warn, self._on_new_rules)
            self.folders[top] = folder
        if folder.restrict(exclude, others):
            self._forget_private_files(folder)
            self.rescan(folder)

    def _forget_private_files(self, folder: "Folder") -> None:
        """Ahead of the next answer, which must not wait for a walk to find that they are."""
        job = folder.forget_private_files
        self._jobs.cancel(job)
        self._jobs.start(job, job, urgent=MOST_URGENT_STEPS)

    def _load_word_lists(self, paths: Sequence[Path]) -> None:
        self._jobs.cancel(self.word_lists)
        self.word_lists = None
        if paths:
            lists = self.word_lists = WordLists(paths, self._vocabulary, self._limits, self._warn)
            self._jobs.start(lists, lists.work, sum(map(steps_to_learn, lists.sizes())))


def is_whole_disk(folder: PurePath) -> bool:
    r"""A network share such as \\nas\notes has no parent either, but is an ordinary folder."""
    if folder != folder.parent:
        return False
    host, _, share = folder.drive.lower().removeprefix("\\\\").partition("\\")
    is_drive = len(share) == 2 and share.endswith(("$", ":"))  # As in \\host\c$.
    return not share or is_drive or host in ("wsl$", "wsl.localhost")
