"""The `exclude` setting.

People write its entries as .gitignore patterns, as their editor's globs, and as paths of any
system. To miss a file would be a leak, so an entry is read in every way that it may be meant.
"""

import os
import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from wordahead.workspace import wildcards
from wordahead.workspace.disk import real
from wordahead.workspace.patterns import DISK_IGNORES_CASE, PatternList

_MAX_ALTERNATIVES = 1_000
_VARIABLE_OR_URI = re.compile(r"\$\{\w.*\}|^\$[A-Z_]+[/\\]|^%\w+%|^\w\w+://")
_OUTSIDE_PATH = re.compile(r"(~|\.\.|[A-Za-z]:)[/\\]")


def exclusions(entries: Sequence[str], top: Path) -> PatternList:
    """What the entries keep out of the folder `top`. They may match it or a folder above it."""
    lines = []
    for entry in _lines(entries):
        sign = "!" if entry.startswith("!") else ""
        spellings = _spellings(entry.removeprefix("!"))
        patterns = {pattern for text in spellings for pattern in _whole_path_patterns(text, top)}
        lines += [f"{sign}/{pattern}" for pattern in patterns]
    return PatternList(None, lines, DISK_IGNORES_CASE)


def useless_entries(entries: Sequence[str], tops: Collection[Path]) -> Iterator[str]:
    """A message for each entry that can have no effect on any of these folders."""
    excludes_something = False
    for entry in _lines(entries):
        if entry.startswith("!") and not excludes_something:
            reason: str | None = "! only takes back what an earlier entry excludes"
        else:
            reason = _why_useless(entry.removeprefix("!"), tops)
        if reason:
            yield f'the exclude entry "{entry}" has no effect: {reason}'
        else:
            excludes_something = True


def _why_useless(entry: str, tops: Collection[Path]) -> str | None:
    if not entry.strip() or "\0" in entry:
        return "it names no file"
    if _VARIABLE_OR_URI.search(entry):
        return "write a path, with no variable or URI"
    if _expand_braces(entry) is None:
        return f"its braces make more than {_MAX_ALTERNATIVES:,} patterns"
    if tops and _OUTSIDE_PATH.match(entry) and not _leads_somewhere(entry, tops):
        return "there is no such file or folder"
    return None


def _leads_somewhere(entry: str, tops: Collection[Path]) -> bool:
    """A path into some other workspace is no mistake, as settings are often the same for all."""
    paths = [real(top / _split_path(text)[0]) for text in _spellings(entry) for top in tops]
    return any(os.path.lexists(path) or any(map(path.is_relative_to, tops)) for path in paths)


def _lines(entries: Sequence[str]) -> list[str]:
    return [line for entry in entries for line in entry.splitlines() or [""]]


def _spellings(entry: str) -> set[str]:
    """A backslash may escape or separate, and braces may list choices or be part of a name."""
    if not entry.strip() or "\0" in entry:
        return set()
    texts = {entry, entry.strip(), entry.strip().replace("\\", "/")}
    return texts | {choice for text in texts for choice in _expand_braces(text) or () if choice}


def _expand_braces(text: str) -> list[str] | None:
    """None if there are too many choices."""
    if "{" not in text:
        return [text]
    import bracex  # Few entries have any.

    try:
        return bracex.expand(text, keep_escapes=True, limit=_MAX_ALTERNATIVES)
    except (bracex.ExpansionLimitException, RecursionError):
        return None


def _whole_path_patterns(text: str, top: Path) -> Iterator[str]:
    folders_only = "/" if text.endswith("/") else ""
    for start, rest in _starting_points(text, top):
        # Square brackets may be a wildcard, or part of a name such as "diary [2024]".
        for glob in {rest, re.sub(r"(?<!\\)\[", r"\\[", rest)}:
            joined = posixpath.join(wildcards.escape(start.as_posix()), glob)
            yield posixpath.normpath(joined) + folders_only


def _starting_points(text: str, top: Path) -> Iterator[tuple[Path, str]]:
    """Each way to read `text` as a real path, and a pattern for what lies below that."""
    # As in .gitignore, a name with no slash in it is looked for at every depth.
    if "/" not in text.rstrip("/") and text.rstrip("/") not in ("", ".", "..", "~"):
        yield top, f"**/{text}"
        return
    yield top, text.lstrip("/")
    for fixed, rest in {_split_path(text, "*?"), _split_path(text, "*?[")}:
        path = real(top / fixed)
        # "/tmp" means the workspace's own tmp, even in a workspace that lies in the system's.
        if not (text.startswith("/") and len(fixed.parts) <= 2 and path != top):
            yield path, rest


def _split_path(text: str, special: str = "*?[") -> tuple[Path, str]:
    """The leading names that hold no `special` character, as a path, and the rest."""
    names = Path(os.path.expanduser(text)).parts  # noqa: PTH111
    fixed = list(takewhile(lambda name: set(special).isdisjoint(name), names))
    return Path(*fixed), "/".join(names[len(fixed) :])
