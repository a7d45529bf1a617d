import json

import pytest

from wordahead.cli import main

DOCUMENTS = [f"Note {number} isn’t long.\nIt has a second paragraph." for number in range(2000)]


@pytest.fixture
def split(tmp_path):
    def split(documents, *options, status=0):
        corpus = tmp_path / "corpus.jsonl"
        corpus.write_text("".join(json.dumps({"text": text}) + "\n" for text in documents))
        assert main(["split", str(corpus), "-o", str(tmp_path / "parts"), *options]) == status
        return {
            path.name.removesuffix(".jsonl"): [
                json.loads(line)["text"] for line in path.read_bytes().splitlines()
            ]
            for path in (tmp_path / "parts").iterdir()
        }

    return split


def test_every_document_lands_whole_in_one_part_of_about_the_size_asked_for(split):
    parts = split(DOCUMENTS, "--validation", "20%", "--test", "0.05")
    assert sorted(parts["train"] + parts["validation"] + parts["test"]) == sorted(DOCUMENTS)
    assert len(parts["validation"]) == pytest.approx(400, abs=60)
    assert len(parts["test"]) == pytest.approx(100, abs=30)


def test_the_seed_alone_decides_whatever_the_order(split):
    first = split(DOCUMENTS)["test"]
    assert split(DOCUMENTS[::-1])["test"] == first[::-1]
    assert split(DOCUMENTS, "--seed", "1")["test"] != first


def test_copies_stay_together_despite_case_spacing_and_apostrophes(split):
    copies = {text: text.upper().replace(" ", "  ").replace("’", "'") for text in DOCUMENTS}
    test = split([*copies, *copies.values()])["test"]
    originals, rest = test[: len(test) // 2], test[len(test) // 2 :]
    assert [copies[text] for text in originals] == rest


def test_one_long_document_is_refused_with_a_way_out_and_the_old_parts_remain(split, capsys):
    before = split(DOCUMENTS)
    book = ["\n".join(DOCUMENTS)]
    assert split(book, status=1) == before
    assert "--by paragraph" in capsys.readouterr().err
    assert sum(map(len, split(book, "--by", "paragraph").values())) == 4000


def test_a_part_with_no_share_is_emptied(split):
    split(DOCUMENTS)
    assert split(DOCUMENTS, "--validation", "0")["validation"] == []
