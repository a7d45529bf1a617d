import os
import signal
import subprocess
import sys
import zipfile
from importlib.resources import files as package_files
from pathlib import Path

import pytest

from support.programs import needs_pytorch
from support.system import WINDOWS, link, needs_signals
from support.training import train
from support.waiting import eventually
from wordahead.cli import main
from wordahead.errors import WordaheadError
from wordahead_tools.outputs import MODEL, RANKER, check_output


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    train(tmp_path, ["The tidal marsh is wide."], name="model")
    main(["export-arpa", "model", "-o", "model.arpa"])
    Path("notes").mkdir()
    Path("notes/train.jsonl").write_text('{"text": "Herons visit the marsh."}')
    with zipfile.ZipFile("notes/old.zip", "w") as archive:
        archive.writestr("a.txt", "Quillwort grows there.")
    Path("notes/page.html").write_text("<!doctype html><title>My page</title>")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(capsys, command, cause):
    before = contents()
    assert main(command.split()) == 1
    assert cause in capsys.readouterr().err
    assert contents() == before


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train text.txt -o text.txt", "overwrite the input"),
        ("train *.txt -o text.txt", "overwrite the input"),
        ("train notes -o notes/train.jsonl", "is not a model"),
        ("train notes -o notes/old.zip", "is not a model"),
        ("train notes -o model.arpa", "is not a model"),
        ("train notes --words text.txt -o text.txt", "overwrite the input"),
        ("explore -o text.txt notes", "is not a corpus report"),
        ("explore notes -o notes/page.html", "is not a corpus report"),
        ("import-arpa model.arpa -o model.arpa", "is not a model"),
        ("export-arpa model -o model", "is not an ARPA file"),
        ("export-arpa model -o text.txt", "is not an ARPA file"),
        pytest.param(
            "fit-ranker --on model notes -o model", "is not a ranker", marks=needs_pytorch
        ),
        ("split text.txt -o notes", "is not a part of an earlier split"),
        ("split notes/train.jsonl -o notes", "into the input"),
        ("split notes -o text.txt", "name a folder"),
        ("train text.txt -o notes", "name a file"),
        ("train text.txt -o typo/model", "no folder typo"),
        ("export-arpa model -o -", "stdout"),
    ],
)
def test_a_bad_output_is_refused_and_nothing_changes(capsys, command, cause):
    assert_refused(capsys, command, cause)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train text.txt -o link", "overwrite the input"),
        ("train text.txt -o loop", "cannot write loop"),
        ("explore text.txt -o loop/report.html", f"cannot write {Path('loop/report.html')}"),
        ("split text.txt -o loop", "cannot make the folder loop"),
    ],
)
def test_a_link_hides_no_bad_output(capsys, command, cause):
    link("link", "text.txt")
    link("loop", "loop")
    assert_refused(capsys, command, cause)


@pytest.mark.parametrize(
    "command",
    [
        "export-arpa model -o out.arpa.gz",
        "export-arpa model -o out.arpa",
        "import-arpa model.arpa -o model",
        "split text.txt -o parts --validation 0 --test 0",
    ],
)
def test_a_tool_replaces_what_it_wrote(command):
    assert [main(command.split()) for _ in range(2)] == [0, 0]


def test_a_ranker_is_not_a_model():
    ranker = package_files("wordahead") / "data" / "ranker.msgpack"
    check_output(ranker, RANKER)
    with pytest.raises(WordaheadError, match="is not a model"):
        check_output(ranker, MODEL)


@pytest.mark.parametrize("command", ["train . -o m.msgpack", "train . -o m", "explore . -o report"])
@pytest.mark.parametrize("options", [[], ["--include", "*"]])
def test_a_tool_never_reads_its_own_files(monkeypatch, capsys, command, options):
    Path("own").mkdir()
    monkeypatch.chdir("own")
    Path("a.txt").write_text("The tidal marsh is wide.\n")
    capsys.readouterr()
    runs = [(main([*command.split(), *options]), capsys.readouterr(), contents()) for _ in range(2)]
    assert runs[0] == runs[1]
    assert runs[0][1].err == "wordahead: read as one entry a line (--layout lines): a.txt\n"


WORDAHEAD = [sys.executable, "-c", "import sys, wordahead.cli; sys.exit(wordahead.cli.main())"]


@needs_signals
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_partial_file(name):
    number = signal.Signals[name]
    command = [*WORDAHEAD, "split", "-", "-o", "parts"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        eventually(lambda: list(Path().glob("parts/.*.partial")), lambda files: len(files) == 3)
        process.send_signal(number)
        assert process.wait() == -number
    assert list(Path("parts").iterdir()) == []


@pytest.mark.skipif(WINDOWS, reason="its shells cannot close a program's stdin")
@pytest.mark.parametrize("command", ["train - -o new", "import-arpa - -o new", "evaluate -"])
def test_a_closed_stdin_is_an_empty_one(command):
    result = subprocess.run(
        [*WORDAHEAD, *command.split()], capture_output=True, preexec_fn=lambda: os.close(0)
    )
    assert (result.returncode, result.stderr) == (1, b"wordahead: stdin: it is empty\n")


def test_bad_bytes_in_a_licence_are_named(capsys):
    with pytest.raises(SystemExit):
        main(["train", "text.txt", "-o", "new", "--licence", "caf\udce9"])
    assert "--licence: 'caf\\udce9' has bytes that are not UTF-8" in capsys.readouterr().err
