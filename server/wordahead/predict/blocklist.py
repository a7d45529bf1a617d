"""The words that the user never wants suggested: a plain text file, one word a line."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_config_path

from wordahead.errors import WordaheadError
from wordahead.files import replacing
from wordahead.text.decoding import decode
from wordahead.text.tokens import fold

MAX_BYTES = 2_000_000
LOCK_SECONDS = 2
WORD = r"[^\W\d_][\w\u0300-\u036f]*(?:['-][\w\u0300-\u036f]+)*"


class BlockList:
    """`word in blocklist` takes a folded word. The file is shared with other processes."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_config_path("wordahead", appauthor=False) / "blocklist.txt"
        self._words: frozenset[str] = frozenset()
        self._version: tuple[int, ...] | None = None
        self.refresh()

    def __contains__(self, word: str) -> bool:
        return word in self._words

    def refresh(self) -> None:
        """Catch up with the file. If it cannot be read, warn once and keep the words we had."""
        try:
            status = self.path.stat()
        except OSError:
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
        freed = set(map(checked, words))
        with self._editing() as lines:
            lines[:] = [line for line in lines if word_on(line) not in freed]

    def _read_lines(self) -> list[str]:
        try:
            if not self.path.exists():
                return []
            if not self.path.is_file():
                raise WordaheadError("it is not a regular file")
            if self.path.stat().st_size > MAX_BYTES:
                raise WordaheadError(f"it is larger than {MAX_BYTES // 1_000_000} MB")
            return decode(self.path.read_bytes()).splitlines()
        except OSError as error:
            raise WordaheadError(f"cannot read {self.path}: {error.strerror}") from error
        except WordaheadError as error:
            raise WordaheadError(f"cannot read {self.path}: {error}") from error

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
    return fold(line.partition("#")[0].strip())


def checked(word: str) -> str:
    folded = fold(word.strip())
    if not re.fullmatch(WORD, folded):
        raise WordaheadError(f"{word!r} is not a single word")
    return folded
