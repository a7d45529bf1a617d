"""The self-contained server, unpacked from its archive and run with no Python in sight."""

import os
import shutil
import stat
import subprocess
import tomllib
import zipfile
from pathlib import Path

import pytest
from dulwich.repo import Repo

from support.programs import require
from support.system import WINDOWS
from support.waiting import eventually
from support.workspace import about, knows, write_files
from wordahead import Wordahead
from wordahead.filters.blocklist import BlockList

ROOT = Path(__file__).parent.parent
NAME = "wordahead.exe" if WINDOWS else "wordahead"


@pytest.fixture(scope="module")
def folder(bundles, tmp_path_factory):
    (archive,) = [path for path in bundles.iterdir() if path.suffix != ".vsix"]
    place = tmp_path_factory.mktemp("unpacked") / "my prögrams"
    shutil.unpack_archive(archive, place)
    return place / "wordahead"


def bare_environment():
    kept = ("HOME", "USERPROFILE", "SYSTEMROOT", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
    return {name: os.environ[name] for name in kept if name in os.environ} | {"PATH": ""}


def run(folder, *arguments):
    command = [folder / NAME, *arguments]
    return subprocess.run(command, env=bare_environment(), capture_output=True, encoding="utf-8")


@pytest.fixture
def server(launch, folder):
    return launch(command=[folder / NAME, "serve"], env=bare_environment())


def test_it_completes_and_blocks_a_word(server):
    server.initialize()
    assert server.accepted("Thank you very ‸") == "Thank you very much‸"
    server.request(
        "workspace/executeCommand", {"command": "wordahead.block", "arguments": ["much"]}
    )
    assert "much" not in server.offered("Thank you very ‸")
    assert "much" in BlockList()
    assert server.stderr == ""


def test_it_has_what_is_imported_only_when_needed(server, tmp_path):
    notes = tmp_path / "nötes"
    legacy = about("Größlinde").encode("cp1252")
    write_files(notes, {"a.rst": legacy, "diary.md": about("Aldergrave")})
    with Repo.init(notes) as repository:
        writer = b"Test <test@example.com>"
        repository.get_worktree().commit(about("Quillwort").encode(), writer, writer, sign=False)
    server.initialize({"exclude": ["{diary,journal}.md"]}, [notes])
    server.wait_until_indexed()
    assert knows(server, "Größlinde")
    assert not knows(server, "Aldergrave")
    uri = server.open("We met Quillwo", notes / ".git" / "COMMIT_EDITMSG", "gitcommit")
    eventually(lambda: "Quillwort" in server.labels(uri))
    for language in ("markdown", "latex", "asciidoc", "org", "typst"):
        assert server.offered("Thank you very ‸", language=language)[0] == "much"
    assert (server.messages, server.stderr) == ([], "")


def test_it_has_the_lexers_for_comments(server):
    server.initialize({"comments": True})
    for language, mark in (("python", "#"), ("rust", "//"), ("lua", "--")):
        assert server.offered(f"x = 1\n{mark} Thank you very ‸", language=language)[0] == "much"
        assert server.offered("Thank you very ‸", language=language) == []


def test_it_has_every_data_file_and_predicts_as_the_installed_command_does(folder):
    source = ROOT / "server"
    data = [path for path in source.rglob("*.*") if path.suffix not in (".py", ".pyc")]
    assert source / "wordahead" / "data" / "en.msgpack" in data
    assert [p for p in data if not (folder / "_internal" / p.relative_to(source)).exists()] == []
    text = "Wir möchten uns für "
    expected = [suggestion.word for suggestion in Wordahead().predict(text)]
    assert run(folder, "predict", text).stdout.split() == expected


def test_it_knows_its_version(folder):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert run(folder, "--version").stdout == f"wordahead {version}\n"


def test_it_says_where_to_get_a_tool_that_it_lacks(folder):
    result = run(folder, "train", "notes", "-o", "model")
    assert result.returncode == 1
    assert "has no `train`: for that, install Wordahead with Python" in result.stderr
    usage = run(folder, "--help").stdout
    assert "predict" in usage
    assert "train" not in usage


def test_it_has_the_licences_and_no_library_that_it_does_not_need(folder):
    licensed = {path.name.rpartition("-")[0] for path in (folder / "licences").iterdir()}
    assert licensed >= {"python", "numpy", "pygls", "attrs", "pygments", "pyinstaller"}
    for notice in ("SOURCES.md", "SCOWL.txt"):
        assert (folder / "licences" / "wordahead" / notice).exists()
    names = " ".join(path.name for path in (folder / "_internal").iterdir())
    for unwanted in ("torch", "psutil", "readline", "libssl", "libcrypto", "sqlite"):
        assert unwanted not in names


def test_the_extension_holds_a_server_that_runs(bundles, tmp_path):
    require("npm")
    (package,) = bundles.glob("*.vsix")
    target = "-".join(package.stem.split("-")[-2:])
    with zipfile.ZipFile(package) as archive:
        assert f'TargetPlatform="{target}"' in archive.read("extension.vsixmanifest").decode()
        for member in archive.infolist():  # With its mode, as VS Code unpacks it.
            Path(archive.extract(member, tmp_path)).chmod(stat.S_IMODE(member.external_attr >> 16))
    inside = tmp_path / "extension" / "dist"
    assert run(inside / "server", "predict", "Thank you very ").stdout.split()[0] == "much"
    assert list((inside / "licences" / "vscode-languageclient").iterdir())
    assert list((inside / "server" / "licences").iterdir())
