"""The words that the user never wants suggested: a plain text file, one word a line."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from platformdirs import user_config_path

from wordahead.errors import WordaheadError, reading
from wordahead.files import replacing
from wordahead.text.decoding import BYTE_ORDER_MARK, decode, encoding_of
from wordahead.text.tokens import HYPHEN, HYPHENS, fold, is_letter, is_word, visible

FILE_NAME = "blocklist.txt"
MAX_BYTES = 2_000_000
LOCK_SECONDS = 2
_LOG = logging.getLogger(__name__)
_PLAIN_HYPHENS = str.maketrans(dict.fromkeys(HYPHENS, HYPHEN))


class BlockList:
    """`word in blocklist` takes a folded word. The file is shared with other processes."""

    def __init__(self, path: Path | None = None) -> None:
        self._given_path = path
        self._words: frozenset[str] = frozenset()
        self._version: tuple[int, ...] | None = None
        self.refresh()

    @cached_property
    def path(self) -> Path:
        try:
            return self._given_path or user_config_path("wordahead", appauthor=False) / FILE_NAME
        except RuntimeError as error:
            raise WordaheadError(f"there is no folder for the block list: {error}") from error

    def __contains__(self, word: str) -> bool:
        return word in self._words

    def refresh(self) -> None:
        """Catch up with the file. If it cannot be read, warn once and keep the words we had."""
        try:
            status = self.path.stat()
        except (OSError, WordaheadError):
            self._words, self._version = frozenset(), None
            return
        version = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if version != self._version:
            self._version = version
            try:
                self._words = frozenset(self.read())
            except WordaheadError as error:
                _LOG.warning("%s", error)

    def read(self) -> list[str]:
        """The words in the file now, in its order."""
        with reading(self.path):
            lines = decode(self._read_bytes(), self._warn_of_line).splitlines()
        return list(dict.fromkeys(filter(None, map(word_on, lines))))

    def block(self, *words: str) -> None:
        wanted = dict.fromkeys(map(checked, words))
        with self._editing() as lines:
            present = set(map(word_on, lines))
            ending = _ending("".join(lines[:1])) or "\n"
            for word in (word for word in wanted if word not in present):
                if lines and not _ending(lines[-1]):
                    lines[-1] += ending
                lines.append(word + ending)

    def unblock(self, *words: str) -> None:
        """Frees those that are blocked, and then raises if some were not."""
        with self._editing() as lines:
            freed = set(map(word_on, words)) & set(map(word_on, lines)) - {""}
            lines[:] = [line for line in lines if word_on(line) not in freed]
        if others := [repr(word) for word in words if word_on(word) not in freed]:
            verb = "were" if others[1:] else "was"
            raise WordaheadError(f"{', '.join(others)} {verb} not blocked")

    def _read_bytes(self) -> bytes:
        if not self.path.exists():
            return b""
        if not self.path.is_file():
            raise WordaheadError("it is not a regular file")
        if self.path.stat().st_size > MAX_BYTES:
            raise WordaheadError(f"it is larger than {MAX_BYTES // 1_000_000} MB")
        return self.path.read_bytes()

    def _warn_of_line(self, number: int) -> None:
        _LOG.warning("skipped %s, line %d: it has a stray byte", self.path, number)

    @contextmanager
    def _editing(self) -> Iterator[list[str]]:
        """The file's lines with their endings, to be changed in place, with other writers kept out.

        A line that is left alone keeps its bytes, stray ones included.
        """
        from filelock import FileLock, Timeout

        path = self.path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{path}.lock", timeout=LOCK_SECONDS):
                with reading(path):
                    before = self._read_bytes()
                    encoding = encoding_of(before)
                text = before.decode(encoding, "surrogateescape")
                mark = BYTE_ORDER_MARK * text.startswith(BYTE_ORDER_MARK)
                lines = text.removeprefix(mark).splitlines(keepends=True)
                yield lines
                after = "".join([mark, *lines]).encode(encoding, "surrogateescape")
                if after != before:
                    with replacing(path) as file:
                        file.write(after)
        except UnicodeError as error:
            raise WordaheadError(
                f"cannot write that to {path}, which is in {encoding}: save it as UTF-8 first"
            ) from error
        except Timeout as error:
            raise WordaheadError(f"cannot write {path}: it stays locked") from error
        except OSError as error:
            raise WordaheadError(f"cannot write {path}: {error.strerror}") from error
        self.refresh()


def word_on(line: str) -> str:
    entry = " ".join(map(visible, line.partition("#")[0].split())).strip()
    return fold(entry).translate(_PLAIN_HYPHENS)


def checked(word: str) -> str:
    folded = word_on(word)
    parts = folded.replace("'", HYPHEN).split(HYPHEN)
    if "#" in word or not all(is_word(part) and all(map(is_letter, part)) for part in parts):
        raise WordaheadError(f"{word!r} is not a single word")
    return folded


def _ending(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]
