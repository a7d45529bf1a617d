"""What is learned from where."""

import os
from base64 import b64encode
from urllib.parse import quote

import pytest

from support.system import link, needs_fifos
from support.waiting import eventually
from support.workspace import WATCHES, about, knows, write_files


@pytest.fixture
def indexed(start):
    def indexed(*roots, options=None, **params):
        client = start(options, roots, **params)
        client.wait_until_indexed()
        return client

    return indexed


def report(client, *paths):
    changes = [{"uri": path.as_uri(), "type": 2} for path in paths]
    client.notify("workspace/didChangeWatchedFiles", {"changes": changes})


def test_untitled_buffers_teach_each_other_until_closed(client):
    uri = client.open(about("Quillwort"))
    assert knows(client, "Quillwort")
    client.close(uri)
    assert not knows(client, "Quillwort")


def test_a_fixed_typo_is_forgotten(client):
    uri = client.open("")
    client.type(uri, "It works becuase it can. ")
    client.edit(uri, 9, 16, "because")
    client.type(uri, "And bec")
    assert "becuase" not in client.labels(uri)
    assert "because" in client.labels(uri)


def test_the_workspace_is_learned_with_progress(indexed, tmp_path):
    files = {
        "deep/er/a.md": about("Quillwort"),
        "windows.txt": about("Brindlewick").encode("utf-16"),
        "code.py": about("Marrowgate"),
    }
    client = indexed(write_files(tmp_path, files))
    assert knows(client, "Quillwort", tmp_path / "new.md")
    assert knows(client, "Brindlewick")
    assert not knows(client, "Marrowgate")
    assert not knows(client, "Quillwort", tmp_path.parent / "elsewhere.md")
    assert (client.progress[0]["kind"], client.progress[-1]["kind"]) == ("begin", "end")


def test_files_teach_their_words_however_they_were_saved(indexed, tmp_path):
    files = {
        "a.txt": about("Контейнеров").encode("cp1251"),
        "b.txt": about("Синергетиков").encode("koi8-r"),
        "c.txt": about("Brindlewick").encode("utf-16-le"),
        "d.txt": about("Quillwört").encode() + b"A stray \xff.\n",
        "e.eml": "Content-Transfer-Encoding: quoted-printable\n\n" + about("Marrowga=\nteshire"),
    }
    client = indexed(write_files(tmp_path, files))
    for name in ("Контейнеров", "Синергетиков", "Brindlewick", "Quillwört", "Marrowgateshire"):
        assert knows(client, name)
    assert not knows(client, "Marrowga")


def test_the_source_of_an_open_message_teaches_no_half_words(client):
    client.open(about("Marrowga=\nteshire") + about("Quillwort"), language="mail")
    assert knows(client, "Quillwort")
    assert not knows(client, "Marrowga")


def test_a_root_uri_serves_for_folders(indexed, tmp_path):
    client = indexed(rootUri=write_files(tmp_path, {"a.md": about("Quillwort")}).as_uri())
    assert knows(client, "Quillwort")


def test_localhost_is_this_machine(indexed, tmp_path):
    def on(host, path):
        return path.as_uri().replace("file://", f"file://{host}")

    write_files(tmp_path, {"a.md": about("Quillwort")})
    client = indexed(rootUri=on("localhost", tmp_path))
    client.open(about("Marrowgate"), on("LOCALHOST", tmp_path / "open.md"))
    assert knows(client, "Quillwort", on("localhost", tmp_path / "b.md"))
    assert knows(client, "Marrowgate", tmp_path / "b.md")


def cell(notebook, number, scheme="file", host=""):
    """A cell's URI, as VS Code makes it."""
    location = notebook if isinstance(notebook, str) else notebook.as_uri().removeprefix("file://")
    fragment = quote(f"W{number}s{b64encode(scheme.encode()).decode()}")
    return f"vscode-notebook-cell:{host}{location}#{fragment}"


@pytest.mark.parametrize(("scheme", "host"), [("file", ""), ("vscode-remote", "//wsl%2Bdebian")])
def test_a_notebook_teaches_and_draws_on_its_own_folder(indexed, tmp_path, scheme, host):
    novel = write_files(tmp_path / "novel", {"a.md": about("Quillwort")})
    work = write_files(tmp_path / "work", {"a.md": about("Brindlewick")})
    client = indexed(novel, work)
    first, second = (cell(novel / "plot.ipynb", number, scheme, host) for number in (0, 1))
    client.open(about("Marrowgate"), first, "markdown")
    assert knows(client, "Marrowgate", second)
    assert knows(client, "Quillwort", second)
    assert not knows(client, "Brindlewick", second)
    assert knows(client, "Marrowgate", novel / "b.md")
    assert not knows(client, "Marrowgate", work / "b.md")


@pytest.mark.parametrize(
    ("path", "scheme"),
    [
        ("root/ignored.ipynb", "file"),
        ("root/a.ipynb.gpg", "file"),
        ("outside.ipynb", "file"),
        ("root/a.ipynb", "vscode-vfs"),
    ],
)
def test_a_private_notebooks_cells_teach_only_each_other(indexed, tmp_path, path, scheme):
    root = write_files(tmp_path / "root", {".gitignore": "ignored.*", "a.md": "Notes."})
    client = indexed(root)
    first, second, third = (cell(tmp_path / path, number, scheme) for number in range(3))
    client.open(about("Marrowgate"), first, "markdown")
    client.open("", second, "markdown")
    assert knows(client, "Marrowgate", third)
    for elsewhere in (None, root / "b.md", cell(tmp_path / "other.ipynb", 0, scheme)):
        assert not knows(client, "Marrowgate", elsewhere)
    client.close(first)
    assert not knows(client, "Marrowgate", third)


def test_an_unsaved_notebooks_cells_teach_each_other(client):
    client.open(about("Marrowgate"), cell("Untitled-1.ipynb", 0, "untitled"), "markdown")
    assert knows(client, "Marrowgate", cell("Untitled-1.ipynb", 1, "untitled"))


@pytest.mark.parametrize("novel", ["novel", "work/novel"])
def test_roots_stay_apart(indexed, tmp_path, novel):
    novel = write_files(tmp_path / novel, {"a.md": about("Quillwort")})
    work = write_files(tmp_path / "work", {"a.md": about("Brindlewick")})
    client = indexed(novel, work)
    client.open(about("Marrowgate"), novel / "open.md")
    for name, root in (("Quillwort", novel), ("Marrowgate", novel), ("Brindlewick", work)):
        assert knows(client, name, root / "b.md")
        assert not knows(client, name, (work if root == novel else novel) / "b.md")
        assert not knows(client, name)


def test_folders_come_and_go(indexed, tmp_path):
    old = write_files(tmp_path / "old", {"a.md": about("Quillwort")})
    new = write_files(tmp_path / "new", {"a.md": about("Brindlewick")})
    client = indexed(old)
    client.open(about("Marrowgate"), new / "open.md")
    added, removed = ([{"uri": root.as_uri(), "name": root.name}] for root in (new, old))
    event = {"added": added, "removed": removed}
    client.notify("workspace/didChangeWorkspaceFolders", {"event": event})
    client.wait_until_indexed(spells=2)
    assert knows(client, "Brindlewick")
    assert knows(client, "Marrowgate")
    assert not knows(client, "Quillwort", old / "b.md")


def test_named_folders_are_consulted_everywhere(indexed, tmp_path, home):
    write_files(home / "notes", {"a.md": about("Quillwort"), ".trash/a.md": about("Marrowgate")})
    client = indexed(tmp_path, options={"learnFrom": ["~/notes", "~/absent"]})
    for where in (None, tmp_path / "a.md", tmp_path.parent / "elsewhere.md"):
        assert knows(client, "Quillwort", where)
    assert not knows(client, "Marrowgate")
    [message] = client.messages
    assert "absent" in message
    client.configure(learnFrom=[])
    assert not knows(client, "Quillwort")


def test_an_open_buffer_stands_in_for_its_file(indexed, tmp_path):
    client = indexed(write_files(tmp_path, {"a.md": about("Quillwort")}))
    uri = client.open(about("Brindlewick"), tmp_path / "a.md")
    assert knows(client, "Brindlewick")
    assert not knows(client, "Quillwort")
    client.close(uri)
    assert not knows(client, "Brindlewick")
    eventually(lambda: knows(client, "Quillwort"))


def test_watched_files_stay_fresh(indexed, tmp_path):
    write_files(tmp_path, {"a.md": about("Quillwort"), "sub/b.md": about("Marrowgate")})
    client = indexed(tmp_path, capabilities=WATCHES)
    [registration] = client.params_of("client/registerCapability")[0]["registrations"]
    assert registration["method"] == "workspace/didChangeWatchedFiles"

    (tmp_path / "a.md").write_text(about("Brindlewick"))
    report(client, tmp_path / "a.md")
    eventually(lambda: knows(client, "Brindlewick"))
    assert not knows(client, "Quillwort")

    (tmp_path / "a.md").unlink()
    report(client, tmp_path / "a.md")
    eventually(lambda: not knows(client, "Brindlewick"))

    (tmp_path / "sub").rename(tmp_path / ".trash")
    report(client, tmp_path / "sub", tmp_path / ".trash", tmp_path / ".trash/b.md")
    eventually(lambda: not knows(client, "Marrowgate"))

    (tmp_path / ".trash").rename(tmp_path / "back")
    report(client, tmp_path / "back")
    eventually(lambda: knows(client, "Marrowgate"))

    client.open(about("Fennimorth"), tmp_path / "back/open.md")
    assert knows(client, "Fennimorth")
    (tmp_path / ".gitignore").write_text("back/")
    report(client, tmp_path / ".gitignore")
    eventually(lambda: not knows(client, "Marrowgate"))
    assert not knows(client, "Fennimorth")


def test_a_removed_folder_is_forgotten_though_a_file_of_its_name_is_ignored(indexed, tmp_path):
    write_files(tmp_path, {".gitignore": "*\n!*/\n!*.md\n", "sub/a.md": about("Quillwort")})
    client = indexed(tmp_path, capabilities=WATCHES)
    assert knows(client, "Quillwort")
    (tmp_path / "sub").rename(tmp_path / ".trash")
    report(client, tmp_path / "sub")
    eventually(lambda: not knows(client, "Quillwort"))


def test_unwatched_files_stay_fresh_while_someone_types(indexed, tmp_path):
    client = indexed(write_files(tmp_path, {"a.md": about("Quillwort")}))
    (tmp_path / "a.md").unlink()
    (tmp_path / "b.md").write_text(about("Brindlewick"))
    eventually(lambda: knows(client, "Brindlewick"))
    assert not knows(client, "Quillwort")


@needs_fifos
def test_odd_files_do_not_stop_the_indexing(indexed, tmp_path):
    write_files(tmp_path, {"binary.md": bytes(range(256)) * 9, "empty.md": "", "locked.md": "No."})
    write_files(tmp_path, {"z/good.md": about("Quillwort"), "z/.git": "gitdir: \0"})
    write_files(
        tmp_path, {"z/.gitignore": b"[\n\\\n\xff\n" + b"*a" * 40 + b"b", "a" * 200 + ".md": ""}
    )
    write_files(tmp_path, {"z/" + "a" * 200 + ".md": ""})
    (tmp_path / "locked.md").chmod(0)
    (tmp_path / "folder.md").mkdir()
    link(tmp_path / "loop", tmp_path)
    link(tmp_path / "self.md", "self.md")
    link(tmp_path / "gone.md", "nowhere")
    for name in ("fifo.md", ".gitignore"):
        os.mkfifo(tmp_path / name)
    client = indexed(tmp_path)
    report(client, *tmp_path.iterdir(), tmp_path / "vanished.md", tmp_path)
    assert knows(client, "Quillwort", tmp_path / "self.md")
    assert client.messages == []
    assert client.stderr == ""


def test_indexing_goes_on_under_a_stream_of_requests(start, tmp_path):
    write_files(tmp_path, {f"{n}.md": about("Brindlewick") for n in range(30)})
    write_files(tmp_path, {"last/a.md": about("Quillwort")})
    client = start(roots=[tmp_path])
    uri = client.open("We met Quillwo")
    params = {"textDocument": {"uri": uri}, "position": {"line": 0, "character": 14}}
    for _ in range(200):
        client.send({"id": 0, "method": "textDocument/completion", "params": params})
    for _ in range(100_000):
        client.send({"id": 0, "method": "textDocument/completion", "params": params})
        if "Quillwort" in [item["label"] for item in client.next_reply()["result"]["items"]]:
            return
    pytest.fail("the workspace was never indexed")
