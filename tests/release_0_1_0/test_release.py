"""The files of release 0.1.0 still work. That release made those in this folder, with:

wordahead train text.txt -o plain.msgpack --layout lines
wordahead train text.txt -o vectors.msgpack --layout lines --vectors 20000 --max-size 2MB
wordahead block marsh Café deep-dive "Y’all"

The numbers below are what it computed from them. The text is model-written.
"""

import shutil
from pathlib import Path

import numpy as np
import pytest

from wordahead import Wordahead
from wordahead.cli import main
from wordahead.filters.blocklist import BlockList
from wordahead.model.model import Model

HERE = Path(__file__).parent
CONTEXT, NEXT_WORDS = "keeper of the", "lighthouse tidal bread"


@pytest.fixture(params=["plain", "vectors"])
def path(request):
    return HERE / f"{request.param}.msgpack"


def ids(model, words):
    return [model.vocabulary.id_of(word) for word in words.split()]


def test_the_ngrams_are_read_whole(path):
    model = Model.load(path)
    assert model.ngrams.counts == [41, 66, 81, 80, 77]
    after = model.ngrams.after(ids(model, CONTEXT))
    scores = after.log_probabilities(np.array(ids(model, NEXT_WORDS)))
    assert scores.tolist() == pytest.approx([-0.2857, -3.7143, -6.1854], abs=1e-3)


def test_the_vectors_give_the_same_scores():
    model = Model.load(HERE / "vectors.msgpack")
    context, words = (model.vectors.rows[ids(model, text)] for text in (CONTEXT, NEXT_WORDS))
    scores = model.vectors.fit(model.vectors.expectation(context), words)
    assert scores.tolist() == pytest.approx([3.8641, 3.6266, 2.9925], abs=1e-3)


def test_the_vectors_count_in_the_ranking():
    plain, with_vectors = (
        Wordahead(HERE / name).predict("We walked to the ")
        for name in ("plain.msgpack", "vectors.msgpack")
    )
    assert plain != with_vectors


def test_the_tools_read_the_model(path, tmp_path):
    assert main(["inspect", str(path)]) == 0
    assert main(["export-arpa", str(path), "-o", str(tmp_path / "model.arpa")]) == 0
    assert "keeper of the lighthouse" in (tmp_path / "model.arpa").read_text("utf-8")


def test_the_server_uses_the_model_and_the_block_list(start, path):
    client = start({"model": str(path)})
    assert client.offered("We walked over the tidal ‸")[0] == "marsh"
    assert client.offered("The ferry waits at B‸")[0] == "Brindlewick"
    assert "café" in client.offered("We like the c‸")

    BlockList().path.parent.mkdir(parents=True)
    shutil.copyfile(HERE / "blocklist.txt", BlockList().path)
    assert "marsh" not in client.offered("We walked over the tidal ‸")
    assert "café" not in client.offered("We like the c‸")
    assert client.messages == []


def test_the_block_list_can_be_added_to(tmp_path):
    words = BlockList(Path(shutil.copyfile(HERE / "blocklist.txt", tmp_path / "blocklist.txt")))
    words.block("ferry")
    assert words.read() == ["marsh", "café", "deep-dive", "y'all", "ferry"]
