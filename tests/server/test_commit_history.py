"""A commit message draws on the repository's earlier ones."""

import os
import subprocess
from urllib.parse import quote

import pytest

from support.programs import require
from support.waiting import eventually
from support.workspace import about, git, knows, write_files


@pytest.fixture
def repository(tmp_path):
    top = write_files(tmp_path / "repo", {"a.md": about("Marrowgate")})
    git(top, "init")
    git(top, "add", "a.md")
    git(top, "commit", "-m", about("Quillwort"))
    git(top, "gc")
    return top


def wait_for_history(client, where, language="gitcommit"):
    uri = client.open("We met Quillwo", where, language)
    eventually(lambda: "Quillwort" in client.labels(uri))
    return uri


def test_only_commit_messages_draw_on_the_history(start, repository):
    client = start(roots=[repository])
    client.wait_until_indexed()
    uri = wait_for_history(client, repository / ".git/COMMIT_EDITMSG")
    client.type(uri, "rt and Marrowg")
    assert "Marrowgate" in client.labels(uri)
    assert not knows(client, "Quillwort", repository / "b.md")


def test_the_source_control_box_sees_new_commits(client, repository):
    query = quote(f"rootUri={quote(repository.as_uri(), safe='')}", safe="")
    uri = wait_for_history(client, f"vscode-scm:git/scm0/input?{query}", "scminput")
    git(repository, "commit", "--allow-empty", "-m", about("Brindlewick"))
    client.type(uri, "rt and Brindlew")
    eventually(lambda: "Brindlewick" in client.labels(uri))


def test_a_linked_work_tree_has_its_own_history(client, repository, tmp_path):
    git(repository, "worktree", "add", tmp_path / "linked")
    git(tmp_path / "linked", "commit", "--allow-empty", "-m", about("Brindlewick"))
    uri = wait_for_history(client, repository / ".git/worktrees/linked/COMMIT_EDITMSG")
    client.type(uri, "rt and Brindlew")
    eventually(lambda: "Brindlewick" in client.labels(uri))


def test_an_empty_or_damaged_repository_is_no_crash(client, repository, tmp_path):
    git(tmp_path, "init", "empty")
    for pack in repository.glob(".git/objects/pack/*.pack"):
        pack.chmod(0o600)  # Windows deletes no read-only file.
        pack.unlink()
    for top in (tmp_path / "empty", repository):
        uri = client.open("Thank you very ", top / ".git/COMMIT_EDITMSG", "gitcommit")
        assert client.labels(uri)[0] == "much"
    eventually(lambda: client.messages)
    assert client.messages == [
        f"Wordahead: cannot read the commit messages in {repository / '.git'}"
    ]


@pytest.mark.skipif(os.name != "posix", reason="the traps are shell scripts")
def test_a_workspace_cannot_make_us_run_a_program(launch, repository, tmp_path, monkeypatch):
    sprung, trap = tmp_path / "sprung", tmp_path / "bin/git"
    write_files(tmp_path, {"bin/git": f"#!/bin/sh\necho >> {sprung}\n"})
    trap.chmod(0o755)
    for key in (
        *("core.fsmonitor", "core.pager", "core.sshCommand", "core.alternateRefsCommand"),
        *("gpg.program", "diff.external", "diff.x.textconv", "filter.x.clean", "filter.x.process"),
    ):
        git(repository, "config", key, trap)
    write_files(repository, {".gitattributes": "* filter=x diff=x"})
    for module in ("numpy", "dulwich", "sitecustomize"):
        write_files(repository, {f"{module}.py": f"open({str(sprung)!r}, 'w')"})
    subprocess.run([require("git"), "-C", repository, "status"], capture_output=True, check=False)
    assert sprung.exists(), "git itself should fall into the trap"
    sprung.unlink()
    os.mkfifo(tmp_path / "endless")
    git(repository, "config", "include.path", tmp_path / "endless")

    monkeypatch.setenv("PATH", f"{trap.parent}{os.pathsep}{os.environ['PATH']}")
    client = launch(cwd=repository)
    client.initialize(roots=[repository])
    client.wait_until_indexed()
    wait_for_history(client, repository / ".git/COMMIT_EDITMSG")
    assert not sprung.exists()
