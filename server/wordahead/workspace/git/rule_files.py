"""Reading the files that git takes its rules from, and telling when one has changed."""

import sys
from codecs import BOM_UTF8
from pathlib import Path

from wordahead.workspace.disk import NotRegularFileError, Stamp, read_regular_file, stamp_of

_MAX_BYTES = 1_000_000


class UnreadableRulesError(Exception):
    """There are rules, and we cannot tell what they ignore."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"cannot read {path}: {reason}")


class RuleFiles:
    """Remembers each file that was asked for, whether or not it was there."""

    def __init__(self) -> None:
        self._stamps: dict[Path, Stamp | None] = {}

    def read(self, path: Path) -> str:
        self.watch(path)
        return read_rule_file(path)

    def watch(self, path: Path) -> None:
        if path not in self._stamps:
            self._stamps[path] = stamp_of(path)

    def have_changed(self) -> bool:
        return any(stamp_of(path) != stamp for path, stamp in self._stamps.items())


def read_rule_file(path: Path) -> str:
    """Empty if there is no such file."""
    try:
        data = read_regular_file(path, _MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, NotRegularFileError):
        return ""
    except OSError as error:
        raise UnreadableRulesError(path, str(error.strerror)) from None
    if len(data) > _MAX_BYTES:
        raise UnreadableRulesError(path, f"it has more than {_MAX_BYTES / 1e6:g} MB")
    if b"\0" in data:
        raise UnreadableRulesError(path, "it is not UTF-8 text")
    # Git compares bytes, so these must come back as they were.
    return data.removeprefix(BOM_UTF8).decode(sys.getfilesystemencoding(), "surrogateescape")
