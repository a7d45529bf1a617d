"""A model is shared, so the tools leave out what the server would."""

import json
import zipfile
from pathlib import Path

import pytest

from support.system import link
from wordahead.cli import main
from wordahead.model.model import Model
from wordahead_tools.corpus import cutting
from wordahead_tools.corpus.reading import read_batches

NOTES = "Buy more quillwort\nWifi password: zorblatt\nPassword:\nplumwick\nCall the plumber\n"
FOLDER = {
    "a.txt": "The tidal marsh is wide.",
    ".gitignore": "diary/\n*.private.txt\n",
    "diary/monday.txt": "Zorblatt is wide.",
    "notes/b.private.txt": "Plumwick is wide.",
    "node_modules/left-pad/README.md": "Leftpad is wide.",
    ".hidden.txt": "Snarfle is wide.",
}
PRIVATE = {"zorblatt", "plumwick", "leftpad", "snarfle"}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files, folder="."):
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text)


def learned_from(*paths):
    assert main(["train", *paths, "-o", "model"]) == 0
    return set(Model.load(Path("model")).vocabulary.tokens)


@pytest.mark.parametrize(
    "files",
    [
        {"a.txt": NOTES * 3},
        {"a.md": NOTES * 3},
        {"a.eml": f"Subject: Notes\n\n{NOTES * 3}"},
        {"a.jsonl": json.dumps({"text": NOTES * 3})},
    ],
    ids=lambda files: next(iter(files)),
)
def test_no_tool_passes_on_a_labelled_secret(files, capsys):
    write(files)
    (name,) = files
    words = learned_from(name, "--no-clean")
    assert {"quillwort", "plumber"} <= words
    assert not PRIVATE & words
    assert ["hidden:", "secrets,", "code,", "maths", "6"] in map(
        str.split, capsys.readouterr().out.splitlines()
    )

    assert main(["explore", name, "-o", "report"]) == 0
    assert main(["split", name, "-o", ".parts", "--validation=0", "--test=0"]) == 0
    for text in (Path(name).read_text("utf-8") for name in ("report", ".parts/train.jsonl")):
        assert "quillwort" in text
        assert not any(word in text for word in PRIVATE)


@pytest.mark.parametrize(
    "secrets",
    [
        "Passwords:\n- zorblatt\n- plumwick\n",
        "| Site | Password |\n|---|---|\n| Bank | zorblatt |\n| Shop | plumwick |\n",
        "My password is zorblatt\n> Password:\n> plumwick\n",
    ],
)
def test_lines_that_are_kept_apart_still_hide_what_follows_a_label(secrets):
    write({"a.txt": ("The marsh is wide.\n" * 104 + secrets) * 3})
    assert learned_from("a.txt", "--layout=lines", "--no-clean") & {"marsh", *PRIVATE} == {"marsh"}


def prose_of(name, layout="auto"):
    return "\n".join(text for batch in read_batches([name], layout) for text in batch.documents())


@pytest.mark.parametrize("layout", ["lines", "wrapped"])
@pytest.mark.parametrize(
    "secrets",
    [
        "Password:\nzorblatt\n",
        "Password:\n\nzorblatt\n",
        "Passwords:\n- zorblatt.\n- plumwick\n",
        "Site\tPassword\n" + "Bank\tzorblatt\n" * 20,
        "-----BEGIN PRIVATE KEY-----\nzorblatt\nplumwick\n-----END PRIVATE KEY-----\n",
    ],
    ids=["line", "paragraph", "list", "table", "key"],
)
def test_a_secret_stays_hidden_wherever_a_large_file_is_cut(secrets, layout, monkeypatch):
    write({"a.txt": f"The marsh is wide.\n\n{secrets}\nCall the plumber.\n\n" * 3})
    for size in range(20, 120, 3):
        monkeypatch.setattr(cutting, "PIECE_BYTES", size)
        prose = prose_of("a.txt", layout)
        assert prose.count("plumber") == 3
        assert not any(word in prose for word in PRIVATE)


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
def test_a_long_list_of_secrets_is_hidden_though_its_items_end_in_full_stops(name):
    text = "Passwords:\n" + "- The bank has zorblatt.\n" * 200 + "Call the plumber.\n"
    write({name: json.dumps({"text": text}) if name == "a.jsonl" else text})
    prose = prose_of(name, "lines")
    assert "plumber" in prose
    assert "zorblatt" not in prose


@pytest.mark.parametrize("root", ["corpus", "corpus.zip"])
def test_what_the_server_would_not_index_is_left_out_and_named(root, capsys):
    write(FOLDER, "corpus")
    with zipfile.ZipFile("corpus.zip", "w") as archive:
        for name, text in FOLDER.items():
            archive.writestr(name, text)
    assert learned_from(root) & {"marsh", *PRIVATE} == {"marsh"}
    warning = capsys.readouterr().err.splitlines()[0]
    assert set(warning.rpartition(": ")[2].split(", ")) == {
        *("diary/", "node_modules/", "notes/b.private.txt", ".hidden.txt", ".gitignore")
    }


def test_a_link_does_not_lead_out_of_the_folder():
    write({"corpus/a.txt": "The marsh is wide.", "home/diary.txt": "Zorblatt is wide."})
    link("corpus/folder", "../home")
    link("corpus/file.txt", "../home/diary.txt")
    assert "zorblatt" not in learned_from("corpus")
    assert "zorblatt" in learned_from("corpus/folder")


def test_a_path_that_is_named_is_read():
    write({**FOLDER, ".git/HEAD": ""})
    named = "diary", "notes/b.private.txt", "node_modules/left-pad", ".hidden.txt"
    assert learned_from(*named) >= PRIVATE
