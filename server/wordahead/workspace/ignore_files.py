"""IgnoreRules in the style of .gitignore, and the files that git takes them from."""

import io
import os
import re
import sys
from codecs import BOM_UTF8
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from dulwich.config import StackedConfig
from dulwich.ignore import Pattern, default_user_ignore_filter_path, read_ignore_patterns
from dulwich.wildmatch import MalformedPattern

from wordahead.workspace.disk import read_regular_file

_MAX_BYTES = 1_000_000
# Matching takes time to the power of their number, and real patterns have three at most.
_MAX_WILDCARDS = 4
# As git does on these systems' disks.
_IGNORE_CASE = sys.platform in ("win32", "darwin")


class _Rule:
    """Compiled only once a path could match: most never are, and each would take 0.3 ms."""

    def __init__(self, line: bytes) -> None:
        self._line = line.lower() if _IGNORE_CASE else line
        self.literal = max(re.split(rb"\[.*\]|\\.|[*?/!]", self._line), key=len)

    @cached_property
    def pattern(self) -> Pattern | None:
        if len(re.findall(rb"\*+", self._line.removeprefix(b"**/"))) > _MAX_WILDCARDS:
            return None
        try:
            return Pattern(self._line)
        except (MalformedPattern, re.error):
            return None


class IgnoreRules:
    """One list of patterns, which apply to the paths below `base`."""

    def __init__(self, base: Path, lines: Iterable[bytes]) -> None:
        self._base_length = len(os.fsencode(base.as_posix()).rstrip(b"/")) + 1
        self._last_first = [_Rule(line) for line in lines][::-1]

    @classmethod
    def parse(cls, base: Path, text: bytes) -> "IgnoreRules":
        return cls(base, read_ignore_patterns(io.BytesIO(text.removeprefix(BOM_UTF8))))

    @classmethod
    def read(cls, base: Path, file: Path) -> "list[IgnoreRules]":
        """The file's patterns, or nothing if there is no such file."""
        try:
            return [cls.parse(base, read_regular_file(file, _MAX_BYTES))]
        except OSError:
            return []

    def verdict(self, path: Path, is_folder: bool) -> bool | None:
        """True if ignored, False if let back in, None if not mentioned."""
        name = os.fsencode(path.as_posix())[self._base_length :]
        if _IGNORE_CASE:
            name = name.lower()
        for rule in self._last_first:
            if rule.literal in name and rule.pattern and rule.pattern.matches(name, is_folder):
                return rule.pattern.is_exclude
        return None


def global_ignore_file() -> Path:
    """As the user's own git configuration names it. No repository's is read."""
    try:
        config = StackedConfig.default()
    except (OSError, ValueError):
        config = StackedConfig([])
    return Path(os.path.expanduser(default_user_ignore_filter_path(config)))  # noqa: PTH111
