"""A repository's earlier commit messages, read without running git."""

import io
import logging
from collections.abc import Iterator
from pathlib import Path

from dulwich.config import ConfigFile
from dulwich.repo import Repo

from wordahead.errors import Warn, WordaheadError
from wordahead.learned.memory import Memory, Steps
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.text.decoding import decode
from wordahead.text.formats import COMMIT
from wordahead.workspace.disk import read_regular_file

MAX_COMMITS = 2_000
_MAX_MESSAGE_BYTES = 20_000


class _UntrustedRepo(Repo):
    """Of its configuration we take only how it is stored: no includes, filters or hooks."""

    def get_config(self) -> ConfigFile:
        text = read_regular_file(Path(self.commondir(), "config"), 1_000_000)
        theirs = ConfigFile.from_file(io.BytesIO(text), expand_includes=False)
        ours = ConfigFile()
        ours.set("core", "repositoryformatversion", "1")
        for name, value in theirs.items((b"extensions",)):
            if name.lower() in (b"objectformat", b"refstorage"):
                ours.set("extensions", name, value)
        return ours


class History:
    def __init__(self, git_dir: Path, vocabulary: WriterVocabulary, warn: Warn) -> None:
        logging.getLogger("dulwich").setLevel(logging.ERROR)
        self.memory = Memory(vocabulary)
        self._git_dir = git_dir
        self._warn = warn
        self._head: bytes | None = None
        self._learned: set[bytes] = set()

    def work(self) -> Steps:
        yield  # Importing dulwich has just taken this step's time.
        messages: dict[bytes, bytes] = {}
        try:
            for commit_id, message in self._new_log():
                messages[commit_id] = message
                yield
        except Exception:  # dulwich has no common class for the ways a repository can be damaged.
            self._warn(f"cannot read the commit messages in {self._git_dir}")
        if not messages:
            return
        for commit_id in self._learned - messages.keys():
            self.memory.forget(commit_id)
            yield
        new = [commit_id for commit_id in messages if commit_id not in self._learned]
        self._learned = set(messages)
        for commit_id in new:
            try:
                text = decode(messages[commit_id])
            except WordaheadError:
                continue
            yield from self.memory.learn(commit_id, text, COMMIT)
            yield
        yield from self.memory.settle()

    def _new_log(self) -> Iterator[tuple[bytes, bytes]]:
        """The latest commits, or none if they are the same as last time."""
        with _UntrustedRepo(controldir=self._git_dir) as repo:
            try:
                head = repo.head()
            except KeyError:
                return  # There are no commits yet.
            if head == self._head:
                return
            self._head = head
            for entry in repo.get_walker([head], max_entries=MAX_COMMITS):
                commit = entry.commit
                # Programs write the messages of merges, and those of great length.
                if len(commit.parents) < 2 and len(commit.message) <= _MAX_MESSAGE_BYTES:
                    yield commit.id, commit.message
