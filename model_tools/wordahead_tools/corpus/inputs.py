"""Finding the files behind the paths on a command line: in folders, in zip archives, on stdin."""

import os
import sys
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from wordahead.errors import WordaheadError
from wordahead.text.formats import format_of_file

COMPRESSED_SUFFIXES = (".gz", ".xz", ".bz2")
JSON_SUFFIXES = (".jsonl", ".ndjson")
# These pass for text, but their markup would spoil the words next to it.
_UNREAD_FORMATS = (".csv", ".htm", ".html", ".pdf", ".rtf", ".srt", ".tsv", ".xhtml", ".xml")

# Past this many small files, a table with a row for each is useless: their folders stand for them.
MANY_FILES = 50
SMALL_BYTES = 1_000_000
NAMES_SHOWN = 20

Warn = Callable[[str], None]


@dataclass(frozen=True)
class Input:
    name: str
    source: str
    path: Path | None  # of the file, or of its archive; None for stdin
    size: int | None  # as stored; None for a pipe
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    named: bool = False  # by the user, rather than found in a folder or an archive


def inner_name(name: str) -> PurePosixPath:
    """The name that a file would have after decompression."""
    path = PurePosixPath(name)
    return path.with_suffix("") if path.suffix.lower() in COMPRESSED_SUFFIXES else path


def find_inputs(paths: Sequence[str], include: Sequence[str], warn: Warn) -> Iterator[Input]:
    """The files to read, in a fixed order. Each must be read before the next is asked for."""
    for name in paths:
        if name != "-" and not Path(name).exists():
            raise WordaheadError(f"cannot read {name}: no such file or folder")
    finder = _Finder(include, warn)
    for name in paths:
        yield from finder.find(name)
    for glob in finder.unmatched:
        warn(f"--include {glob} matches nothing in a folder or zip")


def files_behind(paths: Sequence[str], include: Sequence[str] = ()) -> Iterator[Path]:
    """The files on disk that `paths` name, or that reading them would open."""
    yield from map(Path, paths)
    yield from (file.path for file in find_inputs(paths, include, lambda _: None) if file.path)


def named_input(name: str) -> Input:
    if name == "-":
        return Input(
            "stdin", "stdin", None, None, lambda: nullcontext(sys.stdin.buffer), named=True
        )
    return replace(_file(Path(name)), named=True)


def _is_archive(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") and name != "..") or name == "__MACOSX"


def _file(path: Path) -> Input:
    size = path.stat().st_size if path.is_file() else None
    return Input(path.as_posix(), path.as_posix(), path, size, lambda: path.open("rb"))


class _Finder:
    def __init__(self, include: Sequence[str], warn: Warn) -> None:
        self._include, self._warn = include, warn
        self.unmatched = list(include)

    def find(self, name: str) -> Iterator[Input]:
        if name != "-" and Path(name).is_dir():
            yield from self._in_folder(Path(name))
        elif _is_archive(name):
            yield from self._in_archive(Path(name))
        else:
            if (suffix := inner_name(name).suffix.lower()) in _UNREAD_FORMATS:
                self._warn(f"{name} is taken for plain text, as we do not read {suffix} files")
            yield named_input(name)

    def _walk(self, root: Path) -> Iterator[Path]:
        visited = set()
        walk = os.walk(root, followlinks=True, onerror=lambda why: self._warn(f"skipped: {why}"))
        for folder, subfolders, names in walk:
            if (real := os.path.realpath(folder)) in visited:
                subfolders.clear()
                continue
            visited.add(real)
            subfolders[:] = sorted(name for name in subfolders if not _is_hidden(name))
            for path in (Path(folder, name) for name in sorted(names) if not _is_hidden(name)):
                if path.is_file():
                    yield path
                else:
                    self._warn(f"skipped {path}: it is not a regular file")

    def _in_folder(self, root: Path) -> Iterator[Input]:
        paths = list(self._walk(root))
        archives = [path for path in paths if _is_archive(path.name)]
        files = [
            (path.relative_to(root).as_posix(), _file(path))
            for path in paths
            if not _is_archive(path.name)
        ]
        if files or not archives:
            yield from self._choose(root, files)
        for path in archives:
            yield from self._in_archive(path)

    def _in_archive(self, path: Path) -> Iterator[Input]:
        try:
            archive = zipfile.ZipFile(path)
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise WordaheadError(f"cannot read {path}: it is not a complete zip archive") from error
        with archive:
            files = []
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                inside = PurePosixPath(member.filename)
                if member.filename.endswith("/") or any(map(_is_hidden, inside.parts)):
                    continue
                name, opener = f"{path.as_posix()}/{inside}", partial(archive.open, member)
                files.append((str(inside), Input(name, name, path, member.file_size, opener)))
            yield from self._choose(path, files)

    def _choose(self, root: Path, files: list[tuple[str, Input]]) -> list[Input]:
        """Of the files under `root`, with their relative names, those to read."""
        if not files:
            self._warn(f"skipped {root}: it has no visible files")
        if self._include:
            chosen = [file for name, file in files if self._is_included(name)]
        else:
            chosen = [file for name, file in files if _looks_like_text(name)]
            if others := [name for name, _ in files if not _looks_like_text(name)]:
                more = f" and {len(others) - NAMES_SHOWN} more" if others[NAMES_SHOWN:] else ""
                self._warn(
                    f"skipped in {root}, as not named like text (--include GLOB reads any name): "
                    f"{', '.join(others[:NAMES_SHOWN])}{more}"
                )
        return _with_sources(chosen)

    def _is_included(self, name: str) -> bool:
        """A glob may match the file's name, a folder's, or any run of them along the path."""
        path = f"/{name}/"
        matched = [
            glob for glob in self._include if fnmatchcase(path, f"*/{PurePosixPath(glob)}/*")
        ]
        self.unmatched = [glob for glob in self.unmatched if glob not in matched]
        return bool(matched)


def _with_sources(files: list[Input]) -> list[Input]:
    if sum(map(_is_small, files)) <= MANY_FILES:
        return files
    return [
        replace(file, source=str(PurePosixPath(file.name).parent)) if _is_small(file) else file
        for file in files
    ]


def _looks_like_text(name: str) -> bool:
    inner = inner_name(name)
    return inner.suffix.lower() in ("", *JSON_SUFFIXES) or format_of_file(inner.name) is not None


def _is_small(file: Input) -> bool:
    is_json = inner_name(file.name).suffix.lower() in JSON_SUFFIXES
    return not is_json and (file.size or 0) < SMALL_BYTES
