"""Which files below a folder may be learned from."""

import os
import stat
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from wordahead.text.formats import format_of_file
from wordahead.workspace.disk import real
from wordahead.workspace.ignore_files import IgnoreRules, global_ignore_file
from wordahead.workspace.repository import common_directory, git_directory

# Other people's text, whether or not there is a .gitignore to say so.
_INSTALLED = b"node_modules/\nsite-packages/"
_WINDOWS_JUNCTION = 0xA0000003

# The lists of patterns in force in a folder; the first that mentions a path decides.
Rules = Sequence[IgnoreRules]


class Tree:
    """A view of a folder. It reads each ignore file once, so make a new one to see changes."""

    def __init__(self, top: Path, exclude: Sequence[str], others: Collection[Path]) -> None:
        """`others` are folders that are indexed apart, should they lie below `top`."""
        self._top = top
        self._others = others
        self._exclude = IgnoreRules.parse(top, os.fsencode("\n".join(_as_patterns(exclude, top))))
        self._rules: dict[Path, Rules] = {top: self._rules_at_top()}

    def admits(self, path: Path, is_folder: bool = False) -> bool:
        """Whether a walk would reach `path`, which is below the top and need not exist."""
        folder = self._top
        for name in path.relative_to(folder).parts[:-1]:
            folder /= name
            if self._refuses(folder, is_folder=True):
                return False
        return path == self._top or not self._refuses(path, is_folder)

    def walk(self) -> Iterator[tuple[Path, bool] | None]:
        """One item for each entry seen, the shallowest first: None, unless it is a prose file or
        a folder that is admitted, which come with whether they are a folder. No link is followed.
        """
        folders = deque([self._top])
        while folders:
            folder = folders.popleft()
            try:
                with os.scandir(folder) as entries:
                    for entry in entries:
                        found = self._examine(folder, entry)
                        if found and found[1]:
                            folders.append(found[0])
                        yield found
            except OSError:
                continue

    def _examine(self, folder: Path, entry: os.DirEntry[str]) -> tuple[Path, bool] | None:
        is_folder = entry.is_dir(follow_symlinks=False)
        if is_folder or (format_of_file(entry.name) and entry.is_file(follow_symlinks=False)):
            path = folder / entry.name
            if not self._refuses(path, is_folder):
                return path, is_folder
        return None

    def _refuses(self, path: Path, is_folder: bool) -> bool:
        return (
            path.name.startswith(".")
            or path in self._others
            or bool(self._exclude.verdict(path, is_folder))
            or _ignored(self._rules_in(path.parent), path, is_folder)
            or _hidden_or_link(path)
        )

    def _rules_in(self, folder: Path) -> Rules:
        """Callers go from the top down, so the parent's rules are known."""
        if folder not in self._rules:
            self._rules[folder] = [*_own_rules(folder), *self._rules[folder.parent]]
        return self._rules[folder]

    def _rules_at_top(self) -> Rules:
        """The top may be a subfolder of a repository, whose rules then reach into it."""
        top = self._top
        chain = [top, *top.parents]
        depth = next((n for n, folder in enumerate(chain) if git_directory(folder)), 0)
        above: Rules = []
        for folder in reversed(chain[: depth + 1]):
            # Rules that ignore the top would ignore all in it, yet the user chose to open it.
            if _ignored(above, folder, is_folder=True):
                above, depth = _own_rules(top), 0
                break
            above = [*_own_rules(folder), *above]
        everywhere = IgnoreRules.read(chain[depth], global_ignore_file())
        return [*above, *everywhere, IgnoreRules.parse(top, _INSTALLED)]


def _as_patterns(exclude: Sequence[str], top: Path) -> Iterator[str]:
    """People also write paths there, which as patterns would silently match nothing."""
    for entry in exclude:
        yield entry.removeprefix(".") if entry.startswith("./") else entry
        if "\0" in entry:
            continue
        path = Path(os.path.expanduser(entry))  # noqa: PTH111
        if path.is_absolute() and (path := real(path)).is_relative_to(top):
            yield "*" if path == top else f"/{path.relative_to(top).as_posix()}"


def _own_rules(folder: Path) -> Rules:
    rules = IgnoreRules.read(folder, folder / ".gitignore")
    if git_dir := git_directory(folder):
        rules += IgnoreRules.read(folder, common_directory(git_dir) / "info" / "exclude")
    return rules


def _ignored(rules: Rules, path: Path, is_folder: bool) -> bool:
    verdicts = (patterns.verdict(path, is_folder) for patterns in rules)
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _hidden_or_link(path: Path) -> bool:
    try:
        status = path.lstat()
    except OSError:
        return False
    return bool(
        stat.S_ISLNK(status.st_mode)
        or getattr(status, "st_reparse_tag", 0) == _WINDOWS_JUNCTION
        or getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
        or getattr(status, "st_flags", 0) & stat.UF_HIDDEN
    )
