"""Finding the files behind the paths on a command line: in folders, in zip archives, on stdin."""

import lzma
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import partial
from glob import iglob
from pathlib import Path, PurePosixPath
from typing import IO

from wordahead.errors import WordaheadError
from wordahead.text.formats import format_of_file
from wordahead_tools.corpus.folders import files_in_archive, files_in_folder
from wordahead_tools.progress import Warn, listed

COMPRESSED_SUFFIXES = (".gz", ".xz", ".bz2")
JSON_SUFFIXES = (".jsonl", ".ndjson")
# These pass for text, but their markup would spoil the words next to it.
_UNREAD_FORMATS = (".csv", ".htm", ".html", ".rtf", ".srt", ".tsv", ".xhtml", ".xml")

# Past this many small files, a table with a row for each is useless: their folders stand for them.
MANY_FILES = 50
SMALL_BYTES = 1_000_000

# zipfile raises RuntimeError for a password, or for a compression method that it lacks.
_DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, RuntimeError)


@dataclass(frozen=True)
class Input:
    name: str
    source: str
    size: int | None  # as stored; None for a pipe
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    named: bool = False  # by the user, rather than found in a folder or an archive


def inner_name(name: str) -> PurePosixPath:
    """The name that a file would have after decompression."""
    path = PurePosixPath(name)
    return path.with_suffix("") if path.suffix.lower() in COMPRESSED_SUFFIXES else path


def expand_wildcards(name: str) -> list[str]:
    """As a POSIX shell has done already, and those of Windows do not. Brackets are themselves."""
    if Path(name).exists():
        return [name]
    # A final ** would list a folder and then its files, which would be read twice.
    matches = iglob(name.replace("[", "[[]"), recursive=not name.endswith("**"))  # noqa: PTH207
    return sorted(matches) or [name]


def find_inputs(
    paths: Sequence[str], include: Sequence[str], warn: Warn, output: Path | None = None
) -> Iterator[Input]:
    """The files to read, in a fixed order. Each must be read before the next is asked for.

    `output` is what the tool is about to write: an earlier one in a folder is no input.
    """
    for name in paths:
        if name != "-" and not Path(name).exists():
            raise WordaheadError(f"cannot read {name}: no such file or folder")
    finder = _Finder(include, warn, output)
    for name in paths:
        yield from finder.find(name)
    for glob in finder.unmatched:
        warn(f"--include {glob} matches nothing in a folder or zip")


@contextmanager
def reporting_damage(name: object) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or error
        raise WordaheadError(f"cannot read {name}: {cause}") from error


def named_input(name: str) -> Input:
    if name == "-":
        return Input("stdin", "stdin", None, lambda: nullcontext(sys.stdin.buffer), named=True)
    return replace(_file(Path(name)), named=True)


def _is_archive(name: str) -> bool:
    return name.lower().endswith(".zip")


def _file(path: Path) -> Input:
    size = path.stat().st_size if path.is_file() else None
    return Input(path.as_posix(), path.as_posix(), size, lambda: path.open("rb"))


class _Finder:
    def __init__(self, include: Sequence[str], warn: Warn, output: Path | None) -> None:
        self._include, self._warn = include, warn
        self._output = output if output and output.exists() else None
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

    def _in_folder(self, root: Path) -> Iterator[Input]:
        paths = [path for path in files_in_folder(root, self._warn) if not self._is_output(path)]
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

    def _is_output(self, path: Path) -> bool:
        return self._output is not None and path.samefile(self._output)

    def _in_archive(self, path: Path) -> Iterator[Input]:
        try:
            archive = zipfile.ZipFile(path)
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise WordaheadError(f"cannot read {path}: it is not a complete zip archive") from error
        with archive:
            with reporting_damage(path):
                members = list(files_in_archive(archive, path, self._warn))
            files = []
            for member in members:
                inside = PurePosixPath(member.filename)
                name, opener = f"{path.as_posix()}/{inside}", partial(archive.open, member)
                files.append((str(inside), Input(name, name, member.file_size, opener)))
            yield from self._choose(path, files)

    def _choose(self, root: Path, files: list[tuple[str, Input]]) -> list[Input]:
        """Of the files under `root`, with their relative names, those to read."""
        if not files:
            self._warn(f"skipped {root}: it has no files to read")
        if self._include:
            chosen = [file for name, file in files if self._is_included(name)]
        else:
            chosen = [file for name, file in files if _looks_like_text(name)]
            if others := [name for name, _ in files if not _looks_like_text(name)]:
                self._warn(
                    f"skipped in {root}, as not named like text (--include GLOB reads any name): "
                    f"{listed(others)}"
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
