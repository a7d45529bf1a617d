import json
import math
import re

import pytest

from support.client import Client, offset_at
from support.training import train
from wordahead.cli import main
from wordahead_tools.evaluation import measuring
from wordahead_tools.evaluation.typist import Typist

TEXTS = [
    "Quillwort grows in the tidal marsh.\nWe don’t pick Quillwort, a well-known plant.",
    "Thank you very much for the Quillwort from the tidal marsh. It’s a well-known plant.",
]
ARPA = """# language: en
# lines: paragraphs
\\data\\
ngram 1=4
ngram 2=1
\\1-grams:
-2 <unk>
-1 </s>
-1 rain
-0.5 the -0.5
\\2-grams:
-0.25 the rain
\\end\\
"""


class Scripted:
    """Offers a fixed list for each prefix."""

    def __init__(self, lists):
        self.lists, self.text = lists, ""

    def new_document(self):
        self.text = ""

    def type(self, keys):
        self.text += keys

    def suggest(self, keys, prefix):
        self.type(keys)
        return self.lists.get(prefix, [])


class Served:
    def __init__(self, client):
        self.client = client

    def new_document(self):
        self.uri = self.client.open("")

    def type(self, keys):
        self.client.type(self.uri, [keys.replace("\n", "\n\n")] if keys else [])

    def suggest(self, keys, prefix):
        self.type(keys)
        text = self.client.texts[self.uri]
        edits = [item["textEdit"] for item in self.client.items(self.uri)]
        results = [
            text[: offset_at(text, edit["range"]["start"], "utf-16")] + edit["newText"]
            for edit in edits
        ]
        before = text.removesuffix(prefix)
        return [result[len(before) :] if result.startswith(before) else "" for result in results]


@pytest.fixture
def evaluate(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.arpa").write_text(ARPA)
    main(["import-arpa", "in.arpa", "-o", "tiny"])

    def evaluate(sources, *options):
        for name, texts in sources.items():
            lines = (json.dumps({"text": text}) + "\n" for text in texts)
            (tmp_path / name).write_text("".join(lines))
        capsys.readouterr()
        failed = main(["evaluate", *sources, *options])
        output = capsys.readouterr()
        if failed:
            return output.err
        return json.loads(output.out) if "--json" in options else output.out

    return evaluate


def test_the_typist_counts_as_worked_out_by_hand():
    editor = Scripted({"": ["the", "cat", "well-known"], "T": ["The"], "ca": ["cat"]})
    typist = Typist(editor)
    typist.write("The cat, well-known.")
    assert editor.text == "The cat, well-known."
    # The list spares "e ", "at" and "ell"; Tab spares only the "e" of "The".
    assert typist.scores() == {"top1": 25, "top3": 75, "ksr5": 100 * 7 / 20, "tab": 100 * 1 / 20}


@pytest.mark.parametrize("learning", ["on", "off"])
def test_scores_equal_those_of_typing_into_the_server(evaluate, learning):
    (result,) = evaluate({"a.jsonl": TEXTS}, "--json", "--learning", learning)
    client = Client()
    try:
        client.initialize({"learn": learning == "on"})
        typist = Typist(Served(client))
        for text in TEXTS:
            typist.write(text)
    finally:
        client.stop()
    assert typist.scores().items() <= result["mean"].items()
    assert 0 < result["mean"]["p50"] <= result["mean"]["p99"]


@pytest.mark.parametrize(
    ("plain", "special"),
    [
        ("é", "e\u0301"),
        (" ", "\xa0"),
        (" ", "\u202f"),
        ("ank", "an\xadk"),
        ("very", "\x1b[1mvery\x1b[0m"),
    ],
)
def test_scores_do_not_depend_on_how_accents_and_spaces_are_stored(evaluate, plain, special):
    text = "Thank you very much for the café. The café by the cafés is a café."
    (result,) = evaluate({"a.jsonl": [text], "b.jsonl": [text.replace(plain, special)]}, "--json")
    first, second = ({**row, "p50": 0, "p99": 0} for row in result["sources"].values())
    assert first == second
    assert first["words"] == 15


def test_learning_saves_keys_and_leaves_perplexity_alone(evaluate):
    off, on = evaluate({"a.jsonl": TEXTS}, "--json", "--learning", "both")
    assert (off["learning"], on["learning"]) == (False, True)
    assert on["mean"]["ksr5"] > off["mean"]["ksr5"]
    assert on["mean"]["perplexity"] == off["mean"]["perplexity"]


def test_perplexity_leaves_out_the_unknown_words_that_oov_counts(evaluate, tmp_path):
    (result,) = evaluate({"a.jsonl": ["The rain\nthe snow"]}, "--json", "--model", "tiny")
    logs = [-0.5, -0.25, -1, -0.5, -1]  # the, rain, end; the, end
    assert math.log10(result["mean"]["perplexity"]) == pytest.approx(-sum(logs) / 5, abs=0.01)
    assert result["mean"]["oov"] == 25
    assert result["mean"]["megabytes"] == (tmp_path / "tiny").stat().st_size / 1e6


def test_no_perplexity_is_given_where_it_would_mislead(evaluate, tmp_path):
    (result,) = evaluate({"a.jsonl": ["Nothing known"]}, "--json", "--model", "tiny")
    assert (result["mean"]["oov"], result["mean"]["perplexity"]) == (100, None)

    train(tmp_path, ["The rain."], "--smoothing", "stupid-backoff", name="stupid")
    main(["export-arpa", "stupid", "-o", "stupid.arpa"])
    main(["import-arpa", "stupid.arpa", "-o", "copy"])
    results = evaluate({"a.jsonl": ["The rain."]}, "--json", "--model", "stupid", "--model", "copy")
    assert [result["mean"]["perplexity"] for result in results] == [None, None]


def test_models_stand_side_by_side_for_each_source(evaluate):
    sources = {"a.jsonl": ["One two.", "Three four.", "Five."], "b.jsonl": ["The rain."]}
    table = evaluate(sources, "--model", "tiny", "--model", "bundled", "--words", "3")
    assert [line.split()[:4] for line in table.splitlines()[1:]] == [
        [text, model, "on", words]
        for text, words in [("a.jsonl", "4"), ("b.jsonl", "2"), ("mean", "3")]
        for model in ("tiny", "bundled")
    ]


def test_a_source_without_words_does_not_stop_the_others(evaluate):
    (result,) = evaluate({"a.jsonl": ["Rain"], "b.jsonl": ["1 2"]}, "--json", "--model", "tiny")
    assert list(result["sources"]) == ["a.jsonl"]


def test_errors_come_before_any_typing(evaluate, monkeypatch):
    monkeypatch.setattr(Typist, "write", lambda *_: pytest.fail("it typed"))
    monkeypatch.setattr(measuring, "MOST_WORDS", 20)
    assert "no words to type" in evaluate({"b.jsonl": ["1 2"]})
    assert "typo" in evaluate({"a.jsonl": ["Hi"]}, "--model", "tiny", "--model", "typo")
    assert re.search("more than 20 words.*--words", evaluate({"a.jsonl": TEXTS}))
