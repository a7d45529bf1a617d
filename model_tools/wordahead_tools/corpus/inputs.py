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
    for name in paths:
        path = Path(name)
        if name != "-" and path.is_dir():
            yield from _in_folder(path, include, warn)
        elif _is_archive(name):
            yield from _in_archive(path, include, warn)
        else:
            yield named_input(name)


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
    return name.startswith(".") or name == "__MACOSX"


def _file(path: Path) -> Input:
    size = path.stat().st_size if path.is_file() else None
    return Input(path.as_posix(), path.as_posix(), path, size, lambda: path.open("rb"))


def _walk(root: Path, warn: Warn) -> Iterator[Path]:
    visited = set()
    walk = os.walk(root, followlinks=True, onerror=lambda error: warn(f"skipped: {error}"))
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
                warn(f"skipped {path}: it is not a regular file")


def _in_folder(root: Path, include: Sequence[str], warn: Warn) -> Iterator[Input]:
    paths = list(_walk(root, warn))
    files = {
        path.relative_to(root).as_posix(): _file(path)
        for path in paths
        if not _is_archive(path.name)
    }
    yield from _choose(root, files, include, warn)
    for path in paths:
        if _is_archive(path.name):
            yield from _in_archive(path, include, warn)


def _in_archive(path: Path, include: Sequence[str], warn: Warn) -> Iterator[Input]:
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise WordaheadError(f"cannot read {path}: it is not a complete zip archive") from error
    with archive:
        files = {}
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            inside = PurePosixPath(member.filename)
            if member.filename.endswith("/") or any(map(_is_hidden, inside.parts)):
                continue
            name = f"{path.as_posix()}/{inside}"
            files[str(inside)] = Input(
                name, name, path, member.file_size, partial(archive.open, member)
            )
        yield from _choose(path, files, include, warn)


def _choose(root: Path, files: dict[str, Input], include: Sequence[str], warn: Warn) -> list[Input]:
    """Of the files under `root`, by relative name, those to read, each with its source."""
    if include:
        chosen = [file for name, file in files.items() if _matches(name, include)]
    else:
        chosen = [file for name, file in files.items() if _looks_like_text(name)]
        if others := [name for name in files if not _looks_like_text(name)]:
            more = f" and {len(others) - NAMES_SHOWN} more" if len(others) > NAMES_SHOWN else ""
            warn(
                f"skipped in {root}, as not named like text (--include GLOB reads any name): "
                f"{', '.join(others[:NAMES_SHOWN])}{more}"
            )
    if sum(map(_is_small, chosen)) <= MANY_FILES:
        return chosen
    return [
        replace(file, source=str(PurePosixPath(file.name).parent)) if _is_small(file) else file
        for file in chosen
    ]


def _matches(name: str, globs: Sequence[str]) -> bool:
    return any(fnmatchcase(part, glob) for part in (name, *name.split("/")) for glob in globs)


def _looks_like_text(name: str) -> bool:
    inner = inner_name(name)
    return inner.suffix.lower() in ("", *JSON_SUFFIXES) or format_of_file(inner.name) is not None


def _is_small(file: Input) -> bool:
    is_json = inner_name(file.name).suffix.lower() in JSON_SUFFIXES
    return not is_json and (file.size or 0) < SMALL_BYTES
