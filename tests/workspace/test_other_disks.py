"""Network shares and cloud folders, whose paths and attributes are faked."""

import os
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from support.workspace import walked, write_files
from wordahead.learned.document import Document
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.settings import Settings
from wordahead.text.formats import PLAIN
from wordahead.workspace import disk, indexes
from wordahead.workspace.indexes import is_whole_disk
from wordahead.workspace.origin import UNTITLED
from wordahead.workspace.workspace import Workspace


@pytest.mark.parametrize(
    ("folder", "is_disk"),
    [
        (PureWindowsPath(r"\\nas\notes"), False),
        (PureWindowsPath(r"\\nas\notes$"), False),
        (PureWindowsPath(r"\\nas\c$\notes"), False),
        (PureWindowsPath(r"e:\notes"), False),
        (PureWindowsPath(r"\\nas\C$"), True),
        (PureWindowsPath(r"\\wsl.localhost\Debian"), True),
        (PureWindowsPath("e:\\"), True),
        (PurePosixPath("/"), True),
    ],
    ids=str,
)
def test_the_root_of_a_share_is_a_folder_like_any_other(folder, is_disk):
    assert is_whole_disk(folder) == is_disk


class Indexed:
    def __init__(self, top):
        self.messages = []
        vocabulary = WriterVocabulary()
        self.workspace = Workspace(vocabulary, self.messages.append)
        self.workspace.configure(Settings(roots=(top,)))
        self._document = Document("", PLAIN, vocabulary)
        self.workspace.add(self._document, UNTITLED)

    @property
    def words(self):
        while self.workspace.step():
            pass
        return sum(memory.words for memory in self.workspace.memories_for(self._document))


def test_a_whole_disk_as_a_workspace_gets_a_message(tmp_path, monkeypatch):
    monkeypatch.setattr(indexes, "is_whole_disk", tmp_path.__eq__)
    indexed = Indexed(write_files(tmp_path, {"a.md": "Two words"}))
    assert indexed.words == 0
    assert indexed.messages == [f"{tmp_path} holds too much that is private to learn from"]


class Status:
    def __init__(self, status, attributes):
        self._status = status
        vars(self).update(attributes)

    def __getattr__(self, name):
        return getattr(self._status, name)


@pytest.fixture(
    params=[
        pytest.param({"st_file_attributes": 0x400020}, id="OneDrive"),
        pytest.param({"st_file_attributes": 0x40000}, id="recalled on open"),
        pytest.param({"st_file_attributes": 0x1000}, id="offline"),
        pytest.param({"st_flags": 0x40000020}, id="iCloud"),
    ]
)
def in_cloud(request, monkeypatch):
    """The paths put in this set look cloud-only, and to open or list one fails the test."""
    paths, real_stat = set(), Path.stat

    def stat(path, **options):
        status = real_stat(path, **options)
        return Status(status, request.param) if path in paths else status

    def guarded(function):
        def call(path, *arguments, **options):
            assert isinstance(path, int) or Path(path) not in paths, f"{path} was downloaded"
            return function(path, *arguments, **options)

        return call

    monkeypatch.setattr(Path, "stat", stat)
    monkeypatch.setattr(disk.os, "open", guarded(os.open))
    monkeypatch.setattr(disk.os, "scandir", guarded(os.scandir))
    return paths


def test_cloud_only_files_are_skipped_until_they_are_downloaded(tmp_path, in_cloud):
    write_files(tmp_path, {"a.md": "One", "b.md": "Two words", "far/c.md": "And four words more"})
    in_cloud.update([tmp_path / "b.md", tmp_path / "far"])
    indexed = Indexed(tmp_path)
    assert indexed.words == 1
    indexed.workspace.notice([tmp_path / "b.md", tmp_path / "far"])
    assert indexed.words == 1
    in_cloud.clear()
    indexed.workspace.notice([tmp_path / "b.md", tmp_path / "far"])
    assert indexed.words == 7
    assert indexed.messages == []


def test_a_cloud_only_ignore_file_keeps_its_folder_private(tmp_path, in_cloud):
    write_files(tmp_path, {"a.md": "", "sub/a.md": "", "sub/.gitignore": "a.md"})
    in_cloud.add(tmp_path / "sub/.gitignore")
    messages = []
    assert walked(tmp_path, warn=messages.append) == {"a.md"}
    [message] = messages
    assert "only in the cloud" in message
