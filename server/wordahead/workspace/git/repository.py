"""Finding a git repository's own folders, without running git."""

import os
from pathlib import Path

from wordahead.workspace.disk import read_regular_file, real


def git_directory(work_tree: Path) -> Path | None:
    """The repository whose top is `work_tree`. In a submodule or linked tree, .git is a file."""
    marker = work_tree / ".git"
    return marker if os.path.isdir(marker) else _pointed_to(marker)  # noqa: PTH112


def common_directory(git_dir: Path) -> Path:
    """Where the work trees of one repository keep what they share."""
    return _pointed_to(git_dir / "commondir") or git_dir


def enclosing_git_directory(folder: Path) -> Path | None:
    """For a folder in a work tree, or in a git directory, as a commit message's is."""
    for ancestor in (folder, *folder.parents):
        if found := git_directory(ancestor):
            return found
        head, refs, link = (os.path.lexists(ancestor / n) for n in ("HEAD", "refs", "commondir"))
        if head and (refs or link):
            return ancestor
    return None


def _pointed_to(pointer: Path) -> Path | None:
    try:
        target = os.fsdecode(read_regular_file(pointer, 4096)).removeprefix("gitdir:").strip()
        return real(pointer.parent / target)
    except (OSError, ValueError):
        return None
