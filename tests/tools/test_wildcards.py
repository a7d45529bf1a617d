"""The shells of Windows leave wildcards to the program."""

import json
from pathlib import Path

import pytest

from support.workspace import write_files
from wordahead.cli import main

FILES = ["docs/b.md", "docs/a.md", "docs/.h.md", "docs/c.txt", "docs/old/d.md", "[2024]/e.md"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {name: Path(name).stem for name in FILES}))


@pytest.mark.parametrize(
    ("pattern", "texts"),
    [
        ("docs/*.md", "ab"),
        ("docs/?.txt", "c"),
        ("docs/o*", "d"),
        ("docs/**/*.md", "abd"),
        ("docs/**", "abcd"),
        ("[2024]/*.md", "e"),
    ],
)
def test_a_wildcard_stands_for_its_files_in_order(pattern, texts):
    all_for_training = ["--validation", "0", "--test", "0"]
    assert main(["split", str(Path(pattern)), "-o", "parts", *all_for_training]) == 0
    lines = Path("parts/train.jsonl").read_text().splitlines()
    assert [json.loads(line)["text"] for line in lines] == list(texts)


def test_a_wildcard_that_matches_nothing_is_named(capsys):
    pattern = str(Path("docs/*.rst"))
    assert main(["train", pattern, "-o", "model"]) == 1
    assert f"cannot read {pattern}: no such file" in capsys.readouterr().err
