"""What a document's URI says about where it lives."""

from pathlib import Path
from urllib.parse import unquote

from pygls.uris import to_fs_path

from wordahead.workspace.disk import real
from wordahead.workspace.origin import Origin


def path_of(uri: str) -> Path | None:
    """The file's path, with links left as they are; None for any other kind of URI."""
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
    # Neovim's URI for a buffer with no name is the bare scheme.
    if uri.startswith("untitled:") or uri == "file://":
        return Origin(untitled=True)
    # VS Code's Source Control box names its repository in the query.
    if uri.startswith("vscode-scm:"):
        return Origin(near=real_path_of(unquote(unquote(uri).partition("rootUri=")[2])))
    path = real_path_of(uri)
    return Origin(file=path, near=path and path.parent)
