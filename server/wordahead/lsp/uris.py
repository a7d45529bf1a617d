"""What a document's URI says about where it lives."""

import os
import re
from base64 import urlsafe_b64decode
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from pygls.uris import to_fs_path

from wordahead.workspace.disk import real
from wordahead.workspace.origin import UNTITLED, Origin

_WINDOWS = os.name == "nt"
# On Windows, localhost with no drive after it names a network share.
_LOCALHOST = re.compile(rf"^file://localhost(?={'/[a-z](:|%3a)' if _WINDOWS else '/'})", re.I)
_NOTEBOOK_CELL = "vscode-notebook-cell"
# The cell's number, then "s", then the scheme of the notebook's own URI in base64.
_CELL_FRAGMENT = re.compile(r"[^s]*s(.+)")


def path_of(uri: str) -> Path | None:
    """The file's path, with links left as they are; None for any other kind of URI."""
    uri = _LOCALHOST.sub("file://", uri)
    if not _WINDOWS and re.match("file://[^/]", uri, re.I):
        return None  # It is on another host.
    try:
        path = to_fs_path(uri)
    except ValueError:
        return None
    return Path(path) if path and "\0" not in path and Path(path).is_absolute() else None


def real_path_of(uri: str) -> Path | None:
    path = path_of(uri)
    return path and real(path)


def name_of(uri: str) -> str:
    return unquote(uri.partition("?")[0]).rpartition("/")[2]


def origin_of(uri: str) -> Origin:
    scheme, _, rest = uri.partition(":")
    if uri == "file://":  # Neovim's URI for a buffer with no name.
        return UNTITLED
    if scheme == "untitled":
        return _origin_of_unsaved(rest)
    if scheme == _NOTEBOOK_CELL:
        notebook = _notebook_uri(rest)
        return replace(origin_of(notebook), notebook=notebook)
    if scheme == "vscode-scm":  # The Source Control box names its repository in the query.
        return Origin(repository=real_path_of(unquote(unquote(rest).partition("rootUri=")[2])))
    return Origin(file=real_path_of(uri))


def _origin_of_unsaved(location: str) -> Origin:
    """It is "Untitled-1" or the like, or else the path that the buffer will be saved to."""
    name = unquote(location)
    if not re.search(r"[/\\.]", name):
        return UNTITLED
    if name.startswith("/"):
        return Origin(file=real_path_of(f"file:{location}"))
    if "\0" in name:
        return Origin()
    return Origin(file=real(Path(name)) if Path(name).is_absolute() else Path(name))


def _notebook_uri(cell: str) -> str:
    """`cell` is a cell's URI without its scheme."""
    location, _, fragment = cell.partition("#")
    scheme = _notebook_scheme(unquote(fragment))
    if scheme == "vscode-remote":  # We run on that remote machine, so the path is our own.
        return "file://" + re.sub(r"^//[^/]*", "", location)
    return f"{scheme}:{location}"


def _notebook_scheme(fragment: str) -> str:
    found = _CELL_FRAGMENT.fullmatch(fragment)
    try:
        scheme = urlsafe_b64decode(f"{found[1]}==").decode() if found else ""
    except ValueError:
        scheme = ""
    return scheme if re.fullmatch(r"[\w.+-]+", scheme) and scheme != _NOTEBOOK_CELL else "file"
