"""Lists of patterns in the style of .gitignore."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from wordahead.workspace import wildcards

# How these systems' disks usually behave.
DISK_IGNORES_CASE = sys.platform in ("win32", "darwin")
_GIT_COMPOSES_ACCENTS = sys.platform == "darwin"

_NOT_LITERAL = re.compile(rb"\[.*|\\.|[*?/]", re.DOTALL)


class _Pattern:
    def __init__(self, line: str, ignore_case: bool) -> None:
        self.ignores = not line.startswith("!")
        self._folders_only = line.endswith("/")
        self._ignore_case = ignore_case
        glob = os.fsencode(line.removeprefix("!").removesuffix("/"))
        self._glob = glob.removeprefix(b"/") if b"/" in glob else b"**/" + glob
        # Any path that matches holds this. Looking for it first spares compiling most patterns.
        self.literal = max(_NOT_LITERAL.split(glob.lower()), key=len)

    def matches(self, path: bytes, is_folder: bool) -> bool:
        if self._folders_only and not is_folder:
            return False
        return wildcards.matches(self._glob, path, self._ignore_case)


class PatternList:
    """The last pattern that matches a path decides.

    Names that look alike can differ in how their accents are composed. A pattern that ignores
    takes them all, and one that lets back in (`!`) takes only the one that git would.
    """

    def __init__(self, base: Path | None, lines: Iterable[str], ignore_case: bool) -> None:
        """The patterns start at the folder `base`, or with None are matched to whole paths."""
        self._base_length = len(base.as_posix().rstrip("/")) + 1 if base else 0
        self._ignore_case = ignore_case
        patterns = []
        for line in lines:
            patterns.append(_Pattern(line, ignore_case))
            if not line.startswith("!") and (normal := self._normal_form(line)) != line:
                patterns.append(_Pattern(normal, ignore_case))
        self._last_first = patterns[::-1]

    def ignores(self, path: Path, is_folder: bool) -> bool | None:
        """False if the path is let back in, and None if no pattern matches it."""
        if not self._last_first:
            return None
        name = path.as_posix()[self._base_length :]
        if _GIT_COMPOSES_ACCENTS:
            name = unicodedata.normalize("NFC", name)
        exact, normal = os.fsencode(name), os.fsencode(self._normal_form(name))
        searched = (exact if exact == normal else exact + b"/" + normal).lower()
        for pattern in self._last_first:
            if pattern.literal not in searched:
                continue
            if pattern.matches(exact, is_folder):
                return pattern.ignores
            if pattern.ignores and normal != exact and pattern.matches(normal, is_folder):
                return True
        return None

    def _normal_form(self, text: str) -> str:
        if text.isascii():
            return text
        return unicodedata.normalize("NFC", text.lower() if self._ignore_case else text)
