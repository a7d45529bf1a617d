"""Folders of files for a server to learn from."""

import subprocess

import pytest

from support.programs import require
from wordahead.workspace.tree import Tree

WATCHES = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}


def write_files(top, files):
    for name, content in files.items():
        path = top / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return top


def about(name):
    """A note from which a name that no model knows can be learned."""
    return f"We met {name} at noon. Later we saw {name} again.\n"


def knows(client, name, where=None, language="plaintext"):
    return name in client.offered(f"We met {name[:-2]}‸", where, language)


def git(folder, *arguments, **options):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    command = [require("git"), "-C", folder, *identity, *arguments]
    return subprocess.run(command, capture_output=True, **{"check": True, **options}).stdout


def walked(top, exclude=(), warn=pytest.fail):
    """The files that would be indexed, as paths from `top`."""
    found = filter(None, Tree(top, exclude, (), warn).walk())
    return {path.relative_to(top).as_posix() for path, is_folder in found if not is_folder}
