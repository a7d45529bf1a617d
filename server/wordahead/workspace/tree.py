"""Which files below a folder may be learned from."""

import os
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from wordahead.errors import Warn
from wordahead.text.formats import format_of_file
from wordahead.workspace.disk import is_cloud_only, is_hidden_or_link
from wordahead.workspace.exclude import exclusions
from wordahead.workspace.git.ignored import GitIgnored

# Other people's text, whether or not there is a .gitignore to say so.
_INSTALLED = ("node_modules", "site-packages")


class Found(NamedTuple):
    path: Path
    is_folder: bool


class Tree:
    """A view of a folder. It reads each ignore file once, so make a new one to see changes."""

    def __init__(
        self,
        top: Path,
        exclude: Sequence[str],
        others: Collection[Path],
        warn: Warn = lambda message: None,
    ) -> None:
        """`others` are folders that are indexed apart, should they lie below `top`."""
        self._top = top
        self._others = others
        self._git = GitIgnored(top, warn)
        self._exclusions = exclusions(exclude, top)
        self._is_all_excluded = any(
            self._exclusions.ignores(folder, is_folder=True) for folder in (top, *top.parents)
        )

    def admits(self, path: Path, is_folder: bool = False) -> bool:
        """False if `path` is private. It is below the top, and need not exist."""
        folder = self._top
        for name in path.relative_to(folder).parts[:-1]:
            folder /= name
            if self._refuses(folder, is_folder=True):
                return False
        return path == self._top or not self._refuses(path, is_folder)

    def walk(self) -> Iterator[Found | None]:
        """The admitted folders and prose files, the shallowest first. No link is followed.

        Every other entry gives a None, so that the caller can count them and pause among them.
        """
        folders = deque([self._top])
        while folders:
            folder = folders.popleft()
            try:
                with os.scandir(folder) as entries:
                    for entry in entries:
                        found = self._examine(folder, entry)
                        if found and found.is_folder and not is_cloud_only(found.path):
                            folders.append(found.path)
                        yield found
            except OSError:
                continue

    def is_outdated(self) -> bool:
        """Whether git's rules have changed, other than in a .gitignore inside the folder."""
        return self._git.rule_files.have_changed()

    def _examine(self, folder: Path, entry: os.DirEntry[str]) -> Found | None:
        is_folder = entry.is_dir(follow_symlinks=False)
        if is_folder or (format_of_file(entry.name) and entry.is_file(follow_symlinks=False)):
            path = folder / entry.name
            if not self._refuses(path, is_folder):
                return Found(path, is_folder)
        return None

    def _refuses(self, path: Path, is_folder: bool) -> bool:
        return (
            self._is_all_excluded
            or path in self._others
            or (is_folder and path.name in _INSTALLED)
            or is_hidden_or_link(path)
            or bool(self._exclusions.ignores(path, is_folder))
            or self._git.ignores(path, is_folder)
        )
