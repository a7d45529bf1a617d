"""The files in a folder or a zip archive, less those that the server would not learn from."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from wordahead.errors import WordaheadError
from wordahead.workspace.tree import Tree
from wordahead_tools.progress import Warn, listed

# Of the tools' temporary files, which have a name only on Windows.
SCRATCH_PREFIX = ".wordahead-scratch-"
_LARGEST_IGNORE_FILE = 1_000_000


class _Privacy:
    """The server's rules for one folder, and a record of what they kept out."""

    def __init__(self, folder: Path) -> None:
        self._top = folder.resolve()
        self._tree = Tree(self._top, (), ())
        self._left_out: dict[str, None] = {}

    def admits(self, inside: PurePosixPath, is_folder: bool = False) -> bool:
        admitted = self._tree.admits(self._top / inside, is_folder)
        if not admitted:
            self._left_out[f"{inside}/" if is_folder else str(inside)] = None
        return admitted

    def report(self, root: Path, warn: Warn) -> None:
        if self._left_out:
            warn(
                f"skipped in {root}, as hidden, git-ignored, installed or a link "
                f"(a path that you name is read): {listed(list(self._left_out))}"
            )


def files_in_folder(root: Path, warn: Warn) -> Iterator[Path]:
    privacy = _Privacy(root)
    for folder, subfolders, names in os.walk(root, onerror=lambda why: warn(f"skipped: {why}")):
        inside = PurePosixPath(Path(folder).relative_to(root).as_posix())
        subfolders[:] = [name for name in sorted(subfolders) if privacy.admits(inside / name, True)]
        names = sorted(name for name in names if not name.startswith(SCRATCH_PREFIX))
        for path in (Path(folder, name) for name in names if privacy.admits(inside / name)):
            if path.is_file():
                yield path
            else:
                warn(f"skipped {path}: it is not a regular file")
    privacy.report(root, warn)


def files_in_archive(archive: ZipFile, root: Path, warn: Warn) -> Iterator[ZipInfo]:
    """The rules are those of the folder that it would unpack to, were that in no repository."""
    members = sorted(archive.infolist(), key=lambda member: member.filename)
    with TemporaryDirectory() as folder:
        for member in members:
            if _inside(member).name != ".gitignore":
                continue
            if member.file_size > _LARGEST_IGNORE_FILE:
                raise WordaheadError(f"{member.filename} in {root} is too large to be honoured")
            archive.extract(member, folder)
        privacy = _Privacy(Path(folder))
        for member in members:
            inside = _inside(member)
            if member.filename.endswith("/") or "__MACOSX" in inside.parts:
                continue
            folders = reversed(inside.parents[:-1])
            if all(privacy.admits(folder, True) for folder in folders) and privacy.admits(inside):
                yield member
    privacy.report(root, warn)


def _inside(member: ZipInfo) -> PurePosixPath:
    """Where `ZipFile.extract` would put it."""
    return PurePosixPath(*(part for part in member.filename.split("/") if part != ".."))
