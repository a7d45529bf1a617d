"""What must not be learned, shown or kept."""

import os
from pathlib import Path

import pytest

from support.system import link
from support.waiting import PATIENCE, eventually
from support.workspace import WATCHES, about, git, knows, write_files

PRIVATE = {
    ".diary.md": "Aldergrave",
    ".hidden/a.md": "Brindlewick",
    "ignored/a.md": "Corrowdene",
    "sub/nested.md": "Dunmarrowe",
    "sub/local.txt": "Elderquist",
    "global.md": "Fennimorth",
    "drafts/a.md": "Gorsewhittle",
    "node_modules/x/README.md": "Hollowquay",
    "a.log.md": "Ivorsquith",
}
PUBLIC = {"nested.md": "Quillwort", "sub/keep.log.md": "Marrowgate"}


@pytest.mark.parametrize("global_file", [".config/git/ignore", "configured"])
def test_private_files_are_not_indexed_and_teach_only_themselves(
    start, tmp_path, home, global_file
):
    write_files(tmp_path, {path: about(name) for path, name in (PRIVATE | PUBLIC).items()})
    rules = {
        ".gitignore": "\ufeff/ignored/\r\n# A comment\r\n*.log.md\r\n",
        "sub/.gitignore": "nested.md\n!keep.log.md",
        ".git/info/exclude": "local.*",
    }
    write_files(tmp_path, rules)
    write_files(home, {global_file: "global.md"})
    if global_file == "configured":
        write_files(home, {".gitconfig": "[core]\nexcludesFile = ~/configured"})
    client = start({"exclude": ["drafts/"]}, [tmp_path])
    client.wait_until_indexed()
    for name in PUBLIC.values():
        assert knows(client, name)
    for path, name in PRIVATE.items():
        assert not knows(client, name)
        uri = client.open(about(name) + f"We met {name[:5]}", tmp_path / path)
        assert name in client.labels(uri)
        for where in (None, tmp_path / "b.md", tmp_path / ".other.md"):
            assert not knows(client, name, where)
    assert knows(client, "Quillwort", tmp_path / ".other.md")


def test_a_repositorys_rules_reach_into_a_subfolder(start, tmp_path):
    files = {"docs/a.md": about("Quillwort"), "docs/secret.md": about("Aldergrave")}
    rules = {".git/HEAD": "", ".gitignore": "/docs/secret.md\n/diary\n/diary/**"}
    write_files(tmp_path, files | rules | {"diary/a.md": about("Marrowgate")})
    client = start(roots=[tmp_path / "docs", tmp_path / "diary"])
    client.wait_until_indexed()
    assert knows(client, "Quillwort", tmp_path / "docs/b.md")
    assert not knows(client, "Aldergrave", tmp_path / "docs/b.md")
    assert knows(client, "Marrowgate", tmp_path / "diary/b.md")


@pytest.mark.parametrize("entry", ["./diary", "~/notes/diary/", "{top}/diary/*.md"])
def test_an_exclusion_may_be_written_as_a_path(start, home, entry):
    files = {"diary/a.md": about("Marrowgate"), "b.md": about("Quillwort")}
    top = write_files(home / "notes", files)
    client = start({"exclude": [entry.format(top=top)]}, [top])
    client.wait_until_indexed()
    assert knows(client, "Quillwort")
    assert not knows(client, "Marrowgate")


def test_a_new_exclusion_takes_back_what_was_learned(start, tmp_path):
    client = start(roots=[write_files(tmp_path, {"drafts/a.md": about("Quillwort")})])
    client.wait_until_indexed()
    client.open(about("Marrowgate"), tmp_path / "drafts/b.md")
    client.configure(exclude=["drafts"])
    assert not knows(client, "Marrowgate")
    assert not knows(client, "Quillwort")


def test_a_useless_exclusion_is_named_once(start, tmp_path):
    roots = [write_files(tmp_path / name, {"a.md": ""}) for name in ("novel", "work")]
    client = start({"exclude": ["${workspaceFolder}/diary", "drafts"]}, roots)
    client.configure(maxSuggestions=3)
    [message] = client.messages
    assert '"${workspaceFolder}/diary" has no effect' in message


def test_each_workspace_folder_may_have_its_own_exclusions(launch, tmp_path):
    files = {"diary/a.md": about("Marrowgate"), "drafts/a.md": about("Fennimorth")}
    files["a.md"] = about("Quillwort")
    novel, work, late = (write_files(tmp_path / name, files) for name in ("novel", "work", "late"))
    client = launch()
    client.configuration = {"exclude": ["drafts"]}
    client.folder_configurations = {top.as_uri(): {"exclude": ["diary"]} for top in (novel, late)}
    client.initialize(roots=[novel, work], capabilities={"workspace": {"configuration": True}})
    event = {"added": [{"uri": late.as_uri(), "name": "late"}], "removed": []}
    client.notify("workspace/didChangeWorkspaceFolders", {"event": event})
    client.sync()
    for top in (novel, work, late):
        eventually(lambda top=top: knows(client, "Quillwort", top / "b.md"))
        assert not knows(client, "Fennimorth", top / "b.md")
    eventually(lambda: knows(client, "Marrowgate", work / "b.md"))
    for top in (novel, late):
        client.open(about("Marrowgate"), top / "diary/open.md")
        assert not knows(client, "Marrowgate", top / "b.md")

    client.folder_configurations = {work.as_uri(): {"exclude": ["diary"]}}
    client.folder_configurations[late.as_uri()] = {"exclude": "drafts"}
    client.configure(exclude=["drafts"])
    [message] = client.messages
    assert f"in {late}, the setting exclude must be a list" in message
    assert knows(client, "Marrowgate", novel / "b.md")
    assert not knows(client, "Marrowgate", work / "b.md")
    assert not knows(client, "Marrowgate", late / "b.md")


@pytest.mark.parametrize(
    "changed",
    ["~/.config/git/ignore", "~/.gitconfig", ".gitignore", ".git/info/exclude", ".git/config"],
)
def test_a_new_rule_outside_a_watched_workspace_takes_effect(start, tmp_path, home, changed):
    files = {"diary/a.md": about("Marrowgate"), "a.md": about("Quillwort")}
    root = write_files(tmp_path / "docs", files)
    git(tmp_path, "init")
    write_files(home, {"rules": "diary/"})
    client = start(roots=[root], capabilities=WATCHES)
    client.wait_until_indexed()
    client.open(about("Fennimorth"), root / "diary/open.md")
    assert knows(client, "Marrowgate")
    assert knows(client, "Fennimorth")

    text = "[core]\nexcludesFile = ~/rules" if changed.endswith("config") else "diary/"
    write_files(home if changed.startswith("~") else tmp_path, {changed.removeprefix("~/"): text})
    client.open("", root / "b.md")
    eventually(lambda: not knows(client, "Marrowgate"))
    assert not knows(client, "Fennimorth")
    assert knows(client, "Quillwort")


def test_a_folder_whose_rules_cannot_be_read_is_private_until_they_can(start, tmp_path, home):
    write_files(home, {".gitconfig": "[core"})
    write_files(tmp_path, {"a.md": about("Quillwort")})
    client = start(roots=[tmp_path], capabilities=WATCHES)
    [message] = eventually(lambda: client.messages)
    client.open(about("Marrowgate"), tmp_path / "open.md")
    assert not knows(client, "Quillwort")
    assert not knows(client, "Marrowgate")
    assert f"cannot read {home / '.gitconfig'}" in message
    write_files(home, {".gitconfig": "[core]"})
    eventually(lambda: knows(client, "Quillwort") and knows(client, "Marrowgate"))


def test_a_file_that_is_not_named_as_prose_teaches_only_itself(start, tmp_path):
    client = start(roots=[write_files(tmp_path, {"a.md": about("Quillwort")})])
    client.wait_until_indexed()
    for name in ("diary.md.gpg", "diary.md.age", "diary.txt.asc", "diary", "a.log", "a.ipynb"):
        uri = client.open(about("Marrowgate") + "We met Marrowg", tmp_path / name, "markdown")
        assert "Marrowgate" in client.labels(uri)
        client.type(uri, "ate and Quillwo")
        assert "Quillwort" in client.labels(uri)
        for where in (None, tmp_path / "b.md", tmp_path / "other.md.gpg"):
            assert not knows(client, "Marrowgate", where)


def test_an_unsaved_buffer_with_a_name_is_as_private_as_its_file(start, tmp_path):
    root = write_files(tmp_path / "my root", {".gitignore": "diary/", "a.md": "Notes."})
    client = start(roots=[root])
    client.wait_until_indexed()

    def uris(name):
        absolute = Path(os.path.normpath(root / name)).as_uri().replace("file://", "untitled:")
        return absolute, f"untitled:{name}"

    for name in ("diary/a.md", ".hidden.md", "a.md.gpg", "../outside.md"):
        for uri in uris(name):
            client.open(about("Marrowgate"), uri)
            assert not knows(client, "Marrowgate", root / "b.md"), uri
            assert not knows(client, "Marrowgate"), uri
    for uri in uris("new.md"):
        client.open(about("Quillwort"), uri)
        assert knows(client, "Quillwort", root / "b.md"), uri
        client.close(uri)


def test_nothing_outside_the_root_teaches_it(start, tmp_path):
    outside = write_files(tmp_path / "outside", {"a.md": about("Aldergrave")})
    root = write_files(tmp_path / "root", {"a.md": about("Quillwort")})
    link(root / "file.md", outside / "a.md")
    link(root / "folder", outside)
    link(tmp_path / "shortcut", root)
    client = start(roots=[tmp_path / "shortcut"])
    client.wait_until_indexed()
    for where in (root / "file.md", root / "folder/a.md", outside / "a.md", "sftp://host/a.md"):
        client.open(about("Aldergrave"), where)
    for where in (None, tmp_path / "shortcut/b.md"):
        assert knows(client, "Quillwort", where)
    for where in (None, root / "b.md", outside / "b.md"):
        assert not knows(client, "Aldergrave", where)


def test_home_and_all_above_it_are_never_indexed(start, tmp_path, home):
    write_files(home, {"a.md": about("Aldergrave")})
    write_files(tmp_path, {"a.md": about("Quillwort")})
    client = start({"learnFrom": ["~"]}, [home, home.parent, home.parents[-1], tmp_path])
    client.wait_until_indexed()
    assert knows(client, "Quillwort", tmp_path / "b.md")
    assert not knows(client, "Aldergrave", home / "b.md")
    [message] = client.messages
    assert str(home) in message


def test_secrets_are_never_offered(start, tmp_path):
    secrets = "password: correct zorblax battery\n\nUse Plum7-Otter or sk-Zq8xTr41LmNb7Vc2Xw9K.\n\n"
    client = start(roots=[write_files(tmp_path, {"a.md": secrets * 3})])
    client.wait_until_indexed()
    client.open(secrets * 3)
    for typed in ("correct zorb", "Use Plu", "Use Plum7-Ott", "or sk", "or Zq"):
        listed = " ".join(client.offered(f"{secrets}{typed}‸"))
        assert not any(part in listed for part in ("zorblax", "Plum7", "Zq8"))


def test_nothing_typed_reaches_a_file_or_a_log(launch, tmp_path, home, monkeypatch):
    root, temporary = tmp_path / "root", tmp_path / "tmp"
    write_files(root, {"a.md": "Some notes."})
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    client = launch(cwd=root)
    client.initialize(roots=[root], trace="verbose")
    client.wait_until_indexed()
    uri = client.open(about("Quillwort"), root / "a.md")
    client.type(uri, "We met Quillw")
    assert "Quillwort" in client.labels(uri)

    # Editors log errors too, so those must not quote what they refuse.
    client.change(uri, {"range": "Quillwort", "text": "Quillwort"})
    client.send_body(b'{"method": "textDocument/didChange", "params": "Quillwort')
    errors = [client.next_reply()]
    for method in ("textDocument/completion", "workspace/executeCommand", "unknown"):
        client.notify(method, {"text": "Quillwort"})
        errors.append(client.reply_to(method, {"text": "Quillwort"}))
    client.request("workspace/executeCommand", {"command": "wordahead.block", "arguments": ["so"]})
    client.request("shutdown", None)
    client.notify("exit", None)
    client.process.wait(PATIENCE)

    assert "quillw" not in f"{client.stderr} {errors} {client.heard}".lower()
    files = [path for top in (tmp_path, home) for path in top.rglob("*") if path.is_file()]
    written = {path.name: path.read_text() for path in files if path.stat().st_size}
    assert written == {"a.md": "Some notes.", "blocklist.txt": "so\n"}
