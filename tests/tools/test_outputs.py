import zipfile
from pathlib import Path

import pytest

from support.training import train
from wordahead.cli import main


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    train(tmp_path, ["The tidal marsh is wide."], name="model")
    main(["export-arpa", "model", "-o", "model.arpa"])
    Path("notes").mkdir()
    Path("notes/train.jsonl").write_text('{"text": "Herons visit the marsh."}')
    with zipfile.ZipFile("notes/old.zip", "w") as archive:
        archive.writestr("a.txt", "Quillwort grows there.")
    Path("link").symlink_to("text.txt")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train text.txt -o link", "overwrite the input"),
        ("train notes -o notes/train.jsonl", "overwrite the input"),
        ("train notes -o notes/old.zip", "overwrite the input"),
        ("train notes --words text.txt -o text.txt", "overwrite the input"),
        ("explore notes -o notes/train.jsonl", "overwrite the input"),
        ("import-arpa model.arpa -o model.arpa", "overwrite the input"),
        ("export-arpa model -o model", "overwrite the input"),
        ("fit-ranker --on model notes -o model", "overwrite the input"),
        ("fit-ranker --on model notes -o notes/train.jsonl", "overwrite the input"),
        ("split notes/train.jsonl -o notes", "into the input"),
        ("split notes -o text.txt", "name a folder"),
        ("train text.txt -o notes", "name a file"),
        ("train text.txt -o typo/model", "no folder typo"),
        ("export-arpa model -o -", "stdout"),
    ],
)
def test_a_bad_output_is_refused_and_nothing_changes(capsys, command, cause):
    before = contents()
    assert main(command.split()) == 1
    assert cause in capsys.readouterr().err
    assert contents() == before


def test_a_model_beside_its_text_can_be_trained_again():
    for _ in range(2):
        assert main(["train", "notes", "-o", "notes/mine.msgpack"]) == 0
