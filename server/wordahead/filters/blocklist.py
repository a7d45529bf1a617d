"""The words that the user never wants suggested: a plain text file, one word a line."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from platformdirs import user_config_path

from wordahead.errors import WordaheadError, reading
from wordahead.files import replacing
from wordahead.text.decoding import decode
from wordahead.text.tokens import HYPHEN, HYPHENS, fold, is_letter, is_word

FILE_NAME = "blocklist.txt"
MAX_BYTES = 2_000_000
LOCK_SECONDS = 2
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
                logging.getLogger(__name__).warning("%s", error)

    def read(self) -> list[str]:
        """The words in the file now, in its order."""
        return list(dict.fromkeys(filter(None, map(word_on, self._read_lines()))))

    def block(self, *words: str) -> None:
        wanted = dict.fromkeys(map(checked, words))
        with self._editing() as lines:
            present = set(map(word_on, lines))
            lines += [word for word in wanted if word not in present]

    def unblock(self, *words: str) -> None:
        """Frees those that are blocked, and then raises if some were not."""
        with self._editing() as lines:
            freed = set(map(word_on, words)) & set(map(word_on, lines)) - {""}
            lines[:] = [line for line in lines if word_on(line) not in freed]
        if others := [repr(word) for word in words if word_on(word) not in freed]:
            raise WordaheadError(
                f"{', '.join(others)} {'were' if others[1:] else 'was'} not blocked"
            )

    def _read_lines(self) -> list[str]:
        path = self.path
        with reading(path):
            if not path.exists():
                return []
            if not path.is_file():
                raise WordaheadError("it is not a regular file")
            if path.stat().st_size > MAX_BYTES:
                raise WordaheadError(f"it is larger than {MAX_BYTES // 1_000_000} MB")
            return decode(path.read_bytes()).splitlines()

    @contextmanager
    def _editing(self) -> Iterator[list[str]]:
        """The file's lines, to be changed in place, with other writers kept out meanwhile."""
        from filelock import FileLock, Timeout

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{self.path}.lock", timeout=LOCK_SECONDS):
                before = self._read_lines()
                lines = before.copy()
                yield lines
                if lines != before:
                    with replacing(self.path) as file:
                        file.write("".join(f"{line}\n" for line in lines).encode())
        except Timeout as error:
            raise WordaheadError(f"cannot write {self.path}: it stays locked") from error
        except OSError as error:
            raise WordaheadError(f"cannot write {self.path}: {error.strerror}") from error
        self.refresh()


def word_on(line: str) -> str:
    return fold(line.partition("#")[0].strip()).translate(_PLAIN_HYPHENS)


def checked(word: str) -> str:
    folded = word_on(word)
    parts = folded.replace("'", HYPHEN).split(HYPHEN)
    if "#" in word or not all(is_word(part) and all(map(is_letter, part)) for part in parts):
        raise WordaheadError(f"{word!r} is not a single word")
    return folded
